//! The two operations that depend on the CPU: making a mask, and dropping bytes by one.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::{Lookahead, Mask, mask::flags, portable};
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
pub struct Backend(Instructions);

#[derive(Clone, Copy)]
enum Instructions {
    Portable,
    /// Those that every CPU of this kind has: SSE2 on x86-64, and the portable ones elsewhere.
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Backend {
    /// The back end that runs on every CPU.
    pub const PORTABLE: Backend = Backend(Instructions::Portable);

    /// The fastest back end for this CPU.
    ///
    /// ```
    /// use textcore::Backend;
    ///
    /// assert_eq!(Backend::detect().name(), Backend::available()[0].name());
    /// ```
    pub fn detect() -> Backend {
        Backend::up_to(usize::MAX)
    }

    /// The fastest back end for this CPU whose vectors have at most `width` bytes.
    pub(crate) fn up_to(width: usize) -> Backend {
        #[cfg(target_arch = "x86_64")]
        if let (32.., Some(avx2)) = (width, Avx2::detect()) {
            return Backend(Instructions::Avx2(avx2));
        }
        Backend(if width >= 16 { Instructions::Baseline } else { Instructions::Portable })
    }

    /// The inverse of [`up_to`](Self::up_to).
    pub(crate) fn vector_width(self) -> usize {
        match self.0 {
            Instructions::Portable => 8,
            Instructions::Baseline => 16,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => 32,
        }
    }

    /// Every back end that this CPU can run, fastest first.
    ///
    /// ```
    /// assert_eq!(textcore::Backend::available().last().unwrap().name(), "portable");
    /// ```
    pub fn available() -> Vec<Backend> {
        let mut backends =
            vec![Backend::detect(), Backend(Instructions::Baseline), Backend::PORTABLE];
        backends.dedup_by_key(|backend| backend.name());
        backends
    }

    /// `"avx2"`, `"sse2"` or `"portable"`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "avx2",
            Instructions::Baseline if cfg!(target_arch = "x86_64") => "sse2",
            _ => "portable",
        }
    }

    /// Compiles `kernel` once for each back end, and runs this one's. It must be
    /// `#[inline(always)]`, or it is compiled apart, without the instructions. `rules` is an
    /// argument of its own so that the compiler can specialise the kernel to a constant one.
    #[inline(always)]
    pub(crate) fn dispatch<R, T>(self, rules: R, kernel: impl FnOnce(Backend, R) -> T) -> T {
        match self.0 {
            Instructions::Portable => kernel(Backend::PORTABLE, rules),
            Instructions::Baseline => kernel(Backend(Instructions::Baseline), rules),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(avx2) => avx2.enable(
                rules,
                #[inline(always)]
                move |rules| kernel(Backend(Instructions::Avx2(avx2)), rules),
            ),
        }
    }

    /// The positions that pass `test`. One made of comparisons, `&` and `|` is vectorised.
    #[inline(always)]
    pub(crate) fn mask(self, test: impl Fn(usize) -> bool) -> Mask {
        match self.0 {
            Instructions::Portable => Mask(portable::gather(&flags(test))),
            Instructions::Baseline => Mask::of(test),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(avx2) => avx2.gather(&flags(test)),
        }
    }

    /// Copies the bytes in `keep` to the front of `room`, and leaves anything in the rest.
    #[inline(always)]
    pub(crate) fn compress(self, bytes: &Lookahead, keep: Mask, room: &mut [u8]) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(avx2) => avx2.compress(bytes, keep, room),
            _ => portable::compress(bytes, keep, room),
        }
    }
}

impl fmt::Debug for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::Backend;
    use crate::simd::sample_masks;
    use crate::simd::{BLOCK, window};

    #[test]
    fn each_back_end_equals_the_plain_loops() {
        let bytes: Vec<u8> = (100..).take(2 * BLOCK).collect();
        for backend in Backend::available() {
            for keep in sample_masks() {
                assert_eq!(backend.mask(|i| keep.has(i)), keep, "{:?}", backend);

                let mut room = [0; 2 * BLOCK];
                backend.compress(window(&bytes, 0), keep, &mut room);
                let kept = (0..BLOCK).filter(|&i| keep.has(i)).map(|i| bytes[i]);
                assert!(room[..keep.count()].iter().copied().eq(kept), "{:?}", backend);
            }
        }
    }
}
