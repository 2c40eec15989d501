//! A request to stop is only noted. Whatever waits looks for it, and returns an error, so that
//! every program is ended and every temporary file removed on the way out.

use crate::error::Result;
use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

static SIGNAL: AtomicU8 = AtomicU8::new(0);

thread_local! {
    /// Another thread sets this when the work of this one is of no more use.
    static IS_CANCELLED: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
}

/// Makes [`check`] fail on this thread once `flag` is set.
pub fn cancel_by(flag: Arc<AtomicBool>) {
    IS_CANCELLED.with(|own| drop(own.set(flag)));
}

/// The exit status for the signal that asked us to stop, if one did.
pub fn exit_status() -> Option<u8> {
    match SIGNAL.load(Ordering::Relaxed) {
        0 => None,
        signal => Some(128 + signal),
    }
}

/// Fails once we have been asked to stop.
pub fn check() -> Result {
    let is_cancelled =
        IS_CANCELLED.with(|own| own.get().is_some_and(|flag| flag.load(Ordering::Relaxed)));
    let must_stop = exit_status().is_some() || is_cancelled;
    if must_stop { Err("interrupted".into()) } else { Ok(()) }
}

#[cfg(unix)]
pub fn install() {
    use libc::{SIG_IGN, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ, c_int, sighandler_t};

    extern "C" fn note(signal: c_int) {
        // A file that outgrows its limit is then a failed write like any other.
        if signal != SIGXFSZ {
            SIGNAL.store(signal as u8, Ordering::Relaxed);
        }
    }
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ] {
        // SAFETY: the handler only stores to an atomic.
        unsafe {
            // What `nohup` or a shell has chosen to ignore stays ignored.
            if libc::signal(signal, SIG_IGN) != SIG_IGN {
                libc::signal(signal, note as extern "C" fn(c_int) as sighandler_t);
            }
        }
    }
}

#[cfg(windows)]
pub fn install() {
    /// The number that Ctrl-C has on Unix.
    const INTERRUPT: u8 = 2;

    extern "system" fn note(_event: u32) -> i32 {
        SIGNAL.store(INTERRUPT, Ordering::Relaxed);
        true.into()
    }
    // SAFETY: the handler only stores to an atomic.
    unsafe { windows_sys::Win32::System::Console::SetConsoleCtrlHandler(Some(note), true.into()) };
}
