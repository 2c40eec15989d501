//! The owner of the text that has been read from the source, but not yet consumed.

use crate::simd::{BLOCK, CHUNK, Mask, is_separator, window};

/// The bytes on each side of the text, of any value, that fixed-width loads may touch.
const PADDING: usize = 2 * BLOCK;

/// Invariants:
/// - `bytes[start..end]` is the unread text, with at least `PADDING` bytes on each side.
/// - `bytes[start - 1]` is the last byte that was consumed, and at first an LF.
/// - `separators` holds the next separators of the unread text, as positions after `scanned`.
/// - `bytes[counted]` has been consumed, and is on `line`.
pub struct Buffer {
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    separators: Mask,
    scanned: usize,
    line: Option<u64>,
    counted: usize,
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
            separators: Mask::EMPTY,
            scanned: PADDING,
            line: Some(0),
            counted: PADDING - 1,
        }
    }

    #[inline(always)]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// The unread text, and the padding after it.
    #[inline(always)]
    pub fn padded(&self) -> &[u8] {
        &self.bytes[self.start..self.end + PADDING]
    }

    #[inline]
    pub fn last_consumed(&self) -> u8 {
        self.bytes[self.start - 1]
    }

    /// The line of the last byte that was consumed, counted from 1. No byte is counted twice.
    pub fn line_number(&mut self) -> Option<u64> {
        let line = self.line.as_mut()?;
        // Sums that fit a byte can be made side by side in a vector.
        for part in self.bytes[self.counted..self.start - 1].chunks(3 * BLOCK) {
            *line += u64::from(part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>());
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
        self.separators = Mask::EMPTY;
        self.start += len;
        &self.bytes[self.start - len..self.start]
    }

    /// Consumes the next token, if it ends within a block and `convert` accepts it. That gets the
    /// `N` bytes that end where the token ends, and the token's length.
    ///
    /// One scan serves all the tokens of a block, so none waits for the length of the one before.
    #[inline(always)]
    pub fn convert_short_token<T, const N: usize>(
        &mut self,
        convert: impl Fn(&[u8; N], usize) -> Option<T>,
    ) -> Option<T> {
        let mut value = None;
        while value.is_none() {
            if self.separators.is_empty() {
                let block: &[u8; BLOCK] = window(&self.bytes, self.start);
                let unread = Mask::before(self.end - self.start);
                self.separators = Mask::of(|i| is_separator(block[i])) & unread;
                self.scanned = self.start;
            }
            let end = self.scanned + self.separators.first()?;
            if end > self.start {
                value = Some(convert(window(&self.bytes, end - N), end - self.start)?);
            }
            self.separators.pop_first();
            self.start = end + 1;
        }
        value
    }

    /// Lets `edit` change the unread text in place, and keeps as many bytes as it returns.
    pub fn edit_unread(&mut self, edit: impl FnOnce(&mut [u8]) -> usize) {
        self.separators = Mask::EMPTY;
        self.end = self.start + edit(&mut self.bytes[self.start..self.end]);
    }

    /// Moves the unread text to the front, so that the same memory serves again.
    pub fn discard_consumed(&mut self) {
        if self.start > PADDING {
            self.line_number();
            self.bytes.copy_within(self.start - 1..self.end, PADDING - 1);
            self.end -= self.start - PADDING;
            self.start = PADDING;
            self.separators = Mask::EMPTY;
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
