//! Judges a solution to "Can I Win" (LeetCode 464), and explains how it is wrong.
//!
//! A solution is a source file in the form that LeetCode accepts, or a command. **It runs with your
//! permissions, without a sandbox.**
//!
//! ```no_run
//! use caniwin_judge::{Case, Options, Submission, judge, strong};
//!
//! let cases = strong::choose(&Case::up_to(20), 50);
//! let file = Submission::File("solution.py".into());
//! let verdict = judge(&file, &cases, &Options::default(), &|_progress| ())?;
//! if let Some(failure) = verdict.failure {
//!     println!("{}", failure.message);
//! }
//! # Ok::<(), caniwin_judge::Error>(())
//! ```

mod build;
mod case;
mod diagnosis;
mod error;
mod failure;
mod messages;
mod options;
mod process;
mod progress;
mod runner;
pub mod strong;
mod verdict;

use std::path::Path;
use std::time::Instant;

use crate::build::{FunctionSelector, Program};
use crate::diagnosis::{rerun, sanitizer};
use crate::options::Limits;
use crate::runner::Solution;

pub use crate::build::is_source_file;
pub use crate::case::{Case, TotalRange};
pub use crate::diagnosis::Bug;
pub use crate::error::Error;
pub use crate::failure::{
    BuildStep, Failure, FailureKind, FailureReason, GrowthSample, Location, SanitizerCheck,
    SanitizerReport,
};
pub use crate::options::{Options, Submission};
pub use crate::process::signals;
pub use crate::progress::{Observer, Progress, Wait};
pub use crate::runner::Protocol;
pub use crate::verdict::{Diagnosis, Note, RemovalReason, Verdict};

/// Runs `submission` on `cases` up to the first failure, and diagnoses that failure.
///
/// `cases` must be sorted. `observer` receives progress events.
///
/// # Errors
///
/// Returns an [`Error`] if there is no verdict: for example, the file cannot be read, it needs a
/// tool or a library that is not installed, the command does not start, or a signal arrived.
pub fn judge(
    submission: &Submission,
    cases: &[Case],
    options: &Options,
    observer: Observer,
) -> Result<Verdict, Error> {
    let limits = Limits::new(submission, cases, options);
    match submission {
        Submission::Command(command) => {
            run_and_diagnose(Solution::Command(command), cases, limits, observer)
        }
        Submission::File(path) => {
            let selector = FunctionSelector::parse(options.function.as_deref())?;
            judge_file(path, &selector, cases, limits, observer)
        }
    }
}

fn judge_file(
    path: &Path,
    selector: &FunctionSelector,
    cases: &[Case],
    limits: Limits,
    observer: Observer,
) -> Result<Verdict, Error> {
    let mut program = Program::from_file(path, selector, limits)?;
    let mut verdict = match program.build(observer)? {
        None => run_and_diagnose(Solution::File(&program), cases, limits, observer)?,
        build_failure => {
            Verdict { case_count: cases.len(), failure: build_failure, ..Verdict::default() }
        }
    };
    let sanitizer_failure =
        sanitizer::find_failure(&mut program, cases, verdict.failure.as_ref(), limits)?;
    if sanitizer_failure.is_some() {
        // Undefined behaviour invalidates any diagnosis that was based on the answers.
        verdict.failure = sanitizer_failure;
        verdict.diagnosis = None;
    }
    verdict.notes = program.into_notes();
    Ok(verdict)
}

fn run_and_diagnose(
    solution: Solution,
    cases: &[Case],
    limits: Limits,
    observer: Observer,
) -> Result<Verdict, Error> {
    let start_time = Instant::now();
    let summary = runner::run_cases(solution, cases, limits, observer)?;
    let run_time = start_time.elapsed();
    let diagnosis = match &summary.failure {
        Some(failure) => rerun::diagnose_failure(solution, failure, limits, run_time)?,
        None => None,
    };
    Ok(Verdict {
        case_count: cases.len(),
        failure: summary.failure,
        diagnosis,
        notes: Vec::new(),
        run_time,
        case_times: summary.case_times,
    })
}
