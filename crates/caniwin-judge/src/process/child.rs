//! A child process that cannot block the judge, exhaust the machine's memory or outlive the judge.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::monitor::ResourceMonitor;

/// The longest time for which [`ChildProcess::poll_event`] blocks.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// The delay between checks for the exit of a process that has closed its output.
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(2);
/// How long output is read after the exit, if a process outside the group holds the pipe open.
const OUTPUT_DRAIN_TIMEOUT: Duration = Duration::from_secs(1);
/// Longer lines are split, which bounds the memory of the line queue.
const MAX_LINE_BYTES: u64 = 4096;
const MAX_QUEUED_LINES: usize = 1024;

pub enum Event {
    /// A line of output, with its line terminator.
    Line(Vec<u8>),
    /// The process has exited, and all its output has been read.
    Exited(ExitStatus),
    OutOfMemory,
}

/// Where the standard error of a child process goes.
#[derive(Clone, Copy)]
pub enum StderrTarget {
    Inherit,
    Discard,
    /// The pipe of standard output. Sharing one pipe preserves the order of the two streams.
    Stdout,
}

/// A running process. Dropping it kills the process and its process group.
///
/// Each pipe is served by its own thread, so the process may read and write in any order.
pub struct ChildProcess {
    process_group: Box<dyn ChildWrapper>,
    /// `None` once standard input is closed.
    input_sender: Option<Sender<String>>,
    output_receiver: Receiver<Vec<u8>>,
    monitor: ResourceMonitor,
    memory_limit_bytes: u64,
    /// When the exit was first observed, while the output pipe was still open.
    exit_time: Option<Instant>,
}

impl ChildProcess {
    /// Starts `command`. `memory_limit_bytes` applies to the process and its descendants together.
    pub fn spawn(
        mut command: Command,
        stderr_target: StderrTarget,
        memory_limit_bytes: u64,
    ) -> io::Result<Self> {
        let (output_reader, output_writer) = io::pipe()?;
        command.stderr(match stderr_target {
            StderrTarget::Inherit => Stdio::inherit(),
            StderrTarget::Discard => Stdio::null(),
            StderrTarget::Stdout => output_writer.try_clone()?.into(),
        });
        command.stdin(Stdio::piped()).stdout(output_writer);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        let output_receiver = spawn_output_thread(output_reader)?;
        let process_group = command.spawn()?;
        // Constructed before the next fallible call, so that an error kills the process.
        let mut child = Self {
            monitor: ResourceMonitor::new(process_group.id()),
            process_group,
            input_sender: None,
            output_receiver,
            memory_limit_bytes,
            exit_time: None,
        };
        let stdin = child.process_group.stdin().take();
        child.input_sender = stdin.map(spawn_input_thread).transpose()?;
        Ok(child)
    }

    /// Queues `text` for standard input. The text is discarded if the process has stopped reading.
    pub fn write_input(&self, text: String) {
        if let Some(input_sender) = &self.input_sender {
            let _ = input_sender.send(text);
        }
    }

    /// Closes standard input once the queued text has been written.
    pub fn close_input(&mut self) {
        self.input_sender = None;
    }

    pub fn memory_limit_bytes(&self) -> u64 {
        self.memory_limit_bytes
    }

    /// Returns the CPU time of the process and its running descendants, if the OS reports it.
    pub fn measure_cpu_time(&mut self) -> Option<Duration> {
        self.monitor.measure_cpu_time()
    }

    /// Returns the next event, or `None` if none occurs within [`POLL_INTERVAL`].
    pub fn poll_event(&mut self) -> io::Result<Option<Event>> {
        if self.monitor.sample_memory().is_some_and(|bytes| bytes > self.memory_limit_bytes) {
            return Ok(Some(Event::OutOfMemory));
        }
        let is_output_closed = match self.output_receiver.recv_timeout(POLL_INTERVAL) {
            Ok(line) => return Ok(Some(Event::Line(line))),
            Err(error) => error == RecvTimeoutError::Disconnected,
        };
        // Only the group's leader is polled. The group's own `try_wait` also waits for orphans, and
        // loses the leader's status if the judge has become their parent.
        let Some(status) = self.process_group.inner_mut().try_wait()? else {
            if is_output_closed {
                thread::sleep(EXIT_POLL_INTERVAL);
            }
            return Ok(None);
        };
        if is_output_closed {
            return Ok(Some(Event::Exited(status)));
        }
        // A descendant holds the output pipe open.
        let _ = self.process_group.start_kill();
        let exit_time = self.exit_time.get_or_insert_with(Instant::now);
        Ok((exit_time.elapsed() > OUTPUT_DRAIN_TIMEOUT).then_some(Event::Exited(status)))
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        // These calls fail only if the processes have already exited.
        let _ = self.process_group.start_kill();
        let _ = self.process_group.inner_mut().kill();
    }
}

/// Starts a thread that forwards each line of `pipe` to the returned channel.
fn spawn_output_thread(pipe: PipeReader) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::sync_channel(MAX_QUEUED_LINES);
    let mut reader = BufReader::new(pipe);
    thread::Builder::new().spawn(move || {
        loop {
            let mut line = Vec::new();
            let read_result = reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
            if !matches!(read_result, Ok(1..)) || sender.send(line).is_err() {
                break;
            }
        }
    })?;
    Ok(receiver)
}

/// Starts a thread that writes each string from the returned channel to `stdin`.
fn spawn_input_thread(mut stdin: ChildStdin) -> io::Result<Sender<String>> {
    let (sender, receiver) = mpsc::channel::<String>();
    thread::Builder::new()
        .spawn(move || receiver.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
    Ok(sender)
}
