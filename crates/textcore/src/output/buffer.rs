//! The owner of the bytes that have been written, but not yet sent.

use crate::error::Error;
use crate::simd::block::{CHUNK, store};
use std::convert::TryInto;
use std::io::{self, Write};

/// The most that one step of a writer may store, including the excess of fixed-width stores.
const ROOM: usize = 1024;

/// Free space after the pending bytes.
pub type Room = [u8; ROOM];

/// Invariant: `bytes[..len]` is pending, and `len` is less than `CHUNK + ROOM`.
pub struct Buffer<'a> {
    bytes: Box<[u8; CHUNK + ROOM]>,
    len: usize,
    sink: Box<dyn Write + 'a>,
}

impl<'a> Buffer<'a> {
    pub fn new(sink: Box<dyn Write + 'a>) -> Self {
        // An array would be built on the stack first, which costs page faults.
        let bytes = vec![0; CHUNK + ROOM].into_boxed_slice().try_into().unwrap();
        Buffer { bytes, len: 0, sink }
    }

    /// Lets `fill` store into the free space, and commits as many bytes as it returns.
    #[inline(always)]
    pub fn write_with(&mut self, fill: impl FnOnce(&mut Room) -> usize) -> io::Result<()> {
        // As a loop, this tells the compiler that the room is within bounds.
        while self.len >= CHUNK {
            self.send(CHUNK)?;
        }
        let len = self.len;
        self.len = len + fill((&mut self.bytes[len..len + ROOM]).try_into().unwrap());
        Ok(())
    }

    #[inline(always)]
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        for part in bytes.chunks(ROOM) {
            self.write_with(|room| store(room, 0, part))?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.send(self.len)
    }

    /// Sends the first `count` pending bytes. They leave the buffer even if that fails.
    #[cold]
    fn send(&mut self, count: usize) -> io::Result<()> {
        // If the sink panics, the drop must not send the same bytes again.
        let len = std::mem::take(&mut self.len);
        let result = self.sink.write_all(&self.bytes[..count]).and_then(|()| self.sink.flush());
        self.bytes.copy_within(count..len, 0);
        self.len = len - count;
        result.map_err(|cause| io::Error::new(cause.kind(), Error::Write(cause)))
    }
}

/// Bytes are still pending only if the solver has panicked.
impl Drop for Buffer<'_> {
    fn drop(&mut self) {
        if self.len > 0 {
            let _ = self.flush();
        }
    }
}
