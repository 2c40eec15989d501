//! The least that any solver must do: copy the input through one 64 KiB buffer.

use std::io::{Read, Result, Write};

pub fn main() -> Result<()> {
    let (mut stdin, mut stdout) = (std::io::stdin().lock(), unbuffered_stdout()?);
    let mut buffer = vec![0; 64 * 1024];
    loop {
        match stdin.read(&mut buffer)? {
            0 => return stdout.flush(),
            len => stdout.write_all(&buffer[..len])?,
        }
    }
}

/// `Stdout` would split each write at its last line end, and so make the floor easier to reach.
fn unbuffered_stdout() -> Result<std::fs::File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&std::io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&std::io::stdout()).try_clone_to_owned();
    handle.map(Into::into)
}
