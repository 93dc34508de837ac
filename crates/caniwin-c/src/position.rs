//! Constructors and rules of positions.

use std::mem::MaybeUninit;

use caniwin::{Pick, Pool};

use crate::call::write_result;
use crate::pointers::borrow_slice;
use crate::status::Status;
use crate::types::Position;

/// Builds the position after `picks`, which are in order of play, in the game of `m` and `total`.
///
/// # Safety
///
/// `picks` must point to `count` values. It may be null if `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_position_after(
    m: i32,
    total: i32,
    picks: *const i32,
    count: usize,
    position: Option<&mut MaybeUninit<Position>>,
) -> Status {
    write_result(position, || {
        // SAFETY: the caller guarantees `count` picks.
        let picks = unsafe { borrow_slice(picks, count) }?;
        Ok(caniwin::Position::after(m, total, picks)?)
    })
}

/// Builds a position from the unused numbers in `pool`, which must be distinct, and `remaining`.
///
/// # Safety
///
/// `pool` must point to `count` values. It may be null if `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_position_from_pool(
    pool: *const i32,
    count: usize,
    remaining: i32,
    position: Option<&mut MaybeUninit<Position>>,
) -> Status {
    write_result(position, || {
        // SAFETY: the caller guarantees `count` numbers.
        let numbers = unsafe { borrow_slice(pool, count) }?;
        Ok(caniwin::Position::new(Pool::of(numbers)?, remaining))
    })
}

/// Builds the position that follows `pick` in `position`.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_play(
    position: Position,
    pick: i32,
    next: Option<&mut MaybeUninit<Position>>,
) -> Status {
    write_result(next, || Ok(caniwin::Position::from(position).play(Pick::new(pick)?)?))
}

/// Returns whether the total is reached or the pool is empty.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_is_over(position: Position) -> bool {
    caniwin::Position::from(position).is_over()
}
