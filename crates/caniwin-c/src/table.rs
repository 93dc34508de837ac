//! Opening, inspecting and freeing tables.

use std::ffi::c_char;
use std::mem::{self, MaybeUninit};

use crate::call::write_result;
use crate::pointers::{borrow_path, borrow_slice};
use crate::status::Status;
use crate::types::Kind;

/// An opaque handle to a table of any `caniwin_kind`.
pub struct Table {
    /// Borrows from `_owner`, if there is one. It is built once, so that a lookup neither branches
    /// on the storage nor copies the table's layout.
    reader: caniwin::Table<&'static [u8]>,
    /// Frees the buffer or the mapping when the handle is dropped.
    _owner: Option<Box<dyn Send + Sync>>,
}

impl Table {
    const fn from_borrowed(reader: caniwin::Table<&'static [u8]>) -> Self {
        Self { reader, _owner: None }
    }

    /// # Safety
    ///
    /// Moving a `B` must not move the bytes that it holds, as is true of `Vec<u8>` and `Mmap`.
    unsafe fn from_owned<B: AsRef<[u8]> + Send + Sync + 'static>(owner: caniwin::Table<B>) -> Self {
        type Reader<'a> = caniwin::Table<&'a [u8]>;
        // SAFETY: the bytes stay at their address until `_owner` is dropped with `reader`, and
        // `borrow_table` limits the lifetime to that of the handle.
        let reader = unsafe { mem::transmute::<Reader<'_>, Reader<'static>>(owner.as_borrowed()) };
        Self { reader, _owner: Some(Box::new(owner)) }
    }
}

/// Returns the reader of `table`.
pub fn borrow_table(table: Option<&Table>) -> Result<&caniwin::Table<&[u8]>, Status> {
    Ok(&table.ok_or(Status::NullPointer)?.reader)
}

/// Returns the built-in table of the outcome of every position up to m = 20. Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_builtin_positions() -> &'static Table {
    static POSITIONS: Table = Table::from_borrowed(caniwin::POSITIONS);
    &POSITIONS
}

/// Returns the built-in table of the distance of every position up to m = 20. Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_builtin_distances() -> &'static Table {
    static DISTANCES: Table = Table::from_borrowed(caniwin::DISTANCES);
    &DISTANCES
}

/// Returns the built-in table of the outcome of every opening up to m = 32. Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_builtin_openings() -> &'static Table {
    static OPENINGS: Table = Table::from_borrowed(caniwin::OPENINGS);
    &OPENINGS
}

/// Reads the file at `path` into memory and validates it. Free `table` with `caniwin_table_free`.
///
/// # Safety
///
/// `path` must be a NUL-terminated UTF-8 string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_table_read(
    path: *const c_char,
    table: Option<&mut MaybeUninit<Box<Table>>>,
) -> Status {
    write_result(table, || {
        // SAFETY: the caller guarantees a NUL-terminated string.
        let path = unsafe { borrow_path(path) }?;
        let owned = caniwin::Table::read(path)?;
        // SAFETY: the bytes are in a `Vec`.
        Ok(unsafe { Table::from_owned(owned) })
    })
}

/// Memory-maps the file at `path` and validates it, which reads every page once. Free `table` with
/// `caniwin_table_free`.
///
/// # Safety
///
/// `path` must be a NUL-terminated UTF-8 string. Nothing may write to the file or truncate it until
/// `table` is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_table_map(
    path: *const c_char,
    table: Option<&mut MaybeUninit<Box<Table>>>,
) -> Status {
    write_result(table, || {
        // SAFETY: the caller guarantees a NUL-terminated string.
        let path = unsafe { borrow_path(path) }?;
        // SAFETY: the caller guarantees that the file does not change while it is mapped.
        let mapped = unsafe { caniwin::Table::map(path) }?;
        // SAFETY: the bytes are in an `Mmap`.
        Ok(unsafe { Table::from_owned(mapped) })
    })
}

/// Like `caniwin_table_map`, but checks only the header and the length, in constant time. If the
/// rest of the file is damaged, lookups return wrong results or `CANIWIN_STATUS_DAMAGED_TABLE`.
///
/// # Safety
///
/// The requirements of `caniwin_table_map` apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_table_map_header_only(
    path: *const c_char,
    table: Option<&mut MaybeUninit<Box<Table>>>,
) -> Status {
    write_result(table, || {
        // SAFETY: the caller guarantees a NUL-terminated string.
        let path = unsafe { borrow_path(path) }?;
        // SAFETY: the caller guarantees that the file does not change while it is mapped.
        let mapped = unsafe { caniwin::Table::map_header_only(path) }?;
        // SAFETY: the bytes are in an `Mmap`.
        Ok(unsafe { Table::from_owned(mapped) })
    })
}

/// Validates the table in `bytes`, and reads it in place without a copy. Free `table` with
/// `caniwin_table_free`.
///
/// # Safety
///
/// `bytes` must point to `len` bytes that stay valid and unchanged until `table` is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn caniwin_table_borrow(
    bytes: *const u8,
    len: usize,
    table: Option<&mut MaybeUninit<Box<Table>>>,
) -> Status {
    write_result(table, || {
        // SAFETY: the caller guarantees `len` bytes that outlive the table.
        let bytes = unsafe { borrow_slice(bytes, len) }?;
        Ok(Table::from_borrowed(caniwin::Table::new(bytes)?))
    })
}

/// Frees a table that was read, mapped or borrowed. Does nothing if `table` is null.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_table_free(table: Option<Box<Table>>) {
    drop(table);
}

/// Gets the kind of `table`.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_table_kind(
    table: Option<&Table>,
    kind: Option<&mut MaybeUninit<Kind>>,
) -> Status {
    write_result(kind, || match borrow_table(table)?.kind() {
        caniwin::Kind::Openings => Ok(Kind::Openings),
        caniwin::Kind::Positions => Ok(Kind::Positions),
        caniwin::Kind::Distances => Ok(Kind::Distances),
        _ => Err(Status::Internal),
    })
}

/// Gets the largest m that `table` covers.
#[unsafe(no_mangle)]
pub extern "C" fn caniwin_table_max_m(
    table: Option<&Table>,
    max_m: Option<&mut MaybeUninit<i32>>,
) -> Status {
    write_result(max_m, || Ok(borrow_table(table)?.max()))
}
