//! Queries about any game. They use a table where one covers the game, and otherwise the solver.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::ptr;

use caniwin_solve::{Error, Opponent, Solver};

use crate::call::write_result;
use crate::game::{Game, convert_game};
use crate::options::Options;
use crate::pointers::borrow_slice;
use crate::raw_array::try_allocate;
use crate::results::{GameAnalysis, List, Totals};
use crate::status::Status;
use crate::types::{Outcome, encode_pick};

/// The strength of an opponent.
#[expect(dead_code, reason = "names the indices of `caniwin_solve::Level::ALL` for C")]
#[repr(C)]
pub enum Level {
    /// Sees only the picks that end the game immediately.
    Easy,
    /// Plays perfectly on half of its turns.
    Medium,
    /// Plays perfectly on five turns in six.
    Hard,
    /// Wins in the fewest picks. In a lost position, leaves the fewest winning replies.
    Perfect,
}

/// The validated arguments that all queries about a game share.
struct Query<'a> {
    game: caniwin::Game,
    picks: &'a [i32],
    options: Option<&'a Options>,
}

impl<'a> Query<'a> {
    /// # Safety
    ///
    /// The arguments must meet the requirements of [`caniwin_game_outcome`] during `'a`.
    unsafe fn new(
        game: Option<&Game>,
        picks: *const i32,
        pick_count: usize,
        options: Option<&'a Options>,
    ) -> Result<Self, Status> {
        // SAFETY: the caller guarantees the length of `game.numbers`.
        let game = unsafe { convert_game(game) }?;
        // SAFETY: the caller guarantees `pick_count` picks.
        let picks = unsafe { borrow_slice(picks, pick_count) }?;
        Ok(Self { game, picks, options })
    }

    /// Calls `operation` with a solver that uses the process-wide cache and the query's options.
    fn run<T>(
        self,
        operation: impl FnOnce(&mut Solver, &caniwin::Game, &[i32]) -> Result<T, Error>,
    ) -> Result<T, Status> {
        let mut solver = Solver::shared();
        if let Some(options) = self.options {
            // SAFETY: the caller of `Query::new` guarantees that the options are valid.
            solver = unsafe { options.configure_solver(solver) }?;
        }
        operation(&mut solver, &self.game, self.picks).map_err(|error| {
            if let Some(options) = self.options {
                // SAFETY: the caller of `Query::new` guarantees that the options are valid.
                unsafe { options.report_required_bytes(&error) };
            }
            error.kind().into()
        })
    }
}

/// Finds the outcome for the player to move after `picks`, which are in order of play.
///
/// # Safety
///
/// The requirements of `caniwin_game_state` apply, and each pointer in `options` must be null or
/// valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_game_outcome(
    game: Option<&Game>,
    picks: *const i32,
    count: usize,
    options: Option<&Options>,
    outcome: Option<&mut MaybeUninit<Outcome>>,
) -> Status {
    write_result(outcome, || {
        // SAFETY: the caller guarantees that `game`, `picks` and `options` are valid.
        let query = unsafe { Query::new(game, picks, count, options) }?;
        query.run(|solver, game, picks| solver.outcome(game, picks))
    })
}

/// Finds the picks that win, in ascending order. Free `winning` with `caniwin_list_free`.
///
/// # Safety
///
/// The requirements of `caniwin_game_outcome` apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_game_winning_picks(
    game: Option<&Game>,
    picks: *const i32,
    count: usize,
    options: Option<&Options>,
    winning: Option<&mut MaybeUninit<List>>,
) -> Status {
    write_result(winning, || {
        // SAFETY: the caller guarantees that `game`, `picks` and `options` are valid.
        let query = unsafe { Query::new(game, picks, count, options) }?;
        query.run(|solver, game, picks| List::try_from_slice(&solver.winning_picks(game, picks)?))
    })
}

