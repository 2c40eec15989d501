//! From the source to clean text in the buffer.

use crate::error::{Error, Result};
use crate::input::buffer::Buffer;
use crate::input::clean::{Alias, clean};
use crate::input::decode::Decoder;
use crate::output;
use crate::simd::backend::Backend;
use std::fmt;
use std::io::Read;
use std::rc::Rc;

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
/// assert_eq!(input.int::<u8>()?, 2);
/// assert_eq!(input.token()?, Some(&b"apples"[..]));
/// # textcore::Result::<()>::Ok(())
/// ```
pub struct Input<'a> {
    pub(crate) buffer: Buffer,
    backend: Backend,
    decoder: Decoder<'a>,
    aliases: Vec<Alias>,
    /// Flushed before each read that may block.
    tied: Option<Rc<output::buffer::Buffer<'a>>>,
    /// How many bytes the source had ready at the start.
    ready: u64,
}

impl<'a> Input<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    ///
    /// ```
    /// assert!(textcore::Input::new(std::io::empty()).at_end()?);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        Input::tied_to(None, Backend::detect(), source)
    }

    pub(crate) fn tied_to(
        tied: Option<Rc<output::buffer::Buffer<'a>>>,
        backend: Backend,
        source: impl Read + 'a,
    ) -> Self {
        let lone_cr = Alias { character: '\r', byte: b'\n' };
        let no_break_space = Alias { character: '\u{a0}', byte: b' ' };
        let (decoder, aliases) = (Decoder::new(source), vec![lone_cr, no_break_space]);
        Input { buffer: Buffer::new(), backend, decoder, aliases, tied, ready: 0 }
    }

    /// Tells that so many bytes can be read without waiting, so the output need not go out first.
    pub(crate) fn expect_ready(&mut self, bytes: u64) {
        self.ready = bytes;
    }

    pub(crate) fn backend(&self) -> Backend {
        self.backend
    }

    /// From here on, reads a non-ASCII `character` as an ASCII `byte`, at no cost on ASCII text.
    ///
    /// The first rule for a character wins. It is an error if `character` is ASCII, or if `byte`
    /// is not printable ASCII: those are jobs for [`Replace`](crate::Replace).
    ///
    /// ```
    /// let mut input = textcore::Input::new("\u{2212}5".as_bytes());
    /// input.read_as('\u{2212}', b'-')?;
    /// assert_eq!(input.int::<i32>()?, -5);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub fn read_as(&mut self, character: char, byte: u8) -> Result {
        if character.is_ascii() || !(b' '..=b'~').contains(&byte) {
            return Err(Error::InvalidArgument("read_as maps non-ASCII to printable ASCII").into());
        }
        if self.aliases.iter().all(|alias| alias.character != character) {
            self.aliases.push(Alias { character, byte });
            let len = self.buffer.unread().len();
            self.buffer.truncate(0);
            self.clean_and_commit(len);
        }
        Ok(())
    }

    /// Reads once, and adds whatever came to the unread text. False if the input had ended.
    pub(crate) fn refill(&mut self) -> Result<bool> {
        if self.decoder.has_ended() {
            return Ok(false);
        }
        if let Some(tied) = &self.tied {
            if self.decoder.bytes_read() >= self.ready {
                tied.flush()?;
            }
        }
        self.buffer.discard_consumed();
        let len = self.decoder.decode_next(&mut self.buffer)?;
        self.clean_and_commit(len);
        Ok(true)
    }

    /// Adds `len` bytes of the buffer's spare space to the unread text.
    fn clean_and_commit(&mut self, len: usize) {
        let text = self.buffer.spare(len);
        let cleaned_len = self.backend.dispatch(
            &self.aliases,
            #[inline(always)]
            |simd, aliases| clean(simd, aliases, text, len),
        );
        self.buffer.commit(cleaned_len);
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Input").finish_non_exhaustive()
    }
}
