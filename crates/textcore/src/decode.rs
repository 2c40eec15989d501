//! What the cleaning must remember between reads: the encoding, split characters, a split CRLF.

use super::*;

/// Turns a source into UTF-8 without a byte-order mark, in whole characters and whole lines.
#[derive(Default)]
pub struct Decoder {
	/// Bytes that have been read, but whose meaning depends on the next ones.
	held: Vec<u8>,
	/// Which byte of each pair is the high one, in UTF-16.
	utf16: Option<usize>,
	last: Option<u8>,
	pub ended: bool,
}

impl Decoder {
	/// Reads once into `buffer` from `at` on. It gives the length, which may be 0 before the end,
	/// and leaves more than three blocks of padding after it.
	pub fn read(
		&mut self,
		source: &mut dyn Read,
		buffer: &mut Vec<u8>,
		at: usize,
	) -> Result<usize> {
		let from = at + self.held.len();
		buffer.resize(from + CHUNK + 300, 0);
		buffer[at..from].copy_from_slice(&self.held);
		let count = match source.read(&mut buffer[from..][..CHUNK]) {
			Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(0),
			result => result.map_err(|error| format!("cannot read the input: {}", error))?,
		};
		let raw = &buffer[at..from + count];
		if let (None, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) = (self.last, raw) {
			self.utf16 = Some(raw[0] as usize % 2);
		}
		let mut len = raw.len();
		if let Some(high) = self.utf16 {
			let units = raw.chunks_exact(2).map(|it| u16::from_be_bytes([it[high], it[1 - high]]));
			let text: String = char::decode_utf16(units).scan((), |_, c| c.ok()).collect();
			// The text before a fault goes out first, wherever the reads were cut.
			if text.is_empty() && len > if count == 0 { 0 } else { 3 } {
				return Err("the input is not valid UTF-16".into());
			}
			self.held = raw[2 * text.encode_utf16().count()..].into();
			buffer.splice(at..at + len, text.bytes());
			len = text.len();
		} else {
			// A first byte tells the length of its character. This holds half a mark as well.
			let tail = (1..=len.min(3)).take_while(|n| raw[len - n] > 127 && count > 0);
			len -= tail.filter(|&n| raw[len - n].leading_ones() as usize > n).min().unwrap_or(0);
			self.held = raw[len..].into();
		}

		// A CR counts as a line end at once, so that nobody waits for an LF that may not come.
		let skip = match (self.last, &buffer[at..at + len]) {
			(None, [0xef, 0xbb, 0xbf, ..]) => 3,
			(Some(b'\r'), [b'\n', ..]) => 1,
			_ => 0,
		};
		if len > 0 {
			self.last = Some(if len > skip { buffer[at + len - 1] } else { b'\n' });
		}
		// The last line gets this end if it has none.
		buffer[at + len] = b'\n';
		buffer.drain(at..at + skip);
		self.ended = count == 0;
		Ok(len - skip + (self.ended && !matches!(self.last, None | Some(b'\r' | b'\n'))) as usize)
	}
}
