//! The owner of the text that has been read from the source, but not yet consumed.

use crate::simd::{BLOCK, before, is_separator, positions, window};

/// The size of a read. Half as much as a write saves page faults, and costs nothing that shows.
pub const CHUNK: usize = 32 * 1024;

/// The bytes on each side of the text, of any value, that fixed-width loads may touch.
const PADDING: usize = 2 * BLOCK;

/// This many bytes hold any `i128` in whole vectors. They fit the padding.
pub const TAIL: usize = 48;

/// Invariants:
/// - `bytes[start..end]` is the unread text, with at least `PADDING` bytes on each side.
/// - `bytes[start - 1]` is the last byte that was consumed, and at first an LF.
/// - Bit `i` of `separators` says that `bytes[scanned + i]` is one, in the unread text.
/// - `bytes[counted]` has been consumed, and is on `line`.
pub struct Buffer {
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    separators: u64,
    scanned: usize,
    line: Option<u64>,
    counted: usize,
}

/// Whether `byte` is the last of a line end.
#[inline]
pub fn ends_line(byte: u8, next: u8) -> bool {
    (byte == b'\n') | (byte == b'\r') & (next != b'\n')
}

impl Buffer {
    pub fn new() -> Self {
        // The usual leftover of a read fits in the extra block, so the buffer need not grow.
        let mut bytes = vec![0; PADDING + BLOCK + CHUNK + PADDING];
        bytes[PADDING - 1] = b'\n';
        Buffer {
            bytes,
            start: PADDING,
            end: PADDING,
            separators: 0,
            scanned: PADDING,
            line: Some(0),
            counted: PADDING - 1,
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// The same as `unread().get(offset)`, with fewer bounds checks.
    #[inline(always)]
    pub fn unread_byte(&self, offset: usize) -> Option<u8> {
        let at = self.start + offset;
        (at < self.end).then(|| self.bytes[at])
    }

    /// The unread text, and the padding after it.
    #[inline]
    pub fn padded(&self) -> &[u8] {
        &self.bytes[self.start..self.end + PADDING]
    }

    /// The `TAIL` bytes before `offset` in the unread text.
    #[inline]
    pub fn tail(&self, offset: usize) -> &[u8; TAIL] {
        window(&self.bytes, self.start + offset - TAIL)
    }

    #[inline]
    pub fn last_consumed(&self) -> u8 {
        self.bytes[self.start - 1]
    }

    /// The token of `len` bytes that has just been consumed, without the separator after it.
    #[inline]
    pub fn last_token(&self, len: usize) -> &[u8] {
        &self.bytes[self.start - 1 - len..self.start - 1]
    }

    /// As `last_token`, with `TAIL` bytes of padding before it, and a block of padding after it.
    #[inline]
    pub fn padded_last_token(&self, len: usize) -> &[u8] {
        &self.bytes[self.start - 1 - len - TAIL..self.start - 1 + BLOCK]
    }

    /// The line of the last byte that was consumed, counted from 1. No byte is counted twice.
    pub fn line_number(&mut self) -> Option<u64> {
        let line = self.line.as_mut()?;
        let text = &self.bytes[self.counted..self.start];
        // Sums that fit a byte can be made side by side in a vector.
        for (bytes, next) in text.chunks(3 * BLOCK).zip(text[1..].chunks(3 * BLOCK)) {
            let ends = bytes.iter().zip(next).map(|(&byte, &next)| u8::from(ends_line(byte, next)));
            *line += u64::from(ends.sum::<u8>());
        }
        self.counted = self.start - 1;
        self.line
    }

    /// Counting is nothing beside parsing, but would be a tenth of a rewriter's work.
    pub fn stop_counting_lines(&mut self) {
        self.line = None;
    }

    /// Moves past `len` bytes of the unread text, and returns them.
    #[inline]
    pub fn consume(&mut self, len: usize) -> &[u8] {
        assert!(len <= self.end - self.start);
        self.separators = 0;
        self.start += len;
        &self.bytes[self.start - len..self.start]
    }

    /// Consumes a blank that follows a line end, and lets it stand for that line end. So
    /// `last_consumed` still tells that no value has been read on this line.
    pub fn drop_indentation(&mut self) {
        self.line_number();
        self.consume(1);
        self.counted = self.start - 1;
        self.bytes[self.counted] = b'\n';
    }

    /// Consumes the next token, if it ends within a block and `convert` accepts it. That gets the
    /// `TAIL` bytes that end where the token ends, and the token's length.
    ///
    /// One scan serves all the tokens of a block, so none waits for the length of the one before.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn convert_short_token<T>(
        &mut self,
        convert: impl Fn(&[u8; TAIL], usize) -> Option<T>,
    ) -> Option<T> {
        loop {
            if self.separators == 0 {
                let block: &[u8; BLOCK] = window(&self.bytes, self.start);
                self.separators =
                    positions(|i| is_separator(block[i])) & before(self.end - self.start);
                self.scanned = self.start;
                if self.separators == 0 {
                    return None;
                }
            }
            let end = self.scanned + self.separators.trailing_zeros() as usize;
            // SAFETY: the separator at `end` lies in the unread text, which has padding before it.
            let tail = unsafe { self.bytes.get_unchecked(end - TAIL..end) };
            let value = match end - self.start {
                0 => None,
                len => Some(convert(window(tail, 0), len)?),
            };
            // This clears the lowest bit.
            self.separators &= self.separators - 1;
            self.start = end + 1;
            if value.is_some() {
                return value;
            }
        }
    }

    /// Consumes the next token, if it is short, is ASCII, and parses. A test of all the `TAIL`
    /// bytes at once is much faster than a check for UTF-8 that depends on the token's length.
    #[inline]
    #[allow(unsafe_code)]
    pub fn parse_ascii_token<T: std::str::FromStr>(&mut self) -> Option<T> {
        self.convert_short_token(|tail, len| {
            let token = tail.get(TAIL.checked_sub(len)?..).filter(|_| tail.is_ascii())?;
            // SAFETY: ASCII is valid UTF-8.
            T::from_str(unsafe { std::str::from_utf8_unchecked(token) }).ok()
        })
    }

    /// Consumes the next byte, if it is an ASCII character that is no separator.
    #[inline(always)]
    pub fn consume_ascii_character(&mut self) -> Option<char> {
        let byte = *self.unread().first().filter(|byte| byte.is_ascii_graphic())?;
        // It is no separator, so the mask of those stays right.
        self.start += 1;
        Some(byte.into())
    }

    /// Lets `edit` change the unread text in place, and keeps as many bytes as it returns.
    pub fn edit_unread(&mut self, edit: impl FnOnce(&mut [u8]) -> usize) {
        self.separators = 0;
        self.end = self.start + edit(&mut self.bytes[self.start..self.end]);
    }

    /// Moves the unread text to the front, so that the same memory serves the next read.
    pub fn discard_consumed(&mut self) {
        self.separators = 0;
        if self.start > PADDING {
            self.line_number();
            self.bytes.copy_within(self.start - 1..self.end, PADDING - 1);
            self.end -= self.start - PADDING;
            self.start = PADDING;
            self.counted = PADDING - 1;
        }
    }

    /// The `len` bytes after the unread text.
    pub fn spare(&mut self, len: usize) -> &mut [u8] {
        let end = self.end + len;
        self.bytes.resize(self.bytes.len().max(end + PADDING), 0);
        &mut self.bytes[self.end..end]
    }

    /// Adds the first `len` bytes of the spare space to the unread text.
    pub fn commit(&mut self, len: usize) {
        self.end += len;
    }
}
