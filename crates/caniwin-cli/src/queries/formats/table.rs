//! Rows under a header: CSV, TSV, Markdown, or space-separated columns.

use super::row::RowSplitter;
use super::text;
use crate::queries::error::{ErrorKind, Excerpt};
use crate::queries::field::Field;
use crate::queries::record::Record;
use crate::queries::scan;
use crate::queries::value::is_numeric;

/// The delimiters that identify a header on their own. A space does not, because it occurs in prose.
const DELIMITERS: [u8; 4] = *b",;\t|";

pub struct TableParser {
    splitter: RowSplitter,
    columns: Vec<Field>,
    /// The header's cells, for error messages.
    column_names: Vec<String>,
    /// Whether the queries are in an `input` column, and not in one column for each required field.
    uses_input_column: bool,
}

impl TableParser {
    /// Returns a parser if `header` is a table header with any of the [`DELIMITERS`].
    pub fn from_header(header: &str) -> Option<Self> {
        DELIMITERS.iter().find_map(|&delimiter| Self::with_delimiter(header, delimiter))
    }

    /// Returns a parser if `header` is a table header and `row` is a data row of that table. The
    /// row rules out prose, so the delimiter may also be a space.
    pub fn from_header_and_row(header: &str, row: &str) -> Option<Self> {
        let table = Self::from_header(header).or_else(|| Self::with_delimiter(header, b' '))?;
        table.is_data_row(row).then_some(table)
    }

    /// Returns a parser if `header`, which interrupts this table, is the header of a new table.
    pub fn parse_next_header(&self, header: &str) -> Option<Self> {
        Self::with_delimiter(header, self.splitter.delimiter())
            .or_else(|| Self::from_header(header))
    }

    /// Returns a parser if `header` names both required fields, or an input and an answer.
    fn with_delimiter(header: &str, delimiter: u8) -> Option<Self> {
        // Building a CSV parser is slow, so reject most lines first.
        let mut fields = header.split(char::from(delimiter)).map(Field::from_name);
        if !fields.any(|field| field.is_numbers() || field == Field::Input) {
            return None;
        }
        let is_markdown = header.starts_with('|');
        let mut splitter = RowSplitter::new(delimiter, !is_markdown);
        splitter.split_row(&format!("{header}\n"))?;
        let columns: Vec<Field> = splitter.cells().map(Field::from_name).collect();
        let column_names = splitter.cells().map(str::to_owned).collect();

        let has_required_columns = columns.iter().any(|field| field.is_numbers())
            && columns.iter().any(|field| field.is_amount());
        let has_input_and_answer =
            columns.contains(&Field::Input) && columns.contains(&Field::Answer);
        if !has_required_columns && (!has_input_and_answer || delimiter == b' ') {
            return None;
        }
        let uses_input_column = !columns.iter().any(|field| field.is_numbers());
        Some(Self { splitter, columns, column_names, uses_input_column })
    }

    pub fn columns(&self) -> &[Field] {
        &self.columns
    }

    /// Returns whether a header cell is a phrase. Such a header may be a sentence with commas.
    pub fn header_may_be_prose(&self) -> bool {
        let mut columns = self.columns.iter().zip(&self.column_names);
        columns.any(|(field, name)| name.contains(' ') && !field.is_required())
    }

    /// Splits the row that starts `text` for [`Self::parse_row`]. Returns the row's length in
    /// bytes, with its newline, or `None` if `text` ends before the row does.
    pub fn split_row(&mut self, text: &str) -> Option<usize> {
        self.splitter.split_row(text)
    }

    /// Returns the number of lines in the row that was split last.
    pub fn row_line_count(&self) -> u64 {
        self.splitter.line_count()
    }

    /// Stores the cells of the row that was split last in `record`, which they must complete unless
    /// they are all empty. `row` is the row's source text, without its newline.
    pub fn parse_row(&self, row: &str, record: &mut Record) -> Result<(), ErrorKind> {
        let cells = self.splitter.cells();
        let Some(first_value) = cells.clone().find(|cell| !cell.is_empty()) else { return Ok(()) };
        self.check_row_shape(row, first_value)?;
        for ((&field, name), cell) in self.columns.iter().zip(&self.column_names).zip(cells) {
            if field == Field::Input && self.uses_input_column {
                text::parse_query(cell, record)?;
            } else if !field.is_ignored() {
                record.set_field(field, name, cell)?;
            }
        }
        record.ensure_complete()
    }

    /// Returns whether `line` has numbers in both required columns, or a query in the input column.
    /// Quotes are ignored, so the columns are counted from each end of the line in turn.
    pub fn is_data_row(&self, line: &str) -> bool {
        let delimiter = self.splitter.delimiter();
        let cells = line
            .split(char::from(delimiter))
            .map(|cell| cell.trim_matches([' ', '"']))
            .filter(|cell| delimiter != b' ' || !cell.is_empty());
        has_query_cells(self.columns.iter().zip(cells.clone()))
            || has_query_cells(self.columns.iter().rev().zip(cells.rev()))
            || (self.uses_input_column && scan::contains_pair(line))
    }

    /// Fails if `row`, whose first non-empty cell is `first_value`, is not a single data row.
    fn check_row_shape(&self, row: &str, first_value: &str) -> Result<(), ErrorKind> {
        let expected = self.columns.len();
        let found = self.splitter.count_cells();
        if self.row_line_count() > 1
            && row.lines().filter(|line| self.is_data_row(line)).count() > 1
        {
            Err(ErrorKind::RowInQuotedCell)
        } else if found == 1 && !is_numeric(first_value) {
            Err(ErrorKind::NotRow(Excerpt::new(row)))
        } else if found == expected + 1 && !self.has_only_trailing_padding() {
            Err(ErrorKind::OneExtraCell { expected })
        } else if (found > expected && !self.has_only_trailing_padding())
            || (found < expected && !self.allows_short_rows())
        {
            Err(ErrorKind::CellCountMismatch { expected, found })
        } else if first_value.eq_ignore_ascii_case("total") {
            Err(ErrorKind::SummaryRow)
        } else {
            Ok(())
        }
    }

    /// Returns whether the row's extra cells are empty and follow a required column. After any
    /// other column, they may result from a value such as `1,000` that has shifted the rest.
    fn has_only_trailing_padding(&self) -> bool {
        self.columns.last().is_some_and(|field| field.is_required())
            && self.splitter.cells().skip(self.columns.len()).all(str::is_empty)
    }

    /// Returns whether the required fields are the first two columns and no other column is read.
    fn allows_short_rows(&self) -> bool {
        let is_read = |field: &Field| field.affects_answer() || *field == Field::Answer;
        !self.uses_input_column && !self.columns[2..].iter().any(is_read)
    }
}

/// Returns whether the cells hold numbers in two required columns, or a query in an input column.
fn has_query_cells<'a>(cells: impl Iterator<Item = (&'a Field, &'a str)>) -> bool {
    let mut number_count = 0;
    for (&field, cell) in cells {
        if field == Field::Input && text::is_query(cell) {
            return true;
        }
        number_count += usize::from(field.is_required() && is_numeric(cell));
    }
    number_count >= 2
}
