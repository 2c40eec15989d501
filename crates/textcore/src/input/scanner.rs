//! Moves through a pattern and the input together, in one pass.
//!
//! The steps are inlined, which lets the compiler read a constant pattern ahead of time.

use super::buffer::Reader;
use super::field::{Field, Syntax};
use crate::simd::{BLOCK, is_line_end, is_separator, window};
use crate::{Error, Result};

/// The outcome of a step. It fails with `None` if the text does not match.
pub type Step<T = ()> = Result<T, Option<Error>>;

const BLANKS: &[char] = &[' ', '\t'];

pub struct Scanner<'s, 'a> {
    pub reader: &'s mut Reader<'a>,
    /// The part of the pattern that has not been matched.
    pub rest: &'s str,
    /// The offset up to which the input has been matched.
    pub offset: usize,
    /// Whether a field has stood directly before another, and may have needed a width.
    pub lacks_width: bool,
}

impl Scanner<'_, '_> {
    /// Matches the pattern through its next placeholder.
    #[inline(always)]
    pub fn field<T: Field>(&mut self) -> Step<T> {
        self.literals()?;
        let (width, rest) = placeholder(self.rest).ok_or_else(wrong_count)?;
        let start = self.offset;
        self.rest = rest;
        self.value(T::SYNTAX, width)?;
        let tail = window(&self.reader.bytes, self.reader.start + self.offset - BLOCK);
        match T::from_digits(tail, self.offset - start) {
            Some(value) => Ok(value),
            None => T::from_field(&self.reader.unread()[start..self.offset]).map_err(|_| None),
        }
    }

    /// Moves past the text of a field.
    #[inline(always)]
    fn value(&mut self, syntax: Syntax, width: Option<usize>) -> Step {
        let is_number = matches!(syntax, Syntax::Integer | Syntax::Float);
        let is_crowded = width.is_none() && placeholder(self.rest).is_some();
        self.lacks_width |= is_crowded && syntax != Syntax::Character;
        match (width, syntax) {
            (Some(count), _) => self.characters(count)?,
            _ if is_number => self.number(syntax)?,
            (_, Syntax::RestOfLine) => self.text_before("\n")?,
            (_, Syntax::Character) if is_crowded => self.characters(1)?,
            _ if is_crowded => return Err(None),
            _ if self.is_before_gap() => self.token()?,
            _ => self.text_before(first_character(self.rest))?,
        }
        let after =
            if self.is_before_gap() { self.rest.trim_start_matches(BLANKS) } else { return Ok(()) };
        let must_end_token = is_number && after.is_empty() || placeholder(after).is_some();
        require(
            !must_end_token
                || is_separator(self.peek()?)
                || self.reader.separator_len(self.offset)? > 0,
        )
    }

    /// Matches the pattern up to its next placeholder, or to its end.
    #[inline(always)]
    pub fn literals(&mut self) -> Step {
        while !self.rest.is_empty() && placeholder(self.rest).is_none() {
            let literal = first_character(self.rest);
            self.rest = &self.rest[literal.len()..];
            if matches!(literal, " " | "\t" | "\n") {
                self.offset = self.reader.past_blanks(self.offset)?;
            } else {
                require(self.is_at(literal)?)?;
                self.offset += literal.len();
            }
            if literal == "\n" {
                require(self.step_if(is_line_end)?)?;
                if !self.rest.is_empty() {
                    self.offset = self.reader.past_crlf(self.offset)?;
                }
            } else if self.is_before_gap() && is_in_word(literal) {
                let end = self.reader.character_end(self.offset)?;
                require(!is_in_word(&String::from_utf8_lossy(
                    &self.reader.unread()[self.offset..end],
                )))?;
            }
        }
        Ok(())
    }

    /// Whether the pattern ends here, or has a blank.
    #[inline(always)]
    fn is_before_gap(&self) -> bool {
        matches!(self.rest.as_bytes(), [] | [b' ' | b'\t', ..])
    }

    #[inline(always)]
    fn characters(&mut self, count: usize) -> Step {
        for _ in 0..count {
            require(!is_line_end(self.peek()?))?;
            self.offset = self.reader.character_end(self.offset)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn token(&mut self) -> Step {
        let start = self.offset;
        self.offset = self.reader.token_end(start)?;
        require(self.offset > start)
    }

    #[inline(always)]
    fn text_before(&mut self, delimiter: &str) -> Step {
        while !self.is_at(delimiter)? && self.step_if(|byte| !is_line_end(byte))? {}
        Ok(())
    }

    /// Moves past all that a number can hold. The conversion rejects what is still no number.
    #[inline(always)]
    fn number(&mut self, syntax: Syntax) -> Step {
        let is_sign = |byte| byte == b'-' || byte == b'+';
        self.step_if(is_sign)?;
        let has_digits = self.digits()?;
        if syntax == Syntax::Float {
            // std knows `inf`, `infinity` and `nan`.
            while !has_digits && self.step_if(|byte| byte.is_ascii_alphabetic())? {}
            // A point or an `e` belongs to the number only if digits follow.
            for mark in [b'.', b'e'] {
                let end = self.offset;
                let has_mark = self.step_if(|byte| byte.to_ascii_lowercase() == mark)?;
                self.step_if(|byte| has_mark && mark == b'e' && is_sign(byte))?;
                if !(has_mark && self.digits()?) {
                    self.offset = end;
                }
            }
        }
        Ok(())
    }

    /// Moves past any digits, and tells whether there were some.
    #[inline(always)]
    fn digits(&mut self) -> Result<bool> {
        let start = self.offset;
        while self.peek()?.is_ascii_digit() {
            self.offset += 1;
        }
        Ok(self.offset > start)
    }

    /// Whether `text` stands here. This reads no further than the first difference.
    #[inline(always)]
    fn is_at(&mut self, text: &str) -> Result<bool> {
        for (i, byte) in text.bytes().enumerate() {
            if self.reader.byte(self.offset + i)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Moves past the next byte if it passes `test`, and tells whether it did.
    #[inline(always)]
    pub fn step_if(&mut self, test: impl Fn(u8) -> bool) -> Result<bool> {
        let passes = self.reader.byte(self.offset)?.map_or(false, test);
        if passes {
            self.offset += 1;
        }
        Ok(passes)
    }

    /// The next byte. The end of the input counts as a line end.
    #[inline(always)]
    fn peek(&mut self) -> Result<u8> {
        Ok(self.reader.byte(self.offset)?.unwrap_or(b'\n'))
    }
}

pub fn require(is_met: bool) -> Step {
    if is_met { Ok(()) } else { Err(None) }
}

pub fn wrong_count() -> Error {
    "a pattern needs one {} for each field of its type".into()
}

/// If `pattern` starts with `{}` or `{N}`: any width, and what follows.
#[inline(always)]
fn placeholder(pattern: &str) -> Option<(Option<usize>, &str)> {
    if let Some(rest) = pattern.strip_prefix("{}") {
        return Some((None, rest));
    }
    let (width, rest) = pattern.strip_prefix("{")?.split_once('}')?;
    Some((Some(width.parse().ok()?), rest))
}

#[inline(always)]
fn first_character(text: &str) -> &str {
    &text[..text.chars().next().map_or(0, char::len_utf8)]
}

fn is_in_word(character: &str) -> bool {
    character == "_" || character.starts_with(char::is_alphanumeric)
}
