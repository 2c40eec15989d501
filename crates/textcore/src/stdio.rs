//! The standard streams without std's buffers, which would split each write at its last line end.

use std::fs::File;
use std::io::{self, Read, Write};

/// Standard input, and how many bytes it has ready. That is all of a file, and little of a pipe.
pub fn input() -> (Box<dyn Read>, u64) {
    match bare(io::stdin()) {
        Some(file) => (Box::new(file), file.metadata().map_or(0, |metadata| metadata.len())),
        None => (Box::new(io::stdin()), 0),
    }
}

pub fn output() -> Box<dyn Write> {
    match bare(io::stdout()) {
        Some(file) => Box::new(file),
        None => Box::new(io::stdout()),
    }
}

#[cfg(unix)]
use std::os::unix::io::{AsRawFd, FromRawFd};

#[cfg(unix)]
#[allow(unsafe_code)]
fn bare(stream: impl AsRawFd) -> Option<&'static File> {
    // SAFETY: Rust's runtime opens the standard descriptors before `main` if they are closed, and
    // the leak means that this file never closes one.
    Some(Box::leak(Box::new(unsafe { File::from_raw_fd(stream.as_raw_fd()) })))
}

#[cfg(windows)]
use std::os::windows::io::{AsRawHandle, FromRawHandle};

#[cfg(windows)]
#[allow(unsafe_code)]
fn bare(stream: impl AsRawHandle) -> Option<&'static File> {
    // SAFETY: the leak means that this file never closes the handle. If the process has none, the
    // only use of the file is the next call, which fails.
    let file: &File = Box::leak(Box::new(unsafe { File::from_raw_handle(stream.as_raw_handle()) }));
    // A console has no metadata. It speaks UTF-16, so it needs std's streams.
    file.metadata().ok().map(|_| file)
}

#[cfg(not(any(unix, windows)))]
fn bare<T>(_stream: T) -> Option<&'static File> {
    None
}
