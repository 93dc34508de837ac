//! The layout of a table's bytes, which `docs/format.md` specifies.
//!
//! `caniwin-gen` writes tables with this module. It is not part of the stable API.

use crate::{Kind, reach};

/// The newest format version that this release reads and writes.
pub const VERSION: u16 = 2;
/// The first bytes of every table.
pub const MAGIC: [u8; 8] = *b"caniwin\0";
/// The length of the header in bytes. The body follows it.
pub const HEADER_LEN: usize = 52;
/// The count of zero bytes after a trie, which let one 8-byte load read any entry.
pub const PADDING: usize = 8;
/// The width of a leaf entry in a table of distances. The entry holds `distance - 1`, so its lowest
/// bit is 1 for a loss, as in a table of positions.
pub const DISTANCE_ENTRY_BITS: u8 = 5;

/// The maximum sum of [`TrieLevel::index_bits`] over a trie. With [`MAX_ENTRY_BITS`], it keeps an
/// entry's bit offset within its node below 2^32.
const MAX_TOTAL_INDEX_BITS: i32 = 26;
/// The maximum of [`TrieLevel::entry_bits`].
const MAX_ENTRY_BITS: u8 = 32;

/// The dimensions of one trie level: `node_count` nodes of `2^index_bits` entries each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TrieLevel {
    /// The count of bits of the pool's mask that select an entry within a node.
    pub index_bits: u8,
    /// The width of an entry in bits. An entry is the index of a node in the next level or, in the
    /// last level, the value of a position.
    pub entry_bits: u8,
    /// The count of nodes.
    pub node_count: u32,
}

impl TrieLevel {
    /// Returns the length of the level in bytes.
    #[inline]
    pub const fn byte_len(self) -> u64 {
        let entry_count = (self.node_count as u64) << self.index_bits;
        (entry_count * self.entry_bits as u64).div_ceil(8)
    }
}

/// The header fields that determine how a table's body is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The kind of the table.
    pub kind: Kind,
    /// The largest number that the table covers.
    pub max: u8,
    /// The trie's levels, root first. The root level has one node for each slack. All fields are
    /// zero in a table of openings.
    pub levels: [TrieLevel; 4],
}

impl Layout {
    /// Returns the length of the body in bytes, or `None` if the layout is invalid.
    pub fn body_len(&self) -> Option<u64> {
        let max = i32::from(self.max);
        if !(1..=self.kind.limit()).contains(&max) {
            return None;
        }
        match self.kind {
            Kind::Openings => {
                let has_no_trie = self.levels == [TrieLevel::default(); 4];
                let bit_count = opening_bit_index(max + 1, 1);
                has_no_trie.then_some(bit_count.div_ceil(8) as u64)
            }
            Kind::Positions => self.compute_trie_len(1),
            Kind::Distances => self.compute_trie_len(DISTANCE_ENTRY_BITS),
        }
    }

    /// Returns the length in bytes of the trie with its padding, or `None` unless the levels form
    /// a valid trie whose leaf entries have `leaf_entry_bits` bits.
    fn compute_trie_len(&self, leaf_entry_bits: u8) -> Option<u64> {
        let max = i32::from(self.max);
        let [roots, .., leaves] = self.levels;
        let total_index_bits: i32 =
            self.levels.iter().map(|level| i32::from(level.index_bits)).sum();
        let is_level_valid =
            |level: &TrieLevel| level.node_count > 0 && level.entry_bits <= MAX_ENTRY_BITS;
        let is_valid = (max..=MAX_TOTAL_INDEX_BITS).contains(&total_index_bits)
            && roots.node_count == reach(max) as u32
            && leaves.entry_bits == leaf_entry_bits
            && self.levels.iter().all(is_level_valid);
        if !is_valid {
            return None;
        }
        let levels_len: u64 = self.levels.into_iter().map(TrieLevel::byte_len).sum();
        Some(levels_len + PADDING as u64)
    }
}

/// Returns the index, within the body of a table of openings, of the bit that is set if
/// `(m, total)` is a win. `total` must be in `1..=reach(m)`.
#[inline]
pub const fn opening_bit_index(m: i32, total: i32) -> usize {
    // The rows for 1 to m - 1 have (m^3 - m) / 6 bits. The arithmetic wraps, so that arguments out
    // of range give a meaningless index instead of a panic.
    let row_start = m.wrapping_mul(m).wrapping_sub(1).wrapping_mul(m) as u32 / 6;
    row_start.wrapping_add(total as u32).wrapping_sub(1) as usize
}

/// Returns whether the table of openings in `table_bytes` stores a win for `(m, total)`, or `None`
/// if the bit is out of bounds.
#[inline]
pub(super) const fn read_opening_bit(table_bytes: &[u8], m: i32, total: i32) -> Option<bool> {
    let bit_index = opening_bit_index(m, total);
    // `slice::get` is not a `const fn`.
    match table_bytes.split_at_checked(HEADER_LEN + bit_index / 8) {
        Some((_, [byte, ..])) => Some((*byte >> (bit_index % 8)) & 1 == 1),
        _ => None,
    }
}
