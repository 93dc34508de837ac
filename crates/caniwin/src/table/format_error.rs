//! The errors of opening a table.

use core::fmt;

use super::format::VERSION;

/// The reason why some bytes are not a valid table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatError {
    /// There are no bytes.
    Empty,
    /// The bytes do not start with a table's magic number.
    Foreign,
    /// The table's format version, the value held, is newer than this release supports.
    Newer(u16),
    /// The end of the table is missing.
    Truncated {
        /// The length in bytes that the header declares, or the header's own length if the header
        /// is incomplete.
        expected: u64,
        /// The actual length in bytes.
        found: u64,
    },
    /// Extra bytes, whose count is the value held, follow the end of the table.
    Trailing(u64),
    /// The header's fields are out of range or inconsistent.
    Header,
    /// The checksum of the bytes differs from the checksum in the header.
    Checksum {
        /// The checksum in the header.
        expected: u64,
        /// The checksum of the bytes.
        found: u64,
    },
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REMEDY: &str = "copy or generate it again";
        match *self {
            Self::Empty => write!(f, "the table is empty: {REMEDY}"),
            Self::Foreign => {
                write!(f, "not a caniwin table: use a .ciw file written by `caniwin generate`")
            }
            Self::Newer(version) => write!(
                f,
                "the table has format version {version}, but this release reads versions up to \
                 {VERSION}: upgrade caniwin, or generate the table again"
            ),
            Self::Truncated { expected, found } => {
                write!(f, "the table is truncated to {found} bytes of {expected}: {REMEDY}")
            }
            Self::Trailing(byte_count) => {
                write!(f, "the table is damaged, with {byte_count} bytes after its end: {REMEDY}")
            }
            Self::Header => write!(
                f,
                "the table is damaged, with a header whose version, kind, max, body length and \
                 trie levels are inconsistent: {REMEDY}"
            ),
            Self::Checksum { expected, found } => write!(
                f,
                "the table is damaged, with checksum {found:016x} instead of {expected:016x}: \
                 {REMEDY}"
            ),
        }
    }
}

impl core::error::Error for FormatError {}
