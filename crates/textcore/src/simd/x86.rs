//! The operations of a back end in SSE2, which every x86-64 has, and in AVX2.

#![allow(unsafe_code)]

use crate::simd::block::{BLOCK, Lookahead, WORD, store, window};
use crate::simd::mask::Mask;
use std::arch::x86_64::{
    __cpuid_count, __m128i, __m256i, _mm_cvtsi64_si128, _mm_cvtsi128_si64, _mm_movemask_epi8,
    _mm_shuffle_epi8, _mm256_movemask_epi8, _xgetbv,
};
use std::cell::Cell;
use std::mem::transmute;
use std::sync::atomic::{AtomicU8, Ordering};

/// The mask of the `flags` whose top bit is set.
#[inline(always)]
pub fn gather_sse2(flags: &[u8; BLOCK]) -> Mask {
    let mut mask = 0;
    // rustc 1.56 does not unroll a loop that has `step_by`.
    for i in 0..BLOCK / 16 {
        let at = i * 16;
        // SAFETY: every x86-64 has SSE2, and any 16 bytes are a valid vector.
        let bits = unsafe { _mm_movemask_epi8(transmute::<[u8; 16], __m128i>(*window(flags, at))) };
        mask |= (bits as u64) << at;
    }
    Mask(mask)
}

/// Proof that the CPU has AVX2, and the bit instructions of the same generation.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        const UNKNOWN: u8 = 2;
        static PRESENT: AtomicU8 = AtomicU8::new(UNKNOWN);
        if PRESENT.load(Ordering::Relaxed) == UNKNOWN {
            PRESENT.store(u8::from(cpu_has_avx2()), Ordering::Relaxed);
        }
        if PRESENT.load(Ordering::Relaxed) == 1 { Some(Avx2(())) } else { None }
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
            let [low, high] = transmute::<[u8; BLOCK], [__m256i; 2]>(*flags);
            (_mm256_movemask_epi8(low) as u32, _mm256_movemask_epi8(high) as u32)
        };
        Mask(u64::from(low) | u64::from(high) << 32)
    }

    /// Packs the kept bytes of each word with one shuffle, and stores the words end to end.
    #[inline(always)]
    pub fn compress(self, bytes: &Lookahead, keep: Mask, room: &[Cell<u8>; 2 * BLOCK]) {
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

/// std's detection asks the CPU a dozen questions, and on a virtual machine each traps into the
/// hypervisor. Two are enough.
fn cpu_has_avx2() -> bool {
    const POPCNT_OSXSAVE_AVX: u32 = 1 << 23 | 1 << 27 | 1 << 28;
    const SSE_AND_AVX_STATE: u64 = 1 << 1 | 1 << 2;
    const BMI1_AVX2_BMI2: u32 = 1 << 3 | 1 << 5 | 1 << 8;
    if cfg!(all(target_feature = "avx2", target_feature = "bmi1", target_feature = "bmi2")) {
        return true;
    }
    // SAFETY: every x86-64 has `cpuid`. OSXSAVE allows `xgetbv`, which tells whether the system
    // saves the AVX registers. It also means that the leaves go up to 13, and so include 7.
    unsafe {
        __cpuid_count(1, 0).ecx & POPCNT_OSXSAVE_AVX == POPCNT_OSXSAVE_AVX
            && _xgetbv(0) & SSE_AND_AVX_STATE == SSE_AND_AVX_STATE
            && __cpuid_count(7, 0).ebx & BMI1_AVX2_BMI2 == BMI1_AVX2_BMI2
    }
}
