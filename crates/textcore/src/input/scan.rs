//! Values that are cut out of the input by a pattern.

use super::field::{Field, short_name};
use super::{buffer::ends_line, tokens::LONGEST};
use crate::error::{Caller, LONGEST_QUOTE, quote};
use crate::{AnyError, Error, Input, Result, simd::is_separator};
use std::{error, fmt, panic::Location};

const PLACEHOLDER: &str = "{}";

impl Input<'_> {
    /// Skips blanks and line ends, and reads what `pattern` describes. `T` is one [`Field`], or a
    /// tuple or an array with one for each `{}`.
    ///
    /// | In the pattern | Matches |
    /// |---|---|
    /// | `{}` | At least one byte, up to a blank, a line end or the pattern's next character |
    /// | `{}` directly before another | One character |
    /// | A space or a tab | Any number of those, or none |
    /// | `\n` | A line end, after any blanks |
    /// | Anything else, such as a lone brace | Itself |
    ///
    /// A mismatch is an error. The text then stays unread, so another pattern can be tried.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"p = (-3, 0.5)\n-5--7 R10 4.57"[..]);
    /// let (name, x, y): (String, i32, f64) = input.scan("{} = ({}, {})")?;
    /// assert_eq!((&*name, x, y), ("p", -3, 0.5));
    /// assert_eq!(input.scan::<[i8; 2]>("{}-{}")?, [-5, -7]);
    /// assert_eq!(input.scan::<(char, u8)>("{}{}")?, ('R', 10));
    ///
    /// let error = input.scan::<(String, u8)>("{}:{}").unwrap_err();
    /// assert_eq!(error.to_string(), "expected \"{}:{}\", found \"4.57\" on line 2");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn scan<T: Fields>(&mut self, pattern: &str) -> Result<T> {
        let caller = Location::caller();
        let count = pattern.as_bytes().windows(2).filter(|pair| pair == b"{}").count();
        if count != T::COUNT {
            let message = format!("{:?} has {} of {{}}, but needs {}", pattern, count, T::COUNT);
            return Err(Mismatch { message, cause: None, caller }.into());
        }
        if self.at_end()? {
            let message = format!("expected {:?}, found the end of the input", pattern);
            return Err(Mismatch { message, cause: None, caller }.into());
        }
        let mut scanner = Scanner { input: self, pattern, rest: pattern, at: 0, caller };
        let values = T::scan_with(&mut scanner)?;
        scanner.finish()?;
        Ok(values)
    }
}

/// Moves through a pattern and the unread text together, and consumes nothing until the end.
pub struct Scanner<'s, 'a> {
    input: &'s mut Input<'a>,
    pattern: &'s str,
    /// The part of the pattern that has not been matched.
    rest: &'s str,
    /// How many bytes of the unread text have been matched.
    at: usize,
    caller: Caller,
}

impl Scanner<'_, '_> {
    /// Matches the pattern through its next placeholder.
    fn field<T: Field>(&mut self) -> Result<T> {
        self.match_literals()?;
        self.rest = &self.rest[PLACEHOLDER.len()..];
        let start = self.at;
        if !self.step_if(|byte| !is_separator(byte))? {
            return Err(self.mismatch("", None));
        }
        if self.rest.starts_with(PLACEHOLDER) {
            let is_continuation = |byte: u8| byte.leading_ones() == 1;
            while self.step_if(is_continuation)? {}
        } else {
            while !self.is_at_next_character()? && self.step_if(|byte| !is_separator(byte))? {}
        }
        T::from_field(&self.input.buffer.unread()[start..self.at]).map_err(|cause| {
            let text = quote(&self.input.buffer.unread()[start..self.at]);
            self.mismatch(&format!(", where {} is no {}", text, short_name::<T>()), Some(cause))
        })
    }

    /// Matches the pattern up to its next placeholder, or to its end.
    fn match_literals(&mut self) -> Result {
        while let Some(character) = self.rest.chars().next() {
            if self.rest.starts_with(PLACEHOLDER) {
                break;
            } else if matches!(character, ' ' | '\t' | '\n') {
                while self.step_if(|byte| byte == b' ' || byte == b'\t')? {}
                // Either half of a CRLF is a line end by itself.
                if character == '\n'
                    && !(self.step_if(|byte| byte == b'\r')?
                        | self.step_if(|byte| byte == b'\n')?)
                {
                    return Err(self.mismatch("", None));
                }
            } else if self.is_at_next_character()? {
                self.at += character.len_utf8();
            } else {
                return Err(self.mismatch("", None));
            }
            self.rest = &self.rest[character.len_utf8()..];
        }
        Ok(())
    }

