//! The methods of `Table` that look up many positions in one call.

use caniwin::{Label, Outcome, Pick, ProbeError, Table};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::columns::{InputColumn, OutputColumn, ROWS_PER_CHUNK};
use crate::errors::{create_py_error, with_attribute};
use crate::values::VALUES_MODULE;

pub fn probe_many<'py>(
    table: Table<&[u8]>,
    pools: &Bound<'py, PyAny>,
    remaining: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut outcome_column = OutputColumn::new(pools.py())?;
    look_up_in_chunks(
        pools,
        remaining,
        Outcome::Draw,
        |masks, amounts, outcomes| table.probe_masks(masks, amounts, outcomes),
        |outcomes| outcome_column.extend(outcomes.iter().map(|&outcome| outcome as i8)),
    )?;
    outcome_column.into_array()
}

pub fn label_positions<'py>(
    table: Table<&[u8]>,
    pools: &Bound<'py, PyAny>,
    remaining: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = pools.py();
    let mut outcomes = OutputColumn::new(py)?;
    let mut distances = OutputColumn::new(py)?;
    let mut best_picks = OutputColumn::new(py)?;
    let mut winning_masks = OutputColumn::new(py)?;
    look_up_in_chunks(
        pools,
        remaining,
        Label::default(),
        |masks, amounts, labels| table.label_masks(masks, amounts, labels),
        |labels| {
            outcomes.extend(labels.iter().map(|label| label.outcome as i8))?;
            distances
                .extend(labels.iter().map(|label| label.distance.map_or(-1, u32::cast_signed)))?;
            best_picks.extend(labels.iter().map(|label| label.best_pick.map_or(0, Pick::get)))?;
            winning_masks.extend(labels.iter().map(|label| label.winning_picks.bits()))
        },
    )?;
    let columns = (
        outcomes.into_array()?,
        distances.into_array()?,
        best_picks.into_array()?,
        winning_masks.into_array()?,
    );
    py.import(VALUES_MODULE)?.call_method1("Labels", columns)
}

/// For each chunk of rows, calls `look_up` to fill a buffer of results, and passes the buffer to
/// `append_results`. `initial_result` only initialises the buffer.
fn look_up_in_chunks<'py, T: Clone>(
    pools: &Bound<'py, PyAny>,
    remaining: &Bound<'py, PyAny>,
    initial_result: T,
    look_up: impl Fn(&[u64], &[i32], &mut [T]) -> Result<(), ProbeError>,
    mut append_results: impl FnMut(&[T]) -> PyResult<()>,
) -> PyResult<()> {
    let py = pools.py();
    let mut mask_column = InputColumn::<u64>::new("pools", pools)?;
    let mut amount_column = InputColumn::<i32>::new("remaining", remaining)?;
    let row_count = pools.len()?;
    let amount_count = remaining.len()?;
    if row_count != amount_count {
        return Err(PyValueError::new_err(format!(
            "pools and remaining must have equal lengths, not {row_count} and {amount_count}"
        )));
    }

    let mut result_buffer = vec![initial_result; row_count.min(ROWS_PER_CHUNK)];
    for first_row in (0..row_count).step_by(ROWS_PER_CHUNK) {
        let rows = first_row..row_count.min(first_row + ROWS_PER_CHUNK);
        let results = &mut result_buffer[..rows.len()];
        let masks = mask_column.read_chunk(rows.clone())?;
        let amounts = amount_column.read_chunk(rows)?;
        look_up(masks, amounts, results)
            .map_err(|error| probe_error_to_py(py, first_row, error))?;
        append_results(results)?;
    }
    Ok(())
}

/// Converts the error of the chunk that starts at `first_row`, and sets the exception's `index`.
fn probe_error_to_py(py: Python<'_>, first_row: usize, mut error: ProbeError) -> PyErr {
    error.index += first_row;
    let exception = create_py_error(error.error.kind(), error.to_string());
    with_attribute(py, exception, "index", error.index)
}
