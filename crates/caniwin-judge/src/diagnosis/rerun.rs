//! Runs a solution again, in new processes, to learn why a case failed.

use std::collections::BTreeMap;
use std::time::Duration;

use super::bug_models::identify_bugs;
use crate::case::Case;
use crate::error::Error;
use crate::failure::{Failure, FailureKind, Location};
use crate::options::Limits;
use crate::process::StderrTarget;
use crate::runner::{Reply, Solution, parse_answer};
use crate::verdict::Diagnosis;

/// How long a rerun may take, in addition to the time that its cases needed in the first run.
const RERUN_TIMEOUT: Duration = Duration::from_secs(5);
/// How often the failing case is repeated. Leaked state converges within the first half of the
/// repetitions, so different answers in the second half indicate nondeterminism.
const REPETITION_COUNT: usize = 40;
/// The largest `m` of the small cases. Even a search without a memo answers these quickly.
const MAX_SMALL_M: i32 = 8;
/// Just above twice the sum of `1..=MAX_SMALL_M`, which exposes a sum that is not halved.
const MAX_SMALL_TOTAL: i32 = MAX_SMALL_M * (MAX_SMALL_M + 1) + 2;

/// Diagnoses a wrong answer or a crash. `run_time` is the duration of the run that found `failure`.
pub fn diagnose_failure(
    solution: Solution,
    failure: &Failure,
    limits: Limits,
    run_time: Duration,
) -> Result<Option<Diagnosis>, Error> {
    let (Some(case), FailureKind::WrongAnswer | FailureKind::Crash) = (failure.case, failure.kind)
    else {
        return Ok(None);
    };
    // A rerun sends all its cases at once, so no limit applies to a single case.
    let limits = Limits { case_limit: None, ..limits };

    let repetitions = [case; REPETITION_COUNT];
    let answers = rerun_cases(solution, &repetitions, limits, RERUN_TIMEOUT + run_time)?.answers;
    let second_half = answers.get(REPETITION_COUNT / 2..).unwrap_or_default();
    if second_half.contains(&true) && second_half.contains(&false) {
        return Ok(Some(Diagnosis::Nondeterministic));
    }
    if answers.first() == Some(&case.expected_answer()) {
        let timeout = RERUN_TIMEOUT + 2 * run_time;
        return replay_history(solution, &failure.case_history, limits, timeout);
    }
    if failure.kind == FailureKind::Crash {
        return Ok(None);
    }
    map_wrong_answers(solution, limits).map(Some)
}

/// Distinguishes a state leak from nondeterminism. The last case of `case_history` failed after the
/// others, but passes on its own.
fn replay_history(
    solution: Solution,
    case_history: &[Case],
    limits: Limits,
    timeout: Duration,
) -> Result<Option<Diagnosis>, Error> {
    let rerun = rerun_cases(solution, case_history, limits, timeout)?;
    let failure_kind = rerun.failure.map(|failure| failure.kind);
    if matches!(failure_kind, Some(FailureKind::Timeout | FailureKind::OutOfMemory)) {
        return Ok(None);
    }
    let passed_count = std::iter::zip(case_history, rerun.answers)
        .take_while(|(case, answer)| case.expected_answer() == *answer)
        .count();
    let fails_at_same_case = passed_count + 1 == case_history.len();
    Ok(Some(if fails_at_same_case { Diagnosis::StateLeak } else { Diagnosis::Nondeterministic }))
}

/// Collects the answers to all small cases, and identifies the bugs that they match.
fn map_wrong_answers(solution: Solution, limits: Limits) -> Result<Diagnosis, Error> {
    let small_cases: Vec<Case> = (1..=MAX_SMALL_M)
        .flat_map(|m| (0..=MAX_SMALL_TOTAL).map(move |total| Case { m, total }))
        .collect();
    let rerun = rerun_cases(solution, &small_cases, limits, RERUN_TIMEOUT)?;

    let incomplete_m = small_cases.get(rerun.answers.len()).map(|case| case.m);
    let answers: BTreeMap<Case, bool> = std::iter::zip(small_cases, rerun.answers)
        .filter(|(case, _)| Some(case.m) != incomplete_m)
        .collect();
    // `RERUN_TIMEOUT` is not a limit that the solution has to meet.
    let second_failure = rerun.failure.filter(|failure| failure.kind != FailureKind::Timeout);
    Ok(Diagnosis::WrongAnswers {
        bugs: identify_bugs(&answers),
        answers,
        second_failure: second_failure.map(Box::new),
    })
}

struct Rerun {
    /// The answers in the order of the cases, whether they are correct or not.
    answers: Vec<bool>,
    /// Why there are fewer answers than cases, if the solution is to blame.
    failure: Option<Failure>,
}

/// Runs `cases` in a new process. `timeout` limits loading, and then all the cases together.
fn rerun_cases(
    solution: Solution,
    cases: &[Case],
    limits: Limits,
    timeout: Duration,
) -> Result<Rerun, Error> {
    let mut session = solution.start_session(limits, StderrTarget::Discard)?;
    let mut unexpected_reply = session.wait_until_ready(|wait_time| wait_time > timeout)?;
    session.send_cases(cases);
    session.process().close_input();

    let mut answers = Vec::new();
    let mut remaining_time = timeout;
    while unexpected_reply.is_none() && answers.len() < cases.len() {
        match session.wait_for_reply(|wait_time| wait_time >= remaining_time)? {
            Reply::Line(text) if let Some(answer) = parse_answer(&text) => answers.push(answer),
            reply => unexpected_reply = Some(reply),
        }
        remaining_time = remaining_time.saturating_sub(session.wait_time());
    }
    let location = Location::new(session.protocol(), cases, answers.len());
    let failure = unexpected_reply
        .and_then(|reply| solution.create_failure(&session, reply, location, timeout).ok());
    Ok(Rerun { answers, failure })
}
