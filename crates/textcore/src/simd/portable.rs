//! The operations of a back end, for any CPU.

use super::{BLOCK, Lookahead, Mask, WORD, store, window};

/// The mask of the `flags` that are 0xff. The others are 0.
///
/// ```text
/// flags     ff 00 ff ff 00 00 00 ff
/// own bits  01 00 04 08 00 00 00 80   byte k keeps its bit k
/// product   01 01 05 0d 0d 0d 0d 8d   times 01 01 .. 01, so the last byte is the sum of all
/// ```
#[inline(always)]
pub fn gather(flags: &[u8; BLOCK]) -> u64 {
    let mut mask = 0;
    for i in 0..BLOCK / WORD {
        let at = i * WORD;
        let own_bits = u64::from_le_bytes(*window(flags, at)) & 0x8040_2010_0804_0201;
        mask |= own_bits.wrapping_mul(0x0101_0101_0101_0101) >> 56 << at;
    }
    mask
}

/// Moves each run of kept bytes with one copy of a whole block, whose excess the next overwrites.
#[inline(always)]
pub fn compress(bytes: &Lookahead, keep: Mask, room: &mut [u8]) {
    // A fixed number of runs in each round spares most mispredicted branches.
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

/// The value of the last `count` bytes of `text`, if they are all digits.
#[cfg_attr(target_arch = "x86_64", allow(dead_code))]
#[inline]
pub fn parse_sixteen(text: &[u8; 16], count: usize) -> Option<u64> {
    let digit = |byte: u8| char::from(byte).to_digit(10).map(u64::from);
    text[16 - count..].iter().try_fold(0, |number, &byte| Some(10 * number + digit(byte)?))
}

#[cfg(test)]
mod tests {
    use crate::simd;

    #[test]
    fn both_parsers_equal_std_with_any_byte_anywhere() {
        for (position, byte) in (0..16).flat_map(|i| (0..=255).map(move |byte| (i, byte))) {
            let mut text = *b"9876543210999017";
            text[position] = byte;
            for count in 1..=16 {
                // The zero in front keeps std from taking a sign.
                let token = format!("0{}", String::from_utf8_lossy(&text[16 - count..]));
                assert_eq!(super::parse_sixteen(&text, count), token.parse().ok());
                assert_eq!(simd::parse_sixteen(&text, count), token.parse().ok());
            }
        }
    }
}
