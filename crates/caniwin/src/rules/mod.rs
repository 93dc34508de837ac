//! The rules of the game, and the types that represent its positions.

pub(crate) mod closed_form;
pub(crate) mod ending;
#[cfg(feature = "alloc")]
pub(crate) mod game;
pub(crate) mod leetcode;
pub(crate) mod outcome;
pub(crate) mod pick;
pub(crate) mod pool;
pub(crate) mod position;
#[cfg(feature = "alloc")]
pub(crate) mod state;

/// The maximum count of copies of one number in a game.
pub(crate) const MAX_COPIES: i32 = 1000;
