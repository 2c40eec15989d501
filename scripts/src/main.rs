//! Bundles a Cargo binary into one file for an online judge, and tests it on samples.

/// Returns an error with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => { return Err(format!($($message)*).into()) };
}

mod bundle;
mod cli;
mod compare;
mod compiler;
mod judges;
mod new;
mod process;
mod samples;
mod solver;
mod submit;
mod test;
mod workspace;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

type Result<T = (), E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

/// Parsing recurses once for each level of nesting. Only the pages that are touched cost memory.
const STACK_BYTES: usize = 1 << 30;

fn main() -> ExitCode {
    let work = || cli::run().unwrap_or_else(report);
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    let passed = thread.map_or_else(report, |thread| thread.join().unwrap_or(false));
    process::interruption().unwrap_or(u8::from(!passed)).into()
}

/// Prints an error, and gives the outcome of the step that it ends.
fn report(error: impl Display) -> bool {
    let _ = writeln!(io::stderr(), "error: {error}");
    false
}

/// Prints a line. A reader that has gone away does not change the outcome.
fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// A path for a person to read: from the current folder, if it lies below.
fn shown(path: &Path) -> String {
    let relative = std::env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    relative.filter(|it| !it.as_os_str().is_empty()).unwrap_or(path).display().to_string()
}

/// Adds the path to an error about it.
fn at<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", shown(path))
}
