//! Captures a bounded amount of a process's output, in a form that is safe to show in a terminal.

use std::collections::VecDeque;

/// The number of lines that are kept from the start of the output, and also from its end.
const LINES_PER_END: usize = 15;
const MAX_LINE_CHARS: usize = 400;

/// The first and the last lines of some output.
#[derive(Default)]
pub struct CapturedOutput {
    lines: VecDeque<String>,
    omitted_line_count: usize,
}

impl CapturedOutput {
    pub fn push_line(&mut self, line: String) {
        if self.lines.len() == 2 * LINES_PER_END {
            self.lines.remove(LINES_PER_END);
            self.omitted_line_count += 1;
        }
        self.lines.push_back(line);
    }

    /// Returns the kept lines, with a placeholder for the omitted ones.
    pub fn to_lines(&self) -> Vec<String> {
        let mut lines = Vec::from(self.lines.clone());
        if self.omitted_line_count > 0 {
            lines.insert(LINES_PER_END, format!("… {} more lines …", self.omitted_line_count));
        }
        lines
    }
}

/// Decodes `line`, strips its escape sequences and control characters, and truncates it.
pub fn sanitize_line(line: &[u8]) -> String {
    let decoded = String::from_utf8_lossy(line);
    let stripped = anstream::adapter::strip_str(&decoded).to_string();
    match stripped.char_indices().nth(MAX_LINE_CHARS) {
        Some((end, _)) => format!("{}…", &stripped[..end]),
        None => stripped.trim_end().to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_output_keeps_its_first_and_last_lines() {
        let mut output = CapturedOutput::default();
        for line_number in 1..=100 {
            output.push_line(line_number.to_string());
        }
        let lines = output.to_lines();
        assert_eq!(lines.len(), 31);
        assert_eq!(lines[14..17], ["15", "… 70 more lines …", "86"]);
    }

    #[test]
    fn line_is_stripped_of_escape_sequences_and_truncated() {
        assert_eq!(sanitize_line(b"\x1b[33mtrue\x1b[39m\r\n"), "true");
        assert_eq!(sanitize_line("é".repeat(500).as_bytes()), "é".repeat(400) + "…");
    }
}
