use caniwin_judge::{Diagnosis, FailureKind};

use crate::{ErrorPositionTest, TestFile};

const SOLUTION: &str = "class Solution:\n def canIWin(self, m, total): return int(total < 2)\n";
const PYTHON_2_NOTE: &str = "read as Python 2";

/// Returns a file from LeetCode's Python 2 template that runs `statements` before it answers.
fn create_python_2_file(statements: &str) -> TestFile {
    let header = "class Solution(object):\n def canIWin(self, m, total):";
    TestFile::new("a.py", format!("{header}\n  {statements}\n  return total < 2"))
}

#[test]
#[ignore = "needs Python"]
fn script_with_tests_and_implicit_imports_is_accepted() {
    let text = r#"
from __future__ import annotations
import no_such_test_library
from helpers.trees import TreeNode

class Solution:
    def canIWin(self, m: int, total: Undefined) -> bool:
        assert not hasattr(self, "is_used")
        self.is_used = recurse(3000 if total == 1 else 0)
        print(total % 2, end=""); os.write(1, b"false\n")
        @cache
        def search(pool: FrozenSet[int], remaining):
            return any(n >= remaining or not search(pool - {n}, remaining - n) for n in pool)
        return math.comb(m + 1, 2) >= total and search(frozenset(range(1, m + 1)), total)

@lru_cache(0)
def recurse(depth):
    return depth and recurse(depth - 1)

def main():
    while True:
        Solution().canIWin(30, int(input()))

print(Solution().canIWin(30, 400))
size = int(input())
main()
sys.exit()
"#;
    TestFile::new("464. can-i-win.py", text).with_max_m(6).assert_accepted();
}

#[test]
#[ignore = "needs Python"]
fn python_2_search_is_accepted() {
    let text = r#"
class Solution(object):
    def canIWin(self, m, total):
        print "trying", m  # debug
        def search(pool, remaining):
            for i in xrange(len(pool)):
                if pool[i] >= remaining or not search(pool[:i] + pool[i + 1:], remaining - pool[i]):
                    return True
        return (m * (m + 1) + 1) / 2 >= total and (search(range(1, m + 1), total) or 0)
"#;
    // The file's name must not shadow the standard module.
    TestFile::new("random.py", text).with_max_m(6).assert_accepted_with_notes(&[PYTHON_2_NOTE]);
}

#[test]
#[ignore = "needs Python"]
fn python_2_semantics_are_emulated() {
    let statements = [
        "x = [3.0, 3]; x[0] /= 2; x[1] /= 2; assert x == [1.5, 1]",
        "assert [-3 / 2, 3 / 2.0, round(2.5)] == [-2, 1.5, 3.0]",
        "assert sys.maxint > 10 ** 9 and [cmp(1, 2), cmp(2, 2), cmp(3, 2)] == [-1, 0, 1]",
        "d = {1: 2}; assert [d.keys()[-1], d.values()[0], d.items()[0]] == [1, 2, (1, 2)]",
        "assert d.has_key(1) and list(d.iteritems()) == list(itertools.izip([1], [2]))",
        "assert {3: 0, 1: 0, 2: 0}.keys()[-1] == 3",
        "assert sorted([1, 2], cmp=lambda a, b: b - a) == [2, 1]",
    ];
    create_python_2_file(&statements.join("\n  ")).assert_accepted_with_notes(&[PYTHON_2_NOTE]);
}

#[test]
#[ignore = "needs Python"]
fn future_division_is_honoured_in_python_2() {
    let text = "from __future__ import division
def canIWin(m, total): return total < sum(1 / 2 for _ in xrange(4))";
    TestFile::new("a.py", text).assert_accepted_with_notes(&[PYTHON_2_NOTE]);
}

#[test]
#[ignore = "needs Python"]
fn strings_and_comments_do_not_select_python_2() {
    let text =
        "def canIWin(m, total):\n '''\n print the result\n '''\n return total < 3 / 2  # xrange";
    TestFile::new("a.py", text).assert_accepted_with_notes(&[]);
}

