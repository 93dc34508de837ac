//! Answers one query: from a closed form, a table, a cached backend, or else a new backend.

use caniwin::evaluation::{self, PickEvaluator, Score};
use caniwin::{Card, Ending, Kind, Outcome, Pick, Position, State, Table};

use crate::Error;
use crate::backend::kernel::KernelBackend;
use crate::backend::multiset::MultisetBackend;
use crate::backend::search::SearchBackend;
use crate::backend::subtraction::SubtractionBackend;
use crate::backend::{Backend, BackendError};
use crate::config::SolverConfig;
use crate::context::SolveContext;
use crate::error::SIZE_OVERFLOW;
use crate::planner::{self, Detail, FullSolve};
use crate::position::{PositionViews, ReducedPosition};

/// Scores the picks of a root state and of its descendants.
///
/// The states of one query must differ in their amounts remaining. That holds for a root with its
/// children, and for a line of play.
pub struct Evaluator<'a> {
    root: &'a State,
    detail: Detail,
    config: SolverConfig<'a>,
    context: SolveContext<'a>,
    /// Whether the total is reached before any number can run out.
    is_subtraction_game: bool,
    /// Selected when a score first needs it.
    backend: Option<Backend>,
    /// What replaces a search backend that gives up.
    fallback: Result<FullSolve, Error>,
    /// The views of the state that was scored last, whose amount remaining is `views_remaining`.
    views: PositionViews,
    views_remaining: i32,
}

/// What the closed forms alone tell about a state's picks.
struct KnownScores {
    best: Option<Score>,
    /// Whether every pick has a closed form.
    is_complete: bool,
}

impl<'a> Evaluator<'a> {
    pub fn new(
        root: &'a State,
        detail: Detail,
        config: SolverConfig<'a>,
        context: SolveContext<'a>,
    ) -> Self {
        let never_runs_out = |card: &Card| match card.copies {
            None => true,
            Some(_) if config.forced_method.is_some() => false,
            Some(copies) => copies * card.number.get() >= root.remaining(),
        };
        Self {
            root,
            detail,
            config,
            context,
            is_subtraction_game: root.free().all(never_runs_out),
            backend: None,
            fallback: Err(SIZE_OVERFLOW),
            views: PositionViews::default(),
            views_remaining: root.remaining(),
        }
    }

    /// Ends the query with `result`. Returns the backend to the cache if `should_cache` accepts it.
    pub fn finish<T>(
        mut self,
        result: Result<T, Error>,
        should_cache: impl FnOnce(&Backend) -> bool,
    ) -> Result<T, Error> {
        let cache = self.context.cache;
        if let Some(Backend::Kernel(kernel)) = &mut self.backend {
            kernel.release_workspace(&mut cache.spare_sweep);
        }
        if let Some(backend) = self.backend.filter(should_cache) {
            cache.insert(backend);
        }
        cache.enforce_limits(self.config.memory_limit);
        let answer = result?;
        self.context.progress.report_completion()?;
        Ok(answer)
    }

    /// Returns the outcome of `state` for the player to move.
    pub fn compute_outcome(&mut self, state: &State) -> Result<Outcome, Error> {
        if let Some(outcome) = state.result() {
            return Ok(outcome);
        }
        if let Some((table, position)) = self.find_table(state, Kind::Positions) {
            return Ok(table.probe(position)?);
        }
        let known = self.collect_known_scores(state);
        if let Some(best) = known.best.filter(|&best| known.is_complete || best >= Score::ANY_WIN) {
            return Ok(best.outcome());
        }
        if let Some(is_won) = self.query_search(state, SearchBackend::is_won)? {
            return Ok(Outcome::win_if(is_won));
        }
        let winning_pick = evaluation::filter_picks_by_score(self, state, Score::ANY_WIN).next();
        Ok(Outcome::win_if(winning_pick.transpose()?.is_some()))
    }

    /// Returns the picks of `state` that score at least `threshold`, in ascending order.
    pub fn list_picks(&mut self, state: &State, threshold: Score) -> Result<Vec<Pick>, Error> {
        evaluation::filter_picks_by_score(self, state, threshold).collect()
    }

