//! Computes distances from the kernel's deadline planes.
//!
//! Perfect play from a pool of n cards ends at a terminal pool, whose player to move wins with one
//! more pick. If that pool has e cards, its *final card count*, then the distance is `n - e + 1`, and
//! the leaf entry is `n - e`.
//!
//! In the plane with cutoff c, the game also stops at c cards, so the winner is whoever is to move at
//! `max(e, c)` cards. Define the entry under that cutoff as
//!
//! ```text
//! entry(c) = max(0, n - max(e, c))
//! ```
//!
//! The pool is lost in the plane if and only if `entry(c)` is odd. Lowering c by 1 raises `entry(c)` by
//! 0 or 1, so it rises exactly when the pool's outcome differs between the two planes. The encoder
//! starts at an upper bound on e, where the entry depends only on n, and counts those changes down to
//! a lower bound on e.

use std::array;

use caniwin::format::DISTANCE_ENTRY_BITS;
use caniwin::reach;
use caniwin_kernel::{Plane, ROWS_PER_GROUP, SolvedBlock, WORD_CARDS, get_row_groups};

/// The number of bits in an entry.
pub const ENTRY_BITS: usize = DISTANCE_ENTRY_BITS as usize;

/// The bit-sliced entries of the pools in one row.
type RowEntries = [u64; ENTRY_BITS];

/// Entry k holds `max(0, popcount(subset) + k - WORD_CARDS)` for each subset of the word cards.
const INITIAL_ENTRIES: [RowEntries; 1 << ENTRY_BITS] = {
    let mut table = [[0; _]; _];
    let mut table_index = 0;
    while table_index < table.len() {
        let mut subset = 0u32;
        while subset < u64::BITS {
            let entry = (subset.count_ones() as usize + table_index).saturating_sub(WORD_CARDS);
            let mut bit_index = 0;
            while bit_index < ENTRY_BITS {
                table[table_index][bit_index] |= (entry as u64 >> bit_index & 1) << subset;
                bit_index += 1;
            }
            subset += 1;
        }
        table_index += 1;
    }
    table
};

/// Returns an upper bound on the final card count at `slack`, for the numbers `1..=max`.
///
/// Without its largest card, a terminal pool adds up to at most `slack`. It has the most cards if the
/// others are 1, 2, 3 and so on.
pub fn compute_max_final_card_count(max: i32, slack: i32) -> u32 {
    (1..max).take_while(|&card_count| reach(card_count) <= slack).count() as u32 + 1
}

/// Returns a lower bound on the final card count of a non-terminal pool at `slack`.
///
/// The last non-terminal pool has one card more than the terminal pool. Without its largest card, it
/// adds up to more than `slack`. It has the fewest cards if the others are `max - 1`, `max - 2` and so
/// on.
fn compute_min_final_card_count(max: i32, slack: i32) -> u32 {
    let sum_largest_cards = |card_count: i32| reach(max - 1) - reach(max - 1 - card_count);
    (1..max).take_while(|&card_count| sum_largest_cards(card_count) <= slack).count() as u32 + 1
}

/// Returns the planes of `slack` in the order that [`encode_distances`] reads them: by descending
/// cutoff. The last has no cutoff, which is equivalent to a cutoff at the lower bound.
pub fn list_planes(max: i32, slack: i32) -> Vec<Plane> {
    let min_final_card_count = compute_min_final_card_count(max, slack);
    let max_final_card_count = compute_max_final_card_count(max, slack);
    let cutoffs = (min_final_card_count + 1..max_final_card_count).rev().map(Some).chain([None]);
    cutoffs.map(|cutoff_card_count| Plane { slack, cutoff_card_count }).collect()
}

/// Writes the entries of one block to the zeroed `entries`, in mask order.
///
/// `blocks` holds the block's losses in each plane of [`list_planes`], and `high_card_count` is the
/// number of its free high cards.
pub fn encode_distances(
    blocks: &[SolvedBlock<'_>],
    high_card_count: u32,
    max_final_card_count: u32,
    entries: &mut [u64],
) {
    let Some(block_without_cutoff) = blocks.last() else { return };
    let (entries_by_row_mask, _) = entries.as_chunks_mut::<ENTRY_BITS>();
    for (group_index, group) in get_row_groups().iter().enumerate() {
        if block_without_cutoff.get_group(group_index).is_none() {
            continue;
        }
        let max_card_count = high_card_count as usize + group.popcount() + WORD_CARDS;
        let table_index = max_card_count.saturating_sub(max_final_card_count as usize);
        let mut counters = INITIAL_ENTRIES[table_index].map(|bits| [bits; ROWS_PER_GROUP]);

        // The kernel skips a group only if its entries are all 0 under that cutoff.
        for losses in blocks.iter().filter_map(|block| block.get_group(group_index)) {
            increment_where_parity_differs(&mut counters, losses);
        }
        for (row, &row_mask) in group.row_masks.iter().enumerate() {
            entries_by_row_mask[usize::from(row_mask)] = array::from_fn(|bit| counters[bit][row]);
        }
    }
}

/// Adds 1 to each of the bit-sliced `counters` whose lowest bit differs from its bit in `losses`.
#[inline(always)]
fn increment_where_parity_differs(
    counters: &mut [[u64; ROWS_PER_GROUP]; ENTRY_BITS],
    losses: &[u64; ROWS_PER_GROUP],
) {
    let mut carries: [u64; ROWS_PER_GROUP] = array::from_fn(|row| counters[0][row] ^ losses[row]);
    for bit_slice in counters {
        for (bits, carry) in bit_slice.iter_mut().zip(&mut carries) {
            let next_carry = *bits & *carry;
            *bits ^= *carry;
            *carry = next_carry;
        }
    }
}
