//! Openings, compared with an independent search and with the proved formulas.

use caniwin::{
    DISTANCES, Error, Kind, OPENINGS, Outcome, POSITIONS, Table, can_i_win, cases, probe_opening,
    reach,
};
use caniwin_gen::Search;
use caniwin_tables::OPENINGS_20;

#[test]
fn every_leetcode_case_matches_search() {
    let tables = [Table::new(&OPENINGS_20[..]).unwrap(), POSITIONS, DISTANCES];
    let mut search = Search::default();
    let mut win_count = 0;
    for (m, total) in cases(20) {
        let expected = search.can_i_win(m, total);
        assert_eq!(can_i_win(m, total), Ok(expected), "m = {m}, total = {total}");
        for table in tables {
            assert_eq!(table.can_i_win(m, total), Ok(expected), "m = {m}, total = {total}");
        }
        win_count += u32::from(expected);
    }
    assert_eq!(cases(20).count(), 6020);
    assert_eq!(win_count, 1222);
}

#[test]
fn random_openings_above_20_match_search() {
    let mut search = Search::default();
    let mut rng = fastrand::Rng::with_seed(464);
    for m in 21..=28 {
        // The search is fast for any total of a small game, but only for low totals of a large one.
        let max_total = if m <= 23 { reach(m) } else { 4 * m };
        for _ in 0..4 {
            let total = rng.i32(m + 1..=max_total);
            let expected = search.can_i_win(m, total);
            assert_eq!(can_i_win(m, total), Ok(expected), "m = {m}, total = {total}");
        }
    }
}

#[test]
fn proved_formulas_hold_inside_and_beyond_the_table() {
    // Up to m = 32 the table answers, which checks the formulas. Above it the formulas answer.
    for m in (1..=70).chain([999, 1000, 46_000]) {
        let sum = m * (m + 1) / 2;
        assert_eq!(can_i_win(m, m + 1), Ok(false), "m = {m}");
        assert_eq!(can_i_win(m, sum), Ok(m % 2 == 1), "m = {m}");
        if m % 2 == 0 {
            assert!((1..=m).all(|factor| can_i_win(m, factor * (m + 1)) == Ok(false)), "m = {m}");
        }
    }
}

#[test]
fn free_functions_match_table_methods() {
    let extremes = [i32::MIN, i32::MIN + 1, 1 << 16, i32::MAX - 1, i32::MAX];
    for m in (-2..70).chain(extremes) {
        for total in (-2..2500).chain(extremes) {
            assert_eq!(can_i_win(m, total), OPENINGS.can_i_win(m, total), "({m}, {total})");
            assert_eq!(probe_opening(m, total), OPENINGS.probe_opening(m, total), "({m}, {total})");
        }
    }
}

#[test]
fn only_trivial_and_proved_openings_are_answered_beyond_the_table() {
    assert_eq!(can_i_win(i32::MAX, i32::MAX), Ok(true));
    assert_eq!(can_i_win(i32::MAX, i32::MIN), Ok(true));
    assert_eq!(can_i_win(65535, i32::MAX), Ok(false));
    assert_eq!(OPENINGS.probe_opening(33, 562), Ok(Outcome::Draw));
    for (m, total) in [(33, 35), (33, 68), (33, 560), (65537, i32::MAX), (65536, i32::MAX)] {
        let expected = Error::NotCovered { m, kind: Kind::Openings, max: 32 };
        assert_eq!(can_i_win(m, total), Err(expected));
    }
}

#[test]
fn m_below_1_is_an_error() {
    for (m, total) in [(0, 0), (0, 5), (-1, -5), (i32::MIN, 1)] {
        assert_eq!(can_i_win(m, total), Err(Error::NoNumbers(m)));
    }
}

#[test]
fn reach_saturates_instead_of_overflowing() {
    assert_eq!(reach(-1), 0);
    assert_eq!(reach(65_535), 2_147_450_880);
    assert_eq!(reach(i32::MAX), i32::MAX);
}

#[test]
fn opening_bit_index_wraps_instead_of_panicking() {
    assert_eq!(caniwin::format::opening_bit_index(0, 0), u32::MAX as usize);
}

#[test]
fn reference_search_handles_m_of_0_and_64() {
    let mut search = Search::default();
    assert!(!search.can_i_win(64, 65));
    assert!(search.can_i_win(64, 67));
    assert!(!search.can_i_win(0, 1));
}
