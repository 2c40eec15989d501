//! The operations of a back end in AVX2.

#![allow(unsafe_code)]

use super::{BLOCK, Lookahead, Mask, WORD, store, window};
use std::arch::x86_64::*;

/// Proof that the CPU has AVX2, and the bit instructions of the same generation.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let is_present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        is_present.then(|| Avx2(()))
    }

    /// Calls `kernel` in a function that is compiled with these instructions.
    #[inline(always)]
    pub fn enable<R, T>(self, rules: R, kernel: impl FnOnce(R) -> T) -> T {
        #[inline]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        unsafe fn call<R, T>(rules: R, kernel: impl FnOnce(R) -> T) -> T {
            kernel(rules)
        }
        // SAFETY: `self` proves the features.
        unsafe { call(rules, kernel) }
    }

    /// The mask of the `flags` whose top bit is set.
    #[inline(always)]
    pub fn gather(self, flags: &[u8; BLOCK]) -> Mask {
        // SAFETY: `self` proves AVX2, and any 64 bytes are two valid vectors.
        let (low, high) = unsafe {
            let [low, high] = std::mem::transmute::<[u8; BLOCK], [__m256i; 2]>(*flags);
            (_mm256_movemask_epi8(low) as u32, _mm256_movemask_epi8(high) as u32)
        };
        Mask(u64::from(low) | u64::from(high) << 32)
    }

    /// Packs the kept bytes of each word with one shuffle, and stores the words end to end.
    #[inline(always)]
    pub fn compress(self, bytes: &Lookahead, keep: Mask, room: &mut [u8]) {
        for i in 0..BLOCK / WORD {
            let at = i * WORD;
            let word = i64::from_le_bytes(*window(bytes, at));
            let order = KEPT_POSITIONS[usize::from((keep.0 >> at) as u8)];
            // SAFETY: `self` proves AVX2, which includes this shuffle.
            let packed = unsafe {
                let (word, order) = (_mm_cvtsi64_si128(word), _mm_cvtsi64_si128(order));
                _mm_cvtsi128_si64(_mm_shuffle_epi8(word, order))
            };
            store(room, (keep & Mask::before(at)).count(), &packed.to_le_bytes());
        }
    }
}

/// For each mask of eight bits, their positions, one in each byte: `.1.11...` gives 1, 3, 4.
const KEPT_POSITIONS: &[i64; 256] = &{
    let mut table = [0; 256];
    let mut mask = 1;
    while mask < table.len() {
        let without_first = mask & (mask - 1);
        table[mask] = table[without_first] << 8 | mask.trailing_zeros() as i64;
        mask += 1;
    }
    table
};
