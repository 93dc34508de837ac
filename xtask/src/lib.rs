//! Helpers that `xtask` and `caniwin-packager` share.

use anyhow::Result;
use xshell::{Shell, cmd};

/// Creates a shell whose working directory is the workspace root.
///
/// # Errors
///
/// Fails if the process has no readable working directory.
pub fn create_workspace_shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    Ok(shell)
}

/// Copies every file in `source_directory` into `output_directory`, which is created if needed.
///
/// # Errors
///
/// Fails on an I/O error, or if `source_directory` has a subdirectory.
pub fn copy_files(shell: &Shell, source_directory: &str, output_directory: &str) -> Result<()> {
    shell.create_dir(output_directory)?;
    for file in shell.read_dir(source_directory)? {
        shell.copy_file(file, output_directory)?;
    }
    Ok(())
}

/// Copies the project's licence files into `output_directory`.
///
/// # Errors
///
/// Fails on an I/O error.
pub fn copy_licences(shell: &Shell, output_directory: &str) -> Result<()> {
    for file in ["LICENSE-APACHE", "LICENSE-MIT"] {
        shell.copy_file(file, output_directory)?;
    }
    Ok(())
}

/// Builds `caniwin-packager` and runs it with `arguments`.
///
/// # Errors
///
/// Fails if the build or the packager fails.
pub fn run_packager(shell: &Shell, arguments: &[&str]) -> Result<()> {
    Ok(cmd!(shell, "cargo run --profile xtask --package caniwin-packager -- {arguments...}")
        .run()?)
}
