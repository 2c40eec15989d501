//! Values that are made from a piece of a line.

use crate::{Index1, Result};
use std::{any::type_name, convert::TryFrom, num::NonZeroUsize, str::from_utf8};

/// A type that [`scan`](crate::Input::scan) and [`read_separated`](crate::Input::read_separated)
/// can make from a piece of a line.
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

    /// This tells `scan` where the field ends. Only this crate's own impls can set it.
    #[doc(hidden)]
    const FIELD_SYNTAX: Syntax = Syntax::Other;
}

/// What the text of a field looks like.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Integer,
    Float,
    /// Any text, such as a unit after a number.
    Word,
    Other,
}

/// Whether a byte is a space or a tab.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

macro_rules! integer_fields {
    ($($type:ty),+) => {$(
        impl Field for $type {
            const FIELD_SYNTAX: Syntax = Syntax::Integer;

            #[inline(always)]
            fn from_field(text: &[u8]) -> Result<Self> {
                match short_integer(text).map(Self::try_from) {
                    Some(Ok(number)) => Ok(number),
                    _ => Ok(from_utf8(text)?.parse::<Self>()?),
                }
            }
        }
    )+};
}

integer_fields!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

/// The value of up to 18 digits, which cannot overflow, with any minus sign. std decides the rest,
/// and also `-0`, which it refuses for a type without a sign.
#[inline]
fn short_integer(text: &[u8]) -> Option<i64> {
    let magnitude = text.strip_prefix(b"-").unwrap_or(text);
    if magnitude.is_empty() || magnitude.len() > 18 {
        return None;
    }
    let mut value = 0;
    for &byte in magnitude {
        if !byte.is_ascii_digit() {
            return None;
        }
        value = 10 * value + i64::from(byte - b'0');
    }
    if magnitude.len() == text.len() { Some(value) } else { (value > 0).then(|| -value) }
}

macro_rules! parsed_fields {
    ($($type:ty: $syntax:ident),+) => {$(
        impl Field for $type {
            const FIELD_SYNTAX: Syntax = Syntax::$syntax;

            fn from_field(text: &[u8]) -> Result<Self> {
                Ok(from_utf8(text)?.parse::<Self>()?)
            }
        }
    )+};
}

parsed_fields!(f32: Float, f64: Float, char: Other, String: Word);

impl Field for Vec<u8> {
    const FIELD_SYNTAX: Syntax = Syntax::Word;

    fn from_field(text: &[u8]) -> Result<Self> {
        Ok(text.to_vec())
    }
}

impl Field for Vec<char> {
    const FIELD_SYNTAX: Syntax = Syntax::Word;

    fn from_field(text: &[u8]) -> Result<Self> {
        Ok(from_utf8(text)?.chars().collect())
    }
}

impl Field for Index1 {
    const FIELD_SYNTAX: Syntax = Syntax::Integer;

    fn from_field(text: &[u8]) -> Result<Self> {
        Ok(Index1(from_utf8(text)?.parse::<NonZeroUsize>()?.get() - 1))
    }
}

/// The name of a type without its modules, as errors give it.
pub fn short_name<T>() -> &'static str {
    type_name::<T>().rsplit("::").next().unwrap_or_default()
}
