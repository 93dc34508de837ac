//! Lookups of openings in the built-in table.

use std::mem::MaybeUninit;

use crate::call::write_result;
use crate::status::Status;
use crate::types::Outcome;

/// Looks up whether the first player can force a win with the numbers 1 to `m`, for `m` up to 32.
///
/// As on LeetCode, `won` is true if `total` is 0 or less, and false if `total` exceeds the sum of
/// the numbers.
#[inline(never)]
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_can_i_win(
    m: i32,
    total: i32,
    won: Option<&mut MaybeUninit<bool>>,
) -> Status {
    write_result(won, || Ok(caniwin::can_i_win(m, total)?))
}

/// Like `caniwin_can_i_win`, but distinguishes a loss from a draw.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_probe_opening(
    m: i32,
    total: i32,
    outcome: Option<&mut MaybeUninit<Outcome>>,
) -> Status {
    write_result(outcome, || Ok(caniwin::probe_opening(m, total)?))
}
