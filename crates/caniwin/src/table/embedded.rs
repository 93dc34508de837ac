//! The built-in tables. Their headers are decoded at compile time and the tests verify their
//! checksums, so opening them costs nothing at run time.

use super::header::Header;
use crate::Table;

#[expect(clippy::unwrap_used, reason = "evaluated at compile time")]
const fn open_embedded(bytes: &'static [u8]) -> Table<&'static [u8]> {
    let header = Header::decode(bytes.first_chunk().unwrap());
    Table::from_layout(bytes, &header.to_layout().unwrap())
}

/// The built-in table of the outcome of every position whose pool is a subset of `1..=20`.
#[cfg(feature = "positions")]
pub const POSITIONS: Table<&[u8]> = open_embedded(&caniwin_tables::POSITIONS_20);

/// The built-in table of the distance of every position whose pool is a subset of `1..=20`. It
/// needs the feature `distances`.
///
/// It answers every query that a table of positions does, and answers [`Table::best_pick`] and
/// [`Table::analyze`] without search.
#[cfg(feature = "distances")]
pub const DISTANCES: Table<&[u8]> = open_embedded(&caniwin_tables::DISTANCES_20);

/// The built-in table of every opening up to m = 32.
#[cfg(feature = "openings")]
pub const OPENINGS: Table<&[u8]> = open_embedded(&caniwin_tables::OPENINGS_32);
