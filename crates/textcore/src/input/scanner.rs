//! Moves through a pattern and the input together, in one pass.
//!
//! The steps are inlined, which lets the compiler read a constant pattern ahead of time.

use super::buffer::Reader;
use super::field::{Field, Syntax, is_blank};
use crate::simd::{BLOCK, is_line_end, window};
use crate::{Error, Result};
use std::str::from_utf8;

/// The outcome of a step. It fails with `None` if the text does not match.
pub type Step<T = ()> = Result<T, Option<Error>>;

pub struct Scanner<'s, 'a> {
    pub reader: &'s mut Reader<'a>,
    /// The part of the pattern that has not been matched.
    pub rest: &'s [u8],
    /// The offset up to which the input has been matched.
    pub offset: usize,
    /// Whether a field was directly before another, and may have needed a width.
    pub lacks_width: bool,
    /// The name of the type of the field at which the scan has failed.
    pub failed_type: Option<&'static str>,
}

impl Scanner<'_, '_> {
    /// Matches the pattern through its next placeholder.
    #[inline(always)]
    pub fn field<T: Field>(&mut self) -> Step<T> {
        self.literals()?;
        let (width, rest) = placeholder(self.rest).ok_or(None)?;
        self.rest = rest;
        self.failed_type = Some(std::any::type_name::<T>());
        let start = self.offset;
        let is_number = matches!(T::SYNTAX, Syntax::Integer | Syntax::Float);
        let is_crowded = width == 0 && placeholder(rest).is_some();
        self.lacks_width |= is_crowded && T::SYNTAX != Syntax::Character;
        match T::SYNTAX {
            _ if width > 0 => self.characters(width)?,
            _ if is_number => self.number(T::SYNTAX)?,
            Syntax::RestOfLine => self.text_before(b"\n")?,
            Syntax::Character if is_crowded => self.characters(1)?,
            _ if is_crowded => return Err(None),
            _ if rest.first().map_or(true, |&next| is_blank(next)) => self.token()?,
            _ => self.text_before(first_character(rest))?,
        }
        let (blanks, after) = rest.split_at(rest.iter().take_while(|&&it| is_blank(it)).count());
        if is_number && after.is_empty() || !blanks.is_empty() && placeholder(after).is_some() {
            require(self.reader.separator_len(self.offset)? > 0)?;
        }
        let tail = window(&self.reader.bytes, self.reader.start + self.offset - BLOCK);
        let value = match T::from_digits(tail, self.offset - start) {
            Some(value) => value,
            None => T::from_field(&self.reader.unread()[start..self.offset]).map_err(|_| None)?,
        };
        self.failed_type = None;
        Ok(value)
    }

    /// Matches the pattern up to its next placeholder, or to its end.
    #[inline(always)]
    pub fn literals(&mut self) -> Step {
        while !self.rest.is_empty() && placeholder(self.rest).is_none() {
            let literal = first_character(self.rest);
            self.rest = &self.rest[literal.len()..];
            match literal {
                b" " | b"\t" => self.offset = self.reader.past_blanks(self.offset)?,
                b"\n" => self.line_end()?,
                _ => self.literal(literal)?,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn literal(&mut self, character: &[u8]) -> Step {
        require(self.reader.has(self.offset, character)?)?;
        self.offset += character.len();
        if self.rest.first().map_or(true, |&next| is_blank(next)) && is_in_word(character) {
            let end = self.reader.character_end(self.offset)?;
            require(!is_in_word(&self.reader.unread()[self.offset..end]))?;
        }
        Ok(())
    }

    fn line_end(&mut self) -> Step {
        self.offset = self.reader.past_blanks(self.offset)?;
        require(self.step_if(is_line_end)?)?;
        if !self.rest.is_empty() {
            self.offset = self.reader.past_crlf(self.offset)?;
        }
        Ok(())
    }

    fn characters(&mut self, count: usize) -> Step {
        for _ in 0..count {
            require(!self.is_at_line_end()?)?;
            self.offset = self.reader.character_end(self.offset)?;
        }
        Ok(())
    }

    fn token(&mut self) -> Step {
        let start = self.offset;
        self.offset = self.reader.token_end(start)?;
        require(self.offset > start)
    }

    fn text_before(&mut self, delimiter: &[u8]) -> Step {
        while !self.is_at_line_end()? && !self.reader.has(self.offset, delimiter)? {
            self.offset += 1;
        }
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
            let mut end = self.offset;
            if self.step_if(|byte| byte == b'.')? && self.digits()? {
                end = self.offset;
            }
            self.offset = end;
            let has_mark = self.step_if(|byte| byte == b'e' || byte == b'E')?;
            if !(has_mark && self.step_if(is_sign).and_then(|_| self.digits())?) {
                self.offset = end;
            }
        }
        Ok(())
    }

    /// Moves past any digits, and tells whether there were some.
    #[inline(always)]
    fn digits(&mut self) -> Result<bool> {
        let start = self.offset;
        while self.step_if(|byte| byte.is_ascii_digit())? {}
        Ok(self.offset > start)
    }

    /// Moves past the next byte if it passes `test`, and tells whether it did.
    #[inline(always)]
    pub fn step_if(&mut self, test: impl Fn(u8) -> bool) -> Result<bool> {
        let passes = self.reader.byte(self.offset)?.map_or(false, test);
        self.offset += usize::from(passes);
        Ok(passes)
    }

    fn is_at_line_end(&mut self) -> Result<bool> {
        Ok(self.reader.byte(self.offset)?.map_or(true, is_line_end))
    }
}

#[inline(always)]
pub fn require(is_met: bool) -> Step {
    if is_met { Ok(()) } else { Err(None) }
}

/// If `pattern` starts with `{}` or `{N}`: its width, which is 0 for the first, and what follows.
#[inline(always)]
pub fn placeholder(pattern: &[u8]) -> Option<(usize, &[u8])> {
    let (mut width, mut rest) = (0usize, pattern.strip_prefix(b"{")?);
    loop {
        match *rest.first()? {
            b'}' => return Some((width, &rest[1..])),
            digit @ b'0'..=b'9' => {
                width = width.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
            }
            _ => return None,
        }
        rest = rest.get(1..).filter(|_| width > 0)?;
    }
}

/// The leading ones of a character's first byte are its length.
#[inline(always)]
fn first_character(pattern: &[u8]) -> &[u8] {
    &pattern[..pattern[0].leading_ones().max(1) as usize]
}

fn is_in_word(character: &[u8]) -> bool {
    from_utf8(character).map_or(false, |it| it == "_" || it.starts_with(char::is_alphanumeric))
}
