//! Collects the entries of one slack from the kernel's layers, in mask order.

use std::ops::Range;

use caniwin::Pool;
use caniwin_kernel::memory::AlignedBuffer;
use caniwin_kernel::{BLOCK_CARDS, Deck, Layer, Plane, PoolAddress, SolvedBlock, WORDS_PER_BLOCK};

use super::distances::{compute_max_final_card_count, encode_distances};
use super::encoding::{Encoding, POOLS_PER_WORD, encode_outcomes};
use super::interner::NodeRuns;
use super::shape::TrieShape;
use crate::Error;
use crate::resources::allocate_words;

fn count_blocks(max: i32) -> u64 {
    1 << (max as usize).saturating_sub(BLOCK_CARDS)
}

/// Returns the address of each block in mask order, so that a block's index is the mask of its free
/// high cards. The address is `None` if the block is not live.
pub fn locate_blocks(deck: &Deck, max: i32) -> Vec<Option<PoolAddress>> {
    let all_high_cards = count_blocks(max) - 1;
    let locate_block = |free_high_cards: u64| {
        let picked_cards = Pool::from_bits((all_high_cards ^ free_high_cards) << BLOCK_CARDS);
        let picks: Vec<i32> = picked_cards.iter().map(i32::from).collect();
        deck.place(&picks)
    };
    (0..=all_high_cards).map(locate_block).collect()
}

/// The bit-sliced entries of one slack, with their runs of equal twigs.
pub struct SlackBuffer {
    shape: TrieShape,
    slack: i32,
    /// The indices of this slack's planes among the planes of the pass.
    plane_indices: Range<usize>,
    words: AlignedBuffer,
    /// For each block, whether all its entries are 0. Only the first twig of such a block is written,
    /// and the others are stale. About half of all blocks are empty.
    is_block_empty: Vec<bool>,
    twig_runs: NodeRuns,
}

impl SlackBuffer {
    fn count_words(shape: &TrieShape) -> u64 {
        count_blocks(shape.max) * (WORDS_PER_BLOCK * shape.encoding.entry_bits()) as u64
    }

    pub fn required_bytes(shape: &TrieShape) -> u64 {
        AlignedBuffer::required_bytes(Self::count_words(shape))
            + NodeRuns::required_bytes(shape.twigs_per_slack())
    }

    pub fn new(shape: &TrieShape) -> Result<Self, Error> {
        Ok(Self {
            shape: *shape,
            slack: 0,
            plane_indices: 0..0,
            words: allocate_words(Self::count_words(shape))?,
            is_block_empty: vec![true; count_blocks(shape.max) as usize],
            twig_runs: NodeRuns::new(shape.words_per_twig(), shape.twigs_per_slack() as usize)?,
        })
    }

    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn twig_runs(&self) -> &NodeRuns {
        &self.twig_runs
    }

    /// Assigns the buffer to `slack`, and appends the planes that it needs to `pass_planes`.
    pub fn begin_slack(&mut self, slack: i32, pass_planes: &mut Vec<Plane>) {
        let first_plane_index = pass_planes.len();
        pass_planes.extend(self.shape.encoding.list_planes(self.shape.max, slack));
        self.plane_indices = first_plane_index..pass_planes.len();
        self.slack = slack;
    }

    /// Writes the entries of the blocks in `layer`. `block_addresses` comes from [`locate_blocks`].
    pub fn encode_layer(&mut self, layer: &Layer<'_>, block_addresses: &[Option<PoolAddress>]) {
        let mut blocks = Vec::with_capacity(self.plane_indices.len());
        for (block_index, address) in block_addresses.iter().enumerate() {
            let Some(address) = *address else { continue };
            blocks.clear();
            blocks.extend(
                self.plane_indices.clone().map_while(|plane| layer.get_block(address, plane)),
            );
            if !blocks.is_empty() {
                self.encode_block(block_index, &blocks);
            }
        }
    }

    /// Writes the entries of one block, given its losses in each of the slack's planes.
    fn encode_block(&mut self, block_index: usize, blocks: &[SolvedBlock<'_>]) {
        let TrieShape { encoding, max, .. } = self.shape;
        let words_per_block = WORDS_PER_BLOCK * encoding.entry_bits();
        let entries = &mut self.words[block_index * words_per_block..][..words_per_block];

        let is_empty = blocks.iter().all(SolvedBlock::is_skipped);
        self.is_block_empty[block_index] = is_empty;
        if is_empty {
            entries[..self.shape.words_per_twig()].fill(0);
            return;
        }

        entries.fill(0);
        match encoding {
            Encoding::Outcomes => encode_outcomes(blocks[0], entries),
            Encoding::Distances => {
                let max_final_card_count = compute_max_final_card_count(max, self.slack);
                encode_distances(blocks, block_index.count_ones(), max_final_card_count, entries);
            }
        }
        if (max as usize) < BLOCK_CARDS {
            clear_entries_from(1 << max, encoding.entry_bits(), entries);
        }
    }

    /// Finds the runs of equal twigs. Call it after the last layer.
    pub fn find_twig_runs(&mut self) {
        let twigs_per_block = self.shape.twigs_per_slack() as usize / self.is_block_empty.len();
        self.twig_runs.clear();
        for (block_index, &is_empty) in self.is_block_empty.iter().enumerate() {
            let first_twig = block_index * twigs_per_block;
            let written_twig_count = if is_empty { 1 } else { twigs_per_block };
            self.twig_runs.scan_nodes(&self.words, first_twig..first_twig + written_twig_count);
        }
    }
}

/// Clears the bit-sliced `entries` of the pools from index `pool_count` on. Those pools hold cards
/// that the kernel adds to fill a block.
fn clear_entries_from(pool_count: usize, entry_bits: usize, entries: &mut [u64]) {
    let used_word_count = pool_count.div_ceil(POOLS_PER_WORD) * entry_bits;
    let (used_words, unused_words) = entries.split_at_mut(used_word_count);
    unused_words.fill(0);
    if pool_count < POOLS_PER_WORD {
        for word in used_words {
            *word &= (1 << pool_count) - 1;
        }
    }
}
