//! Timers for functions and for whole processes.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};

/// Runs a workload once, and returns the elapsed seconds per item.
pub type Timer<'a> = Box<dyn FnMut() -> Result<f64> + 'a>;

/// Times `workload`, which processes `item_count` items in each call.
pub fn time_function<'a, T>(
    item_count: usize,
    mut workload: impl FnMut() -> Result<T> + 'a,
) -> Timer<'a> {
    Box::new(move || {
        let start = Instant::now();
        black_box(workload()?);
        Ok(start.elapsed().as_secs_f64() / item_count as f64)
    })
}

/// Times `command` from its start to its exit. The timer fails on any other exit status.
pub fn time_process(mut command: Command, expected_status: i32) -> Timer<'static> {
    // Cargo's library search path would slow every process start, and hide small differences.
    command.env_remove("LD_LIBRARY_PATH").stdout(Stdio::null());
    time_function(1, move || {
        let status = command.status()?;
        ensure!(
            status.code() == Some(expected_status),
            "{command:?} ended with {status}; expected exit status {expected_status}"
        );
        Ok(())
    })
}

/// Times a successful run of this workspace's `caniwin` with `arguments`.
pub fn time_caniwin(arguments: &str) -> Result<Timer<'static>> {
    Ok(time_process(create_caniwin_command(arguments)?, 0))
}

/// Times a Rust program that does nothing, as the baseline for short commands.
pub fn time_empty_program() -> Result<Timer<'static>> {
    Ok(time_process(Command::new(get_program_path("empty")?), 0))
}

/// Creates a command for this workspace's `caniwin`.
pub fn create_caniwin_command(arguments: &str) -> Result<Command> {
    Ok(create_command(&get_program_path("caniwin")?, arguments))
}

/// Creates a command for `program`, with `arguments` split at white space.
pub fn create_command(program: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace());
    command
}

/// Returns the path of the program `name` in the directory of this executable.
pub fn get_program_path(name: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(name))
}
