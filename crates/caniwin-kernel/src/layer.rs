//! Storage for the solved blocks of one layer, and read access to them.

use crate::block_graph::PoolAddress;
use crate::block_layout::{
    Block, GROUPS_PER_STRIPE, PADDED_WORDS_PER_BLOCK, ROW_SCHEDULE, ROWS_PER_GROUP, WORD_CARDS,
};
use crate::memory::AlignedBuffer;

/// The blocks of one layer. The block of a plane is in slot `block_index * plane_count + plane_index`.
pub struct LayerBuffer {
    words: AlignedBuffer,
    /// For each slot, [`SolvedBlock::first_stripe`].
    first_stripes: Vec<u8>,
}

impl LayerBuffer {
    /// The bytes that a buffer of `slot_count` slots occupies.
    pub fn required_bytes(slot_count: u64) -> u64 {
        AlignedBuffer::required_bytes(slot_count * PADDED_WORDS_PER_BLOCK as u64) + slot_count
    }

    /// Allocates `slot_count` slots. Returns `None` if the allocation fails.
    pub fn new(slot_count: u64) -> Option<Self> {
        let words = AlignedBuffer::allocate(slot_count * PADDED_WORDS_PER_BLOCK as u64)?;
        let first_stripes = bytemuck::try_zeroed_vec(slot_count as usize).ok()?;
        Some(Self { words, first_stripes })
    }

    pub fn slot_count(&self) -> usize {
        self.first_stripes.len()
    }

    /// The bytes that the blocks occupy.
    pub fn memory_usage(&self) -> u64 {
        AlignedBuffer::required_bytes(self.words.len() as u64)
    }

    #[inline]
    pub fn get_block(&self, slot: usize) -> SolvedBlock<'_> {
        let (groups, _) = self.words.as_chunks();
        let (stripes, _) = groups.as_chunks();
        let (blocks, _) = stripes.as_chunks();
        SolvedBlock { first_stripe: self.first_stripes[slot].into(), stripes: &blocks[slot] }
    }

    /// Returns the blocks and the first stripes of the first `slot_count` slots.
    pub fn get_slots_mut(&mut self, slot_count: usize) -> (&mut [Block], &mut [u8]) {
        let (groups, _) = self.words.as_chunks_mut();
        let (stripes, _) = groups.as_chunks_mut();
        let (blocks, _) = stripes.as_chunks_mut();
        (&mut blocks[..slot_count], &mut self.first_stripes[..slot_count])
    }
}

/// The losses of one block in one plane.
#[derive(Clone, Copy)]
pub struct SolvedBlock<'a> {
    /// The stripes before this index hold only terminal pools. The kernel skips them, so their words
    /// are stale.
    pub(crate) first_stripe: usize,
    pub(crate) stripes: &'a Block,
}

impl<'a> SolvedBlock<'a> {
    /// Returns whether the kernel skipped the whole block, because all of its pools are terminal.
    #[inline]
    pub fn is_skipped(&self) -> bool {
        self.first_stripe >= self.stripes.len()
    }

    /// Returns the rows of the group at `group_index` in [`get_row_groups`](crate::get_row_groups),
    /// with a set bit for each loss. Returns `None` if the kernel skipped the group, because all of
    /// its pools are terminal.
    ///
    /// In a deck of fewer than [`BLOCK_CARDS`](crate::BLOCK_CARDS) cards, the bits of pools with a
    /// card that the deck lacks are unspecified.
    #[inline]
    pub fn get_group(&self, group_index: usize) -> Option<&'a [u64; ROWS_PER_GROUP]> {
        let is_solved = group_index >= self.first_stripe * GROUPS_PER_STRIPE;
        is_solved.then(|| &self.stripes.as_flattened()[group_index])
    }

    #[inline]
    fn is_lost(&self, low_mask: usize) -> bool {
        let row_index = usize::from(ROW_SCHEDULE.row_indices[low_mask >> WORD_CARDS]);
        self.get_group(row_index / ROWS_PER_GROUP)
            .is_some_and(|rows| rows[row_index % ROWS_PER_GROUP] >> (low_mask % 64) & 1 == 1)
    }
}

/// The solved blocks that have the same number of high cards picked, in every plane of a run.
pub struct Layer<'a> {
    /// The number of blocks in each plane of this layer.
    pub block_count: usize,
    pub(crate) layer_index: usize,
    pub(crate) plane_count: usize,
    pub(crate) buffer: &'a LayerBuffer,
}

impl<'a> Layer<'a> {
    /// Returns whether the pool at `address` is lost in the plane at `plane_index`, or `None` if the
    /// pool is in another layer.
    #[inline]
    pub fn lost(&self, address: PoolAddress, plane_index: usize) -> Option<bool> {
        Some(self.get_block(address, plane_index)?.is_lost(address.low_mask))
    }

    /// Returns the block that holds the pool at `address` in the plane at `plane_index`, or `None` if
    /// the block is in another layer.
    #[inline]
    pub fn get_block(&self, address: PoolAddress, plane_index: usize) -> Option<SolvedBlock<'a>> {
        let slot = address.block_index * self.plane_count + plane_index;
        (address.layer_index == self.layer_index).then(|| self.buffer.get_block(slot))
    }
}
