//! Parsers for field values, shared by all formats.

use caniwin::{Numbers, Pool};

/// Why a field's value is invalid. Each message continues a sentence that starts with the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ValueError {
    #[error("is not an integer")]
    NotInteger,
    #[error("does not fit in a 32-bit integer")]
    Overflow,
    #[error("may contain a thousands separator; expected digits only")]
    AmbiguousSeparator,
    #[error("may have been rounded by a spreadsheet; expected digits only")]
    PossiblyRounded,
    #[error("is neither an integer nor a list; a list of one number needs square brackets")]
    NotIntegerOrList,
    #[error("is not a boolean; expected true or false")]
    NotBoolean,
    #[error("is not an ending; expected reach, exact or avoid")]
    NotEnding,
    #[error("is not a mask; expected an unsigned 64-bit decimal integer without leading zeros")]
    NotMask,
    #[error("is not a pool; expected distinct numbers from 1 to {MAX_POOL_NUMBER}")]
    NotPool,
    #[error(
        "may be a mask or a single number; name the field `mask`, or put the number in square \
         brackets"
    )]
    AmbiguousPool,
}

/// The largest number that a mask can hold.
const MAX_POOL_NUMBER: u32 = u64::BITS;

/// Parses up to nine leading digits, which cannot overflow. Returns the value and the rest of `text`.
#[inline]
pub fn parse_leading_digits(text: &[u8]) -> Option<(i32, &[u8])> {
    const MAX_DIGITS: usize = 9;
    let mut value = 0;
    let mut digit_count = 0;
    while digit_count < MAX_DIGITS
        && let Some(digit @ b'0'..=b'9') = text.get(digit_count)
    {
        value = value * 10 + i32::from(digit - b'0');
        digit_count += 1;
    }
    (digit_count > 0).then(|| (value, &text[digit_count..]))
}

/// Parses an integer, also in spreadsheet notation: `+7`, `7.0`, `7,00` or `1.52E+02`.
#[inline]
pub fn parse_integer(text: &str) -> Result<i32, ValueError> {
    match parse_leading_digits(text.as_bytes()) {
        Some((value, b"" | b".0")) => Ok(value),
        _ => parse_formatted_integer(text),
    }
}

fn parse_formatted_integer(text: &str) -> Result<i32, ValueError> {
    let normalized = text.trim_matches(['*', '`']).trim().replace('−', "-").replace(',', ".");
    let value: f64 = normalized.parse().map_err(|_| ValueError::NotInteger)?;
    let (mantissa, exponent) = normalized.split_once(['e', 'E']).unwrap_or((&normalized, ""));
    let decimal_count = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    // A spreadsheet that displays 152 as 1.5E+02 also saves it as 1.5E+02.
    let has_implied_digits = exponent.starts_with("+0")
        && exponent.parse().is_ok_and(|exponent: usize| exponent > decimal_count);

    if decimal_count == 3 && exponent.is_empty() {
        Err(ValueError::AmbiguousSeparator)
    } else if has_implied_digits {
        Err(ValueError::PossiblyRounded)
    } else if value.fract() != 0.0 {
        Err(ValueError::NotInteger)
    } else if f64::from(value as i32) != value {
        Err(ValueError::Overflow)
    } else {
        Ok(value as i32)
    }
}

/// Parses `3 7`, `3,7`, `3;7` or `[3, 7]`.
pub fn parse_list(text: &str) -> Result<Vec<i32>, ValueError> {
    let unbracketed = text.strip_circumfix(['[', '('], [']', ')']).unwrap_or(text);
    let items = unbracketed.split([',', ';', ' ', '\t', '\n', '"']);
    items.filter(|item| !item.is_empty()).map(parse_integer).collect()
}

/// Parses one integer, a list of several, or a list of any length in square brackets.
pub fn parse_numbers(text: &str) -> Result<Numbers, ValueError> {
    if !is_list(text) {
        return parse_integer(text).map(Numbers::UpTo);
    }
    let list = parse_list(text)?;
    if list.len() > 1 || text.starts_with('[') {
        Ok(Numbers::Listed(list))
    } else {
        Err(ValueError::NotIntegerOrList)
    }
}

