//! Lines of text: an optional label, then unnamed numbers or `name = value` fields, then an
//! optional answer.

use crate::queries::answer::ExpectedAnswer;
use crate::queries::error::{ErrorKind, Excerpt};
use crate::queries::field::Field;
use crate::queries::record::Record;
use crate::queries::value::is_numeric;

/// The symbols that introduce an answer.
const ARROWS: [&str; 3] = ["->", "=>", "→"];

/// How a line gives m, total or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineFormat {
    Named,
    OneNumber,
    TwoNumbers,
}

impl LineFormat {
    pub fn description(self) -> &'static str {
        match self {
            Self::Named => "named fields",
            Self::OneNumber => "1 number",
            Self::TwoNumbers => "2 numbers",
        }
    }
}

/// A field name at the start of some text.
struct FieldName<'a> {
    field: Field,
    name: &'a str,
    /// The text after the name and its `=` or `:`.
    rest: &'a str,
}

/// What `parse_line` has found on the line so far.
#[derive(Default)]
struct LineSummary {
    unnamed_number_count: usize,
    /// The number of values for m and total, named or not.
    required_value_count: usize,
    has_named_value: bool,
    has_unknown_name: bool,
}

/// Returns whether `character` separates words.
#[inline]
pub fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '|' | '"') || character.is_whitespace()
}

/// Returns whether `word` is an answer even without a name. `0` and `1` could be m or total.
pub fn is_answer_word(word: &str) -> bool {
    !is_numeric(word) && ExpectedAnswer::parse(word).is_valid()
}

/// Returns the label that starts `line`, such as `Input:` or `Example 1:`, and the text after it.
pub fn parse_label(line: &str) -> Option<(Field, &str)> {
    let FieldName { field, rest, .. } = parse_field_name(line)?;
    matches!(field, Field::Input | Field::Example).then_some((field, rest))
}

/// Parses `line` into `record`. Returns the line's format if it gives m or total.
///
/// `awaited_field` is the field whose name has been read but whose value has not. It carries over
/// from one line to the next.
pub fn parse_line(
    line: &str,
    record: &mut Record,
    awaited_field: &mut Option<Field>,
) -> Result<Option<LineFormat>, ErrorKind> {
    let unrecognized = || ErrorKind::UnrecognizedLine(Excerpt::new(line));
    // An `Output:` label may have no value, in which case this line starts something else.
    if *awaited_field == Some(Field::Answer)
        && ExpectedAnswer::parse(line) == ExpectedAnswer::Invalid
    {
        *awaited_field = None;
    }

    let mut summary = LineSummary::default();
    let mut rest = line.trim_start_matches(is_separator);
    while !rest.is_empty() && !rest.starts_with('#') {
        if let Some(field) = awaited_field.take() {
            let word = take_word(&mut rest).ok_or_else(unrecognized)?;
            record.set_field(field, "", word)?;
            summary.has_named_value = true;
            summary.required_value_count += usize::from(field.is_m_or_total());
        } else if let Some(after_arrow) = ARROWS.iter().find_map(|arrow| rest.strip_prefix(arrow)) {
            *awaited_field = Some(Field::Answer);
            rest = after_arrow;
        } else if let Some(field_name) = parse_field_name(rest) {
            ensure_allowed_in_text(&field_name)?;
            summary.has_unknown_name |= matches!(field_name.field, Field::Unknown | Field::Example);
            *awaited_field = Some(field_name.field);
            rest = field_name.rest;
        } else {
            let word = take_word(&mut rest).ok_or_else(unrecognized)?;
            parse_unnamed_word(word, line, record, &mut summary)?;
        }
        rest = rest.trim_start_matches(is_separator);
    }

    // Unless the line also gives m and total, an unknown name may be a misspelling of either.
    let may_be_misspelled = summary.has_unknown_name && summary.required_value_count < 2;
    // An ignored name without a value would take the next line's first number as its value.
    if may_be_misspelled || awaited_field.is_some_and(Field::is_ignored) {
        return Err(unrecognized());
    }
    let without_comment = &line[..line.len() - rest.len()];
    match summary.unnamed_number_count {
        0 => Ok((summary.required_value_count > 0).then_some(LineFormat::Named)),
        // Beside a name or an empty cell, one number is an incomplete row. Pairing it with the next
        // line would shift all later queries.
        1 if summary.has_named_value || without_comment.contains([',', ';', '|']) => {
            Err(ErrorKind::SingleNumber)
        }
        1 => Ok(Some(LineFormat::OneNumber)),
        _ => Ok(Some(LineFormat::TwoNumbers)),
    }
}

