//! The way to a buffer. A handle borrows its buffer only within a call, so any number of handles
//! may lead to the same one.

#[cfg(not(textcore_one_thread))]
use super::lock::{Lock, Turn};
use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};
use std::{cell::RefCell, rc::Rc};

pub enum Handle<'a, T> {
    /// A buffer that stays on the thread that made it.
    Own(Rc<RefCell<T>>),
    /// A buffer that belongs to the whole process.
    Standard(&'a Shared<T>),
}

pub struct Shared<T> {
    buffer: RefCell<T>,
    #[cfg(not(textcore_one_thread))]
    lock: Lock,
}

/// The place of a buffer that belongs to the whole process. It is null until the first use.
pub type Slot<T> = AtomicPtr<Shared<T>>;

impl<'a, T> Handle<'a, T> {
    pub fn own(buffer: T) -> Self {
        Handle::Own(Rc::new(RefCell::new(buffer)))
    }

    /// A handle to the buffer in `slot`, which `open` makes at the first call.
    #[inline]
    #[allow(unsafe_code)]
    pub fn standard(slot: &Slot<T>, open: fn() -> T) -> Self {
        if slot.load(SeqCst).is_null() {
            let shared = Box::leak(Box::new(Shared {
                buffer: RefCell::new(open()),
                #[cfg(not(textcore_one_thread))]
                lock: Lock::default(),
            }));
            // If another thread was quicker, its buffer serves.
            let _ = slot.compare_exchange(std::ptr::null_mut(), shared, SeqCst, SeqCst);
        }
        // SAFETY: the slot holds a leaked box. Other threads may have handles to it too, but only
        // `with` touches the buffer, and it has the lock wherever there can be other threads.
        Handle::Standard(unsafe { &*slot.load(SeqCst) })
    }

    /// Keeps other threads from the buffer until the result is dropped, so that several calls act
    /// as one.
    #[cfg(not(textcore_one_thread))]
    #[inline(always)]
    pub fn turn(&self) -> Option<Turn<'a>> {
        match self {
            Handle::Own(_) => None,
            Handle::Standard(shared) => shared.lock.take(),
        }
    }

    #[inline(always)]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        #[cfg(not(textcore_one_thread))]
        let _turn = self.turn();
        let buffer = match self {
            Handle::Own(buffer) => buffer,
            Handle::Standard(shared) => &shared.buffer,
        };
        work(&mut buffer.borrow_mut())
    }
}
