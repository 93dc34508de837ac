//! `verify` and the `--table` option.

use caniwin::Kind;
use caniwin::format::{DISTANCE_ENTRY_BITS, HEADER_LEN, Layout, TrieLevel};
use caniwin_tables::OPENINGS_20;

use crate::table_directory::TableDirectory;

/// Returns a table of openings with a valid checksum and a wrong value for m = 2, total = 3.
fn build_wrong_openings() -> Vec<u8> {
    let mut bytes = OPENINGS_20.to_vec();
    bytes[HEADER_LEN] ^= 1 << 3;
    let layout = Layout { kind: Kind::Openings, max: 20, levels: Default::default() };
    layout.write_header(&mut bytes).unwrap();
    bytes
}

/// Returns a table of distances to m = 2 with a valid checksum, in which every distance is 1.
fn build_wrong_distances() -> Vec<u8> {
    let roots = TrieLevel { index_bits: 0, entry_bits: 1, node_count: 3 };
    let inner = TrieLevel { node_count: 1, ..roots };
    let leaves = TrieLevel { index_bits: 2, entry_bits: DISTANCE_ENTRY_BITS, node_count: 1 };
    let layout = Layout { kind: Kind::Distances, max: 2, levels: [roots, inner, inner, leaves] };
    let mut bytes = vec![0; HEADER_LEN + layout.body_len().unwrap() as usize];
    layout.write_header(&mut bytes).unwrap();
    bytes
}

#[test]
fn table_option_answers_covered_queries_and_the_rest_are_solved() {
    let directory = TableDirectory::with_contents(&build_wrong_openings());
    for (arguments, expected) in [
        // The wrong value proves that the answer came from the table.
        ("query 2 3", "true"),
        ("query 25 26", "false"),
        ("query 25 30", "true"),
        ("analyze 4 6", "first player wins in 3 picks"),
    ] {
        directory
            .run_caniwin(&format!("{arguments} --table table.ciw"))
            .assert_success_with(expected);
    }
}

#[test]
fn generated_table_verifies_and_answers_queries() {
    let directory = TableDirectory::with_contents(b"");
    for kind in ["openings", "positions", "distances"] {
        directory
            .run_caniwin(&format!("generate {kind} --max 12 --out table.ciw"))
            .assert_quiet_success();
        directory
            .run_caniwin("verify table.ciw")
            .assert_success_with(&format!("{kind} to m = 12, every value is right"));
        directory.run_caniwin("query 12 13 --table table.ciw").assert_success_with("false");
        directory
            .run_caniwin("analyze 12 13 --table table.ciw")
            .assert_success_with("second player wins in 2 picks");
    }
}

#[test]
fn malformed_table_exits_with_status_2() {
    let mut corrupted = OPENINGS_20.to_vec();
    corrupted[HEADER_LEN] ^= 1;
    for (contents, expected_message) in [
        (&b""[..], "empty"),
        (b"10 11\n", "not a caniwin table"),
        (&OPENINGS_20[..99], "truncated"),
        (&corrupted, "checksum"),
    ] {
        let directory = TableDirectory::with_contents(contents);
        directory.run_caniwin("query 1 1 --table table.ciw").assert_failure(2, expected_message);
        directory.run_caniwin("verify table.ciw").assert_failure(2, expected_message);
    }
}

#[test]
fn verify_exits_with_status_1_on_a_wrong_value() {
    let directory = TableDirectory::with_contents(&build_wrong_openings());
    directory.run_caniwin("verify table.ciw").assert_failure(1, "m = 2, total = 3");
    let directory = TableDirectory::with_contents(&build_wrong_distances());
    directory
        .run_caniwin("verify table.ciw")
        .assert_failure(1, "3 remaining is stored with distance 1");
}

#[cfg(unix)]
#[test]
fn overwriting_the_table_file_does_not_affect_a_running_batch() {
    use std::io::{BufRead, BufReader, Write};

    use caniwin_tables::POSITIONS_20;

    let directory = TableDirectory::with_contents(&POSITIONS_20);
    let mut child = crate::spawn_piped(&mut directory.build_command("batch --table table.ciw"));
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (query, new_contents) in
        [("20 21\n", vec![0; POSITIONS_20.len()]), ("20 210\n", vec![]), ("20 42\n", vec![])]
    {
        child.stdin.as_ref().unwrap().write_all(query.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "false");
        std::fs::write(directory.table_path(), new_contents).unwrap();
    }
    assert!(child.wait().unwrap().success());
}
