//! Values that are made from a piece of a line.

use super::{buffer::TAIL, read::plain_integer};
use crate::{Index1, Result};
use std::str::{FromStr, from_utf8};
use std::{any::type_name, num::NonZeroUsize};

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
    const FIELD_SYNTAX: Syntax = Syntax::Text;

    /// The fast path for integers, whose digits are the last `len` bytes of `tail`. `from_field`
    /// decides all that this refuses.
    #[doc(hidden)]
    #[inline(always)]
    fn from_plain_digits(_tail: &[u8; TAIL], _len: usize) -> Option<Self> {
        None
    }
}

/// What the text of a field looks like.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Integer,
    Float,
    Text,
}

/// Whether a byte is a space or a tab.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// Implements the trait for types that std can parse, with their syntax and their fast path.
macro_rules! parsed_fields {
    ($($type:ty),+: $syntax:ident, $fast_path:expr) => {$(
        impl Field for $type {
            const FIELD_SYNTAX: Syntax = Syntax::$syntax;

            fn from_field(text: &[u8]) -> Result<Self> {
                Ok(Self::from_str(from_utf8(text)?)?)
            }

            #[inline(always)]
            fn from_plain_digits(tail: &[u8; TAIL], len: usize) -> Option<Self> {
                $fast_path(tail, len)
            }
        }
    )+};
}

parsed_fields!(i8, i16, i32, i64, i128, isize: Integer, plain_integer);
parsed_fields!(u8, u16, u32, u64, u128, usize: Integer, plain_integer);
parsed_fields!(f32, f64: Float, |_, _| None);
parsed_fields!(char, String: Text, |_, _| None);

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
    const FIELD_SYNTAX: Syntax = Syntax::Integer;

    fn from_field(text: &[u8]) -> Result<Self> {
        Ok(Index1(NonZeroUsize::from_str(from_utf8(text)?)?.get() - 1))
    }

    #[inline(always)]
    fn from_plain_digits(tail: &[u8; TAIL], len: usize) -> Option<Self> {
        plain_integer::<usize>(tail, len)?.checked_sub(1).map(Index1)
    }
}

/// The name of a type without its modules, as errors give it.
pub fn short_name<T>() -> &'static str {
    type_name::<T>().rsplit("::").next().unwrap_or_default()
}
