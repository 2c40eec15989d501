//! Types that say how a value is written in the input.

use super::read::{parse_with_cause, plain_integer};
use crate::{Input, Output, Printable, Readable, Result};
use std::{convert::TryFrom, fmt, num::NonZeroUsize, ops::Deref};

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
        let position = match input.buffer.convert_short_token(plain_integer) {
            Some(Positive(position)) => position,
            None => parse_with_cause::<NonZeroUsize>(input, "Index1")?.get(),
        };
        Ok(Index1(position - 1))
    }
}

/// What the fast path may accept as an [`Index1`].
struct Positive(usize);

impl TryFrom<i64> for Positive {
    type Error = ();

    #[inline(always)]
    fn try_from(number: i64) -> Result<Positive, ()> {
        usize::try_from(number).ok().filter(|&number| number > 0).map(Positive).ok_or(())
    }
}

impl Printable for Index1 {
    #[inline]
    fn print_to(&self, output: &mut Output) -> Result {
        output.write_int(self.0 as u128 + 1)
    }
}
