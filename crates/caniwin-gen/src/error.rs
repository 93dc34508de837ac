//! The errors of generating and verifying a table.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::{error, fmt, io};

use bytesize::ByteSize;
use caniwin::{FormatError, Kind, Outcome, Position};
use caniwin_kernel::memory::shortage;

use crate::limit;

/// An error from generating or verifying a table.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// `max` is outside the range from 1 to [`limit`].
    Limit {
        /// The requested kind of table.
        kind: Kind,
        /// The requested largest m.
        max: i32,
        /// The bytes that the job would need, if they can be computed.
        needed: Option<u64>,
    },
    /// The job does not fit in memory.
    Memory {
        /// The requested kind of table.
        kind: Kind,
        /// The requested largest m.
        max: i32,
        /// The smallest number of bytes in which the job can run.
        needed: u64,
        /// The bytes that the job may use.
        available: u64,
    },
    /// An allocation of this many bytes failed, although the system had reported them as available.
    Allocation(u64),
    /// The generator's own output is not a valid table. This is a bug in the generator.
    Format(FormatError),
    /// The table failed to answer a query that its header says it covers.
    Lookup(caniwin::Error),
    /// The table stores the wrong answer for an opening.
    WrongOpening {
        /// The largest number.
        m: i32,
        /// The total to reach.
        total: i32,
        /// The table's answer.
        stored: bool,
    },
    /// The stored outcome of a position contradicts the stored outcomes of its children.
    WrongPosition {
        /// The position.
        position: Position,
        /// The table's answer.
        stored: Outcome,
    },
    /// The stored distance of a position contradicts the stored distances of its children.
    WrongDistance {
        /// The position.
        position: Position,
        /// The table's answer.
        stored: u32,
        /// The distance that follows from the children.
        expected: u32,
    },
    /// The threads of rayon's global pool could not be started, for the given reason.
    ThreadPool(String),
    /// [`Job::run_and_save`](crate::Job::run_and_save) could not save the table.
    Save(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Limit { kind, max, needed } => {
                write!(f, "{kind} can be generated for m from 1 to {}, not {max}", limit(*kind))?;
                if let Some(needed) = needed {
                    write!(f, ", which would need {} of memory", ByteSize(*needed))?;
                }
                Ok(())
            }
            Self::Memory { kind, max, needed, available } => {
                write!(f, "{kind} to m = {max} need {}", shortage(*needed, *available))
            }
            Self::Allocation(bytes) => {
                write!(f, "the system refused to allocate {} of memory", ByteSize(*bytes))
            }
            Self::Format(error) => error.fmt(f),
            Self::Lookup(error) => error.fmt(f),
            Self::WrongOpening { m, total, stored } => write!(
                f,
                "wrong value: m = {m}, total = {total} is stored as {stored}, expected {}",
                !stored
            ),
            Self::WrongPosition { position, stored } => write!(
                f,
                "wrong value: pool {:?} with {} remaining is stored as a {stored}, but the outcomes \
                 after its picks make it a {}",
                position.pool(),
                position.remaining(),
                if *stored == Outcome::Win { Outcome::Loss } else { Outcome::Win }
            ),
            Self::WrongDistance { position, stored, expected } => write!(
                f,
                "wrong value: pool {:?} with {} remaining is stored with distance {stored}, but the \
                 distances after its picks give {expected}",
                position.pool(),
                position.remaining()
            ),
            Self::ThreadPool(reason) => write!(f, "cannot start the thread pool: {reason}"),
            Self::Save(error) => write!(f, "cannot save the table: {error}"),
        }
    }
}

impl error::Error for Error {}

// `io::Error` lacks these traits only because it may box any error. An `Error` is never mutated, so a
// panic cannot leave one in a broken state.
impl UnwindSafe for Error {}
impl RefUnwindSafe for Error {}

impl From<FormatError> for Error {
    fn from(error: FormatError) -> Self {
        Self::Format(error)
    }
}

impl From<caniwin::Error> for Error {
    fn from(error: caniwin::Error) -> Self {
        Self::Lookup(error)
    }
}
