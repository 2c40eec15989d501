//! Moves through a pattern and the input together.
//!
//! A `{}` directly before another takes one character, so `12` is `(1, 2)`. If the match then fails
//! and that `{}` was a number's, it is tried again with that number *whole*, so `12A` is
//! `(12, 'A')`.

use super::cursor::Cursor;
use super::field::{Field, Syntax, is_blank, short_name};
use crate::error::{AnyError, LONGEST_QUOTE, quote};
use crate::{Input, simd::is_separator};

pub const PLACEHOLDER: &[u8] = b"{}";

/// One attempt at a match. A method that returns `None` has found a mismatch.
pub struct Scanner<'s, 'a> {
    pub cursor: Cursor<'s, 'a>,
    pattern: &'s [u8],
    /// The part of the pattern that has not been matched.
    rest: &'s [u8],
    /// The numbers that are taken whole, each by the length of the pattern after its `{}`.
    whole_numbers: &'s [usize],
    /// The number that should be taken whole in the next attempt, if this one fails.
    pub next_whole: Option<usize>,
    /// The last field, if that was a number which got only one character.
    cut_number: Option<CutNumber>,
    /// The field that has failed, if one has.
    pub bad_field: Option<BadField>,
}

struct CutNumber {
    start: usize,
    syntax: Syntax,
    /// The length of the pattern after its `{}`.
    place: usize,
}

pub struct BadField {
    start: usize,
    expected: &'static str,
    pub cause: AnyError,
}

impl<'s, 'a> Scanner<'s, 'a> {
    #[inline(always)]
    pub fn new(input: &'s mut Input<'a>, pattern: &'s str, whole_numbers: &'s [usize]) -> Self {
        Scanner {
            cursor: Cursor::new(input),
            pattern: pattern.as_bytes(),
            rest: pattern.as_bytes(),
            whole_numbers,
            next_whole: None,
            cut_number: None,
            bad_field: None,
        }
    }

    /// Matches the pattern through its next placeholder.
    #[inline(always)]
    pub fn field<T: Field>(&mut self) -> Option<T> {
        self.match_literals()?;
        self.rest = &self.rest[PLACEHOLDER.len()..];
        let start = self.cursor.at;
        if !self.cursor.step_if(|byte| !is_separator(byte)) {
            return None;
        }
        let (syntax, place) = (T::FIELD_SYNTAX, self.rest.len());
        let is_number = matches!(syntax, Syntax::Integer | Syntax::Float);
        let number_before = self.cut_number.take();
        if self.rest.starts_with(PLACEHOLDER) && !self.whole_numbers.contains(&place) {
            self.skip_rest_of_character();
            if is_number {
                self.cut_number = Some(CutNumber { start, syntax, place });
                self.next_whole = self.next_whole.or(Some(place));
            }
        } else if is_number {
            self.skip_number(start, syntax);
            self.skip_junk(start);
        } else {
            self.skip_word();
            if let (Some(number), Syntax::Word) = (number_before, syntax) {
                self.refuse_stolen_digits(number, start)?;
            }
        }
        match T::from_field(self.cursor.text_from(start)) {
            Ok(value) => Some(value),
            Err(cause) => {
                self.bad_field = Some(BadField { start, expected: short_name::<T>(), cause });
                None
            }
        }
    }

    /// Matches the end of the pattern, and takes the separator after it, as a token does.
    #[inline(always)]
    pub fn finish(&mut self) -> Option<()> {
        self.match_literals()?;
        if !self.pattern.ends_with(b"\n") {
            self.cursor.step_if(is_separator);
        }
        Some(())
    }

    /// Matches the pattern up to its next placeholder, or to its end.
    #[inline(always)]
    fn match_literals(&mut self) -> Option<()> {
        while !self.rest.is_empty() && !self.rest.starts_with(PLACEHOLDER) {
            let wanted = self.rest[0];
            if is_blank(wanted) {
                self.cursor.skip_while(is_blank);
            } else if wanted == b'\n' {
                self.match_line_end()?;
            } else if !self.cursor.step_if(|byte| byte == wanted) {
                return None;
            }
            self.rest = &self.rest[1..];
        }
        Some(())
    }

