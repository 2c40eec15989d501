//! What a pattern of `scan` fills, and how either of its two engines is asked for the parts.

use super::field::Field;
use crate::{Error, Result};

/// The outcome of a step. It fails with `None` if the text does not match.
pub type Step<T = ()> = Result<T, Option<Error>>;

/// What moves through a pattern and the input together.
pub trait Cutter {
    /// Matches the pattern through its next placeholder.
    fn field<T: Field>(&mut self) -> Step<T>;
}

/// What a pattern can fill: one [`Field`], or a tuple or an array of them.
///
/// It is the bound of a generic function that scans. Implement [`Field`], and not this.
///
/// ```
/// use textcore::{Fields, Input, Result};
///
/// fn in_brackets<T: Fields>(input: &mut Input) -> Result<T> {
///     input.scan("({},{})")
/// }
/// assert_eq!(in_brackets::<[u8; 2]>(&mut Input::new(&b"(1,2)"[..]))?, [1, 2]);
/// # Result::<()>::Ok(())
/// ```
pub trait Fields: Sized {
    #[doc(hidden)]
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
