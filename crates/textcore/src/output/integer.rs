//! Integers in decimal.

use super::buffer::Room;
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

/// Stores the sign and then groups of eight digits, and returns the length.
#[inline(always)]
pub fn spell(is_negative: bool, magnitude: u64, room: &mut Room) -> usize {
    // The digits of a positive number overwrite this, which spares a branch.
    room[0] = b'-';
    let start = usize::from(is_negative);
    if magnitude < GROUP {
        return store_first_group(room, start, magnitude);
    }
    let high = magnitude / GROUP;
    let high_end = if high < GROUP {
        store_first_group(room, start, high)
    } else {
        let highest_end = store_first_group(room, start, high / GROUP);
        store(room, highest_end, &eight_digits(high % GROUP).to_le_bytes())
    };
    store(room, high_end, &eight_digits(magnitude % GROUP).to_le_bytes())
}

/// Stores a group without its leading zeros, which are the lowest bytes, and returns its end.
fn store_first_group(room: &mut Room, at: usize, group: u64) -> usize {
    const LAST_DIGIT: u64 = 1 << 56;
    let text = eight_digits(group);
    let zeros = (text ^ u64::from_le_bytes(*b"00000000") | LAST_DIGIT).trailing_zeros() / 8;
    store(room, at, &(text >> (8 * zeros)).to_le_bytes()) - zeros as usize
}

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
