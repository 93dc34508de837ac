//! Progress bars, which are drawn only if standard error is a terminal, and memory notices.

use std::time::{Duration, Instant};

use bytesize::{ByteSize, GIB};
use caniwin_solve::Progress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::print_to_stderr;

/// A task that finishes within this time shows no progress bar.
const PROGRESS_BAR_DELAY: Duration = Duration::from_millis(100);

/// Creates a bar that clears itself when dropped. `counter_template` is the indicatif template for
/// the text to the right of the bar.
pub fn create_bar(message: String, counter_template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{msg}} {{wide_bar}} {counter_template}"));
    ProgressBar::no_length()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(message)
        .with_finish(ProgressFinish::AndClear)
}

enum ReporterState {
    Idle,
    /// A task has run for less than [`PROGRESS_BAR_DELAY`].
    Waiting {
        start_time: Instant,
    },
    Showing(ProgressBar),
}

/// Creates a callback that shows a bar, with the estimated time left, for each long task.
pub fn create_reporter(message: String) -> impl FnMut(Progress) + Send {
    let mut state = ReporterState::Idle;
    move |Progress { done, total }| match &state {
        _ if done == total => state = ReporterState::Idle,
        ReporterState::Idle => state = ReporterState::Waiting { start_time: Instant::now() },
        ReporterState::Waiting { start_time } => {
            if start_time.elapsed() > PROGRESS_BAR_DELAY {
                let bar =
                    create_bar(message.clone(), "{percent:>3}%, {eta} left").with_position(done);
                // Exclude the work done before the bar existed from its estimate of the rate.
                bar.reset_eta();
                bar.set_length(total);
                state = ReporterState::Showing(bar);
            }
        }
        ReporterState::Showing(bar) => {
            bar.set_length(total);
            bar.set_position(done);
        }
    }
}

/// Creates a callback that reports a solve of at least 1 GiB, if it is the largest so far.
pub fn create_memory_notifier() -> impl FnMut(u64) {
    let mut min_reported_bytes = GIB;
    move |required_bytes| {
        if required_bytes >= min_reported_bytes {
            let size = ByteSize(required_bytes);
            print_to_stderr(format_args!("note: this solve takes {size} of memory"));
            min_reported_bytes = required_bytes + 1;
        }
    }
}
