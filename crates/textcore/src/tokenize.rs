//! Lines and tokens, borrowed from the input's buffer.

use super::*;
use std::str::{self, FromStr};

/// The longest line or token that is held whole.
const LONGEST: usize = 64 << 20;

/// The start of `text` in quotes, on one line, for an error message.
fn quote(text: &[u8]) -> String {
	let shown = String::from_utf8_lossy(&text[..text.len().min(48)]);
	format!("{:?}{}", shown, if text.len() > 48 { "..." } else { "" })
}

impl Input<'_> {
	/// Skips spaces, tabs and line ends, and tells whether no token is left.
	///
	/// ```
	/// assert!(textcore::Input::new(&b" \n\t\n"[..]).at_end()?);
	/// assert!(!textcore::Input::new(&b" \n x"[..]).at_end()?);
	/// # textcore::Result::Ok(())
	/// ```
	#[inline]
	pub fn at_end(&mut self) -> Result<bool> {
		loop {
			self.start += self.unread().iter().take_while(|&&byte| is_separator(byte)).count();
			if self.start < self.end || !self.fill()? {
				return Ok(self.start == self.end);
			}
		}
	}

	/// The next token, or `None` if there is none. A token of more than 64 MiB is an error.
	///
	/// ```
	/// let mut input = textcore::Input::new(&b"\n one\t"[..]);
	/// assert_eq!(input.token()?, Some(&b"one"[..]));
	/// assert_eq!(input.token()?, None);
	/// # textcore::Result::Ok(())
	/// ```
	#[inline]
	pub fn token(&mut self) -> Result<Option<&[u8]>> {
		if self.at_end()? {
			return Ok(None);
		}
		self.take_until(b' ', is_separator)
	}

	/// The next token as any type that [`str::parse`] knows. Junk, overflow and the end of the
	/// input are errors that name the type and quote what was found.
	///
	/// ```
	/// let mut input = textcore::Input::new(&b"2.5 word"[..]);
	/// assert_eq!(input.parse::<f64>()?, 2.5);
	/// assert_eq!(input.parse::<String>()?, "word");
	/// # textcore::Result::Ok(())
	/// ```
	pub fn parse<T: FromStr>(&mut self) -> Result<T> {
		let token = self.token()?;
		token.and_then(|token| str::from_utf8(token).ok()?.parse().ok()).ok_or_else(|| {
			let found = token.map_or("the end of the input".into(), quote);
			format!("expected type {}, found {}", std::any::type_name::<T>(), found).into()
		})
	}

	/// The next line without its LF, or `None` at the end of the input. A line of more than 64 MiB
	/// is an error.
	///
	/// After a token, it is the rest of that line from its next token on or, if it has none, the
	/// line below. So a count and the lines after it read as one expects.
	///
	/// ```
	/// let mut input = textcore::Input::new(&b"1 \nfirst line\n\n"[..]);
	/// assert_eq!(input.int::<u8>()?, 1);
	/// assert_eq!(input.line()?, Some(&b"first line"[..]));
	/// assert_eq!(input.line()?, Some(&b""[..]));
	/// assert_eq!(input.line()?, None);
	/// # textcore::Result::Ok(())
	/// ```
	#[inline]
	pub fn line(&mut self) -> Result<Option<&[u8]>> {
		while self.buffer[self.start - 1] != b'\n' {
			match self.unread().first().copied() {
				Some(byte) if is_separator(byte) => self.start += 1,
				Some(_) => break,
				None if self.fill()? => {}
				None => return Ok(None),
			}
		}
		self.take_until(b'\n', |byte| byte == b'\n')
	}

	/// Consumes the text through the first byte that `ends` it. No such byte is above `highest`.
	#[inline]
	fn take_until(&mut self, highest: u8, ends: impl Fn(u8) -> bool) -> Result<Option<&[u8]>> {
		const ONES: u64 = 0x0101_0101_0101_0101;
		let mut len = 0;
		loop {
			let at = self.start + len;
			let word = u64::from_le_bytes(*window(&self.buffer, at));
			// The lowest flag is that of the first byte up to `highest`.
			let low = word.wrapping_sub(ONES * u64::from(highest + 1)) & !word & ONES << 7;
			len += low.trailing_zeros() as usize / 8;
			if len.min(self.end - self.start) > LONGEST {
				return Err(format!("{} is longer than 64 MiB", quote(self.unread())).into());
			} else if self.start + len >= self.end {
				len = self.end - self.start;
				if !self.fill()? {
					return Ok(None);
				}
			} else if low != 0 {
				len += 1;
				if ends(self.buffer[self.start + len - 1]) {
					self.start += len;
					return Ok(Some(&self.buffer[self.start - len..self.start - 1]));
				}
			}
		}
	}
}
