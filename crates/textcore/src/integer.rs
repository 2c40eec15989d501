//! The types that are read and written as decimal integers.

use std::convert::{TryFrom, TryInto};
use std::fmt::Display;
use std::str::FromStr;

/// The integer types, of any width and sign, as the older [`int`](crate::Input::int) takes them.
/// In new code, [`Readable`](crate::Readable) and [`Printable`](crate::Printable) cover them.
///
/// ```
/// fn first<T: textcore::Integer>(text: &str) -> textcore::Result<T> {
///     textcore::Input::new(text.as_bytes()).int()
/// }
/// assert_eq!(first::<i128>("-1 2")?, -1);
/// # textcore::Result::<()>::Ok(())
/// ```
pub trait Integer: Copy + Display + FromStr + TryFrom<i64> + TryInto<i64> {}

impl<T: Copy + Display + FromStr + TryFrom<i64> + TryInto<i64>> Integer for T {}
