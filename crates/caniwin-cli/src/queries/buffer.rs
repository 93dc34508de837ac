//! A buffer of decoded text, in which every line ends in LF.

use std::io::Read;

use super::error::{ErrorKind, ReadError};

/// The maximum length of a line, a table row, a title or a JSON object.
pub const MAX_ITEM_BYTES: usize = 1 << 20;
/// The size of one read. A chunk and the queries parsed from it fit in the CPU cache.
const CHUNK_BYTES: usize = 1 << 15;

/// Decodes UTF-8, or UTF-16 after a byte order mark. Invalid bytes become U+FFFD.
pub struct TextBuffer<'a> {
    /// `None` after the end of the input.
    source: Option<&'a mut dyn Read>,
    decoder: encoding_rs::Decoder,
    /// Whether the last decoded character was a CR, which may be the first half of a CRLF.
    ends_in_carriage_return: bool,
    text: String,
    /// The index in `text` of the first unread byte.
    cursor: usize,
    /// The number of consumed bytes that have been removed from the front of `text`.
    discarded_bytes: u64,
    line_number: u64,
}

impl<'a> TextBuffer<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self {
            source: Some(source),
            decoder: encoding_rs::UTF_8.new_decoder(),
            ends_in_carriage_return: false,
            text: String::new(),
            cursor: 0,
            discarded_bytes: 0,
            line_number: 1,
        }
    }

    /// Returns the unread text, cut off after the longest allowed item and its newline. The cut
    /// makes the limit independent of the sizes of the source's reads.
    #[inline]
    pub fn peek(&self) -> &str {
        let unread = &self.text[self.cursor..];
        if unread.len() <= MAX_ITEM_BYTES {
            return unread;
        }
        &unread[..unread.floor_char_boundary(MAX_ITEM_BYTES + 1)]
    }

    /// Returns the rest of the current line without its newline, if all of it is buffered.
    #[inline]
    pub fn peek_line(&self) -> Option<&str> {
        let unread = self.peek();
        Some(&unread[..memchr::memchr(b'\n', unread.as_bytes())?])
    }

    /// Returns the 1-based line number of the first unread byte.
    pub fn line_number(&self) -> u64 {
        self.line_number
    }

    /// Returns the total number of bytes consumed.
    pub fn offset(&self) -> u64 {
        self.discarded_bytes + self.cursor as u64
    }

    #[inline]
    pub fn consume(&mut self, byte_count: usize) {
        let consumed = &self.text.as_bytes()[self.cursor..][..byte_count];
        // Most items are a few bytes long, for which this loop is faster than `memchr`.
        let newline_count: u32 = consumed.iter().map(|&byte| u32::from(byte == b'\n')).sum();
        self.consume_counted(byte_count, newline_count.into());
    }

    /// Consumes `byte_count` bytes that the caller knows to contain `newline_count` newlines.
    #[inline]
    pub fn consume_counted(&mut self, byte_count: usize, newline_count: u64) {
        self.cursor += byte_count;
        self.line_number += newline_count;
    }

    /// Reads once from the source. Returns `false` if the input has already ended. The end of the
    /// input appends a newline, which terminates the last line.
    ///
    /// # Errors
    ///
    /// Fails if the source fails, or if more than [`MAX_ITEM_BYTES`] are already unread.
    pub fn fill(&mut self) -> Result<bool, ReadError> {
        if self.text.len() - self.cursor > MAX_ITEM_BYTES {
            return Err(ErrorKind::ItemTooLong.at_line(self.line_number).into());
        }
        let Some(source) = &mut self.source else { return Ok(false) };
        let mut chunk = [0; CHUNK_BYTES];
        let byte_count = source.read(&mut chunk)?;
        let is_last_chunk = byte_count == 0;

        // A byte decodes to at most 3 bytes, and the decoder holds back at most 3 from the previous
        // chunk. With this capacity it consumes the whole chunk, so its status is not needed.
        let mut decoded = String::with_capacity(4 * (byte_count + 4));
        let _ = self.decoder.decode_to_string(&chunk[..byte_count], &mut decoded, is_last_chunk);
        if self.ends_in_carriage_return || decoded.contains('\r') {
            decoded = self.normalize_line_endings(decoded);
        }

        self.text.drain(..self.cursor);
        self.discarded_bytes += self.cursor as u64;
        self.cursor = 0;
        self.text.push_str(&decoded);
        if is_last_chunk {
            self.text.push('\n');
            self.source = None;
        }
        Ok(true)
    }

    /// Replaces each CR and CRLF with LF. The loop is branch-free, because line lengths are
    /// unpredictable.
    fn normalize_line_endings(&mut self, text: String) -> String {
        let mut bytes = text.into_bytes();
        let mut output_length = 0;
        let mut follows_carriage_return = self.ends_in_carriage_return;
        for index in 0..bytes.len() {
            let byte = bytes[index];
            bytes[output_length] = if byte == b'\r' { b'\n' } else { byte };
            let is_kept = !follows_carriage_return | (byte != b'\n');
            output_length += usize::from(is_kept);
            follows_carriage_return = byte == b'\r';
        }
        bytes.truncate(output_length);
        self.ends_in_carriage_return = follows_carriage_return;
        String::from_utf8(bytes).expect("only ASCII bytes were replaced or removed")
    }
}

#[cfg(test)]
mod tests {
    use std::{assert_matches, io};

    use super::*;

    fn decode_all(mut source: impl Read) -> String {
        let mut buffer = TextBuffer::new(&mut source);
        while buffer.fill().unwrap() {}
        buffer.peek().to_owned()
    }

    #[test]
    fn decoding_is_independent_of_chunk_boundaries() {
        let text = "\u{FEFF}é\r\nb\rc\n\r\nd";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            for index in 0..=bytes.len() {
                let (first, second) = bytes.split_at(index);
                assert_eq!(decode_all(first.chain(second)), "é\nb\nc\n\nd\n", "split at {index}");
            }
        }
    }

    #[test]
    fn invalid_utf8_becomes_replacement_characters() {
        let decoded = decode_all(&[0xE9; CHUNK_BYTES][..]);
        assert_eq!(decoded, "\u{FFFD}".repeat(CHUNK_BYTES) + "\n");
    }

    #[test]
    fn consume_tracks_line_number_and_offset_across_fills() {
        let mut source = b"a\nb\nc".chain(&b"d\n"[..]);
        let mut buffer = TextBuffer::new(&mut source);
        buffer.fill().unwrap();
        buffer.consume(4);
        assert_eq!(buffer.peek_line(), None);
        buffer.fill().unwrap();
        assert_eq!(buffer.peek_line(), Some("cd"));
        assert_eq!((buffer.line_number(), buffer.offset()), (3, 4));
    }

    #[test]
    fn fill_fails_when_unread_text_exceeds_the_limit() {
        let mut source = io::repeat(b'1');
        let mut buffer = TextBuffer::new(&mut source);
        while buffer.peek().len() <= MAX_ITEM_BYTES {
            buffer.fill().unwrap();
        }
        assert_matches!(buffer.fill(), Err(ReadError::Parse(_)));
    }
}
