//! Formats ascending integers as runs, such as "1, 4-6 and 9".

use std::{fmt, iter};

/// The most runs that [`format_list`] names.
const MAX_LISTED_RUNS: usize = 80;

/// The consecutive integers from `first` to `last`.
#[derive(Clone, Copy)]
pub struct Run {
    pub first: i32,
    pub last: i32,
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last } = self;
        if first == last { write!(f, "{first}") } else { write!(f, "{first}-{last}") }
    }
}

/// Groups the ascending `values` into maximal runs, lazily.
pub fn group_into_runs(values: impl Iterator<Item = i32>) -> impl Iterator<Item = Run> {
    let mut values = values.peekable();
    iter::from_fn(move || {
        let first = values.next()?;
        let mut last = first;
        while let Some(next) = values.next_if(|&next| next - 1 == last) {
            last = next;
        }
        Some(Run { first, last })
    })
}

/// Formats each run, except that a run of two integers gives both integers.
pub fn format_runs(runs: &mut dyn Iterator<Item = Run>) -> Vec<String> {
    let mut items = Vec::new();
    for run in runs {
        if run.last - run.first == 1 {
            items.push(run.first.to_string());
            items.push(run.last.to_string());
        } else {
            items.push(run.to_string());
        }
    }
    items
}

/// Formats `runs` as an English list with `conjunction` before the last item; `None` if there are no
/// runs. The integers after the first [`MAX_LISTED_RUNS`] runs are only counted.
pub fn format_list(runs: &mut dyn Iterator<Item = Run>, conjunction: &str) -> Option<String> {
    let mut items = format_runs(&mut runs.take(MAX_LISTED_RUNS));
    let omitted_count: i32 = runs.map(|run| run.last - run.first + 1).sum();
    if omitted_count > 0 {
        items.push(format!("{omitted_count} more"));
    }
    let last_item = items.pop()?;
    if items.is_empty() {
        return Some(last_item);
    }
    Some(format!("{} {conjunction} {last_item}", items.join(", ")))
}
