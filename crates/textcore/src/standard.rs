//! The standard streams of the process.
//!
//! Stable Rust cannot tell us when `println!` or `process::exit` runs. So by default nothing waits
//! in our buffer: each call passes its bytes on to std's own stream, which keeps the order and is
//! flushed at an exit. A bundle does better, since the bundler sees the whole program. It sends
//! `println!` to [`print_formatted`] and `exit` through [`before_exit`]. If nothing else reaches
//! the streams, it sets the cfg `textcore_buffered`.

use super::handle::{Handle, Slot};
use super::input::buffer::Reader;
use super::output::buffer::Writer;
use super::{Error, Input, Output, Printable, Result};
use std::io::{self, Write};
use std::{fmt, process, ptr::null_mut};

/// The standard input, for all that [`read!`](crate::read!) does not do.
///
/// Each `Input` from here reads on where the last one stopped, in any thread. You may have several
/// at once.
///
/// ```no_run
/// let (hours, minutes): (u8, u8) = textcore::input().scan("{}:{}").unwrap();
/// ```
#[inline]
pub fn input() -> Input<'static> {
    static READER: Slot<Reader> = Slot::new(null_mut());
    Input::on(Handle::standard(&READER, || {
        Reader::new(Box::new(io::stdin()), input_may_wait().then(output))
    }))
}

#[inline]
pub fn output() -> Output<'static> {
    static WRITER: Slot<Writer> = Slot::new(null_mut());
    Output(Handle::standard(&WRITER, || Writer::new(None)))
}

/// What `out!` and `outln!` call.
#[inline(always)]
pub fn print(values: impl Printable, end: &str) {
    or_exit(output().print_then(values, end));
}

/// What `print!` and `println!` call in a bundle.
#[inline]
pub fn print_formatted(text: fmt::Arguments, end: &str) {
    let mut output = output();
    #[cfg(not(textcore_one_thread))]
    let _turn = output.0.turn();
    or_exit(output.write_fmt(text).and_then(|()| output.write(end)));
}

/// What the argument of `process::exit` passes through in a bundle.
pub fn before_exit<T>(status: T) -> T {
    or_exit(output().flush());
    status
}

/// Prints one line to standard error. Unlike `eprintln!`, it does not panic if that fails.
///
/// ```
/// textcore::warn("ignoring a blank line");
/// ```
pub fn warn(message: &str) {
    report(format!("warning: {}", message));
}

fn report(message: String) {
    let _ = io::stderr().write_all((message.replace('\n', " ") + "\n").as_bytes());
}

/// The value, or else the end of the program.
#[inline(always)]
pub fn or_exit<T>(result: Result<T>) -> T {
    result.unwrap_or_else(exit)
}

/// Ends the program because of `error`. It never returns, so it fits any type.
#[cold]
pub fn exit<T>(error: Error) -> T {
    // The reader of the output has gone away, so nobody waits for the rest.
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        process::exit(0);
    }
    // The first failure is the one to report.
    let _ = output().flush();
    report(format!("error: {}", error));
    process::exit(1)
}

/// A file never waits for our output, which can then go out in full chunks.
fn input_may_wait() -> bool {
    #[cfg(unix)]
    return !bare_stream(0).metadata().map_or(false, |metadata| metadata.is_file());
    #[cfg(not(unix))]
    true
}

/// Where full chunks go. std's stream would split each at its last line end, but a Windows console
/// needs it. The bundler tells by the name of this function that the program buffers.
#[cfg(textcore_buffered)]
pub fn bare_output() -> Box<dyn Write> {
    #[cfg(unix)]
    return Box::new(bare_stream(1));
    #[cfg(not(unix))]
    Box::new(io::stdout())
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn bare_stream(descriptor: i32) -> &'static std::fs::File {
    // SAFETY: Rust's runtime opens the standard descriptors before `main` if they are closed, and
    // the leak means that this file never closes its own.
    Box::leak(Box::new(unsafe { std::os::unix::io::FromRawFd::from_raw_fd(descriptor) }))
}
