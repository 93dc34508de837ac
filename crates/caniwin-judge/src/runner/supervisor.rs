//! Runs one shard in one process, and checks each answer.

use std::sync::Once;
use std::time::Duration;

use super::protocol::{Protocol, Reply, parse_answer};
use super::results::SharedResults;
use super::session::Session;
use super::solution::Solution;
use crate::case::Case;
use crate::error::Error;
use crate::failure::{Failure, FailureReason, Location};
use crate::options::Limits;
use crate::process::StderrTarget;
use crate::progress::{Observer, Progress, WAIT_NOTICE_DELAY, Wait};

/// The time that is added to the limit of an interactive command's first case, for starting up.
const STARTUP_ALLOWANCE: Duration = Duration::from_secs(5);
/// How long the output of a streaming command is read after a wrong answer, to count its lines.
const GRACE_PERIOD: Duration = Duration::from_secs(1);

/// What all shards of a run have in common.
pub struct RunContext<'a> {
    pub solution: Solution<'a>,
    pub limits: Limits,
    pub observer: Observer<'a>,
    pub results: SharedResults,
    /// Ensures that [`Wait::Answer`] is reported only once.
    pub wait_notice: Once,
}

pub struct ShardFailure {
    /// The number of correct answers that preceded the failure.
    pub passed_count: usize,
    /// `Err` if the solution cannot be blamed for the failure.
    pub failure: Result<Failure, Error>,
}

/// Runs `cases` in a new process. Returns `None` if all cases that are still needed pass.
pub fn supervise_shard(
    context: &RunContext,
    cases: &[Case],
    memory_limit_bytes: u64,
) -> Result<Option<ShardFailure>, Error> {
    let limits = Limits { process_memory_bytes: memory_limit_bytes, ..context.limits };
    let session = context.solution.start_session(limits, StderrTarget::Inherit)?;
    let protocol = session.protocol();
    Supervisor { context, cases, session, protocol, passed_count: 0 }.run()
}

struct Supervisor<'a> {
    context: &'a RunContext<'a>,
    cases: &'a [Case],
    session: Session,
    protocol: Protocol,
    passed_count: usize,
}

