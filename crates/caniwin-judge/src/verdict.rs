//! The result of judging a solution.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::case::Case;
use crate::diagnosis::Bug;
use crate::failure::Failure;

/// The result of judging a solution.
#[derive(Debug, Default)]
pub struct Verdict {
    /// The number of cases that were passed to [`judge`](crate::judge).
    pub case_count: usize,
    /// The failure at the smallest failing case, or `None` if the solution is accepted.
    pub failure: Option<Failure>,
    /// What further runs showed about a wrong answer or a crash.
    pub diagnosis: Option<Diagnosis>,
    /// How the source file was interpreted.
    pub notes: Vec<Note>,
    /// The wall time spent on the cases, excluding compilation.
    pub run_time: Duration,
    /// The wall time of each correct case that was timed individually, slowest first.
    pub case_times: Vec<(Case, Duration)>,
}

/// What a solution did when it was run again in new processes.
#[derive(Debug)]
pub enum Diagnosis {
    /// The failing case does not get the same answer on every run.
    Nondeterministic,
    /// The failing case passes on its own, and fails again after the cases that preceded it.
    StateLeak,
    /// The failing case is wrong on its own too, so the solution was run on all small cases.
    WrongAnswers {
        /// The solution's answers, for each small `m` that it answered completely.
        answers: BTreeMap<Case, bool>,
        /// The known bugs that produce exactly `answers`, at most one for each range of totals.
        bugs: Vec<Bug>,
        /// The crash or other failure that ended the run on the small cases early, if any.
        second_failure: Option<Box<Failure>>,
    },
}

/// A fact about how a source file was interpreted. `Display` renders it as a sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// A part of the file was left out of the copy that was compiled.
    CodeRemoved {
        /// The line on which the removed code starts.
        line_number: usize,
        /// The first line of the removed code.
        code: String,
        /// Why the code was removed.
        reason: RemovalReason,
    },
    /// The file has several solutions, and one was judged.
    SolutionSelected {
        /// The number of solutions in the file.
        solution_count: usize,
        /// The qualified name of the judged function.
        name: String,
    },
    /// The file compiles as Rust 2021, but not as Rust 2024.
    OlderRustEdition,
    /// The file does not build or start with the sanitizers enabled.
    SanitizersUnavailable,
    /// A sentence from the driver that loaded the file.
    FromDriver(String),
}

/// Why a part of a source file was left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RemovalReason {
    /// It is a `main` function or a test.
    MainOrTest,
    /// It refers to code outside the file, and the compiler reported an error on its line.
    CompileError,
}
