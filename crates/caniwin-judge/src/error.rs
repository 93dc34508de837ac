//! The errors that prevent a verdict.

use std::io;
use std::path::PathBuf;

use bytesize::ByteSize;

use crate::build;
use crate::failure::Failure;
use crate::process::signals::Interrupted;

/// Why there is no verdict. None of these errors implies that the solution is wrong.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file's extension is not that of a supported language.
    #[error(
        "cannot judge {}: expected a file name that ends in {}",
        path.display(),
        build::list_extensions()
    )]
    UnknownLanguage {
        /// The source file.
        path: PathBuf,
    },

    /// The source file cannot be read.
    #[error("cannot read {}", path.display())]
    ReadFile {
        /// The source file.
        path: PathBuf,
        /// The error from the operating system.
        source: io::Error,
    },

    /// The source file is too large.
    #[error("cannot read {}: its size exceeds the maximum of {}", path.display(), ByteSize(*limit_bytes))]
    FileTooLarge {
        /// The source file.
        path: PathBuf,
        /// The maximum size.
        limit_bytes: u64,
    },

    /// [`Options::function`](crate::Options::function) is not a function name.
    #[error("invalid function name `{name}`: expected a name such as `canIWin2` or `Fast.canIWin`")]
    InvalidFunctionName {
        /// The invalid name.
        name: String,
    },

    /// The file does not define the function to judge.
    #[error("cannot judge {}: it defines no `{expected}`", path.display())]
    NoSolution {
        /// The source file.
        path: PathBuf,
        /// The expected signature, with the requested function name.
        expected: String,
    },

    /// The function exists, but the judge's call to it does not compile.
    #[error(
        "cannot judge {}: the call to the solution does not compile; expected `{expected}`\n{output}",
        path.display()
    )]
    SignatureMismatch {
        /// The source file.
        path: PathBuf,
        /// The expected signature, with the requested function name.
        expected: String,
        /// What the compiler printed.
        output: String,
    },

    /// The file refers to a library, a sibling file or a language feature that is not available,
    /// and does not compile without it.
    #[error(
        "cannot judge {}: it refers to a library, a file or a language feature that is not \
         available:\n{dependency_error}\nWithout it, the compiler reports:\n{output}",
        path.display()
    )]
    MissingDependency {
        /// The source file.
        path: PathBuf,
        /// The compiler's error about the missing dependency.
        dependency_error: String,
        /// What the compiler printed in the last attempt.
        output: String,
    },

    /// A Python or JavaScript file failed in a way that may be due to the judge's environment.
    #[error("cannot judge {}: {reason}{}{output}", path.display(), if output.is_empty() { "" } else { "\n" })]
    UnsupportedFile {
        /// The source file.
        path: PathBuf,
        /// What the environment lacks.
        reason: String,
        /// What the solution printed, including the exception.
        output: String,
    },

    /// A compiler or an interpreter is not installed.
    #[error("judging {language} needs `{}`, which is not on PATH: install {install_hint}", tool.display())]
    ToolNotFound {
        /// The name of the language.
        language: &'static str,
        /// The missing program.
        tool: PathBuf,
        /// The toolchain to install, and where to get it.
        install_hint: &'static str,
    },

    /// The toolchain fails on a sample file that is known to be valid.
    #[error(
        "the {language} toolchain does not work: repair it, or install {install_hint}\n{}\n{}",
        sample_failure.message,
        sample_failure.output
    )]
    BrokenToolchain {
        /// The name of the language.
        language: &'static str,
        /// The toolchain to install, and where to get it.
        install_hint: &'static str,
        /// How the sample file failed.
        sample_failure: Box<Failure>,
    },

    /// [`Submission::Command`](crate::Submission::Command) has no elements.
    #[error("the command is empty: expected a program and its arguments")]
    EmptyCommand,

    /// A process cannot be started.
    #[error("cannot start {}", program.display())]
    StartProcess {
        /// The program that was to be started.
        program: PathBuf,
        /// The error from the operating system.
        source: io::Error,
    },

    /// Another request to the operating system failed.
    #[error("cannot {operation}")]
    Io {
        /// What the judge tried to do, such as "create the build directory".
        operation: &'static str,
        /// The error from the operating system.
        source: io::Error,
    },

    /// A termination signal arrived. See [`signals`](crate::signals).
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

impl Error {
    /// Returns a function for `map_err` that wraps an I/O error in [`Error::Io`].
    pub(crate) fn wrap_io(operation: &'static str) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { operation, source }
    }
}
