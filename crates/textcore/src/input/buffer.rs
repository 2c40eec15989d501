//! The owner of the text that has been read from the source, but not yet consumed.
//!
//! The text stays as it came, CRs included. An *offset* counts from the start of the unread text,
//! and stays right when more is read. A *position* counts from the start of the buffer.

use crate::simd::{BLOCK, Cpu, before, is_line_end, is_separator, positions, window};
use crate::{Output, Result};
use std::io::{ErrorKind, Read};
use std::{cell::RefCell, mem::replace, num::NonZeroU64, rc::Rc};

/// The size of a read. Half as much as a write saves page faults, and costs nothing that shows.
const CHUNK: usize = 32 * 1024;

/// The bytes on each side of the text that loads of up to two blocks may touch.
const PADDING: usize = 128;

/// This much consumed text may stay, so that a source of short lines need not move it at each.
const SLACK: usize = 1024;

pub const NO_BREAK_SPACE: &[u8] = b"\xc2\xa0";
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// The bytes that end where a short token ends.
pub type Tail = [u8; BLOCK];

/// The characters that the source replaces: the bytes of each, and the byte that they are read as.
pub type Aliases = Rc<RefCell<Vec<(Vec<u8>, u8)>>>;

/// Invariants:
/// - `bytes[start..end]` is the unread text, with at least `PADDING` bytes on each side.
/// - `bytes[start - 1]` is the last byte that was consumed, and at first an LF.
/// - Each of `edges` lies within the unread text.
#[derive(Default)]
pub struct Reader<'a> {
    /// It is dropped at its end, since a terminal would wait again.
    source: Option<Box<dyn Read + 'a>>,
    /// This output is flushed before each read, so that a question goes out before we wait.
    tied: Option<Output<'a>>,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// Bit `i` says that a token starts or ends at position `scanned + i`, in the unread text.
    edges: u64,
    scanned: usize,
    /// The unread text has no token before this position.
    next_token: usize,
    /// Where the read began that would give back what it has consumed if it failed.
    mark: Option<usize>,
    /// The number of the line that position `counted` is on. Rewriters do not count lines.
    line: Option<usize>,
    counted: usize,
    has_begun: bool,
    aliases: Aliases,
    avoids_avx2: bool,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + 'a, tied: Option<Output<'a>>) -> Self {
        Reader {
            source: Some(Box::new(source)),
            tied,
            // The spare room lets a short token wait for the next read without a new allocation.
            bytes: vec![b'\n'; CHUNK + 2 * SLACK],
            start: PADDING,
            end: PADDING,
            line: Some(1),
            counted: PADDING,
            ..Reader::default()
        }
    }

    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// The unread text, and the padding after it.
    pub fn padded(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// The same, after a block of what has come before.
    pub fn surrounded(&self) -> &[u8] {
        &self.bytes[self.start - BLOCK..]
    }

    /// This changes whenever something is consumed.
    pub fn position(&self) -> usize {
        self.start
    }

    pub fn last_consumed(&self) -> u8 {
        self.bytes[self.start - 1]
    }

    /// Moves past `len` bytes of the unread text.
    pub fn consume(&mut self, len: usize) {
        self.move_to(self.start + len);
    }

    fn move_to(&mut self, position: usize) {
        self.start = position;
        self.edges = 0;
    }

    /// Keeps the text from here on in the buffer, if that `is_wanted`.
    pub fn set_mark(&mut self, is_wanted: bool) {
        self.mark = is_wanted.then(|| self.start);
    }

    /// Lets go of that text. If it `goes_back`, the text is unread again.
    pub fn clear_mark(&mut self, goes_back: bool) {
        if let (Some(mark), true) = (self.mark.take(), goes_back) {
            self.move_to(mark);
        }
    }

    /// Consumes the next token if it ends within a block, and `convert` makes a value of its tail
    /// and its length. That must refuse a token that may hold a no-break space.
    ///
    /// One scan serves all the tokens of a block, so none waits for the length of the one before.
    ///
    /// ```text
    /// text   ·12··345↵6
    /// edges  .1.1.1..11   each token takes two of them
    /// ```
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn short_token<T>(&mut self, convert: impl FnOnce(&Tail, usize) -> Option<T>) -> Option<T> {
        let later = NonZeroU64::new(without_first(self.edges)).or_else(|| self.scan_edges())?;
        let (start, end) = (self.edges.trailing_zeros() as usize, later.trailing_zeros() as usize);
        // SAFETY: an edge lies within the unread text, which has more than a block before it.
        let tail = unsafe { &*self.bytes.as_ptr().add(self.scanned + end - BLOCK).cast() };
        let value = convert(tail, end - start)?;
        self.start = self.scanned + end;
        self.edges = without_first(later.get());
        Some(value)
    }

    /// Returns the edges after the first, unless the block has no whole token.
    #[inline(always)]
    fn scan_edges(&mut self) -> Option<NonZeroU64> {
        let block: &[u8; BLOCK] = window(&self.bytes, self.start);
        let tokens = !positions(|i| is_separator(block[i]));
        self.edges = (tokens ^ tokens << 1) & before(self.end - self.start);
        self.scanned = self.start;
        NonZeroU64::new(without_first(self.edges))
    }

    /// Whether the last scan has seen another token. An edge may also start a no-break space.
    #[inline]
    pub fn has_seen_token(&self) -> bool {
        self.edges != 0
            && self.bytes[self.scanned + self.edges.trailing_zeros() as usize].is_ascii()
    }

    /// The length of the blank or the half of a line end that stands at `offset`, or else 0.
    pub fn separator_len(&mut self, offset: usize) -> Result<usize> {
        Ok(match self.byte(offset)? {
            Some(byte) if is_separator(byte) => 1,
            Some(0xc2) if self.byte(offset + 1)? == Some(0xa0) => NO_BREAK_SPACE.len(),
            _ => 0,
        })
    }

    /// The offset of the next token, or else of the end of the input.
    pub fn token_start(&mut self) -> Result<usize> {
        let mut offset = self.next_token.saturating_sub(self.start);
        while let len @ 1..=2 = self.separator_len(offset)? {
            offset += len;
        }
        // This keeps a loop that asks before each of many empty lines linear. It must stay true if
        // a read gives back what it has consumed.
        if self.kept() == self.start {
            self.next_token = self.start + offset;
        }
        Ok(offset)
    }

    /// The position from which the text is still needed.
    fn kept(&self) -> usize {
        self.mark.unwrap_or(self.start)
    }

    /// The byte at `offset`, which is read if need be, or `None` if the input ends before it.
    #[inline(always)]
    pub fn byte(&mut self, offset: usize) -> Result<Option<u8>> {
        let is_there = self.start + offset < self.end || self.read_through(offset)?;
        Ok(is_there.then(|| self.bytes[self.start + offset]))
    }

    #[cold]
    fn read_through(&mut self, offset: usize) -> Result<bool> {
        if offset > 64 << 20 {
            return Err("a line or a token is longer than 64 MiB".into());
        }
        while self.start + offset >= self.end && self.source.is_some() {
            // With less consumed text than this, `refill` drops none, so its lines can wait.
            if self.start > SLACK {
                self.line_at(self.kept());
            }
            self.refill()?;
        }
        Ok(self.start + offset < self.end)
    }

    /// Reads once, and adds whatever came to the unread text. Returns false if the input had ended.
    ///
    /// The consumed text may be dropped, so its lines must have been counted.
    #[cold]
    pub fn refill(&mut self) -> Result<bool> {
        if self.source.is_none() {
            return Ok(false);
        }
        self.tied.as_mut().map_or(Ok(()), Output::flush)?;
        self.make_room();
        let room = &mut self.bytes[self.end..][..CHUNK];
        match self.source.as_mut().map_or(Ok(0), |source| source.read(room)) {
            Ok(0) => {
                self.source = None;
                // The last line gets the end that it may lack.
                self.bytes[self.end] = b'\n';
                self.end += usize::from(!is_line_end(self.bytes[self.end - 1]));
            }
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            Err(error) => return Err(format!("cannot read the input: {}", error).into()),
        }
        if !replace(&mut self.has_begun, true) {
            // A read may end within the mark, so this reads on while the text may still become one.
            while BYTE_ORDER_MARK[..2].starts_with(self.unread()) && self.refill()? {}
            if self.unread().starts_with(BYTE_ORDER_MARK) {
                self.bytes.copy_within(PADDING + 3..self.end, PADDING);
                self.end -= 3;
            }
        }
        Ok(true)
    }

    /// Moves the text that is still needed to the front. The same memory serves each read, because
    /// page faults cost more than the work.
    fn make_room(&mut self) {
        let gap = self.kept() - PADDING;
        if gap > SLACK {
            self.bytes.copy_within(PADDING + gap - 1..self.end, PADDING - 1);
            self.move_to(self.start - gap);
            self.end -= gap;
            self.next_token = 0;
            self.mark = self.mark.and(Some(PADDING));
            self.counted = PADDING;
        }
        self.bytes.resize(self.bytes.len().max(self.end + CHUNK + PADDING), 0);
    }

    /// The number of the line that `offset` is on, if lines are counted.
    pub fn line_of(&mut self, offset: usize) -> Option<usize> {
        self.line_at(self.start + offset)
    }

    /// The same for a position. It counts only from the last such position.
    fn line_at(&mut self, position: usize) -> Option<usize> {
        let (line, last) = (self.line?, replace(&mut self.counted, position));
        let count = count_line_ends(&self.bytes[last.min(position) - 1..last.max(position)]);
        self.line = Some(if position < last { line - count } else { line + count });
        self.line
    }

    /// Counting lines is nothing beside parsing, but would be a tenth of a rewriter's work.
    pub fn stop_counting_lines(&mut self) {
        self.line = None;
    }

    /// The CPU to run a rewriter on.
    pub fn cpu(&self) -> Cpu {
        Cpu::detect_if(!self.avoids_avx2)
    }

    pub fn avoiding_avx2(self, avoids_avx2: bool) -> Self {
        Reader { avoids_avx2, ..self }
    }

    pub fn aliases(&self) -> Aliases {
        self.aliases.clone()
    }

    /// Puts another source in front of the one that there is, unless that has ended.
    pub fn wrap_source<R: Read + 'a>(
        &mut self,
        wrap: impl FnOnce(&mut Self, Box<dyn Read + 'a>) -> R,
    ) {
        if let Some(source) = self.source.take() {
            self.source = Some(Box::new(wrap(self, source)));
        }
    }

    /// Lets `edit` shorten the unread text in place, from `offset` on. It returns the new length.
    pub fn edit_from(&mut self, offset: usize, edit: impl FnOnce(&mut [u8]) -> usize) {
        let position = self.start + offset;
        self.line = self.line.filter(|_| self.counted <= position);
        self.end = position + edit(&mut self.bytes[position..self.end]);
        self.next_token = 0;
        self.edges = 0;
    }
}

/// Clears the lowest bit.
fn without_first(bits: u64) -> u64 {
    bits & bits.wrapping_sub(1)
}

/// How many lines end in `text` after its first byte. The CR of a CRLF ends the line.
fn count_line_ends(mut text: &[u8]) -> usize {
    let is_end = |(a, b): (&u8, &u8)| u8::from((*b == b'\r') | (*b == b'\n') & (*a != b'\r'));
    let count = |text: &[u8]| usize::from(text.iter().zip(&text[1..]).map(is_end).sum::<u8>());
    // Sums that fit a byte can be made side by side in a vector. This is the largest multiple of
    // 32 bytes whose sum does.
    const STEP: usize = 224;
    let mut total = 0;
    while text.len() > STEP {
        total += count(&text[..=STEP]);
        text = &text[STEP..];
    }
    total + count(text)
}
