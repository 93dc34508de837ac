//! The fields of one query, collected while it is parsed.

use caniwin::{Ending, Numbers, Pool, Rules};

use super::answer::ExpectedAnswer;
use super::error::{ErrorKind, Excerpt};
use super::field::Field;
use super::query::{Query, Subject};
use super::value::{self, ValueError};

#[derive(Debug, Default)]
pub struct Record {
    numbers: Option<Numbers>,
    total: Option<i32>,
    picks: Option<Vec<i32>>,
    pool: Option<Pool>,
    remaining: Option<i32>,
    copies: Option<i32>,
    reuse: Option<bool>,
    ending: Option<Ending>,
    expected: ExpectedAnswer,
}

impl Record {
    /// Parses `text` and stores it in `field`, which the input calls `name`. Empty text is ignored.
    pub fn set_field(&mut self, field: Field, name: &str, text: &str) -> Result<(), ErrorKind> {
        if text.is_empty() {
            return Ok(());
        }
        let was_set = match field {
            Field::M => replace_value(&mut self.numbers, value::parse_numbers(text)),
            Field::Total => replace_value(&mut self.total, value::parse_integer(text)),
            Field::Picks => replace_value(&mut self.picks, value::parse_list(text)),
            Field::Mask => replace_value(&mut self.pool, value::parse_mask(text)),
            Field::Pool => replace_value(&mut self.pool, value::parse_pool(text)),
            Field::Remaining => replace_value(&mut self.remaining, value::parse_integer(text)),
            Field::Copies => replace_value(&mut self.copies, value::parse_integer(text)),
            Field::Reuse => {
                let reuse = value::parse_boolean(value::trim_markup(text));
                replace_value(&mut self.reuse, reuse.ok_or(ValueError::NotBoolean))
            }
            Field::Ending => {
                replace_value(&mut self.ending, text.parse().map_err(|_| ValueError::NotEnding))
            }
            Field::Answer => {
                self.add_answer(ExpectedAnswer::parse(text));
                return Ok(());
            }
            Field::Unsupported => return Err(ErrorKind::UnsupportedField(Excerpt::new(name))),
            Field::Input | Field::Example | Field::Metadata | Field::Unknown => return Ok(()),
        };
        match was_set {
            Ok(false) => Ok(()),
            Ok(true) => Err(ErrorKind::DuplicateField(field)),
            Err(error) => Err(ErrorKind::InvalidValue { field, value: Excerpt::new(text), error }),
        }
    }

    pub fn add_answer(&mut self, answer: ExpectedAnswer) {
        self.expected = self.expected.merge(answer);
    }

    /// Removes the expected answer and returns it.
    pub fn take_answer(&mut self) -> ExpectedAnswer {
        std::mem::take(&mut self.expected)
    }

    pub fn has_answer(&self) -> bool {
        self.expected != ExpectedAnswer::Absent
    }

    pub fn has_m(&self) -> bool {
        self.numbers.is_some()
    }

    pub fn has_total(&self) -> bool {
        self.total.is_some()
    }

    pub fn has_same_m_and_total(&self, other: &Self) -> bool {
        self.numbers == other.numbers && self.total == other.total
    }

    /// Returns whether the record has m and total, or a pool and the remaining amount.
    pub fn is_complete(&self) -> bool {
        (self.has_m() && self.has_total()) || (self.pool.is_some() && self.remaining.is_some())
    }

    /// Returns an error that names the missing field, unless the record is complete.
    #[inline]
    pub fn ensure_complete(&self) -> Result<(), ErrorKind> {
        if self.is_complete() { Ok(()) } else { Err(self.describe_missing_field()) }
    }

    #[cold]
    pub fn describe_missing_field(&self) -> ErrorKind {
        let (found, missing) = if self.has_m() {
            ("m", "total")
        } else if self.pool.is_some() {
            ("a mask or pool", "`remaining`")
        } else if self.has_total() {
            ("a total", "m")
        } else if self.remaining.is_some() {
            ("`remaining`", "mask or pool")
        } else {
            return ErrorKind::MissingQuery;
        };
        ErrorKind::MissingField { found, missing }
    }

    /// Converts a complete record, and takes the rules that it omits from `default_rules`.
    #[inline]
    pub fn into_query(self, line_number: u64, default_rules: Rules) -> Result<Query, ErrorKind> {
        let rules = Rules {
            copies: self.copies.unwrap_or(default_rules.copies),
            reuse: self.reuse.unwrap_or(default_rules.reuse),
            ending: self.ending.unwrap_or(default_rules.ending),
        };
        let picks = self.picks.unwrap_or_default();
        let subject = match (self.numbers, self.total, self.pool, self.remaining) {
            (Some(numbers), Some(total), None, None) => Subject::Game { numbers, total, picks },
            (None, None, Some(pool), Some(remaining)) if picks.is_empty() => {
                let Rules { copies, reuse, .. } = rules;
                if copies != 1 || reuse {
                    return Err(ErrorKind::PositionWithRepeats { copies, reuse });
                }
                Subject::Position { pool, remaining }
            }
            _ => return Err(ErrorKind::MixedGameAndPosition),
        };
        Ok(Query { line_number, subject, rules, expected: self.expected })
    }
}

/// Stores `parsed` in `slot`, and returns whether `slot` already had a value.
fn replace_value<T>(
    slot: &mut Option<T>,
    parsed: Result<T, ValueError>,
) -> Result<bool, ValueError> {
    Ok(slot.replace(parsed?).is_some())
}
