//! Finds lines. A line ends at a CR or an LF, and an LF directly after a CR counts for nothing.

use super::{buffer::Reader, lend::lend};
use crate::simd::{BLOCK, find, is_line_end};
use crate::{Input, Result};
use std::ops::Range;

/// Which text a call takes for a line. At the start of a line, both take all of that line.
#[derive(Clone, Copy, PartialEq)]
pub enum Which {
    /// What is left of the current line, from its next token on. That may be nothing.
    Rest,
    /// The same, but the line below if the current one has no token left.
    Next,
}

impl Reader<'_> {
    /// The same offset, unless the LF of a CRLF stands there: then the offset after that.
    ///
    /// A call that consumes a CR leaves that LF to the next call, and so never waits for it.
    #[inline]
    pub fn past_crlf(&mut self, offset: usize) -> Result<usize> {
        let is_after_cr = self.surrounded()[BLOCK + offset - 1] == b'\r';
        Ok(offset + usize::from(is_after_cr && self.byte(offset)? == Some(b'\n')))
    }

    /// The first offset from `offset` on at which no blank stands.
    pub fn past_blanks(&mut self, mut offset: usize) -> Result<usize> {
        while !self.byte(offset)?.map_or(true, is_line_end) {
            match self.separator_len(offset)? {
                0 => break,
                len => offset += len,
            }
        }
        Ok(offset)
    }

    /// The offset at which a line starts, or `None` if the input has ended.
    pub fn line_start(&mut self, which: Which) -> Result<Option<usize>> {
        let mut offset = 0;
        if !is_line_end(self.last_consumed()) {
            offset = self.past_blanks(0)?;
            offset +=
                usize::from(which == Which::Next && self.byte(offset)?.map_or(false, is_line_end));
        }
        offset = self.past_crlf(offset)?;
        Ok(self.byte(offset)?.map(|_| offset))
    }

    /// The offsets of a line without its end, or `None` if the input has ended.
    #[inline(always)]
    pub fn find_line(&mut self, which: Which) -> Result<Option<Range<usize>>> {
        // The usual cases come first: after a line, and after a token.
        let start = match (self.last_consumed(), self.unread()) {
            (b'\n', [_, ..]) => 0,
            (b'\r', [b'\n', _, ..]) | (b'!'..=b'~', [b' ', b'!'..=b'~', ..]) => 1,
            _ => match self.line_start(which)? {
                Some(start) => start,
                None => return Ok(None),
            },
        };
        let mut searched = start;
        loop {
            let len = self.unread().len();
            match find(self.padded(), searched..len, is_line_end) {
                Some(end) => return Ok(Some(start..end)),
                None if self.byte(len)?.is_none() => return Ok(Some(start..len)),
                None => searched = len,
            }
        }
    }

    /// As `find_line`, where the end of the input is an error that says what was `expected`.
    #[inline]
    #[track_caller]
    pub fn expect_line(&mut self, which: Which, expected: &str) -> Result<Range<usize>> {
        match self.find_line(which)? {
            Some(place) => Ok(place),
            None => Err(self.mismatch_at_end(expected)),
        }
    }

    /// Consumes a line that has been found, and its end.
    #[inline]
    pub fn consume_line(&mut self, place: Range<usize>) {
        self.consume(place.end + 1);
    }
}

impl Input<'_> {
    /// The next line without its end, or `None` at the end of the input.
    ///
    /// After a token, it is the rest of that line from its next token on or, if it has none, the
    /// line below. So a count and the lines after it read as one expects.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"1 \nfirst line\n\n"[..]);
    /// assert_eq!(input.read::<u8>()?, 1);
    /// assert_eq!(input.line()?, Some(&b"first line"[..]));
    /// assert_eq!(input.line()?, Some(&b""[..]));
    /// assert_eq!(input.line()?, None);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn line(&mut self) -> Result<Option<&[u8]>> {
        let (mut reader, lent) = (self.reader.open(), &mut self.lent);
        Ok(reader.find_line(Which::Next)?.map(move |place| {
            let line = lend(&reader, place.clone(), lent);
            reader.consume_line(place);
            line
        }))
    }
}
