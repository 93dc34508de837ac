//! `caniwin batch`.

mod audit;
mod evaluator;
mod stream;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use caniwin::{Game, Numbers};

use self::evaluator::QueryEvaluator;
use self::stream::for_each_query;
use crate::args::game::RuleArgs;
use crate::args::table::TableArgs;
use crate::output::write_json_line;

#[derive(clap::Args)]
#[command(after_help = "\
Formats: pairs of numbers, `name = value`, JSON, CSV and Markdown tables.
Field names: m, max or maxChoosableInteger, and total, target or desiredTotal.
In JSON and tables, m may be a list; copies, reuse, ending and picks are optional fields; and
mask or pool, with remaining, can replace m and total. The options set the default rules.

Examples:
  caniwin batch cases.csv
  caniwin batch --audit dataset.jsonl
  caniwin batch --scan problem.html
  echo 10 11 | caniwin batch --json")]
pub struct Args {
    /// The file of queries [default: standard input]
    file: Option<PathBuf>,
    /// Print only the queries whose stated answer is wrong, and exit with status 1 if there are any
    #[arg(long)]
    audit: bool,
    /// Extract each named m and total from any text, and print them with the line number and answer
    #[arg(long)]
    scan: bool,
    /// Print each query's analysis, in the format of `analyze --json`
    #[arg(long, conflicts_with_all = ["audit", "scan"])]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    table: TableArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    // Invalid rule options are an error even if no query uses them.
    Game::from_parts(&Numbers::UpTo(1), 1, args.rules.to_rules())?;
    let table = args.table.read_table()?;
    let mut evaluator = QueryEvaluator::new(table.as_ref());
    if args.audit {
        return audit::run(args, &mut evaluator);
    } else if args.json {
        for_each_query(args, |query, output| {
            Ok(write_json_line(output, &evaluator.analyze(query)?)?)
        })?;
    } else if args.scan {
        for_each_query(args, |query, output| {
            Ok(writeln!(output, "{query} is {}", evaluator.is_win(query)?)?)
        })?;
    } else {
        for_each_query(args, |query, output| {
            write_boolean_line(output, evaluator.is_win(query)?);
            Ok(())
        })?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Appends `true` or `false` and a newline. A fixed-length copy and a truncation avoid a branch on
/// `value`, which is unpredictable.
#[inline]
fn write_boolean_line(output: &mut Vec<u8>, value: bool) {
    const PADDED_LINES: [[u8; 6]; 2] = [*b"false\n", *b"true\n "];
    output.extend(PADDED_LINES[usize::from(value)]);
    output.truncate(output.len() - usize::from(value));
}
