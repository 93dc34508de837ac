//! Splits a line of prose, markup or source code into the tokens that `--scan` needs.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::queries::value::is_any_of;

/// Words that may occur within a pair: conjunctions, and parts of names written with spaces.
const SKIPPED_WORDS: [&str; 5] = ["and", "和", "desired", "choosable", "integer"];

/// An HTML tag, an HTML entity or a string escape. A tag does not match if an attribute value
/// contains `=`, because that value may be a query.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"</?\w+(?:\s+[\w-]+="[^"=]*")*\s*/?>|&(?:nbsp|thinsp|quot|gt|#\d+);|\\[nrt]"#;
    Regex::new(pattern).expect("the markup pattern is valid")
});

/// Capture groups 1 to 3 are a value, a word and an assignment sign. Any other match is a
/// comparison, and text that does not match is punctuation.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    // A value includes everything that makes it more than an integer, so that parsing it fails.
    let prefix = "[-−~≈±√.]?";
    let digits = r"\d(?:[.,]\d|[eE][-+]|[\w%¹²³⁰-⁹])*";
    let separator = r"[ \u{A0}\u{2009}\u{202F}'’]|, | to | or | x ";
    let operator = r" *(?:[-–/·…]|\*\*?|\.\.+=?|<<|\\cdot) *\(?";
    let operator_before_variable = r" *[+^×] *[({]?\w+| \* \w+";
    let continuation = format!("(?:{separator}|{operator}){digits}|{operator_before_variable}");
    let list = r#"[\[({][\s"']*[-−]?\d[-−\d\s,.;"']*[\])}]?"#;
    let multiline_list_start = r"\[\s*$";
    let value = format!("{prefix}{digits}(?:{continuation})*|{list}|{multiline_list_start}");

    // `\w` is ASCII only. The two ranges add other alphabets and CJK, but not their punctuation.
    let word = r"\w+|[\u{C0}-\u{1FFF}\u{3040}-\u{D7FF}]+";
    let pattern = format!("({value})|({word})|[-+<>!=]==?|([=:：])");
    Regex::new(&pattern).expect("the token pattern is valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A number, or a list, range or expression that starts with one.
    Value,
    Word,
    /// `=` or `:`.
    Assignment,
    /// An operator such as `==`, `<=` or `+=`.
    Comparison,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// The punctuation and whitespace between the previous token and this one.
    pub preceding_gap: &'a str,
}

/// Replaces the markup in `line` with equivalent plain text, or with a tab if there is none.
pub fn strip_markup(line: &str) -> Cow<'_, str> {
    // Most lines have no markup, and this test is much faster than the regular expression.
    if memchr::memchr3(b'<', b'&', b'\\', line.as_bytes()).is_none() {
        return line.into();
    }
    MARKUP.replace_all(line, |markup: &Captures<'_>| match &markup[0] {
        "<sup>" => "^",
        "&gt;" => ">",
        "&nbsp;" | "&thinsp;" | "&#160;" => " ",
        _ => "\t",
    })
}

pub fn tokenize(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut previous_end = 0;
    for captures in TOKEN.captures_iter(line) {
        let Some(matched) = captures.get(0) else { continue };
        let kind = match (1..=3).find(|&group| captures.get(group).is_some()) {
            Some(1) => TokenKind::Value,
            Some(2) => TokenKind::Word,
            Some(_) => TokenKind::Assignment,
            None => TokenKind::Comparison,
        };
        if !is_any_of(matched.as_str(), &SKIPPED_WORDS) {
            let preceding_gap = &line[previous_end..matched.start()];
            tokens.push(Token { kind, text: matched.as_str(), preceding_gap });
        }
        previous_end = matched.end();
    }
    tokens
}
