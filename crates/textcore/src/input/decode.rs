//! Turns a source into UTF-8 in whole characters, wherever its reads are cut.

use crate::error::{Error, Result};
use crate::input::buffer::Buffer;
use crate::output::buffer::CHUNK;
use std::char::decode_utf16;
use std::io::{ErrorKind, Read};

/// The most bytes of a character that can be waiting for the rest, in either encoding.
const LONGEST_PARTIAL_CHARACTER: usize = 3;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16LittleEndian,
    Utf16BigEndian,
}

pub struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    encoding: Encoding,
    /// Bytes that have been read, but whose meaning depends on the next ones.
    held: Vec<u8>,
    /// The last byte of the text so far.
    last: Option<u8>,
    bytes_read: u64,
    has_ended: bool,
}

impl<'a> Decoder<'a> {
    pub fn new(source: impl Read + 'a) -> Self {
        let source = Box::new(source);
        Decoder {
            source,
            encoding: Encoding::Utf8,
            held: Vec::new(),
            last: None,
            bytes_read: 0,
            has_ended: false,
        }
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Reads once, and leaves the text in the spare space of `buffer`. Gives its length, which may
    /// be 0 before the end. The text has no byte-order mark, and its last line has an end.
    pub fn decode_next(&mut self, buffer: &mut Buffer) -> Result<usize> {
        let held = self.held.len();
        let spare = buffer.spare(held + CHUNK);
        spare[..held].copy_from_slice(&self.held);
        let count = match self.source.read(&mut spare[held..held + CHUNK]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(0),
            result => result.map_err(Error::Read)?,
        };
        self.bytes_read += count as u64;
        let (raw, at_end) = (&spare[..held + count], count == 0);
        if self.last.is_none() {
            self.encoding = encoding_of(raw);
        }
        let len = match self.encoding {
            Encoding::Utf8 => {
                let whole = raw.len() - if at_end { 0 } else { partial_character(raw) };
                self.held = raw[whole..].to_vec();
                whole
            }
            Encoding::Utf16LittleEndian | Encoding::Utf16BigEndian => {
                let text = self.convert_utf16(raw, at_end)?;
                buffer.spare(text.len())[..text.len()].copy_from_slice(text.as_bytes());
                text.len()
            }
        };
        self.has_ended = at_end;
        Ok(self.mend_edges(buffer.spare(len + 1), len))
    }

    /// The text before any fault goes out first, so the error comes at the same place however the
    /// reads are cut.
    fn convert_utf16(&mut self, raw: &[u8], at_end: bool) -> Result<String> {
        let units = raw.chunks_exact(2).map(|pair| match self.encoding {
            Encoding::Utf16BigEndian => u16::from_be_bytes([pair[0], pair[1]]),
            _ => u16::from_le_bytes([pair[0], pair[1]]),
        });
        let text: String = decode_utf16(units).take_while(Result::is_ok).flatten().collect();
        let may_wait = if at_end { 0 } else { LONGEST_PARTIAL_CHARACTER };
        if text.is_empty() && raw.len() > may_wait {
            return Err(Error::InvalidUtf16.into());
        }
        self.held = raw[2 * text.encode_utf16().count()..].to_vec();
        Ok(text)
    }

    /// Applies the rules that depend on earlier reads to `text[..len]`, and gives its new length.
    fn mend_edges(&mut self, text: &mut [u8], mut len: usize) -> usize {
        let skipped = match (self.last, &text[..len]) {
            // The byte-order mark.
            (None, [0xef, 0xbb, 0xbf, ..]) => 3,
            // A CR counts as a line end at once, so that nobody waits for an LF that may not come.
            (Some(b'\r'), [b'\n', ..]) => 1,
            _ => 0,
        };
        if skipped > 0 {
            text.copy_within(skipped..len, 0);
            len -= skipped;
            self.last = Some(b'\n');
        }
        self.last = text[..len].last().copied().or(self.last);
        if self.has_ended && !matches!(self.last, None | Some(b'\r') | Some(b'\n')) {
            text[len] = b'\n';
            len += 1;
        }
        len
    }
}

/// What the byte-order mark at the start of the input says.
fn encoding_of(start: &[u8]) -> Encoding {
    match start {
        [0xff, 0xfe, ..] => Encoding::Utf16LittleEndian,
        [0xfe, 0xff, ..] => Encoding::Utf16BigEndian,
        _ => Encoding::Utf8,
    }
}

/// The length of the unfinished character that `raw` ends with, or 0.
///
/// The leading ones of a character's first byte are its length: `e2` is `1110 0010`, so `e2 80`
/// lacks a byte. That also holds back `fe` or `ff`, which may be half a byte-order mark.
fn partial_character(raw: &[u8]) -> usize {
    let tail = raw.iter().rev().take(LONGEST_PARTIAL_CHARACTER);
    for (byte, len) in tail.take_while(|byte| !byte.is_ascii()).zip(1..) {
        if byte.leading_ones() as usize > len {
            return len;
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::partial_character;

    #[test]
    fn a_cut_holds_back_just_the_unfinished_character() {
        let text = "a\u{e9}\u{201c}\u{1f980}\u{1f980}b\u{e9}\u{e9}";
        for cut in 0..=text.len() {
            let boundary = (0..=cut).rfind(|&at| text.is_char_boundary(at)).unwrap();
            assert_eq!(partial_character(&text.as_bytes()[..cut]), cut - boundary);
        }
    }
}
