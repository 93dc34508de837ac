//! Interns the twigs or the branches: numbers the distinct nodes in order of first appearance.
//!
//! Only the numbering must be sequential. [`NodeRuns`] hashes the nodes beforehand, on any thread, and
//! [`NodeInterner`] uses the hashes of upcoming nodes to prefetch its memory.

use std::hash::{BuildHasher, Hasher};
use std::hint::select_unpredictable;
use std::ops::Range;

use caniwin_kernel::memory::AlignedBuffer;
use foldhash::fast::FixedState;
use prefetch_index::prefetch_index;

use crate::Error;
use crate::resources::{allocate_words, reserve_capacity};

/// How many runs ahead a stored node is prefetched. Its slot is prefetched twice as far ahead.
const PREFETCH_DISTANCE: usize = 12;
/// A slot is 0 if it is empty. Otherwise its low `TAG_BITS` bits are those of the node's hash, and
/// the other bits are the node's index plus 1.
const TAG_BITS: u32 = 8;
const TAG_MASK: u32 = (1 << TAG_BITS) - 1;

/// The runs of equal adjacent nodes in a list of nodes. Each run is interned once.
pub struct NodeRuns {
    /// An even number.
    words_per_node: usize,
    runs: Vec<Run>,
}

/// A run ends where the next one starts.
#[derive(Clone, Copy)]
struct Run {
    hash: u32,
    first_node_index: u32,
}

impl NodeRuns {
    pub fn required_bytes(node_count: u64) -> u64 {
        node_count * size_of::<Run>() as u64
    }

    /// Allocates the runs of a list of up to `node_count` nodes.
    pub fn new(words_per_node: usize, node_count: usize) -> Result<Self, Error> {
        let mut runs = Vec::new();
        reserve_capacity(&mut runs, node_count)?;
        Ok(Self { words_per_node, runs })
    }

    pub fn clear(&mut self) {
        self.runs.clear();
    }

    /// Appends the runs among the nodes of `words` at `node_indices`. Any nodes between the end of
    /// this range and the start of the next are taken to equal the last node of this range.
    pub fn scan_nodes(&mut self, words: &[u64], node_indices: Range<usize>) {
        // Constant sizes for the twigs of positions let the compiler unroll the loops over a node.
        match self.words_per_node {
            4 => self.scan_sized_nodes(4, words, node_indices),
            8 => self.scan_sized_nodes(8, words, node_indices),
            words_per_node => self.scan_sized_nodes(words_per_node, words, node_indices),
        }
    }

    #[inline(always)]
    fn scan_sized_nodes(
        &mut self,
        words_per_node: usize,
        words: &[u64],
        node_indices: Range<usize>,
    ) {
        let nodes = &words[node_indices.start * words_per_node..node_indices.end * words_per_node];
        let mut previous_node = None;
        for (node_index, node) in node_indices.zip(nodes.chunks_exact(words_per_node)) {
            if !previous_node.is_some_and(|previous_node| are_nodes_equal(node, previous_node)) {
                self.runs.push(Run { hash: hash_node(node), first_node_index: node_index as u32 });
            }
            previous_node = Some(node);
        }
    }
}

/// Hashes a node. Unlike hashing the slice, this is inlined.
#[inline(always)]
fn hash_node(node: &[u64]) -> u32 {
    let mut hasher = FixedState::default().build_hasher();
    for &word_pair in node.as_chunks::<2>().0 {
        hasher.write_u128(bytemuck::cast(word_pair));
    }
    hasher.finish() as u32
}

/// Compares two nodes of equal length. Unlike `==`, this makes no call and has no early exit, whose
/// branch would often be mispredicted.
#[inline(always)]
fn are_nodes_equal(left: &[u64], right: &[u64]) -> bool {
    left.iter().zip(right).fold(0, |difference, (left, right)| difference | left ^ right) == 0
}

/// The distinct nodes of one level, in order of first appearance.
pub struct NodeList {
    words: AlignedBuffer,
    words_per_node: usize,
    node_count: usize,
}

impl NodeList {
    pub fn as_words(&self) -> &[u64] {
        &self.words[..self.node_count * self.words_per_node]
    }

    pub fn as_words_mut(&mut self) -> &mut [u64] {
        &mut self.words[..self.node_count * self.words_per_node]
    }
}

/// The distinct nodes of one level, with a hash table of them that uses linear probing.
pub struct NodeInterner {
    nodes: NodeList,
    /// Two `u32` slots in each word.
    slots: AlignedBuffer,
}

