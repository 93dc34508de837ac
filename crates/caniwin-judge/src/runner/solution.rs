//! A solution that is ready to run.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;

use super::protocol::{Protocol, Reply, parse_answer};
use super::session::Session;
use crate::build::Program;
use crate::error::Error;
use crate::failure::{Failure, FailureReason, Location};
use crate::options::Limits;
use crate::process::{ChildProcess, StderrTarget};

#[derive(Clone, Copy)]
pub enum Solution<'a> {
    File(&'a Program),
    Command(&'a [OsString]),
}

impl Solution<'_> {
    pub fn select_protocol(self, limits: Limits) -> Protocol {
        match (self, limits.case_limit) {
            (Self::File(_), _) => Protocol::Driver,
            (Self::Command(_), Some(_)) => Protocol::Interactive,
            (Self::Command(_), None) => Protocol::Streaming,
        }
    }

    /// Starts a process that may use `limits.process_memory_bytes`.
    ///
    /// `command_stderr` applies only to a command. The standard error of a file is captured.
    pub fn start_session(
        self,
        limits: Limits,
        command_stderr: StderrTarget,
    ) -> Result<Session, Error> {
        let command_line = match self {
            Self::File(program) => return program.start_session(limits.process_memory_bytes),
            Self::Command(command_line) => command_line,
        };
        let (program, arguments) = command_line.split_first().ok_or(Error::EmptyCommand)?;
        let mut command = Command::new(program);
        command.args(arguments);
        let process = ChildProcess::spawn(command, command_stderr, limits.process_memory_bytes)
            .map_err(|source| Error::StartProcess { program: program.into(), source })?;
        Ok(Session::new(process, self.select_protocol(limits)))
    }

    /// Returns what the solution printed during the last wait of `session`.
    pub fn format_output(self, session: &Session) -> String {
        match self {
            Self::File(program) => program.format_output(session),
            // Every line from a command is a reply, and its standard error is not captured.
            Self::Command(_) => String::new(),
        }
    }

    /// Converts `reply`, which is anything but a correct and timely answer, into a failure.
    ///
    /// `timeout` is the limit that applied to the wait for `reply`.
    ///
    /// # Errors
    ///
    /// Returns [`Error::UnsupportedFile`] for [`Reply::Unsupported`].
    pub fn create_failure(
        self,
        session: &Session,
        reply: Reply,
        location: Location,
        timeout: Duration,
    ) -> Result<Failure, Error> {
        let output = self.format_output(session);
        let reason = match reply {
            Reply::Line(text) => match (parse_answer(&text), location.next_case) {
                (None, _) => FailureReason::NotAnAnswer { location, text },
                (Some(_), Some(case)) => FailureReason::WrongAnswer { case, answer: text },
                (Some(_), None) => FailureReason::TooManyAnswers {
                    case_count: location.case_count,
                    first_mismatch: None,
                },
            },
            Reply::Exited(status) => match location.protocol {
                Protocol::Interactive | Protocol::Streaming if status.success() => {
                    FailureReason::TooFewAnswers { location, first_mismatch: None }
                }
                _ => FailureReason::Crash { location, status },
            },
            Reply::OutOfMemory => {
                FailureReason::OutOfMemory { location, limit_bytes: session.memory_limit_bytes() }
            }
            Reply::TimedOut => FailureReason::Timeout { location, timeout },
            Reply::Unsupported(reason) => {
                let Self::File(program) = self else {
                    unreachable!("only a driver's output is parsed as `Reply::Unsupported`")
                };
                let path = program.path().to_owned();
                return Err(Error::UnsupportedFile { path, reason, output });
            }
        };
        Ok(Failure::new(reason, output))
    }
}
