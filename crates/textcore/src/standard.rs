//! The standard streams of the process.
//!
//! Stable Rust cannot tell us when `println!` or `process::exit` runs. So by default nothing waits
//! in our buffer: each call passes its bytes on to std's own stream, which keeps the order and is
//! flushed at an exit. A bundle does better, since the bundler sees the whole program. It sends
//! `println!` to [`print_formatted`] and `exit` through [`before_exit`]. If nothing else reaches
//! the streams, it sets the cfg `textcore_buffered`.

use super::handle::Handle;
use super::input::buffer::Reader;
use super::output::buffer::Writer;
use super::{Error, Input, Output, Printable, Result};
use std::io::{self, Write};
use std::{cell::RefCell, fmt, process, sync::Once};

/// The standard input, for all that [`read!`](crate::read!) does not do.
///
/// Each `Input` from here reads on where the last one stopped, in any thread. You may have several
/// at once, and use them within a [`Readable`](crate::Readable). Only a function that is given a
/// piece of the input, as a `FromStr` or the test of `read_while` is, cannot read: that panics.
///
/// ```no_run
/// let (hours, minutes): (u8, u8) = textcore::input().scan("{}:{}").unwrap();
/// ```
#[inline]
pub fn input() -> Input<'static> {
    Input { reader: Handle::standard(streams().0), lent: Vec::new() }
}

#[inline]
pub fn output() -> Output<'static> {
    Output(Handle::standard(streams().1))
}

type Streams = (&'static RefCell<Reader<'static>>, &'static RefCell<Writer<'static>>);

#[inline]
#[allow(unsafe_code)]
fn streams() -> Streams {
    static OPENING: Once = Once::new();
    static mut STREAMS: Option<Streams> = None;
    // SAFETY: the one write ends before any read. Threads may then share the buffers, because only
    // `Handle::open` touches them, and it has a lock wherever there can be other threads.
    unsafe {
        OPENING.call_once(|| STREAMS = Some(open_streams()));
        STREAMS.unwrap()
    }
}

fn open_streams() -> Streams {
    let writer = Box::leak(Box::new(RefCell::new(Writer::new(io::stdout(), 0))));
    let tied = Some(Output(Handle::standard(writer)));
    // A file never waits for our output, which can then go out in full chunks.
    #[cfg(unix)]
    let tied = tied.filter(|_| !bare_stream(0).metadata().map_or(false, |it| it.is_file()));
    (Box::leak(Box::new(RefCell::new(Reader::new(io::stdin(), tied)))), writer)
}

/// What `out!` and `outln!` call.
#[inline(always)]
pub fn print(values: impl Printable, end: Option<u8>) {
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
    result.unwrap_or_else(|error| exit(error))
}

/// Ends the program because of `error`.
#[cold]
pub fn exit(error: Error) -> ! {
    // The reader of the output has gone away, so nobody waits for the rest.
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        process::exit(0);
    }
    // The first failure is the one to report.
    let _ = output().flush();
    report(format!("error: {}", error));
    process::exit(1)
}

/// The bundler tells by the name of this function that the program buffers.
#[cfg(textcore_buffered)]
pub fn start_buffering() {
    or_exit(output().flush());
    let output = output();
    let mut writer = output.0.open();
    writer.limit = super::output::buffer::CHUNK;
    // std's stream would split each chunk at its last line end, but a Windows console needs it.
    #[cfg(unix)]
    {
        writer.sink = Box::new(bare_stream(1));
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn bare_stream(descriptor: i32) -> &'static std::fs::File {
    // SAFETY: Rust's runtime opens the standard descriptors before `main` if they are closed, and
    // the leak means that this file never closes its own.
    Box::leak(Box::new(unsafe { std::os::unix::io::FromRawFd::from_raw_fd(descriptor) }))
}
