//! The behaviour that is the same in every language, tested in Rust.

use std::num::NonZeroUsize;
use std::time::Duration;

use caniwin_judge::{Case, Diagnosis, FailureKind, Options};

use crate::TestFile;

/// Returns a solution that runs `statements`, and then answers correctly if `total <= m + 1` or
/// `m` is 1.
fn create_solution(statements: &str) -> String {
    format!("fn can_i_win(m: i32, total: i32) -> bool {{\n{statements};\ntotal <= m }}")
}

fn create_file(statements: &str) -> TestFile {
    TestFile::new("a.rs", create_solution(statements))
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn smallest_failure_is_reported_with_any_job_count() {
    // Several shards fail, and the one with the smallest failure is the slowest.
    let statements = "
        if (m, total) == (13, 0) { std::thread::sleep(std::time::Duration::from_millis(500)) }
        if m > 12 && total == 1 { return false }";
    for job_count in [1, 4] {
        let options = Options { jobs: NonZeroUsize::new(job_count), ..Options::default() };
        let mut file = create_file(statements).with_max_m(20).with_options(options);
        file.cases.retain(|case| case.total <= case.m);
        file.assert_rejected(FailureKind::WrongAnswer, &["for m = 13, total = 1:"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn crash_caused_by_an_earlier_case_is_a_state_leak() {
    let statements = "static mut CALLS: i32 = 0; assert!(unsafe { CALLS += 1; CALLS } != 2)";
    let verdict = create_file(statements).assert_rejected(FailureKind::Crash, &[]);
    assert_eq!(verdict.failure.unwrap().case, Some(Case { m: 1, total: 1 }));
    std::assert_matches!(verdict.diagnosis, Some(Diagnosis::StateLeak));
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn case_that_prints_forever_times_out_with_bounded_output() {
    let options = Options { case_limit: Some(Duration::from_secs(2)), ..Options::default() };
    let verdict = create_file(r#"while total == 3 { println!("true") }"#)
        .with_options(options)
        .assert_rejected(FailureKind::Timeout, &["Timeout for m = 1, total = 3"]);
    assert!(verdict.failure.unwrap().output.lines().count() < 40);
}

fn limit_memory_to_100_megabytes(file: TestFile) -> TestFile {
    file.with_options(Options { memory: Some(100_000_000), ..Options::default() })
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn case_that_exceeds_the_memory_limit_fails() {
    let statements = "if total == 9 {
        std::hint::black_box(vec![1_u8; 200_000_000].leak());
        loop { std::thread::park() }
    }";
    limit_memory_to_100_megabytes(create_file(statements))
        .assert_rejected(FailureKind::OutOfMemory, &["for m = 1, total = 9"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn memory_leaked_by_earlier_cases_does_not_fail_a_case() {
    let statements = "if total < 6 {
        std::hint::black_box(vec![1_u8; 40_000_000].leak());
        std::thread::sleep(std::time::Duration::from_millis(200))
    }";
    limit_memory_to_100_megabytes(create_file(statements)).assert_accepted_with_notes(&[]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn utf16_with_crlf_and_no_break_spaces_is_decoded() {
    let text = format!("\u{feff}{}", create_solution("\u{a0}").replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    TestFile::new("464. Can I Win.RS", utf16).assert_accepted_with_notes(&[]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn comment_in_a_legacy_encoding_is_tolerated() {
    let gbk_comment = b"// \xb2\xa9\xde\xc4";
    let contents = [create_solution("").as_bytes(), gbk_comment].concat();
    TestFile::new("a.rs", contents).assert_accepted_with_notes(&[]);
}

#[test]
#[cfg(unix)]
fn build_directory_is_private() {
    // The compiled solution runs in the build directory.
    let statements = r#"
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(std::fs::metadata(".").unwrap().permissions().mode() & 0o777, 0o700);
        assert!(std::fs::exists("solution.exe").unwrap())"#;
    create_file(statements).assert_accepted_with_notes(&[]);
}
