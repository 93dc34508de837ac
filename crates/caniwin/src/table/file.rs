//! Opens tables from files.

use std::{format, fs, io, path::Path, vec::Vec};

use crate::{FormatError, Table};

impl From<FormatError> for io::Error {
    fn from(error: FormatError) -> Self {
        Self::new(io::ErrorKind::InvalidData, error)
    }
}

/// Rejects a directory, device, pipe or socket. Reading a device or a pipe might never finish.
fn ensure_regular_file(path: &Path) -> io::Result<()> {
    let metadata = fs::metadata(path)?;
    if metadata.is_file() {
        return Ok(());
    }
    let file_type = if metadata.is_dir() { "a directory" } else { "a device, pipe or socket" };
    let message = format!("not a regular file, but {file_type}");
    Err(io::Error::new(io::ErrorKind::InvalidInput, message))
}

impl Table<Vec<u8>> {
    /// Reads a file into memory, and validates it as [`new`](Self::new) does.
    ///
    /// # Errors
    ///
    /// - [`io::ErrorKind::InvalidInput`] if `path` is not a regular file.
    /// - [`io::ErrorKind::InvalidData`], wrapping a [`FormatError`], if it is not a valid table.
    /// - Any error from reading the file.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Self> {
        ensure_regular_file(path.as_ref())?;
        Ok(Self::new(fs::read(path)?)?)
    }
}

#[cfg(feature = "mmap")]
#[expect(unsafe_code, reason = "memory mapping is unsafe")]
impl Table<crate::Mmap> {
    /// Maps a file into memory, and validates it as [`new`](Self::new) does.
    ///
    /// The checksum reads every page of the file once.
    /// [`map_header_only`](Self::map_header_only) skips it.
    ///
    /// ```no_run
    /// // SAFETY: this program's tables are only ever replaced, never modified in place.
    /// let table = unsafe { caniwin::Table::map("positions-24.ciw") }?;
    /// assert_eq!(table.can_i_win(24, 25), Ok(false));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The errors of [`read`](Table::read), and any error from mapping the file.
    ///
    /// # Safety
    ///
    /// No process may write to the file or truncate it until the table is dropped. It is safe to
    /// delete the file, or to rename another file over it as the generator does.
    pub unsafe fn map(path: impl AsRef<Path>) -> io::Result<Self> {
        // SAFETY: the caller guarantees that the file is not modified.
        let mapping = unsafe { Self::map_file(path.as_ref()) }?;
        Ok(Self::new(mapping)?)
    }

    /// Maps a file into memory in constant time, and checks only its header and length, as
    /// [`new_header_only`](Self::new_header_only) does.
    ///
    /// If the body is damaged, queries return wrong answers or [`Damaged`](crate::Error::Damaged).
    /// They never panic.
    ///
    /// # Errors
    ///
    /// The errors of [`map`](Self::map), except [`FormatError::Checksum`].
    ///
    /// # Safety
    ///
    /// As for [`map`](Self::map): no process may write to the file or truncate it until the table
    /// is dropped.
    pub unsafe fn map_header_only(path: impl AsRef<Path>) -> io::Result<Self> {
        // SAFETY: the caller guarantees that the file is not modified.
        let mapping = unsafe { Self::map_file(path.as_ref()) }?;
        Ok(Self::new_header_only(mapping)?)
    }

    /// # Safety
    ///
    /// No process may write to the file or truncate it until the mapping is dropped.
    unsafe fn map_file(path: &Path) -> io::Result<crate::Mmap> {
        ensure_regular_file(path)?;
        let file = fs::File::open(path)?;
        // SAFETY: the caller guarantees that the file is not modified.
        unsafe { crate::Mmap::map(&file) }
    }
}
