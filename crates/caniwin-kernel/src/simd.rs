//! Solves blocks of pools, one block in each lane of a SIMD vector.
//!
//! A position is a pool and an amount remaining, and its slack is `sum(pool) - remaining`. A pick
//! lowers both terms by the same number, so a whole game is played at one slack, and neither m nor
//! the total appears in the recurrence. The [terminal](crate::terminal) pools are won outright: in
//! LeetCode's game, those whose largest number is at least the amount remaining. Any other pool is
//! won if and only if some pick leaves a loss:
//!
//! ```text
//! lost(pool) = not terminal(pool)  and  no x in pool has lost(pool - x)
//! ```
//!
//! Finished games are terminal too. They count as wins, which affects no result, because only
//! terminal pools lead to them.
//!
//! Blocks of one layer never read each other, nor do blocks of different planes. So each block takes
//! one 64-bit lane, whose bits are the 64 pools that differ only in the first six cards (see
//! [`crate::block_layout`]). The steps are:
//!
//! 1. in each block, start from the terminal pools, and OR in the losses of the same rows in each
//!    child block, which has one high card fewer;
//! 2. for each group of rows, transpose, so that a vector holds one row of every block;
//! 3. OR in the losses of each row of the same block with one row card fewer;
//! 4. transpose again, so that a vector holds one byte of every word, and resolve the picks of the
//!    cards 4 to 6 between vectors, and of the cards 1 to 3 by table lookups;
//! 5. undo both transpositions.

use std::{mem, ops::Range};

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u64x8};
use prefetch_index::prefetch_index;

use crate::block_layout::{Block, GROUPS_PER_STRIPE, ROW_SCHEDULE, ROWS_PER_GROUP, RowGroup};
use crate::layer::SolvedBlock;
use crate::terminal::TerminalMask;

/// One vector for each row of a group, or for each byte of a word.
type Tile<S> = [<S as Simd>::u64s; ROWS_PER_GROUP];

/// The number of values of a `u8` rank, so that indexing by rank needs no bounds check.
const RANK_COUNT: usize = 256;

/// Builds an array by evaluating an expression for each index of a tile. The indices are constants
/// in the expansion, which keeps a tile in registers; with a loop, the compiler leaves it in memory.
macro_rules! unroll_tile {
    ($index:ident => $value:expr) => {
        unroll_tile!($index => $value; 0 1 2 3 4 5 6 7)
    };
    ($index:ident => $value:expr; $($literal:literal)*) => {
        [$({ let $index: usize = $literal; $value }),*]
    };
}

/// One block to solve.
pub struct BlockTask<'a> {
    pub terminal_mask: TerminalMask<'a>,
    /// The range of this block's children in the `children` argument of [`solve_blocks`].
    pub child_range: Range<usize>,
}

/// Returns how many blocks are solved at once with the instructions of `simd_level`: 2, 4 or 8.
pub fn get_lane_count(simd_level: Level) -> usize {
    fn get_native_lane_count<S: Simd>(_: S) -> usize {
        S::u64s::LEN
    }
    dispatch!(simd_level, simd => get_native_lane_count(simd))
}