/// Parses the contents of a tuple or of an `input` field, which must complete `record`.
pub fn parse_query(text: &str, record: &mut Record) -> Result<(), ErrorKind> {
    let text = text.trim_matches(['`', '[', ']', '(', ')']);
    let without_label = parse_label(text).map_or(text, |(_, rest)| rest);
    parse_line(without_label, record, &mut None)?;
    record.ensure_complete()
}

pub fn is_query(text: &str) -> bool {
    parse_query(text, &mut Record::default()).is_ok()
}

/// Stores a word that has no name: an answer, or else m and then total.
fn parse_unnamed_word(
    word: &str,
    line: &str,
    record: &mut Record,
    summary: &mut LineSummary,
) -> Result<(), ErrorKind> {
    if is_answer_word(word) {
        record.add_answer(ExpectedAnswer::parse(word));
        return Ok(());
    }
    // Any word after an unnamed m is taken as the total, so that the error names the invalid value.
    let is_value = is_numeric(word) || summary.unnamed_number_count == 1;
    if summary.has_named_value || !is_value {
        return Err(ErrorKind::UnrecognizedLine(Excerpt::new(line)));
    }
    if summary.unnamed_number_count == 2 {
        return Err(ErrorKind::TooManyNumbers);
    }
    let field = if record.has_m() { Field::Total } else { Field::M };
    record.set_field(field, "", word)?;
    summary.unnamed_number_count += 1;
    summary.required_value_count += 1;
    Ok(())
}

/// Parses a name followed by `=` or `:`. A label or an answer's name may also end the line.
fn parse_field_name(text: &str) -> Option<FieldName<'_>> {
    if is_numeric(text) {
        return None;
    }
    let is_name_character = |character: char| {
        character.is_alphanumeric()
            || character.is_whitespace()
            || matches!(character, '_' | '-' | '"')
    };
    let after_name = text.trim_start_matches(is_name_character);
    let name = &text[..text.len() - after_name.len()];
    if name.is_empty() {
        return None;
    }
    if after_name.is_empty() {
        let field = Field::from_name(name);
        let may_end_line = matches!(field, Field::Answer | Field::Input | Field::Example);
        return may_end_line.then_some(FieldName { field, name, rest: "" });
    }
    let rest = after_name.strip_prefix(['=', ':'])?;
    Some(FieldName { field: Field::from_name(name), name, rest })
}

fn ensure_allowed_in_text(&FieldName { field, name, .. }: &FieldName<'_>) -> Result<(), ErrorKind> {
    if field == Field::Unsupported {
        Err(ErrorKind::UnsupportedField(Excerpt::new(name)))
    } else if field.is_rule_or_position() || field == Field::Input {
        Err(ErrorKind::FieldRequiresJsonOrTable(Excerpt::new(name)))
    } else {
        Ok(())
    }
}

/// Removes and returns the start of `text`, up to a separator, an `=` or an arrow.
fn take_word<'a>(text: &mut &'a str) -> Option<&'a str> {
    let is_word_end = |character| is_separator(character) || matches!(character, '=' | '>');
    let end = text.find(is_word_end).unwrap_or(text.len());
    // A trailing hyphen is the start of `->`.
    let word = text[..end].trim_end_matches('-');
    *text = &text[word.len()..];
    (!word.is_empty()).then_some(word)
}
