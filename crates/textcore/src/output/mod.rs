//! Buffered output of bytes and formatted text.

pub mod decimals;
mod integer;
pub mod print;

use super::{Error, Result, simd::store};
use std::io::{self, Write};
use std::{cell::RefCell, convert::TryInto, fmt, rc::Rc};

/// Buffered output. It is flushed when it is full, before any read of the solver's input that
/// may block, and when the solver returns or panics.
///
/// ```
/// let printed = textcore::run_in_memory("", |_, output| {
///     output.print(3)?;
///     output.write(" / 2 = ")?;
///     writeln!(output, "{:.1}", 1.5)
/// })?;
/// assert_eq!(printed, b"3 / 2 = 1.5\n");
/// # textcore::Result::<()>::Ok(())
/// ```
pub struct Output<'a> {
    /// The input has an `Output` of its own on the same buffer, which it flushes.
    pub(crate) buffer: Rc<RefCell<Buffer<'a>>>,
}

impl Output<'_> {
    /// Writes bytes or text.
    ///
    /// ```
    /// assert_eq!(textcore::run_in_memory("", |_, output| output.write("YES\n"))?, b"YES\n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline(always)]
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result {
        Ok(self.buffer.borrow_mut().append(bytes.as_ref())?)
    }

    /// What `write!` and `writeln!` call, so they work without an import.
    ///
    /// ```
    /// assert_eq!(textcore::run_in_memory("", |_, output| write!(output, "{:03}", 7))?, b"007");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) -> Result {
        let mut formatted = Formatted { buffer: &self.buffer, failure: None };
        let status = fmt::write(&mut formatted, arguments);
        match formatted.failure {
            Some(failure) => Err(failure.into()),
            None => Ok(status?),
        }
    }

    /// Sends on what has been written. Interactive problems need no call: reading flushes.
    ///
    /// ```
    /// use std::io::empty;
    ///
    /// let mut full_disk = [0; 0];
    /// textcore::run_on(textcore::Backend::detect(), empty(), &mut full_disk[..], |_, output| {
    ///     output.write("This only goes into the buffer.")?;
    ///     assert!(output.flush().is_err());
    ///     Ok(())
    /// })?;
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub fn flush(&mut self) -> Result {
        Ok(self.buffer.borrow_mut().flush()?)
    }
}

/// Keeps the cause of a failed write, which `fmt::Error` has no place for.
struct Formatted<'b, 'a> {
    /// It is borrowed for each piece, since a value's `fmt` may read, and so flush.
    buffer: &'b RefCell<Buffer<'a>>,
    failure: Option<io::Error>,
}

impl fmt::Write for Formatted<'_, '_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.buffer.borrow_mut().append(text.as_bytes()).map_err(|failure| {
            self.failure = Some(failure);
            fmt::Error
        })
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.borrow_mut().append(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.borrow_mut().flush()
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Output { .. }")
    }
}

/// The size of a full write. A file system is much faster with large, aligned ones.
const CHUNK: usize = 64 * 1024;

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