/// Finds the pick that `caniwin_game_analyze` ranks first, or 0 if the game is over.
///
/// # Safety
///
/// The requirements of `caniwin_game_outcome` apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_game_best_pick(
    game: Option<&Game>,
    picks: *const i32,
    count: usize,
    options: Option<&Options>,
    pick: Option<&mut MaybeUninit<i32>>,
) -> Status {
    write_result(pick, || {
        // SAFETY: the caller guarantees that `game`, `picks` and `options` are valid.
        let query = unsafe { Query::new(game, picks, count, options) }?;
        query.run(|solver, game, picks| solver.best_pick(game, picks).map(encode_pick))
    })
}

/// Ranks every pick and finds the best line. Free `analysis` with `caniwin_game_analysis_free`.
///
/// # Safety
///
/// The requirements of `caniwin_game_outcome` apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_game_analyze(
    game: Option<&Game>,
    picks: *const i32,
    count: usize,
    options: Option<&Options>,
    analysis: Option<&mut MaybeUninit<GameAnalysis>>,
) -> Status {
    write_result(analysis, || {
        // SAFETY: the caller guarantees that `game`, `picks` and `options` are valid.
        let query = unsafe { Query::new(game, picks, count, options) }?;
        query.run(|solver, game, picks| GameAnalysis::try_from(solver.analyze(game, picks)?))
    })
}

/// Selects the pick of an opponent whose `level` is a `caniwin_level`, or 0 if the game is over.
/// The result is a deterministic function of `game`, `picks`, `level` and `seed`.
///
/// # Safety
///
/// The requirements of `caniwin_game_outcome` apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_game_reply(
    game: Option<&Game>,
    picks: *const i32,
    count: usize,
    level: c_int,
    seed: u64,
    options: Option<&Options>,
    pick: Option<&mut MaybeUninit<i32>>,
) -> Status {
    write_result(pick, || {
        let level = *caniwin_solve::Level::ALL.get(level as usize).ok_or(Status::BadGame)?;
        let opponent = Opponent { level, seed };
        // SAFETY: the caller guarantees that `game`, `picks` and `options` are valid.
        let query = unsafe { Query::new(game, picks, count, options) }?;
        query.run(|solver, game, picks| solver.reply(game, picks, opponent).map(encode_pick))
    })
}

/// Finds the indices in `picks` at which a player had a forced win and lost it. Free `indices` with
/// `caniwin_list_free`.
///
/// # Safety
///
/// The requirements of `caniwin_game_outcome` apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_game_mistakes(
    game: Option<&Game>,
    picks: *const i32,
    count: usize,
    options: Option<&Options>,
    indices: Option<&mut MaybeUninit<List>>,
) -> Status {
    write_result(indices, || {
        // SAFETY: the caller guarantees that `game`, `picks` and `options` are valid.
        let query = unsafe { Query::new(game, picks, count, options) }?;
        query.run(|solver, game, picks| {
            let indices = solver.mistakes(game, picks)?;
            let mut items = try_allocate(indices.len())?;
            items.extend(indices.into_iter().map(|index| index as i32));
            Ok(List::from(items))
        })
    })
}

/// Finds the outcome and the winning first picks for every total from 1 to `game->total`, which
/// must not exceed 1,000,000. Free `totals` with `caniwin_totals_free`.
///
/// # Safety
///
/// The requirements of `caniwin_game_outcome` apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_game_totals(
    game: Option<&Game>,
    options: Option<&Options>,
    totals: Option<&mut MaybeUninit<Totals>>,
) -> Status {
    write_result(totals, || {
        // SAFETY: the caller guarantees that `game` and `options` are valid.
        let query = unsafe { Query::new(game, ptr::null(), 0, options) }?;
        query.run(|solver, game, _| Totals::try_from(solver.totals(game)?))
    })
}

/// Frees the process-wide cache of solved games.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_forget() {
    caniwin_solve::forget();
}
