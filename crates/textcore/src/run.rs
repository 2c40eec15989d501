//! Entry points that run a solver on the standard streams.

use super::standard::{input, or_exit, output};
use super::{Input, Output, Result};
use std::{panic, thread};

/// Runs `solve` on a stack of 1 GiB, and with the output buffered.
///
/// Only the part of the stack that is used costs memory. Where the address space is limited, the
/// stack takes at most half of it. Only a bundle buffers: under cargo, printing is as slow as
/// `println!`, which keeps the two in order.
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
    let mut size = 1 << 30;
    while size >= 1 << 20 {
        // An idle thread of twice the size shows that as much again is left for the heap.
        if on_thread(2 * size, Box::new(|| ())).is_ok() {
            return or_exit(on_thread(size, Box::new(|| buffered(solve))));
        }
        size /= 2;
    }
    // The judge allows no threads, so its own stack has to do.
    buffered(solve);
}

/// Does `work` on a new thread, and waits for it. The box lets the compiler build this only once.
fn on_thread(stack_size: usize, work: Box<dyn FnOnce() + Send>) -> Result {
    let outcome = thread::Builder::new().stack_size(stack_size).spawn(work)?.join();
    outcome.map_err(|payload| panic::resume_unwind(payload))
}

/// Runs `solve` with handles to the standard streams, and with the output buffered as by [`start`].
///
/// On a failure, what was written goes out, one line goes to standard error, and the process exits
/// with status 1. If the reader of standard output has gone away, the solver stops quietly.
///
/// ```
/// textcore::run(|_input, output| output.write("Hello World!\n"));
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result) {
    buffered(|| or_exit(solve(&mut input(), &mut output())));
}

/// As [`run`], on the deep stack of [`start`].
///
/// ```
/// textcore::run_deep(|_input, output| output.println(42));
/// ```
pub fn run_deep(solve: impl FnOnce(&mut Input, &mut Output) -> Result + Send + 'static) {
    start(|| or_exit(solve(&mut input(), &mut output())));
}

fn buffered(solve: impl FnOnce()) {
    /// Ends the buffering, after a panic too.
    struct End;

    impl Drop for End {
        fn drop(&mut self) {
            or_exit(output().flush());
            output().0.open().limit = 0;
        }
    }

    #[cfg(textcore_buffered)]
    super::standard::start_buffering();
    let _end = End;
    solve();
}
