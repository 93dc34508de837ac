//! The resources that the planner and the backends use during one query.

use crate::Error;
use crate::cache::SolverCache;
use crate::memory_limit::ensure_memory_available;
use crate::progress::ProgressReporter;

/// Memory-limit checks and progress reporting for one query.
pub struct SolveContext<'a> {
    /// Holds every backend except the one that answers the query.
    pub cache: &'a mut SolverCache,
    pub memory_limit: u64,
    pub progress: ProgressReporter<'a>,
    /// The caller's callback for the bytes that a solve is about to allocate.
    pub notify_allocation: &'a mut dyn FnMut(u64),
}

impl SolveContext<'_> {
    /// Fails unless a backend of `required_bytes` would fit in memory if the cache were empty.
    pub fn check_memory(&self, required_bytes: u64) -> Result<(), Error> {
        ensure_memory_available(required_bytes, self.memory_limit, self.cache.memory_usage())
    }

    /// Evicts cached backends until a backend of `required_bytes` fits in memory beside the rest.
    pub fn reserve_memory(&mut self, required_bytes: u64) -> Result<(), Error> {
        if ensure_memory_available(required_bytes, self.memory_limit, 0).is_err() {
            self.check_memory(required_bytes)?;
            self.cache.shrink_to(0);
            // The allocator may not have returned the freed memory to the operating system.
            ensure_memory_available(required_bytes, self.memory_limit, 0)?;
        }
        self.cache.shrink_to(self.memory_limit - required_bytes);
        Ok(())
    }
}
