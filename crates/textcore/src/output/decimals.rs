//! Floats with a fixed number of decimals.

use super::integer::spell;
use crate::{Output, Printable, Result};

/// A float, printed with a given number of decimals. The text is that of `{:.N}`, except
/// that a zero never has a sign.
///
/// ```
/// let printed = textcore::run_in_memory("", |_, o| o.print(textcore::Decimals(2.0 / 3.0, 4)))?;
/// assert_eq!(printed, b"0.6667");
/// # textcore::Result::<()>::Ok(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Decimals(pub f64, pub u16);

/// With more, a 1 and the decimals after it would not fit a `u64`.
const MOST_DECIMALS: u16 = 18;

impl Printable for Decimals {
    #[inline]
    fn print_to(&self, output: &mut Output) -> Result {
        let Decimals(value, decimals) = *self;
        let scale = 10u64.pow(decimals.min(MOST_DECIMALS).into());
        let (whole, fraction) = match round(value.abs(), scale) {
            Some(parts) if (1..=MOST_DECIMALS).contains(&decimals) => parts,
            _ => {
                let text = format!("{:.*}", decimals.into(), value);
                return output.write(without_sign_of_zero(&text));
            }
        };
        let is_negative = value.is_sign_negative() & (whole + fraction > 0);
        let mut writer = output.0.open();
        writer.integer(is_negative, whole, None)?;
        writer.write_with(|room| {
            // A leading 1 keeps the zeros of 0.05, as in `105`, and then gives way to the point.
            let len = spell(false, scale + fraction, None, room);
            room[0] = b'.';
            len
        })?;
        Ok(())
    }
}

fn without_sign_of_zero(number: &str) -> &str {
    let is_zero = |digits: &&str| digits.bytes().all(|byte| byte == b'0' || byte == b'.');
    number.strip_prefix('-').filter(is_zero).unwrap_or(number)
}

/// The whole part of `value`, and its fraction times `scale`, rounded to the nearest.
///
/// A float is an integer over a power of two, so this is exact. It leaves to std the exact ties,
/// whose rounding depends on the version of Rust, and all from 2^52 up, with infinity and NaN.
#[inline]
fn round(value: f64, scale: u64) -> Option<(u64, u64)> {
    const STORED_BITS: u64 = 52;
    /// With this in the exponent's field, the float is its mantissa itself.
    const EXPONENT_OF_ONE: u64 = 1023 + STORED_BITS;

    // `value` is `mantissa / 2^shift`. That is not so for zero and the subnormals, nor where the
    // shift is capped, but all those are far too small to round to anything but 0.
    let (bits, implied_bit) = (value.to_bits(), 1 << STORED_BITS);
    let mantissa = u128::from(bits % implied_bit + implied_bit);
    let shift = EXPONENT_OF_ONE.checked_sub(1 + (bits >> STORED_BITS))?.min(126) + 1;
    let below_one = (1 << shift) - 1;

    let scaled = (mantissa & below_one) * u128::from(scale);
    let half = 1 << (shift - 1);
    if scaled & below_one == half {
        return None;
    }
    let (whole, fraction) = ((mantissa >> shift) as u64, ((scaled + half) >> shift) as u64);
    Some(if fraction == scale { (whole + 1, 0) } else { (whole, fraction) })
}

#[cfg(test)]
mod tests {
    use super::round;

    /// std prints the same text, so no test of the output can tell which of the two did the work.
    #[test]
    fn only_ties_and_huge_values_are_left_to_std() {
        assert_eq!(round(2.5625, 100), Some((2, 56)));
        assert_eq!(round(0.999, 100), Some((1, 0)));
        assert_eq!(round(0.125, 100), None);
        assert_eq!(round(1e16, 100), None);
    }
}
