//! A source file together with its driver, from reading the file to starting its processes.

use std::ffi::OsString;
use std::path::Path;

use super::compiler::{CompileFailure, compile_source};
use super::diagnostics::rewrite_output;
use super::languages::{BuildPlan, CALLEE_PLACEHOLDER, Language, PlanInput, detect_language};
use super::selection::FunctionSelector;
use super::source_file::read_source_file;
use super::workspace::Workspace;
use crate::error::Error;
use crate::failure::{BuildStep, Failure, FailureKind, FailureReason};
use crate::options::Limits;
use crate::progress::{Observer, Progress, WAIT_NOTICE_DELAY, Wait};
use crate::runner::{NO_SOLUTION_REPLY, Reply, Session};
use crate::verdict::Note;

pub struct Program {
    workspace: Workspace,
    plan: BuildPlan,
    /// The signature of the function to judge, for error messages.
    expected_signature: String,
    limits: Limits,
}

impl Program {
    /// Reads the file at `path`, and writes its driver to a new build directory.
    pub fn from_file(
        path: &Path,
        selector: &FunctionSelector,
        limits: Limits,
    ) -> Result<Self, Error> {
        let language = detect_language(path)
            .ok_or_else(|| Error::UnknownLanguage { path: path.to_owned() })?;
        let text = read_source_file(path)?;
        Self::from_text(Workspace::new(path, language)?, &text, selector, limits)
    }

    fn from_text(
        workspace: Workspace,
        text: &str,
        selector: &FunctionSelector,
        limits: Limits,
    ) -> Result<Self, Error> {
        let language = workspace.language;
        let function_name = selector.format_name().unwrap_or(language.function_name.to_owned());
        let expected_signature = language.signature.replace("NAME", &function_name);

        let memory_limit_bytes = limits.process_memory_bytes;
        let input = PlanInput { text, selector, workspace: &workspace, memory_limit_bytes };
        let Some(plan) = (language.create_plan)(&input) else {
            let path = workspace.display_path;
            return Err(Error::NoSolution { path, expected: expected_signature });
        };
        for file in language.driver_files {
            let callee = plan.callee.as_deref().unwrap_or_default();
            workspace.write_file(file.name, &file.text.replace(CALLEE_PLACEHOLDER, callee))?;
        }
        Ok(Self { workspace, plan, expected_signature, limits })
    }

    /// Returns the path of the user's file, as the user wrote it.
    pub fn path(&self) -> &Path {
        &self.workspace.display_path
    }

    pub fn into_notes(self) -> Vec<Note> {
        self.plan.source.notes
    }

    /// Compiles the file and loads it once. Returns a failure if the file is at fault.
    ///
    /// The file is blamed only if the language's valid sample can be built in the same way.
    pub fn build(&mut self, observer: Observer) -> Result<Option<Failure>, Error> {
        let result = self.compile_and_load(observer);
        if !matches!(result, Ok(None)) {
            self.verify_toolchain(observer)?;
        }
        result
    }

    /// Builds the program again with sanitizers. Returns false if there are none, or they fail.
    pub fn rebuild_with_sanitizers(&mut self) -> Result<bool, Error> {
        let Some(flags) = self.workspace.language.sanitizer_flags else { return Ok(false) };
        for command in &mut self.plan.compile_commands {
            command.command_line.extend(flags.split_whitespace().map(OsString::from));
        }
        let is_built = self.compile()?.is_none() && self.load(&|_| ())?.is_none();
        if !is_built {
            self.plan.source.notes.push(Note::SanitizersUnavailable);
        }
        Ok(is_built)
    }

    pub fn start_session(&self, memory_limit_bytes: u64) -> Result<Session, Error> {
        self.workspace.start_session(&self.plan.run_command, memory_limit_bytes)
    }

    /// Returns what `session` printed during its last wait, in terms of the user's file.
    pub fn format_output(&self, session: &Session) -> String {
        rewrite_output(&session.output_lines(), &self.workspace, &self.plan.source)
    }

