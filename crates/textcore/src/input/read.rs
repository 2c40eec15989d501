//! Values of any type.

use super::buffer::{Reader, Tail};
use super::tokens::{ascii, parse};
use crate::simd::{BLOCK, parse_sixteen, window};
use crate::{Input, Result};
use std::convert::TryFrom;
use std::str::{FromStr, from_utf8};

/// A type that [`Input::read`] can make. The [crate's page](crate) lists those that come with it.
///
/// ```
/// use textcore::{Input, Readable, Result};
///
/// struct Point { x: i32, y: i32 }
///
/// impl Readable for Point {
///     fn read_from(input: &mut Input) -> Result<Point> {
///         Ok(Point { x: input.read()?, y: input.read()? })
///     }
/// }
///
/// let points: Vec<Point> = Input::new(&b"1 2\n3 4\n"[..]).read_vec(2)?;
/// assert_eq!((points[1].x, points[1].y), (3, 4));
/// # Result::<()>::Ok(())
/// ```
pub trait Readable: Sized {
    /// Consumes one value.
    fn read_from(input: &mut Input) -> Result<Self>;

    /// Whether another value starts, for [`Input::read_all`]. By default that is any token.
    fn is_next(input: &mut Input) -> Result<bool> {
        Ok(!input.at_end()?)
    }

    /// Whether a read that fails gives back what it has consumed, for which all its text must stay
    /// in memory. That is so for this crate's own types, and for tuples and arrays of them.
    #[doc(hidden)]
    const GIVES_BACK: bool = false;
}

impl Input<'_> {
    /// The next value. If it fails, nothing is consumed, not even the first parts of a tuple. Only a
    /// [`Readable`] of your own is a series of reads, and keeps what those have consumed.
    ///
    /// ```
    /// let (name, age): (String, u8) = textcore::Input::new(&b"Ada 36"[..]).read()?;
    /// assert_eq!((&*name, age), ("Ada", 36));
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    // rustc quotes the signature when a type lacks the trait, so the hint stands on that line.
    #[rustfmt::skip]
    pub fn read<T: Readable>(&mut self) -> Result<T> { // For a list, call `read_vec(n)`.
        let _turn = self.reader.turn();
        self.reader.open().set_mark(T::GIVES_BACK);
        let result = T::read_from(self);
        self.reader.open().clear_mark(result.is_err());
        result
    }
}

/// Implements the trait for types that are read alike: with a fast path, the search for the end of
/// their text, and its conversion.
macro_rules! readable {
    ($($type:ty),+: |$reader:ident| $short:expr, $find_end:ident, $convert:expr) => {$(
        impl Readable for $type {
            const GIVES_BACK: bool = true;

            #[inline(always)]
            #[track_caller]
            fn read_from(input: &mut Input) -> Result<Self> {
                let $reader = &mut *input.reader.open();
                $reader.await_token()?;
                match $short {
                    Some(value) => Ok(value),
                    None => $reader.convert(Reader::$find_end, stringify!($type), $convert),
                }
            }
        }
    )+};
}

readable!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize:
    |it| short_integer(it), token_end, parse);
readable!(i128, u128: |it| short_integer(it).or_else(|| short_text(it)), token_end, parse);
readable!(f32, f64, String: |it| short_text(it), token_end, parse);
readable!(Vec<u8>: |it| short_text(it).map(String::into_bytes), token_end, |it| Some(it.into()));
readable!(Vec<char>: |_it| None, token_end, |it| Some(from_utf8(it).ok()?.chars().collect()));
readable!(char: |it| short_character(it), character_end, parse);

#[inline(always)]
fn short_integer<T: TryFrom<i64> + TryFrom<u64>>(reader: &mut Reader) -> Option<T> {
    // Given by its name, the function would be called through a shim that is not inlined.
    #[allow(clippy::redundant_closure)]
    reader.short_token(
        #[inline(always)]
        |tail, len| plain_integer(tail, len),
    )
}

