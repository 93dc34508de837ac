//! Solves under an address space limit.

use crate::table_directory::TableDirectory;
use crate::{CommandOutput, run_caniwin};

/// The distance between two tested limits.
const STEP_KIB: u64 = 256;
/// The size of the range that a search for the lowest limit covers.
const MAX_EXTRA_KIB: u64 = 128 * 1024;

fn run_with_address_limit(limit_kib: u64, arguments: &str) -> CommandOutput {
    TableDirectory::with_contents(b"")
        .run_after_shell(&format!("ulimit -c 0; ulimit -v {limit_kib}"), arguments)
}

#[test]
fn rejecting_a_huge_game_needs_little_memory() {
    run_with_address_limit(100_000, "query 1000,999,998,997,996,995 5000000 --copies 1000")
        .assert_failure(2, "too large");
}

/// Returns the lowest limit, to within `STEP_KIB`, at which `succeeds` returns `true`.
fn find_lowest_limit(failing_limit_kib: u64, mut succeeds: impl FnMut(u64) -> bool) -> u64 {
    let mut failing_limit = failing_limit_kib;
    let mut passing_limit = failing_limit_kib + MAX_EXTRA_KIB;
    assert!(succeeds(passing_limit), "expected success with {passing_limit} KiB");
    while passing_limit - failing_limit > STEP_KIB {
        let limit = failing_limit.midpoint(passing_limit);
        if succeeds(limit) {
            passing_limit = limit;
        } else {
            failing_limit = limit;
        }
    }
    passing_limit
}

#[test]
fn solve_near_the_limit_answers_or_is_rejected_but_never_aborts() {
    // Below this limit the process cannot even load and start.
    let startup_limit = find_lowest_limit(0, |limit_kib| {
        run_with_address_limit(limit_kib, "query 10 11").exit_status == Some(0)
    });
    for arguments in ["query 28 200 --ending exact", "query 3 500 --copies 150"] {
        let expected = run_caniwin(arguments).assert_quiet_success();
        let answers_within = |limit_kib| {
            let output = run_with_address_limit(limit_kib, arguments);
            if output.exit_status == Some(0) {
                assert_eq!(output.stdout, expected, "{arguments}, {limit_kib} KiB");
                return true;
            }
            assert_eq!(output.exit_status, Some(2), "{arguments}, {limit_kib} KiB: {output:?}");
            output.assert_failure(2, "too large");
            false
        };
        // An abort is most likely just above the limit at which the solver starts to accept a game.
        let lowest_limit = find_lowest_limit(startup_limit, answers_within);
        for step in 0..8 {
            answers_within(lowest_limit + step * STEP_KIB);
        }
    }
}
