//! Collects the results of the worker threads.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::case::Case;
use crate::error::Error;
use crate::failure::Failure;

/// The result of running a list of cases.
pub struct RunSummary {
    /// The failure at the smallest failing case.
    pub failure: Option<Failure>,
    /// The wall time of each correct case that was timed individually, slowest first.
    pub case_times: Vec<(Case, Duration)>,
}

/// The results so far. A `Result<Failure, Error>` is an `Err` if it ends the run without a verdict.
#[derive(Default)]
pub struct SharedResults(Mutex<Results>);

#[derive(Default)]
struct Results {
    /// The smallest case that is known to fail, and how it failed.
    first_failure: Option<(Case, Result<Failure, Error>)>,
    /// Why the whole run was aborted, if it was.
    abort_reason: Option<Result<Failure, Error>>,
    case_times: Vec<(Case, Duration)>,
}

impl SharedResults {
    /// Returns whether the result of `case` can still change the verdict.
    pub fn is_case_needed(&self, case: Case) -> bool {
        let results = self.lock();
        results.abort_reason.is_none() && results.precedes_first_failure(case)
    }

    pub fn record_time(&self, case: Case, time: Duration) {
        self.lock().case_times.push((case, time));
    }

    /// Records `failure`, unless a case smaller than `case` has failed.
    pub fn record_failure(&self, case: Case, failure: Result<Failure, Error>) {
        let mut results = self.lock();
        if results.precedes_first_failure(case) {
            results.first_failure = Some((case, failure));
        }
    }

    /// Cancels all remaining cases. Only the first `reason` is kept.
    pub fn abort(&self, reason: Result<Failure, Error>) {
        self.lock().abort_reason.get_or_insert(reason);
    }

    pub fn into_summary(self) -> Result<RunSummary, Error> {
        let mut results = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        let case_failure = results.first_failure.map(|(_, failure)| failure);
        let failure = case_failure.or(results.abort_reason).transpose()?;
        results.case_times.sort_by_key(|&(_, time)| Reverse(time));
        Ok(RunSummary { failure, case_times: results.case_times })
    }

    /// Ignores poisoning, because the thread scope propagates the panic of a worker.
    fn lock(&self) -> MutexGuard<'_, Results> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Results {
    fn precedes_first_failure(&self, case: Case) -> bool {
        self.first_failure.as_ref().is_none_or(|&(failed_case, _)| case < failed_case)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::failure::FailureReason;

    #[test]
    fn smallest_failure_is_kept_in_any_order_of_arrival() {
        let results = SharedResults::default();
        for m in [15, 13, 14] {
            let case = Case { m, total: 1 };
            let reason = FailureReason::WrongAnswer { case, answer: "false".to_owned() };
            results.record_failure(case, Ok(Failure::new(reason, String::new())));
        }
        results.record_failure(Case { m: 16, total: 0 }, Err(Error::EmptyCommand));
        assert!(results.is_case_needed(Case { m: 13, total: 0 }));
        assert!(!results.is_case_needed(Case { m: 13, total: 2 }));

        let failure = results.into_summary().unwrap().failure.unwrap();
        assert_eq!(failure.case, Some(Case { m: 13, total: 1 }));
    }
}
