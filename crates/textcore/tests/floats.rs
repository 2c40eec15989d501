//! Floats equal those of std: bit for bit when read, and digit for digit when printed.

mod support;

use proptest::prelude::*;
use support::{read_everywhere, seeded};
use textcore::{Decimals, run_in_memory};

fn assert_prints_as_std(value: f64, decimals: u16) {
    let printed = run_in_memory("", |_, output| output.print(Decimals(value, decimals))).unwrap();
    let format = |value| format!("{:.*}", usize::from(decimals), value);
    let is_zero = format(value).parse() == Ok(0.0);
    let expected = format(if is_zero { 0.0 } else { value });
    assert_eq!(String::from_utf8(printed).unwrap(), expected, "{value:e}");
}

fn assert_reads_as_std(token: &str) {
    let double = token.parse().ok().map(f64::to_bits);
    assert_eq!(read_everywhere(token, |it| it.read().map(f64::to_bits)).ok(), double, "{token}");
    let scanned = read_everywhere(token, |input| input.scan("{}").map(f64::to_bits));
    assert_eq!(scanned.ok(), double, "{token}");
    let declared = read_everywhere(token, |input| Ok(textcore::read!(from input, f64).to_bits()));
    assert_eq!(declared.ok(), double, "{token}");
    let single = token.parse().ok().map(f32::to_bits);
    assert_eq!(read_everywhere(token, |it| it.read().map(f32::to_bits)).ok(), single, "{token}");
}

#[test]
fn ties_zeros_subnormals_and_huge_values() {
    let ties = [0.5, 1.5, 2.5, 0.125, 0.375, 0.0625];
    let carries = [0.95, 0.999_999_999_999_999_9, 9.9999];
    let tiny = [0.0, 5e-324, f64::MIN_POSITIVE, 1e-23, 5e-19];
    let huge = [2f64.powi(52), 2f64.powi(64), 1e300, f64::MAX, f64::INFINITY, f64::NAN];
    for edge in [&ties[..], &carries, &tiny, &huge].concat() {
        let bits = edge.to_bits();
        for magnitude in [bits.saturating_sub(1), bits, bits + 1].map(f64::from_bits) {
            for value in [magnitude, -magnitude] {
                (0..=21).for_each(|decimals| assert_prints_as_std(value, decimals));
                assert_reads_as_std(&format!("{value}"));
                assert_reads_as_std(&format!("{value:e}"));
            }
        }
    }
}

#[test]
fn the_sum_of_no_floats_has_no_sign() {
    let nothing = Decimals(std::iter::empty::<f64>().sum(), 2);
    let printed = run_in_memory("", |_, output| output.print((nothing, Decimals(-0.4, 0))));
    assert_eq!(printed.unwrap(), b"0.00 0");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_value_prints_as_std(mantissa: i64, shift in 0..140, short: i16, decimals in 0..20u16) {
        assert_prints_as_std(mantissa as f64 / 2f64.powi(shift), decimals);
        // These have few bits, so many of them are ties.
        assert_prints_as_std(f64::from(short) / 2f64.powi(shift % 20), decimals);
    }

    #[test]
    fn any_token_reads_as_std(sign in 0..3usize, whole: u32, fraction: u64, exponent in -400..400i32) {
        let sign = ["", "-", "+"][sign];
        assert_reads_as_std(&format!("{sign}{whole}.{fraction}"));
        // These have up to 17 digits, on both sides of the most that the fast path takes.
        let decimals = 1 + exponent.unsigned_abs() as usize % 8;
        let short = &format!("{fraction:08}")[..decimals];
        assert_reads_as_std(&format!("{sign}{}.{short}", whole >> (fraction % 32)));
        assert_reads_as_std(&format!("{sign}.{fraction}e{exponent}"));
        assert_reads_as_std(&format!("{whole}{sign}{exponent}"));
    }
}
