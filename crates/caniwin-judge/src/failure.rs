//! Why a solution is rejected, as data. The `messages` module renders it.

use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;

use serde::Serialize;

use crate::case::Case;
use crate::runner::Protocol;

/// Why a solution is rejected.
#[derive(Debug)]
pub struct Failure {
    /// What happened, with all its details.
    pub reason: FailureReason,
    /// The category of `reason`.
    pub kind: FailureKind,
    /// The failing case, if it is known.
    pub case: Option<Case>,
    /// `reason`, rendered as English sentences.
    pub message: String,
    /// What the solution printed during the failing case, or what the compiler printed.
    pub output: String,
    /// The cases that the failing process ran, in order, ending with the failing case.
    pub(crate) case_history: Vec<Case>,
}

impl Failure {
    pub(crate) fn new(reason: FailureReason, output: String) -> Self {
        Self {
            kind: reason.kind(),
            case: reason.case(),
            message: reason.to_string(),
            reason,
            output,
            case_history: Vec::new(),
        }
    }
}

/// The category of a [`Failure`].
#[derive(Serialize, Debug, Clone, Copy, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    /// The solution answered true instead of false, or false instead of true.
    WrongAnswer,
    /// The file does not compile or load.
    CompileError,
    /// The solution terminated abnormally, or has undefined behaviour.
    Crash,
    /// The solution hangs or is too slow.
    Timeout,
    /// The solution exceeded the memory limit.
    OutOfMemory,
    /// The solution produced a value other than true, false, 1 and 0.
    NotAnAnswer,
    /// A command exited before it had answered every case.
    TooFewAnswers,
    /// A command printed more answers than there are cases.
    TooManyAnswers,
}

/// The details of a [`Failure`]. `Display` renders them as English sentences.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum FailureReason {
    /// The file does not compile or load.
    CompileError {
        /// The source file.
        path: PathBuf,
    },
    /// Compiling or loading the file took too long.
    BuildTimeout {
        /// The source file.
        path: PathBuf,
        /// The step that did not finish.
        step: BuildStep,
        /// The limit that was exceeded.
        timeout: Duration,
    },
    /// The compiler exceeded the available memory.
    CompilerOutOfMemory {
        /// The source file.
        path: PathBuf,
    },
    /// The answer is the opposite of [`Case::expected_answer`].
    WrongAnswer {
        /// The failing case.
        case: Case,
        /// The answer as the solution printed it, such as `True` or `0`.
        answer: String,
    },
    /// The solution produced a value other than true, false, 1 and 0.
    NotAnAnswer {
        /// Where the process failed.
        location: Location,
        /// The value that a function returned, or the line that a command printed.
        text: String,
    },
    /// The process terminated abnormally.
    Crash {
        /// Where the process failed.
        location: Location,
        /// The exit status of the process.
        status: ExitStatus,
    },
    /// A C++ sanitizer detected undefined behaviour.
    UndefinedBehavior {
        /// Where the process failed.
        location: Location,
        /// What the sanitizer reported.
        report: SanitizerReport,
    },
    /// An answer did not arrive in time.
    Timeout {
        /// Where the process failed.
        location: Location,
        /// The limit that was exceeded.
        timeout: Duration,
    },
    /// The CPU time grows too fast with `m` for a memoised search.
    MissingMemo {
        /// Three measurements, with `m` increasing by 2. The last one may be a lower bound.
        samples: [GrowthSample; 3],
    },
    /// The process exceeded the memory limit.
    OutOfMemory {
        /// Where the process failed.
        location: Location,
        /// The limit that was exceeded.
        limit_bytes: u64,
    },
    /// A command exited successfully before it had answered every case.
    TooFewAnswers {
        /// Where the process exited.
        location: Location,
        /// The first case whose answer is wrong, if the lines are matched to the cases in order.
        first_mismatch: Option<Case>,
    },
    /// A command printed more answers than there are cases.
    TooManyAnswers {
        /// The number of cases that the process received.
        case_count: usize,
        /// The first case whose answer is wrong, if the lines are matched to the cases in order.
        first_mismatch: Option<Case>,
    },
}

