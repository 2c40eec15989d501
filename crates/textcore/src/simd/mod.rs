//! Work on many bytes at once.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub mod backend;
pub mod block;
pub mod mask;
mod portable;
#[cfg(target_arch = "x86_64")]
mod sse2;

// These need no detection, so reading values can use them.
#[cfg(not(target_arch = "x86_64"))]
pub use self::portable::{gather, parse_sixteen};
#[cfg(target_arch = "x86_64")]
pub use self::sse2::{gather, parse_sixteen};

/// Masks for the unit tests: sparse, dense and extreme ones, the same on every run.
#[cfg(test)]
pub fn sample_masks() -> impl Iterator<Item = mask::Mask> {
    let mut state = 1u64;
    let mut random = move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        state ^ state >> 29
    };
    let mixed = (0..3000).map(move |i| match i % 3 {
        0 => random(),
        1 => random() & random() & random(),
        _ => random() | random() | random(),
    });
    [0, 1, 1 << 63, !0].iter().copied().chain(mixed).map(mask::Mask)
}
