//! Decimal integers, in and out.

use super::*;
use std::{convert::TryFrom, fmt::Display, str::FromStr};

/// The integer types, of any width and sign.
///
/// ```
/// fn first<T: textcore::Integer>(text: &str) -> textcore::Result<T> {
///     textcore::Input::new(text.as_bytes()).int()
/// }
/// assert_eq!(first::<i128>("-1 2")?, -1);
/// # textcore::Result::Ok(())
/// ```
pub trait Integer: Copy + Display + FromStr + TryFrom<i64> + TryInto<i64> {}

impl<T: Copy + Display + FromStr + TryFrom<i64> + TryInto<i64>> Integer for T {}

impl Input<'_> {
	/// The next token as an integer. It gives what [`parse`](Self::parse) gives, but faster.
	///
	/// ```
	/// let mut input = textcore::Input::new(&b"-7 256"[..]);
	/// assert_eq!(input.int::<i32>()?, -7);
	/// let error = input.int::<u8>().unwrap_err();
	/// assert_eq!(error.to_string(), "expected type u8, found \"256\"");
	/// # textcore::Result::Ok(())
	/// ```
	#[inline]
	pub fn int<T: Integer>(&mut self) -> Result<T> {
		let token = self.token()?;
		token.and_then(small_integer).map_or_else(|| parse_token(token), Ok)
	}
}

/// The common forms. std decides the rest: `+1`, `-0`, junk, and what may not fit `i64`.
#[inline]
fn small_integer<T: Integer>(token: &[u8]) -> Option<T> {
	let negative = token[0] == b'-';
	let digits = &token[usize::from(negative)..];
	let (mut value, mut junk) = (0i64, digits.len() > 18);
	for byte in digits {
		let digit = byte.wrapping_sub(b'0');
		junk |= digit > 9;
		value = value.wrapping_mul(10).wrapping_add(digit.into());
	}
	if junk || (negative && value == 0) {
		return None;
	}
	T::try_from(if negative { -value } else { value }).ok()
}

impl Output<'_> {
	/// Writes an integer in decimal, faster than `write!` does.
	///
	/// ```
	/// let printed = textcore::run_in_memory("", |_, output| output.write_int(-42))?;
	/// assert_eq!(printed, b"-42");
	/// # textcore::Result::Ok(())
	/// ```
	#[inline]
	pub fn write_int(&mut self, value: impl Integer) -> Result {
		let small: i64 = match value.try_into() {
			Ok(small) => small,
			Err(_) => return write!(self, "{}", value),
		};
		// Digits fill the first half from its end, so that one fixed-width copy takes them all.
		let mut text = [b'-'; 48];
		let (mut start, mut rest) = (24, small.unsigned_abs());
		loop {
			start -= 1;
			text[start] = b'0' + (rest % 10) as u8;
			rest /= 10;
			if rest == 0 {
				break;
			}
		}
		start -= usize::from(small < 0);
		let mut sink = self.sink.borrow_mut();
		*window_mut::<24>(sink.room()?, 0) = *window(&text, start);
		sink.len += 24 - start;
		Ok(())
	}
}
