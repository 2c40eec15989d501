//! Values of any type.

use super::buffer::TAIL;
use crate::simd::{parse_sixteen, window};
use crate::{AnyError, Error, Input, Integer, Result};
use std::{any::type_name, convert::TryFrom, mem::size_of, panic::Location, str::FromStr};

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
}

/// The most bytes that are allocated on the word of a count alone.
const TRUSTED_BYTES: usize = 64 << 20;

/// Empty lists take memory but no input, so the end of the input would not stop a wrong count.
pub const MOST_EMPTY_LISTS: usize = TRUSTED_BYTES / size_of::<Vec<u8>>();

/// An empty vector with room for `count` values, as far as a count from the input can be trusted.
#[inline]
pub fn room_for<T>(count: usize) -> Vec<T> {
    Vec::with_capacity(count.min(TRUSTED_BYTES / size_of::<T>().max(1)))
}

impl Input<'_> {
    /// The next value.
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
        T::read_from(self)
    }

    /// The next `count` values. Any count is safe: the input ends before the memory does.
    ///
    /// ```
    /// assert_eq!(textcore::Input::new(&b"1 2 3"[..]).read_vec::<u8>(2)?, [1, 2]);
    /// assert!(textcore::Input::new(&b"1 2 3"[..]).read_vec::<u8>(usize::MAX).is_err());
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        let mut values = room_for(count);
        for _ in 0..count {
            values.push(self.read()?);
        }
        Ok(values)
    }

    /// The next `rows` times `columns` values, row by row.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"1 2\n3 4\n#.\n.#\n"[..]);
    /// assert_eq!(input.read_grid::<u8>(2, 2)?, [[1, 2], [3, 4]]);
    /// assert_eq!(input.read_grid::<char>(2, 2)?, [['#', '.'], ['.', '#']]);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn read_grid<T: Readable>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        if columns == 0 && rows > MOST_EMPTY_LISTS {
            return Err(Error::InvalidArgument("the grid has too many empty rows").into());
        }
        let mut grid = Vec::new();
        for _ in 0..rows {
            grid.push(self.read_vec(columns)?);
        }
        Ok(grid)
    }

    /// All the values up to the end of the input, where a part of one is an error.
    ///
    /// ```
    /// let pairs: Vec<(u8, char)> = textcore::Input::new(&b"1 a\n2 b\n\n"[..]).read_all()?;
    /// assert_eq!(pairs, [(1, 'a'), (2, 'b')]);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[track_caller]
    pub fn read_all<T: Readable>(&mut self) -> Result<Vec<T>> {
        let mut values = Vec::new();
        while T::is_next(self)? {
            values.push(self.read()?);
        }
        Ok(values)
    }
}

/// As `Input::parse`, for types whose errors can be kept as the cause.
#[track_caller]
pub fn parse_with_cause<T: FromStr>(input: &mut Input, expected: &'static str) -> Result<T>
where
    T::Err: Into<AnyError>,
{
    if let Some(value) = input.buffer.parse_ascii_token() {
        return Ok(value);
    }
    input.convert(Input::token, expected, |text| {
        T::from_str(text).map_err(|cause| Some(cause.into()))
    })
}

impl Input<'_> {
    /// The next character that is no separator, whether or not its token goes on.
    #[inline]
    fn character(&mut self) -> Result<Option<&[u8]>> {
        self.skip_to_token()?;
        // The leading ones of a first byte are the length, and no read ends within a character.
        let unread = self.buffer.unread();
        let announced = unread.first().map_or(0, |it| it.leading_ones().clamp(1, 4) as usize);
        let ends = |&at: &usize| unread.get(at).map(|byte| byte.leading_ones()) != Some(1);
        let len = (1..announced).find(ends).unwrap_or(announced);
        Ok(Some(self.buffer.consume(len)).filter(|_| len > 0))
    }
}

/// Implements the trait for types that are read alike.
macro_rules! readable {
    ($($type:ty),+: |$input:ident| $body:expr) => {$(
        impl Readable for $type {
            #[inline(always)]
            #[track_caller]
            fn read_from($input: &mut Input) -> Result<Self> {
                $body
            }
        }
    )+};
}

readable!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize: |input| {
    match input.buffer.convert_short_token(plain_integer) {
        Some(number) => Ok(number),
        None => parse_with_cause(input, type_name::<Self>()),
    }
});
readable!(f32, f64: |input| parse_with_cause(input, type_name::<Self>()));
readable!(String: |input| parse_with_cause(input, "String"));
readable!(Vec<u8>: |input| {
    let end = Error::UnexpectedEnd { expected: "Vec<u8>", caller: Location::caller() };
    Ok(input.token()?.ok_or(end)?.to_vec())
});
readable!(Vec<char>: |input| {
    input.convert(Input::token, "Vec<char>", |text| Ok(text.chars().collect()))
});
readable!(char: |input| match input.buffer.consume_ascii_character() {
    Some(character) => Ok(character),
    None => input.convert(Input::character, "char", |text| text.chars().next().ok_or(None)),
});

impl<T: Readable, const N: usize> Readable for [T; N] {
    #[inline]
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

impl Input<'_> {
    /// The next token as an integer. This is an older spelling of [`read`](Self::read).
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"-7 256"[..]);
    /// assert_eq!(input.int::<i32>()?, -7);
    /// let error = input.int::<u8>().unwrap_err();
    /// assert_eq!(error.to_string(), "expected type u8, found \"256\" on line 1");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline(always)]
    #[track_caller]
    pub fn int<T: Integer>(&mut self) -> Result<T> {
        if is_primitive_integer::<T>() {
            let convert = |text: &[u8; TAIL], len| match T::try_from(-1) {
                Ok(_) => T::try_from(plain_integer(text, len)?).ok(),
                Err(_) => T::try_from(i64::try_from(plain_integer::<u64>(text, len)?).ok()?).ok(),
            };
            if let Some(value) = self.buffer.convert_short_token(convert) {
                return Ok(value);
            }
        }
        self.parse()
    }
}

/// Other types fit `Integer` too, such as `bool`, and may parse digits in a way of their own.
/// The name is all that tells them apart, and the compiler reduces the test to a constant.
#[inline(always)]
fn is_primitive_integer<T>() -> bool {
    matches!(type_name::<T>(), "i8" | "i16" | "i32" | "i64" | "i128" | "isize")
        || matches!(type_name::<T>(), "u8" | "u16" | "u32" | "u64" | "u128" | "usize")
}

/// The integer that the last `len` bytes of `text` spell, if it has the common form. std decides
/// the rest: `+1`, junk, overflow, and what is beyond 64 bits.
#[inline(always)]
pub fn plain_integer<T: TryFrom<i64> + TryFrom<u64>>(text: &[u8; TAIL], len: usize) -> Option<T> {
    let is_signed = T::try_from(-1i64).is_ok();
    let is_negative = is_signed && *text.get(TAIL.checked_sub(len)?)? == b'-';
    let magnitude = match len - usize::from(is_negative) {
        count @ 1..=16 => parse_sixteen(window(text, TAIL - 16), count)?,
        count @ 17..=20 => parse_sixteen(window(text, TAIL - 32), count - 16)?
            .checked_mul(10u64.pow(16))?
            .checked_add(parse_sixteen(window(text, TAIL - 16), 16)?)?,
        _ => return None,
    };
    if !is_signed {
        return T::try_from(magnitude).ok();
    }
    // A product, since a branch on random signs would be mispredicted.
    T::try_from(i64::try_from(magnitude).ok()? * (1 - 2 * i64::from(is_negative))).ok()
}
