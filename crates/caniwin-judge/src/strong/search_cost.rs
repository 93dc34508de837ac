//! Finds the totals for which a memoised search visits the most pools.
//!
//! The search is simulated for the 128 largest totals at once. The slack of a game is the sum of
//! `1..=m` minus its total, and bit `s` of a `SlackSet` stands for the game with slack `s`. Bit
//! `n - 1` of a pool stands for the number `n`.

use std::cmp::Reverse;

use crate::case::Case;

/// The largest `m` that is simulated, which takes 32 MiB.
const MAX_SIMULATED_M: i32 = 20;
/// The visits are counted on a sample of at most this many pools.
const MAX_SAMPLED_POOLS: usize = 1 << 14;
const CASES_PER_PICK_ORDER: usize = 2;

type SlackSet = u128;

/// Returns the index of the bit that a search tries next in a pool that is not empty.
type PickOrder = fn(usize) -> u32;
const SMALLEST_FIRST: PickOrder = usize::trailing_zeros;
const LARGEST_FIRST: PickOrder = usize::ilog2;

/// Returns the most expensive cases of `m`, in one list for each pick order.
///
/// Above [`MAX_SIMULATED_M`], the totals are scaled in proportion to the sum.
pub fn find_expensive_cases(m: i32) -> [Vec<Case>; 2] {
    let simulated_m = m.min(MAX_SIMULATED_M);
    let simulated_sum = caniwin::reach(simulated_m);
    let wins = solve_pools(simulated_m);
    [SMALLEST_FIRST, LARGEST_FIRST].map(|order| {
        let visits = simulate_search(&wins, order);
        let mut slacks: Vec<i32> = (0..simulated_sum.min(SlackSet::BITS as i32)).collect();
        slacks.sort_by_cached_key(|&slack| Reverse(count_sampled_visits(&visits, slack)));
        slacks
            .into_iter()
            .take(CASES_PER_PICK_ORDER)
            .map(|slack| Case {
                m,
                total: (simulated_sum - slack) * caniwin::reach(m) / simulated_sum,
            })
            .collect()
    })
}

fn count_sampled_visits(visits: &[SlackSet], slack: i32) -> usize {
    // An even step would sample only the pools without the number 1.
    let step = (visits.len() / MAX_SAMPLED_POOLS) | 1;
    visits.iter().step_by(step).filter(|&&slacks| slacks & (1 << slack) != 0).count()
}

/// Returns, for each pool, the games in which the player to move wins.
fn solve_pools(m: i32) -> Vec<SlackSet> {
    let mut wins: Vec<SlackSet> = vec![0; 1 << m];
    for pool in 0..wins.len() {
        wins[pool] = iterate_moves(pool, SMALLEST_FIRST)
            .fold(0, |won_games, step| won_games | step.ended_games | !wins[step.next_pool]);
    }
    wins
}

/// Returns, for each pool, the games whose search visits it. The search tries the picks in `order`
/// and stops at the first one that wins.
fn simulate_search(wins: &[SlackSet], order: PickOrder) -> Vec<SlackSet> {
    let mut visits: Vec<SlackSet> = vec![0; wins.len()];
    let full_pool = wins.len() - 1;
    visits[full_pool] = SlackSet::MAX;
    for pool in (0..=full_pool).rev() {
        let mut undecided_games = visits[pool];
        for step in iterate_moves(pool, order) {
            undecided_games &= !step.ended_games;
            visits[step.next_pool] |= undecided_games;
            undecided_games &= wins[step.next_pool];
        }
    }
    visits
}

/// The effect of one pick.
struct Move {
    next_pool: usize,
    /// The games in which the pick reaches the total.
    ended_games: SlackSet,
}

fn iterate_moves(pool: usize, order: PickOrder) -> impl Iterator<Item = Move> {
    let pool_sum: u32 = iterate_bits(pool, order).map(|bit| bit + 1).sum();
    iterate_bits(pool, order).map(move |bit| {
        // A game ends when the sum of the pool falls to its slack or below.
        let next_pool_sum = pool_sum - (bit + 1);
        Move {
            next_pool: pool ^ (1 << bit),
            ended_games: SlackSet::MAX.unbounded_shl(next_pool_sum),
        }
    })
}

fn iterate_bits(mut pool: usize, order: PickOrder) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if pool == 0 {
            return None;
        }
        let bit = order(pool);
        pool ^= 1 << bit;
        Some(bit)
    })
}
