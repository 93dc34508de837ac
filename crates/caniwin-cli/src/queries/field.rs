//! Classifies the names of JSON keys, table columns and labels.

use std::fmt;

use super::value::is_any_of;

/// A name that contains one of these words may change the game, so it cannot be ignored.
const RULE_WORDS: [&str; 20] = [
    "bitmask",
    "copies",
    "copy",
    "ending",
    "endings",
    "mask",
    "masks",
    "pick",
    "picked",
    "picks",
    "pool",
    "pools",
    "position",
    "positions",
    "remaining",
    "reusable",
    "reuse",
    "reused",
    "rule",
    "rules",
];

/// The length of the longest known name, `maxChoosableInteger`.
const MAX_NAME_LETTERS: usize = 19;

/// The meaning of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    M,
    Total,
    Mask,
    Pool,
    Remaining,
    Copies,
    Reuse,
    Ending,
    Picks,
    /// A name that refers to the rules or the position, but is none of the fields above.
    Unsupported,
    /// The expected answer.
    Answer,
    /// A field that holds a whole query, or the label `Input`.
    Input,
    /// A label such as `Example 1`.
    Example,
    /// A name such as `id`, which is known not to be part of a query.
    Metadata,
    /// Any other name, which may be a misspelling of `M` or `Total`.
    Unknown,
}

impl Field {
    /// Classifies `name`, ignoring case, whitespace, hyphens, underscores, emphasis and quotes.
    pub fn from_name(name: &str) -> Self {
        match Self::match_known_name(name) {
            Some(field) => field,
            None if contains_rule_word(name) => Self::Unsupported,
            None => Self::Unknown,
        }
    }

    fn match_known_name(name: &str) -> Option<Self> {
        let mut letters = [0; MAX_NAME_LETTERS];
        let mut letter_count = 0;
        let mut has_number_suffix = false;
        for character in name.chars() {
            match character {
                'a'..='z' | 'A'..='Z' if !has_number_suffix => {
                    *letters.get_mut(letter_count)? = character.to_ascii_lowercase() as u8;
                    letter_count += 1;
                }
                '0'..='9' => has_number_suffix = true,
                ' ' | '\t' | '\u{A0}' | '\u{FEFF}' | '_' | '-' | '*' | '`' | '"' => {}
                _ => return None,
            }
        }
        Some(match (&letters[..letter_count], has_number_suffix) {
            (b"m" | b"max" | b"maxchoosableinteger", false) => Self::M,
            (b"total" | b"target" | b"desiredtotal", false) => Self::Total,
            (b"mask", false) => Self::Mask,
            (b"pool", false) => Self::Pool,
            (b"remaining", false) => Self::Remaining,
            (b"copies", false) => Self::Copies,
            (b"reuse", false) => Self::Reuse,
            (b"ending", false) => Self::Ending,
            (b"picks", false) => Self::Picks,
            // These are not rule words, because names such as `exact_match` are unrelated.
            (b"exact" | b"avoid", false) => Self::Unsupported,
            (b"expected" | b"expectedoutput" | b"expectedanswer" | b"expectedresult", _)
            | (b"output" | b"answer" | b"result" | b"caniwin", _)
            | (b"outcome" | b"expectedoutcome", _) => Self::Answer,
            (b"input" | b"inputs", _) => Self::Input,
            (b"example", _) | (b"case" | b"test" | b"testcase", true) => Self::Example,
            (b"id" | b"index" | b"name" | b"seed" | b"case" | b"test" | b"time", _) => {
                Self::Metadata
            }
            _ => return None,
        })
    }

    /// Returns whether this field gives the numbers to pick from.
    pub fn is_numbers(self) -> bool {
        matches!(self, Self::M | Self::Mask | Self::Pool)
    }

    /// Returns whether this field gives the amount to reach.
    pub fn is_amount(self) -> bool {
        matches!(self, Self::Total | Self::Remaining)
    }

    /// Returns whether this field is one of the two that a query needs: numbers and an amount.
    pub fn is_required(self) -> bool {
        self.is_numbers() || self.is_amount()
    }

    pub fn is_m_or_total(self) -> bool {
        matches!(self, Self::M | Self::Total)
    }

    /// Returns whether this field can make a query differ from the opening of LeetCode's game.
    pub fn is_rule_or_position(self) -> bool {
        matches!(self, Self::Mask | Self::Pool | Self::Remaining | Self::Picks)
            || matches!(self, Self::Copies | Self::Reuse | Self::Ending | Self::Unsupported)
    }

    pub fn affects_answer(self) -> bool {
        self.is_m_or_total() || self.is_rule_or_position()
    }

    pub fn is_ignored(self) -> bool {
        matches!(self, Self::Example | Self::Metadata | Self::Unknown)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Returns whether `word` starts one of caniwin's own output fields, `best_pick` or `winning_picks`.
pub fn is_output_field_prefix(word: &str) -> bool {
    is_any_of(word, &["best", "winning"])
}

fn contains_rule_word(name: &str) -> bool {
    let mut previous_word = "";
    for word in split_words(name) {
        let is_output_field =
            is_output_field_prefix(previous_word) && is_any_of(word, &["pick", "picks"]);
        let is_hyphenated_reuse =
            is_any_of(previous_word, &["re"]) && is_any_of(word, &["use", "used"]);
        if is_hyphenated_reuse || (is_any_of(word, &RULE_WORDS) && !is_output_field) {
            return true;
        }
        previous_word = word;
    }
    false
}

/// Splits `name` into runs of ASCII letters, and at each camel-case boundary.
fn split_words(name: &str) -> impl Iterator<Item = &str> {
    let is_same_word = |left: &u8, right: &u8| {
        let is_camel_case_boundary = left.is_ascii_lowercase() && right.is_ascii_uppercase();
        left.is_ascii_alphabetic() && right.is_ascii_alphabetic() && !is_camel_case_boundary
    };
    let chunks = name.as_bytes().chunk_by(is_same_word);
    chunks.filter(|chunk| chunk[0].is_ascii_alphabetic()).flat_map(str::from_utf8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_all_classified_as(names: &[&str], expected: Field) {
        for name in names {
            assert_eq!(Field::from_name(name), expected, "{name}");
        }
    }

    #[test]
    fn known_names_ignore_case_and_separators() {
        assert_all_classified_as(&["M", "max_choosable_integer", "**Max**"], Field::M);
        assert_all_classified_as(&["Re-use", "REUSE"], Field::Reuse);
        assert_all_classified_as(&["Case 1", "Example"], Field::Example);
    }

    #[test]
    fn names_with_a_rule_word_are_unsupported() {
        let names = [
            "Reuse?",
            "rules.reuse",
            "allow_reuse",
            "allowReuse",
            "ALLOW RE-USE",
            "picks[0]",
            "pick1",
            "picks_so_far",
            "Copies (each)",
            "a_long_name_for_the_game_ending",
            "可否reuse",
            "exact",
        ];
        assert_all_classified_as(&names, Field::Unsupported);
    }

    #[test]
    fn output_fields_and_partial_words_are_ignored() {
        let names = ["winning_picks", "winningPicks", "winning_picks[0]", "Best pick", "distance"];
        assert_all_classified_as(&names, Field::Unknown);
        let names = ["pending", "pickle", "copyright", "exact_match", "total_time", "é"];
        assert_all_classified_as(&names, Field::Unknown);
    }
}