    fn match_line_end(&mut self) -> Option<()> {
        self.cursor.skip_while(is_blank);
        // Either half of a CRLF is a line end by itself.
        let has_cr = self.cursor.step_if(|byte| byte == b'\r');
        let has_lf = self.cursor.step_if(|byte| byte == b'\n');
        (has_cr || has_lf).then(|| ())
    }

    fn skip_rest_of_character(&mut self) {
        let is_continuation = |byte: u8| byte.leading_ones() == 1;
        self.cursor.skip_while(is_continuation);
    }

    /// Moves up to a separator, or to the pattern's next character.
    fn skip_word(&mut self) {
        let width = self.rest.first().map_or(0, |first| first.leading_ones().max(1) as usize);
        let delimiter = &self.rest[..width];
        loop {
            self.cursor.skip_while(|byte| !is_separator(byte) && Some(&byte) != delimiter.first());
            // No read ends within a character, so its first byte comes with the others.
            let is_at_delimiter = self.cursor.rest().starts_with(delimiter);
            if is_at_delimiter || !self.cursor.step_if(|byte| !is_separator(byte)) {
                return;
            }
        }
    }

    /// Moves past a number whose first byte, at `start`, is behind the cursor. The number also ends
    /// at the pattern's next character, so that `{}.{}` finds two floats in `1.5`.
    #[inline(always)]
    fn skip_number(&mut self, start: usize, syntax: Syntax) {
        let delimiter = self.rest.first().copied();
        let is_digit = |byte: u8| byte.is_ascii_digit() && Some(byte) != delimiter;
        self.cursor.skip_while(is_digit);
        if syntax == Syntax::Integer {
            return;
        }
        let cursor = &mut self.cursor;
        let is_free = |byte: u8| Some(byte) != delimiter;
        if matches!(cursor.text_from(start), [b'+' | b'-' | b'A'..=b'z']) {
            // std knows `inf`, `infinity` and `nan`.
            cursor.skip_while(|byte| byte.is_ascii_alphabetic() && is_free(byte));
        }
        let has_point = cursor.text_from(start).starts_with(b".");
        if !has_point && cursor.step_if(|byte| byte == b'.' && is_free(byte)) {
            cursor.skip_while(is_digit);
        }
        // The `e` of `3em` is no exponent, since no digit follows it.
        let before_exponent = cursor.at;
        if cursor.step_if(|byte| matches!(byte, b'e' | b'E') && is_free(byte)) {
            cursor.step_if(|byte| matches!(byte, b'+' | b'-'));
            if !cursor.skip_while(is_digit) {
                cursor.at = before_exponent;
            }
        }
    }

    /// Adds the text after a number to its field, which then fails, in two cases. At the end of the
    /// pattern, `1.5` must not pass for the integer 1. And where no number starts, the error should
    /// quote more than one byte.
    #[inline(always)]
    fn skip_junk(&mut self, start: usize) {
        let text = self.cursor.text_from(start);
        if self.rest.is_empty() || text.len() == 1 && !text[0].is_ascii_digit() {
            let delimiter = self.rest.first().copied();
            let is_junk = |byte: u8| !is_separator(byte) && Some(byte) != delimiter;
            // To read all of a long token would make a failure slow.
            let end = self.cursor.at + LONGEST_QUOTE;
            while self.cursor.at < end && self.cursor.step_if(is_junk) {}
        }
    }

    /// Fails if the word from `start` to the cursor begins with digits of the number before it and
    /// goes on after them, as `0pm` does in `30pm`.
    fn refuse_stolen_digits(&mut self, number: CutNumber, start: usize) -> Option<()> {
        let end = std::mem::replace(&mut self.cursor.at, start);
        self.skip_number(number.start, number.syntax);
        let has_digits = self.cursor.text_from(start).iter().any(u8::is_ascii_digit);
        if std::mem::replace(&mut self.cursor.at, end) < end && has_digits {
            self.next_whole = Some(number.place);
            return None;
        }
        Some(())
    }

    /// The end of the message for a mismatch, such as `, where "5x" is not a valid u8`.
    pub fn reason(&self) -> String {
        self.bad_field.as_ref().map_or(String::new(), |field| {
            let text = quote(self.cursor.text_from(field.start));
            format!(", where {} is not a valid {}", text, field.expected)
        })
    }
}
