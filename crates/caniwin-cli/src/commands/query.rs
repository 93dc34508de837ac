//! `caniwin query`.

use std::io::{self, Write};

use anyhow::Result;
use caniwin::Outcome;

use crate::args::game::{GameArgs, PickArgs};
use crate::args::table::TableArgs;
use crate::solver::create_solver;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  caniwin query 10 11
  caniwin query 10 100 --reuse
  caniwin query 34 400 --table openings-34.ciw")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    picks: PickArgs,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let game = args.game.to_game()?;
    let table = args.table.map_table()?;
    let outcome = create_solver(table.as_ref()).outcome(&game, &args.picks.to_vec())?;
    Ok(writeln!(io::stdout(), "{}", outcome == Outcome::Win)?)
}
