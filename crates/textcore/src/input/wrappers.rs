//! Types that say how a value is written in the input.

use super::read::{parse_with_cause, plain_integer};
use crate::{Input, Output, Printable, Readable, Result};
use std::{fmt, num::NonZeroUsize, ops::Deref};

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

impl Deref for Line {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self)
    }
}

impl Readable for Line {
    #[track_caller]
    fn read_from(input: &mut Input) -> Result<Self> {
        input.convert(Input::line, "Line", |text| Ok(Line(text.into())))
    }

    /// Blanks belong to a line, so they are not skipped.
    fn is_next(input: &mut Input) -> Result<bool> {
        input.has_line()
    }
}

impl Printable for Line {
    fn print_to(&self, output: &mut Output) -> Result {
        output.write(&self.0)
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

impl Readable for Index1 {
    #[inline(always)]
    #[track_caller]
    fn read_from(input: &mut Input) -> Result<Self> {
        let positive = |text: &_, len| NonZeroUsize::new(plain_integer(text, len)?);
        let position = match input.buffer.convert_short_token(positive) {
            Some(position) => position,
            None => parse_with_cause(input, "Index1")?,
        };
        Ok(Index1(position.get() - 1))
    }
}

impl Printable for Index1 {
    #[inline]
    fn print_to(&self, output: &mut Output) -> Result {
        output.print(self.0 as u128 + 1)
    }
}
