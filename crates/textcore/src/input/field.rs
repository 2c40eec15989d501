//! Values that are cut out of a line by separators.

use crate::{Error, Index1, Input, Result, error::quote, simd::is_separator};
use std::{any::type_name, num::NonZeroUsize, panic::Location, str::from_utf8};

/// A type that [`Input::scan`] and [`Input::read_separated`] can make from a piece of a line.
///
/// Numbers, `char`, `String`, `Vec<u8>`, `Vec<char>` and [`Index1`] are fields.
///
/// ```
/// use textcore::{Field, Input, Result};
///
/// struct Hex(u32);
///
/// impl Field for Hex {
///     fn from_field(text: &[u8]) -> Result<Hex> {
///         Ok(Hex(u32::from_str_radix(std::str::from_utf8(text)?, 16)?))
///     }
/// }
///
/// let Hex(colour) = Input::new(&b"#ff"[..]).scan("#{}")?;
/// assert_eq!(colour, 255);
/// # Result::<()>::Ok(())
/// ```
pub trait Field: Sized {
    /// Makes a value of all of `text`, which has no blanks at its ends.
    fn from_field(text: &[u8]) -> Result<Self>;
}

macro_rules! parsed_fields {
    ($($type:ty),+) => {$(
        impl Field for $type {
            fn from_field(text: &[u8]) -> Result<Self> {
                Ok(from_utf8(text)?.parse::<Self>()?)
            }
        }
    )+};
}

parsed_fields!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
parsed_fields!(f32, f64, char, String);

impl Field for Vec<u8> {
    fn from_field(text: &[u8]) -> Result<Self> {
        Ok(text.to_vec())
    }
}

impl Field for Vec<char> {
    fn from_field(text: &[u8]) -> Result<Self> {
        Ok(from_utf8(text)?.chars().collect())
    }
}

impl Field for Index1 {
    fn from_field(text: &[u8]) -> Result<Self> {
        Ok(Index1(from_utf8(text)?.parse::<NonZeroUsize>()?.get() - 1))
    }
}

/// The name of a type without its modules, as errors give it.
pub fn short_name<T>() -> &'static str {
    type_name::<T>().rsplit("::").next().unwrap_or_default()
}

impl Input<'_> {
    /// The fields of the next line, as [`line`](Self::line) finds it, without the blanks around
    /// each. A blank line has no fields. If `separator` is a space, several in a row count as one.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"1, -2,3\nAda King;Bo\n\n"[..]);
    /// assert_eq!(input.read_separated::<i32>(",")?, [1, -2, 3]);
    /// assert_eq!(input.read_separated::<String>(";")?, ["Ada King", "Bo"]);
    /// assert_eq!(input.read_separated::<i32>(",")?, []);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn read_separated<T: Field>(&mut self, separator: &str) -> Result<Vec<T>> {
        if separator.is_empty() {
            return Err(Error::InvalidArgument("the separator cannot be empty").into());
        }
        let expected = short_name::<T>();
        let caller = Location::caller();
        let line = self.line()?.ok_or(Error::UnexpectedEnd { expected, caller })?;
        let mut values = Vec::new();
        let mut rest = Some(line).filter(|line| !trim(line).is_empty());
        while let Some(text) = rest {
            let end = text.windows(separator.len()).position(|part| part == separator.as_bytes());
            rest = end.map(|end| &text[end + separator.len()..]);
            let field = trim(&text[..end.unwrap_or(text.len())]);
            if field.is_empty() && separator == " " {
                continue;
            }
            match T::from_field(field) {
                Ok(value) => values.push(value),
                Err(cause) => {
                    let found = quote(field);
                    let line = self.buffer.line_number();
                    let cause = Some(cause);
                    return Err(Error::BadToken { expected, found, line, cause, caller }.into());
                }
            }
        }
        Ok(values)
    }
}

fn trim(text: &[u8]) -> &[u8] {
    let end = text.iter().rposition(|&byte| !is_separator(byte)).map_or(0, |last| last + 1);
    let start = text.iter().position(|&byte| !is_separator(byte)).unwrap_or(0);
    &text[start..end]
}
