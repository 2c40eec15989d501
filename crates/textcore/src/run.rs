//! Entry points that run a solver on the standard streams.

use super::standard::{input, or_exit, output};
use super::{Input, Output, Result};
use std::{panic, thread};

/// Runs `solve` on a stack of 1 GiB, for deep recursion.
///
/// Only the part of the stack that is used costs memory. Where the address space is limited, the
/// stack takes at most half of it. Where it is very small, or threads are refused, `solve` runs on
/// the stack that the program has.
///
/// ```
/// use textcore::*;
///
/// fn depth(n: u64) -> u64 {
///     if n == 0 { 0 } else { 1 + depth(n - 1) }
/// }
/// start(|| outln!(depth(1_000_000)));
/// ```
pub fn start(solve: impl FnOnce() + Send + 'static) {
    /// glibc maps this much to start a thread's heap. Without it, each allocation takes a page.
    const NEW_HEAP: usize = 128 << 20;
    let mut size = 1 << 30;
    // A program usually has a stack of 8 MiB anyway.
    while size > 8 << 20 {
        // An idle thread of this size shows that as much as the stack is left for the heap.
        if on_thread(2 * size + NEW_HEAP, Box::new(|| ())).is_ok() {
            return or_exit(on_thread(size, Box::new(solve)));
        }
        size /= 2;
    }
    solve();
}

/// Does `work` on a new thread, and waits for it. The box lets the compiler build this only once.
fn on_thread(stack_size: usize, work: Box<dyn FnOnce() + Send>) -> Result {
    let outcome = thread::Builder::new().stack_size(stack_size).spawn(work)?.join();
    outcome.map_err(|payload| panic::resume_unwind(payload))
}

/// Runs `solve` with handles to the standard streams.
///
/// On a failure, what was written goes out, one line goes to standard error, and the process exits
/// with status 1. If the reader of standard output has gone away, the solver stops quietly.
///
/// ```
/// textcore::run(|_input, output| output.write("Hello World!\n"));
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result) {
    or_exit(solve(&mut input(), &mut output()));
    or_exit(output().flush());
}

/// As [`run`], on the deep stack of [`start`].
///
/// ```
/// textcore::run_deep(|_input, output| output.println(42));
/// ```
pub fn run_deep(solve: impl FnOnce(&mut Input, &mut Output) -> Result + Send + 'static) {
    start(|| run(solve));
}
