//! Moves through a pattern and the input together.
//!
//! A number takes all its digits, and takes one only if the pattern cannot match otherwise. It has
//! that *choice* where another `{}` follows it directly.

use super::cursor::Cursor;
use super::field::{Field, Syntax, is_blank, short_name};
use crate::error::{AnyError, LONGEST_QUOTE, quote};
use crate::{Input, simd::is_separator};

const PLACEHOLDER: &[u8] = b"{}";

/// What is kept from one attempt at a match to the next. A number is known by its *place*, which
/// is the length of the pattern after its `{}`.
#[derive(Default)]
pub struct History {
    /// The places of the numbers that take one digit.
    one_digit: Vec<usize>,
    /// The place of the last number that had the choice, and took all its digits.
    last_choice: Option<usize>,
    /// The first field that has failed: the end of a message about it, and the cause.
    pub bad_field: Option<(String, AnyError)>,
}

impl History {
    /// Gives one digit to the last number that had the choice. Those after it choose again.
    pub fn choose_again(&mut self) -> Option<()> {
        let place = self.last_choice.take()?;
        self.one_digit.retain(|&earlier| earlier > place);
        self.one_digit.push(place);
        Some(())
    }
}

/// One attempt at a match. A method that returns `None` has found a mismatch.
pub struct Scanner<'s, 'a> {
    pub cursor: Cursor<'s, 'a>,
    /// The part of the pattern that has not been matched.
    rest: &'s [u8],
    history: &'s mut History,
    has_overflowed: bool,
}

impl<'s, 'a> Scanner<'s, 'a> {
    #[inline(always)]
    pub fn new(input: &'s mut Input<'a>, pattern: &'s str, history: &'s mut History) -> Self {
        let (cursor, rest) = (Cursor::new(input), pattern.as_bytes());
        Scanner { cursor, rest, history, has_overflowed: false }
    }

    /// Matches the pattern through its next placeholder.
    #[inline(always)]
    pub fn field<T: Field>(&mut self) -> Option<T> {
        self.match_literals()?;
        self.rest = self.rest.strip_prefix(PLACEHOLDER)?;
        let start = self.cursor.at;
        if !self.cursor.step_if(|byte| !is_separator(byte)) {
            return None;
        }
        let is_before_field = self.rest.starts_with(PLACEHOLDER);
        if T::FIELD_SYNTAX != Syntax::Text {
            self.skip_number(start, T::FIELD_SYNTAX);
            if is_before_field && self.cursor.text_from(start)[0].is_ascii_digit() {
                return self.all_digits_or_one(start);
            }
            self.skip_junk();
        } else if is_before_field {
            let is_within_character = |byte: u8| byte.leading_ones() == 1;
            self.cursor.skip_while(is_within_character);
        } else {
            self.skip_word();
        }
        self.convert(start)
    }

    /// Matches the end of the pattern, and takes the separator after it, as a token does.
    #[inline(always)]
    pub fn finish(&mut self, pattern: &str) -> Option<()> {
        self.match_literals()?;
        if self.has_overflowed {
            self.history.last_choice = None;
            return None;
        }
        if !pattern.ends_with('\n') {
            self.cursor.step_if(is_separator);
        }
        self.rest.is_empty().then(|| ())
    }

    /// The value of the text from `start` up to the cursor.
    #[inline(always)]
    fn convert<T: Field>(&mut self, start: usize) -> Option<T> {
        let end = self.cursor.at;
        if let Some(value) = T::from_plain_digits(self.cursor.input.buffer.tail(end), end - start) {
            return Some(value);
        }
        let text = self.cursor.text_from(start);
        let cause = match T::from_field(text) {
            Ok(value) => return Some(value),
            Err(cause) => cause,
        };
        let reason = format!(", where {} is not a valid {}", quote(text), short_name::<T>());
        self.history.bad_field.get_or_insert((reason, cause));
        None
    }

    /// Makes the choice for the number from `start` up to the cursor.
    #[inline(always)]
    fn all_digits_or_one<T: Field>(&mut self, start: usize) -> Option<T> {
        let place = self.rest.len();
        let leaves_nothing = self.cursor.peek().map_or(true, is_separator);
        if leaves_nothing || self.history.one_digit.contains(&place) {
            self.cursor.at = start + 1;
            return self.convert(start);
        }
        self.history.last_choice = Some(place);
        // `300pm` is no `(3u8, "00pm")`. So another value stands in while the match goes on, and
        // `finish` makes the failure final.
        let value = self.convert(start);
        self.has_overflowed |= value.is_none();
        value.or_else(|| T::from_field(b"1").ok())
    }

    /// Matches the pattern up to its next placeholder, or to its end.
    #[inline(always)]
    fn match_literals(&mut self) -> Option<()> {
        loop {
            match *self.rest {
                [] | [b'{', b'}', ..] => return Some(()),
                [b' ' | b'\t', ..] => {
                    self.cursor.skip_while(is_blank);
                }
                [b'\n', ..] => self.cursor.skip_line_end().then(|| ())?,
                [wanted, ..] => self.cursor.step_if(|byte| byte == wanted).then(|| ())?,
            }
            self.rest = &self.rest[1..];
        }
    }

    /// Moves up to a separator, or to the pattern's next character.
    #[inline]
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
        let is_free = |byte: u8| Some(byte) != delimiter;
        let is_digit = |byte: u8| byte.is_ascii_digit() && is_free(byte);
        let cursor = &mut self.cursor;
        cursor.skip_while(is_digit);
        if syntax == Syntax::Integer {
            return;
        }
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

    /// Adds the rest of the token to the number, which then fails, where the number must end its
    /// token. So `1.5` passes neither for the integer 1 nor, in `{} {}`, for 1 and `.5`.
    #[inline(always)]
    fn skip_junk(&mut self) {
        let blanks = self.rest.iter().take_while(|&&byte| is_blank(byte)).count();
        let end = self.cursor.at;
        if blanks > 0 && self.rest[blanks..].starts_with(PLACEHOLDER) {
            // A unit, as in `12kg`, has no digit.
            self.cursor.skip_while(|byte| !is_separator(byte) && !byte.is_ascii_digit());
            if self.cursor.peek().map_or(true, is_separator) {
                self.cursor.at = end;
                return;
            }
        } else if !self.rest.is_empty() {
            return;
        }
        // To read all of a long token would make a failure slow.
        while self.cursor.at < end + LONGEST_QUOTE
            && self.cursor.step_if(|byte| !is_separator(byte))
        {}
    }
}
