//! Combines the reader's events into queries.
//!
//! A query in text can span several lines, and its expected answer can precede or follow it. The
//! assembler holds all state that outlives one line, and has one method for each event.

use std::mem;

use caniwin::Rules;

use super::error::{ErrorKind, Excerpt, ParseError};
use super::field::Field;
use super::formats::comment::{Comment, HeaderComment};
use super::formats::text::{self, LineFormat};
use super::query::Query;
use super::record::Record;

/// The query that an answer on a line of its own belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AnswerTarget {
    /// There has been no query and no answer yet.
    Undecided,
    /// The input stated an answer before its first query, so all answers precede their queries.
    NextQuery,
    PreviousQuery,
    /// A comment or a label has ended the previous query, so an answer is an error.
    NoQuery,
}

/// The syntax of a complete record.
#[derive(Clone, Copy)]
pub enum RecordSource<'a> {
    Tuple,
    JsonObject,
    TableRow { columns: &'a [Field] },
}

/// The result of parsing a line as text.
#[derive(Debug, PartialEq, Eq)]
pub enum LineStatus {
    Accepted,
    /// The line is not part of a query. It may still be a table header or a title.
    Unrecognized(ErrorKind),
}

/// The query that the current lines of text add to.
#[derive(Default)]
struct PendingQuery {
    record: Record,
    /// The query's first line, or `None` if it has not started.
    start_line: Option<u64>,
    /// A field whose name has been read, and whose value may be on the next line.
    awaited_field: Option<Field>,
    /// Whether a blank line followed the total before there was an m.
    has_detached_total: bool,
}

pub struct RecordAssembler {
    default_rules: Rules,
    /// The complete queries that have not been delivered.
    queries: Vec<Query>,
    has_found_query: bool,
    pending: PendingQuery,
    /// The format of the previous query, which unnamed numbers must match. A label resets it.
    line_format: Option<LineFormat>,
    /// The latest comment, if it names columns and no query has followed it.
    header_comment: Option<HeaderComment>,
    answer_target: AnswerTarget,
}

impl RecordAssembler {
    pub fn new(default_rules: Rules) -> Self {
        Self {
            default_rules,
            queries: Vec::new(),
            has_found_query: false,
            pending: PendingQuery::default(),
            line_format: None,
            header_comment: None,
            answer_target: AnswerTarget::Undecided,
        }
    }

    pub fn queries(&self) -> &[Query] {
        &self.queries
    }

    /// Removes the first `query_count` queries, after they have been delivered.
    pub fn remove_queries(&mut self, query_count: usize) {
        self.queries.drain(..query_count);
    }

    pub fn has_found_query(&self) -> bool {
        self.has_found_query
    }

    pub fn header_comment(&self) -> Option<&HeaderComment> {
        self.header_comment.as_ref()
    }

    /// Returns the previous query's format, if no earlier line affects the next query.
    pub fn get_idle_line_format(&self) -> Option<LineFormat> {
        let is_idle = self.pending.start_line.is_none()
            && self.pending.awaited_field.is_none()
            && self.header_comment.is_none();
        self.line_format.filter(|_| is_idle)
    }

    /// Handles two unnamed numbers in the format that [`Self::get_idle_line_format`] returned.
    #[inline]
    pub fn on_plain_pair(&mut self, line_number: u64, m: i32, total: i32) {
        self.push_query(Query::from_opening(line_number, m, total, self.default_rules));
    }

    /// Handles a line of unnamed numbers, `name = value` fields or an answer.
    pub fn on_text_line(&mut self, line_number: u64, line: &str) -> Result<LineStatus, ParseError> {
        let pending = &mut self.pending;
        match text::parse_line(line, &mut pending.record, &mut pending.awaited_field) {
            Ok(Some(format)) => self.add_m_or_total(line_number, format)?,
            Ok(None) => self.add_other_fields(line_number)?,
            Err(kind) => return Ok(LineStatus::Unrecognized(kind)),
        }
        Ok(LineStatus::Accepted)
    }

    /// Handles a line that is empty or holds only whitespace.
    pub fn on_blank_line(&mut self) {
        // In `Total: 3`, a blank line, `m = 10`, `total = 11`, the first total is a count.
        if self.pending.record.has_total() {
            self.pending.has_detached_total = true;
        }
    }

