//! Finds the rule fields and the expected answer on the line of a pair.

use super::tokens::{Token, TokenKind};
use crate::queries::answer::ExpectedAnswer;
use crate::queries::error::Excerpt;
use crate::queries::field::{Field, is_output_field_prefix};
use crate::queries::value::is_any_of;

/// The maximum number of tokens in the name of a rule field, as in `picks so far`.
const MAX_NAME_TOKENS: usize = 3;

/// A sign that a line is about other rules than LeetCode's, or about a position.
pub struct RuleMention {
    pub name: Excerpt,
    /// Whether the line starts by assigning to the field, as in `reuse = true` or `let copies = 4`.
    pub starts_line: bool,
}

/// Returns the first assignment to a rule or position field, or the first word `reuse` or `copies`.
pub fn find_rule_mention(tokens: &[Token<'_>]) -> Option<RuleMention> {
    for (index, token) in tokens.iter().enumerate() {
        let field = Field::from_name(token.text);
        let is_output_field = index > 0 && is_output_field_prefix(tokens[index - 1].text);
        if !field.is_rule_or_position() || is_output_field {
            continue;
        }
        let is_assigned = is_followed_by_assignment(field, &tokens[index + 1..]);
        if is_assigned || matches!(field, Field::Reuse | Field::Copies) {
            let starts_line = is_assigned && index <= 1;
            return Some(RuleMention { name: Excerpt::new(token.text), starts_line });
        }
    }
    None
}

/// Returns whether `following_tokens` finish the name of `field` and assign to it.
fn is_followed_by_assignment(field: Field, following_tokens: &[Token<'_>]) -> bool {
    let mut candidates = following_tokens.iter().take(MAX_NAME_TOKENS);
    let Some(sign_index) = candidates.position(|token| token.kind == TokenKind::Assignment) else {
        return false;
    };
    let rest_of_name = &following_tokens[..sign_index];
    // In `Pick from m = 10`, the assignment is to m.
    if rest_of_name.last().is_some_and(|token| Field::from_name(token.text).is_m_or_total()) {
        return false;
    }
    // `Rules:` and `Position 1: m = 10` are headings: no value follows the colon.
    let has_value = match &following_tokens[sign_index + 1..] {
        [] => false,
        [_, second, ..] => second.kind != TokenKind::Assignment,
        [_] => true,
    };
    let is_exact_name = field != Field::Unsupported && rest_of_name.is_empty();
    has_value || is_exact_name || following_tokens[sign_index].text == "="
}

/// Parses the answer at the start of `tokens`, which follow a value on its line. Examples are
/// `== False`, `-> 1`, `is a draw` and `Output: true`.
pub fn parse_following_answer(tokens: &[Token<'_>]) -> ExpectedAnswer {
    let mut has_answer_name = false;
    let mut has_operator = false;
    for (index, token) in tokens.iter().enumerate() {
        has_operator |= token.preceding_gap.contains(['>', '→']);
        if token.kind == TokenKind::Assignment || matches!(token.text, "==" | "===") {
            has_operator = true;
            continue;
        } else if Field::from_name(token.text) == Field::Answer {
            has_answer_name = true;
            has_operator = false;
            continue;
        } else if is_any_of(token.text, &["is", "a"]) {
            continue;
        }

        let answer = ExpectedAnswer::parse(token.text);
        if has_answer_name && has_operator {
            return answer;
        }
        // Without a name, `f` may be a function, `1` a list item, and `no` the start of a sentence.
        let is_word = token.kind == TokenKind::Word && token.text.len() > 1;
        let starts_sentence = tokens.get(index + 1).is_some_and(|next| {
            next.kind == TokenKind::Word && next.preceding_gap.trim().is_empty()
        });
        if answer.is_valid() && (is_word || has_operator) && !starts_sentence {
            return answer;
        }
        break;
    }
    ExpectedAnswer::Absent
}
