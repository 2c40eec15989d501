//! The macro [`read!`](crate::read!), and what its expansion calls. Only the macro is promised.

// Users never see these items, and the traits say what their one method is for.
#![allow(missing_docs)]

use crate::{Index1, Input, Readable, Result, handle::Turn};

/// Declares variables, and reads their values from standard input in that order.
///
/// It takes any [`Readable`] or [`FromStr`](std::str::FromStr) type, tuples, `[T; n]` and `[T]`: the
/// [crate's page](crate) has the table. Bad input ends the program with one line on standard error,
/// and with status 1.
///
/// ```no_run
/// use textcore::*;
///
/// read! { n: usize, edges: [(Index1, Index1); n - 1] }
/// ```
///
/// With only a type, it is an expression.
///
/// ```no_run
/// for _ in 0..textcore::read!(usize) {
///     let word = textcore::read!(Vec<char>);
/// }
/// ```
///
/// A `Vec` of numbers has no count, so it cannot be read.
///
/// ```compile_fail
/// textcore::read! { values: Vec<i64> } // The error says: write `[i64; n]`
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
    (from $input:expr, $($wanted:tt)*) => { $crate::__read!(@start [? $input.borrowed()] $($wanted)*) };
    ($($wanted:tt)*) => { $crate::__read!(@start [! &mut $crate::input()] $($wanted)*) };
}

