//! The three ways in which the judge exchanges cases and answers with a process.
//!
//! The process always reads one line of `M TOTAL` for each case. A command prints only answers. A
//! driver shares its output with the solution's own prints, so it writes each message on a new line
//! that starts with [`DRIVER_MARKER`]:
//!
//! | message | meaning |
//! |---|---|
//! | `note TEXT` | A sentence about how the file was loaded. |
//! | `selected COUNT NAME` | The file has `COUNT` solutions, and `NAME` is judged. |
//! | `no-solution` | The file does not define the function to judge. |
//! | `ready` | The file is loaded. The answers follow. |
//! | `unsupported TEXT` | The file failed for a reason that may not be its fault. |
//! | `out-of-memory` | The language's runtime ran out of memory. |
//! | any other text | The value that the solution returned. Strings are quoted. |

use std::process::ExitStatus;

use crate::verdict::Note;

const DRIVER_MARKER: &str = "@caniwin@ ";
pub const NO_SOLUTION_REPLY: &str = "no-solution";

/// How the judge exchanges cases and answers with a solution process.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// The judge's own driver calls the function in a source file, and flushes each answer.
    Driver,
    /// A command receives one case at a time, and must flush each answer.
    Interactive,
    /// A command receives all its cases at once, and may buffer its input and output.
    Streaming,
}

/// What ended a wait for a process.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    /// A line from a command, or a message from a driver. It is not necessarily a valid answer.
    Line(String),
    /// The driver cannot run the file as its own toolchain would, for the given reason.
    Unsupported(String),
    Exited(ExitStatus),
    OutOfMemory,
    /// The caller stopped waiting.
    TimedOut,
}

/// The meaning of one line of output.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum ParsedLine {
    Reply(Reply),
    Note(Note),
    /// The solution's own output.
    Print(String),
}

impl Protocol {
    pub(super) fn parse_line(self, line: String) -> ParsedLine {
        match self {
            Self::Driver => match line.strip_prefix(DRIVER_MARKER) {
                Some(message) => parse_driver_message(message),
                None => ParsedLine::Print(line),
            },
            Self::Interactive | Self::Streaming => {
                ParsedLine::Reply(Reply::Line(line.trim_start().to_owned()))
            }
        }
    }
}

fn parse_driver_message(message: &str) -> ParsedLine {
    let (keyword, argument) = message.split_once(' ').unwrap_or((message, ""));
    match keyword {
        "note" => ParsedLine::Note(Note::FromDriver(argument.to_owned())),
        "selected"
            if let Some((count, name)) = argument.split_once(' ')
                && let Ok(solution_count) = count.parse() =>
        {
            ParsedLine::Note(Note::SolutionSelected { solution_count, name: name.to_owned() })
        }
        "unsupported" => ParsedLine::Reply(Reply::Unsupported(argument.to_owned())),
        "out-of-memory" => ParsedLine::Reply(Reply::OutOfMemory),
        _ => ParsedLine::Reply(Reply::Line(message.to_owned())),
    }
}

/// Parses `true` or `false` in any letter case, or `1` or `0`.
pub fn parse_answer(text: &str) -> Option<bool> {
    if text == "1" || text.eq_ignore_ascii_case("true") {
        Some(true)
    } else if text == "0" || text.eq_ignore_ascii_case("false") {
        Some(false)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_booleans_and_binary_digits_are_answers() {
        assert_eq!(["TRUE", "True", "1"].map(parse_answer), [Some(true); 3]);
        assert_eq!(["false", "False", "0"].map(parse_answer), [Some(false); 3]);
        assert_eq!(["", "2", "-1", "'1'", "yes", "None"].map(parse_answer), [None; 6]);
    }

    #[test]
    fn unmarked_line_is_a_reply_only_from_a_command() {
        let parse = |protocol: Protocol| protocol.parse_line("true".to_owned());
        assert_eq!(parse(Protocol::Driver), ParsedLine::Print("true".to_owned()));
        assert_eq!(parse(Protocol::Streaming), ParsedLine::Reply(Reply::Line("true".to_owned())));
    }

    #[test]
    fn selected_message_becomes_a_note() {
        let parsed = Protocol::Driver.parse_line("@caniwin@ selected 3 A.canIWin".to_owned());
        let expected = Note::SolutionSelected { solution_count: 3, name: "A.canIWin".to_owned() };
        assert_eq!(parsed, ParsedLine::Note(expected));
    }
}
