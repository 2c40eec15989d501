//! From values to the sink. The modules build on each other in this order.

pub mod buffer;

mod integer;
pub mod print;

mod displayed;

pub mod arguments;
pub mod decimals;
pub mod joined;
pub mod text;

use self::buffer::Writer;
use super::{Result, handle::Handle};
use std::{fmt, io};

/// Where a solver prints. All that it holds is flushed before any read of the solver's input that
/// may wait, and when the solver returns or panics.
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
pub struct Output<'a>(pub(crate) Handle<Writer<'a>>);

impl Output<'_> {
    /// Writes bytes or text.
    ///
    /// ```
    /// assert_eq!(textcore::run_in_memory("", |_, output| output.write("YES\n"))?, b"YES\n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result {
        let bytes = bytes.as_ref();
        Ok(self.0.open().append(bytes)?)
    }

    /// What `write!` and `writeln!` call, so they work without an import.
    ///
    /// ```
    /// assert_eq!(textcore::run_in_memory("", |_, output| write!(output, "{:03}", 7))?, b"007");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline]
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) -> Result {
        let _turn = self.0.turn();
        let mut formatted = Formatted { output: self, result: Ok(()) };
        let status = fmt::write(&mut formatted, arguments);
        formatted.result?;
        Ok(status?)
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
        Ok(self.0.open().flush()?)
    }
}

/// Keeps the cause of a failed write, which `fmt::Error` has no place for.
struct Formatted<'o, 'a> {
    output: &'o mut Output<'a>,
    result: Result,
}

impl fmt::Write for Formatted<'_, '_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.output.write(text).map_err(|error| {
            self.result = Err(error);
            fmt::Error
        })
    }
}

impl io::Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.open().append(bytes).and(Ok(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.open().flush()
    }
}
