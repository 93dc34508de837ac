//! Renders failures, notes and waits as English sentences.

use std::fmt::{self, Display, Formatter};

use bytesize::ByteSize;

use crate::case::Case;
use crate::diagnosis::growth::CASES_PER_SAMPLE;
use crate::failure::{BuildStep, FailureReason, Location, SanitizerCheck, SanitizerReport};
use crate::progress::Wait;
use crate::runner::Protocol;
use crate::verdict::{Note, RemovalReason};

/// How Python, JavaScript and Java print the result of a function that returns no value.
const NULL_VALUES: [&str; 3] = ["None", "undefined", "null"];

impl Display for FailureReason {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::CompileError { path } => {
                write!(formatter, "Compile error in {}:", path.display())
            }
            Self::BuildTimeout { path, step, timeout } => {
                let verb = match step {
                    BuildStep::Compile => "compile",
                    BuildStep::Load => "load",
                };
                write!(formatter, "Timeout: {} did not {verb} in {timeout:?}.", path.display())
            }
            Self::CompilerOutOfMemory { path } => write!(
                formatter,
                "Out of memory: compiling {} needs more than the available memory.",
                path.display()
            ),
            Self::WrongAnswer { case, answer } => write!(
                formatter,
                "Wrong answer for {case}: got {}, expected {}.",
                answer.to_ascii_lowercase(),
                case.expected_answer()
            ),
            Self::NotAnAnswer { location, text } => {
                write!(formatter, "Not an answer {location}: ")?;
                write_invalid_answer(formatter, location.protocol, text)
            }
            Self::Crash { location, status } => {
                write!(formatter, "Crash {location}: the solution ended with {status}.")
            }
            Self::UndefinedBehavior { location, report } => {
                write_sanitizer_report(formatter, location, report)
            }
            Self::Timeout { location, timeout } => {
                write!(formatter, "Timeout {location}: no answer within {timeout:?}.")
            }
            Self::MissingMemo { samples: [first, second, third] } => write!(
                formatter,
                "Too slow: the time grows faster than in a memoised search. {CASES_PER_SAMPLE} hard \
                 cases took {:.1?} of CPU time at m = {}, {:.1?} at m = {} and at least {:.1?} at \
                 m = {}.\nMemoise: store the result for each set of used numbers, so that no set is \
                 searched twice.",
                first.cpu_time, first.m, second.cpu_time, second.m, third.cpu_time, third.m,
            ),
            Self::OutOfMemory { location, limit_bytes } => write!(
                formatter,
                "Out of memory {location}: the solution exceeded the limit of {}.",
                ByteSize(*limit_bytes)
            ),
            Self::TooFewAnswers { location, first_mismatch } => {
                write!(
                    formatter,
                    "Too few answers: expected {} lines of output, got {}.",
                    location.case_count, location.answer_count
                )?;
                if let Some(case) = location.running_case() {
                    write!(formatter, " The solution exited without an answer for {case}.")?;
                }
                write_first_mismatch(formatter, *first_mismatch)
            }
            Self::TooManyAnswers { case_count, first_mismatch } => {
                write!(
                    formatter,
                    "Too many answers: expected {case_count} lines of output, got more."
                )?;
                write_first_mismatch(formatter, *first_mismatch)
            }
        }
    }
}

fn write_invalid_answer(formatter: &mut Formatter, protocol: Protocol, text: &str) -> fmt::Result {
    match protocol {
        Protocol::Driver if NULL_VALUES.contains(&text) => write!(
            formatter,
            "the solution returned {text}, which usually means that a return statement is missing."
        ),
        Protocol::Driver => {
            write!(formatter, "the solution returned {text}, expected true, false, 1 or 0.")
        }
        Protocol::Interactive | Protocol::Streaming => write!(
            formatter,
            "the solution printed `{text}`.\nPrint only true or false, and send other output to \
             standard error."
        ),
    }
}

fn write_sanitizer_report(
    formatter: &mut Formatter,
    location: &Location,
    report: &SanitizerReport,
) -> fmt::Result {
    let position = match report.line_number {
        Some(line_number) => format!("on line {line_number}"),
        None => "in library code".to_owned(),
    };
    let description = match report.check {
        SanitizerCheck::MissingReturn => {
            return write!(
                formatter,
                "Not an answer {location}: the function {position} has a missing return."
            );
        }
        SanitizerCheck::OutOfBounds => "went out of bounds",
        SanitizerCheck::InvalidShift => "performed an undefined shift",
        SanitizerCheck::SignedOverflow => "overflowed a signed integer",
        SanitizerCheck::InvalidMemoryAccess => "made an invalid memory access",
    };
    write!(formatter, "Crash {location}: the solution {description} {position}.")
}

fn write_first_mismatch(formatter: &mut Formatter, first_mismatch: Option<Case>) -> fmt::Result {
    let Some(case) = first_mismatch else { return Ok(()) };
    write!(
        formatter,
        "\nIf the lines are matched to the cases in order, the first wrong answer is for {case}."
    )
}

/// Renders a phrase that can follow a noun, as in "Crash for m = 1, total = 5".
impl Display for Location {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let Self { answer_count, case_count, .. } = self;
        match (self.running_case(), self.next_case) {
            (Some(case), _) => write!(formatter, "for {case}"),
            (None, Some(case)) => write!(
                formatter,
                "after {answer_count} of {case_count} answers, at {case} (or later, if the output \
                 is buffered)"
            ),
            (None, None) => write!(formatter, "after all {case_count} answers"),
        }
    }
}

impl Display for Wait {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Load { path } => write!(formatter, "Waiting for {} to load.", path.display()),
            Self::Answer { location, timeout } => {
                write!(formatter, "Waiting {location}. The timeout is {timeout:?}.")
            }
        }
    }
}

impl Display for Note {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::CodeRemoved { line_number, code, reason } => {
                let reason = match reason {
                    RemovalReason::MainOrTest => "as the file's own main or test",
                    RemovalReason::CompileError => "where the compiler finds an error",
                };
                write!(formatter, "Left out on line {line_number}, {reason}: {code}")
            }
            Self::SolutionSelected { solution_count, name } => {
                write!(
                    formatter,
                    "Of the file's {solution_count} solutions, only {name} was judged."
                )
            }
            Self::OlderRustEdition => formatter.write_str(
                "The file was built as Rust 2021. It does not compile as Rust 2024, which LeetCode \
                 uses.",
            ),
            Self::SanitizersUnavailable => formatter.write_str(
                "Bounds, shifts and overflow were not checked: the file does not build or start \
                 with the sanitizers.",
            ),
            Self::FromDriver(text) => formatter.write_str(text),
        }
    }
}
