//! Decimal integers, in and out.

use super::bits::{window, window_mut};
use super::tokenize::quote;
use super::{Input, Output, Result};
use std::any::type_name;
use std::convert::{TryFrom, TryInto};
use std::fmt::Display;
use std::str::{self, FromStr};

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
	/// The next token as an integer, in the syntax of [`str::parse`]. Junk, overflow and the end of
	/// the input are errors that say what was found.
	///
	/// ```
	/// let mut input = textcore::Input::new(&b"-7 256"[..]);
	/// assert_eq!(input.int::<i32>()?, -7);
	/// let error = input.int::<u8>().unwrap_err();
	/// assert_eq!(error.to_string(), "expected an integer that fits u8, found \"256\"");
	/// # textcore::Result::Ok(())
	/// ```
	#[inline]
	pub fn int<T: Integer>(&mut self) -> Result<T> {
		let token = self.token()?;
		token.and_then(parse).ok_or_else(|| {
			let found = token.map_or("the end of the input".into(), quote);
			format!("expected an integer that fits {}, found {}", type_name::<T>(), found).into()
		})
	}
}

#[inline]
fn parse<T: Integer>(token: &[u8]) -> Option<T> {
	let negative = token[0] == b'-';
	let digits = &token[usize::from(negative)..];
	let (mut value, mut junk) = (0i64, digits.len() > 18);
	for byte in digits {
		let digit = byte.wrapping_sub(b'0');
		junk |= digit > 9;
		value = value.wrapping_mul(10).wrapping_add(digit.into());
	}
	// std decides the rare forms: `+1`, `-0`, `-`, and what may not fit `i64`.
	if junk || (negative && value == 0) {
		return str::from_utf8(token).ok()?.parse().ok();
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
