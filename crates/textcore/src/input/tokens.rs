//! Lines and tokens, borrowed from the input's buffer.

use crate::error::{AnyError, Error, Result, quote};
use crate::input::stream::Input;
use crate::simd::backend::Backend;
use crate::simd::block::{BLOCK, is_separator, window};
use std::any::type_name;
use std::str::{FromStr, from_utf8};

/// The longest line or token that is held whole.
const LONGEST: usize = 64 << 20;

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
            if !is_separator(byte) {
                return Ok(false);
            }
            self.buffer.consume(1);
        }
        Ok(true)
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
        if self.at_end()? {
            return Ok(None);
        }
        if self.buffer.has_short_token() {
            return Ok(self.buffer.consume_short_token().map(|token| token.text));
        }
        self.consume_through(is_separator)
    }

    /// The next token as any type that [`str::parse`] knows. Junk, overflow and the end of the
    /// input are errors that name the type and quote what was found.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"2.5 word"[..]);
    /// assert_eq!(input.parse::<f64>()?, 2.5);
    /// assert_eq!(input.parse::<String>()?, "word");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub fn parse<T: FromStr>(&mut self) -> Result<T> {
        self.convert_token(type_name::<T>(), |text| text.parse().map_err(|_| None))
    }

    /// The next token as `convert` makes it, which may give a cause when it fails.
    pub(crate) fn convert_token<T>(
        &mut self,
        expected: &'static str,
        convert: impl FnOnce(&str) -> Result<T, Option<AnyError>>,
    ) -> Result<T> {
        let token = self.token()?.ok_or(Error::UnexpectedEnd { expected })?;
        let cause = match from_utf8(token).map_err(|cause| Some(cause.into())).and_then(convert) {
            Ok(value) => return Ok(value),
            Err(cause) => cause,
        };
        let found = quote(token);
        Err(Error::BadToken { expected, found, line: self.buffer.line_number(), cause }.into())
    }

    /// The next line without its LF, or `None` at the end of the input. A line of more than 64 MiB
    /// is an error.
    ///
    /// After a token, it is the rest of that line from its next token on or, if it has none, the
    /// line below. So a count and the lines after it read as one expects.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"1 \nfirst line\n\n"[..]);
    /// assert_eq!(input.int::<u8>()?, 1);
    /// assert_eq!(input.line()?, Some(&b"first line"[..]));
    /// assert_eq!(input.line()?, Some(&b""[..]));
    /// assert_eq!(input.line()?, None);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn line(&mut self) -> Result<Option<&[u8]>> {
        if !self.has_line()? {
            return Ok(None);
        }
        self.consume_through(|byte| byte == b'\n')
    }

    /// Moves to where the next line starts, and tells whether there is one.
    pub(crate) fn has_line(&mut self) -> Result<bool> {
        while let Some(byte) = self.peek()? {
            if self.buffer.last_consumed() == b'\n' || !is_separator(byte) {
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

    /// Consumes the text through the first byte that `ends` it, and gives what came before that.
    #[inline]
    fn consume_through(&mut self, ends: impl Fn(u8) -> bool) -> Result<Option<&[u8]>> {
        let mut searched = 0;
        loop {
            let block: &[u8; BLOCK] = window(self.buffer.padded(), searched);
            let found = Backend::BASELINE.mask(|i| ends(block[i])).pop_first();
            let available = self.buffer.unread().len();
            searched = available.min(searched + found);
            if searched > LONGEST {
                return Err(Error::TooLong { found: quote(self.buffer.unread()) }.into());
            } else if searched == available {
                if !self.refill()? {
                    return Ok(None);
                }
            } else if found < BLOCK {
                return Ok(Some(&self.buffer.consume(searched + 1)[..searched]));
            }
        }
    }
}
