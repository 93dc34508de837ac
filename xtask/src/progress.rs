//! The progress bar of the long tasks.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

/// Creates a bar labelled `message`. It is drawn only if standard error is a terminal.
pub fn create_progress_bar(message: String) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?;
    Ok(ProgressBar::no_length().with_style(style).with_message(message))
}
