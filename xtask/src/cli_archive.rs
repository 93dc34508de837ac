//! The archive of the `caniwin` command, for users without a Rust toolchain.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};

use anyhow::Result;
use xshell::{Shell, cmd};
use xtask::copy_licences;

/// The name of each shell, and the file name that the shell expects for its completion script.
const COMPLETION_FILES: [(&str, &str); 5] = [
    ("bash", "caniwin.bash"),
    ("elvish", "caniwin.elv"),
    ("fish", "caniwin.fish"),
    ("powershell", "caniwin.ps1"),
    ("zsh", "_caniwin"),
];

/// Writes a `.tar.gz` of the command, its completion scripts and the licences.
pub fn build_archive(shell: &Shell, output_directory: &str) -> Result<()> {
    cmd!(shell, "cargo build --release --package caniwin-cli").run()?;
    let program = shell.current_dir().join(format!("target/release/caniwin{EXE_SUFFIX}"));

    let archive_name = format!("caniwin-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let staging_directory = format!("{output_directory}/{archive_name}");
    for (shell_name, file_name) in COMPLETION_FILES {
        let script = cmd!(shell, "{program} completions {shell_name}").output()?.stdout;
        shell.write_file(format!("{staging_directory}/completions/{file_name}"), script)?;
    }
    shell.copy_file(&program, &staging_directory)?;
    copy_licences(shell, &staging_directory)?;
    cmd!(shell, "tar -czf {staging_directory}.tar.gz -C {output_directory} {archive_name}")
        .run()?;
    Ok(shell.remove_path(staging_directory)?)
}