impl FailureReason {
    fn kind(&self) -> FailureKind {
        match self {
            Self::CompileError { .. } => FailureKind::CompileError,
            Self::WrongAnswer { .. } => FailureKind::WrongAnswer,
            Self::NotAnAnswer { .. } => FailureKind::NotAnAnswer,
            Self::UndefinedBehavior { report, .. }
                if report.check == SanitizerCheck::MissingReturn =>
            {
                FailureKind::NotAnAnswer
            }
            Self::Crash { .. } | Self::UndefinedBehavior { .. } => FailureKind::Crash,
            Self::BuildTimeout { .. } | Self::Timeout { .. } | Self::MissingMemo { .. } => {
                FailureKind::Timeout
            }
            Self::CompilerOutOfMemory { .. } | Self::OutOfMemory { .. } => FailureKind::OutOfMemory,
            Self::TooFewAnswers { .. } => FailureKind::TooFewAnswers,
            Self::TooManyAnswers { .. } => FailureKind::TooManyAnswers,
        }
    }

    fn case(&self) -> Option<Case> {
        match self {
            Self::WrongAnswer { case, .. } => Some(*case),
            Self::NotAnAnswer { location, .. }
            | Self::Crash { location, .. }
            | Self::UndefinedBehavior { location, .. }
            | Self::Timeout { location, .. }
            | Self::OutOfMemory { location, .. }
            | Self::TooFewAnswers { location, .. } => location.running_case(),
            Self::CompileError { .. }
            | Self::BuildTimeout { .. }
            | Self::CompilerOutOfMemory { .. }
            | Self::MissingMemo { .. }
            | Self::TooManyAnswers { .. } => None,
        }
    }
}

/// How far a solution process has got through its cases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Location {
    /// How the judge communicates with the process.
    pub protocol: Protocol,
    /// The number of answers that were received from the process.
    pub answer_count: usize,
    /// The number of cases that are assigned to the process.
    pub case_count: usize,
    /// The first case without an answer.
    pub next_case: Option<Case>,
}

impl Location {
    pub(crate) fn new(protocol: Protocol, cases: &[Case], answer_count: usize) -> Self {
        let next_case = cases.get(answer_count).copied();
        Self { protocol, answer_count, case_count: cases.len(), next_case }
    }

    /// Returns the case that the process is running, if it is known.
    pub fn running_case(&self) -> Option<Case> {
        match self.protocol {
            Protocol::Driver | Protocol::Interactive => self.next_case,
            // The process may have answered later cases into an output buffer.
            Protocol::Streaming => None,
        }
    }
}

/// A step that precedes the first case of a source file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BuildStep {
    /// Running the compiler.
    Compile,
    /// Running the file's top-level code.
    Load,
}

/// The CPU time that a solution needs for a fixed number of hard cases of one `m`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GrowthSample {
    /// The `m` of the cases.
    pub m: i32,
    /// The CPU time of the cases together.
    pub cpu_time: Duration,
}

/// An error that a C++ sanitizer reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SanitizerReport {
    /// The check that failed.
    pub check: SanitizerCheck,
    /// The line of the source file, or `None` if the error was reported in library code.
    pub line_number: Option<usize>,
}

/// A run-time check of the C++ sanitizers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SanitizerCheck {
    /// Control reached the end of a function that must return a value.
    MissingReturn,
    /// An array or a container was accessed outside its bounds.
    OutOfBounds,
    /// A shift count was negative, or not less than the width of the type.
    InvalidShift,
    /// Signed integer arithmetic overflowed.
    SignedOverflow,
    /// Any other invalid memory access, such as a use after free.
    InvalidMemoryAccess,
}
