//! The one operation that depends on the CPU: turning a test of 64 bytes into a mask.

#![allow(unsafe_code)]

use super::*;

/// The instructions that cleaning and the rewriters run on. All back ends give the same results.
///
/// ```
/// for backend in textcore::Backend::available() {
///     let sum = textcore::run_on(backend, &b"1\r\n2"[..], Vec::new(), |input, _| {
///         Ok(input.int::<u8>()? + input.int::<u8>()?)
///     });
///     assert_eq!(sum?, 3);
/// }
/// # textcore::Result::Ok(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Backend {
	/// Only `detect` sets this, so it proves AVX2 and the bit instructions of its generation.
	avx2: bool,
}

impl Backend {
	/// The back end that runs on every CPU.
	///
	/// ```
	/// assert_eq!(textcore::Backend::PORTABLE.name(), "portable");
	/// ```
	pub const PORTABLE: Self = Self { avx2: false };

	/// The fastest back end for this CPU.
	///
	/// ```
	/// assert!(matches!(textcore::Backend::detect().name(), "avx2" | "portable"));
	/// ```
	pub fn detect() -> Self {
		#[cfg(target_arch = "x86_64")]
		{
			use std::is_x86_feature_detected as has;
			if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
				return Self { avx2: true };
			}
		}
		Self::PORTABLE
	}

	/// Every back end that this CPU can run, fastest first.
	///
	/// ```
	/// assert_eq!(textcore::Backend::available().last().unwrap().name(), "portable");
	/// ```
	pub fn available() -> Vec<Self> {
		let mut backends = vec![Self::detect(), Self::PORTABLE];
		backends.dedup_by_key(|backend| backend.avx2);
		backends
	}

	/// `"avx2"` or `"portable"`.
	///
	/// ```
	/// assert_eq!(textcore::Backend::PORTABLE.name(), "portable");
	/// ```
	pub fn name(self) -> &'static str {
		if self.avx2 { "avx2" } else { "portable" }
	}

	/// Compiles `kernel` once for each back end, and runs this one's. It must be
	/// `#[inline(always)]`, or it is compiled apart, without the instructions. `rules` is an
	/// argument of its own so that the compiler can specialise the kernel to a constant one.
	#[inline]
	pub(super) fn run<R, T>(self, rules: R, kernel: impl FnOnce(Self, R) -> T) -> T {
		#[cfg(target_arch = "x86_64")]
		if self.avx2 {
			#[inline]
			#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
			unsafe fn avx2<R, T>(rules: R, kernel: impl FnOnce(Backend, R) -> T) -> T {
				kernel(Backend { avx2: true }, rules)
			}
			// SAFETY: `self.avx2` proves these features.
			return unsafe { avx2(rules, kernel) };
		}
		kernel(Self::PORTABLE, rules)
	}

	/// Bit `i` is `test(i)`. A test made of comparisons, `&` and `|` becomes vector instructions.
	#[inline(always)]
	pub(super) fn mask(self, test: impl Fn(usize) -> bool) -> u64 {
		let mut flags = [0; BLOCK];
		for (i, flag) in flags.iter_mut().enumerate() {
			*flag = 0xff * test(i) as u8;
		}
		#[cfg(target_arch = "x86_64")]
		if self.avx2 {
			use std::arch::x86_64::_mm256_movemask_epi8 as bits;
			// SAFETY: `self.avx2` proves AVX2, and any 64 bytes are two valid vectors.
			return unsafe {
				let [low, high]: [_; 2] = std::mem::transmute(flags);
				bits(low) as u32 as u64 | (bits(high) as u64) << 32
			};
		}
		(0..8).fold(0, |mask, i| {
			// Byte k keeps its bit k, and the product sums the eight bytes into the highest.
			let bits = u64::from_le_bytes(*window(&flags, 8 * i)) & 0x8040201008040201;
			mask | bits.wrapping_mul(0x0101010101010101) >> 56 << (8 * i)
		})
	}
}
