//! Solves subtraction games: those in which no number runs out, so that a position is only the
//! amount remaining.

use caniwin::evaluation::Score;
use caniwin::{Pick, State};
use fearless_simd::{Level, dispatch};

use super::period::OutcomeTable;
use crate::context::SolveContext;
use crate::error::{Error, MAX_TOTAL};
use crate::memory_limit::reserve_capacity;

const AMOUNTS_PER_REPORT: usize = 1 << 14;

/// The outcomes and the scores of one subtraction game, each up to the largest amount queried.
pub struct SubtractionBackend {
    pub outcomes: OutcomeTable,
    /// Indexed by [`get_score_index`].
    scores: Vec<Score>,
}

/// The scores start at the amount `-Pick::MAX`, so that no pick leads outside them.
fn get_score_index(amount: i32) -> usize {
    (amount + Pick::MAX) as usize
}

/// Consecutive numbers that may be picked.
struct NumberRun {
    smallest: usize,
    largest: usize,
}

impl SubtractionBackend {
    /// Creates an empty backend for the free numbers of `state`, which must have at least one.
    pub fn new(state: &State) -> Self {
        let numbers = state.free().map(|card| card.number.get()).collect();
        Self { outcomes: OutcomeTable::new(numbers, state.ending()), scores: Vec::new() }
    }

    /// Returns whether `state` has this backend's ending and free numbers.
    pub fn is_game_of(&self, state: &State) -> bool {
        let free_numbers = state.free().map(|card| card.number.get());
        self.outcomes.ending == state.ending()
            && free_numbers.eq(self.outcomes.numbers.iter().copied())
    }

    pub fn memory_usage(&self) -> u64 {
        self.outcomes.memory_usage() + self.get_score_bytes()
    }

    fn get_score_bytes(&self) -> u64 {
        (self.scores.capacity() * size_of::<Score>()) as u64
    }

    /// Solves outcomes until `amount` is covered.
    pub fn solve_outcomes(
        &mut self,
        amount: i32,
        context: &mut SolveContext<'_>,
    ) -> Result<(), Error> {
        self.outcomes.extend_to(amount, self.get_score_bytes(), context)
    }

    /// Returns the score of `pick` with `remaining` to go.
    #[inline]
    pub fn score_pick(
        &mut self,
        remaining: i32,
        pick: Pick,
        context: &mut SolveContext<'_>,
    ) -> Result<Score, Error> {
        if remaining > MAX_TOTAL {
            return Err(Error::TotalTooLarge(remaining));
        }
        if get_score_index(remaining) >= self.scores.len() {
            self.solve_scores(remaining, context)?;
        }
        Ok(self.scores[get_score_index(remaining - pick.get())].negate_and_add_ply())
    }

    /// Returns whether the score of `pick` with `remaining` to go is at least `threshold`.
    #[inline]
    pub fn score_is_at_least(
        &mut self,
        remaining: i32,
        pick: Pick,
        threshold: Score,
        context: &mut SolveContext<'_>,
    ) -> Result<bool, Error> {
        if threshold == Score::ANY_WIN {
            self.solve_outcomes(remaining, context)?;
            Ok(self.outcomes.is_winning_pick(remaining, pick.get()))
        } else {
            Ok(self.score_pick(remaining, pick, context)? >= threshold)
        }
    }

    /// Extends `scores` to `last_amount`.
    #[cold]
    fn solve_scores(
        &mut self,
        last_amount: i32,
        context: &mut SolveContext<'_>,
    ) -> Result<(), Error> {
        let score_count = get_score_index(last_amount) + 1;
        let score_bytes = (score_count * size_of::<Score>()) as u64;
        context.reserve_memory(score_bytes + self.outcomes.memory_usage())?;
        reserve_capacity(&mut self.scores, score_count as u64)?;

        let ending = self.outcomes.ending;
        let terminal_score = Score::terminal(ending);
        let last_terminal_amount = ending.terminal_margin(self.outcomes.get_largest_number());
        let terminal_count = score_count.min(get_score_index(last_terminal_amount) + 1);
        if self.scores.len() < terminal_count {
            self.scores.resize(terminal_count, terminal_score);
        }

        let runs = self.outcomes.numbers.chunk_by(|number, next| number + 1 == *next);
        let runs = Vec::from_iter(runs.map(|run| NumberRun {
            smallest: run[0] as usize,
            largest: run[run.len() - 1] as usize,
        }));
        context.progress.expect_work((score_count - self.scores.len()) as u64);
        for start in (self.scores.len()..score_count).step_by(AMOUNTS_PER_REPORT) {
            self.scores.resize(score_count.min(start + AMOUNTS_PER_REPORT), terminal_score);
            dispatch!(Level::new(), _ => fill_scores(&mut self.scores, start, &runs, terminal_score));
            context.progress.report_work((self.scores.len() - start) as u64)?;
        }
        Ok(())
    }
}

/// Computes `scores[start..]`. Each run reads a contiguous slice, so its loop is vectorised.
#[inline(always)]
fn fill_scores(scores: &mut [Score], start: usize, runs: &[NumberRun], terminal_score: Score) {
    for index in start..scores.len() {
        let mut worst_child_score = terminal_score;
        for run in runs {
            let child_scores = &scores[index - run.largest..=index - run.smallest];
            worst_child_score = child_scores.iter().copied().fold(worst_child_score, Score::min);
        }
        scores[index] = worst_child_score.negate_and_add_ply();
    }
}
