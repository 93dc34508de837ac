//! `check -- COMMAND`: the protocol, and each way in which a command can violate it.

use super::check_command;
use super::fake_solution::Behavior;
use crate::{CANIWIN_PATH, build_command, run_caniwin, run_with_input};

#[test]
fn correct_command_is_accepted_with_any_buffering_and_answer_format() {
    for behavior in [
        Behavior::Correct,
        Behavior::ReadsAllInputFirst,
        Behavior::PrintsColoredUppercase,
        Behavior::PrintsDigitsWithCrlf,
    ] {
        let stdout = check_command("", behavior.clone()).assert_quiet_success();
        assert_eq!(stdout, "All 6020 cases agree.\n", "{behavior:?}");
    }
    check_command("--quick", Behavior::Correct).assert_accepted(50);
}

#[test]
fn input_larger_than_a_pipe_buffer_does_not_deadlock() {
    let mut command = build_command("check --max 32 --");
    run_with_input(command.args([CANIWIN_PATH, "batch"]), "").assert_success_with("cases agree");
}

#[test]
fn command_is_started_once_unless_jobs_is_given() {
    let count_starts = |options| {
        let output = check_command(options, Behavior::LogsStart).assert_accepted(4214);
        output.stderr.matches("started").count()
    };
    assert_eq!(count_starts("--max 14"), 1);
    assert_eq!(count_starts("--max 14 --jobs 2"), 3);
    check_command("--max 21 --jobs 3", Behavior::WrongOnCase { m: 21, total: 22 })
        .assert_failure(1, "for m = 21, total = 22");
}

#[test]
fn abnormal_exit_is_a_crash() {
    check_command("", Behavior::ExitsWithStatus3OnSecondCase)
        .assert_failure(1, "Crash after 1 of 6020 answers")
        .assert_failure(1, ": 3.");
    check_command("", Behavior::ExitsWithStatus1AtEnd)
        .assert_failure(1, "Crash after all 6020 answers");
}

#[test]
fn other_output_is_not_an_answer() {
    check_command("", Behavior::PrintsMaybeOnSecondCase)
        .assert_failure(1, "Not an answer")
        .assert_failure(1, "printed `maybe`");
}

#[test]
fn wrong_line_count_is_reported_instead_of_a_misaligned_answer() {
    check_command("--max 2", Behavior::SkipsSecondAnswer)
        .assert_failure(1, "Too few answers: expected 602 lines of output, got 601.")
        .assert_failure(1, "the first wrong answer is for m = 1, total = 1");
    check_command("--max 2", Behavior::RepeatsSecondAnswer)
        .assert_failure(1, "Too many answers: expected 602 lines");
}

#[test]
fn timeout_does_not_mention_case_limit_unless_it_is_given() {
    let output = check_command("--timeout 0.2", Behavior::HangsImmediately)
        .assert_failure(1, "Timeout after 0 of 6020 answers");
    assert!(!output.stdout.contains("--case-limit"), "{output:#?}");
}

#[test]
fn case_limit_identifies_the_slow_case() {
    check_command("--max 1 --case-limit 2", Behavior::HangsOnTotal(7))
        .assert_failure(1, "Timeout for m = 1, total = 7:");
}

#[test]
fn case_limit_requires_flushing() {
    check_command("--max 1 --case-limit 0.1", Behavior::ReadsAllInputFirst)
        .assert_failure(1, "With `--case-limit`, a command must flush");
}

#[test]
fn memory_limit_is_enforced() {
    check_command("--memory 50MB --timeout 120", Behavior::Allocates200Megabytes)
        .assert_failure(1, "Out of memory")
        .assert_failure(1, "`--memory` sets the limit");
}

#[test]
fn hang_after_a_wrong_answer_does_not_hide_it() {
    check_command("", Behavior::HangsAfterWrongAnswer)
        .assert_failure(1, "Wrong answer for m = 1, total = 0");
}

#[test]
fn command_without_answers_gets_a_hint_about_judging_a_file() {
    check_command("", Behavior::ExitsImmediately)
        .assert_failure(1, "Too few answers")
        .assert_failure(1, "run `caniwin check FILE`");
    run_with_input(build_command("check --").args([CANIWIN_PATH, "a.py"]), "")
        .assert_failure(1, "run `caniwin check a.py`");
    run_caniwin("check -- ./missing.py")
        .assert_failure(2, "cannot start ./missing.py")
        .assert_failure(2, "run `caniwin check ./missing.py`");
}

#[test]
fn invalid_options_are_rejected() {
    run_caniwin("check --jobs 0 a.py").assert_failure(2, "--jobs");
    run_caniwin("check --timeout 0 a.py").assert_failure(2, "positive number of seconds");
    run_caniwin("check --function canIWin -- solution").assert_failure(2, "--function");
    run_caniwin("check --function f() a.py").assert_failure(2, "invalid function name `f()`");
}

#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn failure_to_start_a_thread_is_an_error_and_not_a_panic() {
    let mut command = build_command("check --");
    // No thread can have a stack that is larger than the address space.
    command.args([CANIWIN_PATH, "batch"]).env("RUST_MIN_STACK", (1_u64 << 60).to_string());
    run_with_input(&mut command, "").assert_failure(2, "cannot start a worker thread");
}