/// The steps of `read!`. `$from` holds a `?` if errors are returned or a `!` if they end the
/// program, then the input's variable, and within a list the variable of its `EmptyLists`.
///
/// A type that is parsed as `ty` cannot be taken apart later. So each list and tuple is matched as
/// one `tt` first, and `ty` is for the types of several tokens, such as `Vec<u8>`.
///
/// A constant of the solver's would capture a variable of the same name, so ours have odd names.
#[doc(hidden)]
#[macro_export]
macro_rules! __read {
    // Declarations start with `mut` or with a pattern and a colon. Anything else is a lone type.
    (@start $source:tt) => {};
    (@start $source:tt mut $($rest:tt)+) => { $crate::__read!(@all $source mut $($rest)+); };
    (@start $source:tt $first:tt: $($rest:tt)+) => { $crate::__read!(@all $source $first: $($rest)+); };
    (@start $source:tt $($type:tt)+) => {{
        $crate::__read!(@all $source __value: $($type)+);
        __value
    }};
    (@all [$errors:tt $input:expr] $($declarations:tt)*) => {
        let __input = $input;
        let __turn = __input.take_turn();
        $crate::__read!(@declare [$errors __input] $($declarations)*,);
        ::std::mem::drop(__turn);
    };

    (@declare $from:tt) => {};
    (@declare $from:tt,) => {};
    (@declare $from:tt mut $name:ident: $($rest:tt)+) => {
        $crate::__read!(@bind $from [mut $name] $($rest)+);
    };
    (@declare $from:tt $pattern:tt: $($rest:tt)+) => {
        $crate::__read!(@bind $from [$pattern] $($rest)+);
    };
    (@bind $from:tt [$($pattern:tt)+] $type:tt, $($rest:tt)*) => {
        let $($pattern)+ = $crate::__read!(@value $type $from);
        $crate::__read!(@declare $from $($rest)*);
    };
    (@bind $from:tt $pattern:tt $type:ty, $($rest:tt)*) => {
        $crate::__read!(@bind $from $pattern $type, $($rest)*);
    };

    // The types of a tuple move into the brackets one by one.
    (@tuple $from:tt [$($done:tt)*] $type:tt, $($rest:tt)*) => {
        $crate::__read!(@tuple $from [$($done)* $type] $($rest)*)
    };
    (@tuple $from:tt [$($type:tt)*] $(,)?) => { ($($crate::__read!(@value $type $from),)*) };
    (@tuple $from:tt $done:tt $type:ty, $($rest:tt)*) => {
        $crate::__read!(@tuple $from $done $type, $($rest)*)
    };

    (@value [$element:tt; $($count:tt)+] [$errors:tt $input:ident $($outer:tt)*]) => {{
        let __empty = &$crate::hidden::EmptyLists::default();
        // A list within another one shares the count of the outermost.
        $(let __empty = $outer;)*
        let __list = __empty.start_list($($count)+, $input);
        let (__count, mut __values) = $crate::__read!($errors __list);
        $crate::__read!(@fill $element __values __count [$errors $input __empty]);
        __values
    }};
    (@value [$element:tt] $from:tt) => {
        $crate::__read!(@value [$element; $crate::__read!(@value usize $from)] $from)
    };
    (@value [$element:ty $(; $count:expr)?] $from:tt) => {
        $crate::__read!(@value [$element $(; $count)?] $from)
    };
    (@value ($($elements:tt)*) $from:tt) => { $crate::__read!(@tuple $from [] $($elements)*,) };
    // These types are known by their names, so that a bundle has only the code that it needs.
    (@value usize $from:tt) => { $crate::__read!(@call $from $crate::hidden::integer::<usize>) };
    (@value u8 $from:tt) => { $crate::__read!(@call $from $crate::hidden::integer::<u8>) };
    (@value u32 $from:tt) => { $crate::__read!(@call $from $crate::hidden::integer::<u32>) };
    (@value u64 $from:tt) => { $crate::__read!(@call $from $crate::hidden::integer::<u64>) };
    (@value i32 $from:tt) => { $crate::__read!(@call $from $crate::hidden::integer::<i32>) };
    (@value i64 $from:tt) => { $crate::__read!(@call $from $crate::hidden::integer::<i64>) };
    (@value f64 $from:tt) => { $crate::__read!(@call $from $crate::hidden::float) };
    (@value char $from:tt) => { $crate::__read!(@call $from $crate::hidden::character) };
    (@value String $from:tt) => { $crate::__read!(@call $from $crate::hidden::string) };
    (@value Index1 $from:tt) => { $crate::__read!(@call $from Index1::read_index) };
    (@value _ $from:tt) => { $crate::__read!(@call $from $crate::Readable::read_from) };
    (@value $type:ty [$($from:tt)+]) => {{
        #[allow(unused)]
        use $crate::hidden::methods::*;
        $crate::__read!(@call [$($from)+] $crate::hidden::Declared::<$type>([]).read_declared).into_variable()
    }};

    (@fill char $values:ident $count:ident [$errors:tt $input:ident $empty:ident]) => {
        $crate::__read!($errors $crate::hidden::characters($input, &mut $values, $count))
    };
    (@fill $element:tt $values:ident $count:ident $from:tt) => {
        for _ in 0..$count {
            $values.push($crate::__read!(@value $element $from));
        }
    };

    (@call [$errors:tt $input:ident $($outer:tt)*] $($function:tt)+) => {
        $crate::__read!($errors $($function)+($input))
    };
    (? $result:expr) => { $result? };
    (! $result:expr) => { $crate::hidden::or_exit($result) };
}

#[doc(hidden)]
impl Input<'_> {
    /// As a method, this borrows an `Input` and a `&mut Input` alike.
    #[inline]
    pub fn borrowed(&mut self) -> &mut Self {
        self
    }

    /// Keeps other threads from the input while the result lives.
    #[inline]
    pub fn take_turn(&self) -> Turn {
        self.reader.turn()
    }
}

/// A type in `read!`. The compiler prefers its own method, where that fits, to one of a trait.
pub struct Declared<T>(pub [T; 0]);

impl<T: Readable> Declared<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn read_declared(self, input: &mut Input) -> Result<T> {
        T::read_from(input)
    }
}

/// Any other type is parsed.
// rustc quotes the bound that a type lacks, so the hint stands on that line.
#[rustfmt::skip]
pub trait Parsed<T>: Sized {
    #[inline]
    #[track_caller]
    fn read_declared(self, input: &mut Input) -> Result<T>
    where
        T: std::str::FromStr, // For a list of n values, write `[i64; n]` in place of `Vec<i64>`.
    {
        input.parse()
    }
}

impl<T> Parsed<T> for Declared<T> {}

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
