//! The progress report that the generator and the solver pass to their callbacks.

/// The progress of a long computation, in work units that each take about the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The number of completed units.
    pub done: u64,
    /// The total number of units. For a game that is solved on demand it is an estimate, which may
    /// grow.
    pub total: u64,
}
