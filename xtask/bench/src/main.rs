//! Times each feature beside its baseline in the same run, and prints medians.

mod batch;
mod bindings;
mod comparison;
mod generate;
mod inputs;
mod judge;
mod lookup;
mod regression;
mod report;
mod solve;
mod timer;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Args {
    /// The benchmark groups to run
    #[arg(default_values = ["generate", "lookup", "solve", "batch"])]
    groups: Vec<Group>,
    /// Instead, time the command beside this other build of `caniwin`
    #[arg(long, value_name = "PROGRAM", conflicts_with = "groups")]
    compare_with: Option<PathBuf>,
}

#[derive(ValueEnum, Clone, Copy)]
enum Group {
    /// Generating and verifying tables
    Generate,
    /// Queries and probes
    Lookup,
    /// Solving one game, and the opponent
    Solve,
    /// `caniwin batch` and `export`
    Batch,
    /// Generating the openings to m = 32
    Large,
    /// `caniwin check`, which needs Python and a C++ compiler
    Judge,
    /// C, Python and JavaScript, after `cargo xtask package`
    Bindings,
    /// The web page, after `cargo xtask package web`
    Page,
}

fn main() -> Result<()> {
    let args = Args::parse();
    println!("{}", report::TABLE_HEADER);
    match args.compare_with {
        Some(other_program) => regression::run_benchmarks(&other_program),
        None => args.groups.into_iter().try_for_each(run_group),
    }
}

fn run_group(group: Group) -> Result<()> {
    match group {
        Group::Generate => generate::run_benchmarks(),
        Group::Lookup => lookup::run_benchmarks(),
        Group::Solve => solve::run_benchmarks(),
        Group::Batch => batch::run_benchmarks(),
        Group::Large => generate::run_large_benchmarks(),
        Group::Judge => judge::run_benchmarks(),
        Group::Bindings => bindings::run_benchmarks(),
        Group::Page => bindings::run_page_benchmarks(),
    }
}
