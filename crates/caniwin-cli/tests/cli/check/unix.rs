//! How `check` handles signals, process groups and `/proc`.

use std::io::{BufRead, BufReader, Lines};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, Command};

use crate::{CANIWIN_PATH, CommandOutput, build_command, run_with_input, spawn_piped};

/// Builds the command that judges a shell `script`, in which `"$0" batch` is a correct solution.
fn build_check_command(options: &str, script: &str) -> Command {
    let mut command = build_command(&format!("check {options} -- sh -c"));
    command.args([script, CANIWIN_PATH]);
    command
}

/// The script inherits the captured standard error, so this returns only after all its processes
/// have exited.
fn check_script(options: &str, script: &str) -> CommandOutput {
    run_with_input(&mut build_check_command(options, script), "")
}

/// Makes `command` call `setup` between fork and exec. `setup` may only make system calls.
#[expect(unsafe_code, reason = "a process can change these attributes only for itself")]
fn add_pre_exec_hook(command: &mut Command, setup: impl Fn() + Send + Sync + 'static) {
    // SAFETY: system calls are async-signal-safe.
    unsafe {
        command.pre_exec(move || {
            setup();
            Ok(())
        });
    }
}

/// Starts a check that inherits `action` for `signal`, and sends it `signal` once `script` runs.
///
/// Returns the judge's process and the remaining lines of its standard error.
#[expect(unsafe_code, reason = "the standard library has no API for signals")]
fn send_signal_during_check(
    signal: i32,
    action: libc::sighandler_t,
    script: &str,
) -> (Child, Lines<BufReader<ChildStderr>>) {
    let mut command = build_check_command("", &format!("echo started >&2; {script}"));
    // SAFETY: `action` is `SIG_DFL` or `SIG_IGN`, so no handler is installed.
    add_pre_exec_hook(&mut command, move || _ = unsafe { libc::signal(signal, action) });
    let mut judge = spawn_piped(&mut command);
    let mut stderr_lines = BufReader::new(judge.stderr.take().unwrap()).lines();
    assert_eq!(stderr_lines.next().unwrap().unwrap(), "started");
    // SAFETY: the call takes no pointer.
    assert_eq!(unsafe { libc::kill(judge.id() as i32, signal) }, 0);
    (judge, stderr_lines)
}

#[test]
fn last_answer_needs_no_line_terminator() {
    check_script("", r#"printf %s "$("$0" batch)""#).assert_accepted(6020);
}

#[test]
fn background_process_is_killed_after_the_last_answer() {
    check_script("", r#"sleep 1000 & "$0" batch"#).assert_accepted(6020);
}

#[test]
fn crash_names_the_signal() {
    check_script("", "kill -SEGV $$").assert_failure(1, "SIGSEGV");
}

#[test]
fn endless_output_gets_a_verdict() {
    check_script("", "cat /dev/zero").assert_failure(1, "Not an answer");
    check_script("--max 1", "yes true").assert_failure(1, "Too many answers");
}

#[test]
fn timeout_applies_with_children_closed_output_and_blank_lines() {
    for script in ["sleep 1000 & sleep 1000", "exec >&-; sleep 1000", "yes ''"] {
        check_script("--timeout 0.2", script).assert_failure(1, "Timeout");
    }
}

#[test]
fn time_while_the_judge_is_suspended_does_not_count() {
    // The solution suspends the judge for longer than the timeout, and answers only afterwards.
    let script = r#"sleep 0.1; kill -STOP $PPID; sleep 5; kill -CONT $PPID; sleep 0.1; "$0" batch"#;
    check_script("--max 1 --timeout 4.5", script).assert_accepted(301);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs permission to mount"]
fn unknown_memory_size_is_not_treated_as_zero() {
    let script = r#"mount -t proc -o subset=pid proc /proc && "$0" check -- sh -c 'sleep 1; "$0" batch' "$0""#;
    let mut command = Command::new("unshare");
    command.args(["-Urmpf", "sh", "-c", script, CANIWIN_PATH]);
    run_with_input(&mut command, "").assert_accepted(6020);
}

#[test]
fn memory_limit_includes_descendants() {
    let script = "(data=$(head -c 99000000 /dev/zero | tr '\\0' x); sleep 1000; echo $data); :";
    check_script("--memory 50MB --timeout 120", script).assert_failure(1, "Out of memory");
}

#[test]
fn signal_kills_the_process_group_of_the_solution() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
        let (mut judge, mut stderr_lines) =
            send_signal_during_check(signal, libc::SIG_DFL, "sleep 1000");
        assert_eq!(judge.wait().unwrap().code(), Some(128 + signal));
        // The pipe reaches its end only when no process holds it open.
        assert!(stderr_lines.next().is_none());
    }
}

#[test]
fn ignored_sighup_stays_ignored() {
    let (mut judge, _stderr_lines) =
        send_signal_during_check(libc::SIGHUP, libc::SIG_IGN, r#"sleep 1; "$0" batch"#);
    assert!(judge.wait().unwrap().success());
}

#[test]
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no API for prctl")]
fn exit_status_is_preserved_when_the_judge_adopts_orphans() {
    let mut command = build_check_command("", r#"sleep 1000 & "$0" batch"#);
    // SAFETY: the call takes no pointer.
    let become_subreaper = || _ = unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1_usize) };
    add_pre_exec_hook(&mut command, become_subreaper);
    run_with_input(&mut command, "").assert_accepted(6020);
}

#[test]
#[cfg(target_os = "linux")]
fn process_outside_the_group_may_hold_the_output_open() {
    // The detached process exits when its write fails, after the judge has exited.
    let script = r#"setsid sh -c 'while echo; do sleep 0.2; done' 2>&- & sleep 0.2; "$0" batch"#;
    check_script("--timeout 60", script).assert_accepted(6020);
}
