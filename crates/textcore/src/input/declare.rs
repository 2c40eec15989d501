//! The macro [`read!`](crate::read!), and what its expansion calls. Only the macro is promised.

use super::lists::{MOST_EMPTY_LISTS, room_for};
use crate::{Index1, Input, Readable, Result};
use std::{convert::TryInto, marker::PhantomData, panic::Location, str::FromStr};

/// Declares variables, and reads their values from standard input in that order.
///
/// It takes any [`Readable`] or [`FromStr`] type, tuples, `[T; n]` and `[T]`: the
/// [crate's page](crate) has the table. Bad input ends the program with one line on standard error,
/// and with status 1.
///
/// ```no_run
/// use textcore::*;
///
/// read! { n: usize, edges: [(Index1, Index1); n - 1] }
/// ```
///
/// With `from`, it reads any [`Input`], and returns an error from the function as `?` does.
///
/// ```
/// use textcore::*;
///
/// let mut input = Input::new(&b"2 1\n5 -3\n1 2 70\n1 9\n0\n"[..]);
/// read! {
///     from input,
///     n: usize,
///     m: usize,
///     mut a: [i64; n],
///     edges: [(Index1, Index1, u32); m],
///     rows: [[u8]; n],
/// }
/// a.sort();
/// assert_eq!((a, edges, rows), (vec![-3, 5], vec![(0, 1, 70)], vec![vec![9], vec![]]));
/// # Result::<()>::Ok(())
/// ```
#[macro_export]
macro_rules! read {
    (from $input:expr, $($declarations:tt)*) => {
        let mut input = $input.lend();
        $crate::__read!(@declare (input?) $($declarations)*);
        ::std::mem::drop(input);
    };
    ($($declarations:tt)*) => {
        let mut standard = $crate::input();
        let mut input = standard.lend();
        $crate::__read!(@declare (input.unwrap_or_else($crate::hidden::exit)) $($declarations)*);
        ::std::mem::drop(input);
    };
}

/// The steps of `read!`. `$from` holds the name of the input, and then what follows each call to
/// deal with its error.
///
/// A type that is parsed as `ty` cannot be taken apart later. So each list and tuple is matched as
/// one `tt` first, and `ty` is for the types of several tokens, such as `Vec<u8>`.
#[doc(hidden)]
#[macro_export]
macro_rules! __read {
    (@declare $from:tt) => {};
    (@declare $from:tt mut $name:ident: $($rest:tt)+) => {
        $crate::__read!(@bind $from [mut $name] $($rest)+);
    };
    (@declare $from:tt $pattern:tt: $($rest:tt)+) => {
        $crate::__read!(@bind $from [$pattern] $($rest)+);
    };
    (@bind $from:tt [$($pattern:tt)+] $type:tt $(, $($rest:tt)*)?) => {
        let $($pattern)+ = $crate::__read!($from $type);
        $crate::__read!(@declare $from $($($rest)*)?);
    };
    (@bind $from:tt $pattern:tt $type:ty $(, $($rest:tt)*)?) => {
        $crate::__read!(@bind $from $pattern $type $(, $($rest)*)?);
    };

    // The types of a tuple move into the brackets one by one.
    (@tuple $from:tt [$($type:tt)*]) => { ($($crate::__read!($from $type),)*) };
    (@tuple $from:tt [$($done:tt)*] $type:tt $(, $($rest:tt)*)?) => {
        $crate::__read!(@tuple $from [$($done)* $type] $($($rest)*)?)
    };
    (@tuple $from:tt $done:tt $type:ty $(, $($rest:tt)*)?) => {
        $crate::__read!(@tuple $from $done $type $(, $($rest)*)?)
    };

    // These rules give the value of one type.
    (($input:ident $($check:tt)+) [$element:tt; $count:expr]) => {{
        let count = $count;
        let (count, mut values) = $input.start_list(count)$($check)+;
        for _ in 0..count {
            values.push($crate::__read!(($input $($check)+) $element));
        }
        values
    }};
    ($from:tt [$element:tt]) => {
        $crate::__read!($from [$element; $crate::__read!($from usize)])
    };
    ($from:tt [$element:ty $(; $count:expr)?]) => {
        $crate::__read!($from [$element $(; $count)?])
    };
    ($from:tt ($($elements:tt)*)) => { $crate::__read!(@tuple $from [] $($elements)*) };
    (($input:ident $($check:tt)+) _) => { $input.for_value().read()$($check)+ };
    (($input:ident $($check:tt)+) $type:ty) => {{
        use $crate::hidden::Declared as _;
        (&&&::std::marker::PhantomData::<$type>).read_declared($input.for_value())$($check)+
    }};
}

impl<'a> Input<'a> {
    /// As a method, this borrows an `Input` and a `&mut Input` alike.
    #[doc(hidden)]
    #[inline(always)]
    pub fn lend(&mut self) -> Lent<'_, 'a> {
        Lent {
            #[cfg(not(textcore_one_thread))]
            _turn: self.reader.turn(),
            input: self,
            empty_lists: 0,
        }
    }
}

/// The input, while one `read!` reads it.
pub struct Lent<'l, 'a> {
    #[cfg(not(textcore_one_thread))]
    _turn: Option<crate::lock::Turn<'a>>,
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
    #[track_caller]
    pub fn start_list<T>(&mut self, count: impl TryInto<usize>) -> Result<(usize, Vec<T>)> {
        let message = match count.try_into() {
            Ok(0) if self.empty_lists == MOST_EMPTY_LISTS => "there are too many empty lists",
            Ok(count) => {
                self.empty_lists += usize::from(count == 0);
                return Ok((count, room_for(count)));
            }
            Err(_) => "a count is negative or too large",
        };
        let caller = Location::caller();
        Err(self.input.reader.with(|reader| reader.error_at(0, message.into(), caller)))
    }
}

/// Reads a type of `read!` in the first of three ways that fits it.
///
/// The macro calls this on `&&&PhantomData<T>`. The compiler takes off one `&` at a time until an
/// impl fits, so the impl with the most has the first turn.
pub trait Declared {
    /// What the variable gets.
    type Value;

    /// Consumes one value.
    fn read_declared(&self, input: &mut Input) -> Result<Self::Value>;
}

macro_rules! declared {
    ($([$($parameter:tt)*] $type:ty => $value:ty, |$input:ident| $read:expr;)+) => {$(
        impl<$($parameter)*> Declared for $type {
            type Value = $value;

            #[inline(always)]
            #[track_caller]
            fn read_declared(&self, $input: &mut Input) -> Result<$value> {
                $read
            }
        }
    )+};
}

declared! {
    [] &&PhantomData<Index1> => usize, |input| Ok(input.read::<Index1>()?.0);
    [T: Readable] &PhantomData<T> => T, |input| input.read();
    [T: FromStr] PhantomData<T> => T, |input| input.parse();
}
