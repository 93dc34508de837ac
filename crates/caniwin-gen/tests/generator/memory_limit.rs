//! Under `ulimit -v`, generating and verifying either succeed or return an error.
//!
//! The limit applies to a whole process, so the test runs each case in a copy of this executable.

use std::process::Command;
use std::{env, fs};

use caniwin::Table;
use caniwin_gen::{Error, Job, verify};
use rlimit::Resource;

use crate::{ALL_KINDS, build_pool};

const TEST_NAME: &str = "memory_limit::every_address_space_limit_gives_a_table_or_an_error";
/// Set in the child process to `KIND_INDEX HEADROOM_BYTES`.
const CASE_VARIABLE: &str = "CANIWIN_TEST_MEMORY_CASE";
const MAX: i32 = 17;
const THREAD_COUNT: usize = 3;
const STACK_BYTES: u64 = 2 << 20;
/// Not a divisor of the stack size or of the huge page size, so that the cases leave many remainders.
const HEADROOM_STEP_BYTES: usize = 700 << 10;

fn read_address_space_usage() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let value = status.lines().find_map(|line| line.strip_prefix("VmSize:")).unwrap();
    value.trim_end_matches("kB").trim().parse::<u64>().unwrap() * 1024
}

/// The child process: generates and verifies a table, and prints how far it got.
fn run_case(case: &str) {
    let (kind_index, headroom_bytes) = case.split_once(' ').unwrap();
    let kind = ALL_KINDS[kind_index.parse::<usize>().unwrap()];
    let limit = read_address_space_usage() + headroom_bytes.parse::<u64>().unwrap();
    Resource::AS.set(limit, limit).unwrap();

    let result = Job::new(kind, MAX)
        .and_then(|job| job.run(drop))
        .and_then(|bytes| verify(&Table::new(bytes)?, drop));
    match result {
        Ok(()) => println!("result: verified"),
        Err(Error::ThreadPool(_) | Error::Memory { .. } | Error::Allocation(_)) => {
            println!("result: refused");
        }
        Err(error) => panic!("unexpected error: {error}"),
    }
}

/// Runs one case in a child process, and returns whether it produced a verified table.
fn spawn_case(kind_index: usize, headroom_bytes: u64) -> bool {
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", TEST_NAME, "--nocapture", "--include-ignored"])
        .env(CASE_VARIABLE, format!("{kind_index} {headroom_bytes}"))
        .env("RAYON_NUM_THREADS", THREAD_COUNT.to_string())
        .output()
        .unwrap();
    let stdout = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && stdout.contains("result: "),
        "{} with {headroom_bytes} bytes of headroom: {output:?}",
        ALL_KINDS[kind_index]
    );
    stdout.contains("result: verified")
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "QEMU, which runs this target, ignores the limit")]
fn every_address_space_limit_gives_a_table_or_an_error() {
    if let Ok(case) = env::var(CASE_VARIABLE) {
        return run_case(&case);
    }
    for (kind_index, kind) in ALL_KINDS.into_iter().enumerate() {
        let job = build_pool(THREAD_COUNT).install(|| Job::new(kind, MAX)).unwrap();
        let ample_bytes = job.memory() + (THREAD_COUNT as u64 + 1) * STACK_BYTES;
        assert!(!spawn_case(kind_index, 0), "{kind} needed no memory");
        assert!(spawn_case(kind_index, ample_bytes), "{kind} exceeded the estimate");
        for headroom_bytes in (0..ample_bytes).step_by(HEADROOM_STEP_BYTES) {
            spawn_case(kind_index, headroom_bytes);
        }
    }
}
