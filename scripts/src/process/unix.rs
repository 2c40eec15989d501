//! A program and its descendants, as a process group.

use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, c_int, sighandler_t};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU8, Ordering};

static SIGNAL: AtomicU8 = AtomicU8::new(0);

/// The exit status for the signal that asked us to stop while a program ran, if one did.
pub fn interruption() -> Option<u8> {
    Some(SIGNAL.load(Ordering::Relaxed)).filter(|&signal| signal != 0).map(|signal| 128 + signal)
}

extern "C" fn note(signal: c_int) {
    SIGNAL.store(signal as u8, Ordering::Relaxed);
}

/// Kills all its processes when it is dropped. The terminal's Ctrl-C does not reach another group,
/// so until then such signals are only noted, for the caller to act on.
pub struct Family {
    group: Option<libc::pid_t>,
    handlers: [(c_int, sighandler_t); 4],
}

impl Family {
    pub fn spawn(command: &mut Command, stack_bytes: Option<u64>) -> io::Result<(Child, Family)> {
        let handler = note as extern "C" fn(c_int) as sighandler_t;
        // SAFETY: the handler only stores to an atomic.
        let handlers =
            [SIGHUP, SIGINT, SIGQUIT, SIGTERM].map(|it| (it, unsafe { libc::signal(it, handler) }));
        let mut family = Family { group: None, handlers };
        if let Some(bytes) = stack_bytes {
            // SAFETY: between fork and exec, this makes two system calls on a local variable.
            unsafe {
                command.pre_exec(move || {
                    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                    if libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 {
                        limit.rlim_cur = limit.rlim_max.min(bytes as libc::rlim_t);
                        libc::setrlimit(libc::RLIMIT_STACK, &limit);
                    }
                    Ok(())
                });
            }
        }
        let child = command.process_group(0).spawn()?;
        family.group = Some(child.id() as libc::pid_t);
        Ok((child, family))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // SAFETY: neither call touches memory, and the handlers are those that were in place.
        unsafe {
            self.group.map(|group| libc::killpg(group, libc::SIGKILL));
            for (signal, handler) in self.handlers {
                libc::signal(signal, handler);
            }
        }
    }
}
