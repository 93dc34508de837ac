//! `batch --audit`: compares each query's stated answer with the correct one.

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use caniwin::Outcome;
use caniwin_cli::queries::ExpectedAnswer;

use super::Args;
use super::evaluator::QueryEvaluator;
use super::stream::for_each_query;
use crate::exit_status;
use crate::output::{is_broken_pipe, print_to_stderr};

pub fn run(args: &Args, evaluator: &mut QueryEvaluator<'_>) -> Result<ExitCode> {
    let mut checked_count = 0u64;
    let mut wrong_count = 0u64;
    let mut unanswered_count = 0u64;
    let result = for_each_query(args, |query, output| {
        if query.expected == ExpectedAnswer::Absent {
            unanswered_count += 1;
            return Ok(());
        }
        checked_count += 1;
        let actual = evaluator.get_outcome(query)?;
        if !query.expected.matches_outcome(actual) {
            wrong_count += 1;
            writeln!(output, "{query} {}", describe_mismatch(actual, query.expected))?;
        }
        Ok(())
    });
    // Only wrong answers are written, so a broken pipe must not change the status to success.
    if !result.as_ref().is_err_and(is_broken_pipe) {
        result?;
        ensure!(
            checked_count > 0,
            "no query states an answer; expected a field such as `expected`, `output` or `outcome`"
        );
        print_to_stderr(format_args!(
            "{checked_count} checked, {wrong_count} wrong, {unanswered_count} with no answer"
        ));
    }
    Ok(if wrong_count > 0 { ExitCode::from(exit_status::CHECK_FAILED) } else { ExitCode::SUCCESS })
}

/// Describes `actual` in the notation of `expected`: as an outcome or as a boolean.
fn describe_mismatch(actual: Outcome, expected: ExpectedAnswer) -> String {
    let is_win = actual == Outcome::Win;
    match expected {
        ExpectedAnswer::Outcome(stated) => format!("is a {actual}, but states a {stated}"),
        ExpectedAnswer::Boolean(stated) => format!("is {is_win}, but states {stated}"),
        ExpectedAnswer::Invalid | ExpectedAnswer::Absent => {
            format!("is {is_win}, but states no clear answer")
        }
    }
}
