//! Selects and starts the threads that solve a layer.

#[cfg(feature = "os")]
use std::{io, sync::mpsc, thread};

#[cfg(feature = "os")]
use crate::memory;

/// The threads that solve the blocks of a layer.
#[derive(Debug)]
#[non_exhaustive]
pub enum Threads {
    /// The calling thread only.
    One,
    /// The caller's current rayon pool.
    #[cfg(feature = "os")]
    Current,
    /// A dedicated rayon pool.
    #[cfg(feature = "os")]
    Own(rayon::ThreadPool),
}

impl Threads {
    /// Returns the rayon pool that the caller runs in, or else a new pool, or else [`Threads::One`].
    ///
    /// It never uses rayon's global pool, which has no threads in a forked child process and panics
    /// if its threads cannot start.
    pub fn all() -> Self {
        #[cfg(feature = "os")]
        {
            if rayon::current_thread_index().is_some() {
                return Self::Current;
            }
            let builder = rayon::ThreadPoolBuilder::new().spawn_handler(spawn_worker_thread);
            if let Ok(pool) = builder.build() {
                return Self::Own(pool);
            }
        }
        Self::One
    }
}

/// Starts one thread of a rayon pool. Pass it to [`rayon::ThreadPoolBuilder::spawn_handler`].
///
/// With rayon's default handler, the process aborts if `ulimit` leaves enough memory for a thread's
/// stack but not for the allocations that the thread makes while it starts. This handler returns an
/// error instead.
///
/// # Errors
///
/// Fails if `ulimit` leaves too little memory, or if the operating system refuses the thread.
#[cfg(feature = "os")]
pub fn spawn_worker_thread(worker: rayon::ThreadBuilder) -> io::Result<()> {
    /// The standard library's default.
    const DEFAULT_STACK_BYTES: usize = 2 << 20;
    /// The memory that must remain for small allocations after the stack is mapped.
    const MARGIN_BYTES: u64 = 2 << 20;

    let stack_bytes = worker.stack_size().unwrap_or(DEFAULT_STACK_BYTES);
    let mut builder = thread::Builder::new().stack_size(stack_bytes);
    if let Some(name) = worker.name() {
        builder = builder.name(name.to_owned());
    }

    let Some(available_bytes) = memory::get_rlimit_headroom() else {
        return builder.spawn(|| worker.run()).map(drop);
    };
    let required_bytes = stack_bytes as u64 + MARGIN_BYTES;
    if available_bytes < required_bytes {
        let shortage = memory::shortage(required_bytes, available_bytes);
        let message = format!("worker thread {} needs {shortage}", worker.index() + 1);
        return Err(io::Error::new(io::ErrorKind::OutOfMemory, message));
    }

    // glibc reserves 64 MiB of address space at a thread's first allocation, which `send` makes at
    // the latest. Waiting for it ensures that the next memory check includes the reservation.
    let (started_sender, started_receiver) = mpsc::channel();
    builder.spawn(move || {
        started_sender.send(()).ok();
        worker.run();
    })?;
    started_receiver.recv().map_err(io::Error::other)
}
