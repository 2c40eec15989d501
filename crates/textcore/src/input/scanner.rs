//! The rules of `scan`, applied in one pass.

use super::buffer::Reader;
use super::field::{Field, Syntax, short_name};
use super::fields::{Cutter, Fields, Step};
use super::mismatch::LONGEST_QUOTE;
use crate::{Result, simd::is_line_end};

const WRONG_COUNT: &str = "a pattern needs one {} for each field of its type";

struct Scanner<'s, 'a> {
    reader: &'s mut Reader<'a>,
    /// The part of the pattern that has not been matched.
    rest: &'s str,
    /// The offset up to which the input has been matched.
    offset: usize,
    /// What an error adds, if a field may have needed a width.
    hint: &'s str,
}

#[inline(never)]
#[track_caller]
pub fn scan<T: Fields>(reader: &mut Reader, pattern: &str) -> Result<T> {
    let start = reader.token_start()?;
    let mut scanner = Scanner { reader, rest: pattern, offset: start, hint: "" };
    match scanner.all() {
        Ok(values) => Ok(values),
        Err(Some(error)) => Err(error),
        Err(None) => {
            scanner.offset = start;
            while scanner.offset <= start + LONGEST_QUOTE && scanner.step_in_line()? {}
            let expected = format!("{:?} as {}{}", pattern, short_name::<T>(), scanner.hint);
            Err(scanner.reader.mismatch(&expected, start..scanner.offset))
        }
    }
}

impl Cutter for Scanner<'_, '_> {
    fn field<T: Field>(&mut self) -> Step<T> {
        self.literals()?;
        let start = self.offset;
        self.value(T::SYNTAX)?;
        T::from_field(&self.reader.unread()[start..self.offset]).map_err(|_| None)
    }
}

impl Scanner<'_, '_> {
    fn all<T: Fields>(&mut self) -> Step<T> {
        require(self.reader.byte(self.offset)?.is_some())?;
        let values = T::cut_by(self)?;
        self.literals()?;
        if !self.rest.is_empty() {
            return Err(Some(WRONG_COUNT.into()));
        }
        self.reader.consume(self.offset);
        Ok(values)
    }

    /// Moves past a placeholder, and the text of its field.
    fn value(&mut self, syntax: Syntax) -> Step {
        let (width, rest) = placeholder(self.rest).ok_or_else(|| Some(WRONG_COUNT.into()))?;
        self.rest = rest;
        let is_number = matches!(syntax, Syntax::Integer | Syntax::Float);
        let is_crowded = width.is_none() && placeholder(rest).is_some();
        if is_crowded && syntax != Syntax::Character {
            self.hint = " (for a field of one character, write {1})";
        }
        match (width, syntax) {
            (Some(count), _) => self.characters(count)?,
            _ if is_number => self.number(syntax)?,
            (_, Syntax::RestOfLine) => while self.step_in_line()? {},
            (_, Syntax::Character) if is_crowded => self.characters(1)?,
            _ if is_crowded => return Err(None),
            _ if self.is_before_gap() => self.one_token()?,
            _ => while !self.is_at(first_character(rest))? && self.step_in_line()? {},
        }
        let after = rest.trim_start_matches(&[' ', '\t'][..]);
        let must_end_token =
            self.is_before_gap() && (is_number && after.is_empty() || placeholder(after).is_some());
        require(!must_end_token || self.reader.separator_len(self.offset)? > 0)
    }

    /// Matches the pattern up to its next placeholder, or to its end.
    fn literals(&mut self) -> Step {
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
                let next = String::from_utf8_lossy(&self.reader.unread()[self.offset..end]);
                require(!is_in_word(&next))?;
            }
        }
        Ok(())
    }

    /// Whether the pattern ends here, or has a blank.
    fn is_before_gap(&self) -> bool {
        matches!(self.rest.as_bytes(), [] | [b' ' | b'\t', ..])
    }

    fn characters(&mut self, count: usize) -> Step {
        for _ in 0..count {
            require(!self.reader.byte(self.offset)?.map_or(true, is_line_end))?;
            self.offset = self.reader.character_end(self.offset)?;
        }
        Ok(())
    }

    fn one_token(&mut self) -> Step {
        let start = self.offset;
        self.offset = self.reader.token_end(start)?;
        require(self.offset > start)
    }

    /// Moves past all that a number can hold. The conversion rejects what is still no number.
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
    fn digits(&mut self) -> Result<bool> {
        let start = self.offset;
        while self.step_if(|byte| byte.is_ascii_digit())? {}
        Ok(self.offset > start)
    }

    /// Whether `text` stands here. This reads no further than the first difference.
    fn is_at(&mut self, text: &str) -> Result<bool> {
        for (i, byte) in text.bytes().enumerate() {
            if self.reader.byte(self.offset + i)? != Some(byte) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Moves past the next byte if it passes `test`, and tells whether it did.
    fn step_if(&mut self, test: impl Fn(u8) -> bool) -> Result<bool> {
        let passes = self.reader.byte(self.offset)?.map_or(false, test);
        self.offset += usize::from(passes);
        Ok(passes)
    }

    fn step_in_line(&mut self) -> Result<bool> {
        self.step_if(|byte| !is_line_end(byte))
    }
}

fn require(is_met: bool) -> Step {
    if is_met { Ok(()) } else { Err(None) }
}

/// If `pattern` starts with `{}` or `{N}`: any width, and what follows.
fn placeholder(pattern: &str) -> Option<(Option<usize>, &str)> {
    let (width, rest) = pattern.strip_prefix("{")?.split_once('}')?;
    Some((if width.is_empty() { None } else { Some(width.parse().ok()?) }, rest))
}

fn first_character(text: &str) -> &str {
    &text[..text.chars().next().map_or(0, char::len_utf8)]
}

fn is_in_word(character: &str) -> bool {
    character == "_" || character.starts_with(char::is_alphanumeric)
}
