//! The solving methods, behind one enum.
//!
//! All of them use one model of the three endings. Any free card may be picked, and play stops at a
//! *terminal position*, which the player to move has won (see [`caniwin::Ending::terminal_margin`]).
//! Any other position is won if and only if a pick leads to a lost one.

pub mod kernel;
pub mod multiset;
pub mod multiset_index;
pub mod period;
pub mod search;
pub mod subtraction;
mod transposition_table;

use caniwin::evaluation::Score;
use caniwin::{Pick, State};

use self::kernel::KernelBackend;
use self::multiset::MultisetBackend;
use self::search::SearchBackend;
use self::subtraction::SubtractionBackend;
use crate::context::SolveContext;
use crate::position::{PositionViews, ReducedPosition};
use crate::{Error, Method};

/// An upper estimate of a cache entry's fixed size: the backend, its key and the hash table's slot.
const CACHE_ENTRY_BYTES: u64 = 512;

/// Scores the picks of one position, its *root*, and of the root's descendants.
pub enum Backend {
    Subtraction(SubtractionBackend),
    Kernel(KernelBackend),
    Multiset(MultisetBackend),
    Search(SearchBackend),
}

/// Why a backend returned no answer.
pub enum BackendError {
    /// The search reached its node limit. Another backend may still answer.
    SearchLimitReached,
    /// The query fails with this error.
    Failed(Error),
}

impl From<Error> for BackendError {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Backend {
    /// Returns the method that selects this backend; `None` for a subtraction game.
    pub fn get_method(&self) -> Option<Method> {
        match self {
            Self::Subtraction(_) => None,
            Self::Kernel(_) => Some(Method::Kernel),
            Self::Multiset(_) => Some(Method::Counts),
            Self::Search(_) => Some(Method::Search),
        }
    }

    /// Returns whether a query on `position` should use this backend instead of a new one.
    pub fn covers(&self, position: &ReducedPosition) -> bool {
        match self {
            Self::Subtraction(_) => false,
            Self::Kernel(backend) => backend.root == *position,
            Self::Multiset(backend) => backend.root.count_picks_to(position).is_some(),
            Self::Search(backend) => backend.root == *position,
        }
    }

    /// Returns the bytes that the backend takes in the cache.
    pub fn memory_usage(&self) -> u64 {
        // The cache's key is a second copy of the root or of the numbers.
        let get_root_bytes = |root: &ReducedPosition| 2 * size_of_val(&root.groups[..]) as u64;
        CACHE_ENTRY_BYTES
            + match self {
                Self::Subtraction(backend) => {
                    backend.memory_usage() + 2 * size_of_val(&backend.outcomes.numbers[..]) as u64
                }
                Self::Kernel(backend) => backend.memory_usage() + get_root_bytes(&backend.root),
                Self::Multiset(backend) => backend.memory_usage() + get_root_bytes(&backend.root),
                Self::Search(backend) => backend.memory_usage() + get_root_bytes(&backend.root),
            }
    }

    /// Returns the score of `pick`, which must be legal in `state` and have no terminal score.
    pub fn score_pick(
        &mut self,
        state: &State,
        views: &PositionViews,
        pick: Pick,
        context: &mut SolveContext<'_>,
    ) -> Result<Score, BackendError> {
        let position = || views.get_reduced_position(state);
        match self {
            Self::Subtraction(backend) => {
                Ok(backend.score_pick(state.remaining(), pick, context)?)
            }
            Self::Kernel(backend) => Ok(backend.score_pick(position(), pick, context)?),
            Self::Multiset(backend) => Ok(backend.score_pick(position(), pick)),
            Self::Search(backend) => backend.score_pick(position(), pick, context),
        }
    }

    /// Returns whether [`score_pick`](Self::score_pick) is at least `threshold`, which usually takes
    /// less work than the exact score.
    pub fn score_is_at_least(
        &mut self,
        state: &State,
        views: &PositionViews,
        pick: Pick,
        threshold: Score,
        context: &mut SolveContext<'_>,
    ) -> Result<bool, BackendError> {
        let position = || views.get_reduced_position(state);
        match self {
            Self::Subtraction(backend) => {
                Ok(backend.score_is_at_least(state.remaining(), pick, threshold, context)?)
            }
            Self::Kernel(backend) => {
                Ok(backend.score_is_at_least(position(), pick, threshold, context)?)
            }
            Self::Multiset(backend) => Ok(backend.score_pick(position(), pick) >= threshold),
            Self::Search(backend) => {
                backend.score_is_at_least(position(), pick, threshold, context)
            }
        }
    }
}
