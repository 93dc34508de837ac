//! Solves the game "Can I Win" and writes the tables that the `caniwin` crate reads.
//!
//! ```
//! use caniwin::{Kind, Table};
//! use caniwin_gen::Job;
//!
//! let bytes = Job::new(Kind::Positions, 12)?.run(|_progress| {})?;
//! let table = Table::new(bytes)?;
//! assert_eq!(table.can_i_win(10, 11), Ok(false));
//! caniwin_gen::verify(&table, |_progress| {})?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Work runs on the current rayon thread pool. A table's bytes do not depend on the number of
//! threads, the memory limit or the processor.
//!
//! A progress callback runs on one of the pool's threads, one call at a time. No thread waits for it,
//! so it may block or use any rayon pool. Progress that is made during a call is reported by the next.

mod error;
mod job;
mod openings;
mod progress;
mod reference_solver;
mod resources;
mod solve_plan;
mod trie;
mod verify;
mod writer;

pub use caniwin_kernel::{Progress, spawn_worker_thread};
pub use error::Error;
pub use job::{Job, limit};
pub use reference_solver::Search;
pub use verify::verify;
pub use writer::Output;
