//! The extension module `caniwin._native`. Doc comments on exported items become docstrings.

mod batch;
mod columns;
mod errors;
mod game;
mod iterables;
mod position;
mod solver;
mod table;
mod totals;
mod values;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::to_py_error;

/// Returns whether the first player can force a win with the numbers 1 to `m`, for `m` up to 32.
///
/// As on LeetCode, the result is True if `total` is 0 or less, and False if `total` exceeds the sum
/// of the numbers.
#[pyfunction]
fn can_i_win(m: i32, total: i32) -> PyResult<bool> {
    caniwin::can_i_win(m, total).map_err(to_py_error)
}

/// Like `can_i_win`, but returns "win", "loss" or "draw".
#[pyfunction]
fn probe_opening(m: i32, total: i32) -> PyResult<&'static str> {
    Ok(caniwin::probe_opening(m, total).map_err(to_py_error)?.as_str())
}

/// Returns the test cases (m, total) for every m up to `max_m`, in ascending order.
#[pyfunction]
#[pyo3(signature = (max_m = 20))]
fn cases(max_m: i32) -> PyResult<Vec<(i32, i32)>> {
    let limit = caniwin::OPENINGS.max();
    if !(1..=limit).contains(&max_m) {
        return Err(PyValueError::new_err(format!("max_m must be from 1 to {limit}, not {max_m}")));
    }
    Ok(caniwin::cases(max_m).collect())
}

/// Frees the process-wide cache of solved games.
#[pyfunction]
fn forget() {
    caniwin_solve::forget();
}

#[pymodule]
mod _native {
    use caniwin::Ending;
    use caniwin_solve::Level;
    use pyo3::prelude::*;
    use pyo3::types::{IntoPyDict, PyTuple};

    use crate::table::Storage;

    #[pymodule_export]
    use super::{
        can_i_win, cases,
        errors::{IllegalPickError, NotCoveredError, TableError, TooLargeError},
        forget,
        game::Game,
        position::Position,
        probe_opening,
        table::Table,
    };

    #[pymodule_export]
    const OPENINGS: Table = Table(Storage::BuiltIn { name: "OPENINGS", table: caniwin::OPENINGS });

    #[pymodule_export]
    const POSITIONS: Table =
        Table(Storage::BuiltIn { name: "POSITIONS", table: caniwin::POSITIONS });

    #[pymodule_export]
    const DISTANCES: Table =
        Table(Storage::BuiltIn { name: "DISTANCES", table: caniwin::DISTANCES });

    #[pymodule_init]
    fn add_constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let py = module.py();
        let ending_rules = Ending::ALL.iter().map(|ending| (ending.as_str(), ending.rule()));
        module.add("ENDINGS", ending_rules.into_py_dict(py)?)?;
        let level_names = Level::ALL.iter().map(|level| level.as_str());
        module.add("LEVELS", PyTuple::new(py, level_names)?)
    }
}
