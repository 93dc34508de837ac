//! `caniwin totals`.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use caniwin::Game;
use caniwin_solve::Total;

use crate::args::game::{NumbersArgs, RuleArgs, parse_integer};
use crate::args::table::TableArgs;
use crate::output::analysis::join_picks;
use crate::output::write_json_line;
use crate::solver::create_solver;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  caniwin totals 10
  caniwin totals 4 60 --reuse --ending exact
  caniwin totals 6 31 --copies 4 --ending exact --csv")]
pub struct Args {
    #[command(flatten)]
    numbers: NumbersArgs,
    /// The largest total; required with --reuse [default: the sum of all copies of the numbers]
    #[arg(allow_negative_numbers = true, value_parser = parse_integer)]
    total: Option<i32>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    table: TableArgs,
    /// Print one JSON object, with every total and the period
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print one CSV row for each total
    #[arg(long)]
    csv: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let game = Game::from_parts(&args.numbers.numbers, 1, args.rules.to_rules())?;
    let max_total = match args.total {
        Some(total) => total,
        None => sum_cards(&game)?,
    };
    let table = args.table.read_table()?;
    let totals = create_solver(table.as_ref()).totals(&game.with_total(max_total))?;

    let mut output = BufWriter::new(io::stdout().lock());
    if args.json {
        write_json_line(&mut output, &totals)?;
    } else if args.csv {
        writeln!(output, "total,outcome,winning_picks")?;
        for Total { total, outcome, winning_picks } in totals.iter() {
            writeln!(output, "{total},{outcome},{}", join_picks(winning_picks.into_iter()))?;
        }
    } else {
        write!(output, "{totals}")?;
    }
    Ok(output.flush()?)
}

/// Returns the sum of all copies of the numbers in `game`, whose total must be positive.
fn sum_cards(game: &Game) -> Result<i32> {
    // `after` rejects numbers above 1000, and a game has at most 1000 copies, so the sum fits.
    let opening = game.after(&[])?;
    let card_sums = opening.cards().iter().map(|card| Some(card.number.get() * card.copies?));
    card_sums
        .sum::<Option<i32>>()
        .context("TOTAL is required with --reuse, because the sum of the picks has no maximum")
}
