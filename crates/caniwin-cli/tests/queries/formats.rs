//! The formats and fields that the reader accepts.

use caniwin::{Ending, Numbers, Outcome, Pool, Rules};
use caniwin_cli::queries::{ExpectedAnswer, Query, Subject};

use crate::{read_in_all_encodings, read_pairs, read_with_rules};

#[track_caller]
fn read_without_error(text: &str, default_rules: Rules) -> Vec<Query> {
    let (queries, error) = read_with_rules(text.as_bytes(), default_rules);
    assert_eq!(error, None, "{text}");
    queries
}

#[test]
fn every_format_gives_the_same_queries() {
    for text in [
        "7 30\n12 45\n",
        "\n  7   30 \n\n12\t45",
        "7,30,\n,,\n12, 45,true\n",
        "\"7\";\"30\"\n+12;45.0\n",
        "[7, 30]\n(12, 45)\n",
        "7\n30\n\n 12 \n\"45\"",
        "m,total\n7,30\n12,45\n",
        "Target\tnote\tMAX\n30\t\t7\n\t\t\n45\tx, y\t12\n",
        "Week 2, set 1\n2027-01-02\n\nid;Desired Total;max_choosable_integer\n1;30,0;7\n2;45;12;;\n",
        "Total: 2 cases\nm,total\n7,30\n12,45\n",
        "2027\nm,total\n7,30\n12,45\n",
        "By max and total\nm,total\n7,30\n12,45\n",
        "note,m,total\n\"\n\",7,30\n\"\",\"\",\"\"\n,12,45\n",
        "7.000000e+00 3.000000e+01\n1.2E+01 4.5000E1\n",
        "sep=;\nTitle\nm;total\n7;30\ntotal;m\n45;12\n",
        "note,m,total\n\"two\n\n1 2\nlines\",7,30\n\"a \"\"b\"\"\", 12 ,\"45\"\n",
        "\"m\", \"total\"\n7, 30\n12, 45\n",
        "m,total,a=b\n7,30\n12,45\n",
        " total   m\n    30   7\n    45  12\n",
        "{\"m\":7,\"total\":30}\n\n{\"x\":{\"m\":1},\"Target\":45.0,\"max\":\"12\"}\n",
        "m = 7, total = 30\ntotal=45 m=12\n",
        "m: 7\ntotal: 30\nexpected: 0\n\nid = 2; Desired Total = 45; max = 12\n",
        "id = 1\nm = 7\ntotal = 30\nid = 2\nm = 12\ntotal = 45\n",
        "Input\nmaxChoosableInteger =\n7\ndesiredTotal =\n30\nOutput\ntrue\nCase 2\nm =\n12\ntotal =\n45\n",
        "Example 1:\n\nInput: m\u{A0}=\u{A0}7, total = 30\nOutput: true\n\
         Example 2:\nInput:\nm = 12\ntotal = 45\n",
        "m = 7, total = 30, level = 2\n# m = 1, total = 2\n### Large\nm = 12, total = 45\n",
        "# m total\n7,30\n# m = 12 is slow\n12\t45 true\n",
        "# total m\n```\n30 7\n45 12\n```\n",
        "# desired_total,max\n30,7\n45,12\n",
        "# id m total\n1 7 30\n#  total m\n45 12\n",
        "#,m,total\n#1,7,30\n# the next\n#2,12,45\n",
        "{\"m\":7,\"total\":30,\"input\":{\"m\":7,\"total\":30}}\n12 45 → true\n",
        "7 30\ntotal,m\n45,12\n",
        "(draft) Cases\n[1] of 2\nm total\n7 30\n12 45\n",
        r#"{"version": 2, "tags": ["a"], "cases": [{"m": 7, "total": 30}, [12, 45]]}"#,
        r#"{"a": {"small": {"m": 7, "total": 30}}, "b": {"input": "12 45"}}"#,
        r#"{"m": 7, "total": 30, "usage": {"input": 5, "total": 9}, "line": [1, 2]} [12, 45]"#,
        "# m, then total\n7 30 # small\n#12 46\n12 45\n",
        "# Cases\n\n```text\n7 30\n```\n\n---\n~~~\n12 45\n~~~\n",
        "```csv\ntotal,m\n30,7\n# and\n45,12\n```\n",
        "[(7, 30), (12, 45)]",
        "[\n  ((7, 30), True),\n  (12, 45, False),  # slow\n]\n",
        "[[7,30],[1.2e1,\"45\",false]]",
        "[\n 7,\n 30\n]\n[\n 12,\n 4.5e+1\n]\n",
        "[\n {\n  \"m\": 7,\n  \"total\": 3e1\n },\n {\"input\": [12, 45.000]}]\n",
        "{\"input\":{\"m\":7,\"total\":30}} {\"input\":\"m = 12\\ntotal = 45\"}",
        "{\"\\u006d\":7,\"total\":30,\"input\":\"Who wins?\"}\n{\"input\":\"12\\n45\"}\n",
        "input,output\n\"m = 7, total = 30\",true\n\"12\n45\",false\n",
        "Pick from m numbers until total is reached\n\n| **total** | `m` | |\n|:-|--:|-|\n\
         | 30 | 7 | \" |\n\n## More\n\n| m | total |\n|---|---|\n| `12` | 45 |\n",
        "m,total,note\n7,30\n12,45,slow\n",
        "m,total\n7,30\n\u{FEFF}m,total\n12,45\n",
        "- m = 7, total = 30 -> true\nm=12,total=45=>false\n",
        "input:\n7\n30\noutput:\n1\n\nInput: [12, 45]\nOutput:\n",
        "Case 1: 7 30\nCase 2:\n12\n45\n",
        "Total: 2\n\nm,total\n7,30\n12,45\n",
        "m,total,best_pick,winning_picks,pending\n7,30,1,1 2,x\n12,45,,,\n",
        r#"{"positions": [{"m": 7, "total": 30}], "single_pick": {"m": 12, "total": 45}}"#,
    ] {
        assert_eq!(read_in_all_encodings(text), (vec![(7, 30), (12, 45)], None), "{text}");
    }
}

