//! The owner of the text that has been read from the source, but not yet consumed.

use crate::output::buffer::CHUNK;
use crate::simd::backend::Backend;
use crate::simd::block::{BLOCK, count_line_ends, is_separator, window};
use crate::simd::mask::Mask;

/// The bytes on each side of the text, of any value, that fixed-width loads and stores may touch.
///
/// After the text, cleaning needs the most: it moves the text up by two blocks, and then looks at
/// two blocks from the last byte on. Before the text, [`ShortToken::tail`] needs `TAIL` bytes.
pub const PADDING: usize = 4 * BLOCK;

/// Enough for the digits of any `u64`, in whole words.
pub const TAIL: usize = 24;

// An assertion in the form that rustc 1.56 can evaluate.
const _: [(); 1] = [(); (TAIL <= PADDING) as usize];

/// Invariants:
/// - `bytes[start..end]` is the unread text, with at least `PADDING` bytes on each side.
/// - `bytes[start - 1]` is the last byte that was consumed, and at first an LF.
/// - `separators` holds the next separators of the unread text, as positions after `scanned`.
pub struct Buffer {
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    separators: Mask,
    scanned: usize,
    /// The number of line ends in the text that has been discarded, while they are counted.
    discarded_lines: Option<u64>,
}

/// A token that is shorter than a block, and may be empty.
pub struct ShortToken<'a> {
    pub text: &'a [u8],
    /// The bytes that end where the token ends.
    pub tail: &'a [u8; TAIL],
}

impl Buffer {
    pub fn new() -> Self {
        // The usual leftover of a read fits in the extra block, so the buffer need not grow.
        let mut bytes = vec![0; PADDING + BLOCK + CHUNK + PADDING];
        bytes[PADDING - 1] = b'\n';
        let (start, end) = (PADDING, PADDING);
        Buffer {
            bytes,
            start,
            end,
            separators: Mask::EMPTY,
            scanned: start,
            discarded_lines: Some(0),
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

    #[inline(always)]
    pub fn last_consumed(&self) -> u8 {
        self.bytes[self.start - 1]
    }

    /// The line of the last byte that was consumed, counted from 1.
    pub fn line_number(&self) -> Option<u64> {
        Some(self.discarded_lines? + count_line_ends(&self.bytes[PADDING - 1..self.start - 1]))
    }

    /// Counting is nothing beside parsing, but would be a tenth of a rewriter's work.
    pub fn stop_counting_lines(&mut self) {
        self.discarded_lines = None;
    }

    /// Moves past `len` bytes of the unread text, and gives them.
    #[inline(always)]
    pub fn consume(&mut self, len: usize) -> &[u8] {
        assert!(len <= self.end - self.start);
        self.separators = Mask::EMPTY;
        self.start += len;
        &self.bytes[self.start - len..self.start]
    }

    /// Whether there is a separator within a block. One scan serves all the tokens of that block,
    /// so that none has to wait for the length of the one before.
    #[inline(always)]
    pub fn has_short_token(&mut self) -> bool {
        if self.separators.is_empty() {
            let block: &[u8; BLOCK] = window(&self.bytes, self.start);
            let separators = Backend::BASELINE.mask(|i| is_separator(block[i]));
            self.separators = separators & Mask::before(self.end - self.start);
            self.scanned = self.start;
        }
        !self.separators.is_empty()
    }

    /// Consumes the text through the next separator, if that is within a block.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn consume_short_token(&mut self) -> Option<ShortToken<'_>> {
        if !self.has_short_token() {
            return None;
        }
        let (start, end) = (self.start, self.scanned + self.separators.pop_first());
        debug_assert!((start..self.end).contains(&end));
        self.start = end + 1;
        // SAFETY: the separator at `end` lies in the unread text, which has padding before it.
        let (text, tail) = unsafe {
            (self.bytes.get_unchecked(start..end), self.bytes.get_unchecked(end - TAIL..end))
        };
        Some(ShortToken { text, tail: window(tail, 0) })
    }

    /// Undoes `consume_short_token`, whose token had `len` bytes.
    pub fn put_back(&mut self, len: usize) {
        assert!(len < self.start - PADDING);
        self.separators = Mask::EMPTY;
        self.start -= len + 1;
    }

    /// Cuts the unread text to at most `len` bytes. What is cut off becomes spare space.
    pub fn truncate(&mut self, len: usize) {
        self.separators = Mask::EMPTY;
        self.end = self.end.min(self.start + len);
    }

    /// Moves the unread text to the front, so that the same memory serves again.
    pub fn discard_consumed(&mut self) {
        if self.start > PADDING {
            self.discarded_lines = self.line_number();
            self.bytes.copy_within(self.start - 1..self.end, PADDING - 1);
            self.separators = Mask::EMPTY;
            self.end -= self.start - PADDING;
            self.start = PADDING;
        }
    }

    /// The `len` bytes after the unread text, and the padding after them.
    pub fn spare(&mut self, len: usize) -> &mut [u8] {
        let end = self.end + len + PADDING;
        if self.bytes.len() < end {
            self.bytes.resize(end, 0);
        }
        &mut self.bytes[self.end..end]
    }

    /// Adds the first `len` bytes of the spare space to the unread text.
    pub fn commit(&mut self, len: usize) {
        assert!(self.end + len + PADDING <= self.bytes.len());
        self.end += len;
    }
}
