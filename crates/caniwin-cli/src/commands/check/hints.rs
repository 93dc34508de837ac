//! Advice about the command's options, which the judge library does not know.

use std::path::Path;

use caniwin_judge::{Error, FailureReason, Location, Note, Protocol, Verdict, Wait};

use super::Args;

pub fn get_failure_hint(reason: &FailureReason, args: &Args) -> Option<String> {
    match reason {
        FailureReason::BuildTimeout { .. } => Some("`--timeout` sets the limit.".to_owned()),
        FailureReason::OutOfMemory { .. } => Some("`--memory` sets the limit.".to_owned()),
        FailureReason::Timeout {
            location: Location { protocol: Protocol::Interactive, answer_count: 0, .. },
            ..
        } => Some("With `--case-limit`, a command must flush each answer.".to_owned()),
        FailureReason::Crash { location, .. } | FailureReason::TooFewAnswers { location, .. }
            if location.protocol != Protocol::Driver && location.answer_count == 0 =>
        {
            Some(format!(
                "A command must read the cases and print the answers itself. For a solution in the \
                 form that LeetCode accepts, run `caniwin check {}`.",
                find_source_file(args).unwrap_or(Path::new("FILE")).display()
            ))
        }
        _ => None,
    }
}

pub fn get_error_hint(error: &Error, args: &Args) -> Option<String> {
    match error {
        Error::UnknownLanguage { .. } => Some(
            "To judge a program that reads the cases itself, run `caniwin check -- COMMAND`."
                .to_owned(),
        ),
        Error::NoSolution { .. } if args.function.is_none() => {
            Some("`--function NAME` selects a function with another name.".to_owned())
        }
        Error::StartProcess { .. } => find_source_file(args)
            .map(|path| format!("To judge a source file, run `caniwin check {}`.", path.display())),
        _ => None,
    }
}

pub fn get_wait_hint(wait: &Wait, args: &Args) -> Option<&'static str> {
    (matches!(wait, Wait::Answer { .. }) && args.case_limit.is_none())
        .then_some("`--case-limit SECONDS` fails a slow case sooner.")
}

pub fn get_notes_hint(verdict: &Verdict) -> Option<&'static str> {
    let has_choice = verdict.notes.iter().any(|note| matches!(note, Note::SolutionSelected { .. }));
    has_choice.then_some("`--function NAME` selects a solution by its name, or as CLASS.NAME.")
}

/// Returns the first word of the command that names a file which could be judged directly.
fn find_source_file(args: &Args) -> Option<&Path> {
    args.command.iter().map(Path::new).find(|path| caniwin_judge::is_source_file(path))
}
