//! The explanations that follow a failure.

use serde_json::{Value, json};

use super::check_command;
use super::fake_solution::Behavior;
use crate::export::buggy_solution::{Bug, IDENTIFIED_BUGS};

#[track_caller]
fn assert_identified_as(bugs: &[Bug], expected_names: &[&str]) {
    let verdict = check_command("--json --max 7", Behavior::HasBugs(bugs.to_vec())).parse_verdict();
    assert_eq!(verdict["verdict"], "wrong_answer", "{bugs:?}");
    assert_eq!(verdict["mistakes"], json!(expected_names), "{bugs:?}");
    assert_eq!(verdict["mistake"], json!(expected_names.first()), "{bugs:?}");
}

#[test]
fn wrong_answer_is_followed_by_the_answer_map_and_the_bug() {
    check_command("--max 4", Behavior::HasBugs(vec![Bug::ReusesNumbers]))
        .assert_failure(1, "m = 4, total = 9: got true, expected false")
        .assert_failure(1, "  totals up to m  all right\n  up to the sum   17 of 84 wrong\n")
        .assert_failure(1, "  m = 5  ...........TF...")
        .assert_failure(1, "as if numbers could be picked again");
}

#[test]
fn wrong_answer_for_a_large_case_is_followed_by_its_perfect_play() {
    check_command("--max 21", Behavior::WrongOnCase { m: 21, total: 22 })
        .assert_failure(1, "The second player wins in 2 picks.")
        .assert_failure(1, "Up to m = 8 and a total of 74, every answer is right.");
}

#[test]
fn each_modelled_bug_is_identified() {
    for (bugs, name) in IDENTIFIED_BUGS {
        assert_identified_as(bugs, &[name]);
    }
}

#[test]
fn bugs_in_different_total_ranges_are_identified_separately() {
    assert_identified_as(
        &[Bug::MustExceedTotal, Bug::SumUnchecked],
        &["greater-than", "sum-unchecked"],
    );
    assert_identified_as(
        &[Bug::KeyIsTotal, Bug::FalseForTotalZero],
        &["memo-by-total", "total-zero"],
    );
}

#[test]
fn no_bug_is_named_without_an_exact_match() {
    assert_identified_as(&[Bug::PicksZero], &[]);
    assert_identified_as(&[Bug::PicksMPlusOne], &[]);
    assert_identified_as(&[Bug::KeyIsXorOfPicks], &[]);
    assert_identified_as(&[Bug::KeyIsTotal, Bug::NeverPicksM], &[]);
}

#[test]
fn crash_while_the_answers_are_mapped_is_reported() {
    check_command("", Behavior::WrongOnFirstCaseAndExitsOnM2)
        .assert_failure(1, "Wrong answer for m = 1, total = 0")
        .assert_failure(1, "Its answers up to m = 1:")
        .assert_failure(1, "Crash after 75 of 600 answers, at m = 2, total = 0");
}

#[test]
fn failure_that_depends_on_earlier_cases_is_a_state_leak() {
    let verdict = check_command("--json --max 1", Behavior::WrongOnThirdCall).parse_verdict();
    assert_eq!(verdict["case"], json!({ "m": 1, "total": 2 }));
    assert_eq!(verdict["expected"], false);
    assert_eq!(verdict["got"], true);
    assert_eq!(verdict["state_leaks"], true);
    assert_eq!(verdict["mistake"], Value::Null);
}

#[test]
fn random_answers_are_not_a_state_leak() {
    for behavior in [Behavior::RandomAboveM8, Behavior::SeededRandom] {
        let output = check_command("--max 9", behavior).assert_failure(1, "as if at random");
        assert!(!output.stdout.contains("leaks"), "{output:#?}");
    }
}

#[test]
#[ignore = "takes 20 seconds"]
fn search_without_a_memo_is_stopped_early() {
    check_command("", Behavior::SearchesWithoutMemo)
        .assert_failure(1, "grows faster than in a memoised search")
        .assert_failure(1, "Memoise");
}
