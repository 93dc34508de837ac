//! The options of a query about a game.

use std::ffi::c_void;
use std::ops::ControlFlow;

use caniwin::ErrorKind;
use caniwin_solve::{Error, Progress, Solver};

use crate::status::Status;
use crate::table::{Table, borrow_table};

/// The options of a query about a game. A field left at zero selects its default, and a null
/// `caniwin_options` pointer selects all the defaults.
#[repr(C)]
pub struct Options {
    /// A table to use instead of solving, where it covers the game.
    pub table: *const Table,
    /// The memory limit in bytes. The available memory is always a limit too.
    pub memory: u64,
    /// Called on the calling thread during a solve. Returning false stops the solve.
    pub progress: Option<unsafe extern "C" fn(context: *mut c_void, done: u64, total: u64) -> bool>,
    /// The first argument of `progress`.
    pub context: *mut c_void,
    /// On `CANIWIN_STATUS_TOO_LARGE`, receives the required bytes, or 0 if a limit other than
    /// memory was exceeded.
    pub needed: *mut u64,
}

impl Options {
    /// Applies `table`, `memory` and `progress` to `solver`.
    ///
    /// # Safety
    ///
    /// `self.table` must be null or valid, and `self.progress` must accept `self.context`.
    pub unsafe fn configure_solver<'a>(
        &'a self,
        mut solver: Solver<'a>,
    ) -> Result<Solver<'a>, Status> {
        // SAFETY: the caller guarantees that `table` is null or valid.
        let table = unsafe { self.table.as_ref() };
        if table.is_some() {
            solver = solver.with_table(*borrow_table(table)?);
        }
        if self.memory != 0 {
            solver = solver.with_memory(self.memory);
        }
        if let Some(callback) = self.progress {
            solver = solver.with_progress(move |Progress { done, total }| {
                // SAFETY: the caller guarantees that the callback accepts `context`.
                let should_continue = unsafe { callback(self.context, done, total) };
                if should_continue { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        Ok(solver)
    }

    /// Writes the bytes that `error` requires to `self.needed`, if the game was too large.
    ///
    /// # Safety
    ///
    /// `self.needed` must be null or valid for writes.
    pub unsafe fn report_required_bytes(&self, error: &Error) {
        if error.kind() == ErrorKind::TooLarge && !self.needed.is_null() {
            // SAFETY: `needed` is not null, so the caller guarantees that it is valid.
            unsafe { self.needed.write(error.needed().unwrap_or(0)) };
        }
    }
}
