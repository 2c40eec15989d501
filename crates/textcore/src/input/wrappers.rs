//! Types that say how a value is written in the input.

use super::buffer::{Reader, Tail};
use super::lines::Which;
use super::plain::plain_integer;
use super::tokens::parse;
use crate::{Input, Output, Printable, Readable, Result};
use std::{fmt, ops::Deref};

/// A whole line, as [`Input::line`] finds it, but owned. It works as a `str`.
///
/// ```
/// use textcore::{Input, Line};
///
/// let (_count, Line(title)): (u8, _) = Input::new(&b"1\n  Moby Dick\n"[..]).read()?;
/// assert_eq!(title, "  Moby Dick");
///
/// let line: Line = Input::new(&b"a,b\n"[..]).read()?;
/// assert_eq!((line.split(',').count(), format!("{:>4}", line)), (2, " a,b".into()));
/// # textcore::Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line(pub String);

/// What is left of the current line, which may be nothing. It works as a `str`.
///
/// After a value, it starts at the next token of that line. At the start of a line, it is all of
/// that line. Reading it consumes the line end too.
///
/// ```
/// use textcore::{Input, Rest};
///
/// let mut input = Input::new(&b"say hello you\nsay\nquit\n"[..]);
/// for expected in ["hello you", "", ""] {
///     let (_command, Rest(argument)): (String, _) = input.read()?;
///     assert_eq!(argument, expected);
/// }
/// # textcore::Result::<()>::Ok(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rest(pub String);

/// Implements what a type needs that holds the text of a line.
macro_rules! text_of_a_line {
    ($type:ident, $which:expr) => {
        impl $type {
            /// In `read!`, the variable gets the plain text.
            #[doc(hidden)]
            pub fn into_variable(self) -> String {
                self.0
            }
        }

        impl Deref for $type {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(self)
            }
        }

        impl Readable for $type {
            const GIVES_BACK: bool = true;

            #[track_caller]
            fn read_from(input: &mut Input) -> Result<Self> {
                read_line(input, $which, concat!("type ", stringify!($type))).map($type)
            }

            /// An empty line counts too.
            fn is_next(input: &mut Input) -> Result<bool> {
                Ok(input.reader.open().line_start($which)?.is_some())
            }
        }

        impl Printable for $type {
            fn print_to(&self, output: &mut Output) -> Result {
                output.write(&self.0)
            }
        }
    };
}

text_of_a_line!(Line, Which::Next);
text_of_a_line!(Rest, Which::Rest);

#[inline]
#[track_caller]
fn read_line(input: &mut Input, which: Which, expected: &str) -> Result<String> {
    let mut reader = input.reader.open();
    let place = reader.expect_line(which, expected)?;
    match parse(&reader.unread()[place.clone()]) {
        Some(text) => {
            reader.consume_line(place);
            Ok(text)
        }
        None => Err(reader.mismatch(expected, place)),
    }
}

/// An index that counts from 1 in the input and the output, and from 0 in the program.
///
/// ```
/// use textcore::Index1;
///
/// let printed = textcore::run_in_memory("3", |input, output| {
///     let Index1(city) = input.read()?;
///     output.print((city, Index1(city)))
/// })?;
/// assert_eq!(printed, b"2 3");
/// # textcore::Result::<()>::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Index1(pub usize);

impl Index1 {
    /// The index that is written as `number`.
    #[inline]
    pub(super) fn written(number: usize) -> Option<Index1> {
        number.checked_sub(1).map(Index1)
    }

    /// The index that the last `len` bytes of `tail` spell, if it has the common form.
    #[inline(always)]
    pub(super) fn from_tail(tail: &Tail, len: usize) -> Option<Index1> {
        Index1::written(plain_integer(tail, len)?)
    }

    /// What `read!` calls where it sees the name of this type.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn read_index(input: &mut Input) -> Result<usize> {
        #[allow(clippy::redundant_closure)]
        let index = input.reader.open().value(
            #[inline(always)]
            |tail, len| Index1::from_tail(tail, len),
            Reader::number_end::<usize>,
            "Index1",
            |text| Index1::written(parse(text)?),
        );
        Ok(index?.0)
    }
}

impl Readable for Index1 {
    const GIVES_BACK: bool = true;

    #[inline(always)]
    #[track_caller]
    fn read_from(input: &mut Input) -> Result<Self> {
        Index1::read_index(input).map(Index1)
    }
}

impl Printable for Index1 {
    fn print_to(&self, output: &mut Output) -> Result {
        output.print(self.0 as u128 + 1)
    }
}
