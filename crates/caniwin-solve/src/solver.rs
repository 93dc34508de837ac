//! The public interface: each method runs one query.

use std::fmt;
use std::ops::ControlFlow;

use caniwin::evaluation::{self, Score};
use caniwin::{Analysis, Game, Outcome, Pick, State, Table};

use crate::cache::{self, CacheGuard};
use crate::config::{Method, SolverConfig};
use crate::context::SolveContext;
use crate::error::{Error, MAX_TOTAL};
use crate::evaluator::Evaluator;
use crate::planner::Detail;
use crate::progress::{ProgressCallback, ProgressReporter};
use crate::totals::{self, Totals};
use crate::{Opponent, Progress};

/// Frees the cache that [shared](Solver::shared) solvers have left.
pub fn forget() {
    drop(cache::take_shared_cache());
}

/// Answers queries on any [`Game`]. Each query takes the picks so far, in order of play.
///
/// A solver caches the games that it has solved, within its memory limit, so use one solver for
/// many queries.
///
/// ```
/// use caniwin::{Game, Outcome};
/// use caniwin_solve::Solver;
///
/// let race = Game::new(10, 100)?.with_reuse();
/// let analysis = Solver::new().analyze(&race, &[1, 7])?;
/// assert_eq!((analysis.outcome, analysis.line[0].get()), (Outcome::Win, 4));
/// # Ok::<(), caniwin_solve::Error>(())
/// ```
///
/// # Errors
///
/// Every query can fail with:
///
/// - [`Error::Game`] if a pick is illegal, a number exceeds [`Pick::MAX`], or a table is damaged;
/// - [`Error::TooLarge`] if a full solve does not fit in memory and a limited search finds no answer;
/// - [`Error::Stopped`] if the [progress callback](Self::with_progress) returns a break.
pub struct Solver<'a> {
    config: SolverConfig<'a>,
    on_progress: Box<ProgressCallback<'a>>,
    on_allocation: Box<dyn FnMut(u64) + 'a>,
    cache_guard: CacheGuard,
}

impl<'a> Solver<'a> {
    /// The largest total for which distances are computed in a game with reuse.
    pub const MAX_REUSE_TOTAL: i32 = MAX_TOTAL;

    /// Creates a solver that may use all the available memory.
    pub fn new() -> Self {
        Self {
            config: SolverConfig { table: None, memory_limit: u64::MAX, forced_method: None },
            on_progress: Box::new(|_| ControlFlow::Continue(())),
            on_allocation: Box::new(|_| ()),
            cache_guard: CacheGuard::default(),
        }
    }

    /// Creates a solver that uses the process's shared cache, for a caller that cannot keep a solver
    /// between queries. Dropping the solver returns the cache, which lives until [`forget`].
    pub fn shared() -> Self {
        Self { cache_guard: CacheGuard::acquire_shared(), ..Self::new() }
    }

    /// Looks up in `table` whatever it covers, instead of solving it.
    #[must_use]
    pub fn with_table(mut self, table: Table<&'a [u8]>) -> Self {
        self.config.table = Some(table);
        self
    }

    /// Limits solves and the cache to `memory` bytes together.
    #[must_use]
    pub fn with_memory(mut self, memory: u64) -> Self {
        self.config.memory_limit = memory;
        self.cache_guard.cache.enforce_limits(memory);
        self
    }

    /// Solves by `method` alone and uses no table, for tests and benchmarks. A game with reuse
    /// always uses its own method.
    #[must_use]
    pub fn with_method(mut self, method: Method) -> Self {
        self.config.forced_method = Some(method);
        self
    }

    /// Calls `progress` on the calling thread during a solve. If it returns a break, the query fails
    /// with [`Error::Stopped`].
    #[must_use]
    pub fn with_progress(self, progress: impl FnMut(Progress) -> ControlFlow<()> + 'a) -> Self {
        Self { on_progress: Box::new(progress), ..self }
    }

    /// Calls `notice` with the bytes that a full solve of a game without reuse is about to allocate.
    #[must_use]
    pub fn with_notice(self, notice: impl FnMut(u64) + 'a) -> Self {
        Self { on_allocation: Box::new(notice), ..self }
    }

    /// Returns the outcome for the player to move.
    ///
    /// # Errors
    ///
    /// Those of [every query](Self#errors).
    pub fn outcome(&mut self, game: &Game, picks: &[i32]) -> Result<Outcome, Error> {
        if let Some(outcome) = self.config.look_up_outcome(game, picks)? {
            return Ok(outcome);
        }
        let state = game.after(picks)?;
        if game.copies().is_none()
            && let Some(outcome) = self.cache_guard.cache.look_up_reuse_outcome(&state)
        {
            return Ok(outcome);
        }
        self.run_query(&state, Detail::Outcomes, |evaluator| evaluator.compute_outcome(&state))
    }

    /// Returns the picks with which the player to move wins, in ascending order.
    ///
    /// # Errors
    ///
    /// Those of [every query](Self#errors).
    pub fn winning_picks(&mut self, game: &Game, picks: &[i32]) -> Result<Vec<Pick>, Error> {
        let state = game.after(picks)?;
        self.run_query(&state, Detail::Outcomes, |evaluator| {
            evaluator.list_picks(&state, Score::ANY_WIN)
        })
    }

