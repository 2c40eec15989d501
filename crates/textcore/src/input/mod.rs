//! From the source to values. The modules build on each other in this order.

pub mod buffer;

mod lend;
mod mismatch;

mod aliases;
pub mod lines;
mod tokens;

mod bytes;
pub mod plain;
pub mod read;

pub mod lists;
pub mod wrappers;

pub mod declare;
pub mod field;

pub mod fields;
mod separated;

mod scan_short;
mod scanner;

mod scan;

use self::buffer::Reader;
use super::handle::Handle;

/// Text from any [`Read`](std::io::Read), as lines, tokens and typed values.
///
/// | In the source | Read as |
/// |---|---|
/// | CRLF, or a lone CR | LF |
/// | a UTF-8 byte-order mark at the start | nothing |
/// | no line end after the last line | a complete line |
/// | any other byte | itself |
///
/// A *blank* is a space, a tab or a no-break space. A *token* is a maximal run of bytes that are
/// neither blanks nor line ends.
///
/// A read consumes its value and what it has skipped on the way, and nothing after that. A call
/// that only asks, or that fails, consumes nothing. How the source cuts its bytes into reads never
/// changes a result, and no call reads further than its answer needs. A call that would have to
/// look more than 64 MiB ahead fails.
///
/// ```
/// let mut input = textcore::Input::new("\u{feff}2\u{a0}apples\r\n".as_bytes());
/// assert_eq!(input.read::<u8>()?, 2);
/// assert!(input.read::<u8>().is_err());
/// assert_eq!(input.token()?, Some(&b"apples"[..]));
/// # textcore::Result::<()>::Ok(())
/// ```
pub struct Input<'a> {
    pub(crate) reader: Handle<Reader<'a>>,
    /// The bytes that the last call gave out.
    pub(crate) lent: Vec<u8>,
}

impl<'a> Input<'a> {
    /// Reads from `source`, which needs no buffer of its own.
    ///
    /// ```
    /// assert!(textcore::Input::new(std::io::empty()).at_end()?);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub fn new(source: impl std::io::Read + 'a) -> Self {
        Input::of(Handle::own(Reader::new(source, None)))
    }

    #[inline]
    pub(crate) fn of(reader: Handle<Reader<'a>>) -> Self {
        Input { reader, lent: Vec::new() }
    }
}
