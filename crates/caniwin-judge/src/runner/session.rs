//! Sends cases to one process and waits for its replies.

use std::time::{Duration, Instant};

use super::output::{CapturedOutput, sanitize_line};
use super::protocol::{ParsedLine, Protocol, Reply};
use crate::case::Case;
use crate::error::Error;
use crate::process::{ChildProcess, Event, signals};
use crate::verdict::Note;

/// A poll takes longer than this only if the judge was suspended, for example by Ctrl-Z.
const SUSPENSION_THRESHOLD: Duration = Duration::from_millis(250);

pub struct Session {
    process: ChildProcess,
    protocol: Protocol,
    notes: Vec<Note>,
    wait_time: Duration,
    output: CapturedOutput,
}

impl Session {
    pub fn new(process: ChildProcess, protocol: Protocol) -> Self {
        Self {
            process,
            protocol,
            notes: Vec::new(),
            wait_time: Duration::ZERO,
            output: CapturedOutput::default(),
        }
    }

    pub fn protocol(&self) -> Protocol {
        self.protocol
    }

    pub fn process(&mut self) -> &mut ChildProcess {
        &mut self.process
    }

    pub fn memory_limit_bytes(&self) -> u64 {
        self.process.memory_limit_bytes()
    }

    /// Returns the duration of the last wait, excluding any time in which the judge was suspended.
    pub fn wait_time(&self) -> Duration {
        self.wait_time
    }

    /// Returns the lines that were printed during the last wait and are not replies.
    pub fn output_lines(&self) -> Vec<String> {
        self.output.to_lines()
    }

    /// Removes and returns the notes that a driver has sent so far.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    pub fn send_cases(&self, cases: &[Case]) {
        let lines = cases.iter().map(|case| format!("{} {}\n", case.m, case.total));
        self.process.write_input(lines.collect());
    }

    /// Waits until the process accepts cases, as [`Self::wait_for_reply`] waits for a reply.
    ///
    /// Returns `None` if the process is ready, and otherwise the reply that came instead.
    pub fn wait_until_ready(
        &mut self,
        should_stop: impl FnMut(Duration) -> bool,
    ) -> Result<Option<Reply>, Error> {
        match self.protocol {
            Protocol::Driver => match self.wait_for_reply(should_stop)? {
                Reply::Line(message) if message == "ready" => Ok(None),
                reply => Ok(Some(reply)),
            },
            Protocol::Interactive | Protocol::Streaming => Ok(None),
        }
    }

    /// Waits for the next reply.
    ///
    /// `should_stop` is called repeatedly with the time waited so far. Once it returns true, the
    /// result is [`Reply::TimedOut`].
    pub fn wait_for_reply(
        &mut self,
        mut should_stop: impl FnMut(Duration) -> bool,
    ) -> Result<Reply, Error> {
        self.wait_time = Duration::ZERO;
        self.output = CapturedOutput::default();
        let mut poll_start = Instant::now();
        while !should_stop(self.wait_time) {
            signals::ensure_not_interrupted()?;
            let event = self.process.poll_event().map_err(Error::wrap_io("wait for a process"))?;

            let poll_end = Instant::now();
            let poll_time = poll_end - poll_start;
            poll_start = poll_end;
            if poll_time < SUSPENSION_THRESHOLD {
                self.wait_time += poll_time;
            }
            if let Some(reply) = event.and_then(|event| self.handle_event(event)) {
                return Ok(reply);
            }
        }
        Ok(Reply::TimedOut)
    }

    /// Returns the reply that `event` represents, or stores `event` if it is a note or a print.
    fn handle_event(&mut self, event: Event) -> Option<Reply> {
        match event {
            Event::Exited(status) => return Some(Reply::Exited(status)),
            Event::OutOfMemory => return Some(Reply::OutOfMemory),
            Event::Line(line) if line.trim_ascii().is_empty() => {}
            Event::Line(line) => match self.protocol.parse_line(sanitize_line(&line)) {
                ParsedLine::Reply(reply) => return Some(reply),
                ParsedLine::Note(note) => self.notes.push(note),
                ParsedLine::Print(text) => self.output.push_line(text),
            },
        }
        None
    }
}
