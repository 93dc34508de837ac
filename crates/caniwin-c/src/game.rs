//! The rules of a game, and its state after a sequence of picks.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use caniwin::{Numbers, Rules};

use crate::call::write_result;
use crate::pointers::borrow_slice;
use crate::results::State;
use crate::status::Status;

/// The win condition.
#[expect(dead_code, reason = "names the indices of `caniwin::Ending::ALL` for C")]
#[repr(C)]
pub enum Ending {
    /// Reaching or exceeding the total wins.
    Reach,
    /// Reaching the total exactly wins. No pick may exceed it, and a player who cannot pick loses.
    Exact,
    /// Reaching or exceeding the total loses.
    Avoid,
}

/// The rules of a game. Fields left at zero select LeetCode's rules.
#[repr(C)]
pub struct Game {
    /// Selects the numbers 1 to `m`. Must be 0 if `numbers` lists them instead.
    pub m: i32,
    /// The target total.
    pub total: i32,
    /// The numbers, in any order. Each repetition adds a copy.
    pub numbers: *const i32,
    /// The length of `numbers`.
    pub number_count: usize,
    /// The number of copies of each number; 0 means 1. Must be 0 or 1 if `reuse` is true.
    pub copies: i32,
    /// Whether each number can be picked any number of times.
    pub reuse: bool,
    /// A `caniwin_ending`.
    pub ending: c_int,
}

/// Validates `game` and converts it to the library's type.
///
/// # Safety
///
/// `game.numbers` must be null or point to `game.number_count` values.
pub unsafe fn convert_game(game: Option<&Game>) -> Result<caniwin::Game, Status> {
    let game = game.ok_or(Status::NullPointer)?;
    // SAFETY: the caller guarantees `number_count` values.
    let numbers = match unsafe { borrow_slice(game.numbers, game.number_count) }? {
        [] => Numbers::UpTo(game.m),
        numbers if game.m == 0 => Numbers::Listed(numbers.to_vec()),
        _ => return Err(Status::BadGame),
    };
    let rules = Rules {
        copies: if game.copies == 0 { 1 } else { game.copies },
        reuse: game.reuse,
        ending: *caniwin::Ending::ALL.get(game.ending as usize).ok_or(Status::BadGame)?,
    };
    Ok(caniwin::Game::from_parts(&numbers, game.total, rules)?)
}

/// Computes the cards, the legal picks and the remaining amount after `picks`, which are in order
/// of play. Does not solve the game. Free `state` with `caniwin_state_free`.
///
/// # Safety
///
/// `picks` must point to `count` values, and `game->numbers` to `game->number_count` values. Each
/// may be null if its count is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_game_state(
    game: Option<&Game>,
    picks: *const i32,
    count: usize,
    state: Option<&mut MaybeUninit<State>>,
) -> Status {
    write_result(state, || {
        // SAFETY: the caller guarantees the length of `game.numbers`.
        let game = unsafe { convert_game(game) }?;
        // SAFETY: the caller guarantees `count` picks.
        let picks = unsafe { borrow_slice(picks, count) }?;
        Ok(game.after(picks)?)
    })
}
