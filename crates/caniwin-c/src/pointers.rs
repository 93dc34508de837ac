//! Converts the caller's pointers to slices and strings.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::slice;

use crate::status::Status;

/// Borrows an input array. `start` may be null only if `len` is 0.
///
/// # Safety
///
/// `start` must be null, or point to `len` initialised values that do not change during `'a`.
pub unsafe fn borrow_slice<'a, T>(start: *const T, len: usize) -> Result<&'a [T], Status> {
    if len == 0 {
        return Ok(&[]);
    }
    if start.is_null() {
        return Err(Status::NullPointer);
    }
    // SAFETY: `start` is not null, so the caller guarantees `len` values.
    Ok(unsafe { slice::from_raw_parts(start, len) })
}

/// Borrows an output array, which may be uninitialised. `start` may be null only if `len` is 0.
///
/// # Safety
///
/// `start` must be null, or point to space for `len` values that nothing else accesses during `'a`.
pub unsafe fn borrow_output_slice<'a, T>(
    start: *mut T,
    len: usize,
) -> Result<&'a mut [MaybeUninit<T>], Status> {
    if len == 0 {
        return Ok(&mut []);
    }
    if start.is_null() {
        return Err(Status::NullPointer);
    }
    // SAFETY: `start` is not null, so the caller guarantees exclusive space for `len` values.
    Ok(unsafe { slice::from_raw_parts_mut(start.cast(), len) })
}

/// Borrows a path. Invalid UTF-8 is [`Status::Io`].
///
/// # Safety
///
/// `path` must be null, or a NUL-terminated string that does not change during `'a`.
pub unsafe fn borrow_path<'a>(path: *const c_char) -> Result<&'a str, Status> {
    if path.is_null() {
        return Err(Status::NullPointer);
    }
    // SAFETY: `path` is not null, so the caller guarantees a NUL-terminated string.
    let path = unsafe { CStr::from_ptr(path) };
    path.to_str().map_err(|_| Status::Io)
}
