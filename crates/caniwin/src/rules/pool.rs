//! A set of picks, stored as a bit mask.

use core::{fmt, iter::FusedIterator};

use crate::{Error, Pick};

/// A set of picks, such as the numbers that are still free. It serializes as its
/// [`bits`](Self::bits).
///
/// ```
/// use caniwin::{Pick, Pool};
///
/// let pool = Pool::up_to(5)?.without(Pick::new(2)?);
/// assert_eq!(pool, Pool::of(&[1, 3, 4, 5])?);
/// assert_eq!((pool.len(), pool.sum(), pool.bits()), (4, 13, 0b11101));
/// # Ok::<(), caniwin::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Pool(u64);

impl Pool {
    /// The largest number that a pool can hold.
    pub const MAX: i32 = u64::BITS as i32;

    pub(crate) const EMPTY: Self = Self(0);

    /// Creates the pool of the numbers `1..=m`.
    ///
    /// # Errors
    ///
    /// [`Error::NoNumbers`] if `m < 1`, and [`Error::TooManyNumbers`] if `m` is greater than
    /// [`MAX`](Self::MAX).
    #[inline]
    pub const fn up_to(m: i32) -> Result<Self, Error> {
        match m {
            ..1 => Err(Error::NoNumbers(m)),
            1..=Self::MAX => Ok(Self(u64::MAX >> (Self::MAX - m))),
            _ => Err(Error::TooManyNumbers(m)),
        }
    }

    /// Creates the pool of `numbers`, which may be in any order.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] for a number outside `1..=`[`MAX`](Self::MAX), and
    /// [`Error::Repeated`] for a number that occurs twice.
    pub fn of(numbers: &[i32]) -> Result<Self, Error> {
        let mut pool = Self::EMPTY;
        for &number in numbers {
            let out_of_range = Error::OutOfRange { pick: number, max: Self::MAX };
            pool = pool.with(Pick::new(number).or(Err(out_of_range))?)?;
        }
        Ok(pool)
    }

    /// Creates the pool that holds the number `n` if and only if bit `n - 1` of `bits` is set.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Returns the pool's mask, in which bit `n - 1` represents the number `n`.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Returns the count of numbers in the pool.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Returns whether the pool holds no number.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns the sum of the numbers in the pool.
    #[inline]
    pub const fn sum(self) -> i32 {
        const LOW_BITS: u64 = 0x5555_5555_5555_5555;
        const LOW_PAIRS: u64 = 0x3333_3333_3333_3333;
        const LOW_NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;

        // This extends the parallel popcount, which merges adjacent fields of 1, 2 and 4 bits. In
        // each field, `counts` holds the count of set bits and `index_sums` the sum of their
        // indices within the field. A merge adds the half's width to each index in the upper half.
        let index_sums = (self.0 >> 1) & LOW_BITS;
        let counts = self.0 - index_sums;

        let upper_counts = (counts >> 2) & LOW_PAIRS;
        let upper_index_sums = (index_sums >> 2) & LOW_PAIRS;
        let index_sums = (index_sums & LOW_PAIRS) + upper_index_sums + 2 * upper_counts;
        let counts = (counts & LOW_PAIRS) + upper_counts;

        let upper_counts = (counts >> 4) & LOW_NIBBLES;
        let upper_index_sums = (index_sums >> 4) & LOW_NIBBLES;
        let index_sums = (index_sums & LOW_NIBBLES) + upper_index_sums + 4 * upper_counts;
        let counts = (counts & LOW_NIBBLES) + upper_counts;

        // Bit `i` of byte `j` represents the number `1 + i + 8 * j`.
        compute_weighted_byte_sum(counts, [1; 8])
            + compute_weighted_byte_sum(index_sums, [1; 8])
            + 8 * compute_weighted_byte_sum(counts, [0, 1, 2, 3, 4, 5, 6, 7])
    }

    /// Returns the largest number in the pool, or 0 if the pool is empty.
    #[inline]
    pub const fn largest(self) -> i32 {
        self.0.bit_width() as i32
    }

    /// Returns whether `pick` is in the pool.
    #[inline]
    pub const fn contains(self, pick: Pick) -> bool {
        self.0 & pick.to_mask() != 0
    }

    /// Returns the pool with `pick` added.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfRange`] if `pick` is greater than [`MAX`](Self::MAX), and
    /// [`Error::Repeated`] if the pool already holds `pick`.
    #[inline]
    pub const fn with(self, pick: Pick) -> Result<Self, Error> {
        if pick.get() > Self::MAX {
            Err(Error::OutOfRange { pick: pick.get(), max: Self::MAX })
        } else if self.contains(pick) {
            Err(Error::Repeated(pick.get()))
        } else {
            Ok(Self(self.0 | pick.to_mask()))
        }
    }

    /// Returns the pool with `pick` removed, if it was present.
    #[inline]
    #[must_use]
    pub const fn without(self, pick: Pick) -> Self {
        Self(self.0 & !pick.to_mask())
    }

    /// Returns the numbers in ascending order.
    #[inline]
    pub const fn iter(self) -> Picks {
        Picks(self)
    }

    /// Returns the numbers in descending order.
    #[inline]
    pub fn descending(self) -> impl Iterator<Item = Pick> {
        self.iter().rev()
    }
}

/// Returns the sum over `j` of `weights[j]` times byte `j` of `bytes`, counting from the least
/// significant byte. One multiplication accumulates the sum in its top byte, so the result is
/// valid only if no byte of the product overflows.
#[inline]
const fn compute_weighted_byte_sum(bytes: u64, weights: [u8; 8]) -> i32 {
    (bytes.wrapping_mul(u64::from_be_bytes(weights)) >> 56) as i32
}

impl IntoIterator for Pool {
    type Item = Pick;
    type IntoIter = Picks;

    #[inline]
    fn into_iter(self) -> Picks {
        self.iter()
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Pick::get)).finish()
    }
}

/// An iterator over the numbers of a [`Pool`], in ascending order.
#[derive(Clone, Debug)]
pub struct Picks(Pool);

impl Iterator for Picks {
    type Item = Pick;

    #[inline]
    fn next(&mut self) -> Option<Pick> {
        let Self(Pool(mask)) = self;
        let bit_index = mask.lowest_one()?;
        // Clears the lowest set bit.
        *mask &= *mask - 1;
        Some(Pick::from_bit_index(bit_index))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl DoubleEndedIterator for Picks {
    #[inline]
    fn next_back(&mut self) -> Option<Pick> {
        let Self(Pool(mask)) = self;
        let bit_index = mask.highest_one()?;
        *mask ^= 1 << bit_index;
        Some(Pick::from_bit_index(bit_index))
    }
}

impl ExactSizeIterator for Picks {}
impl FusedIterator for Picks {}
