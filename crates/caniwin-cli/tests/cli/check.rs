//! Tests of `caniwin check`. The tests of each language are in the crate `caniwin-judge`.

mod commands;
mod diagnosis;
mod fake_solution;
mod files;
mod toolchains;
#[cfg(unix)]
mod unix;

use std::env;

use serde_json::Value;

use self::fake_solution::Behavior;
use crate::{CommandOutput, build_command, run_with_input};

/// Judges a command that performs `behavior`.
fn check_command(options: &str, behavior: Behavior) -> CommandOutput {
    let mut command = build_command(&format!("check {options} --"));
    command.arg(env::current_exe().unwrap());
    behavior.apply_to(&mut command);
    run_with_input(&mut command, "")
}

impl CommandOutput {
    #[track_caller]
    fn assert_accepted(self, case_count: usize) -> Self {
        self.assert_success_with(&format!("All {case_count} cases agree.\n"))
    }

    #[track_caller]
    fn parse_verdict(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}
