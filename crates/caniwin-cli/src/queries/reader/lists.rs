//! Reads tuples, JSON objects and lists of either.

use super::QueryReader;
use crate::queries::assembler::{LineStatus, RecordSource};
use crate::queries::error::{ErrorKind, Excerpt, ReadError};
use crate::queries::formats::list::{self, TokenKind};
use crate::queries::formats::{json, text};
use crate::queries::record::Record;

/// The maximum number of wrapper objects around a query. It bounds the recursion.
const MAX_WRAPPER_DEPTH: usize = 16;

impl QueryReader<'_> {
    /// Reads a tuple, a JSON object, or a list of any length and nesting depth. `wrapper_depth` is
    /// the number of enclosing wrapper objects.
    pub(super) fn read_bracketed_item(&mut self, wrapper_depth: usize) -> Result<(), ReadError> {
        let start_line = self.buffer.line_number();
        let mut list_depth = 0usize;
        loop {
            let is_token_start = |byte| !matches!(byte, b' ' | b'\t' | b'\n' | b',');
            let Some(padding) = self.wait_for(|text| text.bytes().position(is_token_start))? else {
                return Err(ErrorKind::UnclosedBracket.at_line(start_line).into());
            };
            self.buffer.consume(padding);
            let line_number = self.buffer.line_number();
            let Some((kind, length)) = self.wait_for(list::find_token)? else {
                return Err(ErrorKind::UnclosedBracket.at_line(line_number).into());
            };

            let token = &self.buffer.peek()[..length];
            let mut unread_length = length;
            match kind {
                TokenKind::ListStart => list_depth += 1,
                TokenKind::ListEnd if list_depth > 0 => list_depth -= 1,
                TokenKind::ObjectStart => unread_length = self.read_object(wrapper_depth)?,
                TokenKind::Comment => self.assembler.on_comment(line_number, token)?,
                TokenKind::Tuple => {
                    let mut record = Record::default();
                    match text::parse_query(&token[1..length - 1], &mut record) {
                        Ok(()) => {
                            self.assembler.on_record(line_number, record, RecordSource::Tuple)?;
                        }
                        // A title may start with a bracket, as in `(draft) Cases`.
                        Err(kind) if list_depth == 0 && wrapper_depth == 0 => {
                            return self.read_table_or_fail(kind);
                        }
                        Err(kind) => return Err(kind.at_line(line_number).into()),
                    }
                }
                TokenKind::Word | TokenKind::ListEnd => {
                    let is_accepted = text::is_answer_word(token)
                        && self.assembler.on_text_line(line_number, token)? == LineStatus::Accepted;
                    if !is_accepted {
                        let kind = ErrorKind::InvalidListItem(Excerpt::new(token));
                        return Err(kind.at_line(line_number).into());
                    }
                }
            }
            self.buffer.consume(unread_length);
            if list_depth == 0 {
                return Ok(());
            }
        }
    }

    /// Reads a query object, or all queries in a wrapper object. Returns the number of the object's
    /// bytes that the caller must still consume.
    fn read_object(&mut self, wrapper_depth: usize) -> Result<usize, ReadError> {
        let line_number = self.buffer.line_number();
        if wrapper_depth > MAX_WRAPPER_DEPTH {
            return Err(ErrorKind::NestingTooDeep(MAX_WRAPPER_DEPTH).at_line(line_number).into());
        }
        let mut record = Record::default();
        let object = self
            .wait_for(|text| json::parse_object(text, &mut record).transpose())?
            .unwrap_or(Err(ErrorKind::UnclosedBracket))
            .map_err(|kind| kind.at_line(line_number))?;
        if object.nested_offsets.is_empty() {
            self.assembler.on_record(line_number, record, RecordSource::JsonObject)?;
            return Ok(object.byte_length);
        }

        let object_start = self.buffer.offset();
        let count_consumed = |reader: &Self| (reader.buffer.offset() - object_start) as usize;
        for nested_offset in object.nested_offsets {
            self.buffer.consume(nested_offset.saturating_sub(count_consumed(self)));
            self.read_bracketed_item(wrapper_depth + 1)?;
        }
        Ok(object.byte_length.saturating_sub(count_consumed(self)))
    }
}
