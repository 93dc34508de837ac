//! Tests of the query reader through its library interface, and the helpers that they share.

mod errors;
mod formats;
mod limits;
mod mutation;
mod scan;

use std::io::{self, Read};

use caniwin::Rules;
use caniwin_cli::queries::{Delivery, Query, read_queries};

/// A source that returns at most `chunk_size` bytes from each read.
struct ChunkedReader<'a> {
    bytes: &'a [u8],
    chunk_size: usize,
}

impl Read for ChunkedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.chunk_size);
        self.bytes.read(&mut buffer[..length])
    }
}

/// Returns the delivered queries, and the message of the error that stopped the reader.
fn read_with_rules(mut source: impl Read, default_rules: Rules) -> (Vec<Query>, Option<String>) {
    let mut queries = Vec::new();
    let result =
        read_queries(&mut source, default_rules, Delivery::WithExpectedAnswer, &mut |batch| {
            queries.extend_from_slice(batch);
            Ok(())
        });
    (queries, result.err().map(|error| error.to_string()))
}

/// What [`read_pairs`] returns for a query that is not an opening under LeetCode's rules.
const OTHER_GAME: (i32, i32) = (0, 0);

/// The `(m, total)` of each delivered query, and the error message.
type PairsAndError = (Vec<(i32, i32)>, Option<String>);

fn read_pairs(source: impl Read) -> PairsAndError {
    let (queries, error) = read_with_rules(source, Rules::default());
    let to_pair = |query: &Query| {
        query.as_opening().filter(|_| query.rules == Rules::default()).unwrap_or(OTHER_GAME)
    };
    (queries.iter().map(to_pair).collect(), error)
}

/// Reads `text`, and asserts that every line ending, encoding and read size gives the same result.
#[track_caller]
fn read_in_all_encodings(text: &str) -> PairsAndError {
    let expected = read_pairs(text.as_bytes());
    for line_ending in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', line_ending);
        let with_bom = format!("\u{FEFF}{text}");
        let utf16 = with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into_bytes(), with_bom.into_bytes(), utf16] {
            for chunk_size in [1, usize::MAX] {
                let actual = read_pairs(ChunkedReader { bytes: &bytes, chunk_size });
                assert_eq!(actual, expected, "{:?}", String::from_utf8_lossy(&bytes));
            }
        }
    }
    expected
}
