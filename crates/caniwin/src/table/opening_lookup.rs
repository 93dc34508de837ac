//! `can_i_win` and `probe_opening`: the fastest form of a query on the built-in table of openings.

use super::format;
use crate::rules::closed_form;
use crate::{Error, OPENINGS, Outcome, reach};

/// The largest m in [`WIN_MASKS_BY_TOTAL`], which has one bit of a `u32` for each m.
const MAX_M: i32 = u32::BITS as i32;

/// [`OPENINGS`], transposed at compile time so that a query is one load with no unpredictable
/// branch. Bit `m - 1` of element `total` is set if the first player wins. The totals go from 0 to
/// the first total that is unreachable at [`MAX_M`].
#[expect(clippy::indexing_slicing, reason = "evaluated at compile time")]
static WIN_MASKS_BY_TOTAL: [u32; reach(MAX_M) as usize + 2] = {
    let mut win_masks = [0; _];
    let mut total = 0;
    while total < win_masks.len() {
        win_masks[total] = compute_win_mask(total as i32);
        total += 1;
    }
    win_masks
};

#[expect(clippy::unwrap_used, reason = "evaluated at compile time")]
const fn compute_win_mask(total: i32) -> u32 {
    let mut win_mask = 0;
    let mut m = 1;
    while m <= MAX_M {
        let is_win = match closed_form::get_trivial_outcome(m, total) {
            Ok(Some(outcome)) => matches!(outcome, Outcome::Win),
            _ => format::read_opening_bit(OPENINGS.bytes, m, total).unwrap(),
        };
        win_mask |= (is_win as u32) << (m - 1);
        m += 1;
    }
    win_mask
}

/// Returns whether the first player can force a win with the numbers `1..=m`.
///
/// As on LeetCode, `total <= 0` gives `true`, and an unreachable total gives `false`.
///
/// ```
/// use caniwin::can_i_win;
///
/// assert_eq!(can_i_win(10, 11), Ok(false));
/// assert_eq!(can_i_win(10, 0), Ok(true));
/// assert_eq!(can_i_win(1000, 999), Ok(true));
/// assert!(can_i_win(1000, 2000).is_err());
/// assert!(can_i_win(0, 0).is_err());
/// ```
///
/// # Errors
///
/// - [`Error::NoNumbers`] if `m < 1`.
/// - [`Error::NotCovered`] if `m > 32`, unless a formula gives the answer. Formulas cover a `total`
///   up to `m + 1`, a `total` of at least the sum of `1..=m`, and for even `m` the multiples of
///   `m + 1`.
#[inline]
pub fn can_i_win(m: i32, total: i32) -> Result<bool, Error> {
    // The casts turn `m < 1` and `total < 0` into large values, which fail the range checks.
    let bit_index = (m as u32).wrapping_sub(1);
    if let Some(win_mask) = WIN_MASKS_BY_TOTAL.get(total as u32 as usize)
        && bit_index < u32::BITS
    {
        return Ok((win_mask >> bit_index) & 1 == 1);
    }
    Ok(get_outcome_outside_table(m, total)? == Outcome::Win)
}

/// Returns the first player's outcome with the numbers `1..=m`. Unlike [`can_i_win`], it
/// distinguishes a loss from a draw.
///
/// # Errors
///
/// The errors of [`can_i_win`].
#[inline]
pub fn probe_opening(m: i32, total: i32) -> Result<Outcome, Error> {
    let is_win = can_i_win(m, total)?;
    Ok(closed_form::get_trivial_outcome(m, total)?.unwrap_or(Outcome::win_if(is_win)))
}

#[cold]
fn get_outcome_outside_table(m: i32, total: i32) -> Result<Outcome, Error> {
    closed_form::get_proved_outcome(m, total)?.ok_or(OPENINGS.make_coverage_error(m))
}
