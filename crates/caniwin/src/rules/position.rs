//! The positions of LeetCode's game, which are the keys of a table.

use super::ending::Availability;
use crate::{Ending, Error, Outcome, Pick, Pool};

/// A position in LeetCode's game: the pool of free numbers, and the amount that remains to reach
/// the total.
///
/// ```
/// use caniwin::{Pick, Pool, Position};
///
/// let position = Position::opening(4, 9)?.play(Pick::new(3)?)?;
/// assert_eq!(position, Position::after(4, 9, &[3])?);
/// assert_eq!(position, Position::new(Pool::of(&[1, 2, 4])?, 6));
/// # Ok::<(), caniwin::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "SerializedPosition"))]
pub struct Position {
    pool: Pool,
    /// Never negative.
    remaining: i32,
    /// `pool.sum() - remaining`, cached because tables are indexed by it.
    #[cfg_attr(feature = "serde", serde(skip))]
    slack: i32,
}

/// The serialized fields of a [`Position`], from which the slack is recomputed.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct SerializedPosition {
    pool: Pool,
    remaining: i32,
}

#[cfg(feature = "serde")]
impl From<SerializedPosition> for Position {
    fn from(serialized: SerializedPosition) -> Self {
        Self::new(serialized.pool, serialized.remaining)
    }
}

impl Position {
    /// Creates a position. If `remaining` is 0 or less, the game is over.
    #[inline]
    pub const fn new(pool: Pool, remaining: i32) -> Self {
        let remaining = if remaining > 0 { remaining } else { 0 };
        Self { pool, remaining, slack: pool.sum() - remaining }
    }

    /// Creates the initial position of the game with the numbers `1..=m`.
    ///
    /// # Errors
    ///
    /// [`Error::NoNumbers`] if `m < 1`, and [`Error::TooManyNumbers`] if `m` is greater than
    /// [`Pool::MAX`].
    #[inline]
    pub fn opening(m: i32, total: i32) -> Result<Self, Error> {
        Ok(Self::new(Pool::up_to(m)?, total))
    }

    /// Creates the position after `picks`, in order of play, from the opening `(m, total)`.
    ///
    /// # Errors
    ///
    /// The errors of [`opening`](Self::opening), and [`Error::OutOfRange`], [`Error::Taken`] or
    /// [`Error::GameOver`] for the first illegal pick.
    pub fn after(m: i32, total: i32, picks: &[i32]) -> Result<Self, Error> {
        let opening = Self::opening(m, total)?;
        picks.iter().try_fold(opening, |position, &number| position.play_number(number, m))
    }

    /// Returns the position after `pick`.
    ///
    /// # Errors
    ///
    /// [`Error::GameOver`] if the game is over, [`Error::OutOfRange`] if `pick` is greater than
    /// [`Pool::MAX`], and [`Error::Taken`] for any other `pick` that is not in the pool.
    #[inline]
    pub fn play(self, pick: Pick) -> Result<Self, Error> {
        self.play_number(pick.get(), Pool::MAX)
    }

    /// Validates and plays `number` in a game whose numbers are `1..=max`.
    #[inline]
    fn play_number(self, number: i32, max: i32) -> Result<Self, Error> {
        let availability = match Pick::new(number) {
            Ok(pick) if self.pool.contains(pick) => Availability::Free,
            Ok(_) if number <= max => Availability::Taken,
            _ => Availability::OutOfRange { max },
        };
        Ending::Reach.validate_pick(number, availability, self.remaining, self.is_over())?;
        Ok(self.play_unchecked(Pick::new(number)?))
    }

    /// Returns the position after `pick`, which must be legal.
    #[inline]
    pub(crate) fn play_unchecked(self, pick: Pick) -> Self {
        let overshoot = (pick.get() - self.remaining).max(0);
        Self {
            pool: self.pool.without(pick),
            remaining: self.remaining + overshoot - pick.get(),
            slack: self.slack - overshoot,
        }
    }

    /// Returns each legal pick with the position that it leads to, in ascending order of pick.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = (Pick, Self)> {
        self.picks().iter().map(move |pick| (pick, self.play_unchecked(pick)))
    }

    /// Returns the legal picks: the whole pool, or none once the total is reached.
    #[inline]
    pub const fn picks(self) -> Pool {
        if self.remaining == 0 { Pool::EMPTY } else { self.pool }
    }

    /// Returns whether the total is reached or the pool is empty.
    #[inline]
    pub const fn is_over(self) -> bool {
        self.picks().is_empty()
    }

    /// Returns the free numbers.
    #[inline]
    pub const fn pool(self) -> Pool {
        self.pool
    }

    /// Returns the amount that remains to reach the total, or 0 once it is reached.
    #[inline]
    pub const fn remaining(self) -> i32 {
        self.remaining
    }

    /// Returns the pool's sum minus the remaining amount. It is negative in a draw, and only a pick
    /// that passes the total changes it.
    #[inline]
    pub const fn slack(self) -> i32 {
        self.slack
    }

    /// Returns the legal picks that reach the total.
    #[inline]
    pub(crate) const fn finishing_picks(self) -> Pool {
        // If nothing remains, the subtraction wraps and the shift gives the empty mask.
        let at_least_remaining = u64::MAX.unbounded_shl((self.remaining as u32).wrapping_sub(1));
        Pool::from_bits(self.pool.bits() & at_least_remaining)
    }

    /// Returns the outcome if no pick can change it: the total is reached, or is unreachable.
    /// Tables store only the positions for which this is `None`.
    #[inline]
    pub(crate) const fn get_decided_outcome(self) -> Option<Outcome> {
        if self.remaining == 0 || self.slack < 0 {
            Some(Ending::Reach.result(self.remaining))
        } else {
            None
        }
    }

    /// Returns the outcome if it is decided, or if one pick reaches the total.
    #[inline]
    pub(crate) fn get_trivial_outcome(self) -> Option<Outcome> {
        let is_terminal = self.remaining <= Ending::Reach.terminal_margin(self.pool.largest());
        self.get_decided_outcome().or(is_terminal.then_some(Outcome::Win))
    }
}
