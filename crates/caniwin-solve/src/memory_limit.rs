//! Checks against the caller's memory limit and the operating system's limits.
//!
//! A failed allocation aborts a Rust program unless it is explicitly fallible. The large
//! allocations are fallible, and these checks leave a margin for the small ones that follow them.

use caniwin_kernel::memory;

use crate::Error;

/// For a smaller solve, reading the operating system's limits takes a noticeable share of the time.
const MIN_BYTES_FOR_OS_CHECK: u64 = 8 << 20;
/// A smaller allocation is not checked against the address space: it is within the margin.
const MIN_BYTES_FOR_ADDRESS_SPACE_CHECK: u64 = 256 << 10;
/// The fixed part of the margin.
const MARGIN_BYTES: u64 = 2 << 20;
/// The margin also includes the available memory divided by this number, for vectors that grow.
const MARGIN_DIVISOR: u64 = 32;

/// Returns the bytes that the operating system can still provide, less the margin.
pub fn get_usable_os_memory() -> u64 {
    subtract_margin(memory::clamp_to_available(u64::MAX))
}

/// Fails unless `required_bytes` are within `memory_limit`, and the operating system can provide
/// them once the solver has freed `reclaimable_bytes`.
pub fn ensure_memory_available(
    required_bytes: u64,
    memory_limit: u64,
    reclaimable_bytes: u64,
) -> Result<(), Error> {
    let is_small = required_bytes < MIN_BYTES_FOR_OS_CHECK && has_address_space(required_bytes);
    let os_limit = if is_small { u64::MAX } else { get_usable_os_memory() + reclaimable_bytes };
    let available = memory_limit.min(os_limit);
    if required_bytes <= available {
        Ok(())
    } else {
        Err(Error::TooLarge { needed: required_bytes, available: Some(available) })
    }
}

/// Returns whether `byte_count` bytes and the margin fit within `ulimit -v` and `ulimit -d`.
///
/// Where those limits are not set, it reads no file.
pub fn has_address_space(byte_count: u64) -> bool {
    byte_count < MIN_BYTES_FOR_ADDRESS_SPACE_CHECK
        || memory::get_rlimit_headroom()
            .is_none_or(|headroom| byte_count <= subtract_margin(headroom))
}

fn subtract_margin(available_bytes: u64) -> u64 {
    (available_bytes - available_bytes / MARGIN_DIVISOR).saturating_sub(MARGIN_BYTES)
}

/// Grows the capacity of `items` to `capacity`. A failed allocation is an error, not an abort.
pub fn reserve_capacity<T>(items: &mut Vec<T>, capacity: u64) -> Result<(), Error> {
    let error = Error::TooLarge { needed: capacity * size_of::<T>() as u64, available: None };
    let capacity = usize::try_from(capacity).or(Err(error))?;
    items.try_reserve_exact(capacity.saturating_sub(items.len())).or(Err(error))
}
