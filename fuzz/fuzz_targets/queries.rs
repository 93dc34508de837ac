//! Reads and scans arbitrary bytes as queries. Neither may panic, and the result must not depend on
//! how the input is split into reads.

#![no_main]

use std::io::Read;

use caniwin::Rules;
use caniwin_cli::queries::{Delivery, Query, SkippedPair, read_queries, scan_queries};

#[derive(Debug, PartialEq)]
struct ReadResult {
    queries: Vec<Query>,
    skipped_pairs: Vec<SkippedPair>,
    error_message: Option<String>,
}

fn read_all(source: &mut dyn Read, uses_scan: bool) -> ReadResult {
    let mut queries = Vec::new();
    let mut skipped_pairs = Vec::new();
    let result = if uses_scan {
        scan_queries(source, Rules::default(), &mut |results| {
            queries.extend(results.queries);
            skipped_pairs.extend(results.skipped_pairs);
            Ok(())
        })
    } else {
        read_queries(source, Rules::default(), Delivery::WithExpectedAnswer, &mut |batch| {
            queries.extend_from_slice(batch);
            Ok(())
        })
    };
    let error_message = result.err().map(|error| error.to_string());
    ReadResult { queries, skipped_pairs, error_message }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (first_half, second_half) = bytes.split_at(bytes.len() / 2);
    // Scanning is slower than reading, so it gets one input in four.
    let uses_scan = bytes.len().is_multiple_of(4);
    assert_eq!(
        read_all(&mut &bytes[..], uses_scan),
        read_all(&mut first_half.chain(second_half), uses_scan)
    );
});