/// Returns whether `text` has list syntax. The comma in `10,0` or `1,500` may be a decimal mark or
/// a thousands separator, so those are not lists.
fn is_list(text: &str) -> bool {
    if !text.bytes().any(|byte| matches!(byte, b',' | b';' | b' ' | b'[')) {
        return false;
    }
    let after_comma = text.split_once(',').map_or("", |(_, after_comma)| after_comma);
    !matches!(after_comma.as_bytes(), [b'0', ..] | [b'1'..=b'9', b'0'..=b'9', b'0'..=b'9'])
}

/// Parses a mask, in which bit `n - 1` is set if the number `n` is free.
pub fn parse_mask(text: &str) -> Result<Pool, ValueError> {
    // A leading zero suggests binary digits, which would parse as a different decimal number.
    if matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        return Err(ValueError::NotMask);
    }
    let bits = text.parse::<u64>().ok().or_else(|| parse_integer(text).ok()?.try_into().ok());
    bits.map(Pool::from_bits).ok_or(ValueError::NotMask)
}

/// Parses a list of the free numbers, or a mask that cannot be mistaken for a list of one number.
pub fn parse_pool(text: &str) -> Result<Pool, ValueError> {
    if is_list(text) {
        return Pool::of(&parse_list(text)?).map_err(|_| ValueError::NotPool);
    }
    let pool = parse_mask(text)?;
    // The masks 1 and 2 are the pools [1] and [2], so both readings agree.
    if (3..=u64::from(MAX_POOL_NUMBER)).contains(&pool.bits()) {
        return Err(ValueError::AmbiguousPool);
    }
    Ok(pool)
}

/// Parses `true`, `T`, `yes` or `1`, or `false`, `F`, `no` or `0`, in any letter case.
pub fn parse_boolean(word: &str) -> Option<bool> {
    if is_any_of(word, &["true", "t", "yes"]) {
        Some(true)
    } else if is_any_of(word, &["false", "f", "no"]) {
        Some(false)
    } else if !is_numeric(word) {
        None
    } else {
        match parse_integer(word) {
            Ok(0) => Some(false),
            Ok(1) => Some(true),
            _ => None,
        }
    }
}

/// Removes the whitespace, Markdown emphasis, quotes and full stops around a word.
pub fn trim_markup(text: &str) -> &str {
    text.trim_matches(|character| {
        matches!(character, ' ' | '\t' | '\n' | '*' | '`' | '"' | '\'' | '.')
    })
}

/// Returns whether `word` equals one of `candidates`, ignoring ASCII case.
#[inline]
pub fn is_any_of(word: &str, candidates: &[&str]) -> bool {
    candidates.iter().any(|candidate| word.eq_ignore_ascii_case(candidate))
}

/// Returns whether `text` starts with a digit, optionally after a sign or a decimal point.
#[inline]
pub fn is_numeric(text: &str) -> bool {
    let unsigned = text.trim_prefix(['+', '-', '−', '.']);
    unsigned.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parse_integer_accepts_spreadsheet_notation() {
        for text in ["152", "+152", "152.0", "152,00", "1.52E+02", "**152**"] {
            assert_eq!(parse_integer(text), Ok(152), "{text}");
        }
        assert_eq!(parse_integer("−7"), Ok(-7));
        assert_eq!(parse_integer("2147483647"), Ok(i32::MAX));
    }

    #[test]
    fn parse_integer_rejects_ambiguous_and_inexact_values() {
        for (text, expected) in [
            ("6.5", ValueError::NotInteger),
            ("NaN", ValueError::NotInteger),
            ("inf", ValueError::NotInteger),
            ("2147483648", ValueError::Overflow),
            ("1,500", ValueError::AmbiguousSeparator),
            ("1.5E+02", ValueError::PossiblyRounded),
        ] {
            assert_eq!(parse_integer(text), Err(expected), "{text}");
        }
    }

    #[test]
    fn parse_pool_accepts_lists_and_unambiguous_masks() {
        for (text, expected) in [
            ("2 3 5", Ok(0b10110)),
            ("[5]", Ok(0b10000)),
            ("[]", Ok(0)),
            ("2", Ok(0b10)),
            ("65", Ok(0b100_0001)),
            ("18446744073709551615", Ok(u64::MAX)),
            ("64", Err(ValueError::AmbiguousPool)),
            ("2 2", Err(ValueError::NotPool)),
            ("[65]", Err(ValueError::NotPool)),
            ("010110", Err(ValueError::NotMask)),
            ("-1", Err(ValueError::NotMask)),
        ] {
            assert_eq!(parse_pool(text).map(Pool::bits), expected, "{text}");
        }
    }
}
