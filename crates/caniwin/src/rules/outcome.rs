//! The result of a game under perfect play.

use core::{fmt, ops::Not};

/// The result of a game under perfect play, for the player to move.
///
/// `!outcome` is the outcome for the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[repr(i8)]
pub enum Outcome {
    /// The player to move can force a win.
    Win = 1,
    /// The opponent can force a win, or has won.
    Loss = -1,
    /// The free numbers sum to less than the remaining amount, so neither player can win.
    Draw = 0,
}

impl Outcome {
    /// Returns `"win"`, `"loss"` or `"draw"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
        }
    }

    /// Returns `Win` if `is_win`, and `Loss` otherwise.
    #[inline]
    pub const fn win_if(is_win: bool) -> Self {
        if is_win { Self::Win } else { Self::Loss }
    }
}

impl Not for Outcome {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
