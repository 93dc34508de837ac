//! The copy of the user's file that is compiled, and the edits that the judge makes to it.
//!
//! This module is not a parser. It masks comments and literals, and matches braces. An edit only
//! replaces code with spaces, so the remaining code keeps its lines and columns.

use std::ops::Range;

use regex_lite::{Captures, Regex};

use crate::runner::sanitize_line;
use crate::verdict::{Note, RemovalReason};

const COMMENT_OR_LITERAL: &str =
    r#"//.*|(?s:/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|`[^`]*`)|'(?:\\.\w*|[^'\\])'"#;

/// Compiles `pattern`, which must consist of constants, identifiers and escaped text.
pub fn compile_regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the judge's own patterns are valid")
}

/// Code that is added only if the compiler reports that it is missing. Adding it unconditionally
/// could clash with the file's own names.
#[derive(Clone)]
pub struct Supplement {
    /// A regex for the compiler error that triggers the addition.
    pub error_pattern: String,
    /// The text to append to [`Source::prefix`].
    pub prefix: String,
    /// The text to append to [`Source::suffix`].
    pub suffix: String,
}

#[derive(Clone, Default)]
pub struct Source {
    /// A single line that precedes the user's text, unless it is empty.
    pub prefix: String,
    /// The lines that follow the user's text.
    pub suffix: String,
    /// The byte ranges that may refer to other files of the user's project. A range is removed if
    /// the compiler reports an error on one of its lines.
    pub optional_ranges: Vec<Range<usize>>,
    pub supplements: Vec<Supplement>,
    pub notes: Vec<Note>,
    text: String,
    /// `text` with its comments and literals replaced by spaces. Byte offsets are the same in both.
    masked_text: String,
}

impl Source {
    pub fn new(text: &str) -> Self {
        let masked_text = compile_regex(COMMENT_OR_LITERAL)
            .replace_all(text, |captures: &Captures| replace_with_spaces(&captures[0]));
        Self { text: text.to_owned(), masked_text: masked_text.into_owned(), ..Self::default() }
    }

    /// Returns the user's text without its comments and literals.
    pub fn masked_text(&self) -> &str {
        &self.masked_text
    }

    /// Returns the contents of the file that is compiled.
    pub fn render(&self) -> String {
        let prefix_terminator = if self.prefix.is_empty() { "" } else { "\n" };
        format!("{}{prefix_terminator}{}\n{}", self.prefix, self.text, self.suffix)
    }

    /// Maps a line of the rendered file to a line of the user's file. Returns `None` for a line of
    /// the prefix or the suffix.
    pub fn map_line_number(&self, rendered_line_number: usize) -> Option<usize> {
        let line_number = rendered_line_number.saturating_sub(self.prefix.lines().count());
        (1..=self.text.lines().count()).contains(&line_number).then_some(line_number)
    }

    /// Returns whether `pattern` matches outside comments and literals.
    pub fn contains_match(&self, pattern: &str) -> bool {
        compile_regex(pattern).is_match(&self.masked_text)
    }

    /// Returns the byte ranges where `pattern` matches outside comments and literals.
    pub fn find_matches(&self, pattern: &str) -> Vec<Range<usize>> {
        compile_regex(pattern).find_iter(&self.masked_text).map(|found| found.range()).collect()
    }

    /// Returns the offset after the `}` or `;` that ends the item whose body follows `offset`.
    pub fn find_item_end(&self, offset: usize) -> Option<usize> {
        let mut depth = 0;
        for (index, delimiter) in self.masked_text[offset..].match_indices(['{', '}', ';']) {
            match delimiter {
                "{" => depth += 1,
                "}" => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return Some(offset + index + 1);
            }
        }
        None
    }

    /// Returns the header of each block that encloses `offset`, outermost first. A header is the
    /// code before the block's opening brace, such as `class Solution`.
    pub fn find_enclosing_headers(&self, offset: usize) -> Vec<&str> {
        let mut headers = Vec::new();
        let mut header_start = 0;
        for (index, delimiter) in self.masked_text[..offset].match_indices(['{', '}', ';']) {
            if delimiter == "{" {
                headers.push(&self.masked_text[header_start..index]);
            } else if delimiter == "}" {
                headers.pop();
            }
            header_start = index + 1;
        }
        headers
    }

    /// Returns the name of each block that encloses `offset`, outermost first. The name is the
    /// first group of the last match of `name_pattern` in the block's header.
    pub fn find_enclosing_names(&self, offset: usize, name_pattern: &str) -> Vec<String> {
        let name_regex = compile_regex(name_pattern);
        self.find_enclosing_headers(offset)
            .into_iter()
            .filter_map(|header| name_regex.captures_iter(header).last())
            .map(|captures| captures[1].to_owned())
            .collect()
    }

