//! Values that are made from a piece of a line.

use super::plain::{plain_float, plain_integer};
use super::{buffer::Tail, tokens::parse_tail};
use crate::{Index1, Rest, Result};
use std::{any::type_name, str::from_utf8};

/// A type that [`scan`](crate::Input::scan) and [`read_separated`](crate::Input::read_separated)
/// can make from a piece of a line.
///
/// Numbers, `char`, `String`, `Vec<u8>`, `Vec<char>`, [`Index1`] and [`Rest`] are fields. A type of
/// your own gets the same text as a `String` would.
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
    /// Makes a value of all of `text`, which may be empty or hold blanks.
    fn from_field(text: &[u8]) -> Result<Self>;

    /// This tells where the field ends. Only this crate's own impls can set it.
    #[doc(hidden)]
    const SYNTAX: Syntax = Syntax::Text;

    /// The fast path, for a text that is the last `len` bytes of `tail`. `from_field`
    /// decides all that this refuses.
    #[doc(hidden)]
    fn from_tail(_tail: &Tail, _len: usize) -> Option<Self> {
        None
    }
}

/// What the text of a field looks like.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Integer,
    Float,
    Character,
    Text,
    RestOfLine,
}

/// Implements the trait for types with their syntax, their conversion and their fast path.
macro_rules! fields {
    ($($type:ty),+: $syntax:ident, |$text:ident| $convert:expr, $from_tail:expr) => {$(
        impl Field for $type {
            const SYNTAX: Syntax = Syntax::$syntax;

            fn from_field($text: &[u8]) -> Result<Self> {
                Ok($convert)
            }

            #[inline(always)]
            fn from_tail(tail: &Tail, len: usize) -> Option<Self> {
                $from_tail(tail, len)
            }
        }
    )+};
}

fields!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize:
    Integer, |text| from_utf8(text)?.parse()?, plain_integer);
fields!(f32: Float, |text| from_utf8(text)?.parse()?, parse_tail);
fields!(f64: Float, |text| from_utf8(text)?.parse()?, plain_float);
fields!(char: Character, |text| from_utf8(text)?.parse()?, |_, _| None);
fields!(String: Text, |text| from_utf8(text)?.into(), parse_tail);
fields!(Vec<u8>: Text, |text| text.into(), |_, _| None);
fields!(Vec<char>: Text, |text| from_utf8(text)?.chars().collect(), |_, _| None);
fields!(Rest: RestOfLine, |text| Rest(String::from_field(text)?), |_, _| None);
fields!(Index1: Integer,
    |text| Index1::written(usize::from_field(text)?).ok_or("it is 0")?,
    Index1::from_tail);

/// The name of a type, as errors give it.
pub fn short_name<T>() -> String {
    type_name::<T>().replace("alloc::string::", "").replace("alloc::vec::", "")
}
