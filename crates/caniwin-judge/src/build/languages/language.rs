//! The description of a language.

use std::env;
use std::ffi::{OsStr, OsString};

use crate::build::selection::FunctionSelector;
use crate::build::source::Source;
use crate::build::workspace::Workspace;
use crate::verdict::Note;

/// The text in a driver that is replaced with [`BuildPlan::callee`].
pub const CALLEE_PLACEHOLDER: &str = "CANIWIN_CALLEE";

pub struct Language {
    pub name: &'static str,
    /// The file extensions, most common first.
    pub extensions: &'static [&'static str],
    /// The toolchain to install, and where to get it.
    pub install_hint: &'static str,
    /// The name of the function on LeetCode.
    pub function_name: &'static str,
    /// The expected signature, with `NAME` in place of the function's name.
    pub signature: &'static str,
    /// A solution that every working toolchain builds. Its answers do not matter.
    pub sample_source: &'static str,
    /// The name of the judge's copy of the user's file.
    pub source_file_name: &'static str,
    /// The files of the driver, main file first.
    pub driver_files: &'static [DriverFile],
    /// A regex for the parts of an output line that refer to the driver. They are removed.
    pub driver_output_pattern: &'static str,
    /// A regex for a compiler error in the driver's call to the solution.
    pub call_error_pattern: Option<&'static str>,
    /// A regex for a compiler error about a library, a file or a language feature that is not
    /// available. A file with such an error gets no verdict unless it compiles in the end.
    pub missing_dependency_pattern: Option<&'static str>,
    /// The compiler flags that detect undefined behaviour, if the language has any.
    pub sanitizer_flags: Option<&'static str>,
    /// Returns `None` if the file defines no function that the selector matches.
    pub create_plan: fn(&PlanInput) -> Option<BuildPlan>,
}

pub struct DriverFile {
    pub name: &'static str,
    pub text: &'static str,
}

/// Embeds the file of the given name from the directory `drivers`.
macro_rules! include_driver {
    ($name:literal) => {
        super::language::DriverFile {
            name: $name,
            text: include_str!(concat!("../drivers/", $name)),
        }
    };
}
pub(super) use include_driver;

pub struct PlanInput<'a> {
    /// The text of the user's file.
    pub text: &'a str,
    pub selector: &'a FunctionSelector,
    pub workspace: &'a Workspace,
    pub memory_limit_bytes: u64,
}

/// How one file is built and run.
pub struct BuildPlan {
    pub source: Source,
    /// The expression that refers to the solution, or `None` if the driver finds it by reflection.
    pub callee: Option<String>,
    /// The alternative ways to compile, in order of preference. Empty for an interpreted language.
    pub compile_commands: Vec<CompileCommand>,
    pub run_command: Vec<OsString>,
}

pub struct CompileCommand {
    pub command_line: Vec<OsString>,
    /// The note to add to the verdict if this is the command that succeeds.
    pub note: Option<Note>,
}

impl CompileCommand {
    pub fn new(command_line: Vec<OsString>) -> Self {
        Self { command_line, note: None }
    }
}

/// Returns the whitespace-separated `words`, followed by `arguments`, which may contain spaces.
pub fn build_command_line(words: &str, arguments: &[&dyn AsRef<OsStr>]) -> Vec<OsString> {
    let words = words.split_whitespace().map(OsString::from);
    words.chain(arguments.iter().map(OsString::from)).collect()
}

/// Returns the first of `names` that is on `PATH`. If none is, returns the first name.
pub fn find_installed_tool(names: &[&'static str]) -> &'static str {
    let search_path = env::var_os("PATH").unwrap_or_default();
    let is_installed = |name: &str| {
        let file_name = format!("{name}{}", env::consts::EXE_SUFFIX);
        env::split_paths(&search_path).any(|directory| directory.join(&file_name).is_file())
    };
    names.iter().copied().find(|name| is_installed(name)).unwrap_or(names[0])
}
