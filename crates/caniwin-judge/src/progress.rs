//! The events that are reported while a solution is judged.

use std::path::PathBuf;
use std::time::Duration;

use crate::failure::Location;

/// How long the judge waits for a solution before it reports [`Progress::Waiting`].
pub const WAIT_NOTICE_DELAY: Duration = Duration::from_secs(10);

/// A callback for progress events. It may be called from any thread.
pub type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

/// A progress event.
#[derive(Debug)]
pub enum Progress {
    /// One more case was answered correctly.
    Answered,
    /// The judge has waited for the solution for 10 seconds. Each kind of wait is reported once.
    Waiting(Wait),
}

/// What the judge is waiting for. `Display` renders it as a sentence.
#[derive(Debug)]
pub enum Wait {
    /// The top-level code of a source file is still running.
    Load {
        /// The source file.
        path: PathBuf,
    },
    /// The next answer has not arrived.
    Answer {
        /// How far the process has got.
        location: Location,
        /// The wait after which the solution fails.
        timeout: Duration,
    },
}
