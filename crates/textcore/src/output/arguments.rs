//! The macros [`out!`](crate::out!) and [`outln!`](crate::outln!), and what their expansions call.
//! Only the macros are promised.
//!
//! Each argument becomes a [`Printable`] value before anything is written. So an iterator or a
//! `Display` that reads or prints by itself has finished by then, and never splits a line.

// Users never see these items, and the traits say what their one method is for.
#![allow(missing_docs)]

use super::{displayed::Displayed, print::Printable};
use std::fmt::Display;

/// Prints its arguments to standard output, joined by spaces.
///
/// An argument is any [`Printable`] or [`Display`] value, or an iterator or a collection of such
/// values. Only an iterator is moved. If the write fails, the program ends with status 1.
///
/// ```
/// textcore::out!("Case", 1);
/// ```
#[macro_export]
macro_rules! out {
    ($($value:expr),* $(,)?) => {{
        #[allow(unused)]
        use $crate::hidden::methods::*;
        $crate::hidden::print_values($crate::__pairs!($($value),*), false);
    }};
}

/// As [`out!`], with a line end.
///
/// ```
/// use textcore::*;
///
/// let squares = (1..4).map(|n| n * n);
/// outln!("squares:", squares, Decimals(0.5, 2)); // squares: 1 4 9 0.50
/// outln!();
/// ```
///
/// An `Option` or a `Result` does not count as a collection, since a missing value would print
/// nothing.
///
/// ```compile_fail
/// textcore::outln!([1, 2].iter().max()); // The error says: Call `unwrap()` on it
/// ```
///
/// ```compile_fail
/// textcore::outln!(&[1, 2].binary_search(&3)); // The error says: Call `unwrap()` on it
/// ```
#[macro_export]
macro_rules! outln {
    ($($value:expr),* $(,)?) => {{
        #[allow(unused)]
        use $crate::hidden::methods::*;
        $crate::hidden::print_values($crate::__pairs!($($value),*), true);
    }};
}

/// Makes the values printable. They become nested pairs, so that there may be any number.
#[doc(hidden)]
#[macro_export]
macro_rules! __pairs {
    () => { "" };
    ($value:expr) => { (&&&&&$crate::hidden::Argument(&*$value.as_argument()).peeled()).to_printable() };
    ($value:expr, $($rest:tt)+) => { ($crate::__pairs!($value), $crate::__pairs!($($rest)+)) };
}

/// The compiler prefers a method that takes `self`, so an iterator is collected.
pub trait Collect: Iterator + Sized {
    #[allow(clippy::wrong_self_convention)]
    fn as_argument(self) -> Vec<Self::Item> {
        self.collect()
    }
}

impl<T: Iterator> Collect for T {}

/// Any other argument is borrowed.
pub trait Borrow {
    fn as_argument(&self) -> &Self {
        self
    }
}

impl<T: ?Sized> Borrow for T {}

/// One argument of the macros.
pub struct Argument<'a, T: ?Sized>(pub &'a T);

/// A collection can be iterated through a `&`, but not through a `&&mut`.
impl<'a, T: ?Sized> Argument<'a, &mut T> {
    pub fn peeled(self) -> Argument<'a, T> {
        Argument(self.0)
    }
}

/// The compiler prefers that method, so this one gets all other arguments.
pub trait Peel: Sized {
    fn peeled(self) -> Self {
        self
    }
}

impl<T> Peel for T {}

/// No type has this, so the compiler's error says what to do with an `Option` or a `Result`.
pub trait UnwrapItFirst {}

/// These two have the first turn, and then fail.
// rustc quotes the bound that a type lacks, so the hint stands on that line.
#[rustfmt::skip]
pub trait Refuse<T> {
    fn to_printable(&self) -> &str
    where
        T: UnwrapItFirst, // The value may be missing. Call `unwrap()` on it before you print it.
    {
        ""
    }
}

impl<T> Refuse<Option<T>> for &&&&Argument<'_, Option<T>> {}
impl<T, E> Refuse<Result<T, E>> for &&&&Argument<'_, Result<T, E>> {}

/// Makes an argument printable in the first of four ways that fits it.
///
/// The macro calls this on `&&&&&Argument`. The compiler takes off one `&` at a time until an impl
/// fits, so the impl with the most has the first turn.
pub trait ToPrintable<P> {
    fn to_printable(&self) -> P;
}

impl<'a, T: Printable + ?Sized> ToPrintable<&'a T> for &&&Argument<'a, T> {
    fn to_printable(&self) -> &'a T {
        self.0
    }
}

impl<T: Display + ?Sized> ToPrintable<Displayed> for &&Argument<'_, T> {
    fn to_printable(&self) -> Displayed {
        Displayed::joined([self.0])
    }
}

impl<'a, T: ?Sized, Item: Printable> ToPrintable<Vec<Item>> for &Argument<'a, T>
where
    &'a T: IntoIterator<Item = Item>,
{
    fn to_printable(&self) -> Vec<Item> {
        self.0.into_iter().collect()
    }
}

impl<'a, T: ?Sized, Item: Display> ToPrintable<Displayed> for Argument<'a, T>
where
    &'a T: IntoIterator<Item = Item>,
{
    fn to_printable(&self) -> Displayed {
        Displayed::joined(self.0)
    }
}
