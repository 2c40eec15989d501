//! Lets threads take turns at a standard stream.
//!
//! An atomic exchange can cost as much as reading a number. So a bundle that starts no thread of
//! its own is built with the cfg `textcore_one_thread`, and has none of this.

use super::{handle::Handle, input::buffer::Reader, output::buffer::Writer};
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{cell::RefMut, thread};

const NOBODY: usize = 0;

/// The thread whose turn it is at each stream.
static OWNERS: [AtomicUsize; 2] = [AtomicUsize::new(NOBODY), AtomicUsize::new(NOBODY)];

pub trait Buffer {
    /// The descriptor of its standard stream.
    const STREAM: usize;
}

impl Buffer for Reader<'_> {
    const STREAM: usize = 0;
}

impl Buffer for Writer<'_> {
    const STREAM: usize = 1;
}

impl<T: Buffer> Handle<T> {
    /// Keeps other threads from the buffer until the result is dropped, so that several calls act
    /// as one. Only the outermost call of a thread gets a turn, so it never waits for itself.
    #[inline(always)]
    pub fn turn(&self) -> Option<Turn> {
        if self.owner.is_some() { None } else { Turn::take(&OWNERS[T::STREAM]) }
    }

    /// Lends the buffer.
    #[inline(always)]
    pub fn open(&self) -> Open<'_, T> {
        let _turn = self.turn();
        Open { buffer: self.cell().borrow_mut(), _turn }
    }
}

pub struct Turn(&'static AtomicUsize);

impl Turn {
    #[inline]
    fn take(owner: &'static AtomicUsize) -> Option<Turn> {
        // No two running threads have this variable at the same address.
        std::thread_local!(static LOCAL: u8 = 0);
        let me = LOCAL.with(|local| local as *const u8 as usize);
        if owner.load(Ordering::Relaxed) == me {
            return None;
        }
        while owner.compare_exchange(NOBODY, me, Ordering::Acquire, Ordering::Relaxed).is_err() {
            thread::yield_now();
        }
        Some(Turn(owner))
    }
}

impl Drop for Turn {
    #[inline]
    fn drop(&mut self) {
        self.0.store(NOBODY, Ordering::Release);
    }
}

/// Fields are dropped in order, so the borrow ends before the turn does.
pub struct Open<'b, T> {
    buffer: RefMut<'b, T>,
    _turn: Option<Turn>,
}

impl<T> Deref for Open<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.buffer
    }
}

impl<T> DerefMut for Open<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.buffer
    }
}
