//! Reads the trie of a table of positions or distances.
//!
//! The trie has four levels: roots, branches, twigs and leaves. A position's slack selects a root
//! node. At each level, the next bits of the pool's mask, from high to low, select an entry of the
//! current node. That entry is the index of a node in the next level or, in a leaf, the value.
//!
//! A method returns `None` if an entry points outside `table_bytes`, which only a damaged table does.

use super::format::{DISTANCE_ENTRY_BITS, HEADER_LEN, PADDING, TrieLevel};
use crate::Outcome;

/// A level of more bytes than this is likely to be mostly outside the CPU cache.
const MIN_BYTES_FOR_PREFETCH: u64 = 4 << 20;

/// The constants that locate an entry in one [`TrieLevel`], precomputed when the table is opened.
#[derive(Clone, Copy)]
struct LevelDecoder {
    /// The offset of the level from the start of the table, in bits.
    start_bit: u64,
    should_prefetch: bool,
    /// The size of a node in bits.
    node_bits: u64,
    entry_bits: u32,
    /// The mask of the `entry_bits` lowest bits.
    entry_mask: u32,
    /// An entry's index within its node is `(pool_mask >> index_shift) & index_mask`.
    index_shift: u32,
    index_mask: u32,
}

impl LevelDecoder {
    const fn new(level: &TrieLevel, start_byte: u64, index_shift: u8) -> Self {
        Self {
            start_bit: start_byte * 8,
            should_prefetch: level.byte_len() > MIN_BYTES_FOR_PREFETCH,
            node_bits: (level.entry_bits as u64) << level.index_bits,
            entry_bits: level.entry_bits as u32,
            entry_mask: ((1u64 << level.entry_bits) - 1) as u32,
            index_shift: index_shift as u32,
            index_mask: (1 << level.index_bits) - 1,
        }
    }

    /// Returns the offset, in bits from the start of the table, of the entry that `pool_mask`
    /// selects in the node `node_index`.
    #[inline(always)]
    fn locate_entry(&self, pool_mask: u32, node_index: u32) -> u64 {
        let entry_index = (pool_mask >> self.index_shift) & self.index_mask;
        self.start_bit
            + u64::from(entry_index * self.entry_bits)
            + u64::from(node_index) * self.node_bits
    }
}

/// The decoders of a trie's levels, root first.
///
/// The lookups are always inlined, so that the decoders of a built-in table become constants.
#[derive(Clone, Copy)]
pub(super) struct Trie([LevelDecoder; 4]);

impl Trie {
    /// `levels` must come from a validated header.
    pub(super) const fn new(levels: &[TrieLevel; 4]) -> Self {
        let [roots, branches, twigs, leaves] = levels;

        let roots_start = HEADER_LEN as u64;
        let branches_start = roots_start + roots.byte_len();
        let twigs_start = branches_start + branches.byte_len();
        let leaves_start = twigs_start + twigs.byte_len();

        let twig_shift = leaves.index_bits;
        let branch_shift = twig_shift + twigs.index_bits;
        let root_shift = branch_shift + branches.index_bits;

        Self([
            LevelDecoder::new(roots, roots_start, root_shift),
            LevelDecoder::new(branches, branches_start, branch_shift),
            LevelDecoder::new(twigs, twigs_start, twig_shift),
            LevelDecoder::new(leaves, leaves_start, 0),
        ])
    }

    /// Returns the offset, in bits from the start of the table, of a position's leaf entry.
    #[inline(always)]
    fn locate_leaf_entry(&self, table_bytes: &[u8], pool_mask: u32, slack: u32) -> Option<u64> {
        let reader = BitReader::new(table_bytes)?;
        let [inner_levels @ .., leaves] = &self.0;
        let mut node_index = slack;
        for level in inner_levels {
            let bit_offset = level.locate_entry(pool_mask, node_index);
            node_index = reader.read_u32(bit_offset)? & level.entry_mask;
        }
        Some(leaves.locate_entry(pool_mask, node_index))
    }

    /// Returns the 32 bits that start at a position's leaf entry. The entry is in the lowest bits.
    #[inline(always)]
    pub(super) fn read_leaf_bits(
        &self,
        table_bytes: &[u8],
        pool_mask: u32,
        slack: u32,
    ) -> Option<u32> {
        let bit_offset = self.locate_leaf_entry(table_bytes, pool_mask, slack)?;
        BitReader::new(table_bytes)?.read_u32(bit_offset)
    }

    /// Returns the count of entries from the entry of `pool_mask`, inclusive, to the end of its leaf.
    #[inline(always)]
    pub(super) fn count_entries_to_leaf_end(&self, pool_mask: u32) -> u32 {
        let [.., leaves] = &self.0;
        (!pool_mask & leaves.index_mask) + 1
    }

