//! Detects the format of each item in the input, parses it, and passes it to the assembler.

mod lists;
mod tables;

use std::io::Read;

use caniwin::Rules;

use super::assembler::{LineStatus, RecordAssembler};
use super::buffer::TextBuffer;
use super::error::ReadError;
use super::formats::text::{self, LineFormat};
use super::formats::{markdown, plain};
use super::query::Query;

/// Concatenated files can have a byte order mark at the start of any line.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// When [`read_queries`] passes a query to its handler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// Before the next read from the source. An expected answer on a later line may be missing.
    Immediate,
    /// Once no later line can add an expected answer: after the next query, or at the end.
    WithExpectedAnswer,
}

/// Reads all queries in `source`, in bounded memory, and passes them to `handle_queries` in order.
/// `default_rules` supplies each rule that a query omits.
///
/// # Errors
///
/// Stops at the first error from `source`, the parser or `handle_queries`. After an error from
/// `source` or the parser, all earlier queries have been delivered.
pub fn read_queries(
    source: &mut dyn Read,
    default_rules: Rules,
    delivery: Delivery,
    handle_queries: &mut dyn FnMut(&[Query]) -> anyhow::Result<()>,
) -> Result<(), ReadError> {
    let mut reader = QueryReader {
        buffer: TextBuffer::new(source),
        assembler: RecordAssembler::new(default_rules),
        delivery,
        handle_queries,
    };
    let result = reader.read_to_end();
    if !matches!(result, Err(ReadError::Handler(_))) {
        reader.deliver_queries(0)?;
    }
    result
}

struct QueryReader<'a> {
    buffer: TextBuffer<'a>,
    assembler: RecordAssembler,
    delivery: Delivery,
    handle_queries: &'a mut dyn FnMut(&[Query]) -> anyhow::Result<()>,
}

impl QueryReader<'_> {
    fn read_to_end(&mut self) -> Result<(), ReadError> {
        while self.skip_empty_lines()? {
            let found_plain_pairs = match self.assembler.get_idle_line_format() {
                Some(LineFormat::TwoNumbers) => {
                    self.read_plain_pairs(1, |byte| matches!(byte, b' ' | b',' | b';' | b'\t'))
                }
                Some(LineFormat::OneNumber) => self.read_plain_pairs(2, |byte| byte == b'\n'),
                Some(LineFormat::Named) | None => false,
            };
            if found_plain_pairs {
                continue;
            }
            let is_padding = |byte: &u8| matches!(byte, b' ' | b'\t' | b',');
            match self.wait_for(|text| text.bytes().find(|byte| !is_padding(byte)))? {
                Some(b'{' | b'[' | b'(') => self.read_bracketed_item(0)?,
                _ => self.read_line()?,
            }
        }
        Ok(self.assembler.on_end_of_input()?)
    }

    /// Reads the buffered pairs that the fast path accepts, and returns whether there were any.
    fn read_plain_pairs(&mut self, lines_per_pair: u64, is_separator: impl Fn(u8) -> bool) -> bool {
        let text = self.buffer.peek().as_bytes();
        let first_line = self.buffer.line_number();
        let mut rest = text;
        let mut line_number = first_line;
        while let Some((m, total, after_pair)) = plain::parse_pair(rest, &is_separator) {
            self.assembler.on_plain_pair(line_number, m, total);
            line_number += lines_per_pair;
            rest = after_pair;
        }
        self.buffer.consume_counted(text.len() - rest.len(), line_number - first_line);
        line_number > first_line
    }

    /// Reads the rest of the current line, only its label, or the whole table that it starts.
    fn read_line(&mut self) -> Result<(), ReadError> {
        let line_length = self.wait_for_line()?;
        let line_number = self.buffer.line_number();
        let line = &self.buffer.peek()[..line_length];
        let content = line.trim_start();

        if let Some(table) = self.assembler.header_comment().and_then(|text| text.to_table(line)) {
            return self.read_table_rows(table);
        } else if content.is_empty() {
            self.assembler.on_blank_line();
        } else if content.starts_with('#') {
            self.assembler.on_comment(line_number, line)?;
        } else if markdown::is_horizontal_rule(line) || markdown::is_code_fence(line) {
            // These lines carry no data.
        } else if let Some((label, rest)) = text::parse_label(line) {
            self.assembler.on_label(line_number, label)?;
            self.buffer.consume_counted(line_length - rest.len(), 0);
            return Ok(());
        } else if let LineStatus::Unrecognized(kind) =
            self.assembler.on_text_line(line_number, line)?
        {
            return self.read_table_or_fail(kind);
        }
        self.buffer.consume_counted(line_length + 1, 1);
        Ok(())
    }

    /// Consumes newlines and byte order marks. Returns `false` at the end of the input.
    #[inline]
    fn skip_empty_lines(&mut self) -> Result<bool, ReadError> {
        loop {
            let text = self.buffer.peek();
            if text.starts_with('\n') {
                self.assembler.on_blank_line();
                self.buffer.consume_counted(1, 1);
            } else if text.starts_with(BYTE_ORDER_MARK) {
                self.buffer.consume_counted(BYTE_ORDER_MARK.len(), 0);
            } else if !text.is_empty() {
                return Ok(true);
            } else if !self.fill_buffer()? {
                return Ok(false);
            }
        }
    }

    /// Fills the buffer until `find` returns `Some` for the unread text. Consumes nothing. Returns
    /// `None` if the input ends first.
    #[inline]
    fn wait_for<T>(
        &mut self,
        mut find: impl FnMut(&str) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        loop {
            let found = find(self.buffer.peek());
            if found.is_some() || !self.fill_buffer()? {
                return Ok(found);
            }
        }
    }

    /// Buffers the rest of the current line, and returns its length without the newline.
    fn wait_for_line(&mut self) -> Result<usize, ReadError> {
        let length = self.wait_for(|text| memchr::memchr(b'\n', text.as_bytes()))?;
        Ok(length.unwrap_or(0))
    }

    /// Returns a copy of the rest of the current line, without consuming it.
    fn copy_line(&mut self) -> Result<String, ReadError> {
        let line_length = self.wait_for_line()?;
        Ok(self.buffer.peek()[..line_length].to_owned())
    }

    /// Delivers the finished queries, because the read may block, and then reads more text.
    /// Returns `false` if the input has already ended.
    #[cold]
    fn fill_buffer(&mut self) -> Result<bool, ReadError> {
        self.deliver_queries(match self.delivery {
            Delivery::Immediate => 0,
            Delivery::WithExpectedAnswer => 1,
        })?;
        self.buffer.fill()
    }

    /// Passes all assembled queries except the last `retained_count` to the handler.
    fn deliver_queries(&mut self, retained_count: usize) -> Result<(), ReadError> {
        let queries = self.assembler.queries();
        let delivered_count = queries.len().saturating_sub(retained_count);
        (self.handle_queries)(&queries[..delivered_count]).map_err(ReadError::Handler)?;
        self.assembler.remove_queries(delivered_count);
        Ok(())
    }
}
