//! Values that are cut out of the input by a pattern.

use super::field::{Field, short_name};
use super::mismatch::{Caller, LONGEST_QUOTE};
use super::scanner::{Scanner, Step, placeholder, require};
use crate::simd::is_line_end;
use crate::{Error, Input, Result};
use std::panic::Location;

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
        let caller = Location::caller();
        self.reader.with(
            #[inline(always)]
            |reader| {
                let (rest, offset) = (pattern.as_bytes(), reader.token_start()?);
                let mut scanner =
                    Scanner { reader, rest, offset, lacks_width: false, failed_type: None };
                match whole_pattern(&mut scanner) {
                    Ok(values) => {
                        scanner.reader.consume(scanner.offset);
                        Ok(values)
                    }
                    Err(Some(error)) => Err(error),
                    Err(None) => Err(mismatch(scanner, pattern, T::COUNT, caller)?),
                }
            },
        )
    }
}

#[inline(always)]
fn whole_pattern<T: Fields>(scanner: &mut Scanner) -> Step<T> {
    require(scanner.offset < scanner.reader.unread().len())?;
    let values = T::scan_with(scanner)?;
    scanner.literals()?;
    require(scanner.rest.is_empty())?;
    Ok(values)
}

/// The error for a pattern that has not filled a type of so many `fields`.
#[cold]
fn mismatch(mut scanner: Scanner, pattern: &str, fields: usize, caller: Caller) -> Result<Error> {
    let is_field = |&at: &usize| placeholder(&pattern.as_bytes()[at..]).is_some();
    if (0..pattern.len()).filter(is_field).count() != fields {
        let rule = "needs one {} for each field, and the type has";
        return Ok(format!("{:?} {} {}, read at {}", pattern, rule, fields, caller).into());
    }
    let mut expected = format!("{:?}", pattern);
    if let Some(name) = scanner.failed_type {
        expected += &format!(" with a valid {}", short_name(name));
    }
    if scanner.lacks_width {
        expected += " (for a field of one character, write {1})";
    }
    let start = scanner.reader.token_start()?;
    while scanner.offset <= start + LONGEST_QUOTE && scanner.step_if(|it| !is_line_end(it))? {}
    Ok(scanner.reader.mismatch(&expected, start..scanner.offset, caller))
}

/// What a pattern can fill: one [`Field`], or a tuple or an array of them.
pub trait Fields: Sized {
    /// The number of placeholders that it needs.
    const COUNT: usize;

    /// Takes that many fields.
    fn scan_with(scanner: &mut Scanner) -> Step<Self>;
}

impl<T: Field> Fields for T {
    const COUNT: usize = 1;

    #[inline(always)]
    fn scan_with(scanner: &mut Scanner) -> Step<Self> {
        scanner.field()
    }
}

impl<T: Field, const N: usize> Fields for [T; N] {
    const COUNT: usize = N;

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
    const COUNT: usize = 0;

    fn scan_with(_: &mut Scanner) -> Step {
        Ok(())
    }
}

/// Implements the trait for a tuple of these types, and for each shorter one.
macro_rules! tuples_of_fields {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Field, $($rest: Field),*> Fields for ($first, $($rest,)*) {
            const COUNT: usize = 1 + <($($rest,)*)>::COUNT;

            #[inline(always)]
            fn scan_with(scanner: &mut Scanner) -> Step<Self> {
                Ok((scanner.field()?, $(scanner.field::<$rest>()?,)*))
            }
        }
        tuples_of_fields!($($rest)*);
    };
}

tuples_of_fields!(A B C D E F G H I J K L);
