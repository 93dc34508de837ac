//! Opening valid tables: built-in, stored by earlier releases, and as `docs/format.md` specifies.

use std::{fs, io};

use caniwin::format::{HEADER_LEN, Layout};
use caniwin::{
    DISTANCES, FormatError, Kind, OPENINGS, Outcome, POSITIONS, Pool, Position, Table, cases,
};
use caniwin_tables::{DISTANCES_20, OPENINGS_20, OPENINGS_32, POSITIONS_20};
use twox_hash::XxHash64;

fn assert_answers_leetcode_cases(table: &Table<impl AsRef<[u8]> + Send + Sync>) {
    for (m, total) in cases(20) {
        assert_eq!(table.can_i_win(m, total), caniwin::can_i_win(m, total), "({m}, {total})");
    }
}

#[test]
fn built_in_tables_have_valid_checksums() {
    for (bytes, built_in) in
        [(&OPENINGS_32[..], OPENINGS), (&POSITIONS_20, POSITIONS), (&DISTANCES_20, DISTANCES)]
    {
        let validated = Table::new(bytes).unwrap();
        assert_eq!(validated.kind(), built_in.kind());
        for (m, total) in cases(33) {
            assert_eq!(validated.can_i_win(m, total), built_in.can_i_win(m, total));
        }
    }
}

#[test]
fn built_in_tables_are_within_their_size_limits() {
    assert!(OPENINGS_20.len() <= 300);
    assert!(OPENINGS_32.len() < 1000);
    assert!(POSITIONS_20.len() <= 3_000_000);
    assert!(DISTANCES_20.len() <= 6_500_000);
}

#[test]
fn unaligned_bytes_open() {
    let shifted_bytes = [&[0], &POSITIONS_20[..]].concat();
    assert_answers_leetcode_cases(&Table::new(&shifted_bytes[1..]).unwrap());
}

#[test]
fn read_opens_a_table_and_rejects_other_paths() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("table.ciw");
    fs::write(&path, &POSITIONS_20[..]).unwrap();
    assert_answers_leetcode_cases(&Table::read(&path).unwrap());

    fs::write(&path, "").unwrap();
    assert_eq!(Table::read(&path).unwrap_err().downcast().ok(), Some(FormatError::Empty));
    assert_eq!(Table::read(directory.path()).unwrap_err().kind(), io::ErrorKind::InvalidInput);
}

#[test]
#[expect(unsafe_code, reason = "memory mapping is unsafe")]
fn map_verifies_the_checksum_and_map_header_only_does_not() {
    let directory = tempfile::tempdir().unwrap();
    let map_both_ways = |file_name: &str, bytes: &[u8]| {
        let path = directory.path().join(file_name);
        fs::write(&path, bytes).unwrap();
        // SAFETY: the file is in a private directory, and is written only before it is mapped.
        unsafe { (Table::map(&path), Table::map_header_only(&path)) }
    };
    let get_format_error = |error: io::Error| error.downcast::<FormatError>().unwrap();

    let (verified, header_only) = map_both_ways("valid.ciw", &POSITIONS_20);
    assert_answers_leetcode_cases(&verified.unwrap());
    assert_answers_leetcode_cases(&header_only.unwrap());

    let mut damaged_bytes = POSITIONS_20.to_vec();
    *damaged_bytes.last_mut().unwrap() ^= 1;
    let (verified, header_only) = map_both_ways("damaged-padding.ciw", &damaged_bytes);
    assert!(matches!(get_format_error(verified.unwrap_err()), FormatError::Checksum { .. }));
    assert_answers_leetcode_cases(&header_only.unwrap());

    let (verified, header_only) = map_both_ways("truncated.ciw", &POSITIONS_20[..1000]);
    let expected = FormatError::Truncated { expected: POSITIONS_20.len() as u64, found: 1000 };
    assert_eq!(get_format_error(verified.unwrap_err()), expected);
    assert_eq!(get_format_error(header_only.unwrap_err()), expected);
}