    /// Matches the end of the pattern, and consumes the text with its separator, as for a token.
    fn finish(mut self) -> Result {
        self.match_literals()?;
        if !self.pattern.ends_with('\n') {
            self.step_if(is_separator)?;
        }
        self.input.buffer.consume(self.at);
        Ok(())
    }

    /// Whether the text goes on with the next character of the pattern.
    fn is_at_next_character(&mut self) -> Result<bool> {
        let width = self.rest.chars().next().map_or(0, char::len_utf8);
        // No read ends within a character, so one byte of it is enough to wait for.
        self.next_byte()?;
        let text = &self.input.buffer.unread()[self.at..];
        Ok(width > 0 && text.iter().take(width).eq(&self.rest.as_bytes()[..width]))
    }

    /// Moves past the next byte if it passes `test`, and returns whether it did.
    fn step_if(&mut self, test: impl Fn(u8) -> bool) -> Result<bool> {
        let passes = self.next_byte()?.map_or(false, test);
        self.at += usize::from(passes);
        Ok(passes)
    }

    #[inline]
    fn next_byte(&mut self) -> Result<Option<u8>> {
        if self.at > LONGEST {
            return Err(Error::TooLong { found: quote(self.input.buffer.unread()) }.into());
        }
        while self.at == self.input.buffer.unread().len() && self.input.refill()? {}
        Ok(self.input.buffer.unread().get(self.at).copied())
    }

    /// The error, which quotes the text up to the end of the line on which the match has failed.
    fn mismatch(&mut self, reason: &str, cause: Option<AnyError>) -> AnyError {
        let is_in_line = |byte| byte != b'\r' && byte != b'\n';
        while self.at <= LONGEST_QUOTE && self.step_if(is_in_line).unwrap_or(false) {}
        let buffer = &mut self.input.buffer;
        let found = quote(&buffer.unread()[..self.at]);
        let starts_line = ends_line(buffer.last_consumed(), buffer.unread()[0]);
        let line = buffer.line_number().map(|line| line + u64::from(starts_line));
        let place = line.map_or(String::new(), |line| format!(" on line {}", line));
        let message = format!("expected {:?}, found {}{}{}", self.pattern, found, place, reason);
        Mismatch { message, cause, caller: self.caller }.into()
    }
}

/// What a pattern can fill: one [`Field`], or a tuple or an array of them.
pub trait Fields: Sized {
    /// The number of placeholders that it needs.
    const COUNT: usize;

    /// Takes that many fields.
    fn scan_with(scanner: &mut Scanner) -> Result<Self>;
}

impl<T: Field> Fields for T {
    const COUNT: usize = 1;

    fn scan_with(scanner: &mut Scanner) -> Result<Self> {
        scanner.field()
    }
}

impl<T: Field, const N: usize> Fields for [T; N] {
    const COUNT: usize = N;

    fn scan_with(scanner: &mut Scanner) -> Result<Self> {
        // An array cannot be built by a step that may fail, so it starts as empty slots.
        let mut slots = [(); N].map(|()| None);
        for slot in &mut slots {
            *slot = Some(scanner.field()?);
        }
        Ok(slots.map(Option::unwrap))
    }
}

/// A pattern without placeholders only checks the text.
impl Fields for () {
    const COUNT: usize = 0;

    fn scan_with(_: &mut Scanner) -> Result<Self> {
        Ok(())
    }
}

/// Implements the trait for a tuple of these types, and for each shorter one.
macro_rules! tuples_of_fields {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Field, $($rest: Field),*> Fields for ($first, $($rest,)*) {
            const COUNT: usize = 1 + <($($rest,)*)>::COUNT;

            fn scan_with(scanner: &mut Scanner) -> Result<Self> {
                Ok((scanner.field::<$first>()?, $(scanner.field::<$rest>()?,)*))
            }
        }
        tuples_of_fields!($($rest)*);
    };
}

tuples_of_fields!(A B C D E F G H I J K L);

/// This is no variant of [`Error`], which would put it into the bundle of every solver.
#[derive(Debug)]
struct Mismatch {
    message: String,
    cause: Option<AnyError>,
    caller: Caller,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if f.alternate() {
            // `write!` would bring the formatting of `Output` into the bundle.
            f.write_str(&format!("{}, read at {}", self.message, self.caller))
        } else {
            f.write_str(&self.message)
        }
    }
}

impl error::Error for Mismatch {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        Some(self.cause.as_ref()?.as_ref())
    }
}
