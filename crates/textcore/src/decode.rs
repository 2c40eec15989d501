//! What the cleaning must remember between reads: the encoding, split characters, a split CRLF.

use super::Result;
use std::io::{ErrorKind, Read};

/// The most that one read asks for. Small buffers stay in the cache and cost few page faults.
pub const CHUNK: usize = 32 * 1024;

/// Turns a source into UTF-8 without a byte-order mark, in whole characters and whole lines.
pub struct Decoder<'a> {
	source: Box<dyn Read + 'a>,
	/// Bytes that have been read, but whose meaning depends on the next ones.
	held: Vec<u8>,
	utf16: Option<fn([u8; 2]) -> u16>,
	last: Option<u8>,
	pub ended: bool,
}

impl<'a> Decoder<'a> {
	pub fn new(source: Box<dyn Read + 'a>) -> Self {
		Decoder { source, held: vec![], utf16: None, last: None, ended: false }
	}

	/// Reads once into `buffer` from `at` on. It gives the length, which may be 0 before the end,
	/// and leaves more than three blocks of padding after it.
	pub fn read(&mut self, buffer: &mut Vec<u8>, at: usize) -> Result<usize> {
		let from = at + self.held.len();
		buffer.resize(from + CHUNK + 300, 0);
		buffer[at..from].copy_from_slice(&self.held);
		let mut end = match self.source.read(&mut buffer[from..][..CHUNK]) {
			Ok(count) => from + count,
			Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(0),
			Err(error) => return Err(format!("cannot read the input: {}", error).into()),
		};
		let (raw, ended) = (&buffer[at..end], end == from);
		match (self.last, raw) {
			(None, [0xff, 0xfe, ..]) => self.utf16 = Some(u16::from_le_bytes),
			(None, [0xfe, 0xff, ..]) => self.utf16 = Some(u16::from_be_bytes),
			_ => {}
		}
		if let Some(unit) = self.utf16 {
			let units = raw.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
			let text: String = char::decode_utf16(units).scan((), |_, next| next.ok()).collect();
			// The text before a fault goes out first, wherever the reads were cut.
			if text.is_empty() && raw.len() > if ended { 0 } else { 3 } {
				return Err("the input is not valid UTF-16".into());
			}
			self.held = raw[2 * text.encode_utf16().count()..].into();
			buffer.splice(at..end, text.bytes());
			end = at + text.len();
		} else {
			// A first byte tells the length of its character. This holds half a mark as well.
			let tail = raw.iter().rev().take(3).take_while(|&&byte| byte > 127 && !ended);
			let split = tail.zip(1..).position(|(byte, count)| byte.leading_ones() > count);
			self.held = raw[raw.len() - split.map_or(0, |i| i + 1)..].into();
			end -= self.held.len();
		}

		// A CR counts as a line end at once, so that nobody waits for an LF that may not come.
		let skip = match (self.last, &buffer[at..end]) {
			(None, [0xef, 0xbb, 0xbf, ..]) => 3,
			(Some(b'\r'), [b'\n', ..]) => 1,
			_ => 0,
		};
		if end > at {
			self.last = Some(if end > at + skip { buffer[end - 1] } else { b'\n' });
		}
		if ended && !matches!(self.last, None | Some(b'\r' | b'\n')) {
			buffer[end] = b'\n';
			end += 1;
		}
		buffer.drain(at..at + skip);
		self.ended = ended;
		Ok(end - at - skip)
	}
}
