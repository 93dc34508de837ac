//! `caniwin export`: prints the test cases with their answers.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use caniwin::{LEETCODE_MAX, OPENINGS, Outcome, POSITIONS, Pick, Pool, Position};
use caniwin_judge::{Case, strong};
use clap::{ValueEnum, value_parser};
use serde::Serialize;

use crate::output::analysis::join_picks;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  caniwin export --format csv > cases.csv
  caniwin export --format jsonl --max 32 --reachable
  caniwin export --format leetcode --strong 50")]
pub struct Args {
    /// Output format
    #[arg(long)]
    format: Format,
    #[command(flatten)]
    case_range: CaseRange,
    /// Omit the draws: the cases whose total exceeds the sum of the numbers
    #[arg(long)]
    reachable: bool,
    /// Print only the N cases that detect the most wrong solutions
    #[arg(long, value_name = "N")]
    strong: Option<NonZeroUsize>,
}

/// The option `--max`, which `export` shares with `check`.
#[derive(clap::Args)]
pub struct CaseRange {
    /// Largest m of the cases, from 1 to 32
    #[arg(long, value_name = "M", default_value_t = LEETCODE_MAX)]
    #[arg(value_parser = value_parser!(i32).range(1..=i64::from(OPENINGS.max())))]
    max: i32,
}

impl CaseRange {
    pub fn list_cases(&self) -> Vec<Case> {
        Case::up_to(self.max)
    }
}

#[derive(ValueEnum, Clone, Copy)]
enum Format {
    /// A header, then rows of m, total, expected, outcome and winning_picks
    Csv,
    /// One JSON object per line, with the fields of the CSV format
    Jsonl,
    /// LeetCode's test input: m and total on separate lines
    Leetcode,
}

/// One case with its answer. `Picks` is the format's representation of a set of picks.
#[derive(Serialize)]
struct Row<Picks> {
    m: i32,
    total: i32,
    expected: bool,
    outcome: Outcome,
    /// `None` if `m` is beyond the built-in table of positions.
    winning_picks: Option<Picks>,
}

impl<Picks> Row<Picks> {
    fn look_up(Case { m, total }: Case, convert_picks: fn(Pool) -> Picks) -> Result<Self> {
        let outcome = OPENINGS.probe_opening(m, total)?;
        let winning_picks = if m <= POSITIONS.max() {
            Some(convert_picks(POSITIONS.winning_picks(Position::opening(m, total)?)?))
        } else {
            None
        };
        Ok(Self { m, total, expected: outcome == Outcome::Win, outcome, winning_picks })
    }
}

pub fn run(args: &Args) -> Result<()> {
    let cases = select_cases(args)?;
    let mut writer = BufWriter::new(io::stdout().lock());
    match args.format {
        Format::Csv => write_csv(&mut writer, &cases)?,
        Format::Jsonl => write_json_lines(&mut writer, &cases)?,
        Format::Leetcode => write_leetcode_input(&mut writer, &cases)?,
    }
    Ok(writer.flush()?)
}

fn select_cases(args: &Args) -> Result<Vec<Case>> {
    let mut cases = args.case_range.list_cases();
    if args.reachable {
        cases.retain(|case| case.total <= case.pool_sum());
    }
    let Some(count) = args.strong.map(NonZeroUsize::get) else { return Ok(cases) };
    let case_count = cases.len();
    ensure!(
        count <= case_count,
        "--strong {count} exceeds the number of cases, which is {case_count}"
    );
    Ok(strong::choose(&cases, count))
}

fn write_csv(writer: &mut impl Write, cases: &[Case]) -> Result<()> {
    // The rows go through a buffer, because the CSV writer's error type hides a closed pipe.
    let mut csv_writer = csv::Writer::from_writer(Vec::new());
    for &case in cases {
        csv_writer.serialize(Row::look_up(case, |picks| join_picks(picks.iter()))?)?;
    }
    Ok(writer.write_all(&csv_writer.into_inner()?)?)
}

fn write_json_lines(writer: &mut impl Write, cases: &[Case]) -> Result<()> {
    for &case in cases {
        let row = Row::<Vec<Pick>>::look_up(case, |picks| picks.iter().collect())?;
        writeln!(writer, "{}", serde_json::to_string(&row)?)?;
    }
    Ok(())
}

fn write_leetcode_input(writer: &mut impl Write, cases: &[Case]) -> io::Result<()> {
    cases.iter().try_for_each(|case| writeln!(writer, "{}\n{}", case.m, case.total))
}
