//! The `caniwin` command. Each subcommand parses its arguments, calls the libraries and prints.

mod args;
mod commands;
mod exit_status;
mod output;
mod solver;
mod thread_pool;

use std::process::ExitCode;

use clap::Parser;

use crate::args::Command;
use crate::output::{is_broken_pipe, print_to_stderr};

fn main() -> ExitCode {
    match commands::run(&Command::parse()) {
        Ok(exit_code) => exit_code,
        // The reader of standard output, such as `head`, has all the output that it needs.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            print_to_stderr(format_args!("error: {error:#}"));
            ExitCode::from(exit_status::ERROR)
        }
    }
}
