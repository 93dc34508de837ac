//! The subcommands, one module each.

pub mod analyze;
pub mod batch;
pub mod check;
pub mod completions;
pub mod export;
pub mod generate;
pub mod play;
pub mod query;
pub mod totals;
pub mod verify;

use std::process::ExitCode;

use anyhow::Result;

use crate::args::Command;

pub fn run(command: &Command) -> Result<ExitCode> {
    match command {
        Command::Analyze(args) => analyze::run(args)?,
        Command::Completions(args) => completions::run(args)?,
        Command::Export(args) => export::run(args)?,
        Command::Generate(args) => generate::run(args)?,
        Command::Play(args) => play::run(args)?,
        Command::Query(args) => query::run(args)?,
        Command::Totals(args) => totals::run(args)?,
        // These can also exit with `exit_status::CHECK_FAILED`.
        Command::Batch(args) => return batch::run(args),
        Command::Check(args) => return check::run(args),
        Command::Verify(args) => return verify::run(args),
    }
    Ok(ExitCode::SUCCESS)
}
