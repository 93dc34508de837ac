//! Distinguishes a search without a memo, which would never finish, from one that is only slow.
//!
//! A memoised search visits at most 2^m pools, so increasing `m` by 2 multiplies its time by 4 to 7.
//! Without a memo, the factor is 13 or more. Cache misses can inflate one step, so a solution fails
//! only after two consecutive steps above [`MAX_MEMOISED_GROWTH`]. The measure is CPU time, which
//! does not depend on the load of the machine as wall time does.

use std::time::Duration;

use crate::case::Case;
use crate::error::Error;
use crate::failure::{Failure, FailureReason, GrowthSample};
use crate::options::Limits;
use crate::process::StderrTarget;
use crate::runner::{Reply, Session, Solution};

/// The number of hard cases that are timed for each `m`.
pub const CASES_PER_SAMPLE: u32 = 4;
/// The approximate number of hard cases for the largest `m` of a full run.
const HARD_CASES_PER_RUN: u32 = 100;
const FIRST_M: i32 = 6;
/// An upper bound on the factor by which a memoised search slows down when `m` increases by 2.
const MAX_MEMOISED_GROWTH: u32 = 10;
/// The first sample that takes this long is the last one.
const FINAL_SAMPLE_TIME: Duration = Duration::from_secs(1);
/// The coarsest resolution of a process's CPU time among the supported operating systems.
const CLOCK_RESOLUTION: Duration = Duration::from_millis(16);
/// Fast cases are repeated until they take this long, so that [`CLOCK_RESOLUTION`] hardly matters.
const MIN_MEASURED_TIME: Duration = Duration::from_millis(160);
const MAX_REPETITIONS: u32 = 512;
/// How often the CPU time is read while the process is busy.
const CPU_POLL_INTERVAL: Duration = Duration::from_millis(200);

