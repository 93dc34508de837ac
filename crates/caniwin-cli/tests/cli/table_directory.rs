//! A temporary working directory with one table file.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::{CommandOutput, build_command, run_with_input};

const TABLE_FILE_NAME: &str = "table.ciw";

/// A temporary directory that initially contains only `table.ciw`.
pub struct TableDirectory(TempDir);

impl TableDirectory {
    pub fn with_contents(table_bytes: &[u8]) -> Self {
        let directory = Self(tempfile::tempdir().unwrap());
        fs::write(directory.table_path(), table_bytes).unwrap();
        directory
    }

    pub fn join(&self, file_name: &str) -> PathBuf {
        self.0.path().join(file_name)
    }

    pub fn table_path(&self) -> PathBuf {
        self.join(TABLE_FILE_NAME)
    }

    pub fn build_command(&self, arguments: &str) -> Command {
        let mut command = build_command(arguments);
        command.current_dir(&self.0);
        command
    }

    pub fn run_caniwin(&self, arguments: &str) -> CommandOutput {
        run_with_input(&mut self.build_command(arguments), "")
    }

    /// Runs the shell commands `setup`, and then `caniwin` in the same process.
    #[cfg(target_os = "linux")]
    pub fn run_after_shell(&self, setup: &str, arguments: &str) -> CommandOutput {
        // A test suite that runs in the background inherits an ignored SIGINT, so reset it.
        let script = format!("{setup}; exec env --default-signal=INT \"$0\" {arguments}");
        let mut command = Command::new("sh");
        command.args(["-c", &script, crate::CANIWIN_PATH]).current_dir(&self.0);
        run_with_input(&mut command, "")
    }

    /// Asserts that `table.ciw` is the only file, and that it contains `expected`.
    #[track_caller]
    pub fn assert_only_table_is(&self, expected: &[u8]) {
        assert_eq!(fs::read_dir(&self.0).unwrap().count(), 1, "expected only {TABLE_FILE_NAME}");
        // `assert_eq!` would print megabytes.
        assert!(fs::read(self.table_path()).unwrap() == expected, "{TABLE_FILE_NAME} differs");
    }
}
