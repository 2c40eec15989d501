//! Lines that are lists of fields.

use super::buffer::TAIL;
use super::field::{Field, is_blank, short_name};
use crate::simd::{BLOCK, Mask, window};
use crate::{Error, Input, Result, error::quote};
use std::{mem::replace, panic::Location};

impl Input<'_> {
    /// The fields of the next line, as [`line`](Self::line) finds it, without the blanks around
    /// each. A blank line has no fields.
    ///
    /// A space in `separator` matches a tab too. If the separator is just a space, several blanks
    /// in a row count as one.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"1, -2,3\nAda King;Bo\n\n"[..]);
    /// assert_eq!(input.read_separated::<i32>(",")?, [1, -2, 3]);
    /// assert_eq!(input.read_separated::<String>(";")?, ["Ada King", "Bo"]);
    /// assert_eq!(input.read_separated::<i32>(",")?, []);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn read_separated<T: Field>(&mut self, separator: &str) -> Result<Vec<T>> {
        check_separator(separator)?;
        if !self.has_line()? {
            let (expected, caller) = (short_name::<T>(), Location::caller());
            return Err(Error::UnexpectedEnd { expected, caller }.into());
        }
        self.fields_up_to_line_end(separator)
    }

    /// As [`read_separated`](Self::read_separated), for what is left of the line on which the last
    /// value stood. That may be nothing: this never goes on to the next line, not even after
    /// [`at_end`](Self::at_end) or a failed [`scan`](Self::scan) has skipped to it.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"a:\nb: 1 2\n"[..]);
    /// assert_eq!(input.scan::<char>("{}:")?, 'a');
    /// assert_eq!(input.read_rest_of_line::<u8>(" ")?, []);
    /// assert_eq!(input.scan::<char>("{}:")?, 'b');
    /// assert_eq!(input.read_rest_of_line::<u8>(" ")?, [1, 2]);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn read_rest_of_line<T: Field>(&mut self, separator: &str) -> Result<Vec<T>> {
        check_separator(separator)?;
        // A value is consumed together with the separator after it, which may be the line end.
        if matches!(self.buffer.last_consumed(), b'\r' | b'\n') {
            return Ok(Vec::new());
        }
        self.fields_up_to_line_end(separator)
    }

    #[track_caller]
    fn fields_up_to_line_end<T: Field>(&mut self, separator: &str) -> Result<Vec<T>> {
        let len = match self.rest_of_line()? {
            Some(line) if !trim(line).is_empty() => line.len(),
            _ => return Ok(Vec::new()),
        };
        let text = self.buffer.padded_last_token(len);
        let mut values = Vec::new();
        for (start, end) in Pieces::new(&text[TAIL..], len, separator.as_bytes()) {
            // A blank after each comma is usual.
            let digits = end - start - usize::from(start < end && text[TAIL + start] == b' ');
            if let Some(value) = T::from_plain_digits(window(text, end), digits) {
                values.push(value);
                continue;
            }
            let field = trim(&text[TAIL..][start..end]);
            if field.is_empty() && separator == " " {
                continue;
            }
            match T::from_field(field) {
                Ok(value) => values.push(value),
                Err(cause) => {
                    let (expected, found) = (short_name::<T>(), quote(field));
                    let line = self.buffer.line_number();
                    let (cause, caller) = (Some(cause), Location::caller());
                    return Err(Error::BadToken { expected, found, line, cause, caller }.into());
                }
            }
        }
        Ok(values)
    }
}

fn check_separator(separator: &str) -> Result<(), Error> {
    match separator {
        "" => Err(Error::InvalidArgument("the separator cannot be empty")),
        _ => Ok(()),
    }
}

/// As `str::split`, this gives the pieces of a line between its separators, each as its start and
/// its end. One mask serves all the pieces of a block, so none waits for the one before.
struct Pieces<'a> {
    /// The line has `len` bytes, and a block of padding after them.
    padded: &'a [u8],
    len: usize,
    separator: &'a [u8],
    start: usize,
    /// The block before `scanned` has these positions left at which a piece may end.
    ends: Mask,
    scanned: usize,
}

impl<'a> Pieces<'a> {
    #[inline]
    fn new(padded: &'a [u8], len: usize, separator: &'a [u8]) -> Self {
        Pieces { padded, len, separator, start: 0, ends: Mask::EMPTY, scanned: 0 }
    }

    /// Whether the line ends at `end`, or has the whole separator there.
    fn is_end(&self, end: usize) -> bool {
        let rest = &self.padded[end..self.len];
        let mut pairs = self.separator.iter().zip(rest);
        let is_whole = rest.len() >= self.separator.len() && pairs.all(|(&a, &b)| matches(a, b));
        end >= self.start && (rest.is_empty() || is_whole)
    }
}

impl Iterator for Pieces<'_> {
    type Item = (usize, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, usize)> {
        loop {
            while self.ends.is_empty() {
                let left = self.len.checked_sub(self.scanned)?;
                let (block, first) =
                    (window::<BLOCK>(self.padded, self.scanned), self.separator[0]);
                let separators = Mask::of(|i| matches(first, block[i]));
                self.ends = (separators | !Mask::before(left)) & Mask::before(left + 1);
                self.scanned += BLOCK;
            }
            let end = self.scanned - BLOCK + self.ends.pop_first();
            if self.separator.len() == 1 || self.is_end(end) {
                return Some((replace(&mut self.start, end + self.separator.len()), end));
            }
        }
    }
}

/// Whether a byte of the line matches the `wanted` byte of a separator.
#[inline(always)]
fn matches(wanted: u8, byte: u8) -> bool {
    (byte == wanted) | (wanted == b' ') & (byte == b'\t')
}

#[inline]
fn trim(text: &[u8]) -> &[u8] {
    let end = text.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1);
    let start = text.iter().position(|&byte| !is_blank(byte)).unwrap_or(0);
    &text[start..end]
}
