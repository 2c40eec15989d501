//! Bytes and formatted text.

use crate::error::Result;
use crate::output::buffer::Buffer;
use std::cell::RefCell;
use std::rc::Rc;
use std::{fmt, io};

/// Buffered output. It is flushed when it is full, before any read of the solver's input that
/// may block, and when the solver returns or panics.
///
/// ```
/// let printed = textcore::run_in_memory("", |_, output| {
///     output.write_int(3)?;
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

impl io::Write for Output<'_> {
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
