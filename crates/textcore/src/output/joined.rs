//! Values with a separator of one's own.

use crate::{Output, Printable, Result};
use std::fmt::{self, Display};

/// The values of any iterator or collection, printed with `separator` between them.
///
/// ```
/// use textcore::*;
///
/// let grid = [[1, 2], [3, 4]];
/// outln!(Joined(&grid, "\n"));
///
/// let rows = grid.iter().map(|row| Joined(row, "+"));
/// assert_eq!(run_in_memory("", |_, output| output.print(Joined(rows, ", ")))?, b"1+2, 3+4");
/// # Result::<()>::Ok(())
/// ```
// It reads like `Text` and `Decimals`. But it is a function, since an iterator can run only once.
#[allow(non_snake_case)]
pub fn Joined<I: IntoIterator>(values: I, separator: &str) -> Joined<'_, I::Item> {
    Joined { values: values.into_iter().collect(), separator }
}

/// What [`Joined()`] gives.
#[derive(Clone, Debug)]
pub struct Joined<'a, T> {
    values: Vec<T>,
    separator: &'a str,
}

impl<T: Printable> Printable for Joined<'_, T> {
    fn print_to(&self, output: &mut Output) -> Result {
        output.print_joined(&self.values, self.separator)
    }
}

/// This serves values that have only `Display`.
impl<T: Display> Display for Joined<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (i, value) in self.values.iter().enumerate() {
            formatter.write_str(if i > 0 { self.separator } else { "" })?;
            value.fmt(formatter)?;
        }
        Ok(())
    }
}
