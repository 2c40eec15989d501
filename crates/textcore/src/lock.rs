//! Lets threads take turns at a standard stream.
//!
//! An atomic exchange can cost as much as reading a number. So a bundle that starts no thread of
//! its own is built with the cfg `textcore_one_thread`, and has no lock.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

const NOBODY: usize = 0;

/// A lock that its owner may take again, so that nested calls never wait for themselves.
#[derive(Default)]
pub struct Lock {
    owner: AtomicUsize,
}

/// Frees the lock when it is dropped. Only the outermost call of a thread has one.
pub struct Turn<'a>(&'a Lock);

impl Lock {
    /// Waits until this thread owns the lock.
    #[inline]
    pub fn take(&self) -> Option<Turn<'_>> {
        // No two running threads have this variable at the same address.
        std::thread_local!(static LOCAL: u8 = 0);
        let me = LOCAL.with(|local| local as *const u8 as usize);
        if self.owner.load(Ordering::Relaxed) == me {
            return None;
        }
        while self.owner.compare_exchange(NOBODY, me, Ordering::Acquire, Ordering::Relaxed).is_err()
        {
            thread::yield_now();
        }
        Some(Turn(self))
    }
}

impl Drop for Turn<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.owner.store(NOBODY, Ordering::Release);
    }
}
