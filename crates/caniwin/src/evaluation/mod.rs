//! Scores, and the ranking of picks that tables and solvers share.
//!
//! `caniwin-solve` builds on this module. It is not part of the stable API.

mod bounds;
#[cfg(feature = "alloc")]
mod ranking;
mod score;

pub use bounds::DistanceBounds;
#[cfg(feature = "alloc")]
pub(crate) use ranking::insert_by_score;
#[cfg(feature = "alloc")]
pub use ranking::{
    PickEvaluator, analyze_state, filter_picks_by_score, find_best_pick, get_terminal_score,
    rank_picks, score_is_at_least,
};
pub use score::Score;
