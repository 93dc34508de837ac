//! The steps of `cargo xtask` that need large libraries, which would slow down its own build.

mod header;
mod js;
mod modules;
mod site;

use anyhow::Result;
use clap::Parser;
use xtask::{copy_files, copy_licences};

#[derive(Parser)]
enum Step {
    /// Regenerate the C header
    Header {
        /// Write nothing, and fail if the header is stale
        #[arg(long)]
        check: bool,
    },
    /// Build the npm package into a directory
    Js { output_directory: String },
    /// Build the web page into a directory
    Site { output_directory: String },
    /// Serve a directory on localhost
    Serve { directory: String, port: u16 },
}

fn main() -> Result<()> {
    let shell = xtask::create_workspace_shell()?;
    match Step::parse() {
        Step::Header { check } => header::run(&shell, check),
        Step::Js { output_directory } => js::package(&shell, &output_directory),
        Step::Site { output_directory } => site::build(&shell, &output_directory),
        Step::Serve { directory, port } => site::serve(shell.current_dir().join(directory), port),
    }
}
