//! The solver's error type.

use bytesize::ByteSize;
use caniwin::ErrorKind;
use caniwin_kernel::memory;

/// The largest total for which distances with reuse are computed, or all totals are listed.
pub const MAX_TOTAL: i32 = 1_000_000;

/// The error for a game whose size overflows the counters that estimate it.
pub const SIZE_OVERFLOW: Error = Error::TooLarge { needed: u64::MAX, available: None };

/// Why a query was not answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game is invalid, a pick is illegal, or a table is damaged.
    #[error(transparent)]
    Game(#[from] caniwin::Error),
    /// A full solve does not fit in memory, and a search of limited size found no answer.
    #[error("the game is too large: it needs {}", format_memory_requirement(*needed, *available))]
    TooLarge {
        /// A lower bound on the required bytes; [`u64::MAX`] if they are too many to count.
        needed: u64,
        /// The bytes that the solver may use; `None` if an allocation failed, or if `needed` is
        /// [`u64::MAX`].
        available: Option<u64>,
    },
    /// The total exceeds 1,000,000, and the query needs distances with reuse, or a list of all
    /// totals.
    #[error(
        "the game is too large: total {0} exceeds the maximum of {MAX_TOTAL} for computing \
         distances or listing every total"
    )]
    TotalTooLarge(i32),
    /// The string is not the name of a [`Level`](crate::Level).
    #[error("unknown level: expected easy, medium, hard or perfect")]
    UnknownLevel,
    /// The progress callback returned a break.
    #[error("the solve was stopped")]
    Stopped,
}

impl Error {
    /// The category of the error.
    pub const fn kind(&self) -> ErrorKind {
        match self {
            Self::Game(error) => error.kind(),
            Self::TooLarge { .. } | Self::TotalTooLarge(_) => ErrorKind::TooLarge,
            Self::UnknownLevel => ErrorKind::BadArgument,
            Self::Stopped => ErrorKind::Stopped,
        }
    }

    /// The required bytes of an [`Error::TooLarge`]; `None` for any other error.
    pub const fn needed(&self) -> Option<u64> {
        if let Self::TooLarge { needed, .. } = self { Some(*needed) } else { None }
    }
}

fn format_memory_requirement(needed: u64, available: Option<u64>) -> String {
    match (needed, available) {
        (u64::MAX, _) => "petabytes of memory, or more".to_owned(),
        (_, Some(available)) => format!("at least {}", memory::shortage(needed, available)),
        (_, None) => format!("{} of memory, which the system refused", ByteSize(needed)),
    }
}
