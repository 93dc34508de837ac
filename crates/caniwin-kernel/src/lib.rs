//! The bottom-up DP by popcount that solves the game "Can I Win".
//!
//! `caniwin-gen` runs it on every slack to generate tables, and `caniwin-solve` runs it on one game.
//! Most programs should use one of those crates.
//!
//! A [`Deck`] holds a game's cards. A [`Plane`] selects one subproblem, whose solution is a win or a
//! loss for every pool of the cards. A [`Sweep`] solves planes, and passes the results to a callback
//! one [`Layer`] at a time:
//!
//! ```
//! use caniwin::Ending;
//! use caniwin_kernel::{Deck, Level, Plane, Size, Sweep, Threads};
//!
//! // Can the first player reach 11 with the numbers 1 to 10, whose sum is 55?
//! let cards = Vec::from_iter(1..=10);
//! let size = Size::of(&cards, Ending::Reach, 11).unwrap();
//! let mut sweep = Sweep::new(size, 1, Level::new()).unwrap();
//! let deck = Deck::new(&cards, Ending::Reach, 11);
//! let opening = deck.place(&[]).unwrap();
//!
//! let mut lost = None;
//! sweep.run(&deck, &[Plane::new(55 - 11)], &Threads::One, |layer| {
//!     lost = lost.or(layer.lost(opening, 0));
//!     Ok::<(), ()>(())
//! })?;
//! assert_eq!(lost, Some(true));
//! # Ok::<(), ()>(())
//! ```
//!
//! The feature `os`, which is on by default, adds threads, huge pages and queries of the available
//! memory. Without it the crate builds for WebAssembly.

mod block_graph;
mod block_layout;
mod graph_size;
mod layer;
pub mod memory;
mod progress;
mod simd;
mod sweep;
mod terminal;
mod threads;

pub use block_graph::{Deck, PoolAddress};
pub use block_layout::{
    BLOCK_CARDS, ROWS_PER_GROUP, RowGroup, WORD_CARDS, WORDS_PER_BLOCK, get_row_groups,
};
pub use fearless_simd::Level;
pub use graph_size::Size;
pub use layer::{Layer, SolvedBlock};
pub use progress::Progress;
pub use simd::get_lane_count;
pub use sweep::Sweep;
pub use terminal::{Plane, compute_max_picked_sum};
pub use threads::Threads;
#[cfg(feature = "os")]
pub use threads::spawn_worker_thread;
