//! Entry points that wire a solver to its streams.

use super::*;

/// Runs `solve` on the standard streams.
///
/// On a failure, what was written goes out, one line goes to standard error, and the process exits
/// with status 1. If the reader of standard output has gone away, the solver stops quietly.
///
/// ```
/// textcore::run(|_input, output| output.write("Hello World!\n"));
/// ```
#[allow(unsafe_code)]
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result) {
	#[cfg(not(unix))]
	let (stdin, stdout, is_file) = (io::stdin(), io::stdout(), false);
	// The bare descriptors, since `Stdout` would split each write at its last line end.
	#[cfg(unix)]
	let (stdin, stdout, is_file) = {
		use std::{fs::File, os::unix::io::FromRawFd};
		// SAFETY: Rust's runtime opens descriptors 0 and 1 before `main` if they are closed, and
		// the leak means that these files never close them.
		let open = |fd| &*Box::leak(Box::new(unsafe { File::from_raw_fd(fd) }));
		(open(0), open(1), open(0).metadata().map_or(false, |it| it.is_file()))
	};
	let result = run_on(Backend::detect(), stdin, stdout, |input, output| {
		// Reading a file never blocks, so the output can wait until it fills whole pages.
		if is_file {
			input.tied = None;
		}
		solve(input, output)
	});
	if let Err(error) = result {
		if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
			report(format!("error: {}", error));
			std::process::exit(1);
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
/// let printed = textcore::run_in_memory("21", |i, o| o.write_int(2 * i.int::<u8>()?));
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
	report(format!("warning: {}", message));
}

fn report(message: String) {
	let _ = io::stderr().write_all((message.replace('\n', " ") + "\n").as_bytes());
}
