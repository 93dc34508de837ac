//! Ambiguous and malformed input, which must stop the reader with the line number and the cause.

use crate::read_in_all_encodings;

/// Asserts that `text` gives `query_count` queries `(7, 30)`, and then an error.
#[track_caller]
fn assert_error(text: &str, query_count: usize, expected_prefix: &str) {
    let (pairs, error) = read_in_all_encodings(text);
    let message = error.unwrap_or_default();
    assert!(message.starts_with(expected_prefix), "{text:?} gave {message:?}");
    assert_eq!(pairs, vec![(7, 30); query_count], "{text:?}");
}

#[test]
fn error_names_the_line_and_the_cause() {
    for (text, query_count, expected_prefix) in [
        ("7\n30\n12\n\n", 1, "line 3: the query has m but no total"),
        ("7 30\n12 4.5\n", 1, "line 2: total `4.5` is not an integer"),
        ("7 30\n1 12 45\n", 1, "line 2: expected 2 numbers, found 3"),
        ("7 30\n12\n45\n", 1, "line 2: expected 2 numbers, as in the previous query, found 1"),
        ("7\n30\n12 45\n", 1, "line 3: expected 1 number, as in the previous query"),
        ("7,\n,30\n", 0, "line 1: expected m and total, found 1 number"),
        ("7 30\n12 4294967297\n", 1, "line 2: total `4294967297` does not fit"),
        ("7 30\n12 1.000\n", 1, "line 2: total `1.000` may contain a thousands separator"),
        ("7 30\n12 1.5E+02\n", 1, "line 2: total `1.5E+02` may have been rounded"),
        ("7 30\n2**5\n", 1, "line 2: m `2**5` is not an integer"),
        ("7\n1,000\n", 0, "line 2: the query has two values for total"),
        ("Cases\n7 30\n", 0, "line 1: expected a query"),
        ("7 3O\n12 45\n", 0, "line 1: total `3O` is not an integer"),
        ("a,b\n7,30\n", 0, "line 1: expected a query"),
        ("So, m, total, and more\n", 0, "line 1: expected a query"),
        ("\nGiven m and total\n", 0, "line 2: expected a query"),
        ("assert can_i_win(7, 30)\n", 0, "line 1: expected a query"),
        ("Try m = 7 and total = 30.\nm,total\n12,45\n", 0, "line 1: "),
        ("x,m,totl\na,7,30\nx,m,total\nb,12,45\n", 0, "line 1: expected a query"),
        ("7 30\nMore\nm,total\n", 1, "line 2: expected a query"),
        ("Cases\n7\n30\nm,total\n", 0, "line 1: expected a query"),
        ("[(7, 30), (12, 4", 1, "line 1: the input ends before the bracket"),
        ("m,max,total\n1,2,3\n", 0, "line 2: the query has two values for m"),
        ("m,total\n7,30\n12,\n", 1, "line 3: the query has m but no total"),
        ("m,total,note\n7,30\n,,x\n", 1, "line 3: expected m (or"),
        ("id,m,total\n1,7,30\nTotal,7,30\n", 1, "line 3: the row starts with `Total`"),
        ("m,total\n7,\"3\n0\"\n", 0, "line 2: total `3\u{FFFD}0` is not an integer"),
        ("note,m,total\n\"a\n\nb\",7,30\nc,12,x\n", 1, "line 5: total `x`"),
        ("m,total\n7,30,5\n", 0, "line 2: expected 2 cells, as in the header, found 3"),
        ("m,total,note\n7,1,000,\n", 0, "line 2: expected 3 cells, as in the header, found 4"),
        ("m,total,expected\n30,1\n", 0, "line 2: expected 3 cells, as in the header, found 2"),
        ("m\t\ttotal\tx\n7\t30\t1\n", 0, "line 2: expected 4 cells, as in the header, found 3"),
        ("id m total x\n7 30 5\n", 0, "line 2: expected 4 cells, as in the header, found 3"),
        ("m,total,note\n7,30,\"open\n", 0, "line 2: the input ends inside a quoted cell"),
        ("m,total,x\n7,30,\"\n12,45,\"\n", 0, "line 2: a quoted cell contains another"),
        ("x,m,total\n\"a,b,7,30\n\"c\",12,45\n", 0, "line 2: a quoted cell contains another"),
        ("{\"m\":7}\n", 0, "line 1: the query has m but no total"),
        ("{\"m\":7,\"m\":8,\"total\":1}\n", 0, "line 1: the query has two values for m"),
        ("{\"m\":7,\"total\":30,\"input\":[12,45]}\n", 0, "line 1: input `[12,45]` differs"),
        ("{\"m\":7,\"total\":null}\n", 0, "line 1: the query has m but no total"),
        ("{\"m\":7,\n\"total\":30}\n{\"m\":7,\n", 1, "line 3: the input ends before the bracket"),
        ("{\"m\":7,\"total\":30}\n{m:7}\n", 1, "line 2: invalid JSON: key must be a string"),
        ("[\n[7,30],\n", 1, "line 1: the input ends before the bracket"),
        ("[[7,30],\n[1,12,45]]", 1, "line 2: expected 2 numbers, found 3"),
        ("m = 7\nm = 12\ntotal = 45\n", 0, "line 2: the query has two values for m"),
        ("total = 5\nm = 7, total = 30\n", 0, "line 2: the query has two values for total"),
        ("Input: m = 7\nInput: total = 30\n", 0, "line 1: the query has m but no total"),
        ("m = 7, total = 1,000\n", 0, "line 1: expected a query"),
        ("m = 7, total = 30\nn = 12, t = 45\n", 1, "line 2: expected a query"),
        ("m = 7\ntotal = 30\nn = 12\nt = 45\n", 1, "line 3: expected a query"),
        ("m = 7\ntotal = 30\nn = 1\ntotal = 2\nm = 3\nt = 4\n", 1, "line 3: expected a query"),
        ("m = 7, total = 30, moves = [3, 4]\n", 0, "line 1: "),
        ("m = 7, total = 30 (3, 4)\n", 0, "line 1: "),
        ("m] = 1, total = 2 -> true\nm = 7, total = 30\n", 0, "line 1: "),
        ("m =\n", 0, "line 1: expected m (or"),
        ("7 30\n\u{1b}[2J\n", 1, "line 2: expected a query"),
        // Prose and headings that contain a query or an answer.
        (
            "m = 7, total = 30\n### Hard: m = 12, total = 45\nOutput: true\n",
            1,
            "line 2: a `##` heading",
        ),
        (
            "m = 7, total = 30\n### Hard: f(12, 45)\nOutput: true\n",
            1,
            "line 3: found an answer that belongs to no query",
        ),
        (
            "# m = 12, total = 45\nOutput: true\nm = 7, total = 30\n",
            0,
            "line 2: found an answer that belongs to no query",
        ),
        (
            "Input: 7 30\nExplanation:\nExample 2: canIWin(12, 45) -> true\n",
            1,
            "line 2: expected a query",
        ),
        ("Input: 7 30\nExample 2: canIWin(12, 45) -> true\n", 1, "line 2: expected a query"),
        ("Input: 7 30\nOutput: true (take 2)\n", 1, "line 2: expected a query"),
        ("Input: 7 30\nVerdict: true\n", 1, "line 2: expected a query"),
        (
            "| m | total |\n| 7 | 30 |\nThat is all.\n",
            1,
            "line 3: expected a table row, found `That is all.`; use `--scan`",
        ),
        ("7\n# next\n30\n", 0, "line 1: the query has m but no total"),
        ("Case:\n7\n30\nCase:\n12\n45\n", 0, "line 1: expected a query"),
        ("total,m\n```\n30,7\n```\n", 0, "line 3: expected named fields, as in"),
        // A comment that names a column.
        ("# desired_total,max_int\n30,7\n", 0, "line 1: comment `"),
        ("7 30\n# total, m\n[(45, 12)]\n", 1, "line 2: comment `"),
        ("total,m\n30,7\n# m, then total\n12,45\n", 1, "line 3: comment `"),
        ("# m total reuse\n7,30,true\n", 0, "line 1: comment `"),
        // Records inside records.
        (
            r#"{"max":20,"total":2,"cases":[{"m":7,"total":30}]}"#,
            0,
            "line 1: the object has query fields",
        ),
        (
            r#"{"input":{"m":7,"total":30,"more":[[12,45]]}}"#,
            0,
            "line 1: the object has query fields",
        ),
        (
            r#"{"max":20,"total":1,"cases":["m = 7, total = 30"]}"#,
            0,
            "line 1: the object has query fields",
        ),
        (r#"{"reuse":true,"cases":[[7,30]]}"#, 0, "line 1: the object has query fields"),
        (
            r#"{"m":7,"total":30,"options":{"reuse":true}}"#,
            0,
            "line 1: field `reuse` inside `options`",
        ),
        ("{\"cases\":[\n{\"m\":7,\"total\":30},\n{\"n\":12}]}", 1, "line 3: expected m (or"),
        // Rules that are unsupported or invalid.
        ("m = 7, total = 30, ending = exact\n", 0, "line 1: field `ending` is supported only in"),
        ("7 30 --reuse\n", 0, "line 1: "),
        ("m,total,picked\n7,30,3\n", 0, "line 2: field `picked` refers to the rules"),
        ("m,total,reuse\n7,30,maybe\n", 0, "line 2: reuse `maybe` is not a boolean"),
        ("m,total,ending\n7,30,last\n", 0, "line 2: ending `last` is not an ending"),
        (
            "m,total,copies,picks\n7,30,3\n",
            0,
            "line 2: expected 4 cells, as in the header, found 3",
        ),
        ("m,total\n\"1,500\",30\n", 0, "line 2: m `1,500` may contain a thousands"),
        ("[[1,3,8], 30]", 0, "line 1: expected 2 numbers, found 3"),
        ("{\"a\":[[7,30],[\"7 30)#\"]],\"b\":[[1,2]]}\n]]", 2, "line 2: expected a pair"),
        ("[[7,30], 45]", 1, "line 1: expected a pair, an object or an answer"),
        ("m = [1, 3], total = 30", 0, "line 1: m `[1` is not an integer"),
        ("m = 1,3\ntotal = 30", 0, "line 1: expected a query"),
    ] {
        assert_error(text, query_count, expected_prefix);
    }
}

#[test]
fn unsupported_rule_field_is_named_in_every_format() {
    for name in
        ["Reuse?", "rules.reuse", "allow_reuse", "picks[0]", "picks_so_far", "Copies (each)"]
    {
        let message = format!("field `{name}` refers to the rules or the position");
        assert_error(&format!("m,total,{name}\n7,30,1\n"), 0, &format!("line 2: {message}"));
        assert_error(&format!("# m,total,{name}\n7,30,1\n"), 0, &format!("line 2: {message}"));
        let object = format!(r#"{{"m": 7, "total": 30, "{name}": 1}}"#);
        assert_error(&object, 0, &format!("line 1: {message}"));
        let nested = format!(r#"{{"cases": [[7, 30]], "options": {{"{name}": 1}}}}"#);
        assert_error(&nested, 0, &format!("line 1: field `{name}` inside `options`"));
    }
    assert_error("m = 7, total = 30, allow_reuse = true", 0, "line 1: field `allow_reuse`");
}

#[test]
fn outcome_is_not_a_boolean() {
    for value in ["win", "loss", "lose", "draw"] {
        let text = format!(r#"{{"m": 7, "total": 30, "reuse": "{value}"}}"#);
        assert_error(&text, 0, &format!("line 1: reuse `{value}` is not a boolean"));
    }
}

#[test]
fn ambiguous_position_is_an_error() {
    for (text, expected_prefix) in [
        ("m,total,mask\n7,30,22\n", "line 2: the query combines m, total or picks with mask"),
        ("mask,remaining,picks\n22,7,2\n", "line 2: the query combines"),
        ("mask,total\n22,7\n", "line 2: the query has a mask or pool but no `remaining`"),
        ("mask,pool,remaining\n22,2 3,7\n", "line 2: the query has two values for pool"),
        ("mask,remaining,reuse\n22,7,true\n", "line 2: a mask or pool requires copies = 1"),
        ("pool,remaining\n5,7\n", "line 2: pool `5` may be a mask or a single number"),
        ("mask = 22, remaining = 7\n", "line 1: field `mask` is supported only in JSON"),
    ] {
        assert_error(text, 0, expected_prefix);
    }
}

#[test]
fn total_in_an_earlier_paragraph_does_not_shift_the_queries() {
    let text = "Total: 3\n\nm = 7\ntotal = 30\n\nm = 12\ntotal = 45\n\nMax: 12\n";
    assert_error(text, 0, "line 1: a blank line separates this total from the next m");
}

#[test]
fn data_frame_layout_error_says_how_to_save_the_file() {
    for (text, expected_hint) in [
        (r#"{"m":{"0":7,"1":12},"total":{"0":30,"1":45}}"#, r#"to_json(orient="records")"#),
        (r#"{"m":[7,12],"total":[30,45]}"#, r#"to_json(orient="records")"#),
        (r#"{"columns":["total","m"],"data":[[30,7]]}"#, r#"to_json(orient="records")"#),
        ("    m  total\n0   7     30\n1  12     45\n", "to_csv(index=False)"),
        ("\"m\" \"total\"\n\"1\" 7 30\n", "write.csv(row.names=FALSE)"),
    ] {
        let (pairs, error) = read_in_all_encodings(text);
        assert_eq!(pairs, [], "{text}");
        assert!(error.is_some_and(|message| message.contains(expected_hint)), "{text}");
    }
}
