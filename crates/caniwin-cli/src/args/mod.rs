//! The list of subcommands, and the arguments that several of them share.

pub mod game;
pub mod table;

use clap::Parser;

use crate::commands;

/// Exact answers and perfect play for the game "Can I Win" (LeetCode 464)
///
/// Two players take turns to pick an unused number from 1 to M. The pick that brings the running
/// total to TOTAL or past it wins. Options select other numbers and other win conditions.
#[derive(Parser)]
#[command(
    name = "caniwin",
    version,
    after_help = "\
Examples:
  caniwin query 10 11
  caniwin analyze 10 40 --picks 3,7
  caniwin check solution.py

Exit status: 0 on success, 1 if `check`, `verify` or `batch --audit` finds an incorrect result,
2 on an error."
)]
pub enum Command {
    /// Print whether the player to move can force a win: true or false
    Query(commands::query::Args),

    /// Print the winner, the value of every pick, and the best line of play
    #[command(alias = "analyse")]
    Analyze(commands::analyze::Args),

    /// Print the winner and the winning first picks for every total up to TOTAL
    Totals(commands::totals::Args),

    /// Play against the computer
    Play(commands::play::Args),

    /// Answer a file of queries in order, with one true or false for each
    Batch(commands::batch::Args),

    /// Print every test case, with its answer
    Export(commands::export::Args),

    /// Run a solution on every case, and show the smallest that it gets wrong
    Check(commands::check::Args),

    /// Solve the game and save the results as a table file
    Generate(commands::generate::Args),

    /// Check a table's checksum and every value in it
    Verify(commands::verify::Args),

    /// Print a shell completion script
    Completions(commands::completions::Args),
}
