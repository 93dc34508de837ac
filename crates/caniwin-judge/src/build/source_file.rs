//! Reads a source file as text editors and web pages save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use crate::error::Error;

/// Far above the size of any solution, even one that lists every answer.
const MAX_FILE_BYTES: u64 = 16 << 20;
const BYTE_ORDER_MARK: char = '\u{feff}';
const NO_BREAK_SPACE: char = '\u{a0}';

/// Returns the text of the file at `path`, with `\n` as the line terminator.
///
/// A byte order mark selects UTF-16. Any other file is read as UTF-8 with invalid bytes replaced,
/// which is harmless because legacy encodings differ from it only in comments and strings.
pub fn read_source_file(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| {
            DecodeReaderBytes::new(file).take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)
        })
        .map_err(|source| Error::ReadFile { path: path.to_owned(), source })?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::FileTooLarge { path: path.to_owned(), limit_bytes: MAX_FILE_BYTES });
    }
    Ok(String::from_utf8_lossy(&bytes)
        .trim_start_matches(BYTE_ORDER_MARK)
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        // Code that is copied from a web page is often indented with no-break spaces.
        .replace(NO_BREAK_SPACE, " "))
}
