//! Solves one game of the "Can I Win" family on demand, and plays it.
//!
//! A [`Solver`] takes a [`Game`](caniwin::Game) and the picks so far. It looks up what a table
//! covers. For any other position it selects a solving method, and caches the result.
//!
//! ```
//! use caniwin::{Ending, Game};
//! use caniwin_solve::Solver;
//!
//! // Dudeney's Thirty-One is won by starting with 1, 2 or 5.
//! let game = Game::new(6, 31)?.with_copies(4)?.with_ending(Ending::Exact);
//! let picks = Solver::new().winning_picks(&game, &[])?;
//! assert!(picks.into_iter().map(i32::from).eq([1, 2, 5]));
//! # Ok::<(), caniwin_solve::Error>(())
//! ```
//!
//! # Features
//!
//! Without `os`, the crate builds for WebAssembly.
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `os` | on | threads, huge pages, and checks of the memory that the operating system has available |
//! | `openings` | on | lookups in the built-in table of openings |
//! | `positions` | off | lookups in the built-in table of positions, which is 2.9 MB |
//! | `distances` | off | best picks, analyses and the opponent by lookup in the built-in table of distances, which is 6.3 MB |
//! | `serde` | off | `Serialize` for [`Totals`], [`Total`] and [`Period`] |

mod backend;
mod cache;
mod config;
mod context;
mod error;
mod evaluator;
mod memory_limit;
mod opponent;
mod planner;
mod position;
mod progress;
mod solver;
mod totals;

pub use backend::period::Period;
pub use caniwin_kernel::Progress;
pub use config::Method;
pub use error::Error;
pub use opponent::{Level, Opponent};
pub use solver::{Solver, forget};
pub use totals::{Total, Totals};
