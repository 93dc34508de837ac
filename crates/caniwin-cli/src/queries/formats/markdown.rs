//! Markdown lines that carry no data.

/// Returns whether `line` is a horizontal rule, or the separator below a table's header.
pub fn is_horizontal_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-=_:|+* \t".contains(&byte)) && line.trim().len() > 2
}

/// Returns whether `line` opens or closes a code block.
pub fn is_code_fence(line: &str) -> bool {
    let line = line.trim_start();
    if !line.starts_with("```") && !line.starts_with("~~~") {
        return false;
    }
    let language = line.trim_end().trim_matches(['`', '~', ' ']);
    language.bytes().all(|byte| byte.is_ascii_alphabetic())
}
