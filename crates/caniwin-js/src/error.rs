//! Converts the libraries' errors to JavaScript exceptions.

use caniwin::ErrorKind;
use wasm_bindgen::prelude::*;

// The built-in `RangeError`, and its subclasses in `js/errors.js`.
#[wasm_bindgen]
extern "C" {
    type RangeError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> RangeError;

    type IllegalPickError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> IllegalPickError;

    type NotCoveredError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> NotCoveredError;

    type TableError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> TableError;

    type TooLargeError;
    #[wasm_bindgen(constructor)]
    fn new(message: &str, needed: Option<f64>) -> TooLargeError;
}

/// A JavaScript error object. wasm-bindgen throws it when an exported function returns it as `Err`.
pub struct Exception(JsValue);

impl Exception {
    /// Creates an instance of the error class that corresponds to `kind`.
    pub fn new(kind: ErrorKind, message: &str) -> Self {
        Self(match kind {
            ErrorKind::NotCovered => NotCoveredError::new(message).into(),
            ErrorKind::Damaged => TableError::new(message).into(),
            ErrorKind::IllegalPick => IllegalPickError::new(message).into(),
            _ => RangeError::new(message).into(),
        })
    }
}

impl From<caniwin::Error> for Exception {
    fn from(error: caniwin::Error) -> Self {
        Self::new(error.kind(), &error.to_string())
    }
}

impl From<caniwin::FormatError> for Exception {
    fn from(error: caniwin::FormatError) -> Self {
        Self(TableError::new(&error.to_string()).into())
    }
}

#[cfg(feature = "solver")]
impl From<caniwin_solve::Error> for Exception {
    fn from(error: caniwin_solve::Error) -> Self {
        let message = error.to_string();
        let required_bytes = error.needed().map(|bytes| bytes as f64);
        match error.kind() {
            ErrorKind::TooLarge => Self(TooLargeError::new(&message, required_bytes).into()),
            kind => Self::new(kind, &message),
        }
    }
}

impl From<Exception> for JsValue {
    fn from(exception: Exception) -> Self {
        exception.0
    }
}
