//! Pools, positions, and probes of their outcomes.

use caniwin::{Error, Kind, OPENINGS, Outcome, POSITIONS, Pick, Pool, Position, ProbeError, Table};
use caniwin_gen::Search;

#[test]
fn pool_operations_match_a_list_of_numbers() {
    let mut rng = fastrand::Rng::with_seed(1);
    let random_masks = (0..2000).map(|_| rng.u64(..) >> rng.u32(..64));
    for mask in random_masks.chain([0, u64::MAX, 1 << 63]) {
        let numbers: Vec<i32> = (1..=64).filter(|number| (mask >> (number - 1)) & 1 == 1).collect();
        let pool = Pool::of(&numbers).unwrap();
        assert_eq!(pool.bits(), mask);
        assert_eq!(pool.sum(), numbers.iter().sum::<i32>());
        assert_eq!(pool.largest(), numbers.last().copied().unwrap_or(0));
        assert!(pool.iter().map(Pick::get).eq(numbers.iter().copied()));
        assert!(pool.descending().map(Pick::get).eq(numbers.into_iter().rev()));
    }
}

fn assert_probe_matches_search(search: &mut Search, pool: Pool, remaining: i32) {
    let expected = if remaining == 0 {
        Outcome::Loss
    } else if remaining > pool.iter().map(Pick::get).sum() {
        Outcome::Draw
    } else {
        Outcome::win_if(search.wins(pool, remaining))
    };
    let position = Position::new(pool, remaining);
    assert_eq!(POSITIONS.probe(position), Ok(expected), "{position:?}");
}

#[test]
fn every_position_to_12_matches_search() {
    let mut search = Search::default();
    for pool in (0..1 << 12).map(Pool::from_bits) {
        for remaining in 0..=80 {
            assert_probe_matches_search(&mut search, pool, remaining);
        }
    }
}

#[test]
fn random_positions_to_20_match_search() {
    let mut search = Search::default();
    let mut rng = fastrand::Rng::with_seed(2);
    for iteration in 0..3000 {
        // Every second pool is denser than a uniform sample.
        let extra_mask = if iteration % 2 == 0 { rng.u64(..1 << 20) } else { 0 };
        let pool = Pool::from_bits(rng.u64(..1 << 20) | extra_mask);
        assert_probe_matches_search(&mut search, pool, rng.i32(0..=pool.sum() + 1));
    }
}

#[test]
fn loss_count_to_20_matches_the_known_count() {
    let table = Table::new(&caniwin_tables::POSITIONS_20).unwrap();
    let mut position_count = 0;
    let mut loss_count = 0;
    for pool in (0..1 << 20).map(Pool::from_bits) {
        for remaining in 1..=pool.sum() {
            let outcome = table.probe(Position::new(pool, remaining));
            position_count += 1;
            loss_count += u32::from(outcome == Ok(Outcome::Loss));
        }
    }
    assert_eq!(position_count, 110_100_480);
    assert_eq!(loss_count, 28_788_818);
}

#[test]
fn passing_the_total_ends_the_game() {
    let position = Position::after(5, 6, &[4, 5]).unwrap();
    assert_eq!(position, Position::new(Pool::up_to(3).unwrap(), i32::MIN));
    assert!(position.is_over());
    assert_eq!(POSITIONS.probe(position), Ok(Outcome::Loss));
}

#[test]
fn only_trivial_positions_are_answered_beyond_the_table() {
    let probe = |m, total| POSITIONS.probe(Position::opening(m, total).unwrap());
    assert_eq!(probe(64, 64), Ok(Outcome::Win));
    assert_eq!(probe(64, 0), Ok(Outcome::Loss));
    assert_eq!(probe(64, i32::MAX), Ok(Outcome::Draw));
    assert_eq!(probe(21, 22), Err(Error::NotCovered { m: 21, kind: Kind::Positions, max: 20 }));
    assert_eq!(OPENINGS.probe(Position::opening(5, 9).unwrap()), Err(Error::OpeningsOnly));
}

#[test]
fn coverage_depends_on_the_free_numbers_not_on_m() {
    assert_eq!(POSITIONS.probe(Position::after(21, 42, &[21]).unwrap()), Ok(Outcome::Loss));
}

#[test]
fn position_round_trips_through_serde() {
    let position = Position::after(4, 9, &[3]).unwrap();
    let json = serde_json::to_string(&position).unwrap();
    assert_eq!(json, r#"{"pool":11,"remaining":6}"#);
    assert_eq!(serde_json::from_str::<Position>(&json).unwrap(), position);
    assert!(serde_json::from_str::<Pick>("0").is_err());
}

#[test]
fn bulk_probes_match_single_probes() {
    const COUNT: usize = 3000;
    let mut rng = fastrand::Rng::with_seed(5);
    let mut pool_masks: Vec<u64> = (0..COUNT).map(|_| rng.u64(..1 << 20)).collect();
    let mut remaining: Vec<i32> = (0..COUNT).map(|_| rng.i32(-5..150)).collect();
    // Three trivial positions, of which the first is beyond the table.
    pool_masks[700] = u64::MAX;
    remaining[700..703].copy_from_slice(&[64, i32::MIN, i32::MAX]);
    let positions: Vec<_> = (0..COUNT)
        .map(|index| Position::new(Pool::from_bits(pool_masks[index]), remaining[index]))
        .collect();
    let expected: Vec<_> =
        positions.iter().map(|&position| POSITIONS.probe(position).unwrap()).collect();

    let mut outcomes = vec![Outcome::Draw; COUNT];
    POSITIONS.probe_many(&positions, &mut outcomes).unwrap();
    assert_eq!(outcomes, expected);

    outcomes.fill(Outcome::Draw);
    POSITIONS.probe_masks(&pool_masks, &remaining, &mut outcomes).unwrap();
    assert_eq!(outcomes, expected);
}

#[test]
fn bulk_probe_reports_the_index_of_the_first_error() {
    let mut positions = [Position::opening(10, 11).unwrap(); 3000];
    positions[2500] = Position::opening(22, 30).unwrap();
    let mut outcomes = [Outcome::Draw; 3000];

    let error = Error::NotCovered { m: 22, kind: Kind::Positions, max: 20 };
    let result = POSITIONS.probe_many(&positions, &mut outcomes);
    assert_eq!(result, Err(ProbeError { index: 2500, error }));
    assert_eq!(outcomes[..2500], [Outcome::Loss; 2500]);

    let result = POSITIONS.probe_many(&positions, &mut []);
    assert_eq!(result, Err(ProbeError { index: 0, error: Error::UnequalLengths }));
    let result = OPENINGS.probe_many(&positions, &mut outcomes);
    assert_eq!(result, Err(ProbeError { index: 0, error: Error::OpeningsOnly }));
}
