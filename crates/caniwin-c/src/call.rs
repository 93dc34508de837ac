//! The calling convention of the exported functions: a returned status and an output parameter.

use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::status::Status;

/// Runs `operation` and returns its status. A panic becomes [`Status::Internal`], because
/// unwinding out of an `extern "C"` function aborts the process.
#[inline]
pub fn catch_errors(operation: impl FnOnce() -> Result<(), Status>) -> Status {
    match catch_unwind(AssertUnwindSafe(operation)) {
        Ok(Ok(())) => Status::Ok,
        Ok(Err(status)) => status,
        Err(_) => Status::Internal,
    }
}

/// Runs `operation` under [`catch_errors`], and on success writes its result to `output`.
#[inline]
pub fn write_result<T, R: Into<T>>(
    output: Option<&mut MaybeUninit<T>>,
    operation: impl FnOnce() -> Result<R, Status>,
) -> Status {
    let Some(output) = output else { return Status::NullPointer };
    catch_errors(|| {
        output.write(operation()?.into());
        Ok(())
    })
}
