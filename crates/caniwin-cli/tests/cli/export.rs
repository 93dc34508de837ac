//! Tests of `caniwin export`.

pub mod buggy_solution;

use self::buggy_solution::{Bug, IDENTIFIED_BUGS, UNMODELLED_BUGS};
use crate::{build_command, run_caniwin, run_with_input};

#[derive(Debug, PartialEq, PartialOrd)]
struct Row {
    m: i32,
    total: i32,
    expected: bool,
}

fn export(options: &str) -> String {
    run_caniwin(&format!("export {options}")).assert_quiet_success()
}

fn export_rows(options: &str) -> Vec<Row> {
    let parse_row = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        Row {
            m: cells[0].parse().unwrap(),
            total: cells[1].parse().unwrap(),
            expected: cells[2].parse().unwrap(),
        }
    };
    export(&format!("--format csv {options}")).lines().skip(1).map(parse_row).collect()
}

#[test]
fn csv_has_a_header_and_the_winning_picks() {
    let csv = export("--format csv");
    assert!(csv.starts_with(
        "m,total,expected,outcome,winning_picks\n1,0,true,win,\n1,1,true,win,1\n1,2,false,draw,\n"
    ));
    assert!(csv.contains("\n4,3,true,win,3 4\n"));
}

#[test]
fn batch_reads_every_export_format() {
    let rows = export_rows("");
    assert_eq!(rows.len(), 6020);
    assert_eq!(rows.iter().filter(|row| row.expected).count(), 1222);

    let expected: String = rows.iter().map(|row| format!("{}\n", row.expected)).collect();
    for format in ["csv", "jsonl", "leetcode"] {
        let cases = export(&format!("--format {format}"));
        let answers = run_with_input(&mut build_command("batch"), &cases).assert_quiet_success();
        assert_eq!(answers, expected, "{format}");
    }
}

#[test]
fn max_and_reachable_select_the_cases() {
    let reachable_cases = "1\n0\n1\n1\n2\n0\n2\n1\n2\n2\n2\n3\n";
    assert_eq!(export("--format leetcode --max 2 --reachable"), reachable_cases);
    let last_row = r#"{"m":25,"total":326,"expected":false,"outcome":"draw","winning_picks":null}"#;
    assert_eq!(export("--format jsonl --max 25").lines().last(), Some(last_row));
    run_caniwin("export --format csv --max 33").assert_failure(2, "1..=32");
}

#[test]
fn strong_set_is_sorted_balanced_and_includes_the_boundaries() {
    let rows = export_rows("--strong 50");
    assert_eq!(rows.len(), 50);
    assert!(rows.is_sorted_by(|left, right| left < right));
    assert_eq!(rows.iter().filter(|row| row.expected).count(), 25);
    assert!(rows.chunk_by(|left, right| left.m == right.m).count() >= 15);
    for (m, total, expected) in [(1, 0, true), (20, 0, true), (20, 210, false), (20, 300, false)] {
        assert!(rows.contains(&Row { m, total, expected }), "m = {m}, total = {total}");
    }
}

#[test]
fn strong_sets_are_deterministic_and_nested() {
    let rows = export_rows("--strong 50");
    assert_eq!(rows, export_rows("--strong 50"));
    assert!(export_rows("--strong 20").iter().all(|row| rows.contains(row)));
}

#[test]
fn strong_set_includes_the_most_expensive_case_for_each_pick_order() {
    let rows = export_rows("--strong 50 --max 13");
    for pick_order in [&[][..], &[Bug::TriesLargestFirst]] {
        let count_visits =
            |total: &i32| buggy_solution::count_visited_positions(pick_order, 13, *total);
        let total = (1..=91).max_by_key(count_visits).unwrap();
        assert!(
            rows.iter().any(|row| row.m == 13 && row.total == total),
            "{pick_order:?}: {total}"
        );
    }
}

#[test]
fn strong_set_respects_max_and_reachable() {
    let rows = export_rows("--strong 30 --max 9 --reachable");
    assert!(rows.iter().all(|row| row.m <= 9 && row.total <= row.m * (row.m + 1) / 2));
    assert_eq!(export("--format leetcode --strong 2 --max 1 --reachable"), "1\n0\n1\n1\n");
    let last_row = Row { m: 32, total: 529, expected: false };
    assert_eq!(export_rows("--strong 50 --max 32").last(), Some(&last_row));
}

#[test]
fn strong_count_must_be_between_1_and_the_number_of_cases() {
    assert_eq!(export_rows("--strong 6020").len(), 6020);
    run_caniwin("export --format csv --strong 6021").assert_failure(2, "cases, which is 6020");
    run_caniwin("export --format csv --strong 0").assert_failure(2, "--strong");
}

#[test]
fn fifty_strong_cases_detect_modelled_and_unmodelled_bugs() {
    let rows = export_rows("--strong 50");
    let is_detected = |bugs: &[Bug]| {
        rows.iter().any(|row| buggy_solution::can_i_win(bugs, row.m, row.total) != row.expected)
    };
    assert!(!is_detected(&[]));
    for (bugs, _) in IDENTIFIED_BUGS {
        assert!(is_detected(bugs), "{bugs:?}");
    }
    for &bug in UNMODELLED_BUGS {
        assert!(is_detected(&[bug]), "{bug:?}");
    }
}
