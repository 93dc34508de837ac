use caniwin_judge::Error;

use crate::{ErrorPositionTest, TestFile, assert_contains_all};

#[test]
#[ignore = "needs Go"]
fn test_file_of_another_package_is_accepted() {
    let text = r#"
// Package p464 solves it.
package p464

import (
	"os"
	"testing"
	console "fmt"

	"github.com/stretchr/testify/assert"
)

func CanIWin464(m, total int) bool {
	console.Print(true)
	var search func(used uint, remaining int) bool
	search = func(used uint, remaining int) bool {
		for n := 1; n <= m && bits.OnesCount(used) < m; n++ {
			if used>>n&1 == 0 && (max(n, remaining) == n || !search(used|1<<n, remaining-n)) {
				return true
			}
		}
		return false
	}
	return m*(m+1)/2 >= total && search(0, total)
}

func TestIt(t *testing.T) { assert.True(t, CanIWin464(1, 1)) }
func main()               { os.Exit(3) }
"#;
    let notes = TestFile::new("464_test.go", text).with_max_m(6).assert_accepted();
    assert_contains_all(&notes, &["line 10, where the compiler finds an error"]);
}

#[test]
#[ignore = "needs Go"]
fn dot_import_and_helper_named_like_a_test_are_kept() {
    let text = r#"package p
import . "math/bits"
func TestBit(total int) bool { return Len(uint(total)) < 2 }
func canIWin(m, total int) bool { return TestBit(total) }"#;
    TestFile::new("a.go", text).assert_accepted_with_notes(&[]);
}

#[test]
#[ignore = "needs Go"]
fn names_of_standard_packages_and_built_ins_can_be_declared() {
    let text = "var os, fmt, bufio = 0, 1, 1
const (
	max = 2
)
type config struct{ Limit int }
func canIWin(m, total int) bool {
	list := config{max}
	return total+os < list.Limit*fmt*bufio
}";
    TestFile::new("a.go", text).assert_accepted_with_notes(&[]);
}

#[test]
#[ignore = "needs Go"]
fn feature_of_a_newer_go_is_accepted_or_gets_no_verdict() {
    for statements in ["const limit = max(1, 2)", "limit := 0; for range m + 1 { limit++ }"] {
        let text =
            format!("func canIWin(m, total int) bool {{ {statements}; return total < limit }}");
        match TestFile::new("a.go", text).judge() {
            Ok(verdict) => assert!(verdict.failure.is_none(), "{:#?}", verdict.failure),
            Err(error) => std::assert_matches!(error, Error::MissingDependency { .. }),
        }
    }
}

#[test]
#[ignore = "needs Go"]
fn function_option_selects_a_method_by_its_receiver() {
    let text = "type Slow struct{}
type Fast struct{}
func (Slow) canIWin(m, total int) bool { return false }
func (f *Fast) canIWin(m, total int) bool { return total < 2 }";
    TestFile::new("a.go", text).with_function("Fast.canIWin").assert_accepted_with_notes(&[]);
}

#[test]
#[ignore = "needs Go"]
fn other_signature_gets_no_verdict() {
    TestFile::new("a.go", "func canIWin(m, total string) bool { return true }")
        .assert_no_verdict(&["expected `func canIWin(int, int) bool`", "string"]);
}

#[test]
#[ignore = "needs Go"]
fn errors_refer_to_the_line_in_the_file() {
    ErrorPositionTest {
        file_name: "my file.go",
        template: r#"func canIWin(m int, total int) bool {
            fmt.Print("seen ", total)
            if total == 5 { STATEMENT }
            return total < 2 }"#,
        expected_position: "my file.go:3",
        crashing_statement: "m /= m - 1",
        invalid_statement: "undefined()",
    }
    .run();
}
