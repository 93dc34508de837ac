use caniwin_judge::FailureKind;

use crate::{ErrorPositionTest, TestFile, assert_contains_all};

/// Returns a file whose function body starts on line 2.
fn create_file(body: &str) -> TestFile {
    TestFile::new("a.cpp", format!("int canIWin(int m, int total) {{\n{body} }}"))
}

#[test]
#[ignore = "needs a C++ compiler"]
fn file_of_a_larger_project_is_accepted() {
    let text = r#"
#pragma once
#include <bits/stdc++.h>
#include <no_such_framework/test.h>
#include "../common/all.h"
#define int long long
static const auto fast_io = [] { ios::sync_with_stdio(false); cin.tie(nullptr); return 0; }();
namespace lc::p464 {
// class Old { bool canIWin(int a, int b) {
struct Fast final {
    char memo[12 << 20];
    unordered_set<int> calls;
    int recurse(int depth) { volatile char frame[200]{}; return depth ? recurse(depth - 1) + frame[depth % 200] : 0; }
    bool search(int m, int used, int remaining) {
        for (int n : views::iota(1LL, m + 1))
            if (!(used >> n & 1) && (n >= remaining || !search(m, used | 1 << n, remaining - n))) return true;
        return false;
    }
    bool canIWin(int m, int total) {
        cout << "true"; printf("}\n");
        if (calls.contains(0) || recurse(total == 1 ? 100000 : 0)) abort();
        calls.insert(0);
        return m * (m + 1) / 2 >= total && search(m, 0, total);
    }
};
}
TEST(P464, Works) { EXPECT_TRUE(true); }
signed main() { helper_from_all_h(); }
"#;
    let notes = TestFile::new("can i win.cc", text).with_max_m(4).assert_accepted();
    let include_note = "line 5, where the compiler finds an error: #include \"../common/all.h\"";
    assert_contains_all(&notes, &[include_note, "line 28, as the file's own main or test"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn method_is_preferred_to_a_function_of_the_same_name() {
    let text = "bool canIWin(int total, int) { return valarray<int>{total}.sum() < 2; }
        struct Solution { bool canIWin(int, int total) { return ::canIWin(total, 0); } };";
    TestFile::new("a.cpp", text).assert_accepted_with_notes(&[]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn out_of_bounds_access_is_reported_with_its_line() {
    for body in [
        "vector<int> memo(m);\n memo[m] = 1; return memo[total];",
        "static struct { int array[2], next; } data;\n return data.array[m + 1];",
    ] {
        create_file(body).assert_rejected(FailureKind::Crash, &["out of bounds on line 3"]);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn undefined_arithmetic_is_reported_although_the_answers_are_correct() {
    create_file("volatile int bit = 1 << (m - 2);\n return total < 2;")
        .assert_rejected(FailureKind::Crash, &["undefined shift on line 2"]);
    create_file("volatile int sum = INT_MAX;\n sum = sum + m; return total < 2;")
        .assert_rejected(FailureKind::Crash, &["overflowed a signed integer on line 3"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn missing_or_invalid_return_value_is_not_an_answer() {
    let expected_text = "total = 2: the function on line 1 has a missing return";
    create_file("if (total < 2) return true;")
        .assert_rejected(FailureKind::NotAnAnswer, &[expected_text]);
    create_file("return -1;").assert_rejected(FailureKind::NotAnAnswer, &["returned -1, expected"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn private_method_is_a_compile_error() {
    TestFile::new("a.cpp", "class Solution { bool canIWin(int, int) { return true; } };")
        .assert_rejected(FailureKind::CompileError, &["private"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn missing_header_that_the_solution_needs_gets_no_verdict() {
    let text =
        "#include \"limits/total.h\"\nbool canIWin(int, int total) { return total < LIMIT; }";
    TestFile::new("a.cpp", text).assert_no_verdict(&["limits/total.h", "LIMIT"]);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn errors_refer_to_the_line_in_the_file() {
    ErrorPositionTest {
        file_name: "my file.cpp",
        template: r#"bool canIWin(int m, int total) {
            cout << "seen " << total;
            if (total == 5) STATEMENT;
            return total < 2; }"#,
        expected_position: "my file.cpp:3",
        crashing_statement: "assert(m == 0)",
        invalid_statement: "undefined",
    }
    .run();
}
