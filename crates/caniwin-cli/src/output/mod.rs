//! Output that several subcommands share.

pub mod analysis;
pub mod progress;
pub mod replies;

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::Style;
use serde::Serialize;

pub const BOLD: Style = Style::new().bold();
/// The number of rows that counts as one screen.
pub const SCREEN_HEIGHT: usize = 40;
/// The number of columns that counts as one screen.
pub const SCREEN_WIDTH: usize = 80;

/// Writes `message` and a newline to standard error. Unlike `eprintln!`, ignores a failed write.
pub fn print_to_stderr(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Writes `value` as JSON and a newline. Returns an `io::Error`, which [`is_broken_pipe`] can test.
pub fn write_json_line(output: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *output, value)?;
    output.write_all(b"\n")
}

/// Returns whether `error` is a write to a pipe whose reader has exited.
pub fn is_broken_pipe(error: &anyhow::Error) -> bool {
    /// One of three Windows codes for a broken pipe. Rust maps only the other two to `BrokenPipe`.
    const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
    error.downcast_ref::<io::Error>().is_some_and(|error| {
        error.kind() == io::ErrorKind::BrokenPipe
            || (cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED))
    })
}
