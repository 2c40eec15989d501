//! Decimal digits, a word or a vector at a time. The first digit is in the lowest byte.

use crate::simd::block::{WORD, repeated, window};

/// The first number that has more than eight digits.
pub const EIGHT_DIGITS: u64 = 100_000_000;

/// Added to a byte, this sets its top bit if the byte is above 9.
const ABOVE_NINE: u8 = 0x80 - 10;

/// A window of this, moved `count` to the right, keeps the last `count` of 16 bytes.
const KEEP_LAST: &[u8; 32] = &{
    let mut bytes = [0; 32];
    let mut i = 16;
    while i < 32 {
        bytes[i] = 0xff;
        i += 1;
    }
    bytes
};

/// The value of the last `count` bytes of `text`, if they are all digits.
#[inline(always)]
pub fn parse_eight(text: &[u8; WORD], count: usize) -> Option<u64> {
    let keep = u64::from_le_bytes(*window(KEEP_LAST, WORD + count));
    let digits = (u64::from_le_bytes(*text) ^ repeated(b'0')) & keep;
    if has_non_digit(digits) { None } else { Some(join(digits)) }
}

/// Whether any byte is above 9.
///
/// ```text
/// digits        00 09 0a 90
/// + ABOVE_NINE  76 7f 80 06
/// either's top  00 00 80 80
/// ```
#[inline(always)]
fn has_non_digit(digits: u64) -> bool {
    (digits | digits.wrapping_add(repeated(ABOVE_NINE))) & repeated(0x80) != 0
}

/// The number that eight digits spell. Each step joins neighbours, in all lanes at once.
///
/// ```text
/// digits  1 2 3 4 5 6 7 8
/// pairs   12  34  56  78
/// fours   1234    5678
/// ```
#[inline(always)]
fn join(digits: u64) -> u64 {
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    (fours & 0xffff) * 10_000 + (fours >> 32)
}

/// As [`parse_eight`], for twice as many.
#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub fn parse_sixteen(text: &[u8; 16], count: usize) -> Option<u64> {
    let high = parse_eight(window(text, 0), count.saturating_sub(WORD))?;
    Some(high * EIGHT_DIGITS + parse_eight(window(text, WORD), count.min(WORD))?)
}

/// As [`parse_eight`], for twice as many, with the same steps in one vector.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
pub fn parse_sixteen(text: &[u8; 16], count: usize) -> Option<u64> {
    use std::arch::x86_64::{
        __m128i, _mm_adds_epu8, _mm_and_si128, _mm_cvtsi128_si64, _mm_madd_epi16,
        _mm_movemask_epi8, _mm_mullo_epi16, _mm_packs_epi32, _mm_set1_epi8, _mm_set1_epi16,
        _mm_set1_epi32, _mm_srli_epi16, _mm_xor_si128,
    };
    use std::mem::transmute;

    // SAFETY: every x86-64 has SSE2, and any 16 bytes are a valid vector.
    let eights = unsafe {
        let text = transmute::<[u8; 16], __m128i>(*text);
        let keep = transmute::<[u8; 16], __m128i>(*window(KEEP_LAST, count));
        let digits = _mm_and_si128(_mm_xor_si128(text, _mm_set1_epi8(b'0' as i8)), keep);
        if _mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(ABOVE_NINE as i8))) != 0 {
            return None;
        }
        let pairs = _mm_srli_epi16(_mm_mullo_epi16(digits, _mm_set1_epi16(10 << 8 | 1)), 8);
        let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
        let fours = _mm_packs_epi32(fours, fours);
        _mm_cvtsi128_si64(_mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000))) as u64
    };
    Some((eights & 0xffff_ffff) * EIGHT_DIGITS + (eights >> 32))
}

/// The eight digits of a number below [`EIGHT_DIGITS`], as text.
#[inline(always)]
pub fn spell_eight(number: u64) -> u64 {
    let four = |number: u32| u64::from(FOUR_DIGITS[number as usize]);
    four(number as u32 / 10_000) | four(number as u32 % 10_000) << 32
}

/// The text of each number from `0000` to `9999`.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [u32::from_le_bytes(*b"0000"); 10_000];
    let mut number = 1;
    while number < 10_000 {
        // The text of a tenth of the number moves up to make room for the last digit.
        table[number] = table[number / 10] >> 8 | (b'0' as u32 + number as u32 % 10) << 24;
        number += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::{EIGHT_DIGITS, parse_eight, parse_sixteen, spell_eight};
    use crate::simd::{block::window, sample_masks};

    fn by_loop(text: &[u8]) -> Option<u64> {
        let digit = |byte: u8| char::from(byte).to_digit(10).map(u64::from);
        text.iter().try_fold(0, |number, &byte| Some(10 * number + digit(byte)?))
    }

    #[test]
    fn parsing_equals_the_plain_loop_with_any_byte_anywhere() {
        for (position, byte) in (0..16).flat_map(|i| (0..=255).map(move |byte| (i, byte))) {
            let mut text = *b"9876543210999017";
            text[position] = byte;
            for count in 0..=16 {
                let expected = by_loop(&text[16 - count..]);
                assert_eq!(parse_sixteen(&text, count), expected);
                assert!(count > 8 || parse_eight(window(&text, 8), count) == expected);
            }
        }
    }

    #[test]
    fn spelling_equals_formatting() {
        let every_four_in_both_lanes = (0..10_000).map(|four| four * 10_001);
        let others = sample_masks().map(|mask| mask.0 % EIGHT_DIGITS);
        for number in every_four_in_both_lanes.chain(others) {
            let text = spell_eight(number).to_le_bytes();
            assert_eq!(text, format!("{:08}", number).as_bytes());
        }
    }
}