impl NodeInterner {
    /// The size of a hash table that is half full with `max_node_count` nodes.
    fn count_slot_words(max_node_count: u64) -> u64 {
        max_node_count + 1
    }

    pub fn required_slot_bytes(max_node_count: u64) -> u64 {
        AlignedBuffer::required_bytes(Self::count_slot_words(max_node_count))
    }

    pub fn required_node_bytes(words_per_node: usize, max_node_count: u64) -> u64 {
        AlignedBuffer::required_bytes(words_per_node as u64 * max_node_count)
    }

    pub fn new(words_per_node: usize, max_node_count: u64) -> Result<Self, Error> {
        assert!(
            max_node_count <= u64::from(u32::MAX >> TAG_BITS),
            "a node index must fit in a slot"
        );
        let words = allocate_words(words_per_node as u64 * max_node_count)?;
        Ok(Self {
            nodes: NodeList { words, words_per_node, node_count: 0 },
            slots: allocate_words(Self::count_slot_words(max_node_count))?,
        })
    }

    /// Interns the nodes in `words`, whose runs are `runs`, and writes each node's index to `indices`.
    ///
    /// # Panics
    ///
    /// Panics if the number of distinct nodes exceeds the `max_node_count` given to [`Self::new`].
    pub fn intern_nodes(&mut self, words: &[u64], runs: &NodeRuns, indices: &mut [u32]) {
        // Constant sizes for the twigs of positions let the compiler unroll the loops over a node.
        match self.nodes.words_per_node {
            4 => self.intern_sized_nodes(4, words, &runs.runs, indices),
            8 => self.intern_sized_nodes(8, words, &runs.runs, indices),
            words_per_node => self.intern_sized_nodes(words_per_node, words, &runs.runs, indices),
        }
    }

    #[inline(always)]
    fn intern_sized_nodes(
        &mut self,
        words_per_node: usize,
        words: &[u64],
        runs: &[Run],
        indices: &mut [u32],
    ) {
        let stored_words = &mut self.nodes.words[..];
        let slots: &mut [u32] = bytemuck::cast_slice_mut(&mut self.slots);
        let slot_count = slots.len();

        for (run_index, run) in runs.iter().enumerate() {
            if let Some(far_run) = runs.get(run_index + 2 * PREFETCH_DISTANCE) {
                prefetch_index(&*slots, far_run.get_home_slot(slot_count));
                let near_run = runs[run_index + PREFETCH_DISTANCE];
                let slot = slots[near_run.get_home_slot(slot_count)];
                let candidate =
                    select_unpredictable(near_run.has_tag_of(slot), get_node_index(slot), 0);
                prefetch_index(&*stored_words, candidate.wrapping_mul(words_per_node));
            }

            let first_node_index = run.first_node_index as usize;
            let node = &words[first_node_index * words_per_node..][..words_per_node];
            let mut slot_index = run.get_home_slot(slot_count);
            let node_index = loop {
                let slot = slots[slot_index];
                if slot == 0 {
                    let new_index = self.nodes.node_count;
                    stored_words[new_index * words_per_node..][..words_per_node]
                        .copy_from_slice(node);
                    slots[slot_index] = run.encode_slot(new_index);
                    self.nodes.node_count += 1;
                    break new_index;
                }
                let candidate = get_node_index(slot);
                if run.has_tag_of(slot)
                    && are_nodes_equal(
                        node,
                        &stored_words[candidate * words_per_node..][..words_per_node],
                    )
                {
                    break candidate;
                }
                slot_index = if slot_index + 1 == slot_count { 0 } else { slot_index + 1 };
            };

            let next_run = runs.get(run_index + 1);
            let run_end = next_run.map_or(indices.len(), |next| next.first_node_index as usize);
            indices[first_node_index..run_end].fill(node_index as u32);
        }
    }

    /// Frees the hash table and returns the distinct nodes.
    pub fn into_nodes(self) -> NodeList {
        self.nodes
    }
}

impl Run {
    /// Returns the slot at which probing for this run's node starts.
    fn get_home_slot(self, slot_count: usize) -> usize {
        ((u64::from(self.hash) * slot_count as u64) >> u32::BITS) as usize
    }

    fn encode_slot(self, node_index: usize) -> u32 {
        (node_index as u32 + 1) << TAG_BITS | self.hash & TAG_MASK
    }

    fn has_tag_of(self, slot: u32) -> bool {
        slot & TAG_MASK == self.hash & TAG_MASK
    }
}

/// Returns the node index in `slot`. It is out of range if the slot is empty.
fn get_node_index(slot: u32) -> usize {
    (slot >> TAG_BITS).wrapping_sub(1) as usize
}
