//! The way to a buffer. A handle borrows its buffer only within a call, so any number of handles
//! may lead to the same one.
//!
//! A buffer either stays on the thread that made it, or is [`Shared`] by the whole process. Nothing
//! outside this file can reach a buffer but by `Handle::open`, and for a shared one that first
//! takes the stream's lock.

#![allow(unsafe_code)]

#[cfg(not(textcore_single_thread))]
pub use self::turns::Turn;
use std::cell::{Cell, RefCell, RefMut};
use std::{ptr, rc::Rc, sync::Once};

/// A buffer of the whole process, which is made when it is first needed.
pub struct Shared<T>(Once, Cell<*const RefCell<T>>);

// SAFETY: `Once` orders the one write of the pointer before all reads, and only `Handle::open`
// follows it.
unsafe impl<T> Sync for Shared<T> {}

impl<T> Shared<T> {
    /// # Safety
    ///
    /// Threads use the buffer in turns, so it must hold nothing that belongs to one of them.
    pub const unsafe fn new() -> Self {
        Shared(Once::new(), Cell::new(ptr::null()))
    }

    #[inline]
    pub fn handle(&'static self, make: impl FnOnce() -> T) -> Handle<T> {
        self.0.call_once(|| self.1.set(Box::leak(Box::new(RefCell::new(make())))));
        Handle { cell: self.1.get(), owner: None }
    }
}

pub struct Handle<T> {
    /// One pointer serves both kinds of buffer, since a branch in each call would be slow. It also
    /// keeps the handle on its thread.
    cell: *const RefCell<T>,
    /// This keeps the buffer alive. A shared one needs none, since it lives for ever.
    owner: Option<Rc<RefCell<T>>>,
}

impl<T> Handle<T> {
    /// The handle of a buffer that stays on this thread.
    pub fn own(buffer: T) -> Self {
        let owner = Rc::new(RefCell::new(buffer));
        Handle { cell: &*owner, owner: Some(owner) }
    }

    // Under both of the bundler's cfgs, nothing asks.
    #[allow(dead_code)]
    pub fn is_shared(&self) -> bool {
        self.owner.is_none()
    }

    /// Another handle of the same buffer.
    #[inline]
    pub fn twin(&self) -> Self {
        Handle { cell: self.cell, owner: self.owner.clone() }
    }
}

/// A lock can cost as much as reading a number, so a program without threads goes without.
#[cfg(textcore_single_thread)]
pub struct Turn;

#[cfg(textcore_single_thread)]
impl<T> Handle<T> {
    pub fn turn(&self) -> Turn {
        Turn
    }

    #[inline(always)]
    pub fn open(&self) -> RefMut<'_, T> {
        // SAFETY: the cell is static or `owner` keeps it alive, and there is no other thread.
        unsafe { &*self.cell }.borrow_mut()
    }
}

/// Lets threads take turns at the shared buffers.
///
/// The lock of the output is std's own, which keeps the order with `println!`. A thread that holds
/// the input may wait for the output, as it does to flush. So none waits for the input while it
/// holds the output.
#[cfg(not(textcore_single_thread))]
mod turns {
    use super::{Cell, Handle, RefMut};
    use crate::{input::buffer::Reader, output::buffer::Writer};
    use std::io::{self, Stdout, StdoutLock};
    use std::ops::{Deref, DerefMut};
    use std::sync::{Mutex, MutexGuard, Once, PoisonError};
    use std::{marker::PhantomData, mem::ManuallyDrop};

    pub trait Buffer {
        const IS_OUTPUT: bool;
    }

    impl Buffer for Reader<'_> {
        const IS_OUTPUT: bool = false;
    }

    impl Buffer for Writer<'_> {
        const IS_OUTPUT: bool = true;
    }

    impl<T: Buffer> Handle<T> {
        /// Keeps other threads from the buffer while the result lives, so that several calls act as
        /// one. A thread may have many turns, and holds the lock until the last has ended.
        #[inline]
        pub fn turn(&self) -> Turn {
            let is_shared = self.is_shared();
            if is_shared {
                LOCKS.with(|locks| locks.enter(T::IS_OUTPUT));
            }
            Turn { is_shared, is_output: T::IS_OUTPUT, _stays_on_its_thread: PhantomData }
        }

        /// Lends the buffer.
        #[inline(always)]
        pub fn open(&self) -> Open<'_, T> {
            let _turn = self.turn();
            // SAFETY: the cell is static or `owner` keeps it alive, and it is this thread's turn.
            Open { buffer: unsafe { &*self.cell }.borrow_mut(), _turn }
        }
    }

    pub struct Turn {
        is_shared: bool,
        is_output: bool,
        _stays_on_its_thread: PhantomData<*const ()>,
    }

    impl Drop for Turn {
        #[inline]
        fn drop(&mut self) {
            if self.is_shared {
                LOCKS.with(|locks| locks.leave(self.is_output));
            }
        }
    }

    /// Fields are dropped in order, so the borrow ends before the turn does.
    pub struct Open<'b, T> {
        buffer: RefMut<'b, T>,
        _turn: Turn,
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

    /// The locks that one thread holds.
    #[derive(Default)]
    struct Locks {
        /// How many turns it has at the input, and at the output.
        turns: [Cell<usize>; 2],
        input: Cell<Option<MutexGuard<'static, ()>>>,
        output: Cell<Option<StdoutLock<'static>>>,
    }

    // Without a destructor, this is still there when that of another thread-local value prints.
    std::thread_local!(static LOCKS: ManuallyDrop<Locks> = ManuallyDrop::default());

    impl Locks {
        #[inline]
        fn enter(&self, is_output: bool) {
            let turns = &self.turns[usize::from(is_output)];
            if turns.get() == 0 {
                self.lock(is_output);
            }
            turns.set(turns.get() + 1);
        }

        #[inline]
        fn leave(&self, is_output: bool) {
            let turns = &self.turns[usize::from(is_output)];
            turns.set(turns.get() - 1);
            if turns.get() == 0 {
                self.unlock(is_output);
            }
        }

        #[inline(never)]
        fn lock(&self, is_output: bool) {
            let (input, output) = streams();
            if is_output {
                self.output.set(Some(output.lock()));
            } else {
                self.input.set(Some(input.try_lock().unwrap_or_else(|_| self.wait_for_input())));
            }
        }

        #[inline(never)]
        fn unlock(&self, is_output: bool) {
            if is_output { self.output.set(None) } else { self.input.set(None) }
        }

        /// Others may have the output meanwhile. That is sound, since this thread touches nothing
        /// until it has the lock back, and the `RefCell` refuses them a buffer that it has lent.
        #[cold]
        fn wait_for_input(&self) -> MutexGuard<'static, ()> {
            let had_output = self.output.take().is_some();
            let guard = streams().0.lock().unwrap_or_else(PoisonError::into_inner);
            self.output.set(had_output.then(|| streams().1.lock()));
            guard
        }
    }

    /// std's own lock of the input would not do, since a `Readable` may use std's stream.
    #[inline]
    fn streams() -> &'static (Mutex<()>, Stdout) {
        static MAKING: Once = Once::new();
        static mut STREAMS: Option<&(Mutex<()>, Stdout)> = None;
        // SAFETY: the one write ends before any read.
        unsafe {
            MAKING
                .call_once(|| STREAMS = Some(Box::leak(Box::new((Mutex::new(()), io::stdout())))));
            STREAMS.unwrap()
        }
    }
}
