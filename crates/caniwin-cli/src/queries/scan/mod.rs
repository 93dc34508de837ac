//! `--scan`: extracts each named m and named total, with no other word between them, from any text.
//!
//! Values pair within the smallest unit that has both: a line, then a paragraph, then consecutive
//! paragraphs. So `Total: 3` in a paragraph above the queries does not pair with the first m.

mod context;
mod pairing;
mod tokens;

use std::io::Read;
use std::mem;

use caniwin::Rules;

use self::context::RuleMention;
use self::pairing::{NamedValue, SkipReason, has_m_and_total};
pub use self::pairing::{ScanResults, SkippedPair};
use self::tokens::{Token, TokenKind};
use super::buffer::TextBuffer;
use super::error::{ErrorKind, Excerpt, ReadError};
use super::field::Field;
use super::value::parse_integer;

/// The maximum number of values that wait to be paired. It bounds the memory.
const MAX_UNPAIRED_VALUES: usize = 1_000_000;

/// Scans all of `source`, and passes the pairs in it to `handle_results` in order. Every query has
/// `rules`. A pair is delivered after the next pair, a blank line or the end of the input.
///
/// # Errors
///
/// Stops at the first error from `source` or `handle_results`, or when the input exceeds a limit.
pub fn scan_queries(
    source: &mut dyn Read,
    rules: Rules,
    handle_results: &mut dyn FnMut(ScanResults) -> anyhow::Result<()>,
) -> Result<(), ReadError> {
    let mut buffer = TextBuffer::new(source);
    let mut scanner = Scanner::new(rules);
    while buffer.fill()? {
        while let Some(line) = buffer.peek_line() {
            let line_number = buffer.line_number();
            scanner.scan_line(line_number, line);
            if scanner.unpaired_values.len() > MAX_UNPAIRED_VALUES {
                let kind = ErrorKind::TooManyUnpairedValues(MAX_UNPAIRED_VALUES);
                return Err(kind.at_line(line_number).into());
            }
            buffer.consume_counted(line.len() + 1, 1);
        }
        handle_results(mem::take(&mut scanner.results)).map_err(ReadError::Handler)?;
    }
    handle_results(scanner.finish()).map_err(ReadError::Handler)
}

/// Returns whether `text` contains a named m next to a named total, valid or not.
pub fn contains_pair(text: &str) -> bool {
    let mut scanner = Scanner::new(Rules::default());
    for (line_number, line) in (1..).zip(text.lines()) {
        scanner.scan_line(line_number, line);
    }
    scanner.finish() != ScanResults::default()
}

/// The progress through an assignment to m or total, which may span lines.
#[derive(Clone, Copy)]
enum AssignmentState {
    Idle,
    AfterName { field: Field, line_number: u64 },
    AfterSign { field: Field, line_number: u64 },
}

struct Scanner {
    rules: Rules,
    assignment_state: AssignmentState,
    paragraph_index: u64,
    /// Adjacent values from lines that each have only m or only total.
    unpaired_values: Vec<NamedValue>,
    /// The paragraph's latest group of values. A rule field on a later line still applies to it.
    latest_group: Vec<NamedValue>,
    /// A rule field on a line of its own, which applies to the rest of the paragraph.
    paragraph_rule: Option<Excerpt>,
    results: ScanResults,
}

impl Scanner {
    fn new(rules: Rules) -> Self {
        Self {
            rules,
            assignment_state: AssignmentState::Idle,
            paragraph_index: 0,
            unpaired_values: Vec::new(),
            latest_group: Vec::new(),
            paragraph_rule: None,
            results: ScanResults::default(),
        }
    }

    fn scan_line(&mut self, line_number: u64, line: &str) {
        if line.trim().is_empty() {
            self.end_paragraph();
            return;
        }
        let plain_text = tokens::strip_markup(line);
        let tokens = tokens::tokenize(&plain_text);
        let mut segments = self.split_into_segments(line_number, &tokens);

        if let Some(mention) = context::find_rule_mention(&tokens) {
            segments = self.apply_rule_mention(segments, mention);
        }

        for (index, mut segment) in segments.into_iter().enumerate() {
            if let Some(name) = &self.paragraph_rule {
                mark_as_skipped(&mut segment, name);
            }
            let follows_other_token = index > 0;
            if has_m_and_total(&segment) {
                self.flush_unpaired_values();
                self.push_group(segment);
            } else {
                if follows_other_token {
                    self.flush_unpaired_values();
                }
                self.unpaired_values.append(&mut segment);
            }
        }
    }

