//! Values that are cut out of the input by a pattern.

use super::field::Field;
use super::{scan_short::scan_short, scanner::scan};
use crate::{Error, Input, Result};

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
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn scan<T: Fields>(&mut self, pattern: &str) -> Result<T> {
        let reader = &mut *self.reader.open();
        match scan_short(reader, pattern) {
            Some(values) => Ok(values),
            None => scan(reader, pattern),
        }
    }
}

/// The outcome of a step. It fails with `None` if the text does not match.
pub type Step<T = ()> = Result<T, Option<Error>>;

/// What moves through a pattern and the input together.
pub trait Cutter {
    /// Matches the pattern through its next placeholder.
    fn field<T: Field>(&mut self) -> Step<T>;
}

/// What a pattern can fill: one [`Field`], or a tuple or an array of them.
pub trait Fields: Sized {
    /// Takes its fields.
    fn cut_by(cutter: &mut impl Cutter) -> Step<Self>;
}

impl<T: Field> Fields for T {
    #[inline(always)]
    fn cut_by(cutter: &mut impl Cutter) -> Step<Self> {
        cutter.field()
    }
}

impl<T: Field, const N: usize> Fields for [T; N] {
    fn cut_by(cutter: &mut impl Cutter) -> Step<Self> {
        // An array cannot be built by a step that may fail, so it starts as empty slots.
        let mut slots = [(); N].map(|()| None);
        for slot in &mut slots {
            *slot = Some(cutter.field()?);
        }
        Ok(slots.map(Option::unwrap))
    }
}

/// A pattern without placeholders only checks the text.
impl Fields for () {
    fn cut_by(_: &mut impl Cutter) -> Step {
        Ok(())
    }
}

/// Implements the trait for a tuple of these types, and for each shorter one.
macro_rules! tuples_of_fields {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Field, $($rest: Field),*> Fields for ($first, $($rest,)*) {
            #[inline(always)]
            fn cut_by(cutter: &mut impl Cutter) -> Step<Self> {
                Ok((cutter.field()?, $(cutter.field::<$rest>()?,)*))
            }
        }
        tuples_of_fields!($($rest)*);
    };
}

tuples_of_fields!(A B C D E F G H I J K L);
