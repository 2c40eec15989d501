//! The standard streams.

use std::io::{Read, Write};

/// Returns standard input and output, and how many bytes the input has ready: all of a file, and
/// little of a pipe. They are bare files, since std would split each write at its last line end.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn streams() -> (impl Read, impl Write, u64) {
    use std::{fs::File, os::unix::io::FromRawFd};

    // SAFETY: Rust's runtime opens the standard descriptors before `main` if they are closed, and
    // the leak means that these files never close them.
    let [input, output] = [0, 1].map(|fd| &*Box::leak(Box::new(unsafe { File::from_raw_fd(fd) })));
    (input, output, input.metadata().map_or(0, |metadata| metadata.len()))
}

/// A Windows console speaks UTF-16, so it needs std's streams.
#[cfg(not(unix))]
pub fn streams() -> (impl Read, impl Write, u64) {
    (std::io::stdin(), std::io::stdout(), 0)
}
