//! Checks one slack of a table of distances against the recurrence, 64 pools at a time.
//!
//! A finished position has distance 0, and any other has 1 plus the distance of its best child. The
//! player to move prefers a child with an even distance, which the opponent loses, and of those the
//! shortest; or else the longest odd distance. A child's *rank* encodes that order in one byte, so the
//! best child is the one with the largest rank:
//!
//! ```text
//! rank = 255 - distance   if the distance is even
//! rank = distance         if it is odd
//! ```
//!
//! A *row* has one byte for each of the 64 pools that differ only in the *low numbers*, 1 to 6. The
//! loops over a row have no branches, so that they vectorise.

use std::array;

use caniwin::{Pool, Position, Table};

use crate::Error;

const LOW_NUMBER_COUNT: usize = 6;
const POOLS_PER_ROW: usize = 1 << LOW_NUMBER_COUNT;
/// The sum of the low numbers.
const MAX_LOW_SUM: i32 = 21;

type Row = [u8; POOLS_PER_ROW];

/// The length of the `scratch` argument of [`verify_recurrence`].
pub fn count_scratch_words(max: i32) -> u64 {
    (1u64 << max).next_multiple_of(POOLS_PER_ROW as u64) / size_of::<u64>() as u64
}

/// Checks the distance of each unfinished position at `slack`.
///
/// It visits the pools in mask order and keeps their ranks in `scratch`, so that the ranks of a pool's
/// children are already known.
pub fn verify_recurrence(
    table: &Table<&[u8]>,
    slack: i32,
    scratch: &mut [u64],
) -> Result<(), Error> {
    let (ranks, _) = bytemuck::cast_slice_mut::<u64, u8>(scratch).as_chunks_mut::<POOLS_PER_ROW>();
    let pool_count = POOLS_PER_ROW.min(1 << table.max());
    // A pool that the table does not cover is given the sum 0, and is treated as finished.
    let low_sums: Row = array::from_fn(|mask| match mask < pool_count {
        true => Pool::from_bits(mask as u64).sum() as u8,
        false => 0,
    });

    for row_index in 0..ranks.len() {
        let first_pool = Pool::from_bits((row_index as u64) << LOW_NUMBER_COUNT);
        // A pool is unfinished if its low numbers add up to at least this.
        let min_low_sum = (slack + 1 - first_pool.sum()).max(0);
        if min_low_sum > MAX_LOW_SUM {
            ranks[row_index] = [convert_distance_to_rank(0); POOLS_PER_ROW];
            continue;
        }
        let is_unfinished = |offset: usize| low_sums[offset] >= min_low_sum as u8;

        let mut entries = [0; POOLS_PER_ROW];
        let first_mask = first_pool.bits() as u32;
        table.read_distance_entries(first_mask, slack as u32, &mut entries[..pool_count])?;
        let stored: Row =
            array::from_fn(|offset| if is_unfinished(offset) { entries[offset] + 1 } else { 0 });
        ranks[row_index] = stored.map(convert_distance_to_rank);

        let best_ranks = find_best_child_ranks(ranks, row_index);
        let expected: Row = array::from_fn(|offset| {
            let distance = convert_rank_to_distance(best_ranks[offset]) + 1;
            if is_unfinished(offset) { distance } else { 0 }
        });
        if stored != expected
            && let Some(offset) =
                (0..POOLS_PER_ROW).find(|&offset| stored[offset] != expected[offset])
        {
            let pool = Pool::from_bits(first_pool.bits() + offset as u64);
            return Err(Error::WrongDistance {
                position: Position::new(pool, pool.sum() - slack),
                stored: stored[offset].into(),
                expected: expected[offset].into(),
            });
        }
    }
    Ok(())
}

#[inline(always)]
fn convert_distance_to_rank(distance: u8) -> u8 {
    if distance.is_multiple_of(2) { u8::MAX - distance } else { distance }
}

#[inline(always)]
fn convert_rank_to_distance(rank: u8) -> u8 {
    rank.min(u8::MAX - rank)
}

/// Entry i has the byte 255 for each pool of a row that holds the number `i + 1`, and 0 for the others.
const POOLS_WITH_LOW_NUMBER: [Row; LOW_NUMBER_COUNT] = {
    let mut table = [[0; _]; _];
    let mut bit_index = 0;
    while bit_index < LOW_NUMBER_COUNT {
        let mut mask = 0;
        while mask < POOLS_PER_ROW {
            table[bit_index][mask] = if mask >> bit_index & 1 == 1 { u8::MAX } else { 0 };
            mask += 1;
        }
        bit_index += 1;
    }
    table
};

/// Returns the largest rank among the children of each pool in the row at `row_index`.
#[inline(always)]
fn find_best_child_ranks(ranks: &[Row], row_index: usize) -> Row {
    let mut best_ranks = [0; POOLS_PER_ROW];

    let high_numbers = Pool::from_bits(row_index as u64);
    for number in high_numbers {
        let child_ranks = &ranks[high_numbers.without(number).bits() as usize];
        for offset in 0..POOLS_PER_ROW {
            best_ranks[offset] = best_ranks[offset].max(child_ranks[offset]);
        }
    }

    // Picking a low number leads to a pool at a fixed distance before this one, in the same row.
    let padded_row = [[0; POOLS_PER_ROW], ranks[row_index]];
    for (bit_index, has_number) in POOLS_WITH_LOW_NUMBER.iter().enumerate() {
        let child_ranks = &padded_row.as_flattened()[POOLS_PER_ROW - (1 << bit_index)..];
        for offset in 0..POOLS_PER_ROW {
            best_ranks[offset] = best_ranks[offset].max(child_ranks[offset] & has_number[offset]);
        }
    }
    best_ranks
}
