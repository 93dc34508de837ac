//! Supervision of child processes. This module knows nothing of the game.

mod child;
mod monitor;
pub mod signals;

pub use self::child::{ChildProcess, Event, StderrTarget};