    /// Handles a tuple, a JSON object or a table row that has been parsed into a complete record.
    #[inline]
    pub fn on_record(
        &mut self,
        line_number: u64,
        mut record: Record,
        source: RecordSource<'_>,
    ) -> Result<(), ParseError> {
        match source {
            RecordSource::Tuple => self.set_line_format(line_number, LineFormat::TwoNumbers)?,
            RecordSource::TableRow { columns } => self.check_header_comment(columns)?,
            RecordSource::JsonObject => {
                self.line_format = None;
                self.header_comment = None;
            }
        }
        // An `Input` label or an answer on an earlier line may have started this query.
        let mut start_line = line_number;
        if let Some(pending_line) = self.pending.start_line {
            let mut pending = mem::take(&mut self.pending);
            let awaits_value = pending.awaited_field.is_some_and(Field::is_m_or_total);
            if awaits_value || pending.record.has_m() || pending.record.has_total() {
                return Err(pending.record.describe_missing_field().at_line(pending_line));
            }
            record.add_answer(pending.record.take_answer());
            start_line = pending_line;
        }
        self.pending.awaited_field = None;
        self.push_record(start_line, record)
    }

    /// Handles a label: [`Field::Input`] or [`Field::Example`].
    pub fn on_label(&mut self, line_number: u64, label: Field) -> Result<(), ParseError> {
        self.end_query()?;
        self.line_format = None;
        if label == Field::Input {
            self.pending.start_line = Some(line_number);
        }
        Ok(())
    }

    pub fn on_comment(&mut self, line_number: u64, line: &str) -> Result<(), ParseError> {
        self.end_query()?;
        match Comment::parse(line_number, line)? {
            Comment::Header(header) => self.header_comment = Some(header),
            // The answer to a commented-out query must not be assigned to the first real query.
            Comment::DisabledQuery if self.answer_target == AnswerTarget::Undecided => {
                self.answer_target = AnswerTarget::NoQuery;
            }
            Comment::DisabledQuery | Comment::Text => {}
        }
        Ok(())
    }

    /// Handles a table's header, which may be a line of its own or the header comment.
    pub fn on_table_header(&mut self) -> Result<(), ParseError> {
        // Half a query above the first header, such as a year or `Total: 3`, is part of the title.
        if !self.has_found_query {
            self.pending = PendingQuery::default();
        }
        self.header_comment = None;
        self.line_format = Some(LineFormat::Named);
        self.end_query()
    }

    pub fn on_end_of_input(&mut self) -> Result<(), ParseError> {
        self.end_query()
    }

    /// Continues after a line of text that set m, total or both in the pending record.
    fn add_m_or_total(&mut self, line_number: u64, format: LineFormat) -> Result<(), ParseError> {
        self.set_line_format(line_number, format)?;
        let start_line = *self.pending.start_line.get_or_insert(line_number);
        if !self.pending.record.is_complete() {
            return Ok(());
        }
        if self.pending.has_detached_total {
            return Err(ErrorKind::DetachedTotal.at_line(start_line));
        }
        // `awaited_field` stays, because the answer after a trailing `->` is on the next line.
        self.pending.start_line = None;
        let record = mem::take(&mut self.pending.record);
        self.push_record(start_line, record)
    }

    /// Continues after a line of text that set neither m nor total.
    fn add_other_fields(&mut self, line_number: u64) -> Result<(), ParseError> {
        let pending = &mut self.pending;
        if pending.awaited_field.is_some_and(Field::is_m_or_total) {
            pending.start_line.get_or_insert(line_number);
        }
        if pending.start_line.is_some() || !pending.record.has_answer() {
            return Ok(());
        }
        match self.answer_target {
            AnswerTarget::Undecided | AnswerTarget::NextQuery => {
                self.answer_target = AnswerTarget::NextQuery;
                pending.start_line = Some(line_number);
            }
            AnswerTarget::PreviousQuery => {
                let answer = pending.record.take_answer();
                // With `Delivery::Immediate`, the previous query may have been delivered already.
                if let Some(query) = self.queries.last_mut() {
                    query.expected = query.expected.merge(answer);
                }
            }
            AnswerTarget::NoQuery => {
                return Err(ErrorKind::AnswerWithoutQuery.at_line(line_number));
            }
        }
        Ok(())
    }

