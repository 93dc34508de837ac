//! End-to-end tests that run the `caniwin` binary, and the helpers that they share.

mod analyze;
mod batch;
mod check;
mod export;
mod general;
mod generate;
#[cfg(target_os = "linux")]
mod memory_limits;
mod play;
#[cfg(target_os = "linux")]
mod progress;
mod query;
mod table_directory;
mod tables;
mod totals;

use std::io::{Seek, Write};
use std::process::{Child, Command, Stdio};

const CANIWIN_PATH: &str = env!("CARGO_BIN_EXE_caniwin");

/// The exit status and the captured output of a finished process.
#[derive(Debug)]
struct CommandOutput {
    /// `None` if a signal terminated the process.
    exit_status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl CommandOutput {
    /// Asserts exit status 0 and an empty standard error, and returns standard output.
    #[track_caller]
    fn assert_quiet_success(self) -> String {
        assert_eq!(self.exit_status, Some(0), "{self:#?}");
        assert_eq!(self.stderr, "", "{self:#?}");
        self.stdout
    }

    /// Asserts exit status 0, and that standard output or standard error contains `expected_text`.
    #[track_caller]
    fn assert_success_with(self, expected_text: &str) -> Self {
        self.assert_status_and_text(0, expected_text)
    }

    /// Asserts the nonzero exit status `expected_status`, and that standard output or standard
    /// error contains `expected_text`.
    #[track_caller]
    fn assert_failure(self, expected_status: i32, expected_text: &str) -> Self {
        assert_ne!(expected_status, 0, "exit status 0 is not a failure: use assert_success_with");
        self.assert_status_and_text(expected_status, expected_text)
    }

    #[track_caller]
    fn assert_status_and_text(self, expected_status: i32, expected_text: &str) -> Self {
        assert_eq!(self.exit_status, Some(expected_status), "{self:#?}");
        let has_text = self.stdout.contains(expected_text) || self.stderr.contains(expected_text);
        assert!(has_text, "expected {expected_text:?} in {self:#?}");
        self
    }
}

/// Builds a `caniwin` command with the whitespace-separated `arguments` and no forced colour.
fn build_command(arguments: &str) -> Command {
    let mut command = Command::new(CANIWIN_PATH);
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command
}

/// Runs `command` to completion with `input` as its standard input.
fn run_with_input(command: &mut Command, input: &str) -> CommandOutput {
    // A file, unlike a pipe, accepts input of any size before the process starts.
    let mut input_file = tempfile::tempfile().unwrap();
    input_file.write_all(input.as_bytes()).unwrap();
    input_file.rewind().unwrap();
    let output = command.stdin(input_file).output().unwrap();
    CommandOutput {
        exit_status: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs `caniwin` with the whitespace-separated `arguments` and an empty standard input.
fn run_caniwin(arguments: &str) -> CommandOutput {
    run_with_input(&mut build_command(arguments), "")
}

/// Starts `command` with pipes for its three standard streams.
fn spawn_piped(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Runs `caniwin` with the whitespace-separated `arguments`, and parses its output as JSON.
#[track_caller]
fn run_for_json(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&run_caniwin(arguments).assert_quiet_success()).unwrap()
}

#[track_caller]
fn assert_fits_screen(text: &str) {
    assert!(text.lines().count() < 40, "expected fewer than 40 lines:\n{text}");
    assert!(text.lines().all(|line| line.len() <= 80), "expected at most 80 columns:\n{text}");
}
