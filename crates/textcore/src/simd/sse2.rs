//! The operations in SSE2, which every x86-64 has.

#![allow(unsafe_code)]

use super::{BLOCK, window};
use std::{arch::x86_64::*, mem::transmute};

#[inline]
fn load(bytes: &[u8], at: usize) -> __m128i {
    // SAFETY: any 16 bytes are a valid vector.
    unsafe { transmute::<[u8; 16], __m128i>(*window(bytes, at)) }
}

/// The top bit of each of `flags`.
#[inline(always)]
pub fn gather(flags: &[u8; BLOCK]) -> u64 {
    // SAFETY: every x86-64 has SSE2.
    let bits = |at| unsafe { _mm_movemask_epi8(load(flags, at)) as u32 };
    // Where AVX2 is on, the compiler makes one instruction of each half.
    u64::from(bits(0) | bits(16) << 16) | u64::from(bits(32) | bits(48) << 16) << 32
}

/// The value of the last `count` bytes of `text`, if they are all digits. Each step joins
/// neighbours, in all lanes at once.
///
/// ```text
/// text    7 · 3 4 5 6 7 8 ...
/// digits  0 0 3 4 5 6 7 8 ...   what comes before the token is cleared
/// pairs   0   34  56  78  ...
/// fours   34      5678    ...
/// eights  345678          ...
/// ```
#[inline(always)]
pub fn parse_sixteen(text: &[u8; 16], count: usize) -> Option<u64> {
    /// The 16 bytes from `count` on keep the last `count` of another 16.
    // SAFETY: arrays have no padding.
    const KEEP_LAST: &[u8; 32] = unsafe { transmute(&[[0u8; 16], [0xff; 16]]) };
    /// Added to a byte, this sets its top bit if the byte is above 9.
    const ABOVE_NINE: i8 = i8::MAX - 9;

    // SAFETY: every x86-64 has SSE2.
    let eights = unsafe {
        let values = _mm_xor_si128(load(text, 0), _mm_set1_epi8(b'0' as i8));
        let digits = _mm_and_si128(values, load(KEEP_LAST, count));
        if _mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(ABOVE_NINE))) != 0 {
            return None;
        }
        let pairs = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
        let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
        let fours = _mm_packs_epi32(fours, fours);
        _mm_cvtsi128_si64(_mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000))) as u64
    };
    Some((eights & 0xffff_ffff) * 100_000_000 + (eights >> 32))
}
