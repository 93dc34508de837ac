//! Checks that a table's values are correct. The checksum only shows that its bytes are intact.

mod distances;
mod openings;
mod outcomes;

use std::iter;
use std::sync::atomic::{AtomicUsize, Ordering};

use caniwin::{Kind, Table};
use caniwin_kernel::memory;
use rayon::prelude::*;

use crate::progress::{ProgressCallback, ProgressReporter};
use crate::resources::{OVERHEAD_BYTES, allocate_words, ensure_thread_pool};
use crate::solve_plan::count_positions_by_slack;
use crate::trie::Encoding;
use crate::{Error, Progress};

/// Checks every value of `table`. It calls `on_progress` as the work advances.
///
/// Each position's outcome or distance is checked against the values after each of its picks, which
/// proves all of them by induction. Openings are checked against a [`Search`](crate::Search) up to
/// m = 20. Only the openings above that rely on the generator, which solves them again.
///
/// # Errors
///
/// - [`Error::WrongOpening`], [`Error::WrongPosition`] or [`Error::WrongDistance`] for the first
///   wrong value.
/// - [`Error::Lookup`] if an entry points outside the table.
/// - The errors of [`Job::new`](crate::Job::new) and [`Job::run`](crate::Job::run) if the check itself
///   cannot run.
pub fn verify<B: AsRef<[u8]>>(
    table: &Table<B>,
    mut on_progress: impl FnMut(Progress) + Send,
) -> Result<(), Error> {
    verify_table(&table.as_borrowed(), &mut on_progress)
}

/// The body of [`verify`]. It is not generic, so it is compiled once, in this crate.
fn verify_table(table: &Table<&[u8]>, on_progress: ProgressCallback<'_>) -> Result<(), Error> {
    match Encoding::for_kind(table.kind()) {
        None => openings::verify_openings(table, on_progress),
        Some(encoding) => verify_trie(table, encoding, on_progress),
    }
}

/// Checks the recurrence at every slack, in parallel.
fn verify_trie(
    table: &Table<&[u8]>,
    encoding: Encoding,
    on_progress: ProgressCallback<'_>,
) -> Result<(), Error> {
    let scratch_word_count = match encoding {
        Encoding::Outcomes => outcomes::count_scratch_words(table.max()),
        Encoding::Distances => distances::count_scratch_words(table.max()),
    };
    let scratch_bytes = memory::AlignedBuffer::required_bytes(scratch_word_count);
    let task_count = compute_task_count(table.kind(), table.max(), scratch_bytes)?;

    let position_counts = count_positions_by_slack(table.max());
    let reporter = ProgressReporter::new(position_counts.iter().sum(), on_progress);
    find_first_error(position_counts.len(), task_count, &|slacks| {
        let mut scratch = allocate_words(scratch_word_count)?;
        for slack in slacks {
            match encoding {
                Encoding::Outcomes => {
                    outcomes::verify_recurrence(table, slack as i32, &mut scratch)?
                }
                Encoding::Distances => {
                    distances::verify_recurrence(table, slack as i32, &mut scratch)?
                }
            }
            reporter.advance(position_counts[slack]);
        }
        Ok(())
    })
}

/// Returns how many tasks of `bytes_per_task` can run in parallel: one for each thread, or as many as
/// fit in memory. `kind` and `max` describe the table, for the error if none fits.
fn compute_task_count(kind: Kind, max: i32, bytes_per_task: u64) -> Result<usize, Error> {
    let thread_count = ensure_thread_pool()?;
    let available = memory::clamp_to_available(u64::MAX);
    match available.saturating_sub(OVERHEAD_BYTES) / bytes_per_task {
        0 => Err(Error::Memory { kind, max, needed: OVERHEAD_BYTES + bytes_per_task, available }),
        max_task_count => Ok(max_task_count.min(thread_count as u64) as usize),
    }
}

/// Checks the indices it takes from the iterator, and stops at the first error.
type CheckIndices<'a> = &'a (dyn Fn(&mut dyn Iterator<Item = usize>) -> Result<(), Error> + Sync);

/// Divides the indices `0..index_count` among `task_count` parallel calls of `check_indices`, and
/// returns the error of the smallest index that fails.
fn find_first_error(
    index_count: usize,
    task_count: usize,
    check_indices: CheckIndices<'_>,
) -> Result<(), Error> {
    // Indices are handed out in ascending order, so after a failure all smaller ones are taken.
    let next_index = AtomicUsize::new(0);
    let run_task = |_| {
        let mut current_index = 0;
        let mut indices = iter::from_fn(|| {
            current_index = next_index.fetch_add(1, Ordering::Relaxed);
            (current_index < index_count).then_some(current_index)
        });
        let error = check_indices(&mut indices).err()?;
        next_index.fetch_max(index_count, Ordering::Relaxed);
        Some((current_index, error))
    };
    let failures: Vec<_> = (0..task_count).into_par_iter().with_max_len(1).map(run_task).collect();
    match failures.into_iter().flatten().min_by_key(|(index, _)| *index) {
        Some((_, error)) => Err(error),
        None => Ok(()),
    }
}
