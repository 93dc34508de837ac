//! Finds out why a solution fails.

pub mod bug_models;
mod buggy_search;
mod bugs;
pub mod growth;
pub mod rerun;
pub mod sanitizer;

pub use self::bugs::Bug;
