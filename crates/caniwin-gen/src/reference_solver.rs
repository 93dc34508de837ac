//! A memoised game-tree search that shares no code with the kernel.

use caniwin::{Pool, reach};
use foldhash::HashMap;

/// The largest number for which the memo is an array, which then takes 4 GiB. For larger numbers it
/// is a hash map of the pools that the search visits.
const MAX_NUMBER_FOR_ARRAY_MEMO: i32 = if usize::BITS > 32 { 32 } else { 30 };

/// Answers one query at a time by searching the game tree.
///
/// It is the independent check of the tables, and the baseline in their benchmarks. Up to m = 32, it
/// allocates one byte for every subset of the numbers.
///
/// ```
/// let mut search = caniwin_gen::Search::default();
/// assert!(!search.can_i_win(10, 11));
/// ```
#[derive(Debug, Default)]
pub struct Search {
    /// For each pool mask, whether the player to move wins, if the current search has visited it.
    memo: Vec<Option<bool>>,
}

impl Search {
    /// Returns whether the first player can force a win with the numbers `1..=m`, as LeetCode defines
    /// it. `m` may be up to 64, but time and memory grow exponentially with it.
    pub fn can_i_win(&mut self, m: i32, total: i32) -> bool {
        if total <= m.max(0) {
            return true;
        }
        total <= reach(m) && Pool::up_to(m).is_ok_and(|pool| self.wins(pool, total))
    }

    /// Returns whether the player to move can force a win. `remaining` must be at least 1.
    pub fn wins(&mut self, pool: Pool, remaining: i32) -> bool {
        if pool.iter().map(|pick| pick.get()).sum::<i32>() < remaining {
            return false;
        }
        if pool.largest() >= remaining {
            return true;
        }
        if pool.largest() > MAX_NUMBER_FOR_ARRAY_MEMO {
            return search_is_won(&mut HashMap::default(), pool.bits(), remaining);
        }
        self.memo.clear();
        self.memo.resize(1 << pool.largest(), None);
        search_is_won(&mut self.memo[..], pool.bits(), remaining)
    }
}

/// The results of one search, keyed by pool mask. The mask determines the amount remaining.
trait Memo {
    fn get_entry(&mut self, pool_mask: u64) -> &mut Option<bool>;
}

impl Memo for [Option<bool>] {
    fn get_entry(&mut self, pool_mask: u64) -> &mut Option<bool> {
        &mut self[pool_mask as usize]
    }
}

impl Memo for HashMap<u64, Option<bool>> {
    fn get_entry(&mut self, pool_mask: u64) -> &mut Option<bool> {
        self.entry(pool_mask).or_default()
    }
}

/// Returns whether the player to move wins a position in which no single pick reaches the total.
fn search_is_won(memo: &mut (impl Memo + ?Sized), pool_mask: u64, remaining: i32) -> bool {
    let mut untried_picks = pool_mask;
    let mut is_won = false;
    while untried_picks != 0 && !is_won {
        let pick_bit = untried_picks.isolate_lowest_one();
        untried_picks -= pick_bit;
        let child_mask = pool_mask - pick_bit;
        let child_remaining = remaining - (pick_bit.trailing_zeros() as i32 + 1);

        let largest_reply = child_mask.bit_width() as i32;
        if largest_reply < child_remaining {
            let memoised = *memo.get_entry(child_mask);
            is_won = !memoised.unwrap_or_else(|| search_is_won(memo, child_mask, child_remaining));
        }
    }
    *memo.get_entry(pool_mask) = Some(is_won);
    is_won
}
