//! The operations of a back end, for any CPU.

use crate::simd::block::{BLOCK, Lookahead, WORD, store, window};
use crate::simd::mask::Mask;
use std::cell::Cell;

/// The mask of the `flags` that are 0xff. The others are 0.
///
/// ```text
/// flags     ff 00 ff ff 00 00 00 ff
/// own bits  01 00 04 08 00 00 00 80   byte k keeps its bit k
/// product   01 01 05 0d 0d 0d 0d 8d   times 01 01 .. 01, so the last byte is the sum of all
/// ```
#[inline(always)]
pub fn gather(flags: &[u8; BLOCK]) -> Mask {
    let mut mask = 0;
    for i in 0..BLOCK / WORD {
        let at = i * WORD;
        let own_bits = u64::from_le_bytes(*window(flags, at)) & 0x8040_2010_0804_0201;
        mask |= own_bits.wrapping_mul(0x0101_0101_0101_0101) >> 56 << at;
    }
    Mask(mask)
}

/// Moves each run of kept bytes with one copy of a whole block, whose excess the next overwrites.
#[inline(always)]
pub fn compress(bytes: &Lookahead, keep: Mask, room: &[Cell<u8>; 2 * BLOCK]) {
    // A fixed number of runs in each round spares most mispredicted branches.
    const ROUND: usize = 4;
    let mut starts = keep & !keep.successors(false);
    let mut ends = !keep & keep.successors(false);
    let mut len = 0;
    while !starts.is_empty() {
        for _ in 0..ROUND {
            let start = starts.pop_first();
            store(room, len, window::<_, BLOCK>(bytes, start));
            len += ends.pop_first() - start;
        }
    }
}
