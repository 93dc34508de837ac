//! Splits one row of delimited text into cells.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

/// A CSV parser that holds the cells of the most recent row.
pub struct RowSplitter {
    parser: Reader,
    delimiter: u8,
    /// The unquoted contents of the cells, concatenated.
    cell_bytes: Vec<u8>,
    /// The end of each cell in `cell_bytes`. Only the first `cell_count` entries are valid.
    cell_ends: Vec<usize>,
    cell_count: usize,
}

impl RowSplitter {
    /// If `delimiter` is a space, a run of spaces is one delimiter.
    pub fn new(delimiter: u8, allows_quotes: bool) -> Self {
        Self {
            parser: ReaderBuilder::new().delimiter(delimiter).quoting(allows_quotes).build(),
            delimiter,
            cell_bytes: Vec::new(),
            cell_ends: Vec::new(),
            cell_count: 0,
        }
    }

    pub fn delimiter(&self) -> u8 {
        self.delimiter
    }

    /// Splits the row that starts `text`. Returns the row's length in bytes, with its newline, or
    /// `None` if `text` ends before the row does.
    pub fn split_row(&mut self, text: &str) -> Option<usize> {
        // With buffers as long as `text`, the parser never stops for lack of space.
        if self.cell_bytes.len() < text.len() {
            self.cell_bytes.resize(text.len(), 0);
            self.cell_ends.resize(text.len(), 0);
        }
        self.parser.reset();
        let (result, row_length, _, cell_count) =
            self.parser.read_record(text.as_bytes(), &mut self.cell_bytes, &mut self.cell_ends);
        self.cell_count = cell_count;
        (result == ReadRecordResult::Record).then_some(row_length)
    }

    /// Returns the number of lines that the most recent row spans.
    pub fn line_count(&self) -> u64 {
        // The parser numbers lines from 1, and has consumed the row's final newline.
        self.parser.line() - 1
    }

    pub fn count_cells(&self) -> usize {
        if self.delimiter == b' ' { self.cells().count() } else { self.cell_count }
    }

    /// Returns the cells of the most recent row, without surrounding whitespace.
    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        let cell_ends = &self.cell_ends[..self.cell_count];
        let total_length = cell_ends.last().copied().unwrap_or(0);
        // The parser removes only ASCII bytes, so the cells are valid UTF-8.
        let text = str::from_utf8(&self.cell_bytes[..total_length]).unwrap_or_default();
        let mut start = 0;
        let cells = cell_ends.iter().filter_map(move |&end| {
            let cell = text.get(start..end);
            start = end;
            cell
        });
        cells.filter(|cell| self.delimiter != b' ' || !cell.is_empty()).map(str::trim_ascii)
    }
}
