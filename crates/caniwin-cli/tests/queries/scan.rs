//! The lenient reader behind `--scan`.

use caniwin::{Outcome, Rules};
use caniwin_cli::queries::{ExpectedAnswer, ScanResults, scan_queries};

use crate::{ChunkedReader, read_in_all_encodings};

/// Scans `text`, and asserts that the read size does not affect the results.
#[track_caller]
fn scan_text(text: &str) -> ScanResults {
    let [bytewise, whole] = [1, usize::MAX].map(|chunk_size| {
        let mut source = ChunkedReader { bytes: text.as_bytes(), chunk_size };
        let mut all_results = ScanResults::default();
        scan_queries(&mut source, Rules::default(), &mut |results| {
            all_results.queries.extend(results.queries);
            all_results.skipped_pairs.extend(results.skipped_pairs);
            Ok(())
        })
        .unwrap();
        all_results
    });
    assert_eq!(bytewise, whole, "{text}");
    whole
}

fn list_pairs(results: &ScanResults) -> Vec<(i32, i32)> {
    results.queries.iter().map(|query| query.as_opening().unwrap()).collect()
}

/// Asserts that `text` gives the queries `(7, 30)` and `(12, 45)`, and skips nothing.
#[track_caller]
fn assert_finds_both_pairs(text: &str) {
    let results = scan_text(text);
    assert_eq!(results.skipped_pairs, [], "{text}");
    assert_eq!(list_pairs(&results), [(7, 30), (12, 45)], "{text}");
}

/// Asserts that `text` is skipped for `expected_reason`, and that the queries around it are not.
#[track_caller]
fn assert_skipped(text: &str, expected_reason: &str) {
    let results = scan_text(&format!("m = 7, total = 30\n\n{text}\n\nm = 12, total = 45\n"));
    assert_eq!(list_pairs(&results), [(7, 30), (12, 45)], "{text}");
    let [skipped] = &results.skipped_pairs[..] else { panic!("{text}: {results:?}") };
    assert!(skipped.to_string().contains(expected_reason), "{text}: {skipped}");
}

#[test]
fn pages_are_rejected_without_scan_and_read_with_it() {
    for (text, expected_lines) in [
        (
            "Reach a total >= 100 with 1 <= m <= 20.\n> **Input:** `m = 7, total = 30`\n\
             It ends at a total = 31\n### Desired Total: 45 and Max Choosable Integer: 12\n",
            [2, 4],
        ),
        (
            "<p>m &lt;= 20, total &lt;= 300</p><b class=\"x\">m</b>&nbsp;= 7,<br/>total = 30.\n\
             <meta content=\"m = 12, total = 45\">\n",
            [1, 2],
        ),
        (
            "先手选数。\n输入：m =\n7\n\ntotal = 30\n所以 total = 1，输入：m = 12，total = 45\n",
            [2, 6],
        ),
        ("f(m=7, total=30), then m = 3 or total = 4\nx = \"m = 12\\ntotal = 45\"", [1, 2]),
    ] {
        let (_, error) = read_in_all_encodings(text);
        assert!(error.is_some_and(|message| message.contains("--scan")), "{text}");
        assert_finds_both_pairs(text);
        let lines: Vec<_> = scan_text(text).queries.iter().map(|query| query.line_number).collect();
        assert_eq!(lines, expected_lines, "{text}");
    }
}

#[test]
fn values_pair_within_their_line_or_paragraph_first() {
    for text in [
        "Total: 2\n\nm = 7\ntotal = 30\n\nm = 12\ntotal = 45\n",
        "Max: 12\n\ntotal = 30\nm = 7\n\ntotal = 45\nm = 12\n\nTotal: 2\n",
        "Total: 2\nm = 7, total = 30\ntotal = 45, m = 12\nMax: 12\n",
        "m =\n7\n\ntotal =\n30\n\nm =\n12\n\ntotal =\n45\n",
        "[\n {\n  \"m\": 7,\n  \"total\": 30\n },\n {\n  \"m\": 12,\n  \"total\": 45\n }\n]",
    ] {
        assert_finds_both_pairs(text);
    }
}

