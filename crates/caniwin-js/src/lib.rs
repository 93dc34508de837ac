//! The WebAssembly modules of the npm package. The scripts in `js/` validate argument types, call
//! these functions and decode the results.
//!
//! The crate is built once for each feature, so that an app bundles only the module that it imports.

#![cfg(any(feature = "positions", feature = "solver"))]

mod encode;
mod error;
#[cfg(feature = "positions")]
mod position;
#[cfg(feature = "solver")]
mod solver;
#[cfg(feature = "positions")]
mod table;
#[cfg(feature = "positions")]
mod table_buffer;
#[cfg(feature = "solver")]
mod totals;
