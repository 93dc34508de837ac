//! The fast path for the most common input: pairs of unsigned decimal numbers.
//!
//! `text::parse_line` gives the same result for every input that this module accepts.

use crate::queries::value::parse_leading_digits;

/// Parses `m`, one separator byte, an optional space, `total` and a newline. Returns `m`, `total`
/// and the rest of `text`.
#[inline]
pub fn parse_pair(text: &[u8], is_separator: impl Fn(u8) -> bool) -> Option<(i32, i32, &[u8])> {
    let (m, rest) = parse_leading_digits(text)?;
    let (&separator, rest) = rest.split_first()?;
    if !is_separator(separator) {
        return None;
    }
    let (total, rest) = parse_leading_digits(rest.strip_prefix(b" ").unwrap_or(rest))?;
    Some((m, total, rest.strip_prefix(b"\n")?))
}
