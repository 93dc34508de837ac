//! The streaming reader of query files.
//!
//! Every line must be a query, part of a query, a header, a label, a comment, a horizontal rule, a
//! code fence or blank. Any other line is an error, so no query is skipped silently.
//!
//! Data flows in one direction:
//!
//! 1. `buffer` decodes the source and normalises its line endings.
//! 2. `reader` detects the format of the next item and calls its parser in `formats`.
//! 3. The parser stores the item's fields in a `record`. `field` classifies the names, and `value`
//!    and `answer` parse the values.
//! 4. `assembler` combines the records and the lines around them into queries.
//!
//! `scan` is the separate, lenient reader behind `--scan`.

mod answer;
mod assembler;
mod buffer;
mod error;
mod field;
mod formats;
mod query;
mod reader;
mod record;
mod scan;
mod value;

pub use self::answer::ExpectedAnswer;
pub use self::buffer::MAX_ITEM_BYTES;
pub use self::error::{ParseError, ReadError};
pub use self::query::{Query, Subject};
pub use self::reader::{Delivery, read_queries};
pub use self::scan::{ScanResults, SkippedPair, scan_queries};
