//! Runs a solution on a list of cases.

mod output;
mod protocol;
mod results;
mod scheduler;
mod session;
mod shards;
mod solution;
mod supervisor;

pub use self::output::sanitize_line;
pub use self::protocol::{NO_SOLUTION_REPLY, Protocol, Reply, parse_answer};
pub use self::scheduler::run_cases;
pub use self::session::Session;
pub use self::solution::Solution;