    /// Sets `entries[i]` to the leaf entry of the pool `first_mask + i` at `slack`, in a table of
    /// distances. It walks the trie once for each leaf.
    pub(super) fn unpack_distance_entries(
        &self,
        table_bytes: &[u8],
        first_mask: u32,
        slack: u32,
        entries: &mut [u8],
    ) -> Option<()> {
        const ENTRIES_PER_LOAD: usize = 8;
        const BITS_PER_LOAD: u64 = ENTRIES_PER_LOAD as u64 * DISTANCE_ENTRY_BITS as u64;

        let reader = BitReader::new(table_bytes)?;
        let mut pool_mask = first_mask;
        let mut unfilled = entries;
        while !unfilled.is_empty() {
            let entry_count =
                unfilled.len().min(self.count_entries_to_leaf_end(pool_mask) as usize);
            let leaf_entries = unfilled.split_off_mut(..entry_count)?;
            let (full_groups, partial_group) = leaf_entries.as_chunks_mut::<ENTRIES_PER_LOAD>();

            let mut bit_offset = self.locate_leaf_entry(table_bytes, pool_mask, slack)?;
            for group in full_groups {
                *group = spread_distance_entries(reader.read_word(bit_offset)?);
                bit_offset += BITS_PER_LOAD;
            }
            if !partial_group.is_empty() {
                let group = spread_distance_entries(reader.read_word(bit_offset)?);
                partial_group.copy_from_slice(group.get(..partial_group.len())?);
            }
            pool_mask = pool_mask.wrapping_add(entry_count as u32);
        }
        Some(())
    }

    /// Looks up many positions. On entry, `values[i]` is the slack of the position whose pool is
    /// `pool_masks[i]`. On return, it is the leaf entry of that position.
    ///
    /// The walk goes level by level, so that the arithmetic vectorises and the loads overlap. It
    /// keeps bit offsets in 32 bits, so it also returns `None` for a table of 512 MiB or more.
    #[inline(always)]
    pub(super) fn read_leaf_entries(
        &self,
        table_bytes: &[u8],
        pool_masks: &[u32],
        values: &mut [u32],
    ) -> Option<()> {
        u32::try_from(table_bytes.len() as u64 * 8).ok()?;
        let reader = BitReader::new(table_bytes)?;
        // Each entry is masked in the next level's first loop, which vectorises.
        let mut previous_entry_mask = u32::MAX;
        for level in &self.0 {
            for (value, &pool_mask) in values.iter_mut().zip(pool_masks) {
                let node_index = *value & previous_entry_mask;
                *value = level.locate_entry(pool_mask, node_index) as u32;
            }
            // A load that misses the cache stalls the pipeline once the reorder buffer is full,
            // whereas a prefetch retires at once.
            if level.should_prefetch {
                #[cfg(feature = "std")]
                for &bit_offset in values.iter() {
                    prefetch_index::prefetch_index(table_bytes, bit_offset as usize / 8);
                }
            }
            for value in values.iter_mut() {
                let bit_offset = u64::from(*value);
                *value = reader.read_u32(bit_offset)?;
            }
            previous_entry_mask = level.entry_mask;
        }
        for value in values {
            *value &= previous_entry_mask;
        }
        Some(())
    }
}

/// Moves each of the eight lowest 5-bit entries of `word` into a byte of its own.
#[inline(always)]
fn spread_distance_entries(word: u64) -> [u8; 8] {
    // Each step splits every field in two, and moves the upper half up to the next aligned offset.
    let quads = (word & 0xF_FFFF) | ((word & 0xFF_FFF0_0000) << 12);
    let pairs = (quads & 0x0000_03FF_0000_03FF) | ((quads & 0x000F_FC00_000F_FC00) << 6);
    let singles = (pairs & 0x001F_001F_001F_001F) | ((pairs & 0x03E0_03E0_03E0_03E0) << 3);
    singles.to_le_bytes()
}

/// Reads a table's bytes at any bit offset, with one bounds check and one 8-byte load.
#[derive(Clone, Copy)]
struct BitReader<'a> {
    bytes: &'a [u8],
    /// The greatest byte offset at which 8 bytes can be loaded.
    max_byte_offset: usize,
}

impl<'a> BitReader<'a> {
    #[inline(always)]
    fn new(bytes: &'a [u8]) -> Option<Self> {
        Some(Self { bytes, max_byte_offset: bytes.len().checked_sub(PADDING)? })
    }

    /// Returns a word whose 57 lowest bits are the bits that start at `bit_offset`.
    #[inline(always)]
    fn read_word(self, bit_offset: u64) -> Option<u64> {
        let byte_offset = usize::try_from(bit_offset / 8).ok()?;
        // This comparison lets the compiler remove the two checks in the slicing below.
        if byte_offset > self.max_byte_offset {
            return None;
        }
        let word = u64::from_le_bytes(*self.bytes.get(byte_offset..)?.first_chunk()?);
        Some(word >> (bit_offset % 8))
    }

    /// Returns the 32 bits that start at `bit_offset`.
    #[inline(always)]
    fn read_u32(self, bit_offset: u64) -> Option<u32> {
        Some(self.read_word(bit_offset)? as u32)
    }
}

/// Returns the outcome in the leaf entry that is in the lowest bits of `leaf_bits`, for a table of
/// positions or distances.
#[inline(always)]
pub(super) fn decode_outcome(leaf_bits: u32) -> Outcome {
    Outcome::win_if(leaf_bits & 1 == 0)
}

/// Returns the distance in the leaf entry that is in the lowest bits of `leaf_bits`, for a table
/// of distances.
#[inline(always)]
pub(super) fn decode_distance(leaf_bits: u32) -> u32 {
    const ENTRY_MASK: u32 = (1 << DISTANCE_ENTRY_BITS) - 1;
    (leaf_bits & ENTRY_MASK) + 1
}
