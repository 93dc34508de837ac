//! Property test: a valid file gives its queries, and a corrupted file gives them or an error.

use fastrand::Rng;

use crate::{ChunkedReader, OTHER_GAME, PairsAndError, read_pairs};

/// For each format: the prefix, the template of a query, the suffix, and an optional line between
/// queries. `$m` and `$t` stand for m and total.
const FORMATS: [(&str, &str, &str, &str); 17] = [
    ("", "$m $t", "", "# $t is large"),
    ("```", "$m,$t,true", "```", ",,"),
    ("", "$m\n$t", "", "# next"),
    ("[", "  ($m, $t),", "]", "  # next"),
    ("Week 3\nid,m,total,note", "1,$m,$t,\"a, b\"", "", ",,,"),
    ("note;Desired Total;max", "\"two\nlines\";$t;$m", "", "note;Desired Total;max"),
    ("m\ttotal\texpected", "$m\t$t\t1", "", "# next"),
    ("# Cases\n| total | m |\n|---|--:|", "| $t | $m |", "", "|---|---|"),
    ("", r#"{"m": $m, "total": $t, "id": 5}"#, "", " "),
    ("", r#"{"input": "m = $m, total = $t", "output": true}"#, "", " "),
    ("[", "{\n\"target\": $t,\n\"max\": $m\n},", "]", " "),
    ("[", "[$m, $t],", "]", " "),
    ("", "m = $m, total = $t -> true", "", "## Next"),
    ("", "id: 4\nmax: $m\ntarget: $t", "", "---"),
    ("", "input:\n$m\n$t\noutput:\nfalse", "", "---"),
    ("", "Example 1:\nInput: maxChoosableInteger = $m, desiredTotal = $t\nOutput: true", "", " "),
    ("# total m", "$t $m", "", "# next"),
];

const EXTRA_NUMBER: &str = " 99 ";
const INSERTIONS: [&str; 14] =
    ["x", "\"", ",", ";", "\t", "|", ":", "=", "(", "]", "{", "<b>", EXTRA_NUMBER, "\n"];

/// Writes `pairs` in a random format.
fn generate_file(pairs: &[(i32, i32)], rng: &mut Rng) -> String {
    let (prefix, template, suffix, separator) = rng.choice(FORMATS).unwrap();
    let mut text = prefix.to_owned();
    for (m, total) in pairs {
        let total = total.to_string() + rng.choice(["", "", ".0"]).unwrap();
        let query = template.replace("$m", &m.to_string()).replace("$t", &total);
        text += &format!("\n{query}\n{}", rng.choice(["", "", "\n", separator]).unwrap());
    }
    format!("{text}\n{suffix}")
}

/// Deletes or inserts some text in one line of `text`, without changing any number.
fn corrupt_file(text: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
    let line = rng.choice(&mut lines).unwrap();
    // A corrupted comment can be a valid query.
    if !line.contains('#') {
        corrupt_line(line, rng);
    }
    lines.concat()
}

/// Corrupts `line`, which is ASCII and ends in a newline.
fn corrupt_line(line: &mut String, rng: &mut Rng) {
    let is_number_part = |character: char| character.is_ascii_digit() || character == '-';
    let newline_index = line.len() - 1;
    let indices: Vec<usize> =
        (0..newline_index).filter(|&index| !line[..index].ends_with(is_number_part)).collect();
    let Some(index) = rng.choice(indices) else { return };
    match rng.u8(..4) {
        0 if !line[index..].starts_with(is_number_part) => _ = line.remove(index),
        1 if !line[..newline_index].ends_with(|last: char| last.is_ascii_digit()) => {
            line.replace_range(newline_index.., " ");
        }
        _ => line.insert_str(index, rng.choice(INSERTIONS).unwrap()),
    }
}

fn read_in_chunks(text: &str, line_ending: &str, chunk_size: usize) -> PairsAndError {
    let text = text.replace('\n', line_ending);
    read_pairs(ChunkedReader { bytes: text.as_bytes(), chunk_size })
}

#[test]
fn corrupted_file_gives_the_original_queries_or_an_error() {
    const FILE_COUNT: usize = 10_000;
    let mut rng = Rng::with_seed(464);
    let mut accepted_count = 0;
    for _ in 0..FILE_COUNT {
        let pairs: Vec<_> = (0..rng.u8(1..5)).map(|_| (rng.i32(1..40), rng.i32(-9..400))).collect();
        let text = generate_file(&pairs, &mut rng);
        let line_ending = rng.choice(["\n", "\r\n", "\r", " \n"]).unwrap();
        let chunk_size = rng.usize(1..99);
        assert_eq!(read_in_chunks(&text, line_ending, chunk_size), (pairs.clone(), None), "{text}");

        let text = corrupt_file(&text, &mut rng);
        let result = read_in_chunks(&text, line_ending, chunk_size);
        assert_eq!(result, read_in_chunks(&text, line_ending, usize::MAX), "{text}");
        let (actual_pairs, None) = result else { continue };
        accepted_count += 1;
        assert_eq!(actual_pairs.len(), pairs.len(), "{text}");
        for (actual, expected) in actual_pairs.into_iter().zip(pairs) {
            // An extra number in the cell of m makes a list, which is a valid query of another game.
            if actual != OTHER_GAME || !text.contains(EXTRA_NUMBER) {
                assert_eq!(actual, expected, "{text}");
            }
        }
    }
    // The test is meaningful only if both results are common.
    let expected_range = FILE_COUNT / 10..FILE_COUNT * 9 / 10;
    assert!(expected_range.contains(&accepted_count), "{accepted_count} files were accepted");
}
