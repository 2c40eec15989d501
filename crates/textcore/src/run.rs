//! Entry points that wire a solver to its streams.

use super::{Backend, Input, Output, Result, output::Buffer};
use std::io::{self, Read, Write};
use std::{cell::RefCell, panic::resume_unwind, process, rc::Rc, thread};

/// Runs `solve` on the standard streams.
///
/// On a failure, what was written goes out, one line goes to standard error, and the process exits
/// with status 1. If the reader of standard output has gone away, the solver stops quietly.
///
/// ```
/// textcore::run(|_input, output| output.write("Hello World!\n"));
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result) {
    let (stdin, stdout, ready) = standard_streams();
    let result = run_with(stdin, stdout, |input, output| {
        input.decoder.ready = ready;
        solve(input, output)
    });
    if let Err(error) = result {
        if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
            report(format!("error: {:#}", error));
            process::exit(1);
        }
    }
}

/// As [`run`], on a stack of 1 GiB for deep recursion. Only the part that is used costs memory.
/// Where the address space is limited, the stack takes at most half of it.
///
/// ```
/// fn depth(n: u64) -> u64 {
///     if n == 0 { 0 } else { 1 + depth(n - 1) }
/// }
/// textcore::run_deep(|_input, output| output.println(depth(1_000_000)));
/// ```
pub fn run_deep(solve: impl FnOnce(&mut Input, &mut Output) -> Result + Send + 'static) {
    const LARGEST: usize = 1 << 30;
    const SMALLEST: usize = 1 << 20;
    let with_stack = |bytes| thread::Builder::new().stack_size(bytes);
    let fits = |bytes| with_stack(bytes).spawn(|| ()).map(|probe| probe.join()).is_ok();
    let mut sizes = (0..).map(|halvings| LARGEST >> halvings).take_while(|&size| size >= SMALLEST);
    match sizes.find(|bytes| fits(2 * bytes)) {
        Some(bytes) => match with_stack(bytes).spawn(|| run(solve)).map(|solver| solver.join()) {
            Ok(outcome) => outcome.unwrap_or_else(|panic| resume_unwind(panic)),
            Err(error) => run(|_, _| Err(error.into())),
        },
        // The judge allows no threads, so its own stack has to do.
        None => run(solve),
    }
}

/// Runs `solve` on any back end and streams. What it wrote is flushed even if it fails or panics.
///
/// ```
/// let mut printed = Vec::new();
/// textcore::run_on(textcore::Backend::PORTABLE, &b"a b"[..], &mut printed, |input, output| {
///     textcore::Replace::new([], [(b' ', b'\n')]).run(input, output)
/// })?;
/// assert_eq!(printed, b"a\nb\n");
/// # textcore::Result::<()>::Ok(())
/// ```
pub fn run_on<T>(
    backend: Backend,
    source: impl Read,
    sink: impl Write,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<T>,
) -> Result<T> {
    run_with(source, sink, |input, output| {
        input.detects_cpu = backend.detects_cpu;
        solve(input, output)
    })
}

fn run_with<T>(
    source: impl Read,
    sink: impl Write,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<T>,
) -> Result<T> {
    let buffer = Rc::new(RefCell::new(Buffer::new(Box::new(sink))));
    let mut input = Input::new(source);
    input.tied = Some(Output { buffer: buffer.clone() });
    let mut output = Output { buffer };
    let result = solve(&mut input, &mut output);
    let flushed = output.flush();
    // The solver's own failure came first, so it is the one to report.
    result.and_then(|value| flushed.map(|()| value))
}

/// What `solve` prints for `text`: the short way to test a solver.
///
/// ```
/// let printed = textcore::run_in_memory("21", |i, o| o.print(2 * i.read::<u8>()?));
/// assert_eq!(printed?, b"42");
/// # textcore::Result::<()>::Ok(())
/// ```
pub fn run_in_memory<T>(
    text: impl AsRef<[u8]>,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<T>,
) -> Result<Vec<u8>> {
    let mut printed = Vec::new();
    run_with(text.as_ref(), &mut printed, solve)?;
    Ok(printed)
}

/// Prints one line to standard error. Unlike `eprintln!`, it does not panic if that fails.
///
/// ```
/// textcore::warn("ignoring a blank line");
/// ```
pub fn warn(message: &str) {
    report(format!("warning: {}", message));
}

fn report(message: String) {
    let _ = io::stderr().write_all((message.replace('\n', " ") + "\n").as_bytes());
}

/// Returns standard input and output, and how many bytes the input has ready: all of a file, and
/// little of a pipe. They are bare files, since std would split each write at its last line end.
#[cfg(unix)]
#[allow(unsafe_code)]
fn standard_streams() -> (impl Read, impl Write, u64) {
    use std::{fs::File, os::unix::io::FromRawFd};

    // SAFETY: Rust's runtime opens the standard descriptors before `main` if they are closed, and
    // the leak means that these files never close them.
    let [input, output] = [0, 1].map(|fd| &*Box::leak(Box::new(unsafe { File::from_raw_fd(fd) })));
    (input, output, input.metadata().map_or(0, |metadata| metadata.len()))
}

/// A Windows console speaks UTF-16, so it needs std's streams.
#[cfg(not(unix))]
fn standard_streams() -> (impl Read, impl Write, u64) {
    (io::stdin(), io::stdout(), 0)
}
