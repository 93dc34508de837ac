//! Benchmarks of `caniwin check`, on the solutions in `docs/judge.md`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::comparison::Comparison;
use crate::report::Target;
use crate::timer::{Timer, create_caniwin_command, time_process};

const MANUAL: &str = include_str!("../../../docs/judge.md");

/// The baseline for Python: calls the solution on every case in one process, and checks nothing.
const PLAIN_LOOP: &str = "
from functools import cache
exec(open('solution.py').read())
for m in range(1, 21):
    for total in range(301):
        Solution().canIWin(m, total)
";

pub fn run_benchmarks() -> Result<()> {
    let temporary_directory = tempfile::tempdir()?;
    let directory = temporary_directory.path();
    let python_solution = extract_code_block("solution.py")?;
    let wrong_solution = python_solution.replace("n >= remaining", "n > remaining");
    fs::write(directory.join("solution.py"), python_solution)?;
    fs::write(directory.join("wrong.py"), wrong_solution)?;
    fs::write(directory.join("solution.cpp"), extract_code_block("solution.cpp")?)?;

    let mut comparison = Comparison::new("one second", Box::new(|| Ok(1.0)));
    let timer = time_check(directory, "wrong.py", 1)?;
    comparison.add_row("`check` of a wrong Python solution", Target::MaxRatio(1.0), timer);
    let timer = time_check(directory, "solution.cpp", 0)?;
    comparison.add_row("`check solution.cpp`, compiling included", Target::None, timer);
    comparison.run(5)?;

    let mut plain_loop = Command::new("python3");
    plain_loop.args(["-c", PLAIN_LOOP]).current_dir(directory);
    let mut comparison =
        Comparison::new("a plain loop in one process", time_process(plain_loop, 0));
    let timer = time_check(directory, "solution.py", 0)?;
    comparison.add_row("`check solution.py`, one run", Target::MaxRatio(0.6), timer);
    comparison.run(1)
}

/// Returns the manual's code block whose opening fence ends with `file_name`.
fn extract_code_block(file_name: &str) -> Result<&'static str> {
    let mut blocks = MANUAL.split("```").filter_map(|block| block.split_once('\n'));
    let (_, code) = blocks
        .find(|(fence, _)| fence.ends_with(file_name))
        .with_context(|| format!("docs/judge.md has no code block named {file_name}"))?;
    Ok(code)
}

fn time_check(directory: &Path, file_name: &str, expected_status: i32) -> Result<Timer<'static>> {
    let mut command = create_caniwin_command(&format!("check {file_name}"))?;
    command.current_dir(directory).stderr(Stdio::null());
    Ok(time_process(command, expected_status))
}
