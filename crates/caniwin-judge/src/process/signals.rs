//! Converts termination signals into an error, so that the judge kills the solution before it exits.
//!
//! The solution runs in its own process group, so signals from the terminal do not reach it.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::TERM_SIGNALS;

/// The number of the last signal that arrived, or 0 if none has.
static RECEIVED_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// A termination signal arrived.
#[derive(Debug, thiserror::Error)]
#[error("interrupted by a signal")]
pub struct Interrupted {
    /// 128 plus the signal's number, which is what a shell reports for a process that it killed.
    pub exit_status: u8,
}

/// Installs handlers for the termination signals, for the remaining lifetime of the process.
///
/// A signal that is currently ignored, as SIGHUP is under `nohup`, stays ignored.
///
/// # Errors
///
/// Returns the error from the operating system if a handler cannot be installed.
pub fn install_handlers() -> io::Result<()> {
    let signals = TERM_SIGNALS.iter().copied();
    #[cfg(unix)]
    let signals = signals.chain([libc::SIGHUP]).filter(|&signal| !is_ignored(signal));
    for signal in signals {
        register_handler(signal)?;
    }
    Ok(())
}

fn register_handler(signal: c_int) -> io::Result<()> {
    signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED_SIGNAL), signal as usize)?;
    Ok(())
}

/// Checks whether a termination signal has arrived since [`install_handlers`] was called.
///
/// # Errors
///
/// Returns [`Interrupted`] if one has.
pub fn ensure_not_interrupted() -> Result<(), Interrupted> {
    match RECEIVED_SIGNAL.load(Ordering::Relaxed) {
        0 => Ok(()),
        signal => Err(Interrupted { exit_status: 128 + signal as u8 }),
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe wrapper reads a signal's action without setting it")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. The new action is null, so the call only writes to
    // `action`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
