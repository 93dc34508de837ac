//! Checks a table of openings against the reference solver, and above m = 20 against the generator.

use caniwin::{Kind, LEETCODE_MAX, Table, reach};

use super::{compute_task_count, find_first_error};
use crate::progress::ProgressCallback;
use crate::{Error, Job, Search};

/// The size of a [`Search`]'s memo at the largest m that is searched.
const SEARCH_BYTES: u64 = 1 << LEETCODE_MAX;

pub fn verify_openings(
    table: &Table<&[u8]>,
    on_progress: ProgressCallback<'_>,
) -> Result<(), Error> {
    let max = table.max();
    // Planned first, so that a table that is too large to solve again is refused without delay.
    let job = (max > LEETCODE_MAX).then(|| Job::new(Kind::Openings, max)).transpose()?;

    let searched_openings: Vec<(i32, i32)> = iter_openings(1, max.min(LEETCODE_MAX)).collect();
    let task_count = compute_task_count(Kind::Openings, max, SEARCH_BYTES)?;
    find_first_error(searched_openings.len(), task_count, &|indices| {
        let mut search = Search::default();
        for (m, total) in indices.map(|index| searched_openings[index]) {
            compare_opening(table, m, total, search.can_i_win(m, total))?;
        }
        Ok(())
    })?;

    if let Some(job) = job {
        let generated_table = Table::new(job.run(on_progress)?)?;
        for (m, total) in iter_openings(LEETCODE_MAX + 1, max) {
            compare_opening(table, m, total, generated_table.can_i_win(m, total)?)?;
        }
    }
    Ok(())
}

/// Returns every stored `(m, total)` with m from `min_m` to `max_m`.
fn iter_openings(min_m: i32, max_m: i32) -> impl Iterator<Item = (i32, i32)> {
    (min_m..=max_m).flat_map(|m| (1..=reach(m)).map(move |total| (m, total)))
}

fn compare_opening(table: &Table<&[u8]>, m: i32, total: i32, expected: bool) -> Result<(), Error> {
    let stored = table.can_i_win(m, total)?;
    if stored == expected { Ok(()) } else { Err(Error::WrongOpening { m, total, stored }) }
}
