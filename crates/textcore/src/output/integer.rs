//! Integers in decimal.

use crate::error::Result;
use crate::integer::Integer;
use crate::output::buffer::Room;
use crate::output::stream::Output;
use crate::simd::block::{WORD, repeated, store};
use crate::simd::digits::{EIGHT_DIGITS, spell_eight};
use std::convert::TryInto;

impl Output<'_> {
    /// Writes an integer in decimal, faster than `write!` does.
    ///
    /// ```
    /// let printed = textcore::run_in_memory("", |_, output| output.write_int(-42))?;
    /// assert_eq!(printed, b"-42");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    #[inline(always)]
    pub fn write_int(&mut self, value: impl Integer) -> Result {
        match TryInto::<i64>::try_into(value) {
            Ok(number) => Ok(self.buffer().write_with(|room| store_number(number, room))?),
            Err(_) => write!(self, "{}", value),
        }
    }
}

/// Stores the sign and then groups of eight digits, and gives the length.
#[inline(always)]
fn store_number(number: i64, room: &Room) -> usize {
    // The digits of a positive number overwrite this, which spares a branch.
    room[0].set(b'-');
    let start = usize::from(number < 0);
    let magnitude = number.unsigned_abs();
    if magnitude < EIGHT_DIGITS {
        return store_first_group(magnitude, room, start);
    }
    let high = magnitude / EIGHT_DIGITS;
    let high_end = if high < EIGHT_DIGITS {
        store_first_group(high, room, start)
    } else {
        store_group(high % EIGHT_DIGITS, room, store_first_group(high / EIGHT_DIGITS, room, start))
    };
    store_group(magnitude % EIGHT_DIGITS, room, high_end)
}

/// Stores eight digits at `at`, and gives their end.
#[inline(always)]
fn store_group(group: u64, room: &Room, at: usize) -> usize {
    store(room, at, &spell_eight(group).to_le_bytes());
    at + WORD
}

/// The same without leading zeros, which are the lowest bytes and are shifted out.
#[inline(always)]
fn store_first_group(group: u64, room: &Room, at: usize) -> usize {
    const LAST_DIGIT: u64 = 1 << 56;
    let text = spell_eight(group);
    let zeros = (text ^ repeated(b'0') | LAST_DIGIT).trailing_zeros() as usize / 8;
    store(room, at, &(text >> (8 * zeros)).to_le_bytes());
    at + WORD - zeros
}
