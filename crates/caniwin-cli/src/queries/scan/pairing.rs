//! Groups adjacent values of m and total into pairs.

use std::fmt;

use caniwin::Rules;

use crate::queries::answer::ExpectedAnswer;
use crate::queries::error::{ErrorKind, Excerpt};
use crate::queries::field::Field;
use crate::queries::query::Query;

/// An assignment to m or total.
#[derive(Clone)]
pub struct NamedValue {
    /// [`Field::M`] or [`Field::Total`].
    pub field: Field,
    pub line_number: u64,
    /// Values with the same index have no blank line between them.
    pub paragraph_index: u64,
    /// The integer, or the reason why a pair with this value must be skipped.
    pub value: Result<i32, SkipReason>,
    /// The answer that follows the value on its line.
    pub answer: ExpectedAnswer,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SkipReason {
    #[error(transparent)]
    InvalidValue(Box<ErrorKind>),
    #[error("it is next to {0}, and `--scan` reads only m and total")]
    RuleField(Excerpt),
    #[error("the adjacent values of m and total do not form unambiguous pairs")]
    AmbiguousPairing,
}

/// A named m and total that `--scan` found but cannot answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkippedPair {
    line_number: u64,
    reason: SkipReason,
}

impl fmt::Display for SkippedPair {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: skipped a query: {}", self.line_number, self.reason)
    }
}

/// The pairs found in a part of the input, each list in input order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScanResults {
    /// The pairs that are queries.
    pub queries: Vec<Query>,
    /// The other pairs.
    pub skipped_pairs: Vec<SkippedPair>,
}

impl ScanResults {
    /// Pairs `values` in order. If they are not a sequence of pairs, a stray value could shift all
    /// of them, so they are skipped together. Values of only one field are ignored.
    pub(super) fn add_group(&mut self, values: &[NamedValue], rules: Rules) {
        if !has_m_and_total(values) {
            return;
        }
        let (pairs, leftover) = values.as_chunks::<2>();
        if !leftover.is_empty() || !pairs.iter().all(|pair| has_m_and_total(pair)) {
            let line_number = values[0].line_number;
            let reason = SkipReason::AmbiguousPairing;
            self.skipped_pairs.push(SkippedPair { line_number, reason });
            return;
        }
        for [first, second] in pairs {
            let line_number = first.line_number;
            let (m, total) =
                if first.field == Field::M { (first, second) } else { (second, first) };
            match (&m.value, &total.value) {
                (&Ok(m), &Ok(total)) => {
                    let query = Query::from_opening(line_number, m, total, rules);
                    self.queries.push(Query { expected: second.answer, ..query });
                }
                (Err(reason), _) | (_, Err(reason)) => {
                    self.skipped_pairs.push(SkippedPair { line_number, reason: reason.clone() });
                }
            }
        }
    }
}

pub fn has_m_and_total(values: &[NamedValue]) -> bool {
    values.windows(2).any(|pair| pair[0].field != pair[1].field)
}
