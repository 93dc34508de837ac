//! Truncated, corrupted and random tables: opening detects the damage, and no query panics.

use caniwin::format::{DISTANCE_ENTRY_BITS, HEADER_LEN, Layout, TrieLevel};
use caniwin::{FormatError, Kind, Label, Outcome, Pool, Position, Table};
use proptest::{prelude::*, test_runner::RngSeed};

const OPENINGS: &[u8] = include_bytes!("version-1/openings-10.ciw");
const POSITIONS: &[u8] = include_bytes!("version-1/positions-10.ciw");
const DISTANCES: &[u8] = include_bytes!("version-2/distances-10.ciw");
const VALID_TABLES: [&[u8]; 3] = [OPENINGS, POSITIONS, DISTANCES];

const VERSION_OFFSET: usize = 8;
const KIND_OFFSET: usize = 10;
const CHECKSUM_OFFSET: usize = 44;

#[test]
fn truncated_table_reports_its_length() {
    for bytes in VALID_TABLES {
        assert_eq!(Table::new(&bytes[..0]).unwrap_err(), FormatError::Empty);
        for len in 1..bytes.len() {
            let expected = if len < HEADER_LEN { HEADER_LEN } else { bytes.len() };
            assert_eq!(
                Table::new_header_only(&bytes[..len]).unwrap_err(),
                FormatError::Truncated { expected: expected as u64, found: len as u64 }
            );
        }
    }
}

#[test]
fn trailing_bytes_are_rejected() {
    for bytes in VALID_TABLES {
        assert_eq!(Table::new([bytes, b"\n"].concat()).unwrap_err(), FormatError::Trailing(1));
    }
}

#[test]
fn every_single_bit_flip_is_detected() {
    for valid_bytes in VALID_TABLES {
        for bit_index in 0..valid_bytes.len() * 8 {
            let mut bytes = valid_bytes.to_vec();
            bytes[bit_index / 8] ^= 1 << (bit_index % 8);
            let error = Table::new(&bytes).unwrap_err();
            match bit_index / 8 {
                0..VERSION_OFFSET => assert_eq!(error, FormatError::Foreign),
                VERSION_OFFSET..KIND_OFFSET => {
                    assert!(matches!(error, FormatError::Newer(_) | FormatError::Header));
                }
                KIND_OFFSET..CHECKSUM_OFFSET => {
                    assert!(matches!(error, FormatError::Header | FormatError::Checksum { .. }));
                }
                _ => {
                    assert!(matches!(error, FormatError::Checksum { .. }));
                    assert!(Table::new_header_only(&bytes).is_ok());
                }
            }
        }
    }
}

#[test]
fn newer_version_is_reported_before_truncation() {
    assert_eq!(Table::new(b"caniwin\0\x03\0").unwrap_err(), FormatError::Newer(3));
}

#[test]
fn version_must_match_kind() {
    for (valid_bytes, version) in [(OPENINGS, 2), (POSITIONS, 2), (DISTANCES, 1)] {
        let mut bytes = valid_bytes.to_vec();
        bytes[VERSION_OFFSET] = version;
        assert_eq!(Table::new_header_only(bytes).unwrap_err(), FormatError::Header);
    }
}

#[test]
fn leaf_entry_width_must_match_kind() {
    for (valid_bytes, version, kind) in
        [(POSITIONS, 2, Kind::Distances), (DISTANCES, 1, Kind::Positions)]
    {
        let mut bytes = valid_bytes.to_vec();
        bytes[VERSION_OFFSET] = version;
        bytes[KIND_OFFSET] = kind as u8;
        assert_eq!(Table::new_header_only(bytes).unwrap_err(), FormatError::Header);
    }
}

/// Runs every query on random arguments. Any result is acceptable: only a panic fails the test.
fn call_all_queries(table: &Table<Vec<u8>>, rng: &mut fastrand::Rng) {
    for _ in 0..50 {
        let pool = Pool::from_bits(rng.u64(..1 << table.max()) & rng.u64(..));
        let position = Position::new(pool, rng.i32(0..=pool.sum()));
        let _ = table.can_i_win(rng.i32(0..42), rng.i32(0..830));
        let _ = table.probe(position);
        let _ = table.probe_distance(position);
        let _ = table.probe_many(&[position], &mut [Outcome::Draw]);
        let _ = table.label_positions(&[position], &mut [Label::default()]);
        let _ = table.sound_pick(position);
        let _ = table.best_pick(position);
        let _ = table.analyze(position);
        let _ = table.read_leaf_bits(rng.u32(..), rng.u32(..300));
        let _ = table.read_distance_entries(rng.u32(..), rng.u32(..300), &mut [0; 40]);
    }
}

/// Generates a small trie level. Narrow entries are favoured, because they more often point inside
/// the next level.
fn generate_trie_level() -> impl Strategy<Value = TrieLevel> {
    (0..=6u8, prop_oneof![0..=5u8, 0..=32u8], 1..40u32).prop_map(
        |(index_bits, entry_bits, node_count)| TrieLevel { index_bits, entry_bits, node_count },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(464),
        failure_persistence: None,
        cases: 500,
        ..ProptestConfig::default()
    })]

    #[test]
    fn modified_header_never_causes_a_panic(
        edits in prop::collection::vec((VERSION_OFFSET..HEADER_LEN, any::<u8>()), 1..4),
        seed: u64,
    ) {
        for valid_bytes in VALID_TABLES {
            let mut bytes = valid_bytes.to_vec();
            for &(offset, byte) in &edits {
                bytes[offset] = byte;
            }
            match Table::new_header_only(bytes) {
                Ok(table) => call_all_queries(&table, &mut fastrand::Rng::with_seed(seed)),
                Err(error) => prop_assert_ne!(error, FormatError::Foreign),
            }
        }
    }

    #[test]
    fn random_body_with_valid_checksum_never_causes_a_panic(
        mut levels in prop::array::uniform4(generate_trie_level()),
        seed: u64,
    ) {
        let mut rng = fastrand::Rng::with_seed(seed);
        // At least one index bit, so that `max` can be 1 or more.
        levels[3].index_bits += 1;
        let total_index_bits: u8 = levels.iter().map(|level| level.index_bits).sum();
        let max = rng.u8(1..=total_index_bits.min(Kind::Distances.limit() as u8));
        levels[0].node_count = caniwin::reach(max.into()) as u32;

        for (kind, entry_bits) in [(Kind::Positions, 1), (Kind::Distances, DISTANCE_ENTRY_BITS)] {
            levels[3].entry_bits = entry_bits;
            let layout = Layout { kind, max, levels };
            let mut bytes = vec![0; HEADER_LEN + layout.body_len().unwrap() as usize];
            rng.fill(&mut bytes);
            layout.write_header(&mut bytes).unwrap();
            call_all_queries(&Table::new(bytes).unwrap(), &mut rng);
        }
    }
}
