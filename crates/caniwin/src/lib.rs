//! A tablebase for the game "Can I Win" (LeetCode 464).
//!
//! Two players take turns picking an unused number from `1..=m`. The pick that brings the running
//! total to `total` or past it wins. The game is solved ahead of time, so an answer is a lookup:
//!
//! ```
//! use caniwin::{Outcome, POSITIONS, Position};
//!
//! assert_eq!(caniwin::can_i_win(10, 11), Ok(false));
//!
//! // The first player has picked 3. The second wins by picking 8, 9 or 10.
//! let position = Position::after(10, 11, &[3])?;
//! assert_eq!(POSITIONS.probe(position)?, Outcome::Win);
//! assert!(POSITIONS.winning_picks(position)?.iter().map(i32::from).eq([8, 9, 10]));
//! # Ok::<(), caniwin::Error>(())
//! ```
//!
//! [`can_i_win`] covers every m up to 32, and [`POSITIONS`] every position up to m = 20. A
//! [`Table`] also opens the larger tables that `caniwin generate` writes. A [`Game`] describes a
//! variant with other numbers or another ending, which the crate `caniwin-solve` can solve.
//!
//! The *distance* of a position is the number of picks left under perfect play: the winner
//! minimises it and the loser maximises it. On a table of [distances](Kind::Distances),
//! [`Table::best_pick`] and [`Table::analyze`] are lookups. On a table of
//! [positions](Kind::Positions) they search.
//!
//! # Features
//!
//! Without `alloc`, `std` and `mmap`, the crate needs no allocator and no operating system.
//!
//! | feature | default | adds |
//! |---|---|---|
//! | `openings` | yes | [`can_i_win`], [`probe_opening`] and [`OPENINGS`] |
//! | `positions` | yes | [`POSITIONS`], 2.9 MB in a program that uses it |
//! | `distances` | no | `DISTANCES`, the table of distances to m = 20, 6.3 MB in a program that uses it |
//! | `alloc` | yes | [`Table::analyze`], [`Game`], and [`Table::best_pick`] on a table of positions |
//! | `std` | yes | [`Table::read`], and prefetching and AVX2 detection in [`Table::probe_many`] |
//! | `mmap` | yes | [`Table::map`] and [`Table::map_header_only`] |
//! | `serde` | no | `Serialize` and `Deserialize` for [`Position`], [`Analysis`] and the other value types |

#![no_std]
#![deny(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "alloc")]
mod analysis;
mod error;
#[doc(hidden)]
pub mod evaluation;
mod rules;
mod table;

pub use error::{Error, ErrorKind, ProbeError};
#[cfg(feature = "mmap")]
pub use memmap2::Mmap;
pub use rules::closed_form::reach;
pub use rules::ending::Ending;
pub use rules::leetcode::{LEETCODE_MAX, cases};
pub use rules::outcome::Outcome;
pub use rules::pick::Pick;
pub use rules::pool::{Picks, Pool};
pub use rules::position::Position;
pub use table::Table;
#[cfg(feature = "distances")]
pub use table::embedded::DISTANCES;
#[cfg(feature = "positions")]
pub use table::embedded::POSITIONS;
#[doc(hidden)]
pub use table::format;
pub use table::format_error::FormatError;
pub use table::kind::Kind;
pub use table::label::Label;
#[cfg(feature = "openings")]
pub use table::{
    embedded::OPENINGS,
    opening_lookup::{can_i_win, probe_opening},
};
#[cfg(feature = "alloc")]
pub use {
    analysis::{Analysis, RankedPick},
    rules::game::{Game, Numbers, Rules},
    rules::state::{Card, State},
};
