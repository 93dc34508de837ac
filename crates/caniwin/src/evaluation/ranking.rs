//! Ranks the picks of a state, given any source of their scores: a search over a table, or a solver.

use alloc::vec::Vec;

use super::Score;
use crate::{Analysis, Error, Outcome, Pick, State};

/// Scores the legal picks in the states of one game.
///
/// The functions of this module call it only where [`get_terminal_score`] returns `None`.
pub trait PickEvaluator {
    /// The error of a failed evaluation.
    type Error: From<Error>;

    /// Returns the score of `pick` for the player who makes it in `state`.
    fn score_pick(&mut self, state: &State, pick: Pick) -> Result<Score, Self::Error>;

    /// Returns whether the score of `pick` is at least `threshold`. This may cost less than
    /// [`score_pick`](Self::score_pick).
    fn score_is_at_least(
        &mut self,
        state: &State,
        pick: Pick,
        threshold: Score,
    ) -> Result<bool, Self::Error>;
}

/// Returns the score of the legal `pick` if it needs no search: the total is unreachable, `pick`
/// reaches the total, or `pick` leads to a terminal position.
pub fn get_terminal_score(state: &State, pick: Pick) -> Option<Score> {
    let ending = state.ending();
    if let Some(free_cards) = state.free_card_totals
        && free_cards.sum < state.remaining()
    {
        // Every card is picked in any order of play, so their count decides who runs out of picks.
        let final_outcome = ending.result(state.remaining() - free_cards.sum);
        let outcome = if free_cards.count % 2 == 0 { final_outcome } else { !final_outcome };
        return Some(Score::new(outcome, free_cards.count));
    }

    let child_remaining = state.remaining() - pick.get();
    if child_remaining <= 0 {
        return Some(Score::new(!ending.result(0), 1));
    }

    let largest_child_card =
        state.free().rfind(|card| card.number != pick || card.copies != Some(1));
    let largest_child_number = largest_child_card.map_or(0, |card| card.number.get());
    let is_child_terminal = child_remaining <= ending.terminal_margin(largest_child_number);
    is_child_terminal.then(|| Score::terminal(ending).negate_and_add_ply())
}

/// Returns the score of any legal `pick`.
fn score_pick<E: PickEvaluator>(
    evaluator: &mut E,
    state: &State,
    pick: Pick,
) -> Result<Score, E::Error> {
    match get_terminal_score(state, pick) {
        Some(score) => Ok(score),
        None => evaluator.score_pick(state, pick),
    }
}

/// Returns whether the score of any legal `pick` is at least `threshold`.
pub fn score_is_at_least<E: PickEvaluator>(
    evaluator: &mut E,
    state: &State,
    pick: Pick,
    threshold: Score,
) -> Result<bool, E::Error> {
    match get_terminal_score(state, pick) {
        Some(score) => Ok(score >= threshold),
        None => evaluator.score_is_at_least(state, pick, threshold),
    }
}

/// Lazily yields the legal picks whose score is at least `threshold`, in ascending order.
pub fn filter_picks_by_score<E: PickEvaluator>(
    evaluator: &mut E,
    state: &State,
    threshold: Score,
) -> impl Iterator<Item = Result<Pick, E::Error>> {
    state.picks().filter_map(move |pick| {
        match score_is_at_least(evaluator, state, pick, threshold) {
            Ok(true) => Some(Ok(pick)),
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    })
}

/// Inserts `pick` into `ranked_picks`, which is sorted by descending score, after the picks of equal
/// score. Insertion is used instead of a library sort, which would add 8 KB to a WebAssembly module.
pub(crate) fn insert_by_score(ranked_picks: &mut Vec<(Pick, Score)>, pick: Pick, score: Score) {
    let index = ranked_picks.partition_point(|&(_, ranked_score)| ranked_score >= score);
    ranked_picks.insert(index, (pick, score));
}

/// Returns each legal pick with its score, by descending score and then by ascending pick.
pub fn rank_picks<E: PickEvaluator>(
    evaluator: &mut E,
    state: &State,
) -> Result<Vec<(Pick, Score)>, E::Error> {
    let mut ranked_picks = Vec::new();
    for pick in state.picks() {
        insert_by_score(&mut ranked_picks, pick, score_pick(evaluator, state, pick)?);
    }
    Ok(ranked_picks)
}

/// Returns the first pick of [`rank_picks`], or `None` if the game is over. It computes the exact
/// score only of a pick that beats all smaller picks.
pub fn find_best_pick<E: PickEvaluator>(
    evaluator: &mut E,
    state: &State,
) -> Result<Option<Pick>, E::Error> {
    let mut picks = state.picks();
    let Some(mut best_pick) = picks.next() else {
        return Ok(None);
    };
    let mut best_score = score_pick(evaluator, state, best_pick)?;
    for pick in picks {
        if score_is_at_least(evaluator, state, pick, best_score.next_up())? {
            best_pick = pick;
            best_score = score_pick(evaluator, state, pick)?;
        }
    }
    Ok(Some(best_pick))
}

/// Ranks the picks of `state`, and finds its best line.
pub fn analyze_state<E: PickEvaluator>(
    evaluator: &mut E,
    state: State,
) -> Result<Analysis, E::Error> {
    let ranked_picks = rank_picks(evaluator, &state)?;
    let score = match ranked_picks.first() {
        Some(&(_, best_score)) => best_score,
        None => Score::new(state.result().unwrap_or(Outcome::Draw), 0),
    };
    let best_line = find_best_line(evaluator, state, score)?;
    Ok(Analysis::new(score, &ranked_picks, best_line))
}

/// Returns the best picks of both players from `state`, whose score is `score`.
fn find_best_line<E: PickEvaluator>(
    evaluator: &mut E,
    mut state: State,
    score: Score,
) -> Result<Vec<Pick>, E::Error> {
    let line_length = score.checked_distance().unwrap_or(0) as i32;
    let mut best_line = Vec::new();
    let mut outcome = score.outcome();
    for distance in (1..=line_length).rev() {
        let threshold = Score::new(outcome, distance);
        let first_match = filter_picks_by_score(evaluator, &state, threshold).next().transpose()?;
        // Some pick attains the score of its position, unless the scores come from a damaged table.
        let pick = first_match.ok_or(Error::Damaged)?;
        state.play(pick)?;
        best_line.push(pick);
        outcome = !outcome;
    }
    Ok(best_line)
}
