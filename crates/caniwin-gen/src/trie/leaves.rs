//! Interns the leaves of the distinct twigs, on all threads.
//!
//! Few leaves are new. So the twigs are processed in rounds: all threads look up the leaves that are
//! already known, and then one thread numbers the others in order of first appearance.
//!
//! A leaf's *key* is the concatenation of its bit slices, lowest first.

use std::hash::BuildHasher;

use caniwin_kernel::memory::AlignedBuffer;
use foldhash::fast::FixedState;
use prefetch_index::prefetch_index;
use rayon::prelude::*;

use super::bit_packing::{ENTRIES_PER_CHUNK, interleave_bit_slices};
use super::encoding::{Encoding, POOLS_PER_WORD};
use super::shape::TrieShape;
use crate::Error;
use crate::resources::{allocate_words, reserve_capacity};

/// The number of leaves that are looked up together. Their slots are prefetched into the L1 cache.
const LEAVES_PER_BATCH: usize = 256;
/// The smallest and the largest number of chunks in a round, for each thread.
const MIN_CHUNKS_PER_THREAD: usize = 2;
const MAX_CHUNKS_PER_THREAD: usize = 16;
/// Between those limits, a round is this many times shorter than all earlier rounds together. This
/// keeps the share of unknown leaves small, because they are handled by one thread.
const ROUND_GROWTH_DIVISOR: usize = 32;
/// The hash table's size, as a multiple of the largest number of leaves. A larger table has fewer
/// collisions, but is slower because less of it stays in the cache.
const SLOTS_PER_LEAF: u64 = 2;

/// The result of [`intern_leaves`].
pub struct InternedLeaves<'a> {
    /// The leaf indices of all twigs, in chunks of [`ENTRIES_PER_CHUNK`].
    pub twig_entry_chunks: Vec<&'a [u32]>,
    /// The distinct leaves, as the table stores them.
    pub packed_leaves: Vec<u8>,
}

/// The size of a hash table slot, which holds a key and a `u32`.
const fn count_words_per_slot(key_bits: usize) -> usize {
    (key_bits + u32::BITS as usize).div_ceil(u64::BITS as usize)
}

fn count_slot_words(shape: &TrieShape) -> u64 {
    shape.max_leaf_count()
        * SLOTS_PER_LEAF
        * count_words_per_slot(shape.bytes_per_leaf() * 8) as u64
}

/// The bytes of the hash table that [`intern_leaves`] allocates.
pub fn compute_required_bytes(shape: &TrieShape) -> u64 {
    AlignedBuffer::required_bytes(count_slot_words(shape))
}

/// Interns the leaves in `twig_words`, and overwrites the twigs with leaf indices. After each round it
/// calls `on_progress` with the number of completed chunks and the number of all chunks.
pub fn intern_leaves<'a>(
    shape: &TrieShape,
    twig_words: &'a mut [u64],
    on_progress: &mut dyn FnMut(usize, usize),
) -> Result<InternedLeaves<'a>, Error> {
    use Encoding::{Distances, Outcomes};
    type OutcomeInterner = LeafInterner<{ Outcomes.entry_bits() }, { Outcomes.pools_per_leaf() }>;
    type DistanceInterner =
        LeafInterner<{ Distances.entry_bits() }, { Distances.pools_per_leaf() }>;
    match shape.encoding {
        Outcomes => OutcomeInterner::new(shape)?.intern_all(twig_words, on_progress),
        Distances => DistanceInterner::new(shape)?.intern_all(twig_words, on_progress),
    }
}

/// A leaf that was not in the hash table at the start of a round.
struct UnknownLeaf {
    key: u128,
    /// The index of the twig entry that refers to it, within its chunk.
    entry_index: usize,
}

/// The distinct leaves, with a hash table of them that uses linear probing.
struct LeafInterner<const ENTRY_BITS: usize, const POOLS_PER_LEAF: usize> {
    /// A slot is 0 if it is empty. Otherwise it holds a key and, in its top 32 bits, the leaf's index
    /// plus 1. The number of slots is a power of two.
    slots: AlignedBuffer,
    packed_leaves: Vec<u8>,
    max_leaf_count: usize,
}

