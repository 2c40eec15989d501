//! Numbers and characters. Each has a function of its own, which `read!` calls where it sees the
//! name of the type. A bundle then needs no `Readable`, and none of the other types.

// Users never see these items, apart from the expansion of `read!`.
#![allow(missing_docs)]

use super::buffer::{Reader, Tail};
use super::tokens::{parse, parse_tail};
use crate::simd::{BLOCK, find, parse_sixteen, positions, window};
use crate::{Input, Result};
use std::{any::type_name, convert::TryFrom, str::FromStr};

#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
pub fn integer<T: TryFrom<i64> + TryFrom<u64> + FromStr>(input: &mut Input) -> Result<T> {
    // Given by its name, the function would be called through a shim that is not inlined.
    #[allow(clippy::redundant_closure)]
    input.reader.open().value(
        #[inline(always)]
        |tail, len| plain_integer(tail, len),
        Reader::token_end,
        type_name::<T>(),
        parse,
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
pub fn float(input: &mut Input) -> Result<f64> {
    input.reader.open().value(plain_float, Reader::token_end, "f64", parse)
}

#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
pub fn string(input: &mut Input) -> Result<String> {
    input.reader.open().value(parse_tail, Reader::token_end, "String", parse)
}

/// The next byte of a token that has been begun, or else the start of the next token.
#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
pub fn character(input: &mut Input) -> Result<char> {
    let reader = &mut *input.reader.open();
    if let [byte @ b'!'..=b'~', ..] = *reader.unread() {
        reader.consume(1);
        return Ok(byte.into());
    }
    let lone = |tail: &Tail, len| {
        Some(tail[BLOCK - 1].into()).filter(|it: &char| len == 1 && it.is_ascii())
    };
    reader.value(lone, Reader::character_end, "char", parse)
}

/// Adds characters until there are `count`, a whole run of printable ones at a time.
#[inline]
#[track_caller]
pub fn characters(input: &mut Input, values: &mut Vec<char>, count: usize) -> Result {
    while values.len() < count {
        {
            let reader = &mut *input.reader.open();
            // A row mostly starts after the line end of the one before.
            let start = usize::from(reader.unread().first() == Some(&b'\n'));
            let most = reader.unread().len().min((count - values.len()).saturating_add(start));
            let end = find(reader.padded(), start..most, |byte| !byte.is_ascii_graphic());
            if let run @ [_, ..] = &reader.unread()[start..end.unwrap_or(most)] {
                values.extend(run.iter().map(|&byte| char::from(byte)));
                reader.consume(end.unwrap_or(most));
                continue;
            }
        }
        values.push(character(input)?);
    }
    Ok(())
}

/// The integer that the last `len` bytes of `tail` spell, if it has the common form. std decides
/// the rest: `+1`, junk, overflow, and what is beyond 64 bits.
#[inline(always)]
pub fn plain_integer<T: TryFrom<i64> + TryFrom<u64>>(tail: &Tail, len: usize) -> Option<T> {
    let is_signed = T::try_from(-1i64).is_ok();
    let is_negative = is_signed && starts_with_minus(tail, len);
    let magnitude = match len.wrapping_sub(is_negative.into()) {
        count @ 1..=16 => parse_sixteen(window(tail, BLOCK - 16), count)?,
        count @ 17..=20 => parse_sixteen(window(tail, BLOCK - 32), count - 16)?
            .checked_mul(10u64.pow(16))?
            .checked_add(parse_sixteen(window(tail, BLOCK - 16), 16)?)?,
        _ => return None,
    };
    if !is_signed {
        return T::try_from(magnitude).ok();
    }
    // A product, since a branch on random signs would be mispredicted.
    T::try_from(i64::try_from(magnitude).ok()? * (1 - 2 * i64::from(is_negative))).ok()
}

/// The same for a float.
///
/// Up to 15 digits are an exact float, and so is the power of ten that they are over. A division
/// rounds to the nearest, so it gives what std does.
#[inline(always)]
pub fn plain_float(tail: &Tail, len: usize) -> Option<f64> {
    // The top bit stands for the last byte, so this counts the bytes after the last point.
    let decimals = positions(|i| tail[i] == b'.').leading_zeros() as usize;
    let is_negative = starts_with_minus(tail, len);
    let digits = len.wrapping_sub(1 + usize::from(is_negative));
    if !(1..digits).contains(&decimals) || digits > 15 {
        return parse_tail(tail, len);
    }
    // The whole part is among the 16 bytes before the point.
    let whole = parse_sixteen(window(tail, BLOCK - 17 - decimals), digits - decimals)?;
    let fraction = parse_sixteen(window(tail, BLOCK - 16), decimals)?;
    let scale = 10u64.pow(decimals as u32);
    let magnitude = (whole * scale + fraction) as f64 / scale as f64;
    // The top bit is the sign.
    Some(f64::from_bits(magnitude.to_bits() | u64::from(is_negative) << 63))
}

/// The remainder spares a bounds check. It changes only lengths that no plain number has.
#[inline(always)]
fn starts_with_minus(tail: &Tail, len: usize) -> bool {
    tail[BLOCK.wrapping_sub(len) % BLOCK] == b'-'
}

#[cfg(test)]
mod tests {
    use super::{parse_tail, plain_float, plain_integer};
    use crate::input::scan_short::scan_short;
    use crate::{Index1, Input};

    /// The slow paths give the same values, so no test of the results can tell which did the work.
    #[test]
    fn usual_text_takes_the_fast_paths() {
        let text = "-7 18446744073709551615\r\n 3 word -0.5\r\n04:57:-18, 2\n(1.5,-2) R1 0945\n";
        let text = text.to_string() + &"long".repeat(40) + "=5 a b\n";
        let input = Input::new(text.as_bytes());
        let reader = &mut *input.reader.open();
        reader.refill().unwrap();
        assert_eq!(reader.short_token(plain_integer), Some(-7));
        assert_eq!(reader.short_token(plain_integer), Some(u64::MAX));
        assert_eq!(reader.short_token(Index1::from_tail), Some(Index1(2)));
        assert_eq!(reader.short_token(parse_tail), Some("word".to_string()));
        assert_eq!(reader.short_token(plain_float), Some(-0.5));
        assert_eq!(scan_short(reader, "{}:{}:{}, {}"), Some([4, 57, -18, 2]));
        assert_eq!(scan_short(reader, "({},{})"), Some([1.5, -2.0]));
        assert_eq!(scan_short(reader, "{}{} {2}{2}"), Some(('R', 1, 9, 45)));
        assert_eq!(scan_short(reader, "{}={} {}"), Some(("long".repeat(40), 5, 'a')));
    }
}
