//! Integers in decimal.

use super::buffer::{Room, Writer};
use crate::simd::store;

/// The first number that has more than eight digits.
const GROUP: u64 = 100_000_000;

/// The text of each number from `0000` to `9999`, with the first digit in the lowest byte.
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

impl Writer<'_> {
    #[inline]
    pub fn integer(
        &mut self,
        is_negative: bool,
        magnitude: u64,
        end: Option<u8>,
    ) -> std::io::Result<()> {
        self.write_with(
            #[inline(always)]
            |room| spell(is_negative, magnitude, end, room),
        )
    }
}

/// Stores a number and the byte at its `end`, if there is one. Returns their length.
#[inline(always)]
pub fn spell(is_negative: bool, magnitude: u64, end: Option<u8>, room: &mut Room) -> usize {
    // The digits of a positive number overwrite this, which spares a branch.
    room[0] = b'-';
    let (room, after) = (&mut room[is_negative.into()..], end.unwrap_or(0));
    let (high, low) = (magnitude / GROUP, magnitude % GROUP);
    let digits = if magnitude < GROUP {
        store_groups([magnitude], after, room)
    } else if high < GROUP {
        store_groups([high, low], after, room)
    } else {
        store_groups([high / GROUP, high % GROUP, low], after, room)
    };
    usize::from(is_negative) + digits + usize::from(end.is_some())
}

/// Stores groups of eight digits without their leading zeros, and then the byte `after` them.
/// Returns the number of digits.
///
/// The text moves up in registers. A store whose address waited for the number of zeros would hold
/// up the reading of the next number.
///
/// ```text
/// groups  00000123 45678901 ↵
/// stored  12345678 901↵
/// ```
#[inline(always)]
fn store_groups<const N: usize>(groups: [u64; N], after: u8, room: &mut [u8]) -> usize {
    const LAST_DIGIT: u64 = 1 << 56;
    let text = |i| groups.get(i).map_or(after.into(), |&group| eight_digits(group));
    let zeros = (text(0) ^ u64::from_le_bytes(*b"00000000") | LAST_DIGIT).trailing_zeros() / 8;
    for i in 0..N {
        let pair = u128::from(text(i)) | u128::from(text(i + 1)) << 64;
        store(room, 8 * i, &((pair >> (8 * zeros)) as u64).to_le_bytes());
    }
    room[8 * N] = after;
    8 * N - zeros as usize
}

#[inline(always)]
fn eight_digits(group: u64) -> u64 {
    let four = |number: u32| u64::from(FOUR_DIGITS[number as usize]);
    four(group as u32 / 10_000) | four(group as u32 % 10_000) << 32
}

#[cfg(test)]
mod tests {
    use super::{GROUP, eight_digits};
    use crate::simd::sample_masks;

    #[test]
    fn spelling_equals_formatting() {
        let every_four_in_both_lanes = (0..10_000).map(|four| four * 10_001);
        let others = sample_masks().map(|mask| mask.0 % GROUP);
        for number in every_four_in_both_lanes.chain(others) {
            assert_eq!(eight_digits(number).to_le_bytes(), format!("{:08}", number).as_bytes());
        }
    }
}
