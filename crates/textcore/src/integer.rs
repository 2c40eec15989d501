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
		if !self.at_end()? {
			if let Some((value, len)) = small_integer(window(&self.buffer, self.start)) {
				if len < self.end - self.start {
					self.start += len + 1;
					return Ok(value);
				}
			}
		}
		self.parse()
	}
}

/// The value and length of the token that starts `text`, if it is of the common form. std decides
/// the rest: `+1`, `-0`, junk, and more than 18 digits.
#[inline]
fn small_integer<T: Integer>(text: &[u8; 32]) -> Option<(T, usize)> {
	const ONES: u128 = u128::MAX / 255;
	let sign = usize::from(text[0] == b'-');
	// Sixteen digits at once, since a loop's length would be mispredicted.
	let digits = u128::from_le_bytes(*window(text, sign)) ^ (ONES * 0x30);
	let above_nine = (digits | digits.wrapping_add(ONES * 118)) & ONES << 7;
	let count = above_nine.trailing_zeros() / 8;
	let digits = digits.checked_shl(128 - 8 * count)?;
	let mut value = eight_digits(digits as u64) * 100_000_000 + eight_digits((digits >> 64) as u64);
	let mut len = sign + count as usize;
	while len < sign + 18 && text[len].is_ascii_digit() {
		value = 10 * value + i64::from(text[len] - b'0');
		len += 1;
	}
	if !is_separator(text[len]) || (sign, value) == (1, 0) {
		return None;
	}
	Some((T::try_from(value * (1 - 2 * sign as i64)).ok()?, len))
}

/// Each step joins neighbours: digits into pairs, pairs into fours, fours into the number.
#[inline]
fn eight_digits(digits: u64) -> i64 {
	let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
	let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
	(fours as u32 * 10_000 + (fours >> 32) as u32).into()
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
