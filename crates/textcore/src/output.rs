//! Buffered output.

use super::*;
use std::fmt;

/// Buffered output. It is flushed when it is full, before any read of the solver's input that
/// may block, and when the solver returns.
///
/// ```
/// let printed = textcore::run_in_memory("", |_, output| {
///     output.write_int(3)?;
///     output.write(" / 2 = ")?;
///     writeln!(output, "{:.1}", 1.5)
/// })?;
/// assert_eq!(printed, b"3 / 2 = 1.5\n");
/// # textcore::Result::Ok(())
/// ```
pub struct Output<'a> {
	/// Shared with the input, which flushes it.
	pub(super) sink: Rc<RefCell<Sink<'a>>>,
}

impl Output<'_> {
	/// Writes bytes or text.
	///
	/// ```
	/// assert_eq!(textcore::run_in_memory("", |_, output| output.write("YES\n"))?, b"YES\n");
	/// # textcore::Result::Ok(())
	/// ```
	#[inline]
	pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result {
		let bytes = bytes.as_ref();
		self.sink.borrow_mut().append(bytes)
	}

	/// What `write!` and `writeln!` call, so they work without an import.
	///
	/// ```
	/// assert_eq!(textcore::run_in_memory("", |_, output| write!(output, "{:03}", 7))?, b"007");
	/// # textcore::Result::Ok(())
	/// ```
	pub fn write_fmt(&mut self, arguments: fmt::Arguments) -> Result {
		let mut formatted = Formatted { output: self, result: Ok(()) };
		let status = fmt::write(&mut formatted, arguments);
		formatted.result.and(status.map_err(Into::into))
	}

	/// Sends on what has been written. Interactive problems need no call: reading flushes.
	///
	/// ```
	/// let printed = textcore::run_in_memory("", |_, output| {
	///     output.write("thinking...\n")?;
	///     output.flush()
	/// })?;
	/// assert_eq!(printed, b"thinking...\n");
	/// # textcore::Result::Ok(())
	/// ```
	pub fn flush(&mut self) -> Result {
		let sink = &mut *self.sink.borrow_mut();
		sink.send(sink.len)
	}
}

/// Keeps the cause of a failed write, which `fmt::Error` has no place for.
struct Formatted<'o, 'a> {
	output: &'o mut Output<'a>,
	result: Result,
}

impl fmt::Write for Formatted<'_, '_> {
	fn write_str(&mut self, text: &str) -> fmt::Result {
		self.output.write(text).map_err(|error| {
			self.result = Err(error);
			fmt::Error
		})
	}
}
