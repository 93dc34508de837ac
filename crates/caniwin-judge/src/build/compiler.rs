//! Runs the compiler, and decides whether the file is to blame if it fails.

use std::ffi::OsString;

use super::diagnostics::{find_line_numbers, rewrite_output};
use super::source::{Source, compile_regex};
use super::workspace::Workspace;
use crate::error::Error;
use crate::failure::{BuildStep, Failure, FailureKind, FailureReason};
use crate::options::Limits;
use crate::runner::Reply;

/// Why a file did not compile.
pub enum CompileFailure {
    /// The file itself is at fault.
    Rejected(Failure),
    /// The only errors are in the driver's call to the solution.
    InvalidCall { output: String },
    /// The file refers to something unavailable, which may be the cause of the errors in `output`.
    MissingDependency { dependency_error: String, output: String },
}

/// Compiles `source` with `command_line`. Returns `None` on success.
///
/// After a failed attempt, the optional ranges with errors are removed from `source`, the missing
/// supplements are added, and the compiler runs again, until there is nothing left to change.
pub fn compile_source(
    workspace: &Workspace,
    source: &mut Source,
    command_line: &[OsString],
    limits: Limits,
) -> Result<Option<CompileFailure>, Error> {
    let language = workspace.language;
    let mut dependency_error = None;
    loop {
        let Some(FailedAttempt { failure, raw_output }) =
            run_compiler(workspace, source, command_line, limits)?
        else {
            return Ok(None);
        };
        if failure.kind != FailureKind::CompileError {
            return Ok(Some(CompileFailure::Rejected(failure)));
        }
        dependency_error = dependency_error
            .or_else(|| find_matching_line(language.missing_dependency_pattern, &failure.output));

        let error_lines = find_line_numbers(&failure.output, workspace);
        let has_removed_code = source.remove_failing_ranges(&error_lines);
        let has_added_code = source.add_missing_supplements(&failure.output);
        if has_removed_code || has_added_code {
            continue;
        }

        let has_call_error = find_matching_line(language.call_error_pattern, &raw_output).is_some();
        return Ok(Some(if has_call_error && error_lines.is_empty() {
            CompileFailure::InvalidCall { output: failure.output }
        } else if let Some(dependency_error) = dependency_error {
            CompileFailure::MissingDependency { dependency_error, output: failure.output }
        } else {
            CompileFailure::Rejected(failure)
        }));
    }
}

struct FailedAttempt {
    failure: Failure,
    /// The compiler's output, including its references to the driver.
    raw_output: String,
}

fn run_compiler(
    workspace: &Workspace,
    source: &Source,
    command_line: &[OsString],
    limits: Limits,
) -> Result<Option<FailedAttempt>, Error> {
    workspace.write_file(workspace.language.source_file_name, &source.render())?;
    let mut session = workspace.start_session(command_line, limits.total_memory_bytes)?;
    session.process().close_input();

    let path = workspace.display_path.clone();
    let timeout = limits.compile_timeout;
    let reason = match session.wait_for_reply(|wait_time| wait_time > timeout)? {
        Reply::Exited(status) if status.success() => return Ok(None),
        Reply::TimedOut => FailureReason::BuildTimeout { path, step: BuildStep::Compile, timeout },
        Reply::OutOfMemory => FailureReason::CompilerOutOfMemory { path },
        _ => FailureReason::CompileError { path },
    };
    let lines = session.output_lines();
    let failure = Failure::new(reason, rewrite_output(&lines, workspace, source));
    Ok(Some(FailedAttempt { failure, raw_output: lines.join("\n") }))
}

/// Returns the first match of `pattern` in `output`, extended to whole lines.
fn find_matching_line(pattern: Option<&str>, output: &str) -> Option<String> {
    let line_regex = compile_regex(&format!("(?m)^.*(?:{}).*$", pattern?));
    Some(line_regex.find(output)?.as_str().to_owned())
}
