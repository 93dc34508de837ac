//! Streams queries from the input and their answers to standard output.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use caniwin_cli::queries::{Delivery, Query, ReadError, read_queries, scan_queries};

use super::Args;
use crate::output::print_to_stderr;

/// The output buffer is written once it exceeds this size. One analysis can be large.
const MAX_BUFFERED_BYTES: usize = 1 << 16;

/// Calls `write_answer` for each query, with a buffer for standard output. The buffer is flushed
/// before each read from the input, so another program can interact with `batch` through pipes.
pub fn for_each_query(
    args: &Args,
    mut write_answer: impl FnMut(&Query, &mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    let source = &mut open_input(args.file.as_deref())?;
    let rules = args.rules.to_rules();
    let mut buffer = Vec::new();
    let mut answer_queries = |queries: &[Query]| {
        let result = queries.iter().try_for_each(|query| {
            if buffer.len() > MAX_BUFFERED_BYTES {
                flush_to_stdout(&mut buffer)?;
            }
            write_answer(query, &mut buffer).with_context(|| format!("line {}", query.line_number))
        });
        // The answers before a failed query are still printed.
        flush_to_stdout(&mut buffer)?;
        result
    };

    if !args.scan {
        let delivery = if args.audit { Delivery::WithExpectedAnswer } else { Delivery::Immediate };
        return read_queries(source, rules, delivery, &mut answer_queries).map_err(flatten_error);
    }
    let mut query_count = 0;
    scan_queries(source, rules, &mut |results| {
        for skipped_pair in &results.skipped_pairs {
            print_to_stderr(format_args!("warning: {skipped_pair}"));
        }
        query_count += results.queries.len();
        answer_queries(&results.queries)
    })
    .map_err(flatten_error)?;
    ensure!(query_count > 0, "--scan found no query; expected text such as `m = 10, total = 11`");
    Ok(())
}

/// Opens `path`, or standard input if `path` is absent or `-`.
fn open_input(path: Option<&Path>) -> Result<Box<dyn Read>> {
    let Some(path) = path.filter(|&path| path != "-") else { return Ok(Box::new(io::stdin())) };
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    Ok(Box::new(file))
}

fn flush_to_stdout(buffer: &mut Vec<u8>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let result = stdout.write_all(buffer).and_then(|()| stdout.flush());
    buffer.clear();
    result
}

/// Unwraps the handler's own error, so that a broken pipe can be recognised.
fn flatten_error(error: ReadError) -> anyhow::Error {
    match error {
        ReadError::Handler(error) => error,
        error => error.into(),
    }
}
