//! The answer that an input file states for a query.

use caniwin::Outcome;

use super::value::{is_any_of, parse_boolean, trim_markup};

/// The answer that the input states, which `--audit` checks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExpectedAnswer {
    /// The input states no answer.
    #[default]
    Absent,
    /// Whether the player to move wins. `false` matches both a loss and a draw.
    Boolean(bool),
    /// The exact outcome for the player to move.
    Outcome(Outcome),
    /// An unrecognised value, or two values that contradict each other.
    Invalid,
}

impl ExpectedAnswer {
    pub(super) fn parse(text: &str) -> Self {
        let word = trim_markup(text);
        if word.is_empty() || word == "null" {
            Self::Absent
        } else if let Some(is_win) = parse_boolean(word) {
            Self::Boolean(is_win)
        } else if is_any_of(word, &["win"]) {
            Self::Outcome(Outcome::Win)
        } else if is_any_of(word, &["loss", "lose"]) {
            Self::Outcome(Outcome::Loss)
        } else if is_any_of(word, &["draw"]) {
            Self::Outcome(Outcome::Draw)
        } else {
            Self::Invalid
        }
    }

    /// Returns whether this is a boolean or an outcome.
    pub(super) fn is_valid(self) -> bool {
        matches!(self, Self::Boolean(_) | Self::Outcome(_))
    }

    /// Combines two answers to one query into the more specific one, or `Invalid` if they conflict.
    pub(super) fn merge(self, other: Self) -> Self {
        match (self, other) {
            (Self::Absent, answer) | (answer, Self::Absent) => answer,
            (Self::Outcome(outcome), answer) | (answer, Self::Outcome(outcome))
                if answer.matches_outcome(outcome) =>
            {
                Self::Outcome(outcome)
            }
            _ if self == other => self,
            _ => Self::Invalid,
        }
    }

    /// Returns whether this answer is correct for a position whose outcome is `actual`.
    pub fn matches_outcome(self, actual: Outcome) -> bool {
        match self {
            Self::Boolean(is_win) => is_win == (actual == Outcome::Win),
            Self::Outcome(outcome) => outcome == actual,
            Self::Absent | Self::Invalid => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_booleans_and_outcomes_in_any_case() {
        for (spellings, expected) in [
            ("T TRUE yes 1 1.0 **true**", ExpectedAnswer::Boolean(true)),
            ("F false No 0 0.0 False.", ExpectedAnswer::Boolean(false)),
            ("Win", ExpectedAnswer::Outcome(Outcome::Win)),
            ("lose LOSS", ExpectedAnswer::Outcome(Outcome::Loss)),
            ("draw", ExpectedAnswer::Outcome(Outcome::Draw)),
            ("null \"\"", ExpectedAnswer::Absent),
            ("2 -1 maybe", ExpectedAnswer::Invalid),
        ] {
            for text in spellings.split(' ') {
                assert_eq!(ExpectedAnswer::parse(text), expected, "{text}");
            }
        }
    }

    #[test]
    fn merge_keeps_the_more_specific_answer_and_rejects_conflicts() {
        for [first, second, merged] in [
            ["", "true", "true"],
            ["false", "false", "false"],
            ["false", "draw", "draw"],
            ["true", "win", "win"],
            ["true", "false", "invalid"],
            ["true", "draw", "invalid"],
            ["loss", "draw", "invalid"],
            ["invalid", "win", "invalid"],
        ]
        .map(|row| row.map(ExpectedAnswer::parse))
        {
            assert_eq!(first.merge(second), merged, "{first:?}, {second:?}");
            assert_eq!(second.merge(first), merged, "{second:?}, {first:?}");
        }
    }
}
