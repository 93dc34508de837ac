//! Lines that start with `#`.

use super::table::TableParser;
use crate::queries::error::{ErrorKind, ParseError};
use crate::queries::field::Field;
use crate::queries::scan;
use crate::queries::value::is_numeric;

pub enum Comment {
    Header(HeaderComment),
    /// A commented-out query, such as `# m = 10, total = 11`.
    DisabledQuery,
    Text,
}

/// A comment that names columns, such as `# total,m`. The next row must agree with it.
pub struct HeaderComment {
    pub line_number: u64,
    /// The comment without its leading `#`.
    pub text: String,
    /// The named columns that affect the answer, in order.
    columns: Vec<Field>,
}

impl Comment {
    pub fn parse(line_number: u64, line: &str) -> Result<Self, ParseError> {
        let words: Vec<&str> = line
            .split(|character: char| !character.is_ascii_alphanumeric() && character != '_')
            .filter(|word| !word.is_empty())
            .collect();

        // The word test only avoids running the slower scanner on most comments.
        let mentions_total = words.iter().any(|word| Field::from_name(word) == Field::Total);
        if mentions_total && scan::contains_pair(line) {
            if line.trim_start().starts_with("##") {
                return Err(ErrorKind::QueryInHeading.at_line(line_number));
            }
            return Ok(Self::DisabledQuery);
        }

        let mut columns = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let field = Field::from_name(word);
            // In `# m = 20 is slow`, m has a value, so it is not a column.
            let has_value = words.get(index + 1).is_some_and(|next| is_numeric(next));
            if field.affects_answer() && !has_value {
                columns.push(field);
            }
        }
        let names_m_or_total = columns.iter().any(|field| field.is_m_or_total());
        let names_position = columns.iter().any(|field| field.is_numbers())
            && columns.iter().any(|field| field.is_amount());
        if !names_m_or_total && !names_position {
            return Ok(Self::Text);
        }
        let text = line.trim_start_matches(['#', ' ']).to_owned();
        Ok(Self::Header(HeaderComment { line_number, text, columns }))
    }
}

impl HeaderComment {
    /// Returns whether the comment names exactly those of `columns` that affect the answer.
    pub fn matches_columns(&self, columns: &[Field]) -> bool {
        columns.iter().filter(|field| field.affects_answer()).eq(&self.columns)
    }

    /// Returns a parser for the table that this comment heads, if `first_row` is a row of it.
    /// `# m total` describes the default order of unnamed numbers, so it starts no table.
    pub fn to_table(&self, first_row: &str) -> Option<TableParser> {
        TableParser::from_header_and_row(&self.text, first_row)
            .filter(|table| table.columns() != [Field::M, Field::Total])
    }
}