/// Never regenerate these files: they represent the tables that users have stored.
#[test]
fn tables_of_every_released_format_version_open() {
    for (path, kind) in [
        ("tests/version-1/openings-10.ciw", Kind::Openings),
        ("tests/version-1/positions-10.ciw", Kind::Positions),
        ("tests/version-2/distances-10.ciw", Kind::Distances),
    ] {
        let table = Table::read(path).unwrap();
        assert_eq!(table.kind(), kind);
        assert_eq!(table.max(), 10);
        caniwin_gen::verify(&table, drop).unwrap();
    }
}

/// Reads the little-endian integer of `bit_count` bits at `start_bit`, one bit at a time.
fn read_bits(bytes: &[u8], start_bit: usize, bit_count: usize) -> usize {
    let read_bit = |index: usize| usize::from((bytes[index / 8] >> (index % 8)) & 1);
    (0..bit_count).map(|offset| read_bit(start_bit + offset) << offset).sum()
}

/// Returns a position's leaf entry by following `docs/format.md`, with no code of the crate.
fn read_leaf_entry_per_specification(file: &[u8], pool_mask: usize, slack: usize) -> usize {
    const LEVEL_OFFSETS: [usize; 4] = [20, 26, 32, 38];
    let read_field = |offset: usize, byte_count: usize| read_bits(file, offset * 8, byte_count * 8);

    let mut index_shift: usize = LEVEL_OFFSETS.iter().map(|&offset| read_field(offset, 1)).sum();
    let mut level_start = 52;
    let mut value = slack;
    for offset in LEVEL_OFFSETS {
        let index_bits = read_field(offset, 1);
        let entry_bits = read_field(offset + 1, 1);
        let node_count = read_field(offset + 2, 4);
        index_shift -= index_bits;
        let entry_index = (value << index_bits) + (pool_mask >> index_shift) % (1 << index_bits);
        value = read_bits(&file[level_start..], entry_index * entry_bits, entry_bits);
        level_start += ((node_count << index_bits) * entry_bits).div_ceil(8);
    }
    value
}

#[test]
fn headers_match_the_specification() {
    for (file, expected_prefix) in [
        (&OPENINGS_20[..], b"caniwin\0\x01\0\x00\x14"),
        (&POSITIONS_20, b"caniwin\0\x01\0\x01\x14"),
        (&DISTANCES_20, b"caniwin\0\x02\0\x02\x14"),
    ] {
        assert_eq!(&file[..12], expected_prefix);
        assert_eq!(file[12..20], (file.len() as u64 - 52).to_le_bytes());
        let checksum = XxHash64::oneshot(XxHash64::oneshot(0, &file[..44]), &file[52..]);
        assert_eq!(file[44..52], checksum.to_le_bytes());
    }
}

#[test]
fn tries_match_the_specification() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..10_000 {
        let pool_mask = rng.usize(1..1 << 20);
        let pool = Pool::from_bits(pool_mask as u64);
        let slack = rng.i32(0..pool.sum());
        let position = Position::new(pool, pool.sum() - slack);

        let entry = read_leaf_entry_per_specification(&POSITIONS_20, pool_mask, slack as usize);
        assert_eq!(POSITIONS.probe(position), Ok([Outcome::Win, Outcome::Loss][entry]));
        let entry = read_leaf_entry_per_specification(&DISTANCES_20, pool_mask, slack as usize);
        assert_eq!(DISTANCES.probe_distance(position), Ok(Some(entry as u32 + 1)));
    }
}

#[test]
fn opening_bits_match_the_specification() {
    let read_opening =
        |m: usize, total: usize| read_bits(&OPENINGS_20[52..], (m * m * m - m) / 6 + total - 1, 1);
    // The examples in LeetCode's problem statement.
    assert_eq!(read_opening(10, 11), 0);
    assert_eq!(read_opening(10, 1), 1);
}

#[test]
fn format_supports_openings_to_40() {
    let layout = Layout { kind: Kind::Openings, max: 40, levels: Default::default() };
    let mut bytes = vec![0xFF; HEADER_LEN + (40 * 41 * 42 / 6) / 8];
    layout.write_header(&mut bytes).unwrap();
    assert_eq!(Table::new(bytes).unwrap().can_i_win(40, 820), Ok(true));
}
