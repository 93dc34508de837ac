//! The class `Position`.

use caniwin::{Pick, Pool};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::to_py_error;
use crate::iterables::{OptionalIterable, build_from_integers};
use crate::values::picks_to_integers;

/// A position of LeetCode's game: the unused numbers and the remaining amount.
///
/// `Position(m, total, picks)` is equivalent to `Position.after(m, total, picks)`.
#[pyclass(module = "caniwin", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub caniwin::Position);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (m, total, picks = None), text_signature = "(m, total, picks=())")]
    fn new(m: i32, total: i32, picks: OptionalIterable) -> PyResult<Self> {
        Self::after(m, total, picks)
    }

    /// Returns the position after `picks`, which are in order of play, in the game of `m` and
    /// `total`.
    #[staticmethod]
    #[pyo3(signature = (m, total, picks = None), text_signature = "(m, total, picks=())")]
    fn after(m: i32, total: i32, picks: OptionalIterable) -> PyResult<Self> {
        build_from_integers(picks, |picks| caniwin::Position::after(m, total, picks)).map(Self)
    }

    /// Returns the position with the unused numbers in `pool`, which must be distinct.
    #[staticmethod]
    fn from_pool(pool: &Bound<'_, PyAny>, remaining: i32) -> PyResult<Self> {
        let pool = build_from_integers(Some(pool), Pool::of)?;
        Ok(Self(caniwin::Position::new(pool, remaining)))
    }

    /// Returns the position with the unused numbers in `mask`: bit n - 1 represents the number n.
    #[staticmethod]
    fn from_mask(mask: u64, remaining: i32) -> Self {
        Self(caniwin::Position::new(Pool::from_bits(mask), remaining))
    }

    /// The unused numbers, in ascending order.
    #[getter]
    fn pool(&self) -> Vec<i32> {
        picks_to_integers(self.0.pool())
    }

    /// The unused numbers as a mask, in which bit n - 1 represents the number n.
    #[getter]
    fn mask(&self) -> u64 {
        self.0.pool().bits()
    }

    /// The total minus the sum of the picks; 0 once the total is reached.
    #[getter]
    fn remaining(&self) -> i32 {
        self.0.remaining()
    }

    /// Whether the total is reached or the pool is empty.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Returns the position that follows `pick`.
    fn play(&self, pick: i32) -> PyResult<Self> {
        let pick = Pick::new(pick).map_err(to_py_error)?;
        self.0.play(pick).map(Self).map_err(to_py_error)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let from_pool = py.get_type::<Self>().getattr("from_pool")?;
        (from_pool, (self.pool(), self.remaining())).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        format!("Position.from_pool({:?}, {})", self.pool(), self.remaining())
    }
}
