//! Saves a table atomically, and refuses to overwrite a file that is not a table.

mod staged_file;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{self, Path, PathBuf};

use caniwin::format::MAGIC;
use tempfile::{Builder, NamedTempFile};

use self::staged_file::StagedFile;

/// The length of the longest chain of symbolic links that Linux follows.
const MAX_SYMLINK_DEPTH: usize = 40;

/// The path at which a table will be saved. It is validated before the table is generated.
///
/// ```
/// use caniwin::Kind;
/// use caniwin_gen::{Job, Output};
///
/// # let directory = tempfile::tempdir()?;
/// let output = Output::new(directory.path().join("openings-22.ciw"))?;
/// output.save(&Job::new(Kind::Openings, 22)?.run(|_progress| {})?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Output {
    /// An absolute path whose last component is not a symbolic link.
    path: PathBuf,
    /// Whether any regular file at `path` may be replaced.
    is_forced: bool,
}

impl Output {
    /// Checks that a table can be saved at `path`, or at its target if it is a symbolic link. It
    /// leaves no file behind.
    ///
    /// # Errors
    ///
    /// - [`ErrorKind::AlreadyExists`] if the existing file is read-only, or is neither a table nor
    ///   empty.
    /// - [`ErrorKind::InvalidInput`] if `path` names a directory, a device or a stream. A path that
    ///   ends in a separator, `.` or `..` names a directory even if none exists.
    /// - The operating system's error if no file can be created in the parent directory.
    pub fn new(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::validate_path(path.as_ref(), false)
    }

    /// Like [`new`](Self::new), but any regular file may be replaced.
    ///
    /// # Errors
    ///
    /// The errors of [`new`](Self::new), except [`ErrorKind::AlreadyExists`].
    pub fn forced(path: impl AsRef<Path>) -> io::Result<Self> {
        Self::validate_path(path.as_ref(), true)
    }

    /// Writes `table` to a temporary file, syncs it to disk and renames it to the output path. A
    /// process that has the previous file open or mapped keeps the previous contents.
    ///
    /// # Errors
    ///
    /// Fails if a check of [`new`](Self::new) no longer holds, or if writing fails. An existing file
    /// is then unchanged.
    pub fn save(&self, table: &[u8]) -> io::Result<()> {
        TableWriter::new(self).finish(table)
    }

    /// Creates the temporary file for a table, with the owner and permissions of any existing file.
    fn create_staged_file(&self) -> io::Result<StagedFile> {
        // The file may have changed while the table was generated.
        self.ensure_replaceable()?;
        let file = self.create_temporary_file()?;
        if let Ok(metadata) = fs::metadata(&self.path) {
            // Only root may change a file's owner, so a failure is not an error.
            #[cfg(unix)]
            let _ = std::os::unix::fs::fchown(&file, Some(metadata.uid()), Some(metadata.gid()));
            file.as_file().set_permissions(metadata.permissions())?;
        }
        Ok(StagedFile::new(file))
    }

    fn validate_path(path: &Path, is_forced: bool) -> io::Result<Self> {
        let output = Self { path: resolve_symlinks(path)?, is_forced };
        output.ensure_replaceable()?;
        output.create_temporary_file()?;
        Ok(output)
    }

    /// Creates a hidden file in the output directory, which is deleted when it is dropped.
    fn create_temporary_file(&self) -> io::Result<NamedTempFile> {
        let directory = self.path.parent().unwrap_or(&self.path);
        Builder::new().prefix(".caniwin-").make_in(directory, |path| File::create_new(path))
    }

    /// Fails if something exists at the output path and must not be replaced.
    fn ensure_replaceable(&self) -> io::Result<()> {
        let metadata = match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            result => result?,
        };
        if !metadata.is_file() {
            Err(io::Error::new(
                ErrorKind::InvalidInput,
                "the path exists and is not a regular file",
            ))
        } else if self.is_forced {
            Ok(())
        } else if metadata.permissions().readonly() {
            Err(io::Error::new(ErrorKind::AlreadyExists, "the file is read-only"))
        } else if !is_table_or_empty(&self.path)? {
            Err(io::Error::new(ErrorKind::AlreadyExists, "the file exists and is not a table"))
        } else {
            Ok(())
        }
    }
}

/// Saves one table to an [`Output`]. It creates no file until the first bytes arrive, so a process that
/// is killed during the solve leaves nothing behind.
pub struct TableWriter<'a> {
    output: &'a Output,
    staged_file: Option<StagedFile>,
}

impl<'a> TableWriter<'a> {
    pub fn new(output: &'a Output) -> Self {
        Self { output, staged_file: None }
    }

    /// See [`StagedFile::write_prefix`].
    pub fn write_prefix(&mut self, prefix: &[u8]) -> io::Result<()> {
        let staged_file = self.take_staged_file()?;
        self.staged_file.insert(staged_file).write_prefix(prefix)
    }

    /// Saves the complete `table`.
    pub fn finish(mut self, table: &[u8]) -> io::Result<()> {
        self.take_staged_file()?.commit(table, &self.output.path)
    }

    fn take_staged_file(&mut self) -> io::Result<StagedFile> {
        self.staged_file.take().map_or_else(|| self.output.create_staged_file(), Ok)
    }
}

fn is_table_or_empty(path: &Path) -> io::Result<bool> {
    let mut prefix = Vec::new();
    File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut prefix)?;
    Ok(prefix.is_empty() || prefix == MAGIC)
}

/// Follows `path` through any symbolic links, whether or not the final target exists. Renaming onto
/// a link would replace the link instead of its target.
fn resolve_symlinks(path: &Path) -> io::Result<PathBuf> {
    // Before `absolute`, which removes a trailing `.`.
    ensure_ends_in_file_name(path)?;
    let mut path = path::absolute(path)?;
    for _ in 0..MAX_SYMLINK_DEPTH {
        let directory = path.parent().unwrap_or(&path).canonicalize()?;
        if directory.starts_with("/proc") || directory.starts_with("/dev/fd") {
            let message = "the path names a stream, not a regular file";
            return Err(io::Error::new(ErrorKind::InvalidInput, message));
        }
        if !path.is_symlink() {
            return Ok(path);
        }
        let target = path.read_link()?;
        ensure_ends_in_file_name(&target)?;
        path = directory.join(target);
    }
    let message =
        format!("the path has a loop of symbolic links, or over {MAX_SYMLINK_DEPTH} links");
    Err(io::Error::new(ErrorKind::InvalidInput, message))
}

/// Fails if `path` is empty or ends in a separator, `.` or `..`. No file can have such a path.
fn ensure_ends_in_file_name(path: &Path) -> io::Result<()> {
    // `file_name` ignores a trailing separator or `.`, so compare it with the end of the text.
    let text = path.as_os_str().as_encoded_bytes();
    if path.file_name().is_some_and(|name| text.ends_with(name.as_encoded_bytes())) {
        return Ok(());
    }
    let message = format!(
        "`{}` is not a regular file: expected a path that ends in a file name",
        path.display()
    );
    Err(io::Error::new(ErrorKind::InvalidInput, message))
}
