//! Reads, validates and writes a table's header.

use twox_hash::XxHash64;

use super::format::{HEADER_LEN, Layout, MAGIC, TrieLevel, VERSION};
use crate::{FormatError, Kind};

/// The header's fields after the magic number, in file order.
pub(super) struct Header {
    version: u16,
    kind: u8,
    max: u8,
    body_len: u64,
    levels: [TrieLevel; 4],
    checksum: u64,
}

impl Header {
    /// Decodes the fields without validating them. This is a `const fn`, and not bincode, so that
    /// the built-in tables are opened at compile time by the code that opens files.
    pub(super) const fn decode(header_bytes: &[u8; HEADER_LEN]) -> Self {
        let (_, mut fields) = header_bytes.split_at(MAGIC.len());
        let unread = &mut fields;
        Self {
            version: u16::from_le_bytes(take_bytes(unread)),
            kind: u8::from_le_bytes(take_bytes(unread)),
            max: u8::from_le_bytes(take_bytes(unread)),
            body_len: u64::from_le_bytes(take_bytes(unread)),
            levels: [
                take_level(unread),
                take_level(unread),
                take_level(unread),
                take_level(unread),
            ],
            checksum: u64::from_le_bytes(take_bytes(unread)),
        }
    }

    /// Returns the unvalidated layout, or `None` if the `kind` byte is unknown.
    pub(super) const fn to_layout(&self) -> Option<Layout> {
        let kind = match self.kind {
            0 => Kind::Openings,
            1 => Kind::Positions,
            2 => Kind::Distances,
            _ => return None,
        };
        Some(Layout { kind, max: self.max, levels: self.levels })
    }

    /// Decodes the header at the start of `table_bytes`, after checking its magic number and that
    /// its version is supported.
    fn read(table_bytes: &[u8]) -> Result<Self, FormatError> {
        if table_bytes.is_empty() {
            return Err(FormatError::Empty);
        }
        // A prefix of the magic number passes this check, and is reported as truncated below.
        if table_bytes.iter().zip(MAGIC).any(|(&found, expected)| found != expected) {
            return Err(FormatError::Foreign);
        }
        // Only the magic number and the version have a fixed offset in future versions, so the
        // version is checked before the header's length.
        if let Some(&version_bytes) = table_bytes.get(MAGIC.len()..).and_then(<[u8]>::first_chunk)
            && let version = u16::from_le_bytes(version_bytes)
            && version > VERSION
        {
            return Err(FormatError::Newer(version));
        }
        let header_bytes = table_bytes.first_chunk().ok_or(FormatError::Truncated {
            expected: HEADER_LEN as u64,
            found: table_bytes.len() as u64,
        })?;
        Ok(Self::decode(header_bytes))
    }
}

/// Removes the first `N` bytes from `unread` and returns them.
#[expect(clippy::unwrap_used, reason = "the sizes of the fields add up to `HEADER_LEN`")]
const fn take_bytes<const N: usize>(unread: &mut &[u8]) -> [u8; N] {
    let (field, rest) = unread.split_first_chunk().unwrap();
    *unread = rest;
    *field
}

const fn take_level(unread: &mut &[u8]) -> TrieLevel {
    TrieLevel {
        index_bits: u8::from_le_bytes(take_bytes(unread)),
        entry_bits: u8::from_le_bytes(take_bytes(unread)),
        node_count: u32::from_le_bytes(take_bytes(unread)),
    }
}

/// Validates the header of `table_bytes` and their length, in constant time, and returns the layout.
pub(super) fn parse_layout(table_bytes: &[u8]) -> Result<Layout, FormatError> {
    let header = Header::read(table_bytes)?;
    let layout = header.to_layout().ok_or(FormatError::Header)?;
    if header.version != layout.kind.format_version() || layout.body_len() != Some(header.body_len)
    {
        return Err(FormatError::Header);
    }

    let expected = HEADER_LEN as u64 + header.body_len;
    let found = table_bytes.len() as u64;
    if found < expected {
        return Err(FormatError::Truncated { expected, found });
    }
    if found > expected {
        return Err(FormatError::Trailing(found - expected));
    }
    Ok(layout)
}

/// Compares the checksum of `table_bytes` with the checksum in their header.
pub(super) fn verify_checksum(table_bytes: &[u8]) -> Result<(), FormatError> {
    let expected = Header::read(table_bytes)?.checksum;
    let found = compute_checksum(table_bytes);
    if found == expected { Ok(()) } else { Err(FormatError::Checksum { expected, found }) }
}

/// Hashes all of `table_bytes` except the header's last field, which stores the result.
fn compute_checksum(table_bytes: &[u8]) -> u64 {
    let header_fields = table_bytes.get(..HEADER_LEN - size_of::<u64>()).unwrap_or_default();
    let body = table_bytes.get(HEADER_LEN..).unwrap_or_default();
    let header_hash = XxHash64::oneshot(0, header_fields);
    XxHash64::oneshot(header_hash, body)
}

#[cfg(feature = "_write")]
mod writer {
    use serde::ser::{Serialize, SerializeStruct, Serializer};

    use super::{FormatError, Header, Layout, MAGIC, compute_checksum, parse_layout};

    // Not derived, so that `cargo xtask` compiles no procedural macro.
    impl Serialize for Header {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let levels =
                self.levels.map(|level| (level.index_bits, level.entry_bits, level.node_count));
            let mut fields = serializer.serialize_struct("Header", 7)?;
            fields.serialize_field("magic", &MAGIC)?;
            fields.serialize_field("version", &self.version)?;
            fields.serialize_field("kind", &self.kind)?;
            fields.serialize_field("max", &self.max)?;
            fields.serialize_field("body_len", &self.body_len)?;
            fields.serialize_field("levels", &levels)?;
            fields.serialize_field("checksum", &self.checksum)?;
            fields.end()
        }
    }

    impl Header {
        fn encode_into(&self, table_bytes: &mut [u8]) -> Result<(), FormatError> {
            let config = bincode::config::standard().with_little_endian().with_fixed_int_encoding();
            bincode::serde::encode_into_slice(self, table_bytes, config)
                .or(Err(FormatError::Header))?;
            Ok(())
        }
    }

    impl Layout {
        /// Writes the header, with its checksum, into the first `HEADER_LEN` bytes of
        /// `table_bytes`. The body must already be complete.
        ///
        /// # Errors
        ///
        /// Fails if the layout is invalid, or if the length of `table_bytes` does not match it.
        pub fn write_header(&self, table_bytes: &mut [u8]) -> Result<(), FormatError> {
            let mut header = Header {
                version: self.kind.format_version(),
                kind: self.kind as u8,
                max: self.max,
                body_len: self.body_len().ok_or(FormatError::Header)?,
                levels: self.levels,
                checksum: 0,
            };
            // The checksum covers the other fields, so they are written first.
            header.encode_into(table_bytes)?;
            header.checksum = compute_checksum(table_bytes);
            header.encode_into(table_bytes)?;
            parse_layout(table_bytes)?;
            Ok(())
        }
    }
}
