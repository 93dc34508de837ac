//! Arrays that the library allocates and the caller owns until it calls a `_free` function.

use std::ptr;

use caniwin_solve::Error;

/// Creates a vector with exactly `capacity`. A failed allocation is an error, not an abort.
pub fn try_allocate<T>(capacity: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| Error::TooLarge {
        needed: capacity as u64 * size_of::<T>() as u64,
        available: None,
    })?;
    Ok(items)
}

/// Returns the pointer and length of `items`, for [`free_raw_array`]. An empty array is null.
pub fn into_raw_array<T>(items: Vec<T>) -> (*mut T, usize) {
    match items.len() {
        0 => (ptr::null_mut(), 0),
        len => (Box::into_raw(items.into_boxed_slice()).cast(), len),
    }
}

/// Drops an array, and resets `start` and `len` so that a second call does nothing.
///
/// # Safety
///
/// `start` must be null, or `start` and `len` must be a result of [`into_raw_array`].
pub unsafe fn free_raw_array<T>(start: &mut *mut T, len: &mut usize) {
    if !start.is_null() {
        // SAFETY: `start` is not null, so `start` and `len` came from a `Box<[T]>`.
        drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(*start, *len)) });
    }
    *start = ptr::null_mut();
    *len = 0;
}
