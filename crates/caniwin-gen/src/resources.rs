//! Acquires threads and memory. A failure is an [`Error`], never a panic or an abort.

use std::error::Error as _;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use bytemuck::Zeroable;
use caniwin_kernel::memory::AlignedBuffer;
use caniwin_kernel::spawn_worker_thread;

use crate::Error;

/// The part of every memory estimate that covers the program's code, stacks and small allocations.
pub const OVERHEAD_BYTES: u64 = 8 << 20;

/// Starts rayon's global pool if the caller needs it and it is not running, and returns the number of
/// threads in the current pool. Left to itself, rayon panics if the threads cannot start.
pub fn ensure_thread_pool() -> Result<usize, Error> {
    /// Rayon makes only one attempt to start its global pool, so a failure is permanent.
    static START_FAILURE: OnceLock<Option<String>> = OnceLock::new();

    let start_global_pool = || {
        let builder = rayon::ThreadPoolBuilder::new().spawn_handler(spawn_worker_thread);
        // An error without a source means that the program has already started the pool.
        builder.build_global().err()?.source().map(ToString::to_string)
    };
    if rayon::current_thread_index().is_none()
        && let Some(reason) = START_FAILURE.get_or_init(start_global_pool)
    {
        return Err(Error::ThreadPool(reason.clone()));
    }
    Ok(rayon::current_num_threads())
}

/// Allocates `word_count` zeroed words.
pub fn allocate_words(word_count: u64) -> Result<AlignedBuffer, Error> {
    AlignedBuffer::allocate(word_count)
        .ok_or_else(|| Error::Allocation(AlignedBuffer::required_bytes(word_count)))
}

/// Allocates a vector of `len` zeroed elements.
pub fn allocate_zeroed_vec<T: Zeroable>(len: usize) -> Result<Vec<T>, Error> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Error::Allocation((len * size_of::<T>()) as u64))
}

/// Ensures that `additional_len` elements can be pushed onto `vec` without allocating.
pub fn reserve_capacity<T>(vec: &mut Vec<T>, additional_len: usize) -> Result<(), Error> {
    vec.try_reserve(additional_len)
        .map_err(|_| Error::Allocation(((vec.len() + additional_len) * size_of::<T>()) as u64))
}

/// Locks `mutex` even if another thread panicked while it held it. Rayon propagates that panic.
pub fn lock_ignoring_poison<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