impl<const ENTRY_BITS: usize, const POOLS_PER_LEAF: usize>
    LeafInterner<ENTRY_BITS, POOLS_PER_LEAF>
{
    const BYTES_PER_LEAF: usize = ENTRY_BITS * POOLS_PER_LEAF / 8;
    const LEAVES_PER_WORD: usize = POOLS_PER_WORD / POOLS_PER_LEAF;
    const WORDS_PER_SLOT: usize = count_words_per_slot(ENTRY_BITS * POOLS_PER_LEAF);
    /// The position of the leaf's index within a slot.
    const INDEX_SHIFT: u32 = Self::WORDS_PER_SLOT as u32 * u64::BITS - u32::BITS;
    const KEY_MASK: u128 = (1 << Self::INDEX_SHIFT) - 1;

    fn new(shape: &TrieShape) -> Result<Self, Error> {
        let max_leaf_count = shape.max_leaf_count() as usize;
        let mut packed_leaves = Vec::new();
        reserve_capacity(&mut packed_leaves, max_leaf_count * Self::BYTES_PER_LEAF)?;
        Ok(Self { slots: allocate_words(count_slot_words(shape))?, packed_leaves, max_leaf_count })
    }

    /// The number of words that hold `leaf_count` bit-sliced leaves.
    const fn count_words(leaf_count: usize) -> usize {
        leaf_count / Self::LEAVES_PER_WORD * ENTRY_BITS
    }

    /// The number of bit-sliced leaves in `words`.
    const fn count_leaves(words: &[u64]) -> usize {
        words.len() / ENTRY_BITS * Self::LEAVES_PER_WORD
    }

    fn intern_all<'a>(
        mut self,
        twig_words: &'a mut [u64],
        on_progress: &mut dyn FnMut(usize, usize),
    ) -> Result<InternedLeaves<'a>, Error> {
        let mut chunks: Vec<&mut [u64]> =
            twig_words.chunks_mut(Self::count_words(ENTRIES_PER_CHUNK)).collect();
        let thread_count = rayon::current_num_threads();
        let mut round_start = 0;
        while round_start < chunks.len() {
            let round_len = (round_start / ROUND_GROWTH_DIVISOR)
                .clamp(MIN_CHUNKS_PER_THREAD * thread_count, MAX_CHUNKS_PER_THREAD * thread_count);
            let round_end = chunks.len().min(round_start + round_len);
            let round = &mut chunks[round_start..round_end];
            let unknown_leaves: Vec<_> =
                round.par_iter_mut().map(|chunk| self.look_up_chunk(chunk)).collect();
            for (chunk, unknown_leaves) in round.iter_mut().zip(unknown_leaves) {
                let entries: &mut [u32] = bytemuck::cast_slice_mut(chunk);
                for leaf in unknown_leaves? {
                    entries[leaf.entry_index] = self.intern_leaf(leaf.key);
                }
            }
            on_progress(round_end, chunks.len());
            round_start = round_end;
        }

        let get_entries = |chunk: &'a mut [u64]| -> &'a [u32] {
            let entry_count = Self::count_leaves(chunk);
            &bytemuck::cast_slice(chunk)[..entry_count]
        };
        let twig_entry_chunks = chunks.into_iter().map(get_entries).collect();
        Ok(InternedLeaves { twig_entry_chunks, packed_leaves: self.packed_leaves })
    }

    /// Overwrites the start of `chunk` with one `u32` for each of its leaves: the leaf's index if it is
    /// known. Returns the other leaves.
    fn look_up_chunk(&self, chunk: &mut [u64]) -> Result<Vec<UnknownLeaf>, Error> {
        let slots = &self.slots[..];
        let leaf_count = Self::count_leaves(chunk);
        let mut unknown_leaves = Vec::new();
        let mut keys = [0; LEAVES_PER_BATCH];
        let mut home_slots = [0; LEAVES_PER_BATCH];

        for batch_start in (0..leaf_count).step_by(LEAVES_PER_BATCH) {
            let batch_end = leaf_count.min(batch_start + LEAVES_PER_BATCH);
            let keys = &mut keys[..batch_end - batch_start];
            Self::read_keys(
                &chunk[Self::count_words(batch_start)..Self::count_words(batch_end)],
                keys,
            );
            // An index is no larger than a leaf, so it overwrites only leaves that have been read.
            let entries: &mut [u32] = &mut bytemuck::cast_slice_mut(chunk)[batch_start..batch_end];

            // Masking changes no key. It lets the compiler use narrower integers for short keys.
            let home_slots = &mut home_slots[..keys.len()];
            for (home_slot, &key) in home_slots.iter_mut().zip(&*keys) {
                *home_slot = Self::get_home_slot(slots, key & Self::KEY_MASK);
                prefetch_index(slots, *home_slot * Self::WORDS_PER_SLOT);
            }
            for offset in 0..keys.len() {
                let key = keys[offset] & Self::KEY_MASK;
                if let Ok(leaf_index) = Self::find_leaf(slots, home_slots[offset], key) {
                    entries[offset] = leaf_index;
                } else {
                    reserve_capacity(&mut unknown_leaves, 1)?;
                    unknown_leaves.push(UnknownLeaf { key, entry_index: batch_start + offset });
                }
            }
        }
        Ok(unknown_leaves)
    }

    /// Writes the key of each bit-sliced leaf in `words` to `keys`.
    fn read_keys(words: &[u64], keys: &mut [u128]) {
        let leaves_per_word = Self::LEAVES_PER_WORD;
        let slice_mask = (1 << POOLS_PER_LEAF) - 1;
        let (word_groups, _) = words.as_chunks::<ENTRY_BITS>();
        for (bit_slices, keys) in word_groups.iter().zip(keys.chunks_exact_mut(leaves_per_word)) {
            for (leaf_offset, key) in keys.iter_mut().enumerate() {
                *key = 0;
                for (bit_index, bit_slice) in bit_slices.iter().enumerate() {
                    let leaf_slice = bit_slice >> (leaf_offset * POOLS_PER_LEAF) & slice_mask;
                    *key |= u128::from(leaf_slice) << (bit_index * POOLS_PER_LEAF);
                }
            }
        }
    }

    /// Returns the index of the leaf with `key`, and adds the leaf if it is new.
    fn intern_leaf(&mut self, key: u128) -> u32 {
        let home_slot = Self::get_home_slot(&self.slots, key);
        let empty_slot_index = match Self::find_leaf(&self.slots, home_slot, key) {
            Ok(leaf_index) => return leaf_index,
            Err(slot_index) => slot_index,
        };
        let leaf_index = self.packed_leaves.len() / Self::BYTES_PER_LEAF;
        assert!(leaf_index < self.max_leaf_count, "the leaf count exceeds the trie shape's bound");
        let packed_leaf = interleave_bit_slices::<ENTRY_BITS, POOLS_PER_LEAF>(key);
        self.packed_leaves.extend_from_slice(&packed_leaf.to_le_bytes()[..Self::BYTES_PER_LEAF]);

        let slot = (leaf_index as u128 + 1) << Self::INDEX_SHIFT | key;
        for word_index in 0..Self::WORDS_PER_SLOT {
            self.slots[empty_slot_index * Self::WORDS_PER_SLOT + word_index] =
                (slot >> (word_index as u32 * u64::BITS)) as u64;
        }
        leaf_index as u32
    }

    /// Returns the index of the leaf with `key`, or else the index of the empty slot for it.
    fn find_leaf(slots: &[u64], home_slot: usize, key: u128) -> Result<u32, usize> {
        let mut slot_index = home_slot;
        loop {
            let slot = Self::read_slot(slots, slot_index);
            if slot == 0 {
                return Err(slot_index);
            }
            if slot & Self::KEY_MASK == key {
                return Ok((slot >> Self::INDEX_SHIFT) as u32 - 1);
            }
            slot_index = Self::wrap_slot_index(slots, slot_index + 1);
        }
    }

    /// Returns the slot at which probing for `key` starts.
    fn get_home_slot(slots: &[u64], key: u128) -> usize {
        Self::wrap_slot_index(slots, FixedState::default().hash_one(key) as usize)
    }

    fn wrap_slot_index(slots: &[u64], slot_index: usize) -> usize {
        slot_index & (slots.len() / Self::WORDS_PER_SLOT - 1)
    }

    fn read_slot(slots: &[u64], slot_index: usize) -> u128 {
        let words = &slots[slot_index * Self::WORDS_PER_SLOT..][..Self::WORDS_PER_SLOT];
        words.iter().rev().fold(0, |slot, &word| slot << u64::BITS | u128::from(word))
    }
}
