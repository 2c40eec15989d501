//! Values that are cut out of the input by a pattern.

use super::cursor::Cursor;
use super::field::{Field, is_blank};
use super::scanner::{History, Scanner};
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
    /// | `{}` directly before another | One character, or a number: see below |
    /// | A space or a tab | Any number of those, or none |
    /// | `\n` | A line end, after any blanks |
    /// | Anything else, such as a lone brace | Itself |
    ///
    /// A number takes all its digits, so `12+34` as `(i32, char, i32)` is `(12, '+', 34)`. Directly
    /// before another `{}` it takes one digit if the pattern cannot match otherwise, so `12` as
    /// `(u8, u8)` is `(1, 2)`. A number that is too large for its type is an error.
    ///
    /// A number that ends the pattern must end its token. So must a number that only blanks part
    /// from the next `{}`, unless the rest of the token has no digit: `{} {}` matches `12kg`, but
    /// does not cut `10-20` in two.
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
    #[inline(always)]
    #[track_caller]
    pub fn scan<T: Fields>(&mut self, pattern: &str) -> Result<T> {
        let mut may_match = !self.at_end()?;
        let (mut history, mut len) = (History::default(), 0);
        while may_match {
            let mut scanner = Scanner::new(self, pattern, &mut history);
            let values = T::scan_with(&mut scanner).filter(|_| scanner.finish(pattern).is_some());
            len = scanner.cursor.end()?;
            if let Some(values) = values {
                self.buffer.consume(len);
                return Ok(values);
            }
            may_match = history.choose_again().is_some();
        }
        Err(failure(pattern, T::COUNT, self.quote_line(len), history))
    }

    /// The unread text through the line of its byte at `offset`, and the line on which it starts.
    fn quote_line(&mut self, offset: usize) -> String {
        let mut cursor = Cursor::new(self);
        cursor.at = offset;
        while cursor.at <= LONGEST_QUOTE && cursor.step_if(|byte| byte != b'\r' && byte != b'\n') {}
        let found = match cursor.text_from(0) {
            [] => return "the end of the input".into(),
            text => quote(text),
        };
        let starts_line = matches!(self.buffer.last_consumed(), b'\r' | b'\n');
        match self.buffer.line_number() {
            Some(line) => format!("{} on line {}", found, line + u64::from(starts_line)),
            None => found,
        }
    }
}

/// The error for a pattern that has not filled a type of so many `fields`.
#[cold]
#[track_caller]
fn failure(pattern: &str, fields: usize, found: String, history: History) -> AnyError {
    if pattern.bytes().find(|&byte| !is_blank(byte)) == Some(b'\n') {
        let rule = "a pattern cannot start with a line end, since scan skips those first";
        return Error::InvalidArgument(rule).into();
    }
    let (reason, cause) = match history.bad_field {
        Some((reason, cause)) => (reason, Some(cause)),
        None => (String::new(), None),
    };
    let message = if pattern.matches("{}").count() == fields {
        format!("expected {:?}, found {}{}", pattern, found, reason)
    } else {
        format!(
            "the pattern {:?} needs one {{}} for each field, and the type has {}",
            pattern, fields
        )
    };
    Mismatch { message, cause, caller: Location::caller() }.into()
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
        f.write_str(&self.message)?;
        if f.alternate() {
            // `write!` would bring the formatting of `Output` into the bundle.
            f.write_str(&format!(", read at {}", self.caller))?;
        }
        Ok(())
    }
}

impl error::Error for Mismatch {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        Some(self.cause.as_ref()?.as_ref())
    }
}
