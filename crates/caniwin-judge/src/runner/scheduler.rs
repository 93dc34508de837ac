//! Distributes the shards among worker threads, and shares the memory among their processes.
//!
//! Every case below the smallest failure is run, so the verdict does not depend on the order in
//! which the workers finish.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, TryRecvError};
use std::sync::{Once, RwLock};
use std::thread;
use std::time::Duration;

use super::results::{RunSummary, SharedResults};
use super::shards::partition_into_shards;
use super::solution::Solution;
use super::supervisor::{RunContext, ShardFailure, supervise_shard};
use crate::case::Case;
use crate::diagnosis::growth;
use crate::error::Error;
use crate::failure::FailureKind;
use crate::options::Limits;
use crate::progress::Observer;

/// A run that lasts longer than this is checked for a missing memo.
const GROWTH_CHECK_DELAY: Duration = Duration::from_secs(10);

/// Runs the sorted `cases` up to the smallest failure, on up to `limits.job_count` processes.
pub fn run_cases(
    solution: Solution,
    cases: &[Case],
    limits: Limits,
    observer: Observer,
) -> Result<RunSummary, Error> {
    let shards = partition_into_shards(cases, solution.select_protocol(limits), limits.job_count);
    let worker_count = limits.job_count.min(shards.len()).max(1);
    let memory_share_bytes = limits.total_memory_bytes / worker_count as u64;
    let scheduler = Scheduler {
        context: RunContext {
            solution,
            limits,
            observer,
            results: SharedResults::default(),
            wait_notice: Once::new(),
        },
        shards,
        next_shard_index: AtomicUsize::new(0),
        memory_share_bytes: memory_share_bytes.min(limits.process_memory_bytes),
        memory_lock: RwLock::new(()),
    };

    thread::scope(|scope| {
        let scheduler = &scheduler;
        // Nothing is sent. The channel disconnects when the last worker drops its sender.
        let (completion_sender, completion_receiver) = mpsc::channel::<()>();
        for worker_sender in std::iter::repeat_n(completion_sender, worker_count) {
            let spawn_result = thread::Builder::new().spawn_scoped(scope, move || {
                scheduler.run_worker();
                drop(worker_sender);
            });
            if let Err(error) = spawn_result.map_err(Error::wrap_io("start a worker thread")) {
                scheduler.context.results.abort(Err(error));
            }
        }
        // With a case limit, the limit alone decides whether the solution is too slow.
        if limits.case_limit.is_none() {
            let max_m = cases.last().map_or(0, |case| case.m);
            scheduler.abort_if_memo_is_missing(max_m, &completion_receiver);
        }
    });
    scheduler.context.results.into_summary()
}

struct Scheduler<'a> {
    context: RunContext<'a>,
    shards: Vec<Vec<Case>>,
    next_shard_index: AtomicUsize,
    /// The memory limit of a process that runs in parallel with others.
    memory_share_bytes: u64,
    /// Read-locked for a process that has `memory_share_bytes`, and write-locked for one that needs
    /// more and therefore runs alone.
    memory_lock: RwLock<()>,
}

impl Scheduler<'_> {
    fn run_worker(&self) {
        while let Some(shard) =
            self.shards.get(self.next_shard_index.fetch_add(1, Ordering::Relaxed))
        {
            if let Err(error) = self.run_shard(shard) {
                self.context.results.abort(Err(error));
            }
        }
    }

    /// Runs `shard` and records its failure, if any.
    ///
    /// A case fails for lack of memory only as the first case of a process with the full limit.
    /// Otherwise, the process is restarted at that case.
    fn run_shard(&self, shard: &[Case]) -> Result<(), Error> {
        let results = &self.context.results;
        let full_limit_bytes = self.context.limits.process_memory_bytes;
        let mut limit_bytes = self.memory_share_bytes;
        let mut remaining_cases = shard;
        while remaining_cases.first().is_some_and(|&case| results.is_case_needed(case)) {
            let Some(ShardFailure { passed_count, failure }) =
                self.run_process(remaining_cases, limit_bytes)?
            else {
                break;
            };
            let is_out_of_memory =
                failure.as_ref().is_ok_and(|failure| failure.kind == FailureKind::OutOfMemory);
            if is_out_of_memory && passed_count > 0 {
                // The memory may have been leaked by the cases that passed.
                remaining_cases = &remaining_cases[passed_count..];
            } else if is_out_of_memory && limit_bytes < full_limit_bytes {
                limit_bytes = full_limit_bytes;
            } else {
                // A failure after the last answer is ordered as a failure of the last case.
                let failed_index = passed_count.min(remaining_cases.len() - 1);
                results.record_failure(remaining_cases[failed_index], failure);
                break;
            }
        }
        Ok(())
    }

    /// Runs `cases` in one process, as soon as `limit_bytes` of memory can be granted to it.
    fn run_process(&self, cases: &[Case], limit_bytes: u64) -> Result<Option<ShardFailure>, Error> {
        if limit_bytes > self.memory_share_bytes {
            let _exclusive_guard = self.memory_lock.write();
            supervise_shard(&self.context, cases, limit_bytes)
        } else {
            let _shared_guard = self.memory_lock.read();
            supervise_shard(&self.context, cases, limit_bytes)
        }
    }

    /// Runs the growth check if the workers are still busy after [`GROWTH_CHECK_DELAY`].
    fn abort_if_memo_is_missing(&self, max_m: i32, completion_receiver: &Receiver<()>) {
        if completion_receiver.recv_timeout(GROWTH_CHECK_DELAY) != Err(RecvTimeoutError::Timeout) {
            return;
        }
        let is_run_finished = || completion_receiver.try_recv() == Err(TryRecvError::Disconnected);
        let RunContext { solution, limits, .. } = self.context;
        let result = growth::detect_missing_memo(solution, max_m, limits, &is_run_finished);
        if let Some(abort_reason) = result.transpose() {
            self.context.results.abort(abort_reason);
        }
    }
}