    /// Returns an error unless the language's sample builds with the tools that the file gets.
    fn verify_toolchain(&self, observer: Observer) -> Result<(), Error> {
        let language = self.workspace.language;
        let mut workspace = Workspace::new(self.path(), language)?;
        workspace.display_path = "a valid sample file".into();
        let selector = FunctionSelector::default();
        let mut sample =
            Self::from_text(workspace, language.sample_source, &selector, self.limits)?;
        let Some(failure) = sample.compile_and_load(observer)? else { return Ok(()) };

        let Language { name, install_hint, .. } = language;
        let sample_failure = Box::new(failure);
        Err(Error::BrokenToolchain { language: name, install_hint, sample_failure })
    }

    fn compile_and_load(&mut self, observer: Observer) -> Result<Option<Failure>, Error> {
        let path = self.path().to_owned();
        match self.compile()? {
            None => self.load(observer),
            Some(CompileFailure::Rejected(failure)) => Ok(Some(failure)),
            Some(CompileFailure::InvalidCall { output }) => {
                let expected = self.expected_signature.clone();
                Err(Error::SignatureMismatch { path, expected, output })
            }
            Some(CompileFailure::MissingDependency { dependency_error, output }) => {
                Err(Error::MissingDependency { path, dependency_error, output })
            }
        }
    }

    /// Tries each compile command until one succeeds. If none does, returns the first one's failure.
    fn compile(&mut self) -> Result<Option<CompileFailure>, Error> {
        let file_name = self.workspace.language.source_file_name;
        self.workspace.write_file(file_name, &self.plan.source.render())?;

        let mut first_failure = None;
        for command in &self.plan.compile_commands {
            let mut source = self.plan.source.clone();
            match compile_source(&self.workspace, &mut source, &command.command_line, self.limits)?
            {
                None => {
                    source.notes.extend(command.note.clone());
                    self.plan.source = source;
                    return Ok(None);
                }
                // Another command would exceed the same limit of time or memory.
                Some(CompileFailure::Rejected(failure))
                    if failure.kind != FailureKind::CompileError =>
                {
                    return Ok(Some(CompileFailure::Rejected(failure)));
                }
                Some(failure) => first_failure = first_failure.or(Some((failure, source))),
            }
        }
        let Some((failure, source)) = first_failure else { return Ok(None) };
        self.plan.source = source;
        Ok(Some(failure))
    }

    /// Starts the program, and collects the driver's notes until it is ready.
    fn load(&mut self, observer: Observer) -> Result<Option<Failure>, Error> {
        let path = self.path().to_owned();
        let timeout = self.limits.timeout;
        let mut session = self.start_session(self.limits.process_memory_bytes)?;
        let mut pending_notice = Some(Wait::Load { path: path.clone() });
        let unexpected_reply = session.wait_until_ready(|wait_time| {
            if let Some(notice) = pending_notice.take_if(|_| wait_time > WAIT_NOTICE_DELAY) {
                observer(Progress::Waiting(notice));
            }
            wait_time > timeout
        })?;
        self.plan.source.notes.extend(session.take_notes());

        let output = self.format_output(&session);
        let reason = match unexpected_reply {
            // Running out of memory is reported as a failure of the first case.
            None | Some(Reply::OutOfMemory) => return Ok(None),
            Some(Reply::Line(message)) if message == NO_SOLUTION_REPLY => {
                return Err(Error::NoSolution { path, expected: self.expected_signature.clone() });
            }
            Some(Reply::Unsupported(reason)) => {
                return Err(Error::UnsupportedFile { path, reason, output });
            }
            Some(Reply::TimedOut) => {
                FailureReason::BuildTimeout { path, step: BuildStep::Load, timeout }
            }
            Some(Reply::Line(_) | Reply::Exited(_)) => FailureReason::CompileError { path },
        };
        Ok(Some(Failure::new(reason, output)))
    }
}
