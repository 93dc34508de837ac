//! The reader's errors and their messages.

use std::{fmt, io};

use thiserror::Error;

use super::field::Field;
use super::value::ValueError;

/// Why reading stopped before the end of the input.
#[derive(Debug, Error)]
pub enum ReadError {
    /// The source returned an error.
    #[error("cannot read the queries")]
    Io(#[from] io::Error),
    /// The input is malformed or ambiguous.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The caller's handler returned an error.
    #[error(transparent)]
    Handler(anyhow::Error),
}

/// Malformed or ambiguous input, with its line number.
#[derive(Debug, PartialEq, Eq, Error)]
pub struct ParseError {
    line_number: u64,
    kind: ErrorKind,
    suggests_scan: bool,
}

impl ParseError {
    /// Adds the advice to use `--scan`, for input that looks like prose.
    pub(super) fn with_scan_hint(self) -> Self {
        Self { suggests_scan: true, ..self }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line_number, self.kind)?;
        if self.suggests_scan {
            write!(formatter, "; use `--scan` to extract named queries from pages and notes")?;
        }
        Ok(())
    }
}

/// The check that the input failed.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum ErrorKind {
    // Fields and records.
    #[error("{field} {value} {error}")]
    InvalidValue { field: Field, value: Excerpt, error: ValueError },
    #[error("the query has two values for {0}; expected one")]
    DuplicateField(Field),
    #[error(
        "field {0} refers to the rules or the position, but is not supported; rename it to \
         `copies`, `reuse`, `ending`, `picks`, `mask`, `pool` or `remaining`, or remove it"
    )]
    UnsupportedField(Excerpt),
    #[error("the query has {found} but no {missing}")]
    MissingField { found: &'static str, missing: &'static str },
    #[error(
        "expected m (or max, maxChoosableInteger) and total (or target, desiredTotal), found \
         neither"
    )]
    MissingQuery,
    #[error("the query combines m, total or picks with mask, pool or remaining; expected one set")]
    MixedGameAndPosition,
    #[error(
        "a mask or pool requires copies = 1 and reuse = false, found copies = {copies} and \
         reuse = {reuse}"
    )]
    PositionWithRepeats { copies: i32, reuse: bool },

    // Lines of text.
    #[error("expected a query, or a header that names m and total, found {0}")]
    UnrecognizedLine(Excerpt),
    #[error("expected 2 numbers, found 3 or more; add a header that names the columns")]
    TooManyNumbers,
    #[error("expected m and total, found 1 number")]
    SingleNumber,
    #[error("expected {expected}, as in the previous query, found {found}")]
    InconsistentLineFormat { expected: &'static str, found: &'static str },
    #[error("field {0} is supported only in JSON and tables")]
    FieldRequiresJsonOrTable(Excerpt),
    #[error("a blank line separates this total from the next m, so it may not be part of a query")]
    DetachedTotal,
    #[error("found an answer that belongs to no query")]
    AnswerWithoutQuery,
    #[error("a `##` heading contains a query, which would be skipped as a comment")]
    QueryInHeading,
    #[error("comment {0} names columns, so it is a header, but it does not match the next row")]
    HeaderCommentMismatch(Excerpt),

    // Tables.
    #[error("expected a table row, found {0}")]
    NotRow(Excerpt),
    #[error("expected {expected} cells, as in the header, found {found}")]
    CellCountMismatch { expected: usize, found: usize },
    #[error(
        "expected {expected} cells, as in the header, found {}; if the first cell is a row name, \
         save the table with `to_csv(index=False)` in pandas or `write.csv(row.names=FALSE)` in R",
        expected + 1
    )]
    OneExtraCell { expected: usize },
    #[error("the row starts with `Total`, so it holds column sums; expected a query")]
    SummaryRow,
    #[error("a quoted cell contains another data row; check for an unmatched `\"`")]
    RowInQuotedCell,
    #[error("the input ends inside a quoted cell; check for an unmatched `\"`")]
    UnclosedQuote,

    // Lists and JSON.
    #[error("expected a pair, an object or an answer in the list, found {0}")]
    InvalidListItem(Excerpt),
    #[error("the input ends before the bracket on this line is closed")]
    UnclosedBracket,
    #[error("invalid JSON: {0}")]
    InvalidJson(String),
    #[error(
        "expected one JSON object for each query, found one array or object for each column; in \
         pandas, save with `to_json(orient=\"records\")`"
    )]
    ColumnOrientedJson,
    #[error("the object has query fields of its own, and its field {0} contains other queries")]
    NestedQueries(Excerpt),
    #[error(
        "field {inner} inside {outer} refers to the rules or the position, but nested fields are \
         not supported; move it into the query's object"
    )]
    NestedRuleField { outer: Excerpt, inner: Excerpt },
    #[error("input {0} differs from the object's own m and total")]
    InputMismatch(Excerpt),

    // Limits.
    #[error("the line, table row or JSON object exceeds the maximum of 1 MiB")]
    ItemTooLong,
    #[error("objects are nested deeper than the maximum of {0} levels")]
    NestingTooDeep(usize),
    #[error("more than {0} consecutive lines hold only m or total; run without `--scan`")]
    TooManyUnpairedValues(usize),
}

impl ErrorKind {
    pub fn at_line(self, line_number: u64) -> ParseError {
        let suggests_scan = matches!(
            self,
            Self::DetachedTotal | Self::AnswerWithoutQuery | Self::QueryInHeading | Self::NotRow(_)
        );
        ParseError { line_number, kind: self, suggests_scan }
    }
}

/// The start of some input text, without control characters, displayed in backticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt(Box<str>);

impl Excerpt {
    const MAX_BYTES: usize = 60;

    pub fn new(text: &str) -> Self {
        let text = text.trim();
        let end = text.floor_char_boundary(Self::MAX_BYTES);
        let mut excerpt = text[..end].replace(char::is_control, "\u{FFFD}");
        if end < text.len() {
            excerpt.push('…');
        }
        Self(excerpt.into())
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}`", self.0)
    }
}
