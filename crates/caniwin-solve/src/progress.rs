//! Progress reporting and cancellation.

use std::ops::ControlFlow;

use caniwin_kernel::Progress;

use crate::Error;

pub type ProgressCallback<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

/// Counts the work of one query, and reports it to the caller's callback.
pub struct ProgressReporter<'a> {
    callback: &'a mut ProgressCallback<'a>,
    progress: Progress,
}

impl<'a> ProgressReporter<'a> {
    pub fn new(callback: &'a mut ProgressCallback<'a>) -> Self {
        Self { callback, progress: Progress { done: 0, total: 0 } }
    }

    /// Raises the estimated total, if necessary, so that at least `unit_count` units remain.
    pub fn expect_work(&mut self, unit_count: u64) {
        self.progress.total = self.progress.total.max(self.progress.done + unit_count);
    }

    /// Reports `unit_count` more units as done. Returns [`Error::Stopped`] if the callback breaks.
    pub fn report_work(&mut self, unit_count: u64) -> Result<(), Error> {
        self.expect_work(unit_count);
        self.progress.done += unit_count;
        (self.callback)(self.progress).continue_value().ok_or(Error::Stopped)
    }

    /// Reports completion, if an earlier report left the work incomplete.
    pub fn report_completion(&mut self) -> Result<(), Error> {
        let Progress { done, total } = self.progress;
        if (1..total).contains(&done) { self.report_work(total - done) } else { Ok(()) }
    }
}