/// Solves up to [`get_lane_count`] `tasks` into `blocks`. It writes the stripes from the smallest
/// `first_stripe` of the tasks up to `end_stripe`.
pub fn solve_blocks(
    simd_level: Level,
    tasks: &[BlockTask<'_>],
    children: &[SolvedBlock<'_>],
    end_stripe: usize,
    blocks: &mut [Block],
) {
    dispatch!(simd_level, simd => solve_blocks_with(simd, tasks, children, end_stripe, blocks));
}

// Every function below is inlined into `dispatch!`, which compiles it once for each SIMD level.

#[inline(always)]
fn solve_blocks_with<S: Simd>(
    simd: S,
    tasks: &[BlockTask<'_>],
    children: &[SolvedBlock<'_>],
    end_stripe: usize,
    blocks: &mut [Block],
) {
    let lane_count = S::u64s::LEN;
    let first_stripe =
        tasks.iter().map(|task| task.terminal_mask.first_stripe).min().unwrap_or(end_stripe);
    // One block at a time, because memory serves a few long streams faster than many short ones.
    for (task, block) in tasks.iter().zip(&mut *blocks) {
        let children = &children[task.child_range.clone()];
        for stripe_index in first_stripe..end_stripe {
            gather_wins(simd, &task.terminal_mask, children, stripe_index, block);
        }
    }

    // The losses of the current popcount's rows and of the previous popcount's, indexed by rank.
    // Skipped rows hold no loss, and stay zero.
    let mut row_buffers = [[S::u64s::splat(simd, 0); RANK_COUNT]; 2];
    let [mut current_rows, mut previous_rows] = row_buffers.each_mut();
    let stripes = ROW_SCHEDULE.groups.chunks(GROUPS_PER_STRIPE);

    for (stripe_index, groups) in stripes.enumerate().take(end_stripe).skip(first_stripe) {
        for (group_index, group) in (0..GROUPS_PER_STRIPE).zip(groups) {
            if group.index_in_popcount == 0 {
                mem::swap(&mut current_rows, &mut previous_rows);
            }
            // A block's rows take `ROWS_PER_GROUP / lane_count` vectors, which are `lane_count` apart
            // in the tile.
            let wins = unroll_tile!(index => {
                let block = blocks.get(index % lane_count);
                let rows = block.map_or(&[0; _], |block| &block[stripe_index][group_index]);
                S::u64s::from_slice(simd, &rows[index - index % lane_count..][..lane_count])
            });
            let losses = solve_rows(simd, group, previous_rows, transpose_words(simd, wins));

            // The remainder changes no index. It lets the compiler omit the bounds checks.
            let first_rank = usize::from(group.index_in_popcount) % (RANK_COUNT / ROWS_PER_GROUP)
                * ROWS_PER_GROUP;
            unroll_tile!(row => current_rows[first_rank + row] = losses[row]);

            let losses = transpose_words(simd, losses);
            unroll_tile!(index => if let Some(block) = blocks.get_mut(index % lane_count) {
                let rows = &mut block[stripe_index][group_index];
                losses[index].store_slice(&mut rows[index - index % lane_count..][..lane_count]);
            });
        }
    }
}

/// Prefetches the stripe after `stripe_index`. A longer prefetch distance is slower.
#[inline(always)]
fn prefetch_next_stripe(block: &Block, stripe_index: usize) {
    for group_index in 0..GROUPS_PER_STRIPE {
        prefetch_index(block.as_flattened(), (stripe_index + 1) * GROUPS_PER_STRIPE + group_index);
    }
}

/// Sets, in one stripe of `block`, the bits of the pools that are terminal or are won by picking a
/// high card.
#[inline(always)]
fn gather_wins<S: Simd>(
    simd: S,
    terminal_mask: &TerminalMask<'_>,
    children: &[SolvedBlock<'_>],
    stripe_index: usize,
    block: &mut Block,
) {
    prefetch_next_stripe(block, stripe_index);
    let mut wins = [u64x8::splat(simd, 0); GROUPS_PER_STRIPE];
    if let Some(terminal_stripe) = terminal_mask.compute_stripe(stripe_index) {
        for (group_wins, terminal_rows) in wins.iter_mut().zip(&terminal_stripe) {
            *group_wins = u64x8::from_slice(simd, terminal_rows);
        }
    }
    for &SolvedBlock { first_stripe, stripes } in children {
        if stripe_index >= first_stripe {
            prefetch_next_stripe(stripes, stripe_index);
            for (group_wins, child_losses) in wins.iter_mut().zip(&stripes[stripe_index]) {
                *group_wins |= u64x8::from_slice(simd, child_losses);
            }
        }
    }
    for (group_wins, rows) in wins.iter().zip(&mut block[stripe_index]) {
        group_wins.store_slice(rows);
    }
}

/// Solves the four pools that differ only in the cards 1 and 2. The index has a set bit for each
/// pool that is already known to be won, and the entry has a set bit for each lost pool.
const NIBBLE_LOSSES: [u8; 16] = {
    let mut table = [0; 16];
    let mut wins = 0;
    while wins < 16 {
        let lost_with_neither = !wins & 1;
        let lost_with_first = !(wins >> 1 | lost_with_neither) & 1;
        let lost_with_second = !(wins >> 2 | lost_with_neither) & 1;
        let lost_with_both = !(wins >> 3 | lost_with_first | lost_with_second) & 1;
        table[wins as usize] =
            lost_with_neither | lost_with_first << 1 | lost_with_second << 2 | lost_with_both << 3;
        wins += 1;
    }
    table
};

/// Returns the losses in the rows of `group`, given the `wins` from [`gather_wins`] and the losses in
/// the rows of the previous popcount.
#[inline(always)]
fn solve_rows<S: Simd>(
    simd: S,
    group: &RowGroup,
    previous_rows: &[S::u64s; RANK_COUNT],
    mut wins: Tile<S>,
) -> Tile<S> {
    for child_ranks in &group.child_ranks {
        wins = unroll_tile!(row => wins[row] | previous_rows[usize::from(child_ranks[row])]);
    }

    const LOW_NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
    let low_table =
        S::u64s::from_bytes(S::u8s::block_splat(u8x16::from_slice(simd, &NIBBLE_LOSSES)));
    let high_table = low_table << 4;
    // The cards 4 to 6 select the byte. Each byte's wins are replaced by its losses, after those of
    // the bytes with one card fewer.
    let mut bytes = transpose_bytes::<S>(wins);
    unroll_tile!(byte => {
        let wins = bytes[byte] | bytes[byte & !1] | bytes[byte & !2] | bytes[byte & !4];
        // Card 3 selects the nibble.
        let low_losses = low_table.swizzle_dyn_within_blocks((wins & LOW_NIBBLES).to_bytes());
        let high_wins = wins >> 4 & LOW_NIBBLES | low_losses;
        bytes[byte] = low_losses | high_table.swizzle_dyn_within_blocks(high_wins.to_bytes());
    });
    transpose_bytes::<S>(bytes)
}

/// Exchanges the index of a lane with the low bits of the index of its vector.
#[inline(always)]
fn transpose_words<S: Simd>(simd: S, tile: Tile<S>) -> Tile<S> {
    /// Exchanges the bit of value `BIT` between the lane index and the vector index.
    #[inline(always)]
    fn exchange_bit<S: Simd, const BIT: usize>(simd: S, tile: Tile<S>) -> Tile<S> {
        let low_mask = S::u64s::from_fn(simd, |lane| if lane & BIT == 0 { u64::MAX } else { 0 });
        unroll_tile!(index => match index & BIT {
            _ if BIT >= S::u64s::LEN => tile[index],
            0 => tile[index] & low_mask | tile[index ^ BIT].rotate_elements_right::<BIT>() & !low_mask,
            _ => tile[index] & !low_mask | tile[index ^ BIT].rotate_elements_left::<BIT>() & low_mask,
        })
    }
    exchange_bit::<S, 4>(simd, exchange_bit::<S, 2>(simd, exchange_bit::<S, 1>(simd, tile)))
}

/// Exchanges the index of a byte in its word with the index of its vector.
#[inline(always)]
fn transpose_bytes<S: Simd>(tile: Tile<S>) -> Tile<S> {
    /// Exchanges the bit of value `BIT` between the byte index and the vector index.
    #[inline(always)]
    fn exchange_bit<S: Simd, const BIT: usize>(tile: Tile<S>) -> Tile<S> {
        let shift = 8 * BIT as u32;
        // Alternating runs of `shift` ones and `shift` zeros, starting with ones.
        let low_mask = u64::MAX / ((1 << shift) + 1);
        unroll_tile!(index => match index & BIT {
            0 => tile[index] & low_mask | tile[index ^ BIT] << shift & !low_mask,
            _ => tile[index] & !low_mask | tile[index ^ BIT] >> shift & low_mask,
        })
    }
    exchange_bit::<S, 4>(exchange_bit::<S, 2>(exchange_bit::<S, 1>(tile)))
}
