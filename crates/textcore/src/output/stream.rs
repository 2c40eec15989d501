//! Bytes and formatted text.

use crate::error::Result;
use crate::output::buffer::{Buffer, Room};
use crate::simd::block::store;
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
    /// Shared with the input, which flushes it.
    buffer: Rc<Buffer<'a>>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(buffer: Rc<Buffer<'a>>) -> Self {
        Output { buffer }
    }

    #[inline(always)]
    pub(crate) fn buffer(&self) -> &Buffer<'a> {
        &self.buffer
    }

    /// Writes bytes or text.
    ///
    /// ```
    /// assert_eq!(textcore::run_in_memory("", |_, output| output.write("YES\n"))?, b"YES\n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline(always)]
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result {
        Ok(append(&self.buffer, bytes.as_ref())?)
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
        Ok(self.buffer.flush()?)
    }
}

/// The most bytes that two stores can copy.
const SHORT: usize = 32;

/// Most of what a solver writes is so short that a call of `memcpy` would cost more than the copy.
#[inline(always)]
fn append(buffer: &Buffer, bytes: &[u8]) -> io::Result<()> {
    match bytes.len() {
        1 => buffer.write_with(|room| copy_both_ends::<1>(bytes, room)),
        2..=3 => buffer.write_with(|room| copy_both_ends::<2>(bytes, room)),
        4..=7 => buffer.write_with(|room| copy_both_ends::<4>(bytes, room)),
        8..=15 => buffer.write_with(|room| copy_both_ends::<8>(bytes, room)),
        16..=SHORT => buffer.write_with(|room| copy_both_ends::<16>(bytes, room)),
        _ => buffer.append(bytes),
    }
}

/// Copies from `N` to `2 * N` bytes with two stores that may overlap, and gives their number.
#[inline(always)]
fn copy_both_ends<const N: usize>(bytes: &[u8], room: &Room) -> usize {
    let last = bytes.len() - N;
    store(room, 0, &bytes[..N]);
    store(room, last, &bytes[last..][..N]);
    bytes.len()
}

/// Keeps the cause of a failed write, which `fmt::Error` has no place for.
struct Formatted<'b, 'a> {
    buffer: &'b Buffer<'a>,
    failure: Option<io::Error>,
}

impl Formatted<'_, '_> {
    #[cold]
    #[inline(never)]
    fn write_slowly(&mut self, text: &str) -> fmt::Result {
        self.buffer.append(text.as_bytes()).map_err(|failure| {
            self.failure = Some(failure);
            fmt::Error
        })
    }
}

/// Formatting calls these for each digit string, sign and line end. All that can fail is kept out
/// of them, so that they need no stack frame.
impl fmt::Write for Formatted<'_, '_> {
    #[inline(always)]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if self.buffer.is_full() || !(1..=SHORT).contains(&text.len()) {
            return self.write_slowly(text);
        }
        append(self.buffer, text.as_bytes()).map_err(|_| fmt::Error)
    }

    fn write_char(&mut self, character: char) -> fmt::Result {
        self.write_str(character.encode_utf8(&mut [0; 4]))
    }
}

impl io::Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.append(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer.flush()
    }
}

impl fmt::Debug for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Output").finish_non_exhaustive()
    }
}
