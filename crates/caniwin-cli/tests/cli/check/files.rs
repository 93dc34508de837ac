//! `check FILE`: the output and the exit status. These tests use Rust, whose compiler is available
//! wherever they run, except under Wine.

use std::fs;

use serde_json::json;

use crate::{CommandOutput, build_command, run_caniwin, run_with_input};

/// Judges a file, and asserts that no other file is left next to it or in the temporary directory.
fn check_file(file_name: &str, text: &str, options: &str) -> CommandOutput {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join(file_name), text).unwrap();
    let mut command = build_command(&format!("check {options}"));
    command.arg(file_name).current_dir(&directory);
    command.env("TMPDIR", directory.path()).env("TMP", directory.path());

    let output = run_with_input(&mut command, "");
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 1);
    output
}

#[test]
fn file_that_cannot_be_judged_has_exit_status_2() {
    check_file("a.rb", "", "")
        .assert_failure(2, "ends in .py, .cpp, .java, .js, .go, .rs")
        .assert_failure(2, "caniwin check -- COMMAND");
    check_file("a.rs", "// fn can_i_win(", "")
        .assert_failure(2, "defines no `fn can_i_win(i32, i32) -> bool`")
        .assert_failure(2, "--function NAME");
    check_file("A.java", "class A { int twoSum(int[] numbers) { return 0; } }", "")
        .assert_failure(2, "defines no `boolean canIWin(int, int)`");
    run_caniwin("check missing.py").assert_failure(2, "cannot read missing.py");
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn wrong_answer_shows_the_perfect_play_and_the_prints_of_its_case() {
    let text = r#"fn can_i_win(m: i32, total: i32) -> bool {
        print!("at {m} {total}");
        assert!(m < 4, "m is too large");
        total <= m
    }"#;
    let output = check_file("a.rs", text, "")
        .assert_failure(1, "m = 3, total = 5: got false, expected true")
        .assert_failure(1, "first  picks  3, total 6")
        .assert_failure(1, "printed:\n  at 3 5\n")
        .assert_failure(1, "Crash for m = 4, total = 0")
        .assert_failure(1, "m is too large");
    assert!(!output.stdout.contains("at 3 4"), "{output:#?}");
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn function_option_selects_one_of_several_solutions() {
    let text = "fn can_i_win_1(_: i32, _: i32) -> bool { false }
        fn can_i_win_2(m: i32, total: i32) -> bool { total <= m }";
    check_file("a.rs", text, "--max 1")
        .assert_failure(1, "Of the file's 2 solutions, only can_i_win_1 was judged.")
        .assert_failure(1, "`--function NAME` selects");
    check_file("a.rs", text, "--function can_i_win_3")
        .assert_failure(2, "defines no `fn can_i_win_3(i32, i32) -> bool`");

    let verdict = check_file("a.rs", text, "--max 1 --function can_i_win_2 --json").parse_verdict();
    assert_eq!(verdict["verdict"], "accepted");
    assert_eq!(verdict["notes"], json!([]));
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn json_verdict_lists_the_slowest_cases_in_order() {
    let text = "fn can_i_win(m: i32, total: i32) -> bool { total <= m }";
    let verdict = check_file("a.rs", text, "--quick --max 1 --json").parse_verdict();
    assert_eq!(verdict["cases"], 50);

    let slowest_cases = verdict["slowest"].as_array().unwrap();
    let mut seconds = vec![verdict["seconds"].as_f64().unwrap()];
    seconds.extend(slowest_cases.iter().map(|case| case["seconds"].as_f64().unwrap()));
    assert_eq!(seconds.len(), 4);
    assert!(seconds.is_sorted_by(|left, right| left >= right), "{seconds:?}");
}
