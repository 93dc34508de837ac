//! The part of the `caniwin` command that tests and fuzzers call directly. It is not a stable API.

pub mod queries;
