//! Values that are cut out of the input by a pattern.

use super::buffer::ends_line;
use super::field::{Field, is_blank};
use super::scanner::{PLACEHOLDER, Scanner};
use crate::error::{Caller, LONGEST_QUOTE, quote};
use crate::{AnyError, Error, Input, Result};
use std::{error, fmt, panic::Location};

impl Input<'_> {
    /// Skips blanks and line ends, and reads what `pattern` describes. `T` is one [`Field`], or a
    /// tuple or an array with one for each `{}`.
    ///
    /// | In the pattern | Matches |
    /// |---|---|
    /// | `{}` | At least one byte, up to a blank, a line end or the pattern's next character |
    /// | `{}` for a number | The same, but only as much as a number can hold: `1` of `1+2` |
    /// | `{}` directly before another | One character, or a whole number: see below |
    /// | A space or a tab | Any number of those, or none |
    /// | `\n` | A line end, after any blanks |
    /// | Anything else, such as a lone brace | Itself |
    ///
    /// Directly before another `{}`, a number takes one digit if that gives a match: `12` as
    /// `(u8, u8)` is `(1, 2)`. It takes all its digits otherwise, and before a unit or a word:
    /// `12A` is `(12, 'A')`, and `30pm` is `(30, "pm")`. A number that ends the pattern must end
    /// its token.
    ///
    /// A mismatch is an error. The text then stays unread, so another pattern can be tried. A match
    /// may be up to 64 MiB long.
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
    #[inline]
    #[track_caller]
    pub fn scan<T: Fields>(&mut self, pattern: &str) -> Result<T> {
        let caller = Location::caller();
        check_pattern(pattern, T::COUNT, caller)?;
        if self.at_end()? {
            let message = format!("expected {:?}, found the end of the input", pattern);
            return Err(Mismatch { message, cause: None, caller }.into());
        }
        let mut whole_numbers = Vec::new();
        loop {
            let mut scanner = Scanner::new(self, pattern, &whole_numbers);
            let values = T::scan_with(&mut scanner).filter(|_| scanner.finish().is_some());
            scanner.cursor.check()?;
            if let Some(values) = values {
                scanner.cursor.input.buffer.consume(scanner.cursor.at);
                return Ok(values);
            }
            match scanner.next_whole {
                Some(number) => whole_numbers.push(number),
                None => return Err(mismatch(scanner, pattern, caller).into()),
            }
        }
    }
}

/// Refuses a pattern that could never fill a type of so many `fields`.
#[inline]
fn check_pattern(pattern: &str, fields: usize, caller: Caller) -> Result {
    if pattern.bytes().find(|&byte| !is_blank(byte)) == Some(b'\n') {
        let rule = "a pattern cannot start with a line end, since scan skips those first";
        return Err(Error::InvalidArgument(rule).into());
    }
    let placeholders = pattern.as_bytes().windows(2).filter(|&pair| pair == PLACEHOLDER).count();
    if placeholders == fields {
        return Ok(());
    }
    let count = |n: usize, noun: &str| format!("{} {}{}", n, noun, if n == 1 { "" } else { "s" });
    let message = format!(
        "the pattern {:?} has {}, but the type has {}",
        pattern,
        count(placeholders, "placeholder"),
        count(fields, "field")
    );
    Err(Mismatch { message, cause: None, caller }.into())
}

/// The error, which quotes the text up to the end of the line on which the match has failed.
#[cold]
fn mismatch(mut scanner: Scanner, pattern: &str, caller: Caller) -> Mismatch {
    let reason = scanner.reason();
    let cursor = &mut scanner.cursor;
    while cursor.at <= LONGEST_QUOTE && cursor.step_if(|byte| byte != b'\r' && byte != b'\n') {}
    let found = quote(cursor.text_from(0));
    let buffer = &mut cursor.input.buffer;
    let starts_line = ends_line(buffer.last_consumed(), buffer.unread()[0]);
    let line = buffer.line_number().map(|line| line + u64::from(starts_line));
    let place = line.map_or(String::new(), |line| format!(" on line {}", line));
    let message = format!("expected {:?}, found {}{}{}", pattern, found, place, reason);
    Mismatch { message, cause: scanner.bad_field.map(|field| field.cause), caller }
}

/// What a pattern can fill: one [`Field`], or a tuple or an array of them.
pub trait Fields: Sized {
    /// The number of placeholders that it needs.
    const COUNT: usize;

    /// Takes that many fields, unless the text does not match.
    fn scan_with(scanner: &mut Scanner) -> Option<Self>;
}

impl<T: Field> Fields for T {
    const COUNT: usize = 1;

    #[inline(always)]
    fn scan_with(scanner: &mut Scanner) -> Option<Self> {
        scanner.field()
    }
}

impl<T: Field, const N: usize> Fields for [T; N] {
    const COUNT: usize = N;

    #[inline(always)]
    fn scan_with(scanner: &mut Scanner) -> Option<Self> {
        // An array cannot be built by a step that may fail, so it starts as empty slots.
        let mut slots = [(); N].map(|()| None);
        for slot in &mut slots {
            *slot = Some(scanner.field()?);
        }
        Some(slots.map(Option::unwrap))
    }
}

/// A pattern without placeholders only checks the text.
impl Fields for () {
    const COUNT: usize = 0;

    fn scan_with(_: &mut Scanner) -> Option<Self> {
        Some(())
    }
}

/// Implements the trait for a tuple of these types, and for each shorter one.
macro_rules! tuples_of_fields {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Field, $($rest: Field),*> Fields for ($first, $($rest,)*) {
            const COUNT: usize = 1 + <($($rest,)*)>::COUNT;

            #[inline(always)]
            fn scan_with(scanner: &mut Scanner) -> Option<Self> {
                Some((scanner.field::<$first>()?, $(scanner.field::<$rest>()?,)*))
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
