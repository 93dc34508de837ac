//! The temporary directory in which a source file is built, and the processes that use it.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use tempfile::TempDir;

use super::languages::Language;
use crate::error::Error;
use crate::process::{ChildProcess, StderrTarget};
use crate::runner::{Protocol, Session};

/// Dropping a workspace deletes its build directory.
pub struct Workspace {
    pub language: &'static Language,
    /// The name of the user's file in messages.
    pub display_path: PathBuf,
    /// The absolute path of the user's file.
    pub original_path: PathBuf,
    build_directory: TempDir,
}

impl Workspace {
    pub fn new(path: &Path, language: &'static Language) -> Result<Self, Error> {
        let mut builder = tempfile::Builder::new();
        // The directory holds a copy of the solution, which other users must not read.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let build_directory = builder
            .prefix("caniwin-")
            .tempdir()
            .map_err(Error::wrap_io("create the build directory"))?;
        let original_path =
            path::absolute(path).map_err(Error::wrap_io("get the current directory"))?;
        Ok(Self { language, display_path: path.to_owned(), original_path, build_directory })
    }

    pub fn build_directory(&self) -> &Path {
        self.build_directory.path()
    }

    /// Returns the directory of the user's file.
    pub fn original_directory(&self) -> PathBuf {
        self.original_path.with_file_name("")
    }

    /// Returns the path of the judge's copy of the user's file.
    pub fn source_path(&self) -> PathBuf {
        self.build_directory().join(self.language.source_file_name)
    }

    /// Returns the path of the driver's main file.
    pub fn driver_path(&self) -> PathBuf {
        self.build_directory().join(self.language.driver_files[0].name)
    }

    /// Returns the compiler's output path. Windows requires the extension, and others ignore it.
    pub fn executable_path(&self) -> PathBuf {
        self.build_directory().join("solution.exe")
    }

    pub fn write_file(&self, name: &str, contents: &str) -> Result<(), Error> {
        fs::write(self.build_directory().join(name), contents)
            .map_err(Error::wrap_io("write to the build directory"))
    }

    /// Starts a compiler, an interpreter or the compiled solution, and captures its output.
    pub fn start_session(
        &self,
        command_line: &[OsString],
        memory_limit_bytes: u64,
    ) -> Result<Session, Error> {
        let program = PathBuf::from(&command_line[0]);
        let is_compiled_solution = program == self.executable_path();
        let mut command = Command::new(&program);
        command.args(&command_line[1..]);
        if is_compiled_solution {
            command.current_dir(self.build_directory());
        } else {
            // Version managers such as pyenv and rustup select a tool by the working directory.
            command.current_dir(self.original_directory());
        }
        match ChildProcess::spawn(command, StderrTarget::Stdout, memory_limit_bytes) {
            // A compiler prints no driver messages, so this protocol captures all its output.
            Ok(process) => Ok(Session::new(process, Protocol::Driver)),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !is_compiled_solution => {
                let Language { name, install_hint, .. } = self.language;
                Err(Error::ToolNotFound { language: name, tool: program, install_hint })
            }
            Err(source) => Err(Error::StartProcess { program, source }),
        }
    }
}
