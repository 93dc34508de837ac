//! A number that a player can pick.

use core::fmt;

use crate::Error;

/// A number that a player can pick, from 1 to [`Pick::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "i32", into = "i32"))]
pub struct Pick(u16);

impl Pick {
    /// The largest number in any game.
    pub const MAX: i32 = 1000;

    /// Creates the pick of `number`.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] if `number` is outside `1..=`[`MAX`](Self::MAX).
    #[inline]
    pub const fn new(number: i32) -> Result<Self, Error> {
        match number {
            1..=Self::MAX => Ok(Self(number as u16)),
            _ => Err(Error::OutOfRange { pick: number, max: Self::MAX }),
        }
    }

    /// Returns the number.
    #[inline]
    pub const fn get(self) -> i32 {
        self.0 as i32
    }

    /// Creates the pick that bit `bit_index` of a pool represents. `bit_index` must be below 64.
    #[inline]
    pub(super) const fn from_bit_index(bit_index: u32) -> Self {
        Self(bit_index as u16 + 1)
    }

    /// Returns the mask of the pool that holds only this pick, or 0 if no pool can hold it.
    #[inline]
    pub(crate) const fn to_mask(self) -> u64 {
        1u64.unbounded_shl(self.0 as u32 - 1)
    }
}

impl TryFrom<i32> for Pick {
    type Error = Error;

    fn try_from(number: i32) -> Result<Self, Error> {
        Self::new(number)
    }
}

impl From<Pick> for i32 {
    #[inline]
    fn from(pick: Pick) -> Self {
        pick.0.into()
    }
}

impl From<Pick> for u32 {
    #[inline]
    fn from(pick: Pick) -> Self {
        pick.0.into()
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
