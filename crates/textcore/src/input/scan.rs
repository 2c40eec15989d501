//! Values that are cut out of the input by a pattern.

use super::buffer::Reader;
use super::field::{Field, short_name};
use super::mismatch::LONGEST_QUOTE;
use super::scanner::{Scanner, Step, require, wrong_count};
use crate::{Error, Input, Result, simd::is_line_end};

impl Input<'_> {
    /// Skips blanks and line ends, and reads what `pattern` describes. `T` is one [`Field`], or a
    /// tuple or an array with one for each `{}` and `{N}`.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"p = (-3, 0.5)\nPort Town,8 R10 0945 4.57"[..]);
    /// let (name, x, y): (String, i32, f64) = input.scan("{} = ({}, {})")?;
    /// assert_eq!((&*name, x, y), ("p", -3, 0.5));
    /// assert_eq!(input.scan::<(String, u8)>("{},{}")?, ("Port Town".into(), 8));
    /// assert_eq!(input.scan::<(char, u8)>("{}{}")?, ('R', 10));
    /// assert_eq!(input.scan::<[u8; 2]>("{2}{2}")?, [9, 45]);
    ///
    /// assert!(input.scan::<u8>("{}").is_err());
    /// assert_eq!(input.scan::<f64>("{}")?, 4.57);
    /// # textcore::Result::<()>::Ok(())
    /// ```
    ///
    /// | In the pattern | Matches |
    /// |---|---|
    /// | `{}` for a number | All that a number can hold. A point or an `e` belongs to it only if a digit follows |
    /// | `{}` for text | The line up to the pattern's next character. That may hold blanks, or be empty |
    /// | The same before a space, or at the end | One token |
    /// | The same directly before another field | One character for a `char`. Other text needs a width there |
    /// | `{}` for a [`Rest`](crate::Rest) | All that is left of the line |
    /// | `{N}` | Exactly N characters of the line |
    /// | A space or a tab | Any blanks. It may match none, but not between two fields of a line |
    /// | `\n` | A line end, after any blanks |
    /// | Anything else, such as a lone brace | Itself |
    ///
    /// A number at the end of the pattern must end its token. A word of the pattern does not match
    /// the start of a longer word, unless a field follows it directly. Words consist of letters,
    /// digits and `_`.
    ///
    /// A mismatch is an error. The text then stays unread, so another pattern can be tried.
    #[inline(always)]
    #[track_caller]
    pub fn scan<T: Fields>(&mut self, pattern: &str) -> Result<T> {
        let reader = &mut *self.reader.open();
        let offset = reader.token_start()?;
        let mut scanner = Scanner { reader, rest: pattern, offset, lacks_width: false };
        let outcome = whole_pattern(&mut scanner);
        let Scanner { reader, offset: end, lacks_width, .. } = scanner;
        match outcome {
            Ok(values) => {
                reader.consume(end);
                Ok(values)
            }
            Err(Some(error)) => Err(error),
            Err(None) => {
                let hint =
                    if lacks_width { " (for a field of one character, write {1})" } else { "" };
                Err(mismatch(
                    reader,
                    &format!("{:?} as {}{}", pattern, short_name::<T>(), hint),
                    offset,
                )?)
            }
        }
    }
}

#[inline(always)]
fn whole_pattern<T: Fields>(scanner: &mut Scanner) -> Step<T> {
    require(scanner.reader.byte(scanner.offset)?.is_some())?;
    let values = T::scan_with(scanner)?;
    scanner.literals()?;
    if scanner.rest.is_empty() { Ok(values) } else { Err(Some(wrong_count())) }
}

/// The error that quotes the line from `start` on.
#[cold]
#[track_caller]
fn mismatch(reader: &mut Reader, expected: &str, start: usize) -> Result<Error> {
    let mut end = start;
    while end <= start + LONGEST_QUOTE && !reader.byte(end)?.map_or(true, is_line_end) {
        end += 1;
    }
    Ok(reader.mismatch(expected, start..end))
}

/// What a pattern can fill: one [`Field`], or a tuple or an array of them.
pub trait Fields: Sized {
    /// Takes its fields.
    fn scan_with(scanner: &mut Scanner) -> Step<Self>;
}

impl<T: Field> Fields for T {
    #[inline(always)]
    fn scan_with(scanner: &mut Scanner) -> Step<Self> {
        scanner.field()
    }
}

impl<T: Field, const N: usize> Fields for [T; N] {
    #[inline(always)]
    fn scan_with(scanner: &mut Scanner) -> Step<Self> {
        // An array cannot be built by a step that may fail, so it starts as empty slots.
        let mut slots = [(); N].map(|()| None);
        for slot in &mut slots {
            *slot = Some(scanner.field()?);
        }
        Ok(slots.map(Option::unwrap))
    }
}

/// A pattern without placeholders only checks the text.
impl Fields for () {
    fn scan_with(_: &mut Scanner) -> Step {
        Ok(())
    }
}

/// Implements the trait for a tuple of these types, and for each shorter one.
macro_rules! tuples_of_fields {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Field, $($rest: Field),*> Fields for ($first, $($rest,)*) {
            #[inline(always)]
            fn scan_with(scanner: &mut Scanner) -> Step<Self> {
                Ok((scanner.field()?, $(scanner.field::<$rest>()?,)*))
            }
        }
        tuples_of_fields!($($rest)*);
    };
}

tuples_of_fields!(A B C D E F G H I J K L);
