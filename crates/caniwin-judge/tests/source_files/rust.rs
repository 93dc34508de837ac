use caniwin_judge::FailureKind;

use crate::{ErrorPositionTest, TestFile};

const SOLUTION: &str = "fn can_i_win(_: i32, total: i32) -> bool { total < 2 }";

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn module_of_a_larger_crate_is_accepted() {
    let text = r#"
//! Can I Win
#![deny(warnings)]
use crate::util::{tree, list};
use super::Solution;

fn recurse<'a>(depth: i32, frame: &'a [u8; 200]) -> i32 {
    if depth == 0 { 0 } else { std::hint::black_box(recurse(depth - 1, &std::hint::black_box(*frame))) }
}
impl Solution {
    pub fn can_i_win(m: i32, total: i32) -> bool {
        fn search(pool: BTreeSet<i32>, remaining: i32) -> bool {
            pool.iter().any(|&n| n >= remaining || !search(&pool - &[n].into(), remaining - n))
        }
        print!("{}", '}');
        recurse(if total == 1 { 100_000 } else { 0 }, &[0; 200]);
        m * (m + 1) / 2 >= total && search((1..=m).collect(), total)
    }
}
fn main() { tree::print(); }
#[cfg(test)]
mod tests { use super::*; #[test] fn works() { assert!(Solution::can_i_win(1, 1)); } }
"#;
    TestFile::new("464-can-i-win.rs", text).with_max_m(6).assert_accepted_with_notes(&[
        "error: use crate::util::{tree, list};",
        "error: use super::Solution;",
        "main or test: fn main()",
    ]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn solution_in_a_trait_of_the_parent_module_is_accepted() {
    let text = "pub struct Solution; use crate::helper::can_i_win;
        mod helper { pub fn can_i_win(total: i32, limit: i32) -> bool { total < limit } }
        impl super::Solution for Solution {
            fn can_i_win(_: i32, total: i32) -> bool { can_i_win(total, 2) }
        }";
    TestFile::new("a.rs", text).assert_accepted_with_notes(&[
        "line 3, where the compiler finds an error: super::Solution for",
    ]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn trait_that_forwards_to_an_inherent_method_is_left_out() {
    let text = format!(
        "impl Solution {{ {SOLUTION} }}
        impl crate::Problem for Solution {{
            fn can_i_win(m: i32, total: i32) -> bool {{ Self::can_i_win(m, total) }}
        }}"
    );
    TestFile::new("a.rs", text).assert_accepted_with_notes(&["error: impl crate::Problem for"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn edition_2024_is_preferred() {
    // In 2021, the guard lives through the `else` block, where the second lock then fails.
    let text = "fn can_i_win(_: i32, total: i32) -> bool {
        let memo = std::sync::Mutex::new(None);
        let answer = if let Some(answer) = *memo.lock().unwrap() { answer } else {
            *memo.try_lock().unwrap().insert(total < 2)
        };
        answer
    }";
    TestFile::new("a.rs", text).assert_accepted_with_notes(&[]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn edition_2021_is_used_if_the_file_needs_it() {
    let text = "fn can_i_win(_: i32, total: i32) -> bool { let gen = 2; total < gen }";
    TestFile::new("a.rs", text).assert_accepted_with_notes(&["built as Rust 2021"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn any_wide_integer_parameters_are_accepted() {
    // The function's name is also one of the driver's.
    let text = "fn answer_cases(m: usize, total: u64) -> bool { total <= m as u64 }";
    TestFile::new("a.rs", text).with_function("answer_cases").assert_accepted_with_notes(&[]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn other_signature_gets_no_verdict() {
    TestFile::new("a.rs", "fn can_i_win(_: &str, _: i32) -> bool { true }")
        .assert_no_verdict(&["expected `fn can_i_win(i32, i32) -> bool`"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn missing_crate_gets_no_verdict_unless_it_is_unused() {
    let text = "use itertools::Itertools;
        fn can_i_win(m: i32, total: i32) -> bool { (0..=m).collect_vec().contains(&total) }";
    TestFile::new("a.rs", text).assert_no_verdict(&["not available", "a.rs:1:", "itertools"]);
    TestFile::new("a.rs", "fn can_i_win(_: i32, _: i32) -> bool { rand::random() }")
        .assert_no_verdict(&["not available", "rand"]);
    TestFile::new("a.rs", format!("use regex::Regex;\n{SOLUTION}"))
        .assert_accepted_with_notes(&["use regex::Regex;"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn unclosed_brace_is_a_compile_error() {
    TestFile::new("a.rs", format!("impl Solution {{ {SOLUTION}"))
        .assert_rejected(FailureKind::CompileError, &["unclosed delimiter"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs rustc")]
fn errors_refer_to_the_line_in_the_file() {
    ErrorPositionTest {
        file_name: "my file.rs",
        template: r#"pub struct Solution {} impl Solution { fn can_i_win(m: i32, total: i32) -> bool {
            println!("seen {total}");
            if let 5 = total && m == 1 { STATEMENT; }
            total < 2 } }"#,
        expected_position: "my file.rs:3",
        crashing_statement: "panic!()",
        invalid_statement: "undefined()",
    }
    .run();
}
