//! The result of analysing a position: every pick ranked, and the best line of play.

use alloc::vec::Vec;

use crate::evaluation::Score;
use crate::{Outcome, Pick};

/// The evaluation of a position and of each legal pick. Outcomes are for the player to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Analysis {
    /// The outcome under perfect play.
    pub outcome: Outcome,
    /// The number of picks left for both players, when the winner minimises it and the loser
    /// maximises it. `None` in a draw.
    pub distance: Option<u32>,
    /// Each legal pick once, best first: quickest win, then slowest loss, then smallest pick.
    pub picks: Vec<RankedPick>,
    /// The best picks of both players in order of play. It has `distance` elements, and is empty
    /// in a draw.
    pub line: Vec<Pick>,
}

/// A legal pick with its outcome and distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RankedPick {
    /// The pick.
    pub pick: Pick,
    /// The outcome for the player who makes the pick.
    pub outcome: Outcome,
    /// The number of picks left, including this one. `None` in a draw.
    pub distance: Option<u32>,
}

impl Analysis {
    /// Builds the analysis of a position whose score is `score`. `ranked_picks` must be best first.
    pub(crate) fn new(score: Score, ranked_picks: &[(Pick, Score)], best_line: Vec<Pick>) -> Self {
        let picks = ranked_picks.iter().map(|&(pick, pick_score)| RankedPick {
            pick,
            outcome: pick_score.outcome(),
            distance: pick_score.checked_distance(),
        });
        Self {
            outcome: score.outcome(),
            distance: score.checked_distance(),
            picks: picks.collect(),
            line: best_line,
        }
    }
}