    /// Records `format`. Unnamed numbers must match the header comment and the previous format.
    fn set_line_format(&mut self, line_number: u64, format: LineFormat) -> Result<(), ParseError> {
        if format != LineFormat::Named {
            self.check_header_comment(&[Field::M, Field::Total])?;
            if let Some(previous) = self.line_format.filter(|&previous| previous != format) {
                let kind = ErrorKind::InconsistentLineFormat {
                    expected: previous.description(),
                    found: format.description(),
                };
                return Err(kind.at_line(line_number));
            }
        }
        self.header_comment = None;
        self.line_format = Some(format);
        Ok(())
    }

    /// Removes the header comment, and fails if it names other columns than `columns`.
    #[inline]
    fn check_header_comment(&mut self, columns: &[Field]) -> Result<(), ParseError> {
        if let Some(header) = &self.header_comment {
            if !header.matches_columns(columns) {
                let kind = ErrorKind::HeaderCommentMismatch(Excerpt::new(&header.text));
                return Err(kind.at_line(header.line_number));
            }
            self.header_comment = None;
        }
        Ok(())
    }

    /// Prevents later lines from adding to the current query. Fails if that query is incomplete.
    fn end_query(&mut self) -> Result<(), ParseError> {
        if self.answer_target == AnswerTarget::PreviousQuery {
            self.answer_target = AnswerTarget::NoQuery;
        }
        if let Some(start_line) = self.pending.start_line {
            return Err(self.pending.record.describe_missing_field().at_line(start_line));
        }
        self.pending = PendingQuery::default();
        Ok(())
    }

    #[inline]
    fn push_record(&mut self, line_number: u64, record: Record) -> Result<(), ParseError> {
        let query = record.into_query(line_number, self.default_rules);
        self.push_query(query.map_err(|kind| kind.at_line(line_number))?);
        Ok(())
    }

    #[inline]
    fn push_query(&mut self, query: Query) {
        self.queries.push(query);
        self.has_found_query = true;
        if self.answer_target != AnswerTarget::NextQuery {
            self.answer_target = AnswerTarget::PreviousQuery;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;
    use crate::queries::ExpectedAnswer::{self, Absent, Boolean};

    fn assemble_lines(lines: &[&str]) -> RecordAssembler {
        let mut assembler = RecordAssembler::new(Rules::default());
        for (line_number, line) in (1..).zip(lines) {
            let status = assembler.on_text_line(line_number, line).unwrap();
            assert_eq!(status, LineStatus::Accepted, "{line}");
        }
        assembler
    }

    fn list_answers(assembler: &RecordAssembler) -> Vec<(u64, ExpectedAnswer)> {
        assembler.queries().iter().map(|query| (query.line_number, query.expected)).collect()
    }

    #[test]
    fn answer_belongs_to_previous_query_by_default() {
        let assembler = assemble_lines(&["1 2", "true", "3 4"]);
        assert_eq!(list_answers(&assembler), [(1, Boolean(true)), (3, Absent)]);
    }

    #[test]
    fn answer_before_first_query_makes_answers_precede_queries() {
        let assembler = assemble_lines(&["true", "1 2", "false", "3 4"]);
        assert_eq!(list_answers(&assembler), [(1, Boolean(true)), (3, Boolean(false))]);
    }

    #[test]
    fn answer_after_comment_is_an_error() {
        let mut assembler = assemble_lines(&["1 2"]);
        assembler.on_comment(2, "# next").unwrap();
        let error = assembler.on_text_line(3, "true").err();
        assert_eq!(error, Some(ErrorKind::AnswerWithoutQuery.at_line(3)));
    }

    #[test]
    fn incomplete_query_is_reported_at_its_first_line() {
        let mut assembler = assemble_lines(&["1", "2", "3"]);
        let kind = ErrorKind::MissingField { found: "m", missing: "total" };
        assert_eq!(assembler.on_end_of_input(), Err(kind.at_line(3)));
    }

    #[test]
    fn fast_path_is_available_only_between_queries() {
        assert_matches!(assemble_lines(&["1"]).get_idle_line_format(), None);
        assert_matches!(assemble_lines(&["1 2 ->"]).get_idle_line_format(), None);
        let format = assemble_lines(&["1", "2"]).get_idle_line_format();
        assert_matches!(format, Some(LineFormat::OneNumber));
    }
}
