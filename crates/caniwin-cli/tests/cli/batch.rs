//! `batch`. The tests in `tests/queries` cover its input formats.

use std::io::{BufRead, BufReader, Write};

use crate::{CommandOutput, build_command, run_caniwin, run_with_input, spawn_piped};

fn run_batch(options: &str, input: &str) -> CommandOutput {
    run_with_input(&mut build_command(&format!("batch {options}")), input)
}

#[test]
fn answers_before_an_error_are_printed() {
    let output = run_batch("", "10 11\n10 1\n64 1000\n10 0\n").assert_failure(2, "line 3: ");
    assert_eq!(output.stdout, "false\ntrue\n");
    let output = run_batch("", "10 11\n10 x\n").assert_failure(2, "line 2: total `x`");
    assert_eq!(output.stdout, "false\n");
}

#[test]
fn invalid_file_options_or_rows_are_errors() {
    run_batch("missing.csv", "").assert_failure(2, "cannot open missing.csv");
    run_batch("--copies 0", "").assert_failure(2, "copies");
    run_batch("--scan --json", "").assert_failure(2, "cannot be used with");
    run_batch("", "m,total,picks\n4,9,1\n4,9,2 2\n").assert_failure(2, "line 3: ");
    run_batch("", "m,total,copies,reuse\n4,9,2,true\n").assert_failure(2, "line 2: ");
}

#[test]
fn games_outside_the_built_in_table_are_solved() {
    for (options, input, expected) in [
        ("-", "40 60\n40 41\n40 60\n", "true\nfalse\ntrue\n"),
        // With reuse, the losses are the multiples of m + 1. Without it, (4, 9) is a loss.
        ("--reuse", "4 9\n4 10\n", "true\nfalse\n"),
        ("--copies 4 --ending exact", "6 31\n", "true\n"),
    ] {
        assert_eq!(run_batch(options, input).assert_quiet_success(), expected);
    }
}