#[test]
#[ignore = "needs Python"]
fn python_2_outside_the_emulation_gets_no_verdict() {
    for statement in ["assert None < 1", "iter([1]).next()", "mask = 1L"] {
        create_python_2_file(statement).assert_no_verdict(&["only emulates", "line 3"]);
    }
    create_python_2_file("[][0]").assert_rejected(FailureKind::Crash, &["IndexError"]);
}

#[test]
#[ignore = "needs Python"]
fn missing_module_gets_no_verdict_unless_it_is_unused() {
    TestFile::new("a.py", "import no_such\ndef canIWin(m, total): return no_such.answer")
        .assert_no_verdict(&["No module named 'no_such'"]);
    TestFile::new("a.py", format!("import no_such\n{SOLUTION}"))
        .assert_accepted_with_notes(&["Line 1 failed to load: ModuleNotFoundError"]);
    TestFile::new("a.py", "import no_such\ndef canIWin(m, total): return misspelt")
        .assert_rejected(FailureKind::Crash, &["NameError"]);
}

#[test]
#[ignore = "needs Python"]
fn solution_is_found_among_helpers() {
    for text in [
        "class P464:\n class Fast:\n  def canIWin(self, m, total): return total < 2",
        "class A:\n def canIWin1(self, m, total): return total < 2\n def canIWinHelper(self): pass",
        "def can_i_win(m, total): return total < 2
TABLE = [can_i_win(1, total) for total in range(301)]
class Solution:\n def canIWin(self, m, total): return TABLE[total]",
    ] {
        TestFile::new("a.py", text).assert_accepted_with_notes(&[]);
    }
    TestFile::new("a.py", "x = 1").assert_no_verdict(&["defines no `def canIWin"]);
}

#[test]
#[ignore = "needs Python"]
fn function_option_selects_a_method_by_its_class() {
    let text = "class Solution:\n def solve(self, m, total): return False
class Fast:\n def solve(self, m, total): return total < 2";
    TestFile::new("a.py", text).with_function("Fast.solve").assert_accepted_with_notes(&[]);
}

#[test]
#[ignore = "needs Python"]
fn later_definition_replaces_an_earlier_one() {
    TestFile::new("a.py", SOLUTION.repeat(2))
        .assert_accepted_with_notes(&["2 solutions, only Solution.canIWin, from line 3,"]);
    let invalid_class = "class Solution:\n def canIWin(self, m, total=Undefined): return True";
    TestFile::new("a.py", format!("{SOLUTION}{invalid_class}"))
        .assert_rejected(FailureKind::CompileError, &["line 4"]);
}

#[test]
#[ignore = "needs Python"]
fn memo_in_a_default_argument_is_a_state_leak() {
    let text = "def canIWin(m, total, memo={}): return memo.setdefault(m, total < 2)";
    let verdict = TestFile::new("a.py", text).assert_rejected(FailureKind::WrongAnswer, &[]);
    std::assert_matches!(verdict.diagnosis, Some(Diagnosis::StateLeak));
}

#[test]
#[ignore = "needs Python"]
fn only_booleans_and_binary_digits_are_answers() {
    let create_file =
        |value| TestFile::new("a.py", format!("def canIWin(m, total): return {value}"));
    for value in ["None", "2", "'1'"] {
        create_file(value)
            .assert_rejected(FailureKind::NotAnAnswer, &[&format!("returned {value},")]);
    }
    create_file("0").assert_rejected(FailureKind::WrongAnswer, &["got 0, expected true"]);
}

#[test]
#[ignore = "needs Python"]
fn errors_refer_to_the_line_in_the_file() {
    ErrorPositionTest {
        file_name: "my file.py",
        template: "def canIWin(m, total):\n print('seen', total)\n if total == 5: STATEMENT\n return total < 2",
        expected_position: "my file.py\", line 3",
        crashing_statement: "[][0]",
        invalid_statement: "1 +",
    }
    .run();
}
