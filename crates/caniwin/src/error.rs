//! The errors of queries.
//!
//! `Display` is implemented by hand, because a derive macro would more than double the build time
//! of an app that uses this crate.

use core::fmt;

use crate::rules::MAX_COPIES;
use crate::{Kind, Pick, Pool};

/// The reason why a query has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// m, the value held, is less than 1.
    NoNumbers(i32),
    /// m, the value held, is greater than [`Pool::MAX`].
    TooManyNumbers(i32),
    /// The list of a game's numbers is empty.
    EmptyList,
    /// A game's number is outside `1..=`[`Pick::MAX`].
    BadNumber(i32),
    /// The count of copies is outside `1..=1000`.
    BadCopies(i32),
    /// A game has both reuse and a count of copies other than 1.
    CopiesWithReuse,
    /// A string is not the name of an [`Ending`](crate::Ending).
    UnknownEnding,
    /// A number was added to a [`Pool`] twice.
    Repeated(i32),
    /// The pick is outside `1..=max`.
    OutOfRange {
        /// The rejected pick.
        pick: i32,
        /// The largest valid pick.
        max: i32,
    },
    /// The pick is not in the list of the game's numbers.
    NotListed(i32),
    /// The pick exceeds the remaining amount, which the ending forbids.
    PassesTotal {
        /// The rejected pick.
        pick: i32,
        /// The remaining amount.
        remaining: i32,
    },
    /// No copy of the pick is free.
    Taken(i32),
    /// The pick comes after the end of the game.
    GameOver(i32),
    /// The query has a number greater than the table's maximum, and the rules do not decide it.
    NotCovered {
        /// The largest number in the query.
        m: i32,
        /// The kind of the table.
        kind: Kind,
        /// The largest number that the table covers.
        max: i32,
    },
    /// A table of openings was queried for a position.
    OpeningsOnly,
    /// A table was queried for a game with copies, reuse or another ending.
    OtherGame,
    /// The slices passed to one call differ in length.
    UnequalLengths,
    /// The table's body is inconsistent. The generator never writes such a table.
    Damaged,
    /// The query needs a table of distances, but the table is of the kind held.
    DistancesRequired(Kind),
    /// A number is listed several times, and `occurrence_count * copies` exceeds 1000.
    TooManyListedCopies {
        /// The number with the most occurrences in the list.
        number: Pick,
        /// How many times `number` is listed.
        occurrence_count: i32,
        /// The count of copies of each listed number.
        copies: i32,
    },
}

/// The categories of the errors of this crate and of `caniwin-solve`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// m, or a listed number, is out of range.
    BadNumber,
    /// Another argument is invalid.
    BadArgument,
    /// The game is valid, but a pick breaks its rules.
    IllegalPick,
    /// The table does not cover the query.
    NotCovered,
    /// The table's body is inconsistent.
    Damaged,
    /// The game is too large to solve.
    TooLarge,
    /// The caller cancelled a solve.
    Stopped,
}

impl Error {
    /// Returns the category of this error.
    #[inline]
    pub const fn kind(&self) -> ErrorKind {
        match self {
            Self::NoNumbers(_) | Self::TooManyNumbers(_) | Self::BadNumber(_) => {
                ErrorKind::BadNumber
            }
            Self::EmptyList
            | Self::BadCopies(_)
            | Self::TooManyListedCopies { .. }
            | Self::CopiesWithReuse
            | Self::UnknownEnding
            | Self::Repeated(_)
            | Self::UnequalLengths => ErrorKind::BadArgument,
            Self::OutOfRange { .. }
            | Self::NotListed(_)
            | Self::PassesTotal { .. }
            | Self::Taken(_)
            | Self::GameOver(_) => ErrorKind::IllegalPick,
            Self::NotCovered { .. }
            | Self::OpeningsOnly
            | Self::DistancesRequired(_)
            | Self::OtherGame => ErrorKind::NotCovered,
            Self::Damaged => ErrorKind::Damaged,
        }
    }

    /// Returns whether [`kind`](Self::kind) is [`ErrorKind::IllegalPick`].
    pub const fn is_illegal_pick(&self) -> bool {
        matches!(self.kind(), ErrorKind::IllegalPick)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoNumbers(m) => write!(f, "m must be at least 1, but it is {m}"),
            Self::TooManyNumbers(m) => {
                write!(f, "m = {m} is too large: a position holds numbers up to {}", Pool::MAX)
            }
            Self::EmptyList => write!(f, "the list of numbers is empty: expected at least one"),
            Self::BadNumber(number) => write!(
                f,
                "number {number} is out of range: a game's numbers are from 1 to {}",
                Pick::MAX
            ),
            Self::BadCopies(copies) => {
                write!(f, "copies must be from 1 to {MAX_COPIES}, but it is {copies}")
            }
            Self::TooManyListedCopies { number, occurrence_count, copies } => write!(
                f,
                "number {number} would have {} copies (listed {occurrence_count} times, \
                 with copies = {copies}); the maximum is {MAX_COPIES}",
                i64::from(occurrence_count) * i64::from(copies)
            ),
            Self::CopiesWithReuse => {
                write!(f, "copies cannot be used with reuse: expected copies = 1, or no reuse")
            }
            Self::UnknownEnding => write!(f, "unknown ending: expected reach, exact or avoid"),
            Self::Repeated(number) => {
                write!(f, "{number} is repeated, but a pool holds each number once")
            }
            Self::OutOfRange { pick, max } => {
                write!(f, "pick {pick} is out of range: the numbers are 1 to {max}")
            }
            Self::NotListed(pick) => write!(f, "pick {pick} is not one of the game's numbers"),
            Self::PassesTotal { pick, remaining } => {
                write!(f, "pick {pick} would pass the total: only {remaining} remains")
            }
            Self::Taken(pick) => write!(f, "pick {pick} is already taken"),
            Self::GameOver(pick) => write!(f, "pick {pick} comes after the end of the game"),
            Self::NotCovered { m, kind, max } => {
                write!(f, "m = {m} is beyond the table, which covers {kind} up to m = {max}")
            }
            Self::OpeningsOnly => write!(
                f,
                "the table holds only openings, but the query needs a table of positions or distances"
            ),
            Self::DistancesRequired(kind) => {
                write!(f, "the table holds only {kind}, but the query needs a table of distances")
            }
            Self::OtherGame => write!(
                f,
                "a table covers only games with copies = 1, no reuse and the ending reach"
            ),
            Self::UnequalLengths => {
                write!(f, "the arrays differ in length: expected one element per position in each")
            }
            Self::Damaged => {
                write!(f, "the table is damaged, with inconsistent entries: generate it again")
            }
        }
    }
}

impl core::error::Error for Error {}

/// The error of a bulk query: the first position that has no answer, and the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProbeError {
    /// The index of the position. With [`Error::UnequalLengths`], the length of the shorter slice.
    pub index: usize,
    /// The error that a query for this position alone returns.
    pub error: Error,
}

impl fmt::Display for ProbeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at index {}: {}", self.index, self.error)
    }
}

impl core::error::Error for ProbeError {}
