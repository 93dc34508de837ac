//! Progress bars, which need a terminal.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::fd::FromRawFd;
use std::process::Stdio;
use std::ptr;

use crate::build_command;

/// Opens a pseudoterminal, and returns its controller side and its terminal side.
#[expect(unsafe_code, reason = "the standard library cannot open a pseudoterminal")]
fn open_pseudoterminal() -> (File, File) {
    let mut controller = -1;
    let mut terminal = -1;
    // SAFETY: The first two pointers are valid for writes, and the other three may be null.
    let status = unsafe {
        libc::openpty(&mut controller, &mut terminal, ptr::null_mut(), ptr::null(), ptr::null())
    };
    assert_eq!(status, 0, "openpty: {}", std::io::Error::last_os_error());
    // SAFETY: `openpty` has just opened both descriptors, and nothing else owns them.
    unsafe { (File::from_raw_fd(controller), File::from_raw_fd(terminal)) }
}

#[test]
fn long_period_search_shows_a_progress_bar() {
    let (controller, terminal) = open_pseudoterminal();
    // The search for the period of these numbers takes seconds.
    let mut child = build_command("query 120,290,313,433,723 2000000000 --reuse --ending exact")
        .env("TERM", "xterm")
        .stdout(Stdio::null())
        .stderr(terminal)
        .spawn()
        .unwrap();
    // The read stops at the bar's percentage, or fails once the child has closed the terminal.
    let mut drawn = Vec::new();
    let read_result = BufReader::new(controller).read_until(b'%', &mut drawn);
    child.kill().unwrap();
    child.wait().unwrap();
    let drawn = String::from_utf8_lossy(&drawn);
    assert!(drawn.contains("Solving") && drawn.ends_with('%'), "{drawn:?}, {read_result:?}");
}
