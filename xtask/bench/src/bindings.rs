//! Benchmarks of the packages in `target/dist`, each timed by a program in its own language.
//!
//! Such a program prints one line for each row, with five tab-separated fields: the row's name,
//! the maximum ratio (or nothing), the baseline's name, the row's samples, and the baseline's
//! samples. Samples are in seconds, separated by spaces.

use std::num::ParseFloatError;
use std::process::{Command, Stdio};

use anyhow::{Result, bail, ensure};
use caniwin::POSITIONS;

use crate::lookup::time_probe_masks;
use crate::report::{Target, print_row};
use crate::solve::{time_solver_analyses, time_table_analyses};
use crate::timer::{Timer, get_program_path};

const C_SCRIPT: &str = r#"
    "$CANIWIN" generate positions --max 24 --out 24.ciw
    cc -O2 "$BENCH/bench.c" -I"$DIST/c/include" -L"$DIST/c/lib" -lcaniwin
    LD_LIBRARY_PATH="$DIST/c/lib" ./a.out 24.ciw"#;

const PYTHON_SCRIPT: &str = r#"
    python3 -m pip install --quiet --no-index --find-links "$DIST/python" --target . caniwin
    PYTHONPATH=. python3 "$BENCH/bench.py""#;

const JAVASCRIPT_SCRIPT: &str = r#"
    npm install --silent --prefix . "$DIST"/js/*.tgz
    cp "$BENCH/bench.mjs" .
    node bench.mjs"#;

const PAGE_SCRIPT: &str = r#"
    cd "$DIST/../.."
    node "$BENCH/page.mjs""#;

pub fn run_benchmarks() -> Result<()> {
    [C_SCRIPT, PYTHON_SCRIPT, JAVASCRIPT_SCRIPT].into_iter().try_for_each(run_script)
}

pub fn run_page_benchmarks() -> Result<()> {
    run_script(PAGE_SCRIPT)
}

/// Runs a shell script in a temporary directory, and reports each row that it prints.
fn run_script(script: &str) -> Result<()> {
    let working_directory = tempfile::tempdir()?;
    let output = Command::new("sh")
        .args(["-e", "-c", script])
        .current_dir(&working_directory)
        .env("CANIWIN", get_program_path("caniwin")?)
        .env("BENCH", concat!(env!("CARGO_MANIFEST_DIR"), "/bindings"))
        .env("DIST", concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/dist"))
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(
        output.status.success(),
        "a benchmark script ended with {}; run `cargo xtask package` first",
        output.status
    );
    String::from_utf8(output.stdout)?.lines().try_for_each(report_line)
}

fn report_line(line: &str) -> Result<()> {
    let fields = Vec::from_iter(line.split('\t'));
    let [name, max_ratio, baseline_name, samples, baseline_samples] = fields[..] else {
        bail!("expected 5 tab-separated fields, found {}: {line}", fields.len());
    };
    let samples = parse_samples(samples)?;
    let baseline_samples = match find_rust_baseline(baseline_name) {
        Some(mut timer) => samples.iter().map(|_| timer()).collect::<Result<_>>()?,
        None => parse_samples(baseline_samples)?,
    };
    let target = max_ratio.parse().map_or(Target::None, Target::MaxRatio);
    print_row(name, &samples, baseline_name, &baseline_samples, target);
    Ok(())
}

fn parse_samples(field: &str) -> Result<Vec<f64>, ParseFloatError> {
    field.split_whitespace().map(str::parse).collect()
}

/// Returns the timer for a baseline that a binding's program names but cannot measure itself.
fn find_rust_baseline(baseline_name: &str) -> Option<Timer<'static>> {
    match baseline_name {
        "Rust" => Some(time_probe_masks(POSITIONS, 1_000_000)),
        "`Solver::analyze`" => Some(time_solver_analyses()),
        "`Table::analyze_game`" => Some(time_table_analyses(POSITIONS)),
        _ => None,
    }
}
