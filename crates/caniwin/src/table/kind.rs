//! The kinds of table.

use core::fmt;

/// The kind of value that a table stores. The discriminant is the header's `kind` byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Whether the first player wins, for each m and total.
    Openings = 0,
    /// Whether the player to move wins, for each pool and remaining amount.
    Positions = 1,
    /// The distance, whose parity gives the outcome, for each pool and remaining amount.
    Distances = 2,
}

impl Kind {
    /// Returns the largest m that the file format supports for this kind.
    pub const fn limit(self) -> i32 {
        match self {
            Self::Openings => 40,
            Self::Positions => 26,
            Self::Distances => 24,
        }
    }

    /// Returns the format version in the header of a table of this kind. It is the version that
    /// introduced the kind, so an older release rejects only the kinds that it cannot read.
    pub(super) const fn format_version(self) -> u16 {
        match self {
            Self::Openings | Self::Positions => 1,
            Self::Distances => 2,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Openings => "openings",
            Self::Positions => "positions",
            Self::Distances => "distances",
        })
    }
}
