//! The exception classes, and the conversions from the library's errors.

use std::io;
use std::path::Path;

use caniwin::{Error, ErrorKind, FormatError};
use pyo3::create_exception;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

create_exception!(caniwin, IllegalPickError, PyValueError, "A pick violates the rules.");
create_exception!(caniwin, NotCoveredError, PyValueError, "The table does not cover the query.");
create_exception!(
    caniwin,
    TooLargeError,
    NotCoveredError,
    "The game is too large to solve. `needed` is the required memory in bytes, or None if a limit \
     other than memory was exceeded."
);
create_exception!(caniwin, TableError, PyValueError, "The bytes are not a valid table.");

/// Creates an exception of the class that corresponds to `kind`.
pub fn create_py_error(kind: ErrorKind, message: String) -> PyErr {
    match kind {
        ErrorKind::IllegalPick => IllegalPickError::new_err(message),
        ErrorKind::NotCovered => NotCoveredError::new_err(message),
        ErrorKind::Damaged => TableError::new_err(message),
        ErrorKind::TooLarge => TooLargeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

#[cold]
pub fn to_py_error(error: Error) -> PyErr {
    create_py_error(error.kind(), error.to_string())
}

/// Like [`to_py_error`], and sets the attribute `needed` of a `TooLargeError`.
pub fn solver_error_to_py(py: Python<'_>, error: caniwin_solve::Error) -> PyErr {
    let exception = create_py_error(error.kind(), error.to_string());
    match error.kind() {
        ErrorKind::TooLarge => with_attribute(py, exception, "needed", error.needed()),
        _ => exception,
    }
}

/// Replaces a `MemoryError` with a `TooLargeError` for `required_bytes`, and keeps any other error.
pub fn convert_memory_error(py: Python<'_>, error: PyErr, required_bytes: u64) -> PyErr {
    if !error.is_instance_of::<PyMemoryError>(py) {
        return error;
    }
    // The traceback can keep the partial result alive, and the new exception needs memory.
    drop(error);
    solver_error_to_py(
        py,
        caniwin_solve::Error::TooLarge { needed: required_bytes, available: None },
    )
}

/// Converts the failure to open the table at `path` to a `TableError` or an `OSError`.
pub fn file_error_to_py(path: &Path, error: io::Error) -> PyErr {
    let message = format!("{}: {error}", path.display());
    match error.downcast::<FormatError>() {
        Ok(_) => TableError::new_err(message),
        Err(error) => io::Error::new(error.kind(), message).into(),
    }
}

/// Sets the attribute `name` of `exception`. Pickling preserves the attribute.
pub fn with_attribute<'py>(
    py: Python<'py>,
    exception: PyErr,
    name: &str,
    value: impl IntoPyObject<'py>,
) -> PyErr {
    match exception.value(py).setattr(name, value) {
        Ok(()) => exception,
        Err(setattr_error) => setattr_error,
    }
}
