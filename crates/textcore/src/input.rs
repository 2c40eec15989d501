//! The buffer of cleaned input.

use super::*;

/// Cleaned text from any [`Read`], as lines, tokens and integers.
///
/// | In the source | Read as |
/// |---|---|
/// | CRLF, or a lone CR | LF |
/// | a UTF-8 byte-order mark at the start | nothing |
/// | UTF-16 with a byte-order mark | the same text in UTF-8, or an error where it is broken |
/// | a no-break space | a space |
/// | no line end after the last line | a complete line |
/// | any other byte | itself |
///
/// A *token* is a maximal run of bytes other than space, tab and LF. How the source cuts its bytes
/// into reads never changes a result, and no method reads further than its answer needs.
///
/// ```
/// let mut input = textcore::Input::new("\u{feff}2\u{a0}apples\r\n".as_bytes());
/// assert_eq!(input.int::<u8>()?, 2);
/// assert_eq!(input.token()?, Some(&b"apples"[..]));
/// # textcore::Result::Ok(())
/// ```
pub struct Input<'a> {
	source: Box<dyn Read + 'a>,
	decoder: Decoder,
	folds: Vec<(char, u8)>,
	/// The last byte consumed, the unread text at `start..end`, and three blocks of padding.
	pub(super) buffer: Vec<u8>,
	pub(super) start: usize,
	pub(super) end: usize,
	pub(super) backend: Backend,
	/// Flushed before each read.
	pub(super) tied: Option<Output<'a>>,
}

impl<'a> Input<'a> {
	/// Reads from `source`, which needs no buffer of its own.
	///
	/// ```
	/// assert!(textcore::Input::new(std::io::empty()).at_end()?);
	/// # textcore::Result::Ok(())
	/// ```
	pub fn new(source: impl Read + 'a) -> Self {
		Input {
			source: Box::new(source),
			decoder: Decoder::default(),
			folds: vec![('\r', b'\n'), ('\u{a0}', b' ')],
			buffer: vec![b'\n'; CHUNK + 512],
			start: 1,
			end: 1,
			backend: Backend::detect(),
			tied: None,
		}
	}

	/// From here on, reads a non-ASCII `character` as an ASCII `byte`, at no cost on ASCII text.
	///
	/// The first rule for a character wins. It is an error if `character` is ASCII, or if `byte`
	/// is not printable ASCII: those are jobs for [`Replace`](crate::Replace).
	///
	/// ```
	/// let mut input = textcore::Input::new("\u{2212}5".as_bytes());
	/// input.read_as('\u{2212}', b'-')?;
	/// assert_eq!(input.int::<i32>()?, -5);
	/// # textcore::Result::Ok(())
	/// ```
	pub fn read_as(&mut self, character: char, byte: u8) -> Result {
		if character.is_ascii() || !(32..127).contains(&byte) {
			return Err("read_as maps non-ASCII to printable ASCII".into());
		}
		self.folds.push((character, byte));
		self.clean(self.start, self.end - self.start);
		Ok(())
	}

	#[inline]
	pub(super) fn unread(&self) -> &[u8] {
		&self.buffer[self.start..self.end]
	}

	/// Reads once, and adds whatever came to the unread text. False if the input had ended.
	pub(super) fn fill(&mut self) -> Result<bool> {
		if self.decoder.ended {
			return Ok(false);
		}
		self.tied.as_mut().map_or(Ok(()), Output::flush)?;
		if self.start > 1 {
			self.buffer.copy_within(self.start - 1..self.end, 0);
			self.end -= self.start - 1;
			self.start = 1;
		}
		let len = self.decoder.read(&mut self.source, &mut self.buffer, self.end)?;
		self.clean(self.end, len);
		Ok(true)
	}

	fn clean(&mut self, at: usize, len: usize) {
		let (text, folds) = (&mut self.buffer[at..], &self.folds[..]);
		self.end = at
			+ self.backend.run(
				folds,
				#[inline(always)]
				|simd, folds| clean(simd, folds, text, len),
			);
	}
}
