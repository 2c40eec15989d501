//! Values of any type.

use super::tokens::{ascii, parse, parse_tail};
use super::{buffer::Reader, plain};
use crate::{Input, Result};
use std::{any::type_name, mem::size_of, str::from_utf8};

/// A type that [`Input::read`] can make. The [crate's page](crate) lists those that come with it.
///
/// ```
/// use textcore::{Input, Readable, Result};
///
/// struct Point { x: i32, y: i32 }
///
/// impl Readable for Point {
///     fn read_from(input: &mut Input) -> Result<Point> {
///         Ok(Point { x: input.read()?, y: input.read()? })
///     }
/// }
///
/// let points: Vec<Point> = Input::new(&b"1 2\n3 4\n"[..]).read_vec(2)?;
/// assert_eq!((points[1].x, points[1].y), (3, 4));
/// # Result::<()>::Ok(())
/// ```
pub trait Readable: Sized {
    /// Consumes one value.
    fn read_from(input: &mut Input) -> Result<Self>;

    /// Whether another value starts, for [`Input::read_all`]. By default that is any token.
    fn is_next(input: &mut Input) -> Result<bool> {
        Ok(!input.at_end()?)
    }

    /// Whether a read that fails gives back what it has consumed, for which all its text must stay
    /// in memory. That is so for this crate's own types, and for tuples and arrays of them.
    #[doc(hidden)]
    const GIVES_BACK: bool = false;

    /// Adds values until there are `count`.
    #[doc(hidden)]
    #[inline]
    #[track_caller]
    fn read_into(input: &mut Input, values: &mut Vec<Self>, count: usize) -> Result {
        while values.len() < count {
            values.push(input.read()?);
        }
        Ok(())
    }
}

impl Input<'_> {
    /// The next value. If it fails, nothing is consumed, not even the first parts of a tuple. Only a
    /// [`Readable`] of your own is a series of reads, and keeps what those have consumed.
    ///
    /// ```
    /// let (name, age): (String, u8) = textcore::Input::new(&b"Ada 36"[..]).read()?;
    /// assert_eq!((&*name, age), ("Ada", 36));
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    // rustc quotes the signature when a type lacks the trait, so the hint stands on that line.
    #[rustfmt::skip]
    pub fn read<T: Readable>(&mut self) -> Result<T> { // For a list, call `read_vec(n)`.
        let _turn = self.reader.turn();
        self.reader.open().set_mark(T::GIVES_BACK);
        let result = T::read_from(self);
        self.reader.open().clear_mark(result.is_err());
        result
    }
}

/// Implements the trait for types that are read alike.
macro_rules! readable {
    ($($type:ty),+: |$input:ident| $read:expr) => {$(
        impl Readable for $type {
            const GIVES_BACK: bool = true;

            #[inline(always)]
            #[track_caller]
            fn read_from($input: &mut Input) -> Result<Self> {
                $read
            }
        }
    )+};
}

// Unlike `read!`, a caller may try again after a failure, so these look no further than they must.
readable!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize: |input| {
    input.reader.open().value(
        #[inline(always)]
        |tail, len| match plain::plain_integer(tail, len) {
            None if size_of::<Self>() > 8 => parse_tail(tail, len),
            value => value,
        },
        Reader::number_end::<Self>,
        type_name::<Self>(),
        parse,
    )
});
readable!(f32, f64: |input| {
    input.reader.open().value(parse_tail, Reader::number_end::<Self>, type_name::<Self>(), parse)
});
readable!(String: |input| plain::string(input));
readable!(Vec<u8>: |input| {
    let short = |tail: &_, len| parse_tail(tail, len).map(String::into_bytes);
    input.reader.open().value(short, Reader::token_end, "Vec<u8>", |text| Some(text.into()))
});
readable!(Vec<char>: |input| {
    let short = |tail: &_, len| Some(ascii(tail, len)?.bytes().map(char::from).collect());
    let convert = |text: &[u8]| Some(from_utf8(text).ok()?.chars().collect());
    input.reader.open().value(short, Reader::token_end, "Vec<char>", convert)
});

impl Readable for char {
    const GIVES_BACK: bool = true;

    #[inline]
    #[track_caller]
    fn read_from(input: &mut Input) -> Result<char> {
        plain::character(input)
    }

    #[track_caller]
    fn read_into(input: &mut Input, values: &mut Vec<char>, count: usize) -> Result {
        plain::characters(input, values, count)
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    const GIVES_BACK: bool = T::GIVES_BACK;

    #[track_caller]
    fn read_from(input: &mut Input) -> Result<Self> {
        // An array cannot be built by a step that may fail, so it starts as empty slots.
        let mut slots = [(); N].map(|()| None);
        for slot in &mut slots {
            *slot = Some(T::read_from(input)?);
        }
        Ok(slots.map(Option::unwrap))
    }

    fn is_next(input: &mut Input) -> Result<bool> {
        Ok(N > 0 && T::is_next(input)?)
    }
}

/// Implements the trait for a tuple of these types, and for each shorter one.
macro_rules! readable_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Readable, $($rest: Readable),*> Readable for ($first, $($rest,)*) {
            const GIVES_BACK: bool = $first::GIVES_BACK $(&& $rest::GIVES_BACK)*;

            #[inline(always)]
            #[track_caller]
            fn read_from(input: &mut Input) -> Result<Self> {
                Ok(($first::read_from(input)?, $($rest::read_from(input)?,)*))
            }

            fn is_next(input: &mut Input) -> Result<bool> {
                $first::is_next(input)
            }
        }
        readable_tuples!($($rest)*);
    };
}

readable_tuples!(A B C D E F G H I J K L);
