//! `cargo xtask cross-check`: compares the openings above m = 20, for which no public source has
//! answers, with an independent search.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use caniwin::{LEETCODE_MAX, Table, reach};
use caniwin_gen::Search;
use rayon::prelude::*;

use crate::progress::create_progress_bar;
use crate::tables::{EXTENDED_TABLE_MAX, EXTENDED_TABLE_PATH};

/// Every total is searched up to this m. Larger rows are sampled.
const MAX_M_FOR_EXHAUSTIVE_CHECK: i32 = 24;
/// A sampled row is split into this many segments, and each contributes one win and one loss.
const SEGMENTS_PER_ROW: usize = 4;
/// Limits memory use: each thread's search takes up to 4 GiB.
const THREAD_COUNT: usize = 2;

/// One entry in a row of the table.
#[derive(Clone, Copy)]
struct StoredOpening {
    total: i32,
    is_win: bool,
}

/// Checks the rows from m = 21 to `max_m`, which defaults to the table's last row.
pub fn compare_with_search(workspace_root: &Path, max_m: Option<i32>) -> Result<()> {
    let first_m = LEETCODE_MAX + 1;
    let max_m = max_m.unwrap_or(EXTENDED_TABLE_MAX);
    ensure!(
        (first_m..=EXTENDED_TABLE_MAX).contains(&max_m),
        "--max is {max_m}; expected a value from {first_m} to {EXTENDED_TABLE_MAX}"
    );
    let table = Table::new(fs::read(workspace_root.join(EXTENDED_TABLE_PATH))?)?;
    rayon::ThreadPoolBuilder::new().num_threads(THREAD_COUNT).build_global()?;

    for m in first_m..=max_m {
        let mut openings = Vec::new();
        for total in m + 1..=reach(m) {
            openings.push(StoredOpening { total, is_win: table.can_i_win(m, total)? });
        }
        if m > MAX_M_FOR_EXHAUSTIVE_CHECK {
            openings = sample_row(m, &openings);
        }
        check_openings(m, &openings)?;
        println!("m = {m}: the search agrees on {} totals above m", openings.len());
    }
    Ok(())
}

fn check_openings(m: i32, openings: &[StoredOpening]) -> Result<()> {
    let bar = create_progress_bar(format!("m = {m}"))?;
    bar.set_length(openings.len() as u64);
    openings.iter().par_bridge().try_for_each(|&StoredOpening { total, is_win }| {
        let expected = Search::default().can_i_win(m, total);
        ensure!(
            is_win == expected,
            "m = {m}, total = {total}: the table stores {is_win}, but the search returns {expected}"
        );
        bar.inc(1);
        Ok(())
    })?;
    bar.finish_and_clear();
    Ok(())
}

/// Selects the win and the loss nearest to the middle of each segment of `row`.
///
/// Multiples of `m + 1` are selected last, because a proof already covers many of them.
fn sample_row(m: i32, row: &[StoredOpening]) -> Vec<StoredOpening> {
    let mut samples = Vec::new();
    for segment in row.chunks(row.len().div_ceil(SEGMENTS_PER_ROW)) {
        let middle_total = segment[segment.len() / 2].total;
        for is_win in [true, false] {
            let candidates = segment.iter().filter(|opening| opening.is_win == is_win);
            samples.extend(candidates.min_by_key(|opening| {
                let is_multiple = opening.total % (m + 1) == 0;
                (is_multiple, opening.total.abs_diff(middle_total))
            }));
        }
    }
    samples
}
