//! The buffer behind [`Output`](crate::Output).

use super::*;

/// The most that a rewriter may store for one block of input.
const ROOM: usize = 1024;

pub struct Sink<'a> {
	writer: Box<dyn Write + 'a>,
	buffer: Vec<u8>,
	pub len: usize,
}

impl<'a> Sink<'a> {
	pub fn new(writer: Box<dyn Write + 'a>) -> Self {
		Sink { writer, buffer: vec![0; CHUNK + ROOM], len: 0 }
	}

	/// Free space for fixed-width stores. The caller adds to `len` as much of it as counts.
	#[inline(always)]
	pub fn room(&mut self) -> Result<&mut [u8; ROOM]> {
		if self.len >= CHUNK {
			self.send(CHUNK)?;
		}
		Ok(window_mut(&mut self.buffer, self.len))
	}

	#[inline]
	pub fn append(&mut self, bytes: &[u8]) -> Result {
		for part in bytes.chunks(ROOM) {
			self.room()?[..part.len()].copy_from_slice(part);
			self.len += part.len();
		}
		Ok(())
	}

	#[cold]
	pub fn send(&mut self, count: usize) -> Result {
		let written = self.writer.write_all(&self.buffer[..count]);
		self.buffer.copy_within(count..self.len, 0);
		self.len -= count;
		written.and_then(|_| self.writer.flush()).map_err(|error| {
			io::Error::new(error.kind(), format!("cannot write the output: {}", error)).into()
		})
	}
}
