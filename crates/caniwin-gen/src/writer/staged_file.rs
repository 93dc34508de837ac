//! A temporary file that receives a table while it is packed, and is then renamed to the output path.

use std::io::{self, Seek, Write};
use std::panic;
use std::path::Path;
use std::thread::{self, JoinHandle};

use caniwin::format::HEADER_LEN;
use tempfile::NamedTempFile;

/// The stack of the thread that syncs the file, which only makes one system call.
const SYNC_THREAD_STACK_BYTES: usize = 128 << 10;

/// A partly written table. Dropping it deletes the file.
pub struct StagedFile {
    file: NamedTempFile,
    written_len: usize,
    /// The most recent thread that was started to sync the file.
    sync_thread: Option<JoinHandle<io::Result<()>>>,
}

impl StagedFile {
    pub fn new(file: NamedTempFile) -> Self {
        Self { file, written_len: 0, sync_thread: None }
    }

    /// Writes the part of `prefix` that is not written yet, and starts syncing it in the background.
    ///
    /// `prefix` is the start of the table. Its header may still change, but its other bytes may not.
    pub fn write_prefix(&mut self, prefix: &[u8]) -> io::Result<()> {
        self.file.as_file_mut().write_all(&prefix[self.written_len..])?;
        self.written_len = prefix.len();

        if self.sync_thread.as_ref().is_none_or(JoinHandle::is_finished) {
            self.join_sync_thread()?;
            let file = self.file.as_file().try_clone()?;
            let builder = thread::Builder::new().stack_size(SYNC_THREAD_STACK_BYTES);
            // If the thread cannot start, `commit` syncs these bytes with the rest.
            self.sync_thread = builder.spawn(move || file.sync_data()).ok();
        }
        Ok(())
    }

    /// Writes the rest of the complete `table` and its final header, syncs the file, and renames it to
    /// `path`.
    pub fn commit(mut self, table: &[u8], path: &Path) -> io::Result<()> {
        let file = self.file.as_file_mut();
        file.write_all(&table[self.written_len..])?;
        if self.written_len > 0 {
            file.rewind()?;
            file.write_all(&table[..HEADER_LEN])?;
        }
        file.sync_all()?;
        // The operating system reports a write error to only one of the syncs.
        self.join_sync_thread()?;
        self.file.persist(path)?;
        Ok(())
    }

    fn join_sync_thread(&mut self) -> io::Result<()> {
        match self.sync_thread.take() {
            Some(thread) => thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
            None => Ok(()),
        }
    }
}
