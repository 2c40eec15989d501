//! Values of any type.

use super::{Output, Result, buffer::ROOM};
use std::{convert::TryInto, fmt::Display, io::Write};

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

    /// Writes the value and then any `end`. For an integer that is one step, which is faster.
    #[doc(hidden)]
    #[inline(always)]
    fn print_then(&self, output: &mut Output, end: Option<u8>) -> Result {
        self.print_to(output)?;
        if let Some(end) = end { output.write([end]) } else { Ok(()) }
    }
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
        self.print_then(value, None)
    }

    /// Writes a value and a line end.
    ///
    /// ```
    /// assert_eq!(textcore::run_in_memory("", |_, output| output.println([1, 2]))?, b"1 2\n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[rustfmt::skip]
    pub fn println(&mut self, value: impl Printable) -> Result { // For `Display`, use `outln!`.
        self.print_then(value, Some(b'\n'))
    }

    /// Writes a value and then `end`, with nothing of another thread's between them.
    #[inline(always)]
    pub(crate) fn print_then(&mut self, value: impl Printable, end: Option<u8>) -> Result {
        let _turn = self.0.turn();
        value.print_then(self, end)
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
            match separator.as_bytes() {
                _ if i == 0 => {}
                // A copy of a known length needs no call.
                &[byte] => self.write([byte])?,
                bytes => self.write(bytes)?,
            }
            value.print_then(self, None)?;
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

impl Printable for str {
    #[inline(always)]
    fn print_to(&self, output: &mut Output) -> Result {
        output.write(self)
    }
}

/// Implements the trait for types that are printed alike. `value` is a reference to one.
macro_rules! printable {
    ($($type:ty $(where [$($parameters:tt)+])?),+:
        |$value:pat, $output:ident, $end:ident| $body:expr
    ) => {$(
        impl$(<$($parameters)+>)? Printable for $type {
            fn print_to(&self, output: &mut Output) -> Result {
                self.print_then(output, None)
            }

            #[inline(always)]
            #[allow(non_snake_case)]
            fn print_then(&self, $output: &mut Output, $end: Option<u8>) -> Result {
                let $value = self;
                $body
            }
        }
    )+};
}

printable!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize: |number, output, end| {
    // Only for `u128` can this fail.
    #[allow(clippy::unnecessary_fallible_conversions, clippy::useless_conversion)]
    let wide = (*number).try_into().unwrap_or(i128::MAX);
    match wide.unsigned_abs().try_into() {
        Ok(short) => Ok(output.0.open().integer(wide < 0, short, end)?),
        Err(_) => print_displayed(number, output, end),
    }
});
printable!(f32, f64: |value, output, end| print_displayed(value, output, end));
printable!(bool: |&value, output, end| ["false", "true"][usize::from(value)].print_then(output, end));
printable!(char: |value, output, end| value.encode_utf8(&mut [0; 4]).print_then(output, end));
printable!(&T where [T: Printable + ?Sized], &mut T where [T: Printable + ?Sized]:
    |value, output, end| T::print_then(value, output, end));
printable!(String, Vec<T> where [T: Printable], [T; N] where [T: Printable, const N: usize]:
    |value, output, end| value[..].print_then(output, end));
printable!([T] where [T: Printable]: |values, output, end| {
    for (i, value) in values.iter().enumerate() {
        value.print_then(output, if i + 1 < values.len() { Some(b' ') } else { end })?;
    }
    if values.is_empty() { "".print_then(output, end) } else { Ok(()) }
});

/// Formats a number straight into the buffer. Even the longest float fits the room of one step.
fn print_displayed(number: &dyn Display, output: &mut Output, end: Option<u8>) -> Result {
    Ok(output.0.open().write_with(|room| {
        let mut rest = &mut room[..];
        // `write!` would keep `Output::write_fmt` in each bundle, which goes by names.
        let _ = Write::write_fmt(&mut rest, format_args!("{}", number));
        rest[0] = end.unwrap_or(0);
        ROOM - rest.len() + usize::from(end.is_some())
    })?)
}

/// Implements the trait for a tuple of these types, and for each shorter one.
macro_rules! printable_tuples {
    () => {};
    ($last:ident $($other:ident)*) => {
        printable!(($($other,)* $last,) where [$($other: Printable,)* $last: Printable]:
            |($($other,)* $last,), output, end| {
                $($other.print_then(output, Some(b' '))?;)*
                $last.print_then(output, end)
            });
        printable_tuples!($($other)*);
    };
}

printable_tuples!(A B C D E F G H I J K L);
