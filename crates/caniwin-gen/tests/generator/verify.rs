//! `verify` accepts every generated table, and rejects tables with wrong values.

use std::assert_matches;
use std::fmt::Debug;

use caniwin::format::{DISTANCE_ENTRY_BITS, HEADER_LEN, Layout, PADDING, opening_bit_index};
use caniwin::{Kind, Pool, Position, Table};
use caniwin_gen::{Error, limit, verify};

use crate::{ALL_KINDS, generate_bytes, generate_table};

fn assert_generated_table_verifies(kind: Kind, max: i32) {
    let table = generate_table(kind, max);
    assert_eq!((table.kind(), table.max()), (kind, max));
    assert_matches!(verify(&table, drop), Ok(()), "{kind} to m = {max}");
}

fn flip_bit(bytes: &mut [u8], bit_index: usize) {
    bytes[bit_index / 8] ^= 1 << (bit_index % 8);
}

/// Returns every unfinished position of the numbers `1..=max` that is not a draw.
fn iter_positions(max: i32) -> impl Iterator<Item = Position> {
    (0..1 << max)
        .map(Pool::from_bits)
        .flat_map(|pool| (1..=pool.sum()).map(move |remaining| Position::new(pool, remaining)))
}

#[test]
fn every_table_up_to_m_18_verifies() {
    for max in 1..=18 {
        for kind in ALL_KINDS {
            assert_generated_table_verifies(kind, max);
        }
    }
}

/// This also checks the bounds on node counts from which the memory plan is computed.
#[test]
#[ignore = "slow, and needs 1 GiB of memory"]
fn every_table_up_to_the_limit_verifies() {
    for kind in [Kind::Positions, Kind::Distances] {
        for max in 19..=limit(kind) {
            assert_generated_table_verifies(kind, max);
        }
    }
}

#[test]
fn positions_with_wider_nodes_verify_and_match_openings() {
    let openings = generate_table(Kind::Openings, 22);
    let positions = generate_table(Kind::Positions, 22);
    verify(&positions, drop).unwrap();
    for (m, total) in caniwin::cases(22) {
        assert_eq!(positions.can_i_win(m, total).unwrap(), openings.can_i_win(m, total).unwrap());
    }
}

#[test]
fn wrong_opening_with_valid_checksum_is_reported() {
    // The first player loses at a total of m + 1. The second case is beyond the search.
    for m in [10, 22] {
        let total = m + 1;
        let mut bytes = generate_bytes(Kind::Openings, m);
        flip_bit(&mut bytes[HEADER_LEN..], opening_bit_index(m, total));
        let layout = Layout { kind: Kind::Openings, max: m as u8, levels: Default::default() };
        layout.write_header(&mut bytes).unwrap();

        let error = verify(&Table::new(bytes).unwrap(), drop).unwrap_err();
        let expected =
            format!("wrong value: m = {m}, total = {total} is stored as true, expected false");
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn single_wrong_distance_with_correct_outcome_is_reported() {
    let max = 8;
    let correct_bytes = generate_bytes(Kind::Distances, max);
    let correct_table = Table::new(&correct_bytes).unwrap();

    // The last leaves occur only once. Bit 1 of an entry changes the distance by 2.
    let leaves_end_bit = (correct_bytes.len() - PADDING) * 8;
    let mut checked_count = 0;
    for entries_from_end in 1..=160 {
        let mut bytes = correct_bytes.clone();
        flip_bit(&mut bytes, leaves_end_bit - entries_from_end * DISTANCE_ENTRY_BITS as usize + 1);
        let table = Table::new_header_only(bytes).unwrap();
        let is_changed = |&position: &Position| {
            table.probe_distance(position) != correct_table.probe_distance(position)
        };
        let [changed_position] = iter_positions(max).filter(is_changed).collect::<Vec<_>>()[..]
        else {
            continue;
        };
        assert_eq!(table.probe(changed_position), correct_table.probe(changed_position));

        let Err(Error::WrongDistance { position, stored, expected }) = verify(&table, drop) else {
            panic!("the wrong distance of {changed_position:?} was not reported");
        };
        assert_eq!(position, changed_position);
        assert_eq!(table.probe_distance(position), Ok(Some(stored)));
        assert_eq!(correct_table.probe_distance(position), Ok(Some(expected)));
        checked_count += 1;
    }
    assert!(checked_count >= 10, "only {checked_count} flips changed exactly one distance");
}

/// Flips every third bit of a small table in turn, and asserts that `verify` fails if and only if the
/// flip changes a result of `probe`.
fn assert_verify_detects_changed_probes<T: PartialEq + Debug>(
    kind: Kind,
    probe: impl Fn(&Table<Vec<u8>>, Position) -> T,
) {
    let max = 8;
    let probe_all = |table: &Table<Vec<u8>>| -> Vec<T> {
        iter_positions(max).map(|position| probe(table, position)).collect()
    };
    let correct_bytes = generate_bytes(kind, max);
    let expected = probe_all(&Table::new(correct_bytes.clone()).unwrap());

    let mut wrong_value_count = 0;
    for bit_index in (HEADER_LEN * 8..correct_bytes.len() * 8).step_by(3) {
        let mut bytes = correct_bytes.clone();
        flip_bit(&mut bytes, bit_index);
        let table = Table::new_header_only(bytes).unwrap();
        let result = verify(&table, drop);
        assert_eq!(result.is_ok(), probe_all(&table) == expected, "bit {bit_index}: {result:?}");
        if let Err(Error::WrongPosition { .. } | Error::WrongDistance { .. }) = result {
            wrong_value_count += 1;
        }
    }
    assert!(wrong_value_count > 100);
}

#[test]
fn positions_fail_if_and_only_if_a_flipped_bit_changes_an_outcome() {
    assert_verify_detects_changed_probes(Kind::Positions, Table::probe);
}

#[test]
fn distances_fail_if_and_only_if_a_flipped_bit_changes_a_distance() {
    assert_verify_detects_changed_probes(Kind::Distances, Table::probe_distance);
}