/// Returns a failure if `solution` grows too fast to finish the cases of `max_m` within the timeout.
///
/// The check is abandoned as soon as `is_cancelled` returns true.
pub fn detect_missing_memo(
    solution: Solution,
    max_m: i32,
    limits: Limits,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<Option<Failure>, Error> {
    let mut session = solution.start_session(limits, StderrTarget::Discard)?;
    if session.wait_until_ready(|_| is_cancelled())?.is_some() {
        return Ok(None);
    }
    let mut timer = CpuTimer { session, is_cancelled };
    let mut samples: Vec<GrowthSample> = Vec::new();
    for m in (FIRST_M..=max_m).step_by(2) {
        // Once this much time has passed, waiting longer cannot change the decision.
        let previous_time = samples.last().map_or(Duration::ZERO, |sample| sample.cpu_time);
        let cutoff = FINAL_SAMPLE_TIME.max((MAX_MEMOISED_GROWTH + 2) * previous_time);

        let Some(cpu_time) = timer.measure_sample(m, cutoff)? else { return Ok(None) };
        samples.push(GrowthSample { m, cpu_time });
        if cpu_time >= FINAL_SAMPLE_TIME {
            break;
        }
    }
    let Some(&samples) = samples.last_chunk() else { return Ok(None) };
    let is_missing = is_memo_missing(samples, max_m, limits.timeout);
    Ok(is_missing.then(|| Failure::new(FailureReason::MissingMemo { samples }, String::new())))
}

/// Returns whether both steps between `samples` grow too fast for a memoised search, and the cases
/// of `max_m` would exceed `timeout` at that rate.
fn is_memo_missing(samples: [GrowthSample; 3], max_m: i32, timeout: Duration) -> bool {
    let grows_too_fast = samples
        .array_windows()
        .all(|[smaller, larger]| larger.cpu_time > MAX_MEMOISED_GROWTH * smaller.cpu_time);

    let [.., last_sample] = samples;
    let remaining_steps = max_m.abs_diff(last_sample.m) / 2;
    let time_per_case = (last_sample.cpu_time / CASES_PER_SAMPLE)
        .saturating_mul(MAX_MEMOISED_GROWTH.saturating_pow(remaining_steps));
    grows_too_fast && time_per_case.saturating_mul(HARD_CASES_PER_RUN) > timeout
}

/// Measures the CPU time of a solution process. Its methods return `None` if the check is
/// cancelled, the process fails, or the OS does not report CPU time.
struct CpuTimer<'a> {
    session: Session,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl CpuTimer<'_> {
    /// Returns the CPU time of the hard cases of `m`, or a lower bound that is above `cutoff`.
    fn measure_sample(&mut self, m: i32, cutoff: Duration) -> Result<Option<Duration>, Error> {
        let hard_cases: Vec<Case> = (m..)
            .take(CASES_PER_SAMPLE as usize)
            .map(|slack| Case { m, total: caniwin::reach(m) - slack })
            .collect();
        let Some(first_time) = self.measure_cases(&hard_cases, cutoff)? else { return Ok(None) };
        if first_time >= FINAL_SAMPLE_TIME {
            return Ok(Some(first_time));
        }

        // The first run may have included JIT compilation, so only the later runs count.
        let mut total_time = Duration::ZERO;
        let mut repetition_count = 0;
        while total_time < MIN_MEASURED_TIME && repetition_count < MAX_REPETITIONS {
            let batch_size = repetition_count.max(1);
            let batch = hard_cases.repeat(batch_size as usize);
            let Some(batch_time) = self.measure_cases(&batch, Duration::MAX)? else {
                return Ok(None);
            };
            total_time += batch_time;
            repetition_count += batch_size;
        }
        // Rounded up, because any growth from a time of zero would be too fast.
        Ok(Some((total_time + CLOCK_RESOLUTION) / repetition_count))
    }

    /// Returns the CPU time of `cases`, or a lower bound that is above `cutoff`.
    fn measure_cases(
        &mut self,
        cases: &[Case],
        cutoff: Duration,
    ) -> Result<Option<Duration>, Error> {
        let Some(start_time) = self.session.process().measure_cpu_time() else { return Ok(None) };
        self.session.send_cases(cases);
        let mut pending_count = cases.len();
        while pending_count > 0 {
            let reply = self.session.wait_for_reply(|wait_time| {
                wait_time > CPU_POLL_INTERVAL || (self.is_cancelled)()
            })?;
            match reply {
                Reply::Line(_) => pending_count -= 1,
                Reply::TimedOut if !(self.is_cancelled)() => {
                    if self.measure_time_since(start_time).is_none_or(|time| time > cutoff) {
                        break;
                    }
                }
                _ => return Ok(None),
            }
        }
        Ok(self.measure_time_since(start_time))
    }

    fn measure_time_since(&mut self, start_time: Duration) -> Option<Duration> {
        self.session.process().measure_cpu_time()?.checked_sub(start_time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIMEOUT: Duration = Duration::from_secs(900);

    /// Returns samples for m = 10, 12 and 14.
    fn create_samples(milliseconds: [u64; 3]) -> [GrowthSample; 3] {
        std::array::from_fn(|index| GrowthSample {
            m: 10 + 2 * index as i32,
            cpu_time: Duration::from_millis(milliseconds[index]),
        })
    }

    #[test]
    fn two_fast_growing_steps_indicate_a_missing_memo() {
        assert!(is_memo_missing(create_samples([5, 80, 1300]), 20, TIMEOUT));
    }

    #[test]
    fn one_fast_growing_step_is_tolerated() {
        assert!(!is_memo_missing(create_samples([15, 80, 1300]), 20, TIMEOUT));
        assert!(!is_memo_missing(create_samples([15, 250, 1300]), 20, TIMEOUT));
    }

    #[test]
    fn missing_memo_is_tolerated_if_the_run_can_finish_in_time() {
        assert!(!is_memo_missing(create_samples([5, 80, 1300]), 14, TIMEOUT));
    }
}
