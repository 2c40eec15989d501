//! Turns a source into clean UTF-8 in whole characters, wherever its reads are cut.
//!
//! A judge sends ASCII with LF or CRLF, which is only looked at. The rest is rare, and gets plain
//! code.

use super::buffer::{Buffer, CHUNK};
use crate::{Error, Result};
use std::io::{ErrorKind, Read};

/// The most bytes of a character that can be waiting for the rest, in either encoding.
const LONGEST_PARTIAL: usize = 3;

/// Makes a unit of UTF-16 from its two bytes.
type ByteOrder = fn([u8; 2]) -> u16;

pub struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    /// How many more bytes the source is known to have, so that reading them cannot block.
    pub ready: u64,
    pub has_ended: bool,
    utf16: Option<ByteOrder>,
    /// Bytes that have been read, but whose meaning depends on the next ones.
    held: Vec<u8>,
    /// The last byte of the text so far.
    last: Option<u8>,
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        Decoder { source, ready: 0, has_ended: false, utf16: None, held: Vec::new(), last: None }
    }

    /// Reads once, and leaves the text in the spare space of `buffer`. Returns its length, which
    /// may be 0 before the end. The text has no byte-order mark, and its last line has an end.
    pub fn decode_next(&mut self, buffer: &mut Buffer) -> Result<usize> {
        let held = self.held.len();
        let spare = buffer.spare(held + CHUNK);
        spare[..held].copy_from_slice(&self.held);
        let count = match self.source.read(&mut spare[held..]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(0),
            result => result.map_err(Error::Read)?,
        };
        self.ready = self.ready.saturating_sub(count as u64);
        let raw = &spare[..held + count];
        match (self.last, raw) {
            (None, [0xff, 0xfe, ..]) => self.utf16 = Some(u16::from_le_bytes),
            (None, [0xfe, 0xff, ..]) => self.utf16 = Some(u16::from_be_bytes),
            _ => {}
        }

        let may_wait = if count == 0 { 0 } else { LONGEST_PARTIAL };
        let len = if let Some(unit) = self.utf16 {
            // The text before a fault goes out first, so the error does not depend on the reads.
            let units = raw.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
            let text: String =
                char::decode_utf16(units).take_while(Result::is_ok).flatten().collect();
            if text.is_empty() && raw.len() > may_wait {
                return Err(Error::InvalidUtf16.into());
            }
            self.held = raw[2 * text.encode_utf16().count()..].to_vec();
            buffer.spare(text.len()).copy_from_slice(text.as_bytes());
            text.len()
        } else {
            let whole = raw.len() - partial_character(raw).min(may_wait);
            self.held = raw[whole..].to_vec();
            whole
        };
        self.has_ended = count == 0;
        Ok(self.mend_edges(buffer.spare(len + 1), len))
    }

    /// Applies the rules that depend on earlier reads to `text[..len]`, and returns its new length.
    fn mend_edges(&mut self, text: &mut [u8], mut len: usize) -> usize {
        let skipped = match (self.last, &text[..len]) {
            // The byte-order mark.
            (None, [0xef, 0xbb, 0xbf, ..]) => 3,
            // A read's last CR gets its LF at once, so nobody waits for one that may not come.
            (Some(b'\r'), [b'\n', ..]) => 1,
            _ => 0,
        };
        if skipped > 0 {
            text.copy_within(skipped..len, 0);
            len -= skipped;
            self.last = Some(b'\n');
        }
        self.last = text[..len].last().copied().or(self.last);
        let ends_unfinished = self.has_ended && !matches!(self.last, None | Some(b'\r' | b'\n'));
        if ends_unfinished || text[..len].ends_with(b"\r") {
            text[len] = b'\n';
            len += 1;
        }
        len
    }
}

/// The length of the unfinished character that `raw` ends with, or 0.
///
/// The leading ones of a character's first byte are its length: `e2` is `1110 0010`, so `e2 80`
/// lacks a byte. That also holds back `fe` or `ff`, which may be half a byte-order mark.
fn partial_character(raw: &[u8]) -> usize {
    let tail = raw.iter().rev().take(LONGEST_PARTIAL).take_while(|byte| !byte.is_ascii());
    tail.zip(1..).find(|&(byte, len)| byte.leading_ones() as usize > len).map_or(0, |(_, len)| len)
}

/// Replaces a non-ASCII character by a byte throughout `text`, and returns the new length.
pub fn replace_character(text: &mut [u8], character: char, byte: u8) -> usize {
    let utf8 = character.to_string().into_bytes();
    let (first, last) = (utf8[0], utf8[utf8.len() - 1]);
    // The fold has no early exit, which lets it be vectorised.
    let ends = text.iter().zip(text.get(utf8.len() - 1..).unwrap_or_default());
    if !ends.fold(false, |any, (&a, &b)| any | (a == first) & (b == last)) {
        return text.len();
    }
    let mut len = 0;
    for at in 0..text.len() {
        text[len] = text[at];
        len += 1;
        if text[at] == last && text[..len].ends_with(&utf8) {
            len -= utf8.len() - 1;
            text[len - 1] = byte;
        }
    }
    len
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
