//! How `check FILE` finds its tools, and what it reports if they are missing or broken.

use std::{env, fs};

use super::fake_solution::{Behavior, MARKER_FILE_NAME};
use crate::{CommandOutput, build_command, run_with_input};

/// Contains a function with the expected name for every compiled language.
const POLYGLOT_SOURCE: &str = "bool canIWin(int, int); fn can_i_win(a, b) {} func canIWin(a, b)";

/// Judges `file_name` while the only program on PATH is `tool_name`, which performs `behavior`.
fn check_with_fake_tool(
    file_name: &str,
    tool_name: &str,
    behavior: Behavior,
    options: &str,
) -> CommandOutput {
    let directory = tempfile::tempdir().unwrap();
    let tool_path = directory.path().join(format!("{tool_name}{}", env::consts::EXE_SUFFIX));
    // A copy could fail to start with "text file busy" if another test forks while it is written.
    #[cfg(unix)]
    std::os::unix::fs::symlink(env::current_exe().unwrap(), tool_path).unwrap();
    #[cfg(not(unix))]
    fs::copy(env::current_exe().unwrap(), tool_path).unwrap();
    let source_path = directory.path().join(file_name);
    fs::write(&source_path, POLYGLOT_SOURCE).unwrap();
    let marker = format!("{tool_name} in the file's directory");
    fs::write(directory.path().join(MARKER_FILE_NAME), marker).unwrap();

    let mut command = build_command(&format!("check {options}"));
    command.arg(source_path).env("PATH", directory.path());
    behavior.apply_to(&mut command);
    run_with_input(&mut command, "")
}

#[test]
fn python_launcher_is_used_if_it_is_the_only_interpreter() {
    check_with_fake_tool("a.py", "py", Behavior::Driver, "--max 14").assert_accepted(4214);
}

#[test]
fn broken_tool_is_an_error_and_runs_in_the_directory_of_the_file() {
    for (file_name, tool_name) in [
        ("a.py", "python"),
        ("a.cpp", "g++"),
        ("a.cpp", "clang++"),
        ("a.java", "javac"),
        ("a.js", "node"),
        ("a.go", "go"),
        ("a.rs", "rustc"),
    ] {
        check_with_fake_tool(file_name, tool_name, Behavior::BrokenTool, "")
            .assert_failure(2, "toolchain does not work")
            .assert_failure(2, &format!("ran {tool_name} in the file's directory"));
    }
}

#[test]
fn missing_tool_is_an_error_with_an_install_hint() {
    check_with_fake_tool("a.java", "node", Behavior::BrokenTool, "")
        .assert_failure(2, "needs `javac`")
        .assert_failure(2, "install a JDK");
}

#[test]
#[ignore = "takes 20 seconds"]
fn compiler_that_hangs_is_stopped() {
    check_with_fake_tool("a.go", "go", Behavior::HangsImmediately, "--timeout 1")
        .assert_failure(2, "did not compile in 10s");
}
