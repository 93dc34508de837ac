//! The C and C++ binding. cbindgen generates `include/caniwin.h` from the items and their doc
//! comments.

#![expect(unsafe_code, reason = "the C boundary")]

// The header declares the functions in module order. Blank lines keep rustfmt from sorting them.
mod call;
mod pointers;
mod raw_array;
mod status;
mod types;

mod opening;

mod table;

mod position;

mod lookup;

mod batch;

mod game;
mod options;
mod results;
mod solver;

use std::ffi::c_char;

/// Returns the library's version as a static string, such as "0.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
