//! Answers queries by table lookup, from a cache, or with the solver.

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::Result;
use caniwin::{Analysis, Game, Outcome, Pick, Rules, Table};
use caniwin_cli::queries::{Query, Subject};
use caniwin_solve::Solver;

use crate::solver::create_solver;

/// The maximum number of entries in `solved_openings`. It bounds the memory.
const MAX_CACHED_OPENINGS: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct OpeningKey {
    m: i32,
    total: i32,
    rules: Rules,
}

pub struct QueryEvaluator<'a> {
    /// The `--table` file, which takes precedence over the built-in table of openings.
    table: Option<&'a Table<Vec<u8>>>,
    solver: Solver<'a>,
    /// The solver's own cache holds whole games, so it may evict a game that the input repeats.
    solved_openings: HashMap<OpeningKey, Outcome>,
}

impl<'a> QueryEvaluator<'a> {
    pub fn new(table: Option<&'a Table<Vec<u8>>>) -> Self {
        Self { table, solver: create_solver(table), solved_openings: HashMap::new() }
    }

    /// Returns whether the player to move can force a win. For an opening in the built-in table,
    /// this is faster than [`Self::get_outcome`].
    #[inline(always)] // A call costs as much as the lookup.
    pub fn is_win(&mut self, query: &Query) -> Result<bool> {
        if let Some((m, total)) = as_standard_opening(query)
            && let Ok(is_win) = match self.table {
                Some(table) => table.can_i_win(m, total),
                None => caniwin::can_i_win(m, total),
            }
        {
            return Ok(is_win);
        }
        Ok(self.solve(query)? == Outcome::Win)
    }

    /// Returns the outcome for the player to move.
    #[inline]
    pub fn get_outcome(&mut self, query: &Query) -> Result<Outcome> {
        if let Some((m, total)) = as_standard_opening(query)
            && let Ok(outcome) = match self.table {
                Some(table) => table.probe_opening(m, total),
                None => caniwin::probe_opening(m, total),
            }
        {
            return Ok(outcome);
        }
        self.solve(query)
    }

    pub fn analyze(&mut self, query: &Query) -> Result<Analysis> {
        let (game, picks) = build_game(query)?;
        Ok(self.solver.analyze(&game, &picks)?)
    }

    #[cold]
    fn solve(&mut self, query: &Query) -> Result<Outcome> {
        let key = query.as_opening().map(|(m, total)| OpeningKey { m, total, rules: query.rules });
        if let Some(&outcome) = key.and_then(|key| self.solved_openings.get(&key)) {
            return Ok(outcome);
        }
        let (game, picks) = build_game(query)?;
        let outcome = self.solver.outcome(&game, &picks)?;
        if let Some(key) = key
            && self.solved_openings.len() < MAX_CACHED_OPENINGS
        {
            self.solved_openings.insert(key, outcome);
        }
        Ok(outcome)
    }
}

/// Returns `(m, total)` if `query` is an opening under LeetCode's rules.
#[inline]
fn as_standard_opening(query: &Query) -> Option<(i32, i32)> {
    query.as_opening().filter(|_| query.rules == Rules::default())
}

/// Returns a game and the picks that lead to the position of `query`.
fn build_game(query: &Query) -> Result<(Game, Cow<'_, [i32]>)> {
    match &query.subject {
        Subject::Game { numbers, total, picks } => {
            Ok((Game::from_parts(numbers, *total, query.rules)?, picks.into()))
        }
        Subject::Position { pool, remaining } => {
            // An opening cannot have an empty pool, and with a total of 0 it is a win, not a
            // finished game. So the game gets one extra card, which is picked first.
            const EXTRA_CARD: i32 = 1;
            let numbers: Vec<i32> = pool.iter().map(Pick::get).chain([EXTRA_CARD]).collect();
            let total = (*remaining).max(0).saturating_add(EXTRA_CARD);
            let game = Game::of(&numbers, total)?.with_ending(query.rules.ending);
            Ok((game, Cow::Borrowed(&[EXTRA_CARD])))
        }
    }
}
