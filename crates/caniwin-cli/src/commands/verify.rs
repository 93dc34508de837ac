//! `caniwin verify`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use caniwin_gen::Error;

use crate::args::table::read_table_file;
use crate::exit_status;
use crate::output::{print_to_stderr, progress};
use crate::thread_pool::start_thread_pool;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  caniwin verify positions-24.ciw")]
pub struct Args {
    /// The table file to verify
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let table = read_table_file(&args.file)?;
    start_thread_pool(None)?;
    let path = args.file.display();
    let description = format!("{} to m = {}", table.kind(), table.max());
    match caniwin_gen::verify(&table, progress::create_reporter(format!("Verifying {description}")))
    {
        Ok(()) => {
            writeln!(io::stdout(), "{path}: {description}, every value is right")?;
            Ok(ExitCode::SUCCESS)
        }
        Err(
            error @ (Error::WrongOpening { .. }
            | Error::WrongPosition { .. }
            | Error::WrongDistance { .. }
            | Error::Lookup(_)),
        ) => {
            print_to_stderr(format_args!("{path}: {error}"));
            Ok(ExitCode::from(exit_status::CHECK_FAILED))
        }
        Err(error) => Err(error).with_context(|| format!("cannot verify {path}")),
    }
}
