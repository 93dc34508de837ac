//! The table reader. This file opens a table and answers single probes.

#[cfg(feature = "alloc")]
mod analyze;
mod batch;
mod batch_probe;
#[cfg(feature = "alloc")]
mod distance_search;
#[cfg(any(feature = "openings", feature = "positions", feature = "distances"))]
pub(crate) mod embedded;
#[cfg(feature = "std")]
mod file;
pub mod format;
pub(crate) mod format_error;
mod header;
pub(crate) mod kind;
pub(crate) mod label;
#[cfg(feature = "openings")]
pub(crate) mod opening_lookup;
mod picks;
mod trie;

use core::fmt;

use crate::rules::closed_form;
use crate::{Error, FormatError, Kind, Outcome, Pool, Position};
use format::Layout;
use trie::Trie;

/// A table of any [`Kind`], read in place from embedded, owned or memory-mapped bytes.
///
/// A query is *trivial* if the total is reached, one pick reaches it, or it is unreachable. Every
/// table answers trivial queries, and the openings that are proved for every m, even beyond its
/// [`max`](Self::max).
#[derive(Clone, Copy)]
pub struct Table<B> {
    bytes: B,
    kind: Kind,
    max: u8,
    /// Unused in a table of openings.
    trie: Trie,
}

impl<B> Table<B> {
    const fn from_layout(bytes: B, layout: &Layout) -> Self {
        Self { bytes, kind: layout.kind, max: layout.max, trie: Trie::new(&layout.levels) }
    }
}

impl<B: AsRef<[u8]>> Table<B> {
    /// Opens a table, and checks its header, length and checksum. `bytes` needs no alignment.
    ///
    /// ```
    /// use caniwin::{FormatError, Table};
    ///
    /// let table = Table::new(&caniwin_tables::OPENINGS_20)?;
    /// assert_eq!(table.can_i_win(4, 6), Ok(true));
    /// assert_eq!(Table::new(b"m,total").unwrap_err(), FormatError::Foreign);
    /// # Ok::<(), FormatError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The [`FormatError`] of the first check that fails.
    pub fn new(bytes: B) -> Result<Self, FormatError> {
        let table = Self::new_header_only(bytes)?;
        header::verify_checksum(table.bytes.as_ref())?;
        Ok(table)
    }

    /// Opens a table in constant time, and checks only its header and length.
    ///
    /// If the body is damaged, queries return wrong answers or [`Error::Damaged`]. They never panic.
    ///
    /// # Errors
    ///
    /// The errors of [`new`](Self::new), except [`FormatError::Checksum`].
    pub fn new_header_only(bytes: B) -> Result<Self, FormatError> {
        let layout = header::parse_layout(bytes.as_ref())?;
        Ok(Self::from_layout(bytes, &layout))
    }

    /// Returns the kind of value that the table stores.
    #[inline]
    pub const fn kind(&self) -> Kind {
        self.kind
    }

    /// Returns the largest m that the table covers.
    #[inline]
    pub const fn max(&self) -> i32 {
        self.max as i32
    }

    /// Returns a view of the table over borrowed bytes, whose type does not depend on the storage.
    #[inline]
    pub fn as_borrowed(&self) -> Table<&[u8]> {
        Table { bytes: self.bytes.as_ref(), kind: self.kind, max: self.max, trie: self.trie }
    }

    /// Returns whether the first player can force a win with the numbers `1..=m`.
    ///
    /// As on LeetCode, `total <= 0` gives `true`, and an unreachable total gives `false`.
    ///
    /// # Errors
    ///
    /// The errors of [`probe_opening`](Self::probe_opening).
    #[inline]
    pub fn can_i_win(&self, m: i32, total: i32) -> Result<bool, Error> {
        Ok(self.probe_opening(m, total)? == Outcome::Win)
    }

    /// Returns the first player's outcome with the numbers `1..=m`. Unlike
    /// [`can_i_win`](Self::can_i_win), it distinguishes a loss from a draw.
    ///
    /// # Errors
    ///
    /// - [`Error::NoNumbers`] if `m < 1`.
    /// - [`Error::NotCovered`] if `m` is greater than [`max`](Self::max), unless the opening is
    ///   trivial or proved.
    /// - [`Error::Damaged`] if an entry points outside the table.
    #[inline]
    pub fn probe_opening(&self, m: i32, total: i32) -> Result<Outcome, Error> {
        if let Some(outcome) = closed_form::get_trivial_outcome(m, total)? {
            return Ok(outcome);
        }
        if m > self.max() {
            return closed_form::get_proved_outcome(m, total)?.ok_or(self.make_coverage_error(m));
        }
        match self.kind {
            Kind::Openings => format::read_opening_bit(self.bytes.as_ref(), m, total)
                .map(Outcome::win_if)
                .ok_or(Error::Damaged),
            Kind::Positions | Kind::Distances => self.probe(Position::opening(m, total)?),
        }
    }

    /// Returns the outcome for the player to move. It is a loss if the total is already reached.
    ///
    /// ```
    /// use caniwin::{Outcome, POSITIONS, Pool, Position};
    ///
    /// let pool = Pool::of(&[2, 3, 5])?;
    /// assert_eq!(POSITIONS.probe(Position::new(pool, 7))?, Outcome::Loss);
    /// assert_eq!(POSITIONS.probe(Position::new(pool, 9))?, Outcome::Win);
    /// assert_eq!(POSITIONS.probe(Position::new(pool, 11))?, Outcome::Draw);
    /// # Ok::<(), caniwin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless `position` is trivial:
    ///
    /// - [`Error::OpeningsOnly`] on a table of openings.
    /// - [`Error::NotCovered`] if the pool holds a number greater than [`max`](Self::max).
    /// - [`Error::Damaged`] if an entry points outside the table.
    #[inline(always)]
    pub fn probe(&self, position: Position) -> Result<Outcome, Error> {
        if self.stores_outcomes(position.pool()) && position.get_decided_outcome().is_none() {
            return Ok(trie::decode_outcome(self.read_position_entry(position)?));
        }
        position.get_trivial_outcome().ok_or_else(|| match self.kind {
            Kind::Openings => Error::OpeningsOnly,
            Kind::Positions | Kind::Distances => {
                self.make_coverage_error(position.pool().largest())
            }
        })
    }

