//! The owner of the bytes that have been written, but not yet sent.

use crate::error::Error;
use crate::simd::block::{store, window};
use std::cell::{Cell, RefCell};
use std::convert::TryInto;
use std::io::{self, Write};
use std::slice;

/// The size of a read, and of a full write. Small buffers cost few page faults, and a file system
/// is faster with whole, aligned pages.
pub const CHUNK: usize = 64 * 1024;

/// The most that one step of a writer may store, including the excess of fixed-width stores.
pub const ROOM: usize = 1024;

/// Free space after the pending bytes.
pub type Room = [Cell<u8>; ROOM];

/// The output writes to this and the input flushes it, so it is made of cells.
///
/// Invariant: `bytes[..len]` is pending, and `len` is less than `CHUNK + ROOM`.
pub struct Buffer<'a> {
    len: Cell<usize>,
    bytes: Box<[Cell<u8>; CHUNK + ROOM]>,
    sink: RefCell<Box<dyn Write + 'a>>,
}

impl<'a> Buffer<'a> {
    pub fn new(sink: impl Write + 'a) -> Self {
        let bytes = vec![Cell::new(0); CHUNK + ROOM].into_boxed_slice().try_into().unwrap();
        Buffer { len: Cell::new(0), bytes, sink: RefCell::new(Box::new(sink)) }
    }

    /// Whether the next write must first send.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len.get() >= CHUNK
    }

    /// Lets `fill` store into the free space, and commits as many bytes as it returns.
    #[inline(always)]
    pub fn write_with(&self, fill: impl FnOnce(&Room) -> usize) -> io::Result<()> {
        while self.is_full() {
            self.send(CHUNK)?;
        }
        let len = self.len.get();
        let count = fill(window(&self.bytes[..], len));
        debug_assert!(count <= ROOM && len == self.len.get());
        self.len.set(len + count);
        Ok(())
    }

    #[inline]
    pub fn append(&self, bytes: &[u8]) -> io::Result<()> {
        for part in bytes.chunks(ROOM) {
            self.write_with(|room| {
                store(room, 0, part);
                part.len()
            })?;
        }
        Ok(())
    }

    pub fn flush(&self) -> io::Result<()> {
        self.send(self.len.get())
    }

    /// Sends the first `count` pending bytes. They leave the buffer even if that fails.
    #[cold]
    #[allow(unsafe_code)]
    fn send(&self, count: usize) -> io::Result<()> {
        let (sent, rest) = self.bytes[..self.len.replace(0)].split_at(count);
        // SAFETY: a cell has the layout of its byte. None changes while the slice is in use, since
        // only the sink runs, and nothing that it can reach leads back to this buffer.
        let sent = unsafe { slice::from_raw_parts(sent.as_ptr().cast::<u8>(), count) };
        let mut sink = self.sink.borrow_mut();
        let result = sink.write_all(sent).and_then(|()| sink.flush());
        for (front, byte) in self.bytes.iter().zip(rest) {
            front.set(byte.get());
        }
        self.len.set(rest.len());
        result.map_err(|cause| io::Error::new(cause.kind(), Error::Write(cause)))
    }
}
