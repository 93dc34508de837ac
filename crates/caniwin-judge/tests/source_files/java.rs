use caniwin_judge::{FailureKind, Options};

use crate::{ErrorPositionTest, TestFile, assert_contains_all};

#[test]
#[ignore = "needs a JDK"]
fn file_of_a_larger_project_is_accepted() {
    let text = r#"
package com.example.dp;

import org.junit.Test;
import static org.junit.Assert.*;
import javafx.util.Pair;
import java.util.List;

/** 我能赢吗 { */
public final class _464 {
    private class Memoised {
        Map<Pair<Integer, Integer>, Boolean> memo = new HashMap<>();
        int recurse(int depth) { return depth == 0 ? 0 : recurse(depth - 1); }
        private boolean canIWin(int m, int total) {
            System.out.print(false);
            return m * (m + 1) / 2 >= total + recurse(total == 1 ? 200000 : 0) && canIWin(m, 0, total);
        }
        boolean canIWin(int m, int used, int remaining) {
            var key = new Pair<>(used, 0);
            if (!memo.containsKey(key)) memo.put(key, IntStream.rangeClosed(1, m).anyMatch(n ->
                (used >> n & 1) == 0 && (n >= remaining || !canIWin(m, used | 1 << n, remaining - n))));
            return memo.get(key);
        }
    }
    static class Wrong { public boolean canIWin(int m, int total) { return false; } }

    @Test
    public void works() { assertTrue(true); }
    public static void main(String[] args) { Printer.print('}'); }
}
"#;
    let notes = TestFile::new("0464-can-i-win.java", text).with_max_m(6).assert_accepted();
    assert_contains_all(&notes, &["2 solutions, only Memoised.canIWin was"]);
}

#[test]
#[ignore = "needs a JDK"]
fn method_without_a_class_is_accepted() {
    let text = "import java.time.*;
        public boolean canIWin1(int m, int total) { return total < Duration.ofDays(2).toDays(); }";
    TestFile::new("a.java", text).assert_accepted_with_notes(&[]);
}

#[test]
#[ignore = "needs a JDK"]
fn unknown_annotation_is_left_out() {
    let text = r#"package p;
        @Level(of = @Tag(")"))
        class A {
            @Deprecated boolean canIWin(int m, int total) { return total < 2; }
        }"#;
    TestFile::new("a.java", text)
        .assert_accepted_with_notes(&["line 2, where the compiler finds an error: @Level("]);
}

#[test]
#[ignore = "needs a JDK"]
fn function_option_selects_a_method_by_its_class() {
    let text = "class Outer {
        static class Solution { boolean solve(int m, int total) { return false; } }
        static class Fast { boolean solve(int m, int total) { return total < 2; } }
    }";
    TestFile::new("a.java", text).with_function("Fast.solve").assert_accepted_with_notes(&[]);
}

#[test]
#[ignore = "needs a JDK"]
fn method_with_other_parameters_gets_no_verdict() {
    TestFile::new("a.java", "class A { boolean canIWin(String board, int turn) { return true; } }")
        .assert_no_verdict(&["defines no `boolean canIWin(int, int)`"]);
}

#[test]
#[ignore = "needs a JDK"]
fn missing_import_that_the_solution_needs_gets_no_verdict() {
    let text = "import util.Limits;
        class A { boolean canIWin(int m, int total) { return total < Limits.TWO; } }";
    TestFile::new("a.java", text).assert_no_verdict(&["import util.Limits;"]);
}

#[test]
#[ignore = "needs a JDK"]
fn error_on_the_first_line_does_not_show_the_implicit_imports() {
    let verdict = TestFile::new("a.java", "class A { boolean canIWin(int m, int total) { oops } }")
        .assert_rejected(FailureKind::CompileError, &["a.java:1:"]);
    assert!(!verdict.failure.unwrap().output.contains("import"));
}

#[test]
#[ignore = "needs a JDK"]
fn null_is_not_an_answer() {
    TestFile::new("a.java", "Boolean canIWin(int m, int total) { return null; }")
        .assert_rejected(FailureKind::NotAnAnswer, &["returned null"]);
}

#[test]
#[ignore = "needs a JDK"]
fn out_of_memory_error_is_not_a_crash() {
    let text = "boolean canIWin(int m, int total) { return new long[1 << 28].length > 0; }";
    TestFile::new("a.java", text)
        .with_options(Options { memory: Some(200_000_000), ..Options::default() })
        .assert_rejected(FailureKind::OutOfMemory, &["for m = 1, total = 0"]);
}

#[test]
#[ignore = "needs a JDK"]
fn errors_refer_to_the_line_in_the_file() {
    ErrorPositionTest {
        file_name: "my file.java",
        template: r#"public class Solution { static boolean canIWin(int m, int total) {
            System.out.print("seen " + total);
            if (total == 5) STATEMENT;
            return total < 2; } }"#,
        expected_position: "my file.java:3",
        crashing_statement: "m /= m - 1",
        invalid_statement: "undefined()",
    }
    .run();
}
