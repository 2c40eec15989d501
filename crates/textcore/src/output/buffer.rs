//! The owner of the bytes that have been written, but not yet sent.

use crate::simd::store;
use std::io::{Error, Result, Write};
use std::{convert::TryInto, fs::File};

/// The size of a full write. A file system is much faster with large, aligned ones.
pub const CHUNK: usize = 64 * 1024;

/// The most that one step of a writer may store, including the excess of fixed-width stores.
pub const ROOM: usize = 1024;

/// Free space after the pending bytes.
pub type Room = [u8; ROOM];

/// Invariant: `bytes[..len]` is pending, and `len` is less than `CHUNK`.
pub struct Writer<'a> {
    bytes: Vec<u8>,
    len: usize,
    sink: Box<dyn Write + 'a>,
    /// The file behind the sink, which takes whole chunks. std's would split them at a line end.
    bare: Option<&'a File>,
    /// So many pending bytes are sent. It is `CHUNK`, or 0 if nothing may wait in the buffer.
    limit: usize,
}

impl<'a> Writer<'a> {
    pub fn new(sink: impl Write + 'a, bare: Option<&'a File>, limit: usize) -> Self {
        Writer { bytes: vec![0; CHUNK + ROOM], len: 0, sink: Box::new(sink), bare, limit }
    }

    /// Tells whether that is a change. A change flushes, since the bytes then take another way.
    pub fn set_limit(&mut self, limit: usize) -> Result<bool> {
        if limit == self.limit {
            return Ok(false);
        }
        self.flush()?;
        self.limit = limit;
        Ok(true)
    }

    /// Lets `fill` store into the free space, and commits as many bytes as it returns.
    #[inline(always)]
    pub fn write_with(&mut self, fill: impl FnOnce(&mut Room) -> usize) -> Result<()> {
        let start = self.len;
        self.len = start + fill((&mut self.bytes[start..start + ROOM]).try_into().unwrap());
        if self.len < self.limit { Ok(()) } else { self.send() }
    }

    #[inline(always)]
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        for part in bytes.chunks(ROOM) {
            self.write_with(|room| store(room, 0, part))?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.send()?;
        self.sink.flush().map_err(cannot_write)
    }

    /// Sends at most a chunk of the pending bytes. They leave the buffer even if that fails.
    #[cold]
    fn send(&mut self) -> Result<()> {
        // If the sink panics, a later flush must not send the same bytes again.
        let len = std::mem::take(&mut self.len);
        let sink: &mut dyn Write = match &mut self.bare {
            Some(file) if self.limit > 0 => file,
            _ => &mut self.sink,
        };
        sink.write_all(&self.bytes[..len.min(CHUNK)]).map_err(cannot_write)?;
        self.len = len.saturating_sub(CHUNK);
        self.bytes.copy_within(len - self.len..len, 0);
        Ok(())
    }
}

fn cannot_write(error: Error) -> Error {
    Error::new(error.kind(), format!("cannot write the output: {}", error))
}
