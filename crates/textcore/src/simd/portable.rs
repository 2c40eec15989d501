//! The operations of `sse2` for other CPUs. On x86-64 only the tests use them.

use super::{BLOCK, WORD, window};

/// The mask of the `flags` that are 0xff. The others are 0.
///
/// ```text
/// flags     ff 00 ff ff 00 00 00 ff
/// own bits  01 00 04 08 00 00 00 80   byte k keeps its bit k
/// product   01 01 05 0d 0d 0d 0d 8d   times 01 01 .. 01, so the last byte is the sum of all
/// ```
#[inline(always)]
pub fn gather(flags: &[u8; BLOCK]) -> u64 {
    (0..BLOCK / WORD).fold(0, |mask, i| {
        let own_bits = u64::from_le_bytes(*window(flags, i * WORD)) & 0x8040_2010_0804_0201;
        mask | own_bits.wrapping_mul(0x0101_0101_0101_0101) >> 56 << (i * WORD)
    })
}

/// The value of the last `count` bytes of `text`, if they are all digits.
#[inline]
pub fn parse_sixteen(text: &[u8; 16], count: usize) -> Option<u64> {
    let digit = |byte: u8| char::from(byte).to_digit(10).map(u64::from);
    text[16 - count..].iter().try_fold(0, |number, &byte| Some(10 * number + digit(byte)?))
}

#[cfg(test)]
mod tests {
    use crate::simd;

    #[test]
    fn both_gathers_equal_the_plain_loop() {
        for mask in simd::sample_masks() {
            let flags: Vec<u8> = (0..simd::BLOCK).map(|i| 0xff * u8::from(mask.has(i))).collect();
            assert_eq!(super::gather(simd::window(&flags, 0)), mask.0);
            assert_eq!(simd::positions(|i| mask.has(i)), mask.0);
        }
    }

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
