//! The macro [`read!`](crate::read!), and what its expansion calls. Only the macro is promised.

use super::read::{MOST_EMPTY_LISTS, room_for};
use crate::{Error, Index1, Input, Readable, Result};
use std::{convert::TryInto, marker::PhantomData, ops::Deref, panic::Location};

/// Declares variables, and reads their values in that order.
///
/// It takes any [`Readable`], tuples, `[T; n]` and `[T]`: the [crate's page](crate) has the table.
/// On a failure it returns the error from the function, as `?` does.
///
/// ```
/// use textcore::{Index1, Input};
///
/// let mut input = Input::new(&b"2 1\n5 -3\n1 2 70\n1 9\n0\n"[..]);
/// textcore::read! {
///     from input,
///     n: usize,
///     m: usize,
///     mut a: [i64; n],
///     edges: [(Index1, Index1, u32); m],
///     rows: [[u8]; n],
/// }
/// a.sort();
/// assert_eq!((a, edges, rows), (vec![-3, 5], vec![(0, 1, 70)], vec![vec![9], vec![]]));
/// # textcore::Result::<()>::Ok(())
/// ```
#[macro_export]
macro_rules! read {
    (from $input:expr, $($declarations:tt)*) => {
        let input = &mut $input.lend();
        $crate::read!(@declare input $($declarations)*);
    };

    // A type that is parsed as `ty` cannot be taken apart later. So each list and tuple is matched
    // as one `tt` first, and `ty` is for the types of several tokens, such as `Vec<u8>`.
    (@declare $input:ident) => {};
    (@declare $input:ident mut $name:ident: $($rest:tt)+) => {
        $crate::read!(@bind $input [mut $name] $($rest)+);
    };
    (@declare $input:ident $pattern:tt: $($rest:tt)+) => {
        $crate::read!(@bind $input [$pattern] $($rest)+);
    };
    (@bind $input:ident [$($pattern:tt)+] $type:tt $(, $($rest:tt)*)?) => {
        let $($pattern)+ = $crate::read!(@value $input $type);
        $crate::read!(@declare $input $($($rest)*)?);
    };
    (@bind $input:ident $pattern:tt $type:ty $(, $($rest:tt)*)?) => {
        $crate::read!(@bind $input $pattern $type $(, $($rest)*)?);
    };

    (@value $input:ident [$element:tt; $count:expr]) => {{
        let count = $count;
        let (count, mut values) = $input.start_list(count)?;
        for _ in 0..count {
            values.push($crate::read!(@value $input $element));
        }
        values
    }};
    (@value $input:ident [$element:tt]) => {
        $crate::read!(@value $input [$element; $input.for_value().read::<usize>()?])
    };
    (@value $input:ident [$element:ty $(; $count:expr)?]) => {
        $crate::read!(@value $input [$element $(; $count)?])
    };
    (@value $input:ident ($($elements:tt)*)) => { $crate::read!(@tuple $input [] $($elements)*) };
    (@value $input:ident _) => { $input.for_value().read()? };
    (@value $input:ident $type:ty) => {
        $crate::declare::Reader::<$type>::NEW.read($input.for_value())?
    };

    // The types of a tuple move into the brackets one by one.
    (@tuple $input:ident [$($type:tt)*]) => { ($($crate::read!(@value $input $type),)*) };
    (@tuple $input:ident [$($done:tt)*] $type:tt $(, $($rest:tt)*)?) => {
        $crate::read!(@tuple $input [$($done)* $type] $($($rest)*)?)
    };
    (@tuple $input:ident $done:tt $type:ty $(, $($rest:tt)*)?) => {
        $crate::read!(@tuple $input $done $type $(, $($rest)*)?)
    };
}

impl<'a> Input<'a> {
    /// As a method, this borrows an `Input` and a `&mut Input` alike.
    #[doc(hidden)]
    #[inline(always)]
    pub fn lend(&mut self) -> Lent<'_, 'a> {
        Lent { input: self, empty_lists: 0 }
    }
}

/// The input, while one `read!` reads it.
pub struct Lent<'l, 'a> {
    input: &'l mut Input<'a>,
    /// How many empty lists have been made since the last value.
    empty_lists: usize,
}

impl<'a> Lent<'_, 'a> {
    /// The input, to read one value from it.
    #[inline(always)]
    pub fn for_value(&mut self) -> &mut Input<'a> {
        self.empty_lists = 0;
        self.input
    }

    /// The count of a list as a `usize`, and a vector with room for it.
    #[inline]
    #[track_caller]
    pub fn start_list<T>(&mut self, count: impl TryInto<usize>) -> Result<(usize, Vec<T>)> {
        let found = match count.try_into() {
            Ok(0) if self.empty_lists == MOST_EMPTY_LISTS => "a count of too many empty lists",
            Ok(count) => {
                self.empty_lists += usize::from(count == 0);
                return Ok((count, room_for(count)));
            }
            Err(_) => "a count that is negative or too large",
        };
        let (line, caller) = (self.input.buffer.line_number(), Location::caller());
        let found = found.into();
        Err(Error::BadToken { expected: "usize", found, line, cause: None, caller }.into())
    }
}

/// Reads a `T`, or a `usize` if `T` is [`Index1`] under any name.
///
/// Only `Reader<Index1>` has a method `read` of its own. For any other `T`, the compiler goes on
/// through `Deref`, and finds that of [`PlainReader`].
pub struct Reader<T>(PlainReader<T>);

/// Reads a `T` as it is.
pub struct PlainReader<T>(PhantomData<T>);

impl<T> Reader<T> {
    /// The only value of this type.
    pub const NEW: Self = Reader(PlainReader(PhantomData));
}

impl<T> Deref for Reader<T> {
    type Target = PlainReader<T>;

    #[inline(always)]
    fn deref(&self) -> &PlainReader<T> {
        &self.0
    }
}

impl Reader<Index1> {
    /// The next index, counted from 0.
    #[inline(always)]
    #[track_caller]
    pub fn read(&self, input: &mut Input) -> Result<usize> {
        Ok(input.read::<Index1>()?.0)
    }
}

impl<T: Readable> PlainReader<T> {
    /// The next value.
    #[inline(always)]
    #[track_caller]
    pub fn read(&self, input: &mut Input) -> Result<T> {
        input.read()
    }
}
