//! Queries of one opening or position in a table.

use std::mem::MaybeUninit;

use crate::call::write_result;
use crate::pointers::borrow_slice;
use crate::status::Status;
use crate::table::{Table, borrow_table};
use crate::types::{Analysis, Outcome, Position, encode_distance, encode_pick};

/// Like `caniwin_can_i_win`, but reads `table`, which may be of any kind.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_table_can_i_win(
    table: Option<&Table>,
    m: i32,
    total: i32,
    won: Option<&mut MaybeUninit<bool>>,
) -> Status {
    write_result(won, || Ok(borrow_table(table)?.can_i_win(m, total)?))
}

/// Like `caniwin_probe_opening`, but reads `table`, which may be of any kind.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_table_probe_opening(
    table: Option<&Table>,
    m: i32,
    total: i32,
    outcome: Option<&mut MaybeUninit<Outcome>>,
) -> Status {
    write_result(outcome, || Ok(borrow_table(table)?.probe_opening(m, total)?))
}

/// Looks up the outcome of `position` for the player to move.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_probe(
    table: Option<&Table>,
    position: Position,
    outcome: Option<&mut MaybeUninit<Outcome>>,
) -> Status {
    write_result(outcome, || Ok(borrow_table(table)?.probe(position.into())?))
}

/// Looks up the number of picks until the game ends under perfect play, or -1 in a draw. Requires a
/// table of distances.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_probe_distance(
    table: Option<&Table>,
    position: Position,
    distance: Option<&mut MaybeUninit<i32>>,
) -> Status {
    write_result(distance, || {
        Ok(encode_distance(borrow_table(table)?.probe_distance(position.into())?))
    })
}

/// Looks up the picks that win in `position`, as a mask in which bit n - 1 represents the number n.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_winning_picks(
    table: Option<&Table>,
    position: Position,
    picks: Option<&mut MaybeUninit<u64>>,
) -> Status {
    write_result(picks, || Ok(borrow_table(table)?.winning_picks(position.into())?.bits()))
}

/// Looks up a pick that preserves the outcome of `position`, or 0 if the game is over. Does not
/// allocate.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_sound_pick(
    table: Option<&Table>,
    position: Position,
    pick: Option<&mut MaybeUninit<i32>>,
) -> Status {
    write_result(pick, || Ok(encode_pick(borrow_table(table)?.sound_pick(position.into())?)))
}

/// Finds the pick that `caniwin_analyze` ranks first, or 0 if the game is over. This is a lookup in
/// a table of distances, and a search in a table of positions.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_best_pick(
    table: Option<&Table>,
    position: Position,
    pick: Option<&mut MaybeUninit<i32>>,
) -> Status {
    write_result(pick, || Ok(encode_pick(borrow_table(table)?.best_pick(position.into())?)))
}

/// Ranks every pick of `position` and finds the best line, by lookup in a table of distances and by
/// search in a table of positions. A position whose `remaining` is 0 or less is a loss at distance 0.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_analyze(
    table: Option<&Table>,
    position: Position,
    analysis: Option<&mut MaybeUninit<Analysis>>,
) -> Status {
    write_result(analysis, || Ok(borrow_table(table)?.analyze(position.into())?))
}

/// Like `caniwin_analyze`, for the game of `m` and `total` after `picks`. A `total` of 0 or less is
/// a win at distance 0.
///
/// # Safety
///
/// `picks` must point to `count` values. It may be null if `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_analyze_game(
    table: Option<&Table>,
    m: i32,
    total: i32,
    picks: *const i32,
    count: usize,
    analysis: Option<&mut MaybeUninit<Analysis>>,
) -> Status {
    write_result(analysis, || {
        let table = borrow_table(table)?;
        // SAFETY: the caller guarantees `count` picks.
        let picks = unsafe { borrow_slice(picks, count) }?;
        Ok(table.analyze_game(m, total, picks)?)
    })
}
