//! The openings of LeetCode's game whose outcome is given by a formula.

use crate::{Error, Outcome};

/// Returns the sum of `1..=m`, which is the largest total that the players can reach. It saturates
/// at [`i32::MAX`].
#[inline]
pub const fn reach(m: i32) -> i32 {
    let sum = sum_up_to(m);
    if sum < i32::MAX as i64 { sum as i32 } else { i32::MAX }
}

#[inline]
const fn sum_up_to(m: i32) -> i64 {
    if m < 1 { 0 } else { m as i64 * (m as i64 + 1) / 2 }
}

/// Returns the first player's outcome if at most one pick reaches `total`, or `total` is
/// unreachable. Fails if `m < 1`.
#[inline]
pub(crate) const fn get_trivial_outcome(m: i32, total: i32) -> Result<Option<Outcome>, Error> {
    if m < 1 {
        Err(Error::NoNumbers(m))
    } else if total <= m {
        Ok(Some(Outcome::Win))
    } else if total > reach(m) {
        Ok(Some(Outcome::Draw))
    } else {
        Ok(None)
    }
}

/// Extends [`get_trivial_outcome`] with the cases that `docs/game.md` proves for every m.
#[inline]
pub(crate) const fn get_proved_outcome(m: i32, total: i32) -> Result<Option<Outcome>, Error> {
    let trivial_outcome = get_trivial_outcome(m, total);
    if !matches!(trivial_outcome, Ok(None)) {
        return trivial_outcome;
    }

    // `m < total` here, so neither `total - 1` nor `m + 1` overflows.
    if total - 1 == m || (m % 2 == 0 && total % (m + 1) == 0) {
        // The second player answers each pick `n` with `m + 1 - n`, or with `m` if that finishes.
        Ok(Some(Outcome::Loss))
    } else if total as i64 == sum_up_to(m) {
        // Every number is picked, so the parity of `m` decides who picks last.
        Ok(Some(Outcome::win_if(m % 2 == 1)))
    } else {
        Ok(None)
    }
}
