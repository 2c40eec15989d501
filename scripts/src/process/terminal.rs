//! Notices the Enter key without ever waiting for it, and readies the console for colour.

use std::io::{self, IsTerminal};

/// Whether a key press would reach us. A process in the background that read the terminal would be
/// stopped for it.
#[cfg(unix)]
pub fn has_keyboard() -> bool {
    // SAFETY: neither call touches memory.
    io::stdin().is_terminal() && unsafe { libc::tcgetpgrp(libc::STDIN_FILENO) == libc::getpgrp() }
}

/// Takes what has been typed, and tells whether Enter was among it.
#[cfg(unix)]
pub fn take_enter() -> bool {
    let mut request = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
    let mut typed = [0u8; 256];
    // SAFETY: each call writes only to what it is given, within the length that it is told.
    unsafe {
        if has_keyboard() && libc::poll(&mut request, 1, 0) == 1 {
            libc::read(request.fd, typed.as_mut_ptr().cast(), typed.len());
        }
    }
    typed.contains(&b'\n')
}

#[cfg(windows)]
pub fn has_keyboard() -> bool {
    io::stdin().is_terminal()
}

#[cfg(windows)]
pub fn take_enter() -> bool {
    // SAFETY: the C runtime has these two, which take nothing and only read the console.
    unsafe extern "C" {
        safe fn _kbhit() -> i32;
        safe fn _getch() -> i32;
    }
    has_keyboard() && _kbhit() != 0 && _getch() == i32::from(b'\r')
}

/// A console shows colour codes as text until it is asked not to. One before Windows 10 refuses.
#[cfg(windows)]
pub fn allow_colour() {
    use std::{os::windows::io::AsRawHandle, sync::atomic::Ordering};
    use windows_sys::Win32::System::Console::{
        ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode, SetConsoleMode,
    };

    let (console, mut mode) = (io::stdout().as_raw_handle(), 0);
    // SAFETY: both calls fail for a handle that is no console's, and the first writes only `mode`.
    let has_agreed = unsafe {
        GetConsoleMode(console, &mut mode) != 0
            && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
    };
    crate::ui::CONSOLE_TAKES_CODES.store(has_agreed, Ordering::Relaxed);
}