    /// Returns the smallest of the picks that have the highest score; `None` if the game is over.
    pub fn find_best_pick(&mut self, state: &State) -> Result<Option<Pick>, Error> {
        if let Some((table, position)) = self.find_table(state, Kind::Distances) {
            return Ok(table.label_position(position)?.best_pick);
        }
        match self.find_score_directly(state)? {
            Some(score) => evaluation::filter_picks_by_score(self, state, score).next().transpose(),
            None => evaluation::find_best_pick(self, state),
        }
    }

    /// Returns the score of any legal `pick`, including one that has a terminal score.
    pub fn score_legal_pick(&mut self, state: &State, pick: Pick) -> Result<Score, Error> {
        evaluation::get_terminal_score(state, pick).map_or_else(|| self.score_pick(state, pick), Ok)
    }

    /// Returns the score of `state` if that is cheaper than scoring its picks in ascending order.
    fn find_score_directly(&mut self, state: &State) -> Result<Option<Score>, Error> {
        let known = self.collect_known_scores(state);
        if known.is_complete || known.best == Some(Score::new(Outcome::Win, 1)) {
            return Ok(known.best);
        }
        self.query_search(state, SearchBackend::score_position)
    }

    fn collect_known_scores(&mut self, state: &State) -> KnownScores {
        let mut known = KnownScores { best: None, is_complete: true };
        for pick in state.picks() {
            let score = evaluation::get_terminal_score(state, pick)
                .or_else(|| self.get_closed_form_score(state, pick));
            known.best = known.best.max(score);
            known.is_complete &= score.is_some();
        }
        known
    }

    /// Returns the score of `pick`, which has no terminal score, if a closed form gives it.
    fn get_closed_form_score(&mut self, state: &State, pick: Pick) -> Option<Score> {
        if self.config.forced_method.is_some() {
            return None;
        }
        if state.ending() == Ending::Exact && allows_exact_reply(state, pick) {
            return Some(Score::new(Outcome::Loss, 2));
        }
        if self.is_subtraction_game {
            return None;
        }
        self.get_views(state).get_reduced_position(state).score_pick_by_parity(pick)
    }

    /// Returns the score of `pick`, which has no terminal score, from a table of distances or a closed
    /// form.
    fn look_up_score(&mut self, state: &State, pick: Pick) -> Result<Option<Score>, Error> {
        let Some((table, position)) = self.find_table(state, Kind::Distances) else {
            return Ok(self.get_closed_form_score(state, pick));
        };
        // In a table's game, the winner makes the last pick.
        let to_score = |child_distance: u32| {
            let distance = child_distance as i32 + 1;
            Score::new(Outcome::win_if(distance % 2 == 1), distance)
        };
        Ok(table.probe_distance(position.play(pick)?)?.map(to_score))
    }

    fn get_views(&mut self, state: &State) -> &PositionViews {
        if self.views_remaining != state.remaining() {
            self.views = PositionViews::default();
            self.views_remaining = state.remaining();
        }
        &self.views
    }

    /// Returns a table that answers the queries of `kind` on `state`, and the position to probe.
    fn find_table(&mut self, state: &State, kind: Kind) -> Option<(Table<&'a [u8]>, Position)> {
        let position = self.get_views(state).get_table_position(state)?;
        Some((self.config.find_table(kind, position.pool().largest())?, position))
    }

    /// Runs `query` on `state` if the backend is a search, which orders the picks itself.
    fn query_search<T>(
        &mut self,
        state: &State,
        query: fn(
            &mut SearchBackend,
            &ReducedPosition,
            &mut SolveContext<'_>,
        ) -> Result<T, BackendError>,
    ) -> Result<Option<T>, Error> {
        self.query_backend(state, |backend, views, context| match backend {
            Backend::Search(search) => {
                query(search, views.get_reduced_position(state), context).map(Some)
            }
            _ => Ok(None),
        })
    }

