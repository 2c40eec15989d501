//! Lets tests and benchmarks choose the instructions that the rewriters run on.

use crate::simd::Cpu;
use std::fmt;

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
#[derive(Clone, Copy)]
pub struct Backend {
    name: &'static str,
    pub(crate) detects_cpu: bool,
}

impl Backend {
    /// The back end that runs on every CPU, since it detects nothing. Every x86-64 has SSE2, so
    /// there it is the same code as `"sse2"`.
    pub const PORTABLE: Backend = Backend { name: "portable", detects_cpu: false };

    /// The fastest back end for this CPU.
    ///
    /// ```
    /// use textcore::Backend;
    ///
    /// assert_eq!(Backend::detect().name(), Backend::available()[0].name());
    /// ```
    pub fn detect() -> Backend {
        Backend::available()[0]
    }

    /// Every back end that this CPU can run, fastest first.
    ///
    /// ```
    /// assert_eq!(textcore::Backend::available().last().unwrap().name(), "portable");
    /// ```
    pub fn available() -> Vec<Backend> {
        let mut backends = Vec::new();
        if Cpu::detect_if(true).has_avx2() {
            backends.push(Backend { name: "avx2", detects_cpu: true });
        }
        if cfg!(target_arch = "x86_64") {
            backends.push(Backend { name: "sse2", detects_cpu: false });
        }
        backends.push(Backend::PORTABLE);
        backends
    }

    /// `"avx2"`, `"sse2"` or `"portable"`.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}
