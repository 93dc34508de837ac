//! Plans a table within the available memory, and generates it.

use caniwin::Kind;
use caniwin_kernel::{Level, Progress, memory};

use crate::progress::ProgressCallback;
use crate::resources::{OVERHEAD_BYTES, ensure_thread_pool};
use crate::solve_plan::SolvePlan;
use crate::trie::{self, Encoding, PrefixCallback};
use crate::writer::TableWriter;
use crate::{Error, Output, openings};

/// The largest m for which a memory estimate is certain to fit in a `u64`.
const MAX_M_FOR_MEMORY_ESTIMATE: i32 = 48;

/// Returns the largest m for which the generator can make a table of `kind`.
pub const fn limit(kind: Kind) -> i32 {
    match kind {
        Kind::Openings => 36,
        _ => kind.limit(),
    }
}

/// A plan for generating one table, which has been checked against the available memory.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    /// `None` for a table of openings, which has no trie.
    encoding: Option<Encoding>,
    plan: SolvePlan,
}

impl Job {
    /// Plans the table of `kind` for every m up to `max`, within the memory that the machine, the
    /// container and `ulimit` allow. It solves nothing yet.
    ///
    /// # Errors
    ///
    /// - [`Error::Limit`] if `max` is not between 1 and [`limit`].
    /// - [`Error::Memory`] if the job does not fit in the available memory.
    /// - [`Error::ThreadPool`] if rayon's global pool is needed and cannot start.
    pub fn new(kind: Kind, max: i32) -> Result<Self, Error> {
        Self::within(kind, max, u64::MAX)
    }

    /// Like [`new`](Self::new), but the job also uses at most `memory_limit` bytes.
    ///
    /// ```
    /// use caniwin::Kind;
    /// use caniwin_gen::{Error, Job};
    ///
    /// let result = Job::within(Kind::Openings, 32, 100 << 20);
    /// assert!(matches!(result, Err(Error::Memory { .. })));
    /// ```
    ///
    /// # Errors
    ///
    /// The errors of [`new`](Self::new).
    pub fn within(kind: Kind, max: i32, memory_limit: u64) -> Result<Self, Error> {
        if !(1..=limit(kind)).contains(&max) {
            let can_estimate = (1..=MAX_M_FOR_MEMORY_ESTIMATE).contains(&max);
            let needed = can_estimate.then(|| Self::plan_for_threads(kind, max, 1).memory());
            return Err(Error::Limit { kind, max, needed });
        }
        // The threads start first, because their stacks reduce the available memory.
        let thread_count = ensure_thread_pool()?;
        let available = memory::clamp_to_available(memory_limit);

        let fastest_job = Self::plan_for_threads(kind, max, thread_count);
        if fastest_job.memory() <= available {
            return Ok(fastest_job);
        }
        let smallest_job = Self::plan_for_threads(kind, max, 1);
        if smallest_job.memory() <= available {
            return Ok(smallest_job);
        }
        Err(Error::Memory { kind, max, needed: smallest_job.memory(), available })
    }

    fn plan_for_threads(kind: Kind, max: i32, thread_count: usize) -> Self {
        let encoding = Encoding::for_kind(kind);
        Self { encoding, plan: SolvePlan::new(encoding, max, thread_count, Level::new()) }
    }

    /// Returns an upper bound on the bytes that the job uses.
    pub fn memory(&self) -> u64 {
        let buffer_bytes = match self.encoding {
            None => self.plan.required_bytes(),
            Some(encoding) => trie::compute_required_bytes(&self.plan, encoding),
        };
        buffer_bytes.saturating_add(OVERHEAD_BYTES)
    }

    /// Generates the table and returns its bytes. It calls `on_progress` as the work advances.
    ///
    /// # Errors
    ///
    /// - [`Error::Allocation`] if memory that was available during planning is no longer available.
    /// - [`Error::ThreadPool`] if rayon's global pool is needed and cannot start.
    pub fn run(&self, mut on_progress: impl FnMut(Progress) + Send) -> Result<Vec<u8>, Error> {
        self.generate_table(&mut on_progress, &mut |_| Ok(()))
    }

    /// Generates the table and saves it to `output`. For a large table this is faster than
    /// [`run`](Self::run) followed by [`Output::save`], because the disk writes overlap with packing.
    ///
    /// # Errors
    ///
    /// The errors of [`run`](Self::run), and [`Error::Save`] with those of [`Output::save`].
    pub fn run_and_save(
        &self,
        output: &Output,
        mut on_progress: impl FnMut(Progress) + Send,
    ) -> Result<(), Error> {
        let mut writer = TableWriter::new(output);
        let table = self.generate_table(&mut on_progress, &mut |prefix| {
            writer.write_prefix(prefix).map_err(Error::Save)
        })?;
        writer.finish(&table).map_err(Error::Save)
    }

    /// This function is not generic, so it is compiled once, in this crate.
    fn generate_table(
        &self,
        on_progress: ProgressCallback<'_>,
        on_prefix: PrefixCallback<'_>,
    ) -> Result<Vec<u8>, Error> {
        ensure_thread_pool()?;
        // The scope moves the job onto a pool thread, where each of the many short parallel steps
        // starts without a context switch.
        rayon::scope(|_| match self.encoding {
            None => openings::generate_table(&self.plan, on_progress),
            Some(encoding) => trie::generate_table(&self.plan, encoding, on_progress, on_prefix),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns every SIMD level that this processor supports.
    fn get_simd_levels() -> Vec<Level> {
        let best_level = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let lower_levels = {
            use fearless_simd::Simd;
            [
                best_level.as_sse2().map(Simd::level),
                best_level.as_sse4_2().map(Simd::level),
                best_level.as_avx2().map(Simd::level),
            ]
        };
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let lower_levels = [None];
        lower_levels.into_iter().flatten().chain([best_level, Level::fallback()]).collect()
    }

    #[test]
    fn bytes_do_not_depend_on_simd_level_pass_size_or_thread_count() {
        let tables = [
            (Kind::Openings, 21),
            (Kind::Positions, 19),
            (Kind::Positions, 4),
            (Kind::Distances, 18),
            (Kind::Distances, 4),
        ];
        for (kind, max) in tables {
            let default_job = Job::new(kind, max).unwrap();
            let expected = default_job.run(drop).unwrap();
            for simd_level in get_simd_levels() {
                for (slacks_per_pass, worker_count, thread_count) in
                    [(8, 1, 1), (1, 1, 2), (3, 4, 5)]
                {
                    let plan =
                        SolvePlan { slacks_per_pass, worker_count, simd_level, ..default_job.plan };
                    let job = Job { plan, ..default_job };
                    let pool =
                        rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
                    let bytes = pool.install(|| job.run(drop)).unwrap();
                    assert!(bytes == expected, "{kind} differ with {plan:?}");
                }
            }
        }
    }
}
