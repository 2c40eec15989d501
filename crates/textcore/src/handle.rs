//! The way to a buffer. A handle borrows its buffer only within a call, so any number of handles
//! may lead to the same one.

use std::{cell::RefCell, rc::Rc};

pub struct Handle<T> {
    /// One pointer serves both kinds of buffer, since a branch in each call would be slow.
    cell: *const RefCell<T>,
    /// This keeps the buffer alive. A standard stream needs none, since it lives for ever.
    pub owner: Option<Rc<RefCell<T>>>,
}

impl<T> Handle<T> {
    /// The handle of a buffer that stays on the thread that made it.
    pub fn own(owner: Rc<RefCell<T>>) -> Self {
        Handle { cell: &*owner, owner: Some(owner) }
    }

    /// The handle of a buffer that belongs to the whole process.
    pub fn standard(cell: &'static RefCell<T>) -> Self {
        Handle { cell, owner: None }
    }

    /// Lends the buffer. Where there may be other threads, `lock.rs` has this method.
    #[cfg(textcore_one_thread)]
    #[inline(always)]
    pub fn open(&self) -> std::cell::RefMut<'_, T> {
        self.cell().borrow_mut()
    }

    #[allow(unsafe_code)]
    pub fn cell(&self) -> &RefCell<T> {
        // SAFETY: the cell is static, or `owner` keeps it alive.
        unsafe { &*self.cell }
    }
}