impl Supervisor<'_> {
    fn run(mut self) -> Result<Option<ShardFailure>, Error> {
        let results = &self.context.results;
        let timeout = self.context.limits.timeout;
        let Some(&first_case) = self.cases.first() else { return Ok(None) };

        let load_failure = self.session.wait_until_ready(|wait_time| {
            wait_time > timeout || !results.is_case_needed(first_case)
        })?;
        if let Some(reply) = load_failure {
            return Ok(results.is_case_needed(first_case).then(|| self.fail(reply, timeout)));
        }
        if self.protocol == Protocol::Streaming {
            self.session.send_cases(self.cases);
            self.session.process().close_input();
        }
        for &case in self.cases {
            let reply = self.request_answer(case)?;
            if !results.is_case_needed(case) {
                return Ok(None);
            }
            if let Some(failure) = self.check_answer(case, reply)? {
                return Ok(Some(failure));
            }
            self.record_pass(case);
        }
        self.check_exit()
    }

    fn request_answer(&mut self, case: Case) -> Result<Reply, Error> {
        if self.protocol != Protocol::Streaming {
            self.session.send_cases(&[case]);
        }
        let context = self.context;
        let location = self.get_location();
        let timeout = self.get_answer_timeout();
        self.session.wait_for_reply(|wait_time| {
            if wait_time > WAIT_NOTICE_DELAY {
                context.wait_notice.call_once(|| {
                    (context.observer)(Progress::Waiting(Wait::Answer { location, timeout }));
                });
            }
            wait_time > timeout || !context.results.is_case_needed(case)
        })
    }

    /// Returns a failure unless `reply` is the correct answer to `case` and arrived in time.
    fn check_answer(&mut self, case: Case, reply: Reply) -> Result<Option<ShardFailure>, Error> {
        let timeout = self.get_answer_timeout();
        let answer = match &reply {
            Reply::Line(text) => parse_answer(text),
            _ => None,
        };
        if answer == Some(case.expected_answer()) {
            let is_late = self.session.wait_time() > timeout;
            return Ok(is_late.then(|| self.fail(Reply::TimedOut, timeout)));
        }
        if answer.is_some()
            && self.protocol == Protocol::Streaming
            && let Some(reason) = self.find_count_mismatch(case)?
        {
            let failure = Ok(Failure::new(reason, String::new()));
            return Ok(Some(ShardFailure { passed_count: self.passed_count, failure }));
        }
        Ok(Some(self.fail(reply, timeout)))
    }

    /// Reads the output that follows the wrong answer to `case` for up to [`GRACE_PERIOD`].
    ///
    /// Returns a reason if the number of answers differs from the number of cases. The answers are
    /// then misaligned, so the wrong one may belong to another case.
    fn find_count_mismatch(&mut self, case: Case) -> Result<Option<FailureReason>, Error> {
        let first_mismatch = Some(case);
        let case_count = self.cases.len();
        let mut answer_count = self.passed_count + 1;
        let mut remaining_time = GRACE_PERIOD;
        while answer_count <= case_count {
            match self.session.wait_for_reply(|wait_time| wait_time >= remaining_time)? {
                Reply::Line(text) if parse_answer(&text).is_some() => answer_count += 1,
                Reply::Exited(status) if status.success() && answer_count < case_count => {
                    let location = Location::new(self.protocol, self.cases, answer_count);
                    return Ok(Some(FailureReason::TooFewAnswers { location, first_mismatch }));
                }
                _ => return Ok(None),
            }
            remaining_time = remaining_time.saturating_sub(self.session.wait_time());
        }
        Ok(Some(FailureReason::TooManyAnswers { case_count, first_mismatch }))
    }

    fn record_pass(&mut self, case: Case) {
        let is_timed_individually = match self.protocol {
            Protocol::Driver => true,
            // The wait for the first answer includes the start-up of the command.
            Protocol::Interactive => self.passed_count > 0,
            Protocol::Streaming => false,
        };
        if is_timed_individually {
            self.context.results.record_time(case, self.session.wait_time());
        }
        self.passed_count += 1;
        (self.context.observer)(Progress::Answered);
    }

    /// Returns a failure unless a command exits successfully after its last answer.
    fn check_exit(&mut self) -> Result<Option<ShardFailure>, Error> {
        if self.protocol == Protocol::Driver {
            return Ok(None);
        }
        self.session.process().close_input();
        let timeout = self.context.limits.timeout;
        match self.session.wait_for_reply(|wait_time| wait_time > timeout)? {
            Reply::Exited(status) if status.success() => Ok(None),
            reply => Ok(Some(self.fail(reply, timeout))),
        }
    }

    fn get_answer_timeout(&self) -> Duration {
        let limits = &self.context.limits;
        let timeout = limits.case_limit.unwrap_or(limits.timeout);
        if self.protocol == Protocol::Interactive && self.passed_count == 0 {
            timeout.saturating_add(STARTUP_ALLOWANCE)
        } else {
            timeout
        }
    }

    fn get_location(&self) -> Location {
        Location::new(self.protocol, self.cases, self.passed_count)
    }

    /// Returns the failure for `reply`, which ended a wait that was limited to `timeout`.
    fn fail(&self, reply: Reply, timeout: Duration) -> ShardFailure {
        let case_history = self.cases.iter().copied().take(self.passed_count + 1).collect();
        let failure = self
            .context
            .solution
            .create_failure(&self.session, reply, self.get_location(), timeout)
            .map(|failure| Failure { case_history, ..failure });
        ShardFailure { passed_count: self.passed_count, failure }
    }
}