    /// Runs `query` on the backend with the views of `state`, and again on the fallback if the
    /// backend is a search that gives up.
    fn query_backend<T>(
        &mut self,
        state: &State,
        query: impl Fn(&mut Backend, &PositionViews, &mut SolveContext<'_>) -> Result<T, BackendError>,
    ) -> Result<T, Error> {
        self.get_views(state);
        loop {
            let backend = match &mut self.backend {
                Some(backend) => backend,
                None => {
                    let backend = self.select_backend()?;
                    self.backend.insert(backend)
                }
            };
            match query(backend, &self.views, &mut self.context) {
                Ok(answer) => return Ok(answer),
                Err(BackendError::Failed(error)) => return Err(error),
                Err(BackendError::SearchLimitReached) => self.switch_to_fallback()?,
            }
        }
    }

    /// Takes a backend for the root from the cache, or creates the one that the planner selects.
    fn select_backend(&mut self) -> Result<Backend, Error> {
        if self.is_subtraction_game {
            let cached = self.context.cache.take_subtraction_game(self.root);
            return Ok(
                cached.unwrap_or_else(|| Backend::Subtraction(SubtractionBackend::new(self.root)))
            );
        }
        let root = ReducedPosition::new(self.root);
        let forced_method = self.config.forced_method;
        let is_allowed =
            |backend: &Backend| forced_method.is_none() || backend.get_method() == forced_method;
        let cached_search = match self.context.cache.take_position(&root).filter(is_allowed) {
            // A search needs a new plan, because it may give up on this query.
            Some(Backend::Search(search)) => Some(search),
            Some(backend) => return Ok(backend),
            None => None,
        };

        let plan = planner::create_plan(&root, self.detail, forced_method, &self.context);
        let Some(node_limit) = plan.search_node_limit else {
            return self.start_full_solve(&root, plan.full_solve?);
        };
        self.fallback = plan.full_solve;
        let mut search = cached_search.unwrap_or_else(|| SearchBackend::new(&root));
        search.begin_query(node_limit);
        Ok(Backend::Search(search))
    }

    fn switch_to_fallback(&mut self) -> Result<(), Error> {
        // The search's memory is freed before the fallback allocates.
        self.backend = None;
        let full_solve = std::mem::replace(&mut self.fallback, Err(SIZE_OVERFLOW))?;
        self.backend = Some(self.start_full_solve(&ReducedPosition::new(self.root), full_solve)?);
        Ok(())
    }

    fn start_full_solve(
        &mut self,
        root: &ReducedPosition,
        full_solve: FullSolve,
    ) -> Result<Backend, Error> {
        match full_solve {
            FullSolve::Kernel { estimated_block_count } => {
                self.context.progress.expect_work(estimated_block_count);
                let previous = match self.context.cache.get_latest() {
                    Some(Backend::Kernel(previous)) => Some(previous),
                    _ => None,
                };
                Ok(Backend::Kernel(KernelBackend::new(root, previous)))
            }
            FullSolve::Multiset(index) => {
                MultisetBackend::solve(root, index, &mut self.context).map(Backend::Multiset)
            }
        }
    }
}

/// Returns whether `pick` leaves a free card that equals the amount remaining.
fn allows_exact_reply(state: &State, pick: Pick) -> bool {
    let reply = state.remaining() - pick.get();
    let required_copies = if reply == pick.get() { 2 } else { 1 };
    let cards = state.cards();
    let reply_index = cards.binary_search_by_key(&reply, |card| card.number.get());
    reply_index
        .is_ok_and(|index| cards[index].copies.is_none_or(|copies| copies >= required_copies))
}

impl PickEvaluator for Evaluator<'_> {
    type Error = Error;

    fn score_pick(&mut self, state: &State, pick: Pick) -> Result<Score, Error> {
        if let Some(score) = self.look_up_score(state, pick)? {
            return Ok(score);
        }
        self.query_backend(state, |backend, views, context| {
            backend.score_pick(state, views, pick, context)
        })
    }

    fn score_is_at_least(
        &mut self,
        state: &State,
        pick: Pick,
        threshold: Score,
    ) -> Result<bool, Error> {
        // A best line in a subtraction game can have a million picks, and no lookup is faster.
        if let Some(Backend::Subtraction(backend)) = &mut self.backend {
            return backend.score_is_at_least(
                state.remaining(),
                pick,
                threshold,
                &mut self.context,
            );
        }
        // Searching a table of positions for a distance is slower than solving.
        if threshold == Score::ANY_WIN
            && let Some((table, position)) = self.find_table(state, Kind::Positions)
        {
            return Ok(table.probe(position.play(pick)?)? == Outcome::Loss);
        }
        if let Some(score) = self.look_up_score(state, pick)? {
            return Ok(score >= threshold);
        }
        self.query_backend(state, |backend, views, context| {
            backend.score_is_at_least(state, views, pick, threshold, context)
        })
    }
}
