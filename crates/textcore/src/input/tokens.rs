//! Lines and tokens, borrowed from the input's buffer.

use super::buffer::ends_line;
use crate::simd::{BLOCK, is_separator, positions, window};
use crate::{AnyError, Error, Input, Result, error::quote};
use std::str::{FromStr, from_utf8};
use std::{any::type_name, panic::Location};

/// The longest line or token that is held whole.
pub const LONGEST: usize = 64 << 20;

impl Input<'_> {
    /// Skips spaces, tabs and line ends, and tells whether no token is left.
    ///
    /// So `while !input.at_end()? { input.line()?; }` loses indentation and blank lines. To keep
    /// them, write `while let Some(line) = input.line()?`.
    ///
    /// ```
    /// assert!(textcore::Input::new(&b" \n\t\n"[..]).at_end()?);
    /// assert!(!textcore::Input::new(&b" \n x"[..]).at_end()?);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        while let Some(byte) = self.peek()? {
            match (self.buffer.last_consumed(), byte) {
                (b'\r' | b'\n', b' ' | b'\t') => self.buffer.drop_indentation(),
                _ if is_separator(byte) => {
                    self.buffer.consume(1);
                }
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Moves to where the next token starts, for a caller that goes on to consume it.
    #[inline]
    pub(super) fn skip_to_token(&mut self) -> Result {
        while self.peek()?.map_or(false, is_separator) {
            self.buffer.consume(1);
        }
        Ok(())
    }

    /// The next token, or `None` if there is none. A token of more than 64 MiB is an error.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"\n one\t"[..]);
    /// assert_eq!(input.token()?, Some(&b"one"[..]));
    /// assert_eq!(input.token()?, None);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn token(&mut self) -> Result<Option<&[u8]>> {
        if let Some(len) = self.buffer.convert_short_token(|_, len| Some(len)) {
            return Ok(Some(self.buffer.last_token(len)));
        }
        self.search_token()
    }

    /// As `token`, without its fast path, which would only lengthen a bundle that reads few.
    #[inline]
    pub(crate) fn search_token(&mut self) -> Result<Option<&[u8]>> {
        self.skip_to_token()?;
        self.consume_through(is_separator)
    }

    /// The next token as any type that [`str::parse`] knows. Junk, overflow and the end of the
    /// input are errors that name the type and quote what was found.
    ///
    /// This is for types that [`read`](Self::read) does not know, such as `bool` or `IpAddr`.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"2.5 word"[..]);
    /// assert_eq!(input.parse::<f64>()?, 2.5);
    /// assert_eq!(input.parse::<String>()?, "word");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn parse<T: FromStr>(&mut self) -> Result<T> {
        let convert = |text: &str| T::from_str(text).map_err(|_| None);
        self.convert(Input::search_token, type_name::<T>(), convert)
    }

    /// Makes a value of the `expected` type from the text that `next` consumes. `convert` may give
    /// a cause when it fails.
    #[track_caller]
    pub(crate) fn convert<T>(
        &mut self,
        next: impl FnOnce(&mut Self) -> Result<Option<&[u8]>>,
        expected: &'static str,
        convert: impl FnOnce(&str) -> Result<T, Option<AnyError>>,
    ) -> Result<T> {
        let caller = Location::caller();
        let text = next(self)?.ok_or(Error::UnexpectedEnd { expected, caller })?;
        let cause = match from_utf8(text).map(convert) {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(cause)) => cause,
            Err(cause) => Some(cause.into()),
        };
        let found = quote(text);
        let line = self.buffer.line_number();
        Err(Error::BadToken { expected, found, line, cause, caller }.into())
    }

    /// The next line without its LF, or `None` at the end of the input. A line of more than 64 MiB
    /// is an error.
    ///
    /// After a token, it is the rest of that line from its next token on or, if it has none, the
    /// line below. So a count and the lines after it read as one expects.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"1 \nfirst line\n\n"[..]);
    /// assert_eq!(input.read::<u8>()?, 1);
    /// assert_eq!(input.line()?, Some(&b"first line"[..]));
    /// assert_eq!(input.line()?, Some(&b""[..]));
    /// assert_eq!(input.line()?, None);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn line(&mut self) -> Result<Option<&[u8]>> {
        self.has_line()?;
        self.rest_of_line()
    }

    /// Consumes the text through the next line end, and returns what came before that.
    #[inline]
    pub(super) fn rest_of_line(&mut self) -> Result<Option<&[u8]>> {
        // The LF of a CRLF stays unread, like the rest of a line that has no more tokens.
        self.consume_through(|byte| (byte == b'\r') | (byte == b'\n'))
    }

    /// Moves to where the next line starts, and tells whether there is one.
    pub(crate) fn has_line(&mut self) -> Result<bool> {
        while let Some(byte) = self.peek()? {
            if ends_line(self.buffer.last_consumed(), byte) || !is_separator(byte) {
                return Ok(true);
            }
            self.buffer.consume(1);
        }
        Ok(false)
    }

    /// The next byte, which stays unread.
    #[inline]
    fn peek(&mut self) -> Result<Option<u8>> {
        while self.buffer.unread().is_empty() && self.refill()? {}
        Ok(self.buffer.unread().first().copied())
    }

    /// Consumes the text through the first byte that `ends` it, and returns what came before that.
    fn consume_through(&mut self, ends: impl Fn(u8) -> bool) -> Result<Option<&[u8]>> {
        let mut len = 0;
        loop {
            let block: &[u8; BLOCK] = window(self.buffer.padded(), len);
            let step = positions(|i| ends(block[i])).trailing_zeros() as usize;
            let unread = self.buffer.unread();
            len = unread.len().min(len + step);
            if len > LONGEST {
                return Err(Error::TooLong { found: quote(unread) }.into());
            } else if len == unread.len() {
                if !self.refill()? {
                    return Ok(None);
                }
            } else if step < BLOCK {
                return Ok(Some(&self.buffer.consume(len + 1)[..len]));
            }
        }
    }
}
