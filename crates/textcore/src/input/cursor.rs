//! Looks ahead in the input without consuming it.

use super::{field::is_blank, tokens::LONGEST};
use crate::{AnyError, Error, Input, Result, error::quote};

/// A position in the unread text, which reads more when it gets to the end.
///
/// If a read fails, the text seems to end there, and the error waits for `end`. So a step needs
/// no error path of its own.
pub struct Cursor<'c, 'a> {
    pub input: &'c mut Input<'a>,
    pub at: usize,
    failure: Option<AnyError>,
}

impl<'c, 'a> Cursor<'c, 'a> {
    #[inline]
    pub fn new(input: &'c mut Input<'a>) -> Self {
        Cursor { input, at: 0, failure: None }
    }

    /// The text from `start` up to the cursor.
    #[inline]
    pub fn text_from(&self, start: usize) -> &[u8] {
        &self.input.buffer.unread()[start..self.at]
    }

    /// The text after the cursor, as far as it has been read.
    #[inline]
    pub fn rest(&self) -> &[u8] {
        &self.input.buffer.unread()[self.at..]
    }

    /// The byte after the cursor.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<u8> {
        let next = self.input.buffer.unread_byte(self.at);
        if next.is_some() || self.failure.is_some() {
            return next;
        }
        self.failure = self.input.read_through(self.at).err();
        self.input.buffer.unread_byte(self.at)
    }

    /// Moves past the next byte if it passes `test`, and tells whether it did.
    #[inline(always)]
    pub fn step_if(&mut self, test: impl Fn(u8) -> bool) -> bool {
        if self.peek().map_or(false, test) {
            self.at += 1;
            return true;
        }
        false
    }

    /// Moves past all the bytes that pass `test`, and tells whether there were any.
    #[inline(always)]
    pub fn skip_while(&mut self, test: impl Fn(u8) -> bool) -> bool {
        let start = self.at;
        while self.step_if(&test) {}
        self.at > start
    }

    /// Moves past any blanks and a line end, and tells whether there was a line end.
    #[inline]
    pub fn skip_line_end(&mut self) -> bool {
        self.skip_while(is_blank);
        // Either half of a CRLF is a line end by itself.
        let has_cr = self.step_if(|byte| byte == b'\r');
        self.step_if(|byte| byte == b'\n') || has_cr
    }

    /// How many bytes the cursor has passed. It fails if a read has, or if they are too many.
    #[inline]
    pub fn end(self) -> Result<usize> {
        if self.at > LONGEST {
            return Err(Error::TooLong { found: quote(self.input.buffer.unread()) }.into());
        }
        self.failure.map_or(Ok(self.at), Err)
    }
}

impl Input<'_> {
    /// Reads until the unread text has a byte at `offset`, unless it ends or grows too long first.
    #[cold]
    fn read_through(&mut self, offset: usize) -> Result {
        while self.buffer.unread().len() <= offset && offset <= LONGEST && self.refill()? {}
        Ok(())
    }

    /// Consumes the rest of a line that has been begun, if there are only blanks in it.
    pub(crate) fn skip_blank_rest_of_line(&mut self) -> Result {
        if matches!(self.buffer.last_consumed(), b'\r' | b'\n') {
            return Ok(());
        }
        let mut cursor = Cursor::new(self);
        let is_at_line_end = cursor.skip_line_end();
        let len = cursor.end()?;
        if is_at_line_end {
            self.buffer.consume(len);
        }
        Ok(())
    }
}
