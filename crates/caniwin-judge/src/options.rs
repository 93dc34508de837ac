//! The caller's inputs, and the resource limits derived from them.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use caniwin::LEETCODE_MAX;

use crate::case::Case;

/// Five times as long as a typical Python solution takes for LeetCode's range in one process.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(900);
/// The factor by which the time of a memoised search grows when `m` increases by 1, rounded up.
const TIME_GROWTH_PER_M: u32 = 3;
const DEFAULT_COMPILE_TIMEOUT: Duration = Duration::from_secs(60);
/// Keeps a short [`Options::timeout`] from interrupting a compiler that works normally.
const MIN_COMPILE_TIMEOUT: Duration = Duration::from_secs(10);
const DEFAULT_FILE_MEMORY_BYTES: u64 = 2 << 30;

/// The solution to judge.
#[derive(Debug)]
pub enum Submission {
    /// A source file. Its extension selects the language.
    File(PathBuf),
    /// A program and its arguments. It must read lines of `M TOTAL` and print one answer for each.
    Command(Vec<OsString>),
}

/// Settings for [`judge`](crate::judge). `None` selects the default.
#[derive(Debug, Default)]
pub struct Options {
    /// The maximum wait for an answer or for a compiler.
    ///
    /// The default for an answer is 900 seconds, tripled for each `m` above 20. A compiler gets 60
    /// seconds by default, and never less than 10.
    pub timeout: Option<Duration>,
    /// The time limit for one case. If it is set, a command must flush each answer.
    pub case_limit: Option<Duration>,
    /// The memory limit for one case, in bytes.
    ///
    /// The default for a command is three quarters of the available memory. The default for a file
    /// is 2 GiB, doubled for each `m` above 20, and at most the default for a command.
    pub memory: Option<u64>,
    /// The number of solution processes to run in parallel.
    ///
    /// The default is the number of cores for a file, and 1 for a command.
    pub jobs: Option<NonZeroUsize>,
    /// The function of a file to judge, such as `canIWin2` or `Memoised.canIWin`.
    ///
    /// The default is the function whose name is closest to `canIWin`. A command ignores this.
    pub function: Option<String>,
}

/// The limits of [`Options`], with the defaults filled in.
#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Duration,
    pub compile_timeout: Duration,
    pub case_limit: Option<Duration>,
    /// The limit for one solution process and its descendants.
    pub process_memory_bytes: u64,
    /// The limit for all solution processes together.
    pub total_memory_bytes: u64,
    pub job_count: usize,
}

impl Limits {
    pub fn new(submission: &Submission, cases: &[Case], options: &Options) -> Self {
        let max_m = cases.last().map_or(0, |case| case.m);
        let excess_m = (max_m - LEETCODE_MAX).max(0).unsigned_abs();
        let default_timeout = DEFAULT_TIMEOUT * TIME_GROWTH_PER_M.pow(excess_m);
        let compile_timeout = options.timeout.unwrap_or(DEFAULT_COMPILE_TIMEOUT);

        let total_memory_bytes = caniwin_kernel::memory::clamp_to_available(u64::MAX) / 4 * 3;
        let default_memory_bytes = match submission {
            Submission::File(_) => total_memory_bytes.min(DEFAULT_FILE_MEMORY_BYTES << excess_m),
            Submission::Command(_) => total_memory_bytes,
        };
        let default_job_count = match submission {
            Submission::File(_) => thread::available_parallelism().map_or(1, NonZeroUsize::get),
            Submission::Command(_) => 1,
        };
        Self {
            timeout: options.timeout.unwrap_or(default_timeout),
            compile_timeout: compile_timeout.max(MIN_COMPILE_TIMEOUT),
            case_limit: options.case_limit,
            process_memory_bytes: options.memory.unwrap_or(default_memory_bytes),
            total_memory_bytes,
            job_count: options.jobs.map_or(default_job_count, NonZeroUsize::get),
        }
    }
}
