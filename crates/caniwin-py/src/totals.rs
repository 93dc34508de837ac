//! Converts the result of `Game.totals`, whose Python objects can take hundreds of megabytes.

use caniwin_solve::{Total, Totals};
use pyo3::prelude::*;

use crate::columns::OutputColumn;
use crate::values::VALUES_MODULE;

// Upper bounds on the allocations of 64-bit CPython, with or without the GIL.
const TOTAL_OBJECT_BYTES: u64 = 64;
const INT_OBJECT_BYTES: u64 = 48;
/// A list, and the padding of its array of pointers.
const LIST_OBJECT_BYTES: u64 = 80;
/// One element in a list, and its temporary copy in an array, with the spare capacity of both.
const ELEMENT_BYTES: u64 = 16;
/// CPython allocates no object for an integer up to this value.
const MAX_CACHED_INT: i32 = 256;

/// Returns an upper bound on the bytes that [`totals_to_py`] allocates for `row`.
pub fn estimate_row_bytes(row: &Total) -> u64 {
    let pick_count = row.winning_picks.len() as u64;
    let uncached_picks = row.winning_picks.iter().filter(|pick| pick.get() > MAX_CACHED_INT);
    let uncached_pick_count = uncached_picks.count() as u64;
    // The row itself is one element, and its total is one integer.
    TOTAL_OBJECT_BYTES
        + LIST_OBJECT_BYTES
        + ELEMENT_BYTES * (1 + pick_count)
        + INT_OBJECT_BYTES * (1 + uncached_pick_count)
}

/// Passes the rows as arrays to Python code, which creates the objects. There a failed allocation
/// raises `MemoryError`, whereas pyo3's conversions would panic.
pub fn totals_to_py<'py>(py: Python<'py>, totals: &Totals) -> PyResult<Bound<'py, PyAny>> {
    let mut outcomes = OutputColumn::new(py)?;
    let mut pick_counts = OutputColumn::new(py)?;
    let mut winning_picks = OutputColumn::new(py)?;
    for row in totals.iter() {
        outcomes.extend([row.outcome as i8])?;
        pick_counts.extend([row.winning_picks.len() as i32])?;
        winning_picks.extend(row.winning_picks.iter().map(|pick| pick.get()))?;
    }
    let arguments = (
        outcomes.into_array()?,
        pick_counts.into_array()?,
        winning_picks.into_array()?,
        totals.period().map(|period| (period.start, period.length)),
        totals.summary(),
    );
    py.import(VALUES_MODULE)?.call_method1("build_totals", arguments)
}
