//! Runs a solver on other streams than the standard ones, as tests and benchmarks do.

use super::handle::Handle;
use super::input::buffer::Reader;
use super::output::buffer::{CHUNK, Writer};
use super::{Input, Output, Result, simd::Cpu};
use std::io::{Read, Write};

/// The instructions that the rewriters run on. All back ends give the same results.
///
/// ```
/// for backend in textcore::Backend::available() {
///     let mut printed = Vec::new();
///     textcore::run_on(backend, &b"a  b\r\n"[..], &mut printed, |input, output| {
///         textcore::Squeeze::blanks().run(input, output)
///     })?;
///     assert_eq!(printed, b"a b\n", "on {}", backend.name());
/// }
/// # textcore::Result::<()>::Ok(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    uses_avx2: bool,
}

impl Backend {
    /// The fastest back end for this CPU.
    pub fn detect() -> Backend {
        Backend { uses_avx2: Cpu::detect_if(true).has_avx2() }
    }

    /// Every back end that this CPU can run, fastest first.
    pub fn available() -> Vec<Backend> {
        let mut backends = vec![Backend::detect()];
        if backends[0].uses_avx2 {
            backends.push(Backend { uses_avx2: false });
        }
        backends
    }

    /// `"avx2"`, `"sse2"` or `"portable"`.
    pub fn name(self) -> &'static str {
        match self.uses_avx2 {
            true => "avx2",
            false if cfg!(target_arch = "x86_64") => "sse2",
            false => "portable",
        }
    }
}

/// Runs `solve` on any back end and streams. What it wrote is flushed before each read of `source`,
/// and at the end, even if it fails or panics. The macros still use the standard streams.
///
/// ```
/// let mut printed = Vec::new();
/// textcore::run_on(textcore::Backend::detect(), &b"a b"[..], &mut printed, |input, output| {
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
    let output = Output(Handle::own(Writer::new(sink, None, CHUNK)));
    let tied = Some(Output(output.0.twin()));
    let reader = Reader::new(source, tied).avoiding_avx2(!backend.uses_avx2);
    let mut output = FlushedAtPanic(output);
    let result = solve(&mut Input::of(Handle::own(reader)), &mut output.0);
    let flushed = output.0.flush();
    // The solver's own failure came first, so it is the one to report.
    result.and_then(|value| flushed.map(|()| value))
}

struct FlushedAtPanic<'a>(Output<'a>);

impl Drop for FlushedAtPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let _ = self.0.flush();
        }
    }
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
    run_on(Backend::detect(), text.as_ref(), &mut printed, solve)?;
    Ok(printed)
}
