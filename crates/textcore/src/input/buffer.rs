//! The owner of the text that has been read from the source, but not yet consumed.
//!
//! The text stays as it came, CRs included. An *offset* counts from the start of the unread text,
//! and stays right when more is read. A *position* counts from the start of the buffer.

use crate::simd::{BLOCK, is_line_end};
use crate::{Output, Result};
use std::io::{self, Read};
use std::{mem, ops::Range};

/// The size of a read. Half as much as a write saves page faults, and costs nothing that shows.
const CHUNK: usize = 32 * 1024;

/// The bytes on each side of the text, of any value, that fixed-width loads may touch.
const PADDING: usize = 2 * BLOCK;

/// The greatest offset that a call may look at.
const FURTHEST: usize = 64 << 20;

/// Invariants:
/// - `bytes[start..end]` is the unread text, with at least `PADDING` bytes on each side.
/// - `bytes[start - 1]` is the last byte that was consumed, and at first an LF.
pub struct Reader<'a> {
    pub source: Box<dyn Read + 'a>,
    /// This output is flushed before each read, so that a question goes out before we wait.
    tied: Option<Output<'a>>,
    pub bytes: Vec<u8>,
    pub start: usize,
    pub end: usize,
    /// Bit `i` says that a token starts or ends at position `scanned + i`, in the unread text.
    pub edges: u64,
    pub scanned: usize,
    /// The unread text has no token before this position.
    pub next_token: usize,
    /// Where the read began that would give back what it has consumed if it failed.
    pub mark: Option<usize>,
    /// The number of the line that position `counted` is on. Rewriters do not count lines.
    pub line: Option<usize>,
    pub counted: usize,
    has_begun: bool,
    /// The characters that are read as other bytes, and the function that replaces them in the
    /// text from a position on. Only a solver that has such characters pays for that function.
    pub aliases: Vec<(char, u8)>,
    pub replace_aliases: fn(&mut Reader, usize),
    /// How many bytes after `end` have been read, but wait for the rest of their character.
    pub withheld: usize,
    pub may_use_avx2: bool,
}

impl<'a> Reader<'a> {
    pub fn new(source: Box<dyn Read + 'a>, tied: Option<Output<'a>>) -> Self {
        Reader {
            source,
            tied,
            bytes: vec![b'\n'; 2 * PADDING],
            start: PADDING,
            end: PADDING,
            edges: 0,
            scanned: 0,
            next_token: 0,
            mark: None,
            line: Some(1),
            counted: PADDING,
            has_begun: false,
            aliases: Vec::new(),
            replace_aliases: |_, _| (),
            withheld: 0,
            may_use_avx2: true,
        }
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// The unread text, and the padding after it.
    #[inline]
    pub fn padded(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    #[inline]
    pub fn last_consumed(&self) -> u8 {
        self.bytes[self.start - 1]
    }

    /// Moves past `len` bytes of the unread text.
    #[inline]
    pub fn consume(&mut self, len: usize) {
        self.go_to(self.start + len);
    }

    /// Lets the unread text start at `position`.
    #[inline]
    pub fn go_to(&mut self, position: usize) {
        self.start = position;
        self.edges = 0;
    }

    /// The byte at `offset`, which is read if need be, or `None` if the input ends before it.
    #[inline]
    pub fn byte(&mut self, offset: usize) -> Result<Option<u8>> {
        if offset > FURTHEST {
            return Err("a line or a token is longer than 64 MiB".into());
        }
        while self.start + offset >= self.end && self.refill()? {}
        Ok(self.unread().get(offset).copied())
    }

    /// Whether `text` stands at `offset`. This reads no further than the first difference.
    pub fn has(&mut self, offset: usize, text: &[u8]) -> Result<bool> {
        let mut len = 0;
        while len < text.len() && self.byte(offset + len)? == Some(text[len]) {
            len += 1;
        }
        Ok(len == text.len())
    }

    /// Reads once, and adds whatever came to the unread text. Returns false if the input had ended.
    #[cold]
    pub fn refill(&mut self) -> Result<bool> {
        if let Some(output) = &mut self.tied {
            output.flush()?;
        }
        // The same memory serves each read, because page faults cost more than the work.
        let needed = self.mark.unwrap_or(self.start);
        if needed > PADDING {
            self.line_at(needed);
            self.remove(PADDING - 1..needed - 1);
        }
        let (seen, filled) = (self.end, self.end + self.withheld);
        self.bytes.resize(self.bytes.len().max(filled + CHUNK + PADDING), 0);
        let mut count = match self.source.read(&mut self.bytes[filled..][..CHUNK]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            result => result.map_err(|error| format!("cannot read the input: {}", error))?,
        };
        if count == 0 {
            // A terminal would wait again after the end.
            self.source = Box::new(io::empty());
            if is_line_end(self.bytes[filled - 1]) {
                return Ok(false);
            }
            self.bytes[filled] = b'\n';
            count = 1;
        }
        self.end = filled + count;
        (self.replace_aliases)(self, seen);
        if !mem::replace(&mut self.has_begun, true) && self.has(0, "\u{feff}".as_bytes())? {
            self.remove(PADDING..PADDING + 3);
        }
        Ok(true)
    }

    /// Takes the bytes at these positions out of the buffer.
    pub fn remove(&mut self, gap: Range<usize>) {
        self.bytes.copy_within(gap.end..self.end + self.withheld, gap.start);
        self.edges = 0;
        let moved = |position: usize| position - position.min(gap.end).saturating_sub(gap.start);
        self.start = moved(self.start);
        self.end = moved(self.end);
        self.next_token = moved(self.next_token);
        self.counted = moved(self.counted);
        self.mark = self.mark.map(moved);
    }

    /// Lets `edit` shorten the text in place, from a position on. It returns the new length.
    pub fn edit_from(&mut self, position: usize, edit: impl FnOnce(&mut [u8]) -> usize) {
        let len = edit(&mut self.bytes[position..self.end]);
        self.next_token = self.next_token.min(position);
        self.remove(position + len..self.end);
    }

    /// The number of the line that `position` is on. It counts only from the last such position.
    pub fn line_at(&mut self, position: usize) -> Option<usize> {
        let line = self.line.as_mut()?;
        let last = mem::replace(&mut self.counted, position);
        let count = count_line_ends(&self.bytes[last.min(position) - 1..last.max(position)]);
        *line = if position < last { *line - count } else { *line + count };
        self.line
    }
}

/// How many lines end in `text` after its first byte. The CR of a CRLF ends the line.
fn count_line_ends(text: &[u8]) -> usize {
    let mut count = 0;
    // Sums that fit a byte can be made side by side in a vector.
    for (earlier, bytes) in text.chunks(3 * BLOCK).zip(text[1..].chunks(3 * BLOCK)) {
        let mut ends = 0;
        for (&before, &byte) in earlier.iter().zip(bytes) {
            ends += u8::from((byte == b'\r') | (byte == b'\n') & (before != b'\r'));
        }
        count += usize::from(ends);
    }
    count
}
