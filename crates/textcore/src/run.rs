//! Entry points that wire a solver to its streams.

use super::{sink::Sink, Backend, Input, Output, Result};
use std::io::{self, Read, Write};
use std::{cell::RefCell, process, rc::Rc};

/// Runs `solve` on the standard streams.
///
/// On a failure, what was written goes out, one line goes to standard error, and the process exits
/// with status 1. If the reader of standard output has gone away, the solver stops quietly.
///
/// ```
/// textcore::run(|_input, output| output.write("Hello World!\n"));
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result) {
	let (stdin, stdout, may_block) = standard_streams();
	let result = run_on(Backend::detect(), stdin, stdout, |input, output| {
		input.tied = input.tied.take().filter(|_| may_block);
		solve(input, output)
	});
	if let Err(error) = result {
		if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
			report("error", &error.to_string());
			process::exit(1);
		}
	}
}

/// Runs `solve` on any back end and streams. What it wrote is flushed even if it fails.
///
/// ```
/// let mut printed = Vec::new();
/// textcore::run_on(textcore::Backend::PORTABLE, &b"a b"[..], &mut printed, |input, output| {
///     textcore::Replace::new([], [(b' ', b'\n')]).run(input, output)
/// })?;
/// assert_eq!(printed, b"a\nb\n");
/// # textcore::Result::Ok(())
/// ```
pub fn run_on<T>(
	backend: Backend,
	source: impl Read,
	sink: impl Write,
	solve: impl FnOnce(&mut Input, &mut Output) -> Result<T>,
) -> Result<T> {
	let sink = Rc::new(RefCell::new(Sink::new(Box::new(sink))));
	let mut input = Input::new(source);
	input.backend = backend;
	input.tied = Some(Output { sink: sink.clone() });
	let mut output = Output { sink };
	let result = solve(&mut input, &mut output);
	output.flush().and(result)
}

/// What `solve` prints for `text`: the short way to test a solver.
///
/// ```
/// let printed = textcore::run_in_memory("21", |input, output| output.write_int(2 * input.int::<u8>()?));
/// assert_eq!(printed?, b"42");
/// # textcore::Result::Ok(())
/// ```
pub fn run_in_memory<T>(
	text: impl AsRef<[u8]>,
	solve: impl FnOnce(&mut Input, &mut Output) -> Result<T>,
) -> Result<Vec<u8>> {
	let mut printed = Vec::new();
	run_on(Backend::detect(), text.as_ref(), &mut printed, solve)?;
	Ok(printed)
}

/// Prints one line to standard error. Unlike `eprintln!`, it does not panic if that fails.
///
/// ```
/// textcore::warn("ignoring a blank line");
/// ```
pub fn warn(message: &str) {
	report("warning", message);
}

fn report(level: &str, message: &str) {
	let line = format!("{}: {}\n", level, message.replace('\n', " "));
	let _ = io::stderr().write_all(line.as_bytes());
}

/// Standard input and output, and whether a read may block. These are the bare descriptors, since
/// `Stdout` would split each write at its last line end.
#[cfg(unix)]
#[allow(unsafe_code)]
fn standard_streams() -> (impl Read, impl Write, bool) {
	use std::{fs::File, os::unix::io::FromRawFd};
	// SAFETY: Rust's runtime opens descriptors 0 and 1 before `main` if they are closed, and the
	// leak means that these files never close them.
	let open = |fd| &*Box::leak(Box::new(unsafe { File::from_raw_fd(fd) }));
	let stdin = open(0);
	(stdin, open(1), !stdin.metadata().map_or(false, |it| it.is_file()))
}

#[cfg(not(unix))]
fn standard_streams() -> (impl Read, impl Write, bool) {
	(io::stdin(), io::stdout(), true)
}
