//! Reads Python iterables of integers, which may be infinite.

use caniwin::Error;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::errors::to_py_error;

/// An argument that is an iterable of integers, or is omitted.
pub type OptionalIterable<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The length of the first prefix that [`collect_integers`] validates.
const INITIAL_CAPACITY: usize = 128;

/// Collects `iterable`. Calls `validate_prefix` whenever the length doubles, so that an infinite
/// iterable fails as soon as a prefix is invalid.
pub fn collect_integers<T>(
    iterable: OptionalIterable,
    validate_prefix: impl Fn(&[i32]) -> Result<T, Error>,
) -> PyResult<Vec<i32>> {
    let Some(iterable) = iterable else { return Ok(Vec::new()) };
    let mut integers = Vec::with_capacity(INITIAL_CAPACITY);
    for item in iterable.try_iter()? {
        if integers.len() == integers.capacity() {
            validate_prefix(&integers).map_err(to_py_error)?;
            iterable.py().check_signals()?;
            let reservation = integers.try_reserve(integers.len());
            reservation.map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        }
        integers.push(item?.extract()?);
    }
    Ok(integers)
}

/// Calls `build` with the integers of `iterable`. `build` also validates the prefixes, as in
/// [`collect_integers`].
pub fn build_from_integers<T>(
    iterable: OptionalIterable,
    build: impl Fn(&[i32]) -> Result<T, Error>,
) -> PyResult<T> {
    let integers = collect_integers(iterable, &build)?;
    build(&integers).map_err(to_py_error)
}
