//! Checks one slack of a table of positions against the recurrence, 64 pools at a time.
//!
//! A word has one bit for each of the 64 pools that differ only in the *low numbers*, 1 to 6.

use std::array;

use caniwin::{Pool, Position, Table};

use crate::Error;

const LOW_NUMBER_COUNT: usize = 6;
/// The sum of the low numbers.
const MAX_LOW_SUM: usize = 21;

/// The length of the `losses` argument of [`verify_recurrence`].
pub fn count_scratch_words(max: i32) -> u64 {
    (1u64 << max).div_ceil(64)
}

/// Checks that each unfinished position at `slack` is lost if and only if no pick leaves a loss.
///
/// It visits the pools in mask order, so a pool's children are already in `losses`. A bit of `losses`
/// is what the reader answers: the stored bit, or a loss if nothing remains.
pub fn verify_recurrence(
    table: &Table<&[u8]>,
    slack: i32,
    losses: &mut [u64],
) -> Result<(), Error> {
    let covered_pools = select_low_pools(|pool| pool.largest() <= table.max());
    let pools_with_number: [u64; LOW_NUMBER_COUNT] =
        array::from_fn(|bit_index| select_low_pools(|pool| pool.bits() >> bit_index & 1 == 1));
    let pools_by_max_sum: [u64; MAX_LOW_SUM + 1] =
        array::from_fn(|max_sum| select_low_pools(|pool| pool.sum() <= max_sum as i32));

    for word_index in 0..losses.len() {
        let first_pool = Pool::from_bits((word_index as u64) << LOW_NUMBER_COUNT);
        let finished_pools = match usize::try_from(slack - first_pool.sum()) {
            Ok(max_sum) => pools_by_max_sum[max_sum.min(MAX_LOW_SUM)],
            Err(_) => 0,
        };
        let unfinished_pools = covered_pools & !finished_pools;
        let lost_pools = read_losses(table, first_pool, slack, unfinished_pools)? | finished_pools;
        losses[word_index] = lost_pools;
        if unfinished_pools == 0 {
            continue;
        }

        let mut won_pools = 0;
        for (bit_index, pools) in pools_with_number.iter().enumerate() {
            won_pools |= lost_pools << (1 << bit_index) & pools;
        }
        let high_numbers = Pool::from_bits(word_index as u64);
        for number in high_numbers {
            won_pools |= losses[high_numbers.without(number).bits() as usize];
        }

        let wrong_pools = !(lost_pools ^ won_pools) & unfinished_pools;
        if let Some(bit_index) = wrong_pools.lowest_one() {
            let pool = Pool::from_bits(first_pool.bits() + u64::from(bit_index));
            let position = Position::new(pool, pool.sum() - slack);
            return Err(Error::WrongPosition { position, stored: table.probe(position)? });
        }
    }
    Ok(())
}

/// Returns a word with a set bit for each pool of low numbers that satisfies `predicate`.
fn select_low_pools(predicate: impl Fn(Pool) -> bool) -> u64 {
    (0..64).map(|mask| u64::from(predicate(Pool::from_bits(mask))) << mask).sum()
}

/// Returns the stored bits of `selected_pools`, in the word that starts at `first_pool`.
fn read_losses(
    table: &Table<&[u8]>,
    first_pool: Pool,
    slack: i32,
    selected_pools: u64,
) -> Result<u64, Error> {
    let mut losses = 0;
    let mut unread_pools = selected_pools;
    while let Some(offset) = unread_pools.lowest_one() {
        let (bits, bit_count) =
            table.read_leaf_bits(first_pool.bits() as u32 + offset, slack as u32)?;
        let read_pools = ((1 << bit_count) - 1) << offset;
        losses |= u64::from(bits) << offset & read_pools;
        unread_pools &= !read_pools;
    }
    Ok(losses & selected_pools)
}
