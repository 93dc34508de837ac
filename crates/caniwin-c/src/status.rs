//! Status codes, their messages, and the conversions from the library's errors.

use std::ffi::{c_char, c_int};
use std::io;

use caniwin::{Error, ErrorKind, FormatError};

/// The result of a call. `caniwin_status_message` returns its description.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Status {
    /// The call succeeded.
    Ok,
    /// A required pointer is null.
    NullPointer,
    /// `m` or a listed number is below 1, above 64 in a position, or above 1000 in a game.
    BadM,
    /// A pick is out of range, is already used, exceeds an exact total, or follows the game's end.
    BadPick,
    /// The table does not cover the query.
    NotCovered,
    /// The file cannot be read.
    Io,
    /// The bytes are not a caniwin table.
    ForeignTable,
    /// The table's format version is newer than this library.
    NewerTable,
    /// The table is empty or truncated.
    TruncatedTable,
    /// The table's checksum or structure is invalid.
    DamagedTable,
    /// The library has a bug.
    Internal,
    /// `copies`, `ending` or `level` is out of range, `copies` is combined with `reuse`, `m` is
    /// combined with `numbers`, or a pool repeats a number.
    BadGame,
    /// The query requires more memory than is available: see `needed` in `caniwin_options`.
    TooLarge,
    /// The progress callback stopped the solve.
    Stopped,
}

/// One NUL-terminated message for each [`Status`], in declaration order, and one for any other value.
const MESSAGE_BYTES: &[u8] = b"\
    success\0\
    a required pointer is null\0\
    m and numbers must be from 1 to 1000, or to 64 in a position\0\
    a pick is out of range, used, above an exact total or after the end\0\
    the table does not cover the query\0\
    the file cannot be read\0\
    not a table written by `caniwin generate`\0\
    the table has a newer format: upgrade caniwin\0\
    the table is truncated: copy or generate it again\0\
    the table is damaged: copy or generate it again\0\
    internal error\0\
    invalid copies, ending or level, copies with reuse, m with numbers, or a duplicate in a pool\0\
    the game is too large to solve\0\
    the solve was stopped\0\
    unknown status\0";

const STATUS_COUNT: usize = Status::Stopped as usize + 1;

/// The index in [`MESSAGE_BYTES`] at which each status's message starts, and then the index of the
/// message for an unknown status.
static MESSAGE_OFFSETS: [u16; STATUS_COUNT + 1] = {
    let mut offsets = [0; _];
    let mut offset = 0;
    let mut status = 1;
    while status <= STATUS_COUNT {
        offset += 1;
        if MESSAGE_BYTES[offset - 1] == 0 {
            offsets[status] = offset as u16;
            status += 1;
        }
    }
    offsets
};

/// Returns the description of `status` as a static string.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_status_message(status: c_int) -> *const c_char {
    // A static array gets its own linker section. String literals all share one section, so using
    // one here would add 9 KB of unrelated strings to a statically linked program.
    static MESSAGES: [u8; MESSAGE_BYTES.len()] = *MESSAGE_BYTES.first_chunk().unwrap();
    let offset = MESSAGE_OFFSETS[(status as usize).min(STATUS_COUNT)];
    MESSAGES.as_ptr().wrapping_add(offset.into()).cast()
}

impl From<ErrorKind> for Status {
    #[inline]
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::BadNumber => Self::BadM,
            ErrorKind::BadArgument => Self::BadGame,
            ErrorKind::IllegalPick => Self::BadPick,
            ErrorKind::NotCovered => Self::NotCovered,
            ErrorKind::Damaged => Self::DamagedTable,
            ErrorKind::TooLarge => Self::TooLarge,
            ErrorKind::Stopped => Self::Stopped,
        }
    }
}

impl From<Error> for Status {
    #[inline]
    fn from(error: Error) -> Self {
        error.kind().into()
    }
}

impl From<FormatError> for Status {
    fn from(error: FormatError) -> Self {
        match error {
            FormatError::Foreign => Self::ForeignTable,
            FormatError::Newer(_) => Self::NewerTable,
            FormatError::Empty | FormatError::Truncated { .. } => Self::TruncatedTable,
            _ => Self::DamagedTable,
        }
    }
}

impl From<io::Error> for Status {
    fn from(error: io::Error) -> Self {
        error.downcast::<FormatError>().map_or(Self::Io, Self::from)
    }
}
