//! Compares tables of distances with a minimax search that shares no code with the generator.

use caniwin::{Kind, Outcome, Pool, Position, Table, reach};

use crate::generate_table;

/// Returns the number of picks in perfect play. The pool must add up to at least `remaining`.
///
/// `memo` is indexed by pool mask, and is valid for one value of `sum(pool) - remaining`.
fn search_distance(memo: &mut [Option<u8>], pool_mask: u32, remaining: i32) -> u8 {
    if remaining <= 0 {
        return 0;
    }
    if let Some(distance) = memo[pool_mask as usize] {
        return distance;
    }
    let mut shortest_win: Option<u8> = None;
    let mut longest_loss = 0;
    for number in 1..=pool_mask.bit_width() {
        let bit = 1 << (number - 1);
        if pool_mask & bit == 0 {
            continue;
        }
        let distance = 1 + search_distance(memo, pool_mask ^ bit, remaining - number as i32);
        // Whoever makes the last pick wins.
        if distance % 2 == 1 {
            shortest_win = Some(shortest_win.map_or(distance, |shortest| shortest.min(distance)));
        } else {
            longest_loss = longest_loss.max(distance);
        }
    }
    let distance = shortest_win.unwrap_or(longest_loss);
    memo[pool_mask as usize] = Some(distance);
    distance
}

fn assert_matches_search(table: &Table<Vec<u8>>, memo: &mut [Option<u8>], pool: Pool, slack: i32) {
    let remaining = pool.sum() - slack;
    let position = Position::new(pool, remaining);
    let expected = u32::from(search_distance(memo, pool.bits() as u32, remaining));
    assert_eq!(table.probe_distance(position), Ok(Some(expected)), "{position:?}");
    let expected_outcome = if expected % 2 == 1 { Outcome::Win } else { Outcome::Loss };
    assert_eq!(table.probe(position), Ok(expected_outcome), "{position:?}");
}

/// Compares, at each of `slack_count` random slacks, the largest pool and 10,000 random pools.
fn assert_samples_match_search(max: i32, slack_count: usize) {
    let table = generate_table(Kind::Distances, max);
    let mut rng = fastrand::Rng::with_seed(max as u64);
    for _ in 0..slack_count {
        // From `reach(max - 1)` on, one pick wins every position.
        let slack = rng.i32(0..reach(max - 1));
        let mut memo = vec![None; 1 << max];
        assert_matches_search(&table, &mut memo, Pool::up_to(max).unwrap(), slack);
        for _ in 0..10_000 {
            // Each number is free with probability 3/4, so that few games are finished.
            let pool = Pool::from_bits(rng.u64(..1 << max) | rng.u64(..1 << max));
            assert_matches_search(&table, &mut memo, pool, slack);
        }
    }
}

#[test]
fn every_distance_up_to_m_14_matches_minimax() {
    for max in 1..=14 {
        let table = generate_table(Kind::Distances, max);
        for slack in 0..reach(max) {
            let mut memo = vec![None; 1 << max];
            for pool in (0..1 << max).map(Pool::from_bits) {
                assert_matches_search(&table, &mut memo, pool, slack);
            }
        }
    }
}

#[test]
fn sampled_distances_up_to_m_20_match_minimax() {
    for max in 15..=20 {
        assert_samples_match_search(max, 8);
    }
}

#[test]
#[ignore = "slow, and needs 1 GiB of memory"]
fn sampled_distances_up_to_m_24_match_minimax() {
    for max in 21..=24 {
        assert_samples_match_search(max, 6);
    }
}