    /// Replaces `range` with spaces, and returns the text that it contained.
    pub fn erase_range(&mut self, range: Range<usize>) -> String {
        let erased_text = self.text[range.clone()].to_owned();
        let spaces = replace_with_spaces(&erased_text);
        self.text.replace_range(range.clone(), &spaces);
        self.masked_text.replace_range(range, &spaces);
        erased_text
    }

    /// Removes each `main` function or test whose header matches `header_pattern`, with its body.
    pub fn remove_main_and_tests(&mut self, header_pattern: &str) {
        for header in self.find_matches(header_pattern) {
            let is_already_removed = self.masked_text[header.clone()].trim().is_empty();
            if !is_already_removed && let Some(end) = self.find_item_end(header.end) {
                self.remove_with_note(header.start..end, RemovalReason::MainOrTest);
            }
        }
    }

    /// Removes the optional ranges that contain one of `error_lines`. Returns whether there were any.
    pub fn remove_failing_ranges(&mut self, error_lines: &[usize]) -> bool {
        let (failing_ranges, other_ranges): (Vec<_>, Vec<_>) =
            self.optional_ranges.iter().cloned().partition(|range| {
                let lines = self.get_line_number(range.start)..=self.get_line_number(range.end);
                error_lines.iter().any(|error_line| lines.contains(error_line))
            });
        self.optional_ranges = other_ranges;
        for range in &failing_ranges {
            self.remove_with_note(range.clone(), RemovalReason::CompileError);
        }
        !failing_ranges.is_empty()
    }

    /// Adds the supplements that `compiler_output` asks for. Returns whether there were any.
    pub fn add_missing_supplements(&mut self, compiler_output: &str) -> bool {
        let is_missing = |supplement: &mut Supplement| {
            compile_regex(&supplement.error_pattern).is_match(compiler_output)
        };
        let missing: Vec<Supplement> = self.supplements.extract_if(.., is_missing).collect();
        for supplement in &missing {
            self.prefix += &supplement.prefix;
            self.suffix += &supplement.suffix;
        }
        !missing.is_empty()
    }

    fn remove_with_note(&mut self, range: Range<usize>, reason: RemovalReason) {
        let line_number = self.get_line_number(range.start);
        let removed_text = self.erase_range(range);
        let first_line = removed_text.trim().lines().next().unwrap_or_default();
        let code = sanitize_line(first_line.as_bytes());
        self.notes.push(Note::CodeRemoved { line_number, code, reason });
    }

    fn get_line_number(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }
}

/// Replaces each byte of `text` with a space, except for line terminators.
fn replace_with_spaces(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_are_not_searched() {
        let source = Source::new("// é main\n/* main */ f(\"main\", '{'); main");
        let matches = source.find_matches("main");
        assert_eq!(matches.len(), 1);
        assert_eq!(source.find_enclosing_headers(matches[0].start), [""; 0]);
    }

    #[test]
    fn removing_main_preserves_the_position_of_other_code() {
        let text = "int a;\nint main() {\n if (a) { puts(\"}\"); }\n} int b;";
        let mut source = Source::new(text);
        source.remove_main_and_tests(r"int main\(");

        let rendered = source.render();
        assert_eq!(rendered.split_whitespace().collect::<Vec<_>>(), ["int", "a;", "int", "b;"]);
        assert_eq!(rendered.find("int b"), text.find("int b"));
        let code = "int main() {".to_owned();
        let expected =
            Note::CodeRemoved { line_number: 2, code, reason: RemovalReason::MainOrTest };
        assert_eq!(source.notes, [expected]);
    }

    #[test]
    fn only_optional_ranges_on_an_error_line_are_removed() {
        let mut source = Source::new("use a;\nuse b;\nf();");
        source.optional_ranges = source.find_matches(r"use \w;");
        assert!(source.remove_failing_ranges(&[2, 3]));
        assert!(!source.remove_failing_ranges(&[2, 3]));
        assert_eq!(source.render(), "use a;\n      \nf();\n");
    }

    #[test]
    fn lines_of_the_prefix_and_the_suffix_do_not_map_to_the_file() {
        let mut source = Source::new("a\nb\n");
        source.prefix = "package main".to_owned();
        let mapped = [1, 2, 3, 4].map(|line_number| source.map_line_number(line_number));
        assert_eq!(mapped, [None, Some(1), Some(2), None]);
    }
}
