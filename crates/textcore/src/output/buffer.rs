//! The owner of the bytes that have been written, but not yet sent.

use crate::simd::store;
use std::convert::TryInto;
use std::io::{self, Write};

/// The size of a full write. A file system is much faster with large, aligned ones.
const CHUNK: usize = 64 * 1024;

/// The most that one step of a writer may store, including the excess of fixed-width stores.
pub const ROOM: usize = 1024;

/// Free space after the pending bytes.
pub type Room = [u8; ROOM];

/// Invariant: `bytes[..len]` is pending, and `len` is less than `CHUNK + ROOM`.
pub struct Writer<'a> {
    bytes: Box<[u8; CHUNK + ROOM]>,
    len: usize,
    /// Without one, the bytes of each call go to std's standard output before the call returns.
    pub sink: Option<Box<dyn Write + 'a>>,
}

impl<'a> Writer<'a> {
    pub fn new(sink: Option<Box<dyn Write + 'a>>) -> Self {
        // An array would be built on the stack first, which costs page faults.
        let bytes = vec![0; CHUNK + ROOM].into_boxed_slice().try_into().unwrap();
        Writer { bytes, len: 0, sink }
    }

    /// Lets `fill` store into the free space, and commits as many bytes as it returns.
    #[inline(always)]
    pub fn write_with(&mut self, fill: impl FnOnce(&mut Room) -> usize) -> io::Result<()> {
        // As a loop, this tells the compiler that the room is within bounds.
        while self.len >= CHUNK {
            self.send(CHUNK, false)?;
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

    /// Ends a call of the solver's.
    #[inline(always)]
    pub fn end_call(&mut self) -> io::Result<()> {
        if self.sink.is_some() { Ok(()) } else { self.send(self.len, false) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.send(self.len, true)
    }

    /// Sends the first `count` pending bytes. They leave the buffer even if that fails.
    #[cold]
    fn send(&mut self, count: usize, must_flush: bool) -> io::Result<()> {
        // If the sink panics, a later flush must not send the same bytes again.
        let len = std::mem::take(&mut self.len);
        let mut standard = io::stdout();
        let sink = self.sink.as_deref_mut().unwrap_or(&mut standard);
        let mut result = sink.write_all(&self.bytes[..count]);
        if must_flush {
            result = result.and_then(|()| sink.flush());
        }
        self.bytes.copy_within(count..len, 0);
        self.len = len - count;
        result.map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write the output: {}", error))
        })
    }
}
