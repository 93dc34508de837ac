//! The limits on the sizes of lines, rows, objects and titles.

use std::io::{self, Read};

use caniwin_cli::queries::MAX_ITEM_BYTES;

use crate::read_pairs;

#[test]
fn endless_line_row_or_object_is_an_error() {
    let message = "line 2: the line, table row or JSON object exceeds the maximum of 1 MiB";
    for (prefix, repeated_byte, expected_pairs) in
        [("7 30\n", b'1', vec![(7, 30)]), ("m,total\n\"", b'\n', vec![]), ("[\n{", b'\n', vec![])]
    {
        let source = prefix.as_bytes().chain(io::repeat(repeated_byte));
        assert_eq!(read_pairs(source), (expected_pairs, Some(message.to_owned())));
    }
}

#[test]
fn line_of_the_maximum_length_is_accepted() {
    let line = format!("7{}30\n", " ".repeat(MAX_ITEM_BYTES - 3));
    assert_eq!(read_pairs(line.as_bytes()), (vec![(7, 30)], None));
}

#[test]
fn array_length_is_not_limited() {
    let pair_count = MAX_ITEM_BYTES / 4;
    let array = format!("[{}]", vec!["[7,30]"; pair_count].join(","));
    assert_eq!(read_pairs(array.as_bytes()), (vec![(7, 30); pair_count], None));
}

#[test]
fn title_has_at_most_1000_lines() {
    let read_with_title =
        |line_count| read_pairs(("Title\n".repeat(line_count) + "m,total\n7,30").as_bytes()).0;
    assert_eq!(read_with_title(1000), [(7, 30)]);
    assert_eq!(read_with_title(1001), []);
}

#[test]
fn deeply_nested_wrappers_are_an_error() {
    let text = r#"{"a":[[7,30],"#.repeat(1000) + "[7,30]" + &"]}".repeat(1000);
    let (_, error) = read_pairs(text.as_bytes());
    assert_eq!(error.unwrap(), "line 1: objects are nested deeper than the maximum of 16 levels");
}