#[test]
fn stray_value_among_pairs_skips_them() {
    for text in [
        "Total: 2\nm = 3\ntotal = 4\nm = 5\ntotal = 6",
        "Total: 1\n\nm = 3\n\ntotal = 4",
        "Total: 1, m = 3, total = 4",
    ] {
        assert_skipped(text, "do not form unambiguous pairs");
    }
}

#[test]
fn value_that_is_not_one_integer_is_skipped() {
    for value in [
        "[1, 3, 8]",
        "[5]",
        "{1, 3}",
        "1, 3, 8",
        "10^2",
        "10<sup>2</sup>",
        "10²",
        "10**2",
        "2 * 5",
        "2 * n",
        "10+1",
        "1 << 5",
        "1 000",
        "1&nbsp;000",
        "1,000",
        "1_000",
        "1..10",
        "1-10",
        "2 to 10",
        "2.5",
        "50%",
        "~10",
        "[\n1,\n3]",
    ] {
        assert_skipped(&format!("m = 10, total = {value}"), "line 3: skipped a query: total `");
        assert_skipped(&format!("total = 22, m = {value}"), "line 3: skipped a query: m `");
    }
}

#[test]
fn pair_next_to_a_rule_field_is_skipped() {
    for (text, name) in [
        ("m = 10, total = 100, reuse = true", "reuse"),
        ("m = 10, reuse = true, total = 100", "reuse"),
        ("With reuse, try m = 10 and total = 100.", "reuse"),
        ("m = 10, total = 100 -> true (ending: exact)", "ending"),
        ("m = 10, total = 11, picks so far: 3", "picks"),
        (r#"{"allow_reuse": true, "m": 10, "total": 100}"#, "allow_reuse"),
        ("copies = 4\nm = 6, total = 31", "copies"),
        ("m = 6, total = 31\ncopies = 4", "copies"),
        ("m: 10\ntotal: 11\nexpected: true\npicks:\n- 3", "picks"),
        ("m: 10\nreuse: true\ntotal: 100", "reuse"),
        ("m =\n10\n\ntotal =\n100\n\nreuse =\ntrue", "reuse"),
    ] {
        assert_skipped(text, &format!("it is next to `{name}`"));
    }
}

#[test]
fn rule_words_in_prose_do_not_skip_pairs() {
    for text in [
        "Players cannot reuse numbers.\nm = 7, total = 30\nm = 12, total = 45\n",
        "Rules:\nPosition 1: m = 7, total = 30\nPick from m = 12, total = 45\n",
        "m = 7, total = 30, best pick: 1\nm = 12, total = 45, winning_picks = [1, 2]\n",
        "m = 7, total = 30\nExplanation: after 4, remaining = 26\nm = 12, total = 45\n",
    ] {
        assert_finds_both_pairs(text);
    }
}

#[test]
fn answer_is_read_only_if_it_directly_follows_the_pair() {
    use ExpectedAnswer::{Absent, Boolean, Invalid};
    for (suffix, expected) in [
        (") == False", Boolean(false)),
        (") == True, 'first wins'  # slow", Boolean(true)),
        ("), True)", Boolean(true)),
        (" -> 0", Boolean(false)),
        (" is a draw.", ExpectedAnswer::Outcome(Outcome::Draw)),
        (", \"expected\": true}", Boolean(true)),
        (" <b>Expected output:</b> false because", Boolean(false)),
        (", output: maybe", Invalid),
        (") != True", Absent),
        (") is not True", Absent),
        ("), f(1)", Absent),
        ("), canIWin(4, 6)", Absent),
        (": no matter what", Absent),
        ("\nfalse", Absent),
    ] {
        let results = scan_text(&format!("f(m = 7, total = 30{suffix}"));
        let answers: Vec<_> = results.queries.iter().map(|query| query.expected).collect();
        assert_eq!(answers, [expected], "{suffix}");
    }
}
