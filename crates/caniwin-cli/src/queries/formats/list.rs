//! The tokenizer for tuples, and for lists of tuples or JSON objects.
//!
//! A list is read one token at a time, so its length is not limited.

/// The text of a token is the input that the token spans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A bracket that opens a list of tuples, objects or other lists.
    ListStart,
    ListEnd,
    /// The `{` of an object. The JSON parser determines the object's length.
    ObjectStart,
    /// Values in brackets, such as `(10, 11)`.
    Tuple,
    Comment,
    /// Any other text. Only an answer is valid, as in `((10, 11), False)`.
    Word,
}

/// Returns the kind and the byte length of the token that starts `text`, or `None` if `text` ends
/// before the token does.
pub fn find_token(text: &str) -> Option<(TokenKind, usize)> {
    Some(match text.bytes().next()? {
        b'{' => (TokenKind::ObjectStart, 1),
        b']' | b')' => (TokenKind::ListEnd, 1),
        b'[' | b'(' => match text[1..].trim_start().chars().next()? {
            '[' | '(' | '{' | ']' | '#' => (TokenKind::ListStart, 1),
            _ => (TokenKind::Tuple, text.find([']', ')'])? + 1),
        },
        b'#' => (TokenKind::Comment, text.find('\n')?),
        _ => (TokenKind::Word, text.find([',', ']', ')', '#', '\n'])?),
    })
}
