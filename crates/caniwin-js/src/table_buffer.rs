//! The class that `js/table-buffer.js` wraps.

use std::hint::black_box;

use caniwin::{ErrorKind, FormatError};
use wasm_bindgen::prelude::*;

use crate::error::Exception;
use crate::table::Table;

/// The memory that must remain allocatable next to a table. It exceeds what one chunk of bytes or
/// one query allocates, because a failure of those allocations is a trap.
const SCRATCH_BYTES: usize = 512 * 1024;

/// Collects the bytes of a table in one allocation of the length that the header declares.
#[wasm_bindgen]
#[derive(Default)]
pub struct TableBuffer {
    bytes: Vec<u8>,
    /// The length that the header declares, or the header's own length while it is incomplete.
    expected_length: usize,
    /// The count of bytes received after the end of the table. They are not stored.
    trailing_length: u64,
}

#[wasm_bindgen]
impl TableBuffer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn expected_length(&self) -> usize {
        self.expected_length
    }

    /// Appends `chunk`. Fails if the header is invalid, or if the table does not fit in memory.
    pub fn append(&mut self, mut chunk: &[u8]) -> Result<(), Exception> {
        while !chunk.is_empty() {
            if self.bytes.len() == self.expected_length {
                // The parser reports how many bytes it needs: first a header, then the whole table.
                match caniwin::Table::new_header_only(&self.bytes) {
                    Err(FormatError::Empty) => self.reserve(1)?,
                    Err(FormatError::Truncated { expected, .. }) => self.reserve(expected)?,
                    Err(error) => return Err(error.into()),
                    Ok(_) => {
                        self.trailing_length += chunk.len() as u64;
                        break;
                    }
                }
            }
            let missing_length = self.expected_length - self.bytes.len();
            let (head, tail) = chunk.split_at(missing_length.min(chunk.len()));
            self.bytes.extend_from_slice(head);
            chunk = tail;
        }
        Ok(())
    }

    /// Validates the length and the checksum of the bytes.
    pub fn into_table(self) -> Result<Table, Exception> {
        if self.trailing_length > 0 {
            return Err(FormatError::Trailing(self.trailing_length).into());
        }
        Table::new(self.bytes)
    }
}

impl TableBuffer {
    /// Sets `expected_length` to `length`, and allocates exactly that capacity.
    fn reserve(&mut self, length: u64) -> Result<(), Exception> {
        // An allocation of `usize::MAX` bytes always fails.
        let capacity = usize::try_from(length).unwrap_or(usize::MAX);
        let is_allocated = self.bytes.try_reserve_exact(capacity - self.bytes.len()).is_ok();
        if !is_allocated || !can_allocate(SCRATCH_BYTES) {
            let message = format!(
                "the table does not fit in memory: WebAssembly cannot allocate {length} bytes \
                 (the maximum is 2 GiB); generate a table with a smaller --max"
            );
            return Err(Exception::new(ErrorKind::Damaged, &message));
        }
        self.expected_length = capacity;
        Ok(())
    }
}

/// Returns whether an allocation of `length` bytes succeeds, and frees it for later allocations.
fn can_allocate(length: usize) -> bool {
    let mut allocation = Vec::<u8>::new();
    let is_allocated = allocation.try_reserve_exact(length).is_ok();
    // The optimiser would remove an unused allocation, and assume that it succeeds.
    black_box(allocation);
    is_allocated
}
