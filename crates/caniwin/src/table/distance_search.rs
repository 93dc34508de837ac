//! Finds distances on a table of positions, which stores only outcomes.
//!
//! The search is an iterative deepening on the question "does the game end within `limit` picks?".
//! The table prunes it: the winner tries only winning picks. [`DistanceBounds`] ends a branch as
//! soon as `limit` is outside the bounds.

use alloc::collections::BTreeMap;

use crate::evaluation::{self, DistanceBounds, PickEvaluator, Score};
use crate::{Analysis, Ending, Error, Outcome, Pick, Position, State, Table};

impl Table<&[u8]> {
    pub(super) fn search_analysis(self, position: Position) -> Result<Analysis, Error> {
        let mut search = DistanceSearch::new(self, position)?;
        evaluation::analyze_state(&mut search, position.into())
    }

    pub(super) fn search_best_pick(self, position: Position) -> Result<Option<Pick>, Error> {
        let mut search = DistanceSearch::new(self, position)?;
        evaluation::find_best_pick(&mut search, &position.into())
    }
}

/// A search of the positions that follow one root position.
struct DistanceSearch<'a> {
    table: Table<&'a [u8]>,
    /// The bounds that the search has tightened, by pool mask. The positions that follow one root
    /// share its slack, so the pool identifies a position.
    cached_bounds: BTreeMap<u64, DistanceBounds>,
}

impl<'a> DistanceSearch<'a> {
    /// Fails if `table` cannot answer `root`.
    fn new(table: Table<&'a [u8]>, root: Position) -> Result<Self, Error> {
        table.probe(root)?;
        Ok(Self { table, cached_bounds: BTreeMap::new() })
    }

    /// Returns whether the distance of `position` is at most `limit`.
    ///
    /// `is_win` is whether the player to move wins `position`. `limit` must be odd if `is_win`, and
    /// even otherwise, as the distance is.
    fn ends_within(&mut self, position: Position, is_win: bool, limit: i32) -> Result<bool, Error> {
        let pool_mask = position.pool().bits();
        let mut bounds = compute_bounds(position, is_win);
        if (bounds.min..bounds.max).contains(&limit)
            && let Some(&cached_bounds) = self.cached_bounds.get(&pool_mask)
        {
            bounds = cached_bounds;
        }
        if limit >= bounds.max {
            return Ok(true);
        }
        if limit < bounds.min {
            return Ok(false);
        }

        let ends_within_limit = if is_win {
            self.can_win_within(position, limit)?
        } else {
            !self.can_survive_beyond(position, limit)?
        };
        if ends_within_limit {
            bounds.max = limit;
        } else {
            bounds.min = limit + 2;
        }
        self.cached_bounds.insert(pool_mask, bounds);
        Ok(ends_within_limit)
    }

    /// Returns whether the winner, who is to move in `position`, can win within `limit` picks.
    fn can_win_within(&mut self, position: Position, limit: i32) -> Result<bool, Error> {
        // A large pick is the most likely to shorten the game.
        for pick in position.picks().descending() {
            let child = position.play_unchecked(pick);
            let is_winning_pick = self.table.probe(child)? == Outcome::Loss;
            if is_winning_pick && self.ends_within(child, false, limit - 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns whether the loser, who is to move in `position`, can make the game last more than
    /// `limit` picks.
    fn can_survive_beyond(&mut self, position: Position, limit: i32) -> Result<bool, Error> {
        for (_, child) in position.children() {
            if !self.ends_within(child, true, limit - 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl PickEvaluator for DistanceSearch<'_> {
    type Error = Error;

    fn score_pick(&mut self, state: &State, pick: Pick) -> Result<Score, Error> {
        let child = get_child_position(state, pick)?;
        let child_outcome = self.table.probe(child)?;
        let is_win = child_outcome == Outcome::Win;
        let mut distance = compute_bounds(child, is_win).min;
        while !self.ends_within(child, is_win, distance)? {
            distance += 2;
        }
        Ok(Score::new(child_outcome, distance).negate_and_add_ply())
    }

    fn score_is_at_least(
        &mut self,
        state: &State,
        pick: Pick,
        threshold: Score,
    ) -> Result<bool, Error> {
        let child = get_child_position(state, pick)?;
        let pick_outcome = !self.table.probe(child)?;
        // The distance of `threshold` includes `pick`, and may have either parity.
        let child_threshold = threshold.distance() - 1;
        match (pick_outcome, threshold.outcome()) {
            (Outcome::Win, Outcome::Win) => {
                self.ends_within(child, false, round_down_to_even(child_threshold))
            }
            (Outcome::Loss, Outcome::Loss) => {
                let ends_sooner =
                    self.ends_within(child, true, round_down_to_odd(child_threshold - 1))?;
                Ok(!ends_sooner)
            }
            _ => Ok(pick_outcome == Outcome::Win),
        }
    }
}

fn get_child_position(state: &State, pick: Pick) -> Result<Position, Error> {
    state.position().ok_or(Error::OtherGame)?.play(pick)
}

fn compute_bounds(position: Position, is_win: bool) -> DistanceBounds {
    let cards = position.pool().iter().map(Pick::get);
    DistanceBounds::new(Ending::Reach, cards, position.remaining(), is_win)
}

const fn round_down_to_even(number: i32) -> i32 {
    number & !1
}

const fn round_down_to_odd(number: i32) -> i32 {
    (number - 1) | 1
}
