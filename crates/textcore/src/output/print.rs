//! Values of any type.

use super::integer::spell;
use crate::{Output, Result};
use std::convert::TryInto;

/// A type that [`Output::print`] can write.
///
/// Numbers, `bool`s, characters and strings are printed as they are displayed. Tuples, arrays,
/// slices and vectors are joined by spaces.
///
/// ```
/// use textcore::{Output, Printable, Result};
///
/// struct Point { x: i32, y: i32 }
///
/// impl Printable for Point {
///     fn print_to(&self, output: &mut Output) -> Result {
///         output.print((self.x, self.y))
///     }
/// }
///
/// let printed = textcore::run_in_memory("", |_, output| output.println(Point { x: 1, y: -2 }))?;
/// assert_eq!(printed, b"1 -2\n");
/// # Result::<()>::Ok(())
/// ```
pub trait Printable {
    /// Writes the value, with nothing before or after it.
    fn print_to(&self, output: &mut Output) -> Result;
}

impl Output<'_> {
    /// Writes a value, with no line end.
    ///
    /// ```
    /// assert_eq!(textcore::run_in_memory("", |_, output| output.print(("Case", 1)))?, b"Case 1");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    // rustc quotes the signature when a type lacks the trait, so the hint stands on that line.
    #[rustfmt::skip]
    pub fn print(&mut self, value: impl Printable) -> Result { // For `Display`, use `out!`.
        self.print_then(value, "")
    }

    /// Writes a value and a line end.
    ///
    /// ```
    /// assert_eq!(textcore::run_in_memory("", |_, output| output.println([1, 2]))?, b"1 2\n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline(always)]
    #[rustfmt::skip]
    pub fn println(&mut self, value: impl Printable) -> Result { // For `Display`, use `outln!`.
        self.print_then(value, "\n")
    }

    /// Writes a value and then `end`, with nothing of another thread's between them.
    #[inline(always)]
    pub(crate) fn print_then(&mut self, value: impl Printable, end: &str) -> Result {
        #[cfg(not(textcore_one_thread))]
        let _turn = self.0.turn();
        value.print_to(self)?;
        self.write(end)
    }

    /// Writes the values with `separator` between them, and no line end.
    ///
    /// ```
    /// let printed = textcore::run_in_memory("", |_, output| output.print_joined(1..4, "+"))?;
    /// assert_eq!(printed, b"1+2+3");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn print_joined(
        &mut self,
        values: impl IntoIterator<Item = impl Printable>,
        separator: &str,
    ) -> Result {
        for (i, value) in values.into_iter().enumerate() {
            if i > 0 {
                self.write(separator)?;
            }
            value.print_to(self)?;
        }
        Ok(())
    }

    /// Writes the values with `separator` between them, and a line end.
    ///
    /// ```
    /// let printed = textcore::run_in_memory("", |_, output| output.println_joined(1..4, ", "))?;
    /// assert_eq!(printed, b"1, 2, 3\n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn println_joined(
        &mut self,
        values: impl IntoIterator<Item = impl Printable>,
        separator: &str,
    ) -> Result {
        self.print_joined(values, separator)?;
        self.write("\n")
    }

    /// Writes each value on a line of its own, so a grid row by row.
    ///
    /// ```
    /// let grid = [[1, 2], [3, 4]];
    /// let printed = textcore::run_in_memory("", |_, output| output.println_each(grid));
    /// assert_eq!(printed?, b"1 2\n3 4\n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn println_each(&mut self, values: impl IntoIterator<Item = impl Printable>) -> Result {
        values.into_iter().try_for_each(|value| self.println(value))
    }
}

/// Implements the trait for types that are printed alike. `value` is a reference to one.
macro_rules! printable {
    ($($type:ty),+: |$value:ident, $output:ident| $body:expr) => {$(
        impl Printable for $type {
            #[inline(always)]
            fn print_to(&self, $output: &mut Output) -> Result {
                let $value = self;
                $body
            }
        }
    )+};
}

printable!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize: |number, output| {
    let wide = (*number).try_into().unwrap_or(i128::MAX);
    match wide.unsigned_abs().try_into() {
        Ok(short) => output.0.open().write_with(|room| spell(wide < 0, short, room)),
        Err(_) => output.write(number.to_string()),
    }
});
printable!(f32, f64, bool: |value, output| output.write(value.to_string()));
printable!(char: |character, output| output.write(character.encode_utf8(&mut [0; 4])));
printable!(str, String: |text, output| output.write(text));

/// Implements the trait for types that are printed as what they borrow.
macro_rules! printable_as {
    ($([$($parameters:tt)+] $type:ty => $borrowed:ty;)+) => {$(
        impl<$($parameters)+> Printable for $type {
            #[inline]
            fn print_to(&self, output: &mut Output) -> Result {
                <$borrowed>::print_to(self, output)
            }
        }
    )+};
}

printable_as! {
    [T: Printable + ?Sized] &T => T;
    [T: Printable + ?Sized] &mut T => T;
    [T: Printable] Vec<T> => [T];
    [T: Printable, const N: usize] [T; N] => [T];
}

impl<T: Printable> Printable for [T] {
    #[inline]
    fn print_to(&self, output: &mut Output) -> Result {
        output.print_joined(self, " ")
    }
}

/// Implements the trait for a tuple of these types, and for each shorter one.
macro_rules! printable_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Printable, $($rest: Printable),*> Printable for ($first, $($rest,)*) {
            #[inline]
            #[allow(non_snake_case)]
            fn print_to(&self, output: &mut Output) -> Result {
                let ($first, $($rest,)*) = self;
                $first.print_to(output)?;
                $(
                    output.write(" ")?;
                    $rest.print_to(output)?;
                )*
                Ok(())
            }
        }
        printable_tuples!($($rest)*);
    };
}

printable_tuples!(A B C D E F G H I J K L);
