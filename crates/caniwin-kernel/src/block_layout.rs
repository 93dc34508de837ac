//! The layout of the pools within one block, and the order in which they are solved.
//!
//! The cards are sorted, and bit i of a pool's mask stands for the i-th card. The mask has three
//! parts:
//!
//! | cards | name | select |
//! |---|---|---|
//! | the first 6 | word cards | a bit in a row, which is one 64-bit word |
//! | the next 10 | row cards | a row in a block |
//! | all others | high cards | a block |
//!
//! A row's 10 bits of the mask are its *row mask*. Rows are stored in solving order: by the popcount
//! of the row mask, in groups whose rows do not depend on each other. Rows of equal popcount are
//! sorted by sum, so the rows that hold only terminal pools come first and can be skipped.

use std::{array, collections::BinaryHeap, sync::LazyLock};

use caniwin::Pool;

/// The number of cards that select a bit within a word.
pub const WORD_CARDS: usize = 6;
/// The number of cards, the smallest ones, that select a pool within a block.
pub const BLOCK_CARDS: usize = 16;
/// The number of distinct rows in a block. Each is one word, with one bit for each pool.
pub const WORDS_PER_BLOCK: usize = 1 << (BLOCK_CARDS - WORD_CARDS);
/// The number of rows that are solved together. They fill one cache line.
pub const ROWS_PER_GROUP: usize = 8;
/// The number of groups in a stripe, the unit in which child blocks are read and rows are skipped.
pub const GROUPS_PER_STRIPE: usize = 4;
/// The number of stripes in a block, including padding: the last group of each popcount is filled
/// by repeating its last row.
pub const STRIPES_PER_BLOCK: usize = 34;
/// The number of words that a block occupies, including padding.
pub const PADDED_WORDS_PER_BLOCK: usize = STRIPES_PER_BLOCK * GROUPS_PER_STRIPE * ROWS_PER_GROUP;

/// The words of one stripe, indexed by group and then by row.
pub type Stripe = [[u64; ROWS_PER_GROUP]; GROUPS_PER_STRIPE];
/// A solved block. A set bit is a loss for the player to move.
pub type Block = [Stripe; STRIPES_PER_BLOCK];

/// [`ROWS_PER_GROUP`] rows whose row masks have equal popcount.
///
/// A row's *rank* is its index among the stored rows of its popcount.
pub struct RowGroup {
    /// The row mask of each row: its index when the block's words are in mask order.
    pub row_masks: [u16; ROWS_PER_GROUP],
    /// `child_ranks[k][row]` is the rank of the row that results from removing the k-th card of `row`.
    pub(crate) child_ranks: Vec<[u8; ROWS_PER_GROUP]>,
    /// The index of this group among the groups of its popcount.
    pub(crate) index_in_popcount: u8,
}

impl RowGroup {
    /// The number of row cards in each row of the group.
    #[inline]
    pub fn popcount(&self) -> usize {
        self.child_ranks.len()
    }
}

/// The row order, which is the same in every block.
pub struct RowSchedule {
    /// The groups in solving order.
    pub groups: Vec<RowGroup>,
    /// For each row mask, the index of its row in a stored block.
    pub row_indices: [u16; WORDS_PER_BLOCK],
}

/// The row order, computed on first use.
pub static ROW_SCHEDULE: LazyLock<RowSchedule> = LazyLock::new(RowSchedule::new);

/// Returns the row groups of a block in storage order.
#[inline]
pub fn get_row_groups() -> &'static [RowGroup] {
    &ROW_SCHEDULE.groups
}

/// Returns every row, sorted by popcount and then by sum.
fn sort_rows() -> Vec<Pool> {
    let rows = (0..WORDS_PER_BLOCK as u64).map(Pool::from_bits);
    // A heap sort, because the slice sorts would add 5 KB to a WebAssembly module.
    let sort_keys: BinaryHeap<_> = rows.map(|row| (row.len(), row.sum(), row.bits())).collect();
    sort_keys.into_sorted_vec().into_iter().map(|(_, _, mask)| Pool::from_bits(mask)).collect()
}

impl RowSchedule {
    fn new() -> Self {
        let sorted_rows = sort_rows();
        let mut groups = Vec::new();
        let mut row_indices = [0; WORDS_PER_BLOCK];
        let mut ranks = [0; WORDS_PER_BLOCK];
        for rows_of_popcount in sorted_rows.chunk_by(|left, right| left.len() == right.len()) {
            for (index_in_popcount, rows) in rows_of_popcount.chunks(ROWS_PER_GROUP).enumerate() {
                let padded_rows: [Pool; ROWS_PER_GROUP] =
                    array::from_fn(|index| rows[index.min(rows.len() - 1)]);
                let mut child_ranks = vec![[0; ROWS_PER_GROUP]; rows[0].len()];
                for (index, row) in padded_rows.into_iter().enumerate() {
                    let row_mask = row.bits() as usize;
                    row_indices[row_mask] = (groups.len() * ROWS_PER_GROUP + index) as u16;
                    ranks[row_mask] = (index_in_popcount * ROWS_PER_GROUP + index) as u8;
                    for (ranks_without_card, card) in child_ranks.iter_mut().zip(row) {
                        ranks_without_card[index] = ranks[row.without(card).bits() as usize];
                    }
                }
                groups.push(RowGroup {
                    row_masks: padded_rows.map(|row| row.bits() as u16),
                    child_ranks,
                    index_in_popcount: index_in_popcount as u8,
                });
            }
        }
        debug_assert_eq!(groups.len().div_ceil(GROUPS_PER_STRIPE), STRIPES_PER_BLOCK);
        Self { groups, row_indices }
    }

    /// Returns the number of groups whose popcount is at most `max_popcount`.
    pub fn count_groups_up_to(&self, max_popcount: usize) -> usize {
        self.groups.partition_point(|group| group.popcount() <= max_popcount)
    }
}

/// Splits the ascending `cards` into the low cards, which select a pool within a block, and the high
/// cards.
pub fn split_cards(cards: &[i32]) -> (&[i32], &[i32]) {
    cards.split_at(cards.len().min(BLOCK_CARDS))
}
