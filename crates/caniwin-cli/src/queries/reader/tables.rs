//! Reads tables, and the title above the first one.

use super::QueryReader;
use crate::queries::assembler::RecordSource;
use crate::queries::buffer::MAX_ITEM_BYTES;
use crate::queries::error::{ErrorKind, ReadError};
use crate::queries::formats::table::TableParser;
use crate::queries::formats::{markdown, text};
use crate::queries::record::Record;
use crate::queries::scan;
use crate::queries::value::parse_integer;

/// The maximum length of a title. It ensures that a long file of prose is rejected quickly.
const MAX_TITLE_LINES: usize = 1000;

impl QueryReader<'_> {
    /// Reads a table, if the current line is its header or the start of its title. Otherwise fails
    /// with `kind`, the reason why the line is not a query.
    pub(super) fn read_table_or_fail(&mut self, kind: ErrorKind) -> Result<(), ReadError> {
        let mut error = kind.at_line(self.buffer.line_number());
        if self.copy_line()?.contains(char::is_alphabetic) {
            error = error.with_scan_hint();
        }
        let max_title_lines = if self.assembler.has_found_query() { 0 } else { MAX_TITLE_LINES };
        let Some(table) = self.read_title_and_header(max_title_lines)? else {
            return Err(error.into());
        };
        let header_may_be_prose = table.header_may_be_prose();
        self.read_table_rows(table)?;
        // Only a data row proves that such a line was a header.
        if header_may_be_prose && !self.assembler.has_found_query() {
            return Err(error.into());
        }
        Ok(())
    }

    /// Consumes up to `max_title_lines` lines of title, and a header. Returns `None` if there is no
    /// header, or if the title may contain a query.
    fn read_title_and_header(
        &mut self,
        max_title_lines: usize,
    ) -> Result<Option<TableParser>, ReadError> {
        let mut title_lines: Vec<String> = Vec::new();
        let mut title_bytes = 0;
        let mut unnamed_number_count = 0;
        while title_lines.len() <= max_title_lines
            && title_bytes <= MAX_ITEM_BYTES
            && self.skip_empty_lines()?
        {
            let line = self.copy_line()?;
            // A space-separated header is recognised only at its first row, which stays unread.
            let previous_line = title_lines.last();
            let mut table =
                previous_line.and_then(|header| TableParser::from_header_and_row(header, &line));
            if table.is_none() {
                self.buffer.consume(line.len());
                table = TableParser::from_header(&line);
            }
            if let Some(table) = table {
                let title_has_query = title_lines.iter().any(|line| table.is_data_row(line))
                    || scan::contains_pair(&title_lines.join("\n"));
                return Ok((!title_has_query).then_some(table));
            }

            // One unnamed number may be a year, but two may be a query.
            unnamed_number_count += count_unnamed_numbers(&line);
            if unnamed_number_count > 1 || text::is_query(&line) || scan::contains_pair(&line) {
                break;
            }
            title_bytes += line.len();
            if !markdown::is_horizontal_rule(&line) && !line.trim().is_empty() {
                title_lines.push(line);
            }
        }
        Ok(None)
    }

    /// Reads rows, comments and further headers, up to a code fence or the end of the input.
    pub(super) fn read_table_rows(&mut self, mut table: TableParser) -> Result<(), ReadError> {
        self.assembler.on_table_header()?;
        while self.skip_empty_lines()? {
            let line_number = self.buffer.line_number();
            if self.buffer.peek().starts_with('#') || self.assembler.header_comment().is_some() {
                let line = self.copy_line()?;
                if has_comment_marker(&line) && !table.is_data_row(&line) {
                    self.assembler.on_comment(line_number, &line)?;
                    self.buffer.consume(line.len());
                    continue;
                }
                let header_comment = self.assembler.header_comment();
                if let Some(next_table) = header_comment.and_then(|header| header.to_table(&line)) {
                    table = next_table;
                    self.assembler.on_table_header()?;
                }
            }

            let Some(row_length) = self.wait_for(|text| table.split_row(text))? else {
                return Err(ErrorKind::UnclosedQuote.at_line(line_number).into());
            };
            let mut record = Record::default();
            let Err(kind) = table.parse_row(&self.buffer.peek()[..row_length - 1], &mut record)
            else {
                if record.is_complete() {
                    let source = RecordSource::TableRow { columns: table.columns() };
                    self.assembler.on_record(line_number, record, source)?;
                }
                self.buffer.consume_counted(row_length, table.row_line_count());
                continue;
            };

            let line = self.copy_line()?;
            if let Some(next_table) = table.parse_next_header(&line) {
                table = next_table;
                self.assembler.on_table_header()?;
            } else if markdown::is_code_fence(&line) {
                break;
            } else if !markdown::is_horizontal_rule(&line) {
                return Err(kind.at_line(line_number).into());
            }
            self.buffer.consume(line.len());
        }
        Ok(())
    }
}

/// Counts the integers on a line that has no letters. Returns 0 for any other line.
fn count_unnamed_numbers(line: &str) -> usize {
    if line.contains(char::is_alphabetic) {
        return 0;
    }
    let words = line.split(|character| text::is_separator(character) || "[]()".contains(character));
    words.filter(|word| parse_integer(word).is_ok()).count()
}

/// Returns whether `line` starts a comment inside a table. There the `#` must be followed by a
/// space or the end of the line, because a cell may start with `#`, as in `#1`.
fn has_comment_marker(line: &str) -> bool {
    let after_marker = line.trim_start_matches('#');
    line.starts_with('#') && (after_marker.is_empty() || after_marker.starts_with(' '))
}
