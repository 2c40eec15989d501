//! Values of any type.

use super::buffer::Reader;
use super::tokens::{Tail, parse};
use crate::simd::{BLOCK, parse_sixteen, window};
use crate::{Input, Result};
use std::{convert::TryFrom, str::from_utf8};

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

    /// The fast path, which never reads from the source. `read_from` decides all that this refuses.
    #[doc(hidden)]
    fn read_short(_: &mut Reader) -> Option<Self> {
        None
    }
}

impl Input<'_> {
    /// The next value. If it fails, nothing is consumed, not even the first parts of a tuple.
    ///
    /// ```
    /// let (name, age): (String, u8) = textcore::Input::new(&b"Ada 36"[..]).read()?;
    /// assert_eq!((&*name, age), ("Ada", 36));
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline(always)]
    #[track_caller]
    // rustc quotes the signature when a type lacks the trait, so the hint stands on that line.
    #[rustfmt::skip]
    pub fn read<T: Readable>(&mut self) -> Result<T> { // For a list, call `read_vec(n)`.
        match self.reader.with(try_short) {
            Some(value) => Ok(value),
            None => self.read_slowly(),
        }
    }

    #[inline(never)]
    #[track_caller]
    fn read_slowly<T: Readable>(&mut self) -> Result<T> {
        #[cfg(not(textcore_one_thread))]
        let _turn = self.reader.turn();
        // The mark keeps the text in the buffer. A read within another one shares its mark.
        let (is_outermost, distance) = self.reader.with(|reader| {
            (reader.mark.is_none(), reader.start - *reader.mark.get_or_insert(reader.start))
        });
        let result = T::read_from(self);
        self.reader.with(|reader| {
            if let (Err(_), Some(mark)) = (&result, reader.mark) {
                reader.go_to(mark + distance);
            }
            reader.mark = reader.mark.filter(|_| !is_outermost);
        });
        result
    }
}

/// The next value if its fast path takes it. Otherwise nothing is consumed.
#[inline(always)]
pub fn try_short<T: Readable>(reader: &mut Reader) -> Option<T> {
    let start = reader.start;
    let value = T::read_short(reader);
    if value.is_none() {
        reader.go_to(start);
    }
    value
}

/// Implements the trait for types that are read alike. `$find_end` and `$convert` are the slow path.
macro_rules! readable {
    ($($type:ty),+: $find_end:ident, $convert:expr, $read_short:expr) => {$(
        impl Readable for $type {
            #[track_caller]
            fn read_from(input: &mut Input) -> Result<Self> {
                input.convert(Reader::$find_end, stringify!($type), $convert)
            }

            #[inline(always)]
            fn read_short(reader: &mut Reader) -> Option<Self> {
                $read_short(reader)
            }
        }
    )+};
}

readable!(i8, i16, i32, i64, i128, isize: token_end, parse, short_integer);
readable!(u8, u16, u32, u64, u128, usize: token_end, parse, short_integer);
readable!(f32, f64, String: token_end, parse, |reader: &mut Reader| {
    reader.short_text()?.parse().ok()
});
readable!(Vec<u8>: token_end, |text| Some(text.into()), |reader: &mut Reader| {
    reader.short_text().map(Vec::from)
});
readable!(Vec<char>: token_end, |text| Some(from_utf8(text).ok()?.chars().collect()), |_| None);
readable!(char: character_end, parse, short_character);

/// The next byte of a token that has been begun, or else a token of one byte.
#[inline(always)]
fn short_character(reader: &mut Reader) -> Option<char> {
    let byte = *reader.unread().first()?;
    if byte.is_ascii_graphic() {
        reader.consume(1);
        return Some(byte.into());
    }
    let (tail, len) = reader.short_token()?;
    let first = tail[BLOCK - len];
    if len > 1 {
        reader.go_to(reader.start + 1 - len);
    }
    Some(first.into())
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    #[track_caller]
    fn read_from(input: &mut Input) -> Result<Self> {
        // An array cannot be built by a step that may fail, so it starts as empty slots.
        let mut slots = [(); N].map(|()| None);
        for slot in &mut slots {
            *slot = Some(input.read()?);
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
            #[track_caller]
            fn read_from(input: &mut Input) -> Result<Self> {
                Ok((input.read()?, $(input.read::<$rest>()?,)*))
            }

            fn is_next(input: &mut Input) -> Result<bool> {
                $first::is_next(input)
            }

            #[inline(always)]
            fn read_short(reader: &mut Reader) -> Option<Self> {
                Some(($first::read_short(reader)?, $($rest::read_short(reader)?,)*))
            }
        }
        readable_tuples!($($rest)*);
    };
}

readable_tuples!(A B C D E F G H I J K L);

#[inline(always)]
pub fn short_integer<T: TryFrom<i64> + TryFrom<u64>>(reader: &mut Reader) -> Option<T> {
    let (tail, len) = reader.short_token()?;
    plain_integer(tail, len)
}

/// The integer that the last `len` bytes of `tail` spell, if it has the common form. std decides
/// the rest: `+1`, junk, overflow, and what is beyond 64 bits.
#[inline(always)]
pub fn plain_integer<T: TryFrom<i64> + TryFrom<u64>>(tail: &Tail, len: usize) -> Option<T> {
    let is_signed = T::try_from(-1i64).is_ok();
    let is_negative = is_signed && *tail.get(BLOCK.wrapping_sub(len))? == b'-';
    let magnitude = match len - usize::from(is_negative) {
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
