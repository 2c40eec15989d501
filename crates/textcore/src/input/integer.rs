//! Integers in decimal.

use crate::error::Result;
use crate::input::stream::Input;
use crate::integer::Integer;
use crate::simd::block::window;
use crate::simd::parse_sixteen;
use std::any::type_name;
use std::convert::TryFrom;

impl Input<'_> {
    /// The next token as an integer. It gives what [`parse`](Self::parse) gives, but faster.
    ///
    /// ```
    /// let mut input = textcore::Input::new(&b"-7 256"[..]);
    /// assert_eq!(input.int::<i32>()?, -7);
    /// let error = input.int::<u8>().unwrap_err();
    /// assert_eq!(error.to_string(), "expected type u8, found \"256\" on line 1");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline(always)]
    pub fn int<T: Integer>(&mut self) -> Result<T> {
        if is_primitive_integer::<T>() {
            if let Some(value) = self.buffer.convert_short_token(plain_integer) {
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
/// the rest: `+1`, junk, overflow, and what is beyond `i64`.
#[inline(always)]
pub fn plain_integer<T: TryFrom<i64>>(text: &[u8; 32], len: usize) -> Option<T> {
    let is_signed = T::try_from(-1).is_ok();
    let is_negative = is_signed && text[text.len().checked_sub(len)?] == b'-';
    let magnitude = match len - usize::from(is_negative) {
        count @ 1..=16 => parse_sixteen(window(text, 16), count)? as i64,
        count @ 17..=19 => {
            let high = parse_sixteen(window(text, 0), count - 16)?;
            i64::try_from(high * 10u64.pow(16) + parse_sixteen(window(text, 16), 16)?).ok()?
        }
        _ => return None,
    };
    // A product, since a branch on random signs would be mispredicted.
    T::try_from(magnitude * (1 - 2 * i64::from(is_negative))).ok()
}