    /// Returns the line's values of m and total. Each token that is not part of an assignment to
    /// either field starts a new segment.
    fn split_into_segments(
        &mut self,
        current_line: u64,
        tokens: &[Token<'_>],
    ) -> Vec<Vec<NamedValue>> {
        let mut segments = Vec::new();
        let mut segment = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let state = mem::replace(&mut self.assignment_state, AssignmentState::Idle);
            match (state, token.kind) {
                (AssignmentState::AfterName { field, line_number }, TokenKind::Assignment) => {
                    self.assignment_state = AssignmentState::AfterSign { field, line_number };
                }
                (AssignmentState::AfterSign { field, line_number }, TokenKind::Value) => {
                    segment.push(NamedValue {
                        field,
                        line_number,
                        paragraph_index: self.paragraph_index,
                        value: parse_value(field, token.text),
                        answer: context::parse_following_answer(&tokens[index + 1..]),
                    });
                }
                _ => {
                    let field = Field::from_name(token.text);
                    if field.is_m_or_total() {
                        self.assignment_state =
                            AssignmentState::AfterName { field, line_number: current_line };
                    }
                    if !field.is_m_or_total() || !matches!(state, AssignmentState::Idle) {
                        segments.push(mem::take(&mut segment));
                    }
                }
            }
        }
        segments.push(segment);
        segments
    }

    /// Marks the values in `segments`, the segments of the line with `mention`, as skipped. Joins
    /// the segments if the rule field may stand inside a pair, so that the pair is reported.
    fn apply_rule_mention(
        &mut self,
        mut segments: Vec<Vec<NamedValue>>,
        mention: RuleMention,
    ) -> Vec<Vec<NamedValue>> {
        for segment in &mut segments {
            mark_as_skipped(segment, &mention.name);
        }
        let joined = segments.concat();
        if has_m_and_total(&joined) {
            vec![joined]
        } else if mention.starts_line {
            self.set_paragraph_rule(mention.name);
            vec![joined]
        } else {
            segments
        }
    }

    /// Applies the rule field `name` to the values before it, and to the rest of the paragraph.
    fn set_paragraph_rule(&mut self, name: Excerpt) {
        // Marking from the end, up to the first marked value, visits each value only once.
        for values in [&mut self.latest_group, &mut self.unpaired_values] {
            let is_marked =
                |named: &NamedValue| matches!(named.value, Err(SkipReason::RuleField(_)));
            let first_unmarked = values.iter().rposition(is_marked).map_or(0, |index| index + 1);
            mark_as_skipped(&mut values[first_unmarked..], &name);
        }
        self.paragraph_rule = Some(name);
    }

    fn end_paragraph(&mut self) {
        let paragraph_start = self.find_paragraph_start();
        if has_m_and_total(&self.unpaired_values[paragraph_start..]) {
            self.flush_unpaired_values();
        }
        self.flush_latest_group();
        self.paragraph_rule = None;
        self.paragraph_index += 1;
    }

    /// Returns the index of the current paragraph's first value in `unpaired_values`.
    fn find_paragraph_start(&self) -> usize {
        self.unpaired_values.partition_point(|value| value.paragraph_index < self.paragraph_index)
    }

    /// Groups the unpaired values. The current paragraph is a group of its own if it has both fields.
    fn flush_unpaired_values(&mut self) {
        let paragraph_start = self.find_paragraph_start();
        let mut values = mem::take(&mut self.unpaired_values);
        if has_m_and_total(&values[paragraph_start..]) {
            let paragraph_values = values.split_off(paragraph_start);
            self.push_group(values);
            self.push_group(paragraph_values);
        } else {
            self.push_group(values);
        }
    }

    fn push_group(&mut self, values: Vec<NamedValue>) {
        if has_m_and_total(&values) {
            self.flush_latest_group();
            self.latest_group = values;
        }
    }

    fn flush_latest_group(&mut self) {
        self.results.add_group(&self.latest_group, self.rules);
        self.latest_group.clear();
    }

    fn finish(mut self) -> ScanResults {
        self.flush_unpaired_values();
        self.flush_latest_group();
        self.results
    }
}

fn parse_value(field: Field, text: &str) -> Result<i32, SkipReason> {
    parse_integer(text).map_err(|error| {
        let kind = ErrorKind::InvalidValue { field, value: Excerpt::new(text), error };
        SkipReason::InvalidValue(Box::new(kind))
    })
}

fn mark_as_skipped(values: &mut [NamedValue], rule_name: &Excerpt) {
    for value in values {
        value.value = Err(SkipReason::RuleField(rule_name.clone()));
    }
}