#[test]
fn input_without_queries_is_not_an_error() {
    for text in ["", "\n \n", "[]", "m,total\n", "Title\nm,total", "# 7 30\n"] {
        assert_eq!(read_in_all_encodings(text), (vec![], None), "{text}");
    }
}

#[test]
fn ignored_json_field_may_hold_any_valid_json() {
    let deeply_nested = "[".repeat(10_000) + &"]".repeat(10_000);
    for value in [
        "1e999",
        "[1e999]",
        r#""\ud83d""#,
        r#"["\ud83d"]"#,
        r#"{"\ud83d": [-1e999]}"#,
        &deeply_nested,
    ] {
        for text in [
            format!(r#"{{"m": 7, "note": {value}, "total": 30}}"#),
            format!(r#"{{"note": {value}, "cases": [[7, 30]]}}"#),
        ] {
            assert_eq!(read_pairs(text.as_bytes()), (vec![(7, 30)], None), "{text}");
        }
    }
}

#[test]
fn ignored_columns_may_hold_invalid_utf8() {
    assert_eq!(read_pairs(&b"caf\xE9;m;total\n\xE9;7;30\n"[..]), (vec![(7, 30)], None));
}

#[test]
fn expected_answer_is_assigned_to_its_query() {
    use ExpectedAnswer::{Absent, Boolean, Invalid};
    let [loss, draw] = [Outcome::Loss, Outcome::Draw].map(ExpectedAnswer::Outcome);
    for (text, expected) in [
        ("1 2 true\n3 4\n5 6 -> False\n", [(1, Boolean(true)), (2, Absent), (3, Boolean(false))]),
        (
            "m,total,Expected\n1,2,0\n3,4,\n5,6,?\n",
            [(2, Boolean(false)), (3, Absent), (4, Invalid)],
        ),
        (
            "Input:\n1\n2\nOutput:\n1\nInput: 3 4\nInput: 5 6\nOutput: true\nExpected: false\n",
            [(1, Boolean(true)), (6, Absent), (7, Invalid)],
        ),
        (
            "expected: no\nm: 1, total: 2\nexpected: yes\nm: 3\ntotal: 4\nm: 5, total: 6\n",
            [(1, Boolean(false)), (3, Boolean(true)), (6, Absent)],
        ),
        (
            "[{\"input\":[1,2],\n\"output\":\"True\"},\n[3,4],\n[[5,6],false]]",
            [(1, Boolean(true)), (3, Absent), (4, Boolean(false))],
        ),
        (
            "{\"cases\":\n[[1,2,true],\n\n{\"m\":3,\"total\":4}],\n\"more\":[[5,6]]}",
            [(2, Boolean(true)), (4, Absent), (5, Absent)],
        ),
        (
            "m,total,expected,outcome\n1,2,false,draw\n3,4,,loss\n5,6,true,loss\n",
            [(2, draw), (3, loss), (4, Invalid)],
        ),
        (
            "Input:\n[1,2]\nExpected result: lose\nInput:\n{\"m\":3,\"total\":4}\n5 6 ->\ndraw\n",
            [(1, loss), (4, Absent), (6, draw)],
        ),
    ] {
        let queries = read_without_error(text, Rules::default());
        let actual: Vec<_> =
            queries.iter().map(|query| (query.line_number, query.expected)).collect();
        assert_eq!(actual, expected, "{text}");
    }
}

#[test]
fn rule_fields_override_the_default_rules() {
    let defaults = Rules { copies: 2, reuse: false, ending: Ending::Avoid };
    let to_game = |numbers, picks| Subject::Game { numbers, total: 30, picks };
    let expected = [
        (to_game(Numbers::UpTo(7), vec![3]), defaults),
        (
            to_game(Numbers::UpTo(7), vec![3, 5]),
            Rules { copies: 4, ending: Ending::Exact, ..defaults },
        ),
        (
            to_game(Numbers::Listed(vec![2, 5]), vec![]),
            Rules { copies: 1, reuse: true, ..defaults },
        ),
    ];
    for text in [
        "m,total,copies,reuse,ending,picks\n7,30,,,,3\n7,30,4,0,Exact,3 5\n\"2,5\",30,1,TRUE,,\n",
        "picks;ending;reuse;copies;total;m\n3.0;;;;30;7,0\n[3, 5];exact;;4;30;7\n[];;yes;1;30;[2, 5]\n",
        r#"{"m": 7, "total": 30, "picks": [3], "copies": null}
           {"input": {"m": 7, "total": 30, "copies": 4}, "ending": "exact", "picks": "3,5"}
           {"m": [2, 5], "total": 30, "copies": 1, "reuse": true, "picks": []}"#,
    ] {
        let queries = read_without_error(text, defaults);
        let actual: Vec<_> =
            queries.into_iter().map(|query| (query.subject, query.rules)).collect();
        assert_eq!(actual, expected, "{text}");
    }
}

#[test]
fn mask_or_pool_with_remaining_is_a_position() {
    let expected = Subject::Position { pool: Pool::of(&[2, 3, 5]).unwrap(), remaining: 7 };
    for text in [
        "mask,remaining,outcome,distance,best_pick,winning_picks\n22,7,loss,2,2,0\n",
        "Title\nRemaining;Mask\n7.0;22.0\n",
        "# remaining mask\n7 22\n",
        "pool,remaining\n2 3 5,7\n",
        "| pool | remaining |\n|-|-|\n| [5, 3, 2] | 7 |\n",
        r#"{"pool": 22, "remaining": 7}"#,
        r#"{"pool": [2, 3, 5], "remaining": 7}"#,
        r#"{"positions": [{"input": {"mask": 22, "remaining": 7}}]}"#,
    ] {
        let queries = read_without_error(text, Rules::default());
        let actual: Vec<_> = queries.iter().map(|query| &query.subject).collect();
        assert_eq!(actual, [&expected], "{text}");
    }
}
