//! Queries of the available memory, and large fallible allocations.

mod aligned_buffer;
mod available;
#[cfg(all(feature = "os", target_os = "linux"))]
mod cgroup;
#[cfg(all(feature = "os", target_os = "linux"))]
mod linux;

pub use aligned_buffer::AlignedBuffer;
pub use available::{clamp_to_available, get_available_bytes, get_rlimit_headroom, shortage};