    /// Returns, for each of `next_picks`, the opponent's winning replies in ascending order. It is
    /// faster than calling [`winning_picks`](Self::winning_picks) after each, because one solve
    /// answers them all.
    ///
    /// # Errors
    ///
    /// Those of [every query](Self#errors).
    pub fn winning_replies(
        &mut self,
        game: &Game,
        picks: &[i32],
        next_picks: &[Pick],
    ) -> Result<Vec<Vec<Pick>>, Error> {
        let state = game.after(picks)?;
        self.run_query(&state, Detail::Outcomes, |evaluator| {
            // Solving `state` first makes the kernel keep the outcomes after every pair of picks.
            evaluator.compute_outcome(&state)?;
            let list_replies = |&pick: &Pick| {
                let mut child = state.clone();
                child.play(pick)?;
                evaluator.list_picks(&child, Score::ANY_WIN)
            };
            next_picks.iter().map(list_replies).collect()
        })
    }

    /// Returns the first of [`Analysis::picks`], with less work than an analysis; `None` if the game
    /// is over.
    ///
    /// # Errors
    ///
    /// Those of [`analyze`](Self::analyze).
    pub fn best_pick(&mut self, game: &Game, picks: &[i32]) -> Result<Option<Pick>, Error> {
        let state = game.after(picks)?;
        self.run_query(&state, Detail::Distances, |evaluator| evaluator.find_best_pick(&state))
    }

    /// Returns the outcome and the distance of every pick, and the best line.
    ///
    /// # Errors
    ///
    /// Those of [every query](Self#errors), and [`Error::TotalTooLarge`] if the game has reuse and
    /// more than [`MAX_REUSE_TOTAL`](Self::MAX_REUSE_TOTAL) remains.
    pub fn analyze(&mut self, game: &Game, picks: &[i32]) -> Result<Analysis, Error> {
        let state = game.after(picks)?;
        if let Some((table, position)) = self.config.find_distance_table(&state) {
            return Ok(table.look_up_analysis(position)?);
        }
        self.run_query(&state, Detail::Distances, |evaluator| {
            evaluation::analyze_state(evaluator, state.clone())
        })
    }

    /// Returns the pick that `opponent` makes; `None` if the game is over.
    ///
    /// # Errors
    ///
    /// Those of [`analyze`](Self::analyze).
    pub fn reply(
        &mut self,
        game: &Game,
        picks: &[i32],
        opponent: Opponent,
    ) -> Result<Option<Pick>, Error> {
        let state = game.after(picks)?;
        self.run_query(&state, Detail::Distances, |evaluator| {
            opponent.choose_pick(evaluator, &state, picks)
        })
    }

    /// Returns the indices of the `picks` that turned a won position into one that is not won.
    ///
    /// # Errors
    ///
    /// Those of [every query](Self#errors).
    pub fn mistakes(&mut self, game: &Game, picks: &[i32]) -> Result<Vec<usize>, Error> {
        // An illegal pick is reported before anything is solved.
        game.after(picks)?;
        let opening = game.after(&[])?;
        self.run_query(&opening, Detail::Outcomes, |evaluator| {
            let mut state = opening.clone();
            let mut blunder_indices = Vec::new();
            for (index, &number) in picks.iter().enumerate() {
                let pick = Pick::new(number)?;
                if !evaluation::score_is_at_least(evaluator, &state, pick, Score::ANY_WIN)?
                    && evaluator.compute_outcome(&state)? == Outcome::Win
                {
                    blunder_indices.push(index);
                }
                state.play(pick)?;
            }
            Ok(blunder_indices)
        })
    }

    /// Returns the outcome and the winning first picks for every total from 1 to that of `game`.
    ///
    /// # Errors
    ///
    /// Those of [every query](Self#errors), and [`Error::TotalTooLarge`] if the game has no reuse,
    /// and both its total and the sum of its cards exceed 1,000,000.
    pub fn totals(&mut self, game: &Game) -> Result<Totals, Error> {
        let config = self.config;
        totals::solve_totals(game, config, self.create_context())
    }

    /// Runs `query`, which may score `root` and its descendants.
    fn run_query<T>(
        &mut self,
        root: &State,
        detail: Detail,
        query: impl FnOnce(&mut Evaluator<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let config = self.config;
        let mut evaluator = Evaluator::new(root, detail, config, self.create_context());
        let result = query(&mut evaluator);
        evaluator.finish(result, |_| true)
    }

    fn create_context(&mut self) -> SolveContext<'_> {
        SolveContext {
            cache: &mut self.cache_guard.cache,
            memory_limit: self.config.memory_limit,
            progress: ProgressReporter::new(&mut *self.on_progress),
            notify_allocation: &mut *self.on_allocation,
        }
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("table", &self.config.table)
            .field("memory", &self.config.memory_limit)
            .finish_non_exhaustive()
    }
}
