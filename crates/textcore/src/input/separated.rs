//! Lines that are lists of fields.

use super::field::{Field, Syntax, short_name};
use super::{aliases, buffer::NO_BREAK_SPACE, lines::Which};
use crate::simd::{BLOCK, Mask, find, window};
use crate::{Input, Result};
use std::{borrow::Cow, mem::replace, ops::Range};

impl Input<'_> {
    /// The fields of the next line, as [`line`](Self::line) finds it. A blank line has no fields.
    ///
    /// The blanks around a field are dropped. But if `separator` has a blank in it, text keeps its
    /// own. A space in `separator` matches any one blank. If the separator is just a space, several
    /// blanks in a row count as one.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"1, -2,3\nAda King; Bo\noak , elm,  ash\n\n"[..]);
    /// assert_eq!(input.read_separated::<i32>(",")?, [1, -2, 3]);
    /// assert_eq!(input.read_separated::<String>(";")?, ["Ada King", "Bo"]);
    /// assert_eq!(input.read_separated::<String>(", ")?, ["oak ", "elm", " ash"]);
    /// assert_eq!(input.read_separated::<i32>(",")?, []);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn read_separated<T: Field>(&mut self, separator: &str) -> Result<Vec<T>> {
        self.fields_of_line(Which::Next, separator)
    }

    /// As [`read_separated`](Self::read_separated), for what is left of the current line. That may
    /// be nothing. It consumes the line end, so the next call reads the next line.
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
        self.fields_of_line(Which::Rest, separator)
    }

    #[inline]
    #[track_caller]
    fn fields_of_line<T: Field>(&mut self, which: Which, separator: &str) -> Result<Vec<T>> {
        if separator.is_empty() {
            return Err("the separator cannot be empty".into());
        }
        let mut reader = self.reader.open();
        let place = reader.expect_line(which, "a line of fields")?;
        let mut len = place.len();
        let mut padded = Cow::from(&reader.surrounded()[place.start..][..len + 2 * BLOCK]);
        if find(&padded, BLOCK..BLOCK + len, |byte| byte == NO_BREAK_SPACE[0]).is_some() {
            len = aliases::replace(&mut padded.to_mut()[BLOCK..][..len], NO_BREAK_SPACE, b' ');
        }
        // As the subject of the `match`, this would be dropped at another time in Rust 2024.
        let values = fields(&padded, len, separator);
        match values {
            Ok(values) => {
                reader.consume_line(place);
                Ok(values)
            }
            Err(field) => {
                let at = |index| place.start + original(&reader.unread()[place.clone()], index);
                let field = at(field.start)..at(field.end);
                Err(reader.mismatch(&format!("type {}", short_name::<T>()), field))
            }
        }
    }
}

/// The index in `line` of what stands at `index` once its no-break spaces are spaces.
fn original(line: &[u8], index: usize) -> usize {
    (0..index).fold(0, |at, _| at + if line[at..].starts_with(NO_BREAK_SPACE) { 2 } else { 1 })
}

/// The values in a line of `len` bytes that has a block of padding on each side, or else the place
/// of the first bad field.
#[inline]
fn fields<T: Field>(padded: &[u8], len: usize, separator: &str) -> Result<Vec<T>, Range<usize>> {
    let (line, mut values) = (&padded[BLOCK..], Vec::new());
    if trim(line, 0..len).is_empty() {
        return Ok(values);
    }
    let is_text = matches!(T::SYNTAX, Syntax::Text | Syntax::RestOfLine);
    let keeps_blanks = is_text && separator.bytes().any(is_blank);
    let mut pieces = Pieces::new(line, len, separator.as_bytes());
    while let Some((start, end)) = pieces.next() {
        if start == 0 {
            // A short line then needs only one allocation.
            values.reserve_exact(1 + pieces.ends.count());
        }
        let short = |field: &Range<usize>| T::from_tail(window(padded, field.end), field.len());
        // A number refuses any blank that is left, and one after each comma is usual.
        let number = start + usize::from(start < end && line[start] == b' ')..end;
        if let Some(value) = if is_text { None } else { short(&number) } {
            values.push(value);
            continue;
        }
        let field = if keeps_blanks { start..end } else { trim(line, start..end) };
        if !field.is_empty() || separator != " " {
            let value = short(&field).map_or_else(|| T::from_field(&line[field.clone()]), Ok);
            values.push(value.map_err(|_| field)?);
        }
    }
    Ok(values)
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
fn trim(line: &[u8], place: Range<usize>) -> Range<usize> {
    let start = place.clone().find(|&at| !is_blank(line[at])).unwrap_or(place.start);
    start..place.rev().find(|&at| !is_blank(line[at])).map_or(start, |last| last + 1)
}

/// Whether a byte is a space or a tab.
#[inline]
fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}
