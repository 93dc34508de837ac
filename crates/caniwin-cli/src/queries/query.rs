//! A parsed query.

use std::fmt;

use caniwin::{Numbers, Pool, Rules};

use super::answer::ExpectedAnswer;

/// One position to answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// The 1-based number of the line on which the query starts.
    pub line_number: u64,
    /// The position that the query asks about.
    pub subject: Subject,
    /// The query's own rule fields, with the default rules for the fields that it omits.
    pub rules: Rules,
    /// The answer that the input states.
    pub expected: ExpectedAnswer,
}

/// The two ways in which a query specifies a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A game, and the picks made since its start.
    Game {
        /// The numbers to pick from.
        numbers: Numbers,
        /// The total to reach.
        total: i32,
        /// The picks made so far, in order of play.
        picks: Vec<i32>,
    },
    /// A position without its history. The rules have one copy of each number and no reuse.
    Position {
        /// The free numbers.
        pool: Pool,
        /// The total minus the sum of the picks. At 0 or below, the game is over.
        remaining: i32,
    },
}

impl Query {
    /// Creates a query for the numbers `1..=m` with no picks and no expected answer.
    #[inline]
    pub(super) fn from_opening(line_number: u64, m: i32, total: i32, rules: Rules) -> Self {
        let subject = Subject::Game { numbers: Numbers::UpTo(m), total, picks: Vec::new() };
        Self { line_number, subject, rules, expected: ExpectedAnswer::Absent }
    }

    /// Returns `(m, total)` if the query is about the numbers `1..=m` before the first pick.
    #[inline]
    pub fn as_opening(&self) -> Option<(i32, i32)> {
        match &self.subject {
            Subject::Game { numbers: Numbers::UpTo(m), total, picks } if picks.is_empty() => {
                Some((*m, *total))
            }
            _ => None,
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: ", self.line_number)?;
        match &self.subject {
            Subject::Game { numbers, total, picks } => {
                match numbers {
                    Numbers::UpTo(m) => write!(formatter, "m = {m}, total = {total}")?,
                    Numbers::Listed(list) => write!(formatter, "m = {list:?}, total = {total}")?,
                }
                if !picks.is_empty() {
                    write!(formatter, ", picks = {picks:?}")?;
                }
                Ok(())
            }
            Subject::Position { pool, remaining } => {
                write!(formatter, "mask = {}, remaining = {remaining}", pool.bits())
            }
        }
    }
}
