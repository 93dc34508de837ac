//! The nonzero exit statuses.

/// `check`, `verify` or `batch --audit` ran to completion and found an incorrect result.
pub const CHECK_FAILED: u8 = 1;
/// The command stopped with an error.
pub const ERROR: u8 = 2;
