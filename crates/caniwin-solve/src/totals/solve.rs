//! Solves the opening of every total.

use std::ops::ControlFlow;

use caniwin::evaluation::Score;
use caniwin::{Game, Outcome};

use super::{Rows, Total, Totals};
use crate::Progress;
use crate::backend::Backend;
use crate::backend::period::OutcomeTable;
use crate::backend::subtraction::SubtractionBackend;
use crate::config::SolverConfig;
use crate::context::SolveContext;
use crate::error::{Error, MAX_TOTAL};
use crate::evaluator::Evaluator;
use crate::memory_limit::reserve_capacity;
use crate::planner::Detail;
use crate::progress::ProgressReporter;

const PROGRESS_UNITS_PER_TOTAL: u64 = 1000;

/// Solves every total from 1 to that of `game`.
pub fn solve_totals(
    game: &Game,
    config: SolverConfig<'_>,
    mut context: SolveContext<'_>,
) -> Result<Totals, Error> {
    let rows = match game.copies() {
        Some(copies) => Rows::Listed(solve_each_total(game, copies, config, &mut context)?),
        None => Rows::Subtraction(solve_subtraction_game(game, &mut context)?),
    };
    context.progress.report_completion()?;
    Ok(Totals { last_total: game.total().max(0), rows, memory_limit: config.memory_limit })
}

/// Solves a game with reuse until its period is found, or as far as memory allows.
fn solve_subtraction_game(
    game: &Game,
    context: &mut SolveContext<'_>,
) -> Result<OutcomeTable, Error> {
    let state = game.clone().with_total(1).after(&[])?;
    let mut backend = match context.cache.take_subtraction_game(&state) {
        Some(Backend::Subtraction(backend)) => backend,
        _ => SubtractionBackend::new(&state),
    };
    let result = match backend.solve_outcomes(i32::MAX, context) {
        // The period is optional, but the game's own totals are not.
        Err(Error::TooLarge { .. }) => backend.solve_outcomes(game.total().max(0), context),
        result => result,
    };
    let outcomes = backend.outcomes.clone();
    context.cache.insert(Backend::Subtraction(backend));
    context.cache.enforce_limits(context.memory_limit);
    result.map(|()| outcomes)
}

/// Solves the totals up to that of `game`, or to the first that its cards cannot reach.
fn solve_each_total(
    game: &Game,
    copies: i32,
    config: SolverConfig<'_>,
    context: &mut SolveContext<'_>,
) -> Result<Vec<Total>, Error> {
    // This rejects numbers above `Pick::MAX`, whose sum could overflow.
    game.clone().with_total(1).after(&[])?;
    let card_sum = game.numbers().sum::<i32>() * copies;
    let row_count = game.total().clamp(0, card_sum + 1);
    if row_count > MAX_TOTAL {
        return Err(Error::TotalTooLarge(game.total()));
    }
    let mut rows = Vec::new();
    context.reserve_memory(row_count as u64 * size_of::<Total>() as u64)?;
    reserve_capacity(&mut rows, row_count as u64)?;

    // A full solve grows with the total until cards exceed the slack and are merged. The largest
    // solve runs first, so that a game that is too large is refused early.
    let largest_number = game.numbers().max().unwrap_or(0);
    let costliest_total = row_count.min(card_sum - largest_number);
    context.progress.expect_work(row_count as u64 * PROGRESS_UNITS_PER_TOTAL);
    for total in (1..=costliest_total).rev() {
        rows.push(solve_total(&game.clone().with_total(total), config, context)?);
    }
    rows.reverse();
    for total in costliest_total + 1..=row_count {
        rows.push(solve_total(&game.clone().with_total(total), config, context)?);
    }
    Ok(rows)
}

/// Solves the opening of `game`, and reports [`PROGRESS_UNITS_PER_TOTAL`] units of progress.
fn solve_total(
    game: &Game,
    config: SolverConfig<'_>,
    context: &mut SolveContext<'_>,
) -> Result<Total, Error> {
    let state = game.after(&[])?;
    let known_outcome = config.look_up_outcome(game, &[])?;

    let mut reported_units = 0;
    let mut report_scaled_progress = |Progress { done, total }| {
        let units = reported_units.max((PROGRESS_UNITS_PER_TOTAL - 1) * done / total.max(1));
        let result = context.progress.report_work(units - reported_units);
        reported_units = units;
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let total_context = SolveContext {
        cache: context.cache,
        memory_limit: context.memory_limit,
        progress: ProgressReporter::new(&mut report_scaled_progress),
        notify_allocation: context.notify_allocation,
    };
    let mut evaluator = Evaluator::new(&state, Detail::Outcomes, config, total_context);
    let outcome = known_outcome.map_or_else(|| evaluator.compute_outcome(&state), Ok);
    let row = outcome.and_then(|outcome| {
        let winning_picks = match outcome {
            Outcome::Win => evaluator.list_picks(&state, Score::ANY_WIN)?,
            _ => Vec::new(),
        };
        Ok(Total { total: game.total(), outcome, winning_picks })
    });
    // Only a subtraction backend serves the other totals too.
    let row = evaluator.finish(row, |backend| matches!(backend, Backend::Subtraction(_)))?;

    context.progress.report_work(PROGRESS_UNITS_PER_TOTAL - reported_units)?;
    Ok(row)
}
