//! The way to a buffer. A handle borrows its buffer only within a call, so any number of handles
//! may lead to the same one.

use std::{cell::RefCell, rc::Rc};

pub enum Handle<'a, T> {
    /// A buffer that stays on the thread that made it.
    Own(Rc<RefCell<T>>),
    /// A buffer that belongs to the whole process.
    Standard(&'a RefCell<T>),
}

impl<T> Handle<'_, T> {
    pub fn own(buffer: T) -> Self {
        Handle::Own(Rc::new(RefCell::new(buffer)))
    }

    /// Lends the buffer. Where there may be other threads, `lock.rs` has this method.
    #[cfg(textcore_one_thread)]
    pub fn open(&self) -> std::cell::RefMut<'_, T> {
        match self {
            Handle::Own(buffer) => buffer.borrow_mut(),
            Handle::Standard(buffer) => buffer.borrow_mut(),
        }
    }
}