#[test]
fn records_give_the_same_output_as_query_and_analyze() {
    let cases = [
        (r#"{"m": 10, "total": 40, "picks": [3, 7]}"#, "10 40 --picks 3,7 --ending avoid"),
        (r#"{"m": 10, "total": 40, "ending": "reach"}"#, "10 40"),
        (r#"{"m": [2, 5], "total": 14, "reuse": true}"#, "2,5 14 --reuse --ending avoid"),
        (
            r#"{"m": 4, "total": 22, "copies": 4, "ending": "exact"}"#,
            "4 22 --copies 4 --ending exact",
        ),
        (r#"{"mask": 22, "remaining": 9}"#, "5 14 --picks 1,4 --ending avoid"),
        (r#"{"pool": [1, 2, 4], "remaining": 6, "ending": "reach"}"#, "4 9 --picks 3"),
        (r#"{"mask": 1, "remaining": 0, "ending": "reach"}"#, "2 2 --picks 2"),
        (r#"{"mask": 0, "remaining": 1, "ending": "exact"}"#, "1 2 --picks 1 --ending exact"),
    ];
    let records = cases.map(|(record, _)| record).join("\n");
    for (option, subcommand) in [("", "query"), ("--json", "analyze --json")] {
        let expected = cases
            .map(|(_, game)| run_caniwin(&format!("{subcommand} {game}")).assert_quiet_success())
            .concat();
        let output = run_batch(&format!("--ending avoid {option}"), &records);
        assert_eq!(output.assert_quiet_success(), expected);
    }
}

#[test]
fn each_query_is_answered_before_the_next_is_sent() {
    for (losing_query, winning_query) in [
        ("10 11\n", "10\t1\n"),
        ("m,total\r10,11\r", "10,1\r"),
        ("1\n2\n", "1\n1\n"),
        ("m total\n10 11\n", "10 1\n"),
        ("{\"m\":10,\"total\":11}\n", "m = 10, total = 1\n"),
        ("[[10, 11],\n", "[10, 1]]\n"),
    ] {
        let mut child = spawn_piped(&mut build_command("batch"));
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (query, expected) in [(losing_query, "false"), (winning_query, "true")] {
            child.stdin.as_ref().unwrap().write_all(query.as_bytes()).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), expected);
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn scan_prints_each_pair_with_its_line_number() {
    let page = "<p>Who wins?</p>\n<b>Input:</b> m = 10, total = 11\nOr `total = 1, m = 10`?\n";
    run_batch("", page).assert_failure(2, "--scan");
    assert_eq!(
        run_batch("--scan", page).assert_quiet_success(),
        "line 2: m = 10, total = 11 is false\nline 3: m = 10, total = 1 is true\n"
    );
}

#[test]
fn scan_reports_skipped_pairs_on_standard_error() {
    let output = run_batch("--scan", "m = 10, total = 10^2\nm = 10, total = 11\n")
        .assert_success_with("warning: line 1: skipped a query: total `10^2` is not an integer");
    assert_eq!(output.stdout, "line 2: m = 10, total = 11 is false\n");
}

#[test]
fn scan_that_finds_no_query_is_an_error() {
    for input in ["", "Some notes.\n", "m = 10, total = 100, reuse = true\n"] {
        run_batch("--scan", input).assert_failure(2, "--scan found no query");
    }
}

#[test]
fn scan_combines_with_audit() {
    let source = "def test(f):\n    assert f(m=10, total=11) == False\n    assert f(m=10, total=1) == False\n    f(m=4, total=6)\n";
    let output = run_batch("--scan --audit", source)
        .assert_failure(1, "2 checked, 1 wrong, 1 with no answer");
    assert_eq!(output.stdout, "line 3: m = 10, total = 1 is true, but states false\n");
}

#[test]
fn audit_prints_each_wrong_answer_with_its_line_number() {
    // The correct answers are those of LeetCode's examples.
    let input = "m,total,expected\n10,11,TRUE\n10,0,TRUE\n10,1,0\n10,1,\n10,11,maybe\n";
    assert_eq!(
        run_batch("--audit", input)
            .assert_failure(1, "4 checked, 3 wrong, 1 with no answer")
            .stdout,
        "line 2: m = 10, total = 11 is false, but states true\n\
         line 4: m = 10, total = 1 is true, but states false\n\
         line 6: m = 10, total = 11 is false, but states no clear answer\n"
    );
    let output = run_batch("--audit", "Input: 10 11\nOutput: false\n");
    assert_eq!(output.assert_success_with("1 checked, 0 wrong").stdout, "");
}

#[test]
fn audit_distinguishes_a_loss_from_a_draw() {
    // The numbers 1 to 4 add up to 10, so a total of 11 is a draw.
    for column in ["expected", "outcome"] {
        let input =
            format!("m,total,{column}\n10,11,draw\n4,11,loss\n10,11,loss\n4,11,draw\n4,11,false\n");
        assert_eq!(
            run_batch("--audit", &input).assert_failure(1, "5 checked, 2 wrong").stdout,
            "line 2: m = 10, total = 11 is a loss, but states a draw\n\
             line 3: m = 4, total = 11 is a draw, but states a loss\n"
        );
    }
}

#[test]
fn audit_checks_positions() {
    // With a total of 11, every first pick leaves a number that reaches the total.
    let input = "m,total,picks,expected\n10,11,3,true\n10,11,4,false\n";
    assert_eq!(
        run_batch("--audit", input).assert_failure(1, "2 checked, 1 wrong").stdout,
        "line 3: m = 10, total = 11, picks = [4] is true, but states false\n"
    );
}

#[test]
fn labelled_dataset_of_masks_is_read_back() {
    // The pool is 2, 3 and 5. Any two numbers add up to at most 8, and all three to 10.
    let dataset = "mask,remaining,outcome,distance,best_pick,winning_picks\n\
                   22,7,loss,2,2,0\n22,9,win,3,2,22\n22,11,draw,-1,2,0\n22,0,loss,0,0,0\n";
    assert_eq!(run_batch("", dataset).assert_quiet_success(), "false\ntrue\nfalse\nfalse\n");
    run_batch("--audit", dataset).assert_success_with("4 checked, 0 wrong");
    run_batch("--audit", &dataset.replace("draw", "loss"))
        .assert_failure(1, "line 4: mask = 22, remaining = 11 is a draw, but states a loss");
}

#[test]
fn audit_fails_on_missing_answers_and_on_parse_errors() {
    run_batch("--audit", "10 11\n").assert_failure(2, "no query states an answer");
    run_batch("--audit", "10 11 true\n10 x\n")
        .assert_failure(2, "line 2: total `x`")
        .assert_failure(2, "line 1: m = 10");
}

#[test]
fn audit_never_passes_an_unreadable_answer() {
    for (answer, expected_status) in [
        ("Output: true (take 1)", 2),
        ("Output:\nsurely true", 2),
        ("Output: sure", 1),
        ("Expected result: true", 1),
        ("Right answer: true", 2),
        ("Explanation:\nExample 3: canIWin(10, 11) -> true", 2),
    ] {
        let input = format!("Input: 10 1\nOutput: true\nInput: 10 11\n{answer}\n");
        run_batch("--audit", &input).assert_failure(expected_status, "line ");
    }
}

#[test]
fn audit_passes_the_output_of_export() {
    for format in ["csv", "jsonl"] {
        let cases = run_caniwin(&format!("export --format {format}")).assert_quiet_success();
        run_batch("--audit", &cases).assert_success_with("6020 checked, 0 wrong");
    }
}

#[test]
fn audit_waits_for_an_answer_on_a_later_line() {
    let mut child = spawn_piped(&mut build_command("batch --audit"));
    let mut report_lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"Input: 10 0\nOutput: false\nInput: 10 11\n").unwrap();
    assert!(report_lines.next().unwrap().unwrap().starts_with("line 1: "));
    stdin.write_all(b"Output: true\n").unwrap();
    drop(stdin);
    assert!(report_lines.next().unwrap().unwrap().starts_with("line 3: "));
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
