//! Adds up the progress of several threads and passes it to one callback.

use std::sync::Mutex;

use caniwin_kernel::Progress;

use crate::resources::lock_ignoring_poison;

/// The caller's progress callback.
pub type ProgressCallback<'a> = &'a mut (dyn FnMut(Progress) + Send);

/// Calls a [`ProgressCallback`] from any thread, without holding a lock during the call.
///
/// A rayon thread that waits inside the callback runs other tasks meanwhile, and those tasks report
/// progress too. If they waited for the callback to return, they would deadlock. So the reporting
/// thread takes the callback out of the shared state, and a thread that finds it missing only adds to
/// the count.
pub struct ProgressReporter<'a>(Mutex<ReporterState<'a>>);

struct ReporterState<'a> {
    progress: Progress,
    /// `None` while a thread is running the callback.
    callback: Option<ProgressCallback<'a>>,
}

impl<'a> ProgressReporter<'a> {
    pub fn new(total_units: u64, callback: ProgressCallback<'a>) -> Self {
        let progress = Progress { done: 0, total: total_units };
        Self(Mutex::new(ReporterState { progress, callback: Some(callback) }))
    }

    /// Records `unit_count` more completed units, and reports them unless a report is under way.
    ///
    /// The caller must not hold anything that another task can wait for.
    pub fn advance(&self, unit_count: u64) {
        let mut state = lock_ignoring_poison(&self.0);
        state.progress.done += unit_count;
        let Some(callback) = state.callback.take() else { return };
        loop {
            let reported = state.progress;
            drop(state);
            callback(reported);
            state = lock_ignoring_poison(&self.0);
            if state.progress == reported {
                break;
            }
        }
        state.callback = Some(callback);
    }
}
