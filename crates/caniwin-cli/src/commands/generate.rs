//! `caniwin generate`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use bytesize::ByteSize;
use caniwin::Kind;
use caniwin_gen::{Job, Output};
use clap::{ValueEnum, value_parser};

use crate::output::progress;
use crate::thread_pool::start_thread_pool;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  caniwin generate openings --max 34 --out openings-34.ciw
  caniwin generate positions --max 24 --out positions-24.ciw --memory 1GiB
  caniwin generate distances --max 22 --out distances-22.ciw")]
pub struct Args {
    /// The kind of table
    kind: KindArg,
    /// The largest m: up to 36 for openings, 26 for positions and 24 for distances
    #[arg(long, value_name = "M")]
    max: i32,
    /// The path of the table file to write
    #[arg(long = "out", value_name = "FILE")]
    output_path: PathBuf,
    /// Replace FILE even if it is read-only or not a table
    #[arg(long)]
    force: bool,
    /// Number of threads, from 1 to 1024 [default: the number of cores]
    #[arg(long = "threads", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    thread_count: Option<u16>,
    /// Memory limit, such as 500MB or 2GiB [default: the available memory]
    #[arg(long = "memory", value_name = "SIZE")]
    memory_limit: Option<ByteSize>,
}

#[derive(ValueEnum, Clone, Copy)]
enum KindArg {
    /// Whether the first player wins, for each m and total
    Openings,
    /// The outcome of every position
    Positions,
    /// The outcome of every position, and the number of picks left under perfect play
    Distances,
}

pub fn run(args: &Args) -> Result<()> {
    let kind = match args.kind {
        KindArg::Openings => Kind::Openings,
        KindArg::Positions => Kind::Positions,
        KindArg::Distances => Kind::Distances,
    };
    start_thread_pool(args.thread_count)?;
    let memory_limit = args.memory_limit.map_or(u64::MAX, |size| size.as_u64());
    let job = Job::within(kind, args.max, memory_limit)?;

    // Check the output path first, because the solve may take minutes.
    let path = &args.output_path;
    let output = if args.force { Output::forced(path) } else { Output::new(path) };
    let output = output.map_err(|error| describe_write_error(path, &error))?;

    let mut notify_memory = progress::create_memory_notifier();
    notify_memory(job.memory());
    let report_progress = progress::create_reporter(format!("Solving {kind} to m = {}", args.max));
    job.run_and_save(&output, report_progress).map_err(|error| match error {
        caniwin_gen::Error::Save(error) => describe_write_error(path, &error),
        error => error.into(),
    })
}

fn describe_write_error(path: &Path, error: &io::Error) -> anyhow::Error {
    let hint = match error.kind() {
        io::ErrorKind::AlreadyExists => "; use `--force` to replace it",
        io::ErrorKind::ResourceBusy => {
            "; a mounted file cannot be replaced, so mount its directory"
        }
        _ => "",
    };
    anyhow!("cannot write {}: {error}{hint}", path.display())
}
