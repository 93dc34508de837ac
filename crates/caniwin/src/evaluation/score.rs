//! An outcome and a distance, packed into one comparable integer.

use crate::{Ending, Outcome};

/// An outcome with its distance. A greater score is better for the player that it refers to. From
/// best to worst, the order is: quick wins, slow wins, a draw, slow losses, quick losses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

impl Score {
    /// The score of a win at distance 0. Each further pick moves a score one closer to 0, which is
    /// a draw, so this must exceed every distance.
    const IMMEDIATE_WIN: i32 = 1 << 30;

    /// A threshold that every win meets, and that no draw or loss meets.
    pub const ANY_WIN: Self = Self(1);

    /// Creates the score of `outcome` after `distance` picks. `distance` is ignored in a draw.
    #[inline]
    pub const fn new(outcome: Outcome, distance: i32) -> Self {
        Self(outcome as i32 * (Self::IMMEDIATE_WIN - distance))
    }

    /// Creates the score of a position of LeetCode's game from its `distance`, which is `None` in a
    /// draw. The last pick wins, so an odd distance is a win for the player to move.
    #[inline]
    pub(crate) const fn from_distance(distance: Option<u32>) -> Self {
        match distance {
            Some(distance) => Self::new(Outcome::win_if(distance % 2 == 1), distance as i32),
            None => Self::new(Outcome::Draw, 0),
        }
    }

    /// Returns the score of a terminal position under `ending`.
    #[inline]
    pub const fn terminal(ending: Ending) -> Self {
        Self::new(Outcome::Win, ending.terminal_distance())
    }

    /// Converts the score of a position to the score of the pick that led to it: the outcome is
    /// reversed, and the distance grows by one.
    #[inline]
    #[must_use]
    pub const fn negate_and_add_ply(self) -> Self {
        Self(self.0.signum() - self.0)
    }

    /// Returns the least score that is greater than `self`, for use as a threshold.
    #[cfg(feature = "alloc")]
    pub(super) const fn next_up(self) -> Self {
        Self(self.0 + 1)
    }

    /// Returns the outcome.
    #[inline]
    pub const fn outcome(self) -> Outcome {
        if self.0 == 0 { Outcome::Draw } else { Outcome::win_if(self.0 > 0) }
    }

    /// Returns the distance. The result is meaningless in a draw.
    #[inline]
    pub const fn distance(self) -> i32 {
        Self::IMMEDIATE_WIN - self.0.abs()
    }

    /// Returns the distance, or `None` in a draw.
    #[inline]
    pub(crate) fn checked_distance(self) -> Option<u32> {
        (self.outcome() != Outcome::Draw).then_some(self.distance() as u32)
    }
}
