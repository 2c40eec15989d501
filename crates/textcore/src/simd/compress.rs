//! Drops bytes by a mask.

#![allow(unsafe_code)]

use super::{BLOCK, Cpu, Lookahead, Mask, WORD, store, window};

/// Copies the bytes in `keep` to the front of `room`, and leaves anything in two blocks after them.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub fn compress(cpu: Cpu, bytes: &Lookahead, keep: Mask, room: &mut [u8]) {
    #[cfg(target_arch = "x86_64")]
    if cpu.has_avx2() {
        use std::arch::x86_64::*;

        // One shuffle packs the kept bytes of a word, and the words are stored end to end.
        for i in 0..BLOCK / WORD {
            let at = i * WORD;
            let word = i64::from_le_bytes(*window(bytes, at));
            let order = KEPT_POSITIONS[usize::from((keep.0 >> at) as u8)];
            // SAFETY: `cpu` proves AVX2, which includes this shuffle.
            let packed = unsafe {
                _mm_cvtsi128_si64(_mm_shuffle_epi8(
                    _mm_cvtsi64_si128(word),
                    _mm_cvtsi64_si128(order),
                ))
            };
            store(room, (keep & Mask::before(at)).count(), &packed.to_le_bytes());
        }
        return;
    }
    // Each run is moved by a copy of a whole block, whose excess the next overwrites. A fixed
    // number of runs in each round spares most mispredicted branches.
    const ROUND: usize = 4;
    let mut starts = keep & !keep.successors(false);
    let mut ends = !keep & keep.successors(false);
    let mut len = 0;
    while !starts.is_empty() {
        for _ in 0..ROUND {
            let start = starts.pop_first();
            store(room, len, window::<BLOCK>(bytes, start));
            len += ends.pop_first() - start;
        }
    }
}

/// For each mask of eight bits, their positions, one in each byte: `.1.11...` gives 1, 3, 4.
#[cfg(target_arch = "x86_64")]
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

#[cfg(test)]
mod tests {
    use super::compress;
    use crate::simd::{BLOCK, Cpu, sample_masks, window};

    #[test]
    fn each_back_end_equals_the_plain_loop() {
        let bytes: Vec<u8> = (100..).take(2 * BLOCK).collect();
        for cpu in [false, true].map(Cpu::detect_if) {
            for keep in sample_masks() {
                let mut room = [0; 2 * BLOCK];
                compress(cpu, window(&bytes, 0), keep, &mut room);
                let kept = (0..BLOCK).filter(|&i| keep.has(i)).map(|i| bytes[i]);
                assert!(room[..keep.count()].iter().copied().eq(kept));
            }
        }
    }
}
