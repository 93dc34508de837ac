use caniwin_judge::FailureKind;

use crate::{ErrorPositionTest, TestFile};

/// A correct solution that prints, and that needs a large stack.
const SEARCH_FUNCTION: &str = "(m, total) => {
    console.log(true); process.stdout.write('false');
    const recurse = (depth) => depth && recurse(depth - 1);
    const search = (used, remaining) => Array.from({ length: m }, (_, index) => index + 1)
        .some((n) => !(used >> n & 1) && (n >= remaining || !search(used | 1 << n, remaining - n)));
    return m * (m + 1) / 2 >= total + recurse(total === 1 ? 100000 : 0) && search(0, total);
}";
const SOLUTION: &str = "var canIWin1 = (m, total) => total < 2;\n";

#[test]
#[ignore = "needs Node.js"]
fn solution_is_found_in_each_kind_of_declaration() {
    for template in [
        "var canIWin = SEARCH; require('fs').readFileSync(0, 'utf8'); process.exit(0);",
        "const { expect } = require('chai'); const canIWin = SEARCH; it('works', () => {}); oops();",
        "var canIWin = SEARCH; JSON.parse(require('fs').readFileSync(0, 'utf8'));",
        "module.exports = SEARCH",
        "import assert, { ok as check } from 'node:assert';\nexport const canIWin = SEARCH; check(1);",
        "export default SEARCH",
        "const solve = SEARCH; class Game { canIWin(m, total) { return this.cached ??= solve(m, total); } }",
    ] {
        let text = template.replace("SEARCH", SEARCH_FUNCTION);
        TestFile::new("index.js", text).with_max_m(4).assert_accepted();
    }
}

#[test]
#[ignore = "needs Node.js"]
fn module_can_use_default_imports_import_meta_and_top_level_await() {
    let text = "#!/usr/bin/env node
        import one from './one.mjs';
        import { readFile } from 'node:fs/promises';
        const two = one + Number(await readFile(new URL('one.txt', import.meta.url)));
        const canIWin = (m, total) => total < two;
        if (import.meta.main) throw new Error('run as the main module');";
    for name in ["my file.mjs", "a.js"] {
        TestFile::new(name, text)
            .with_sibling("one.mjs", "export default 1;")
            .with_sibling("one.txt", "1")
            .assert_accepted_with_notes(&[]);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn module_may_wait_for_standard_input() {
    let text = format!(
        "{SOLUTION}for await (const chunk of process.stdin);\nawait new Promise(() => {{}});"
    );
    TestFile::new("a.mjs", text).assert_accepted_with_notes(&[]);
}

#[test]
#[ignore = "needs Node.js"]
fn missing_test_library_and_failing_test_are_noted() {
    let expected_notes = ["line 2: the module no-such", "Line 4 failed"];
    let script =
        format!("{SOLUTION}const {{ Suite }} = require('no-such');\nnew Suite().run();\noops();");
    TestFile::new("a.js", script).assert_accepted_with_notes(&expected_notes);
    let module = format!(
        "{SOLUTION}import run, {{ expect as verify }} from 'no-such';\nrun(verify(1));\noops();"
    );
    TestFile::new("a.mjs", module).assert_accepted_with_notes(&expected_notes);
}

#[test]
#[ignore = "needs Node.js"]
fn load_error_before_a_solution_is_a_compile_error() {
    for name in ["a.js", "a.mjs"] {
        TestFile::new(name, format!("{SOLUTION}oops();\n{SOLUTION}"))
            .assert_rejected(FailureKind::CompileError, &[&format!("{name}:2")]);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn file_that_cannot_run_as_in_node_gets_no_verdict() {
    for (text, expected_text) in [
        (
            "const solve = require('no-such').memoize(); var canIWin = () => solve();",
            "module no-such",
        ),
        ("import solve from 'no-such'; export const canIWin = () => solve();", "module no-such"),
        ("var canIWin = (m, total) => _.lt(total, 2);", "lodash"),
        ("var canIWin = () => true; if (require.main !== module) return;", "`return`"),
        ("var canIWin = () => limit;\nJSON.parse('');\nconst limit = 2;", "did not finish"),
        ("var twoSum = () => 0;", "defines no `function canIWin"),
    ] {
        TestFile::new("a.js", text).assert_no_verdict(&[expected_text]);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn function_option_selects_one_of_several_solutions() {
    let text = "class Fast { canIWin(m, total) { return total < 2; } }
        class Solution { canIWin() { return false; } }
        function solve(m, total) { return total < 2; }";
    let verdict = TestFile::new("a.js", text).assert_rejected(FailureKind::WrongAnswer, &[]);
    assert!(verdict.notes[0].to_string().contains("2 solutions, only Solution.canIWin was"));
    for function in ["Fast.canIWin", "solve"] {
        TestFile::new("a.js", text).with_function(function).assert_accepted_with_notes(&[]);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn other_return_values_are_not_answers() {
    for (body, expected_text) in [("{}", "undefined, which"), ("NaN", "NaN,"), ("-1", "-1,")] {
        TestFile::new("a.js", format!("var canIWin = () => {body};"))
            .assert_rejected(FailureKind::NotAnAnswer, &[&format!("returned {expected_text}")]);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn errors_refer_to_the_line_in_the_file() {
    for (file_name, expected_position) in
        [("my file.js", "my file.js:3"), ("my file.mjs", "my file.mjs:3")]
    {
        ErrorPositionTest {
            file_name,
            template: "function canIWin(m, total) {
                console.log('seen', total);
                if (total == 5) STATEMENT;
                return total < 2; }",
            expected_position,
            crashing_statement: "null.x",
            invalid_statement: "1 +",
        }
        .run();
    }
}
