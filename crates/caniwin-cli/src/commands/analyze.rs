//! `caniwin analyze`.

use std::io::Write;
use std::iter;

use anyhow::Result;
use caniwin::{Analysis, Game, Outcome, Pick};
use caniwin_solve::Solver;

use crate::args::game::{GameArgs, PickArgs};
use crate::args::table::TableArgs;
use crate::output::analysis::{
    describe_game_end, describe_outcome, get_player_name, write_best_line_within,
    write_ranked_picks,
};
use crate::output::replies::{WinningReplies, write_winning_replies};
use crate::output::{BOLD, SCREEN_HEIGHT, write_json_line};
use crate::solver::create_solver;

/// The maximum number of picks whose winning replies are computed.
const MAX_EXPLAINED_PICKS: usize = 40;
/// The best line gets at least this many rows, even if the text then exceeds a screen.
const MIN_BEST_LINE_ROWS: usize = 5;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  caniwin analyze 10 40
  caniwin analyze 10 40 --picks 3,7 --json
  caniwin analyze 1,3,8 22 --reuse --ending exact")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    picks: PickArgs,
    #[command(flatten)]
    table: TableArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let game = args.game.to_game()?;
    let picks = args.picks.to_vec();
    let table = args.table.read_table()?;
    let mut solver = create_solver(table.as_ref());
    let analysis = solver.analyze(&game, &picks)?;

    let mut text = Vec::new();
    if args.json {
        write_json_line(&mut text, &analysis)?;
    } else {
        write_report(&mut text, &mut solver, &game, &picks, &analysis)?;
    }
    Ok(anstream::stdout().write_all(&text)?)
}

/// Appends the text form of `analysis`, the analysis of `game` after `picks`, to `text`.
fn write_report(
    text: &mut Vec<u8>,
    solver: &mut Solver<'_>,
    game: &Game,
    picks: &[i32],
    analysis: &Analysis,
) -> Result<()> {
    writeln!(text, "{BOLD}{}{BOLD:#}", describe_outcome(analysis, picks.len()))?;
    if !analysis.picks.is_empty() {
        writeln!(text, "\nPicks for the {} player, best first:", get_player_name(picks.len()))?;
        write_ranked_picks(text, analysis)?;
    }
    let explains_loss = analysis.outcome == Outcome::Loss && !analysis.picks.is_empty();
    if explains_loss {
        let entries = find_winning_replies(solver, game, picks, analysis)?;
        writeln!(text, "\nWinning replies for the {} player:", get_player_name(picks.len() + 1))?;
        write_winning_replies(text, &entries, analysis.picks.len())?;
    }
    if !analysis.line.is_empty() {
        writeln!(text, "\nBest line:")?;
        let max_rows = if explains_loss { count_free_rows(text) } else { SCREEN_HEIGHT };
        write_best_line_within(text, &analysis.line, picks, max_rows)?;
    }
    let mut all_picks = picks.to_vec();
    all_picks.extend(analysis.line.iter().map(|pick| pick.get()));
    if analysis.outcome != Outcome::Draw && !all_picks.is_empty() {
        writeln!(text, "{}", describe_game_end(&game.after(&all_picks)?, all_picks.len()))?;
    }
    Ok(())
}

/// Returns the number of rows that the best line can have after `text` on one screen.
fn count_free_rows(text: &[u8]) -> usize {
    /// The sentence about the end of the game, and the shell prompt.
    const TRAILING_ROWS: usize = 2;
    let used_rows = memchr::memchr_iter(b'\n', text).count() + TRAILING_ROWS;
    SCREEN_HEIGHT.saturating_sub(used_rows).max(MIN_BEST_LINE_ROWS)
}

/// Returns the winning replies to the smallest legal picks in `analysis`, which is a loss.
fn find_winning_replies(
    solver: &mut Solver<'_>,
    game: &Game,
    picks: &[i32],
    analysis: &Analysis,
) -> Result<Vec<WinningReplies>> {
    let mut legal_picks: Vec<Pick> = analysis.picks.iter().map(|ranked| ranked.pick).collect();
    legal_picks.sort_unstable();
    legal_picks.truncate(MAX_EXPLAINED_PICKS);
    let reply_lists = match solver.winning_replies(game, picks, &legal_picks) {
        // Listing every winning reply can need a larger search than the analysis did.
        Err(caniwin_solve::Error::TooLarge { .. }) => Vec::new(),
        result => result?,
    };
    let entries = iter::zip(legal_picks, reply_lists);
    Ok(entries.map(|(pick, replies)| WinningReplies { pick, replies }).collect())
}
