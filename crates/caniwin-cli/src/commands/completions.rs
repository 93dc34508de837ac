//! `caniwin completions`.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;

use crate::args::Command;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(caniwin completions bash)")]
pub struct Args {
    /// The shell to generate the script for
    shell: clap_complete::Shell,
}

pub fn run(args: &Args) -> Result<()> {
    // `clap_complete::generate` panics on a write error, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Command::command(), "caniwin", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
