//! The thread pool that generates and verifies tables.

use anyhow::{Context, Result};

/// Starts rayon's global pool with `thread_count` threads, or one for each core. If rayon started
/// the pool on first use instead, a failure would panic.
pub fn start_thread_pool(thread_count: Option<u16>) -> Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(thread_count.map_or(0, usize::from))
        .use_current_thread()
        .spawn_handler(caniwin_gen::spawn_worker_thread)
        .build_global()
        .context("cannot start the worker threads")
}
