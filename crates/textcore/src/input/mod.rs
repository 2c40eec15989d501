//! From the source to clean text in the buffer. The modules build on each other in this order.

mod buffer;
mod decode;

mod tokens;

pub mod read;
pub mod wrappers;

pub mod declare;

mod cursor;
pub mod field;

mod scanner;
mod separated;

mod scan;

use self::buffer::Buffer;
use self::decode::{Decoder, replace_character};
use super::{Error, Output, Result};
use std::{fmt, io::Read};

/// Cleaned text from any [`Read`], as lines, tokens and typed values.
///
/// | In the source | Read as |
/// |---|---|
/// | CRLF, or a lone CR | LF |
/// | a UTF-8 byte-order mark at the start | nothing |
/// | UTF-16 with a byte-order mark | the same text in UTF-8, or an error where it is broken |
/// | a no-break space | a space |
/// | no line end after the last line | a complete line |
/// | any other byte | itself |
///
/// A *token* is a maximal run of bytes other than space, tab and LF. How the source cuts its bytes
/// into reads never changes a result, and no method reads further than its answer needs.
///
/// ```
/// let mut input = textcore::Input::new("\u{feff}2\u{a0}apples\r\n".as_bytes());
/// assert_eq!(input.read::<u8>()?, 2);
/// assert_eq!(input.token()?, Some(&b"apples"[..]));
/// # textcore::Result::<()>::Ok(())
/// ```
pub struct Input<'a> {
    /// It still holds CRs, which for tokens are just separators. No CRLF is split by its end.
    pub(crate) buffer: Buffer,
    pub(crate) decoder: Decoder<'a>,
    /// Non-ASCII characters, each with the byte that it is read as.
    aliases: Vec<(char, u8)>,
    /// This output is flushed before each read that may block.
    pub(crate) tied: Option<Output<'a>>,
    /// Whether a rewriter may use instructions that not every CPU has.
    pub(crate) detects_cpu: bool,
}

impl<'a> Input<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    ///
    /// ```
    /// assert!(textcore::Input::new(std::io::empty()).at_end()?);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        Input {
            buffer: Buffer::new(),
            decoder: Decoder::new(Box::new(source)),
            aliases: vec![('\u{a0}', b' ')],
            tied: None,
            detects_cpu: true,
        }
    }

    /// From here on, reads a non-ASCII `character` as an ASCII `byte`, at no cost on ASCII text.
    ///
    /// The first rule for a character wins. It is an error if `character` is ASCII, or if `byte`
    /// is not printable ASCII: those are jobs for [`Replace`](crate::Replace).
    ///
    /// ```
    /// let mut input = textcore::Input::new("\u{2212}5".as_bytes());
    /// input.read_as('\u{2212}', b'-')?;
    /// assert_eq!(input.read::<i32>()?, -5);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub fn read_as(&mut self, character: char, byte: u8) -> Result {
        if character.is_ascii() || !(b' '..=b'~').contains(&byte) {
            return Err(Error::InvalidArgument("read_as maps non-ASCII to printable ASCII").into());
        }
        if self.aliases.iter().all(|&(known, _)| known != character) {
            self.aliases.push((character, byte));
            self.buffer.edit_unread(|text| replace_character(text, character, byte));
        }
        Ok(())
    }

    /// Reads once, and adds whatever came to the unread text. Returns false if the input had ended.
    pub(crate) fn refill(&mut self) -> Result<bool> {
        if self.decoder.has_ended {
            return Ok(false);
        }
        if let (Some(output), 0) = (&mut self.tied, self.decoder.ready) {
            output.flush()?;
        }
        self.buffer.discard_consumed();
        let mut len = self.decoder.decode_next(&mut self.buffer)?;
        if !self.buffer.spare(len).is_ascii() {
            for &(character, byte) in &self.aliases {
                len = replace_character(self.buffer.spare(len), character, byte);
            }
        }
        self.buffer.commit(len);
        Ok(true)
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Input { .. }")
    }
}

/// Where a fast path refuses, a slow one gives the same value. So only these tests can tell that
/// the fast paths are taken at all.
#[cfg(test)]
mod tests {
    use super::{buffer::TAIL, read::plain_integer};
    use crate::{Field, Index1, Input, Result};

    #[test]
    fn usual_tokens_take_the_fast_paths() -> Result {
        let mut input = Input::new(&b"first -12 18446744073709551615 2.5 c\n"[..]);
        input.token()?;
        assert_eq!(input.buffer.convert_short_token(plain_integer), Some(-12));
        assert_eq!(input.buffer.convert_short_token(plain_integer), Some(u64::MAX));
        assert_eq!(input.buffer.parse_ascii_token(), Some(2.5));
        assert_eq!(input.buffer.consume_ascii_character(), Some('c'));
        Ok(())
    }

    #[test]
    fn usual_fields_take_the_fast_path() -> Result {
        #[derive(Debug, PartialEq)]
        struct OnlyFast(usize);

        impl Field for OnlyFast {
            fn from_field(_: &[u8]) -> Result<Self> {
                Err("the slow path".into())
            }

            fn from_plain_digits(tail: &[u8; TAIL], len: usize) -> Option<Self> {
                Index1::from_plain_digits(tail, len).map(|index| OnlyFast(index.0))
            }
        }
        let mut input = Input::new(&b"8:19\n8, 19,20\n"[..]);
        assert_eq!(input.scan::<[OnlyFast; 2]>("{}:{}")?, [7, 18].map(OnlyFast));
        assert_eq!(input.read_separated::<OnlyFast>(",")?, [7, 18, 19].map(OnlyFast));
        Ok(())
    }
}
