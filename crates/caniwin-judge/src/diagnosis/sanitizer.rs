//! Runs a sample of the cases again with the compiler's sanitizers enabled.
//!
//! The main run does not use them, because they distort time and memory, and all the cases would
//! take up to ten times as long.

use std::path::Path;

use crate::build::{Program, compile_regex};
use crate::case::Case;
use crate::error::Error;
use crate::failure::{Failure, FailureKind, FailureReason, SanitizerCheck, SanitizerReport};
use crate::options::Limits;
use crate::runner::{self, Solution};
use crate::strong;

/// The sample contains every case up to this `m` whose total is at most 1 above the sum.
const MAX_EXHAUSTIVE_M: i32 = 8;
const STRONG_CASE_COUNT: usize = 50;

/// Substrings of a sanitizer's message, and the checks that they identify.
const CHECK_KEYWORDS: [(&str, SanitizerCheck); 8] = [
    ("without returning", SanitizerCheck::MissingReturn),
    ("out of bounds", SanitizerCheck::OutOfBounds),
    ("buffer-overflow", SanitizerCheck::OutOfBounds),
    ("buffer-underflow", SanitizerCheck::OutOfBounds),
    ("container-overflow", SanitizerCheck::OutOfBounds),
    ("shift", SanitizerCheck::InvalidShift),
    ("signed integer overflow", SanitizerCheck::SignedOverflow),
    ("cannot be represented in type", SanitizerCheck::SignedOverflow),
];

/// Returns the first sanitizer error that occurs no later than `main_failure`, the failure of the
/// main run.
pub fn find_failure(
    program: &mut Program,
    cases: &[Case],
    main_failure: Option<&Failure>,
    limits: Limits,
) -> Result<Option<Failure>, Error> {
    let last_case = match main_failure {
        None => cases.last().copied(),
        Some(Failure { kind: FailureKind::WrongAnswer | FailureKind::Crash, case, .. }) => *case,
        Some(_) => None,
    };
    let Some(last_case) = last_case else { return Ok(None) };
    if !program.rebuild_with_sanitizers()? {
        return Ok(None);
    }
    let sample = select_sample(cases, last_case);
    let limits =
        Limits { case_limit: None, process_memory_bytes: limits.total_memory_bytes, ..limits };
    let summary = runner::run_cases(Solution::File(program), &sample, limits, &|_| ())?;

    if let Some(Failure { reason: FailureReason::Crash { location, .. }, output, .. }) =
        summary.failure
        && let Some(report) = parse_report(&output, program.path())
    {
        return Ok(Some(Failure::new(
            FailureReason::UndefinedBehavior { location, report },
            output,
        )));
    }
    Ok(None)
}

/// Returns the small cases and the strong cases before `last_case`, and `last_case` itself.
fn select_sample(cases: &[Case], last_case: Case) -> Vec<Case> {
    let candidates = &cases[..cases.partition_point(|&case| case <= last_case)];
    let strong_cases = strong::choose(candidates, STRONG_CASE_COUNT);
    let is_sampled = |case: &Case| {
        let is_small = case.m <= MAX_EXHAUSTIVE_M && case.total <= case.pool_sum() + 1;
        is_small || strong_cases.contains(case) || *case == last_case
    };
    candidates.iter().copied().filter(is_sampled).collect()
}

/// Parses the sanitizer's message at the end of `output`. `path` is the user's source file.
fn parse_report(output: &str, path: &Path) -> Option<SanitizerReport> {
    let (position, message) = output.lines().last()?.rsplit_once(": runtime error: ")?;
    let check = CHECK_KEYWORDS
        .iter()
        .find(|(keyword, _)| message.contains(keyword))
        .map_or(SanitizerCheck::InvalidMemoryAccess, |&(_, check)| check);

    let escaped_path = regex_lite::escape(&path.to_string_lossy());
    let line_number = compile_regex(&format!(r"{escaped_path}:(\d+)(?::\d+)?$"))
        .captures(position)
        .and_then(|captures| captures[1].parse().ok());
    Some(SanitizerReport { check, line_number })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn report_has_the_check_and_the_line_in_the_source_file() {
        let output = "debug print\na.cpp:6:34: runtime error: shift exponent -1 is negative";
        let expected =
            SanitizerReport { check: SanitizerCheck::InvalidShift, line_number: Some(6) };
        assert_eq!(parse_report(output, Path::new("a.cpp")), Some(expected));
    }

    #[test]
    fn line_in_a_library_header_is_not_attributed_to_the_source_file() {
        let output = "/usr/include/stl_numeric.h:141:9: runtime error: signed integer overflow: 1";
        let expected = SanitizerReport { check: SanitizerCheck::SignedOverflow, line_number: None };
        assert_eq!(parse_report(output, Path::new("a.cpp")), Some(expected));
    }

    #[test]
    fn other_output_is_not_a_report() {
        assert_eq!(parse_report("a.cpp:3: Assertion failed", Path::new("a.cpp")), None);
    }
}
