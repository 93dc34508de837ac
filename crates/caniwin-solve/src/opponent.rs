//! The computer opponent.

use std::fmt;
use std::str::FromStr;

use caniwin::evaluation::{self, Score};
use caniwin::{Outcome, Pick, State};
use fastrand::Rng;

use crate::Error;
use crate::evaluator::Evaluator;

/// How often the opponent plays perfectly. On its other turns it looks only one pick ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Never.
    Easy,
    /// On half of its turns.
    Medium,
    /// On five turns in six.
    Hard,
    /// Always.
    #[default]
    Perfect,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Perfect];

    /// `"easy"`, `"medium"`, `"hard"` or `"perfect"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
        }
    }

    const fn get_perfect_turns_in_six(self) -> u32 {
        match self {
            Self::Easy => 0,
            Self::Medium => 3,
            Self::Hard => 5,
            Self::Perfect => 6,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let has_name = |level: &&Self| level.as_str().eq_ignore_ascii_case(name);
        Self::ALL.iter().find(has_name).copied().ok_or(Error::UnknownLevel)
    }
}

/// A player for [`Solver::reply`](crate::Solver::reply).
///
/// Playing perfectly, it takes the fastest win. In a lost position it leaves the fewest winning
/// replies, and among those picks takes the slowest loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Opponent {
    /// The playing strength.
    pub level: Level,
    /// The random seed, which breaks ties. The same seed, game and picks give the same pick on every machine.
    pub seed: u64,
}

impl Opponent {
    /// Returns the opponent's pick in `state`, which `picks` lead to; `None` if the game is over.
    pub(crate) fn choose_pick(
        self,
        evaluator: &mut Evaluator<'_>,
        state: &State,
        picks: &[i32],
    ) -> Result<Option<Pick>, Error> {
        let mix_pick = |seed: u64, &pick: &i32| Rng::with_seed(seed).u64(..) ^ pick as u64;
        let mut rng = Rng::with_seed(picks.iter().fold(self.seed, mix_pick));
        let candidates = if rng.u32(..6) < self.level.get_perfect_turns_in_six() {
            list_perfect_picks(evaluator, state)?
        } else {
            list_shallow_picks(state)
        };
        if candidates.is_empty() {
            return Ok(None);
        }
        // `Rng::choice` would draw a different index on a 32-bit machine.
        Ok(Some(candidates[rng.u32(..candidates.len() as u32) as usize]))
    }
}

/// Returns the best picks by their terminal scores alone. A pick that has none counts as a draw.
fn list_shallow_picks(state: &State) -> Vec<Pick> {
    let draw = Score::new(Outcome::Draw, 0);
    let score_pick = |pick| (pick, evaluation::get_terminal_score(state, pick).unwrap_or(draw));
    keep_highest_scores(state.picks().map(score_pick).collect())
}

/// Returns the picks between which a perfect opponent chooses at random, in ascending order.
fn list_perfect_picks(evaluator: &mut Evaluator<'_>, state: &State) -> Result<Vec<Pick>, Error> {
    let Some(best_pick) = evaluator.find_best_pick(state)? else { return Ok(Vec::new()) };
    let best_score = evaluator.score_legal_pick(state, best_pick)?;
    // If the best pick loses at once, so do all the others.
    if best_score.outcome() != Outcome::Loss || best_score.distance() == 1 {
        return evaluator.list_picks(state, best_score);
    }
    let mut scored_picks = Vec::new();
    for pick in list_picks_with_fewest_winning_replies(evaluator, state)? {
        scored_picks.push((pick, evaluator.score_legal_pick(state, pick)?));
    }
    Ok(keep_highest_scores(scored_picks))
}

/// Returns the picks that leave the fewest winning replies, excluding those that end the game.
fn list_picks_with_fewest_winning_replies(
    evaluator: &mut Evaluator<'_>,
    state: &State,
) -> Result<Vec<Pick>, Error> {
    let mut best_picks = Vec::new();
    let mut min_reply_count = usize::MAX;
    for pick in state.picks() {
        let mut child = state.clone();
        child.play(pick)?;
        if child.is_over() {
            continue;
        }
        // Counting stops as soon as the pick is known to be worse than an earlier one.
        let mut reply_count = 0;
        let winning_replies = evaluation::filter_picks_by_score(evaluator, &child, Score::ANY_WIN);
        for reply in winning_replies.take(min_reply_count.saturating_add(1)) {
            reply?;
            reply_count += 1;
        }
        if reply_count < min_reply_count {
            min_reply_count = reply_count;
            best_picks.clear();
        }
        if reply_count == min_reply_count {
            best_picks.push(pick);
        }
    }
    Ok(best_picks)
}

fn keep_highest_scores(mut scored_picks: Vec<(Pick, Score)>) -> Vec<Pick> {
    let highest_score = scored_picks.iter().map(|&(_, score)| score).max();
    scored_picks.retain(|&(_, score)| Some(score) == highest_score);
    scored_picks.into_iter().map(|(pick, _)| pick).collect()
}