    /// Returns the distance of `position`: the number of picks left when the winner minimises it
    /// and the loser maximises it.
    ///
    /// An odd distance is a win for the player to move, and an even distance is a loss. The result
    /// is `Some(0)` if the total is already reached, and `None` in a draw.
    ///
    /// ```
    /// use caniwin::{DISTANCES, Position};
    ///
    /// assert_eq!(DISTANCES.probe_distance(Position::opening(4, 6)?)?, Some(3));
    /// assert_eq!(DISTANCES.probe_distance(Position::opening(10, 11)?)?, Some(2));
    /// assert_eq!(DISTANCES.probe_distance(Position::opening(4, 11)?)?, None);
    /// # Ok::<(), caniwin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless `position` is trivial:
    ///
    /// - [`Error::DistancesRequired`] on a table of openings or positions.
    /// - [`Error::NotCovered`] if the pool holds a number greater than [`max`](Self::max).
    /// - [`Error::Damaged`] if an entry points outside the table.
    #[inline(always)]
    pub fn probe_distance(&self, position: Position) -> Result<Option<u32>, Error> {
        if self.stores_distances(position.pool()) && position.get_decided_outcome().is_none() {
            return Ok(Some(trie::decode_distance(self.read_position_entry(position)?)));
        }
        match position.get_trivial_outcome() {
            Some(outcome) => Ok(get_trivial_distance(outcome)),
            None => Err(self.make_missing_distance_error(position.pool())),
        }
    }

    /// Reads consecutive entries of a table of positions, for a scan of the whole table.
    ///
    /// Returns `(loss_bits, bit_count)`. For `i < bit_count`, bit `i` of `loss_bits` is set if the
    /// pool `pool_mask + i` is a loss at `slack`. A bit is meaningful only if the table covers its
    /// pool, and the pool's sum is greater than `slack`.
    ///
    /// # Errors
    ///
    /// [`Error::Damaged`] if an entry points outside the table.
    #[doc(hidden)]
    #[inline]
    pub fn read_leaf_bits(&self, pool_mask: u32, slack: u32) -> Result<(u32, u32), Error> {
        let loss_bits = self.trie.read_leaf_bits(self.bytes.as_ref(), pool_mask, slack);
        let bit_count = self.trie.count_entries_to_leaf_end(pool_mask).min(u32::BITS);
        Ok((loss_bits.ok_or(Error::Damaged)?, bit_count))
    }

    /// Reads consecutive entries of a table of distances, for a scan of the whole table.
    ///
    /// Sets `entries[i]` to `distance - 1` for the pool `first_mask + i` at `slack`. An entry is
    /// meaningful only if the table covers its pool, and the pool's sum is greater than `slack`.
    ///
    /// # Errors
    ///
    /// [`Error::DistancesRequired`] on another kind of table, and [`Error::Damaged`] if an entry
    /// points outside the table.
    #[doc(hidden)]
    pub fn read_distance_entries(
        &self,
        first_mask: u32,
        slack: u32,
        entries: &mut [u8],
    ) -> Result<(), Error> {
        if self.kind != Kind::Distances {
            return Err(Error::DistancesRequired(self.kind));
        }
        self.trie
            .unpack_distance_entries(self.bytes.as_ref(), first_mask, slack, entries)
            .ok_or(Error::Damaged)
    }

    /// Returns the bits that start at the leaf entry of `position`, which the trie must store.
    #[inline(always)]
    fn read_position_entry(&self, position: Position) -> Result<u32, Error> {
        let pool_mask = position.pool().bits() as u32;
        let slack = position.slack() as u32;
        self.trie.read_leaf_bits(self.bytes.as_ref(), pool_mask, slack).ok_or(Error::Damaged)
    }

    /// Returns whether the trie stores the outcomes of the undecided positions with `pool`.
    #[inline(always)]
    fn stores_outcomes(&self, pool: Pool) -> bool {
        self.kind != Kind::Openings && pool.bits() >> self.max == 0
    }

    /// Returns whether the trie stores the distances of the undecided positions with `pool`.
    #[inline(always)]
    fn stores_distances(&self, pool: Pool) -> bool {
        self.kind == Kind::Distances && pool.bits() >> self.max == 0
    }

    #[inline]
    const fn make_coverage_error(&self, m: i32) -> Error {
        Error::NotCovered { m, kind: self.kind, max: self.max() }
    }

    /// Returns the error for a `pool` whose distances the table does not store.
    #[inline]
    const fn make_missing_distance_error(&self, pool: Pool) -> Error {
        match self.kind {
            Kind::Openings | Kind::Positions => Error::DistancesRequired(self.kind),
            Kind::Distances => self.make_coverage_error(pool.largest()),
        }
    }
}

/// Returns the distance of a trivial position whose outcome is `outcome`.
#[inline]
const fn get_trivial_distance(outcome: Outcome) -> Option<u32> {
    match outcome {
        Outcome::Win => Some(1),
        Outcome::Loss => Some(0),
        Outcome::Draw => None,
    }
}

impl<B> fmt::Debug for Table<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, max, .. } = self;
        f.debug_struct("Table").field("kind", kind).field("max", max).finish_non_exhaustive()
    }
}
