//! The project's development tasks.
//!
//! This program must compile quickly, and must compile when a table is missing. Tasks that need
//! large libraries or the built-in tables therefore run in other programs: `caniwin-bench` and
//! `caniwin-packager`.

mod c;
mod cli_archive;
mod cross_check;
mod flags;
mod openings_chart;
mod package;
mod progress;
mod python;
mod tables;
mod test_vectors;

use std::path;

use anyhow::Result;
use xshell::{Shell, cmd};
use xtask::{create_workspace_shell, run_packager};

use crate::flags::{Xtask, XtaskCmd};
use crate::package::PackageKind;

const DEFAULT_WEB_PORT: u16 = 8464;

fn main() -> Result<()> {
    let shell = create_workspace_shell()?;
    match Xtask::from_env_or_exit().subcommand {
        XtaskCmd::Tables(flags) => tables::regenerate_tables(&shell.current_dir(), &flags),
        XtaskCmd::Check(_) => run_quick_checks(&shell),
        XtaskCmd::CrossCheck(flags) => {
            cross_check::compare_with_search(&shell.current_dir(), flags.max)
        }
        XtaskCmd::Bench(flags) => run_benchmarks(&shell, &flags),
        XtaskCmd::Package(flags) => package::build_packages(&shell, &flags),
        XtaskCmd::Header(flags) if flags.check => run_packager(&shell, &["header", "--check"]),
        XtaskCmd::Header(_) => run_packager(&shell, &["header"]),
        XtaskCmd::Web(flags) => serve_web_page(&shell, flags.port.unwrap_or(DEFAULT_WEB_PORT)),
    }
}

/// Runs the part of `.ci/run` that needs nothing but Rust, the quickest check first.
fn run_quick_checks(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --all-targets --all-features -- --deny warnings").run()?;
    cmd!(shell, "cargo test").run()?;
    Ok(())
}

fn run_benchmarks(shell: &Shell, flags: &flags::Bench) -> Result<()> {
    // Separate builds, so that the benchmark's crate features do not change the command.
    cmd!(shell, "cargo build --release --package caniwin-cli").run()?;
    cmd!(shell, "cargo build --release --package caniwin-bench").run()?;

    let mut command = cmd!(shell, "cargo run --release --package caniwin-bench --");
    if let Some(program) = &flags.compare_with {
        command = command.arg("--compare-with").arg(path::absolute(program)?);
    }
    Ok(command.args(&flags.groups).run()?)
}

fn serve_web_page(shell: &Shell, port: u16) -> Result<()> {
    let site_directory = package::build_package(shell, PackageKind::Web, &[])?;
    run_packager(shell, &["serve", &site_directory, &port.to_string()])
}
