//! The macro [`read!`](crate::read!), and what its expansion calls. Only the macro is promised.

// Users never see these items, and the traits say what their one method is for.
#![allow(missing_docs)]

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
        $crate::__read!(@declare (input.unwrap_or_else(|e| $crate::hidden::exit(e)))
            $($declarations)*);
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
    (($input:ident $($check:tt)+) _) => { $input.input().read()$($check)+ };
    (($input:ident $($check:tt)+) $type:ty) => {{
        #[allow(unused)]
        use $crate::hidden::methods::*;
        $crate::hidden::Declared::<$type>(Default::default())
            .read_declared($input.input())$($check)+.into_variable()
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
            empty_lists: (0, 0),
        }
    }
}

/// The input, while one `read!` reads it.
pub struct Lent<'l, 'a> {
    #[cfg(not(textcore_one_thread))]
    _turn: Option<crate::lock::Turn>,
    input: &'l mut Input<'a>,
    /// Where in the buffer the last empty list was made, and how many have been made there.
    empty_lists: (usize, usize),
}

impl<'a> Lent<'_, 'a> {
    pub fn input(&mut self) -> &mut Input<'a> {
        self.input
    }

    /// The count of a list as a `usize`, and a vector with room for it.
    #[track_caller]
    pub fn start_list<T>(&mut self, count: impl TryInto<usize>) -> Result<(usize, Vec<T>)> {
        let caller = Location::caller();
        let error = |fault| format!("{}, read at {}", fault, caller);
        let count = count.try_into().map_err(|_| error("a count is negative or too large"))?;
        if count == 0 {
            let (here, (last, made)) = (self.input.reader.open().start, self.empty_lists);
            self.empty_lists = (here, if here == last { made + 1 } else { 1 });
            if self.empty_lists.1 > MOST_EMPTY_LISTS {
                return Err(error("there are too many empty lists").into());
            }
        }
        Ok((count, room_for(count)))
    }
}

/// A type in `read!`. The compiler prefers its own method, where that fits, to one of a trait.
pub struct Declared<T>(pub PhantomData<T>);

impl<T: Readable> Declared<T> {
    #[inline(always)]
    #[track_caller]
    pub fn read_declared(self, input: &mut Input) -> Result<T> {
        input.read()
    }
}

/// Any other type is parsed.
pub trait Parsed<T> {
    fn read_declared(self, input: &mut Input) -> Result<T>;
}

impl<T: FromStr> Parsed<T> for Declared<T> {
    #[track_caller]
    fn read_declared(self, input: &mut Input) -> Result<T> {
        input.parse()
    }
}

/// A variable gets the value itself, unless its type has a method of this name.
pub trait Variable: Sized {
    fn into_variable(self) -> Self {
        self
    }
}

impl<T> Variable for T {}

impl Index1 {
    #[doc(hidden)]
    pub fn into_variable(self) -> usize {
        self.0
    }
}
