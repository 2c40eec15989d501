//! The standard streams of the process.
//!
//! Stable Rust cannot tell us when `println!` or `process::exit` runs, and cannot give bytes back to
//! std's `stdin`. So by itself textcore passes each write on to std's stream, and takes no more from
//! std's than the current line. Only [`buffered`] allows more.

#![allow(unsafe_code)]

use super::output::buffer::{CHUNK, Writer};
use super::{Error, Input, Output, Printable, Result, handle::Shared, input::buffer::Reader};
use std::io::{self, Write};
use std::{fs::File, process};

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
    // SAFETY: std's stream may be used by any thread, and the tied output is a shared one.
    static READER: Shared<Reader> = unsafe { Shared::new() };
    Input { reader: READER.handle(new_reader), lent: Vec::new() }
}

fn new_reader() -> Reader<'static> {
    let source = io::stdin();
    #[cfg(not(textcore_reads_ahead))]
    let source = super::by_line::Lines(source);
    // A file never waits for our output, which can then go out in full chunks.
    let facts = bare_stream(0).and_then(|file| file.metadata().ok());
    Reader::new(source, facts.map_or(true, |facts| !facts.is_file()).then(output))
}

/// The standard output.
#[inline]
pub fn output() -> Output<'static> {
    // SAFETY: both sinks may be used by any thread.
    static WRITER: Shared<Writer> = unsafe { Shared::new() };
    Output(WRITER.handle(|| Writer::new(io::stdout(), bare_stream(1), 0)))
}

/// A Windows console takes text only through std's stream, so there is none on Windows.
fn bare_stream(_descriptor: i32) -> Option<&'static File> {
    // SAFETY: Rust's runtime opens the standard descriptors before `main` if they are closed, and
    // the leak means that this file never closes its own.
    #[cfg(unix)]
    return Some(Box::leak(Box::new(unsafe {
        std::os::unix::io::FromRawFd::from_raw_fd(_descriptor)
    })));
    #[cfg(not(unix))]
    None
}

/// Lets the output wait in a buffer, and the input be read ahead, until the result is dropped.
///
/// `judge` puts this call at the start of a bundle's `main`. Write it yourself if you build with
/// cargo alone, or with another bundler.
///
/// ```
/// let _buffered = textcore::buffered();
/// textcore::outln!("This goes out at the end, or before a read that may wait.");
/// ```
///
/// It asks of you what a `BufWriter` and a `BufReader` do:
///
/// - Print only through textcore. What `println!` prints meanwhile comes out of order.
/// - Drop it before `process::exit`, which would lose the output. A return or a panic does that.
/// - Read only through textcore. std's `stdin` is right again once the result has been dropped.
///
/// Calls may nest. The outermost one decides when the buffering ends.
pub fn buffered() -> Buffered {
    Buffered {
        is_outermost: set_limit(CHUNK),
        #[cfg(not(textcore_reads_ahead))]
        _reading: super::by_line::ReadingAhead::begin(input),
    }
}

/// The result of [`buffered`], which ends the buffering when it is dropped.
#[must_use = "the buffering ends when this is dropped"]
pub struct Buffered {
    is_outermost: bool,
    #[cfg(not(textcore_reads_ahead))]
    _reading: super::by_line::ReadingAhead,
}

impl Drop for Buffered {
    fn drop(&mut self) {
        if self.is_outermost {
            set_limit(0);
        }
    }
}

/// Lets so many bytes of the output wait, and tells whether that is a change.
pub fn set_limit(limit: usize) -> bool {
    // A failure must find the buffer free, so the borrow ends with this statement.
    let changed = output().0.open().set_limit(limit);
    or_exit(changed.map_err(Error::from))
}

/// What `out!` and `outln!` call.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn print_values(values: impl Printable, ends_line: bool) {
    or_exit(output().print_then(values, ends_line.then(|| b'\n')));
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
#[inline]
pub fn or_exit<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| exit(error))
}

/// Ends the program because of `error`.
#[cold]
fn exit(error: Error) -> ! {
    // The reader of the output has gone away, so nobody waits for the rest.
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        process::exit(0);
    }
    // The first failure is the one to report.
    let _ = output().flush();
    report(format!("error: {}", error));
    process::exit(1)
}