#[inline(always)]
fn short_text<T: FromStr>(reader: &mut Reader) -> Option<T> {
    reader.short_token(|tail, len| T::from_str(ascii(tail, len)?).ok())
}

/// The next byte of a token that has been begun, or else a token of one byte.
#[inline(always)]
fn short_character(reader: &mut Reader) -> Option<char> {
    let byte = *reader.unread().first()?;
    if !byte.is_ascii_graphic() {
        return short_text(reader);
    }
    reader.consume(1);
    Some(byte.into())
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    const GIVES_BACK: bool = T::GIVES_BACK;

    #[track_caller]
    fn read_from(input: &mut Input) -> Result<Self> {
        // An array cannot be built by a step that may fail, so it starts as empty slots.
        let mut slots = [(); N].map(|()| None);
        for slot in &mut slots {
            *slot = Some(T::read_from(input)?);
        }
        Ok(slots.map(Option::unwrap))
    }

    fn is_next(input: &mut Input) -> Result<bool> {
        Ok(N > 0 && T::is_next(input)?)
    }
}

/// Implements the trait for a tuple of these types, and for each shorter one.
macro_rules! readable_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Readable, $($rest: Readable),*> Readable for ($first, $($rest,)*) {
            const GIVES_BACK: bool = $first::GIVES_BACK $(&& $rest::GIVES_BACK)*;

            #[inline(always)]
            #[track_caller]
            fn read_from(input: &mut Input) -> Result<Self> {
                Ok(($first::read_from(input)?, $($rest::read_from(input)?,)*))
            }

            fn is_next(input: &mut Input) -> Result<bool> {
                $first::is_next(input)
            }
        }
        readable_tuples!($($rest)*);
    };
}

readable_tuples!(A B C D E F G H I J K L);

/// The integer that the last `len` bytes of `tail` spell, if it has the common form. std decides
/// the rest: `+1`, junk, overflow, and what is beyond 64 bits.
#[inline(always)]
pub fn plain_integer<T: TryFrom<i64> + TryFrom<u64>>(tail: &Tail, len: usize) -> Option<T> {
    let is_signed = T::try_from(-1i64).is_ok();
    // The remainder spares a bounds check. Any length that it changes is refused below.
    let is_negative = is_signed && tail[BLOCK.wrapping_sub(len) % BLOCK] == b'-';
    let magnitude = match len.wrapping_sub(is_negative.into()) {
        count @ 1..=16 => parse_sixteen(window(tail, BLOCK - 16), count)?,
        count @ 17..=20 => parse_sixteen(window(tail, BLOCK - 32), count - 16)?
            .checked_mul(10u64.pow(16))?
            .checked_add(parse_sixteen(window(tail, BLOCK - 16), 16)?)?,
        _ => return None,
    };
    if !is_signed {
        return T::try_from(magnitude).ok();
    }
    // A product, since a branch on random signs would be mispredicted.
    T::try_from(i64::try_from(magnitude).ok()? * (1 - 2 * i64::from(is_negative))).ok()
}

#[cfg(test)]
mod tests {
    use super::{short_character, short_integer, short_text};
    use crate::input::scan_short::scan_short;
    use crate::{Index1, Input};

    /// The slow paths give the same values, so no test of the results can tell which did the work.
    #[test]
    fn usual_text_takes_the_fast_paths() {
        let text = b"-7 18446744073709551615\r\n 3 + word 0.5\r\n04:57:-18, 2\n";
        let input = Input::new(&text[..]);
        let reader = &mut *input.reader.open();
        reader.refill().unwrap();
        assert_eq!((short_integer(reader), short_integer(reader)), (Some(-7), Some(u64::MAX)));
        assert_eq!(reader.short_token(Index1::from_tail), Some(Index1(2)));
        assert_eq!(short_character(reader), Some('+'));
        assert_eq!((short_text(reader), short_text(reader)), (Some("word".to_string()), Some(0.5)));
        assert_eq!(scan_short(reader, "{}:{}:{}, {}"), Some([4, 57, -18, 2]));
    }
}
