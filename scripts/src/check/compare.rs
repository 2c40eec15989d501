//! Holds an output against an answer.

use crate::judges::Layout;
use crate::samples::encoding::decode;
use crate::settings::{Settings, Tolerance};
use std::borrow::Cow;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
}

/// The offsets at which the answer and the output first differ.
#[derive(Clone, Copy)]
pub struct Mismatch {
    pub expected: usize,
    pub actual: usize,
}

/// Blanks, and the token after them. The last piece of a text has no token.
struct Piece<'a> {
    start: usize,
    blanks: &'a [u8],
    token: &'a [u8],
}

impl Comparison {
    pub fn of(settings: &Settings) -> Comparison {
        Comparison {
            layout: settings.compare(),
            ignore_case: settings.ignore_case,
            tolerance: settings.tolerance,
        }
    }

    /// Whether the output is right, however the answer was saved.
    pub fn accepts(self, answer_file: &[u8], actual: &[u8]) -> bool {
        // A program may also mean to print what looks like a way of saving.
        let is_right = |expected: &[u8]| self.mismatch(expected, actual).is_none();
        is_right(answer_file)
            || readings(answer_file)
                .iter()
                .any(|reading| **reading != *answer_file && is_right(reading))
    }

    /// Where the texts first differ in a way that counts.
    pub fn mismatch(self, expected: &[u8], actual: &[u8]) -> Option<Mismatch> {
        if expected == actual {
            return None;
        }
        for (theirs, ours) in Comparison::pieces(expected).zip(Comparison::pieces(actual)) {
            let (expected, actual) =
                (theirs.start + theirs.blanks.len(), ours.start + ours.blanks.len());
            let is_at_end = theirs.token.is_empty() && ours.token.is_empty();
            if !self.blanks_match(&theirs, &ours, is_at_end) {
                let shared = common_prefix(theirs.blanks, ours.blanks);
                return Some(Mismatch {
                    expected: theirs.start + shared,
                    actual: ours.start + shared,
                });
            } else if !self.tokens_match(theirs.token, ours.token) {
                let shared = common_prefix(theirs.token, ours.token);
                return Some(Mismatch { expected: expected + shared, actual: actual + shared });
            }
        }
        None
    }

    fn pieces(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
        let mut next = Some(0);
        std::iter::from_fn(move || {
            let start = next?;
            let (blanks, rest) = text[start..]
                .split_at(text[start..].iter().take_while(|byte| is_blank(byte)).count());
            let token = &rest[..rest.iter().position(is_blank).unwrap_or(rest.len())];
            next = (!token.is_empty()).then_some(start + blanks.len() + token.len());
            Some(Piece { start, blanks, token })
        })
    }

    fn blanks_match(self, expected: &Piece, actual: &Piece, is_at_end: bool) -> bool {
        let [theirs, ours] =
            [expected, actual].map(|piece| piece.blanks.split(|&byte| byte == b'\n'));
        match self.layout {
            Layout::Tokens | Layout::Any => true,
            // Blank lines at the very end never count, and a text may be nothing but those.
            Layout::Exact if is_at_end => expected.start == 0 || theirs.take(1).eq(ours.take(1)),
            Layout::Exact => expected.blanks == actual.blanks,
            Layout::Lines if is_at_end => true,
            Layout::Lines => {
                theirs.clone().count() == ours.clone().count()
                    && theirs.rev().take(1).eq(ours.rev().take(1))
            }
        }
    }

    fn tokens_match(self, expected: &[u8], actual: &[u8]) -> bool {
        if expected == actual || self.ignore_case && expected.eq_ignore_ascii_case(actual) {
            return true;
        }
        let Some(Tolerance(epsilon)) = self.tolerance else { return false };
        let (Some(expected), Some(actual)) = (number(expected), number(actual)) else {
            return false;
        };
        let error = (actual - expected).abs();
        error <= epsilon || error <= epsilon * expected.abs()
    }
}

/// What separates tokens in every comparison. As at Kattis, that includes the vertical tab.
pub fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The value of a token that is a finite decimal number.
pub fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// An answer file in UTF-8, then also with LF for each line end, and then also with plain spaces.
pub fn readings(file: &[u8]) -> [Cow<'_, [u8]>; 3] {
    let decoded = decode(file);
    let with_lf = replace(replace(decoded.clone(), b"\r\n", b'\n'), b"\r", b'\n');
    let with_spaces = replace(with_lf.clone(), "\u{a0}".as_bytes(), b' ');
    [decoded, with_lf, with_spaces]
}

fn replace<'a>(text: Cow<'a, [u8]>, from: &[u8], to: u8) -> Cow<'a, [u8]> {
    if !text.contains(&from[0]) {
        return text;
    }
    let (mut result, mut rest) = (Vec::with_capacity(text.len()), &text[..]);
    while let Some((&first, after_first)) = rest.split_first() {
        let after_match = rest.strip_prefix(from);
        result.push(if after_match.is_some() { to } else { first });
        rest = after_match.unwrap_or(after_first);
    }
    result.into()
}

#[cfg(test)]
mod tests {
    use super::Comparison;
    use crate::judges::Layout;
    use crate::settings::Tolerance;

    #[test]
    fn each_layout_ignores_more_spacing() {
        for (answer, output, verdicts) in [
            ("a b\n", "a b\n\n \n", [true, true, true]),
            (" \n", "", [true, true, true]),
            ("a \nb\t\n", "a\nb", [false, true, true]),
            ("a\nb\n", "a\r\nb\r\n", [false, true, true]),
            ("a\n b\n", "a\nb\n", [false, false, true]),
            ("a b\n", "a\nb\n", [false, false, true]),
            ("a\n\nb\n", "a\nb\n", [false, false, true]),
            ("a\n", "a\nb\n", [false, false, false]),
            ("a b\n", "a\x0bb\n", [false, false, true]),
        ] {
            let accepts = |layout| {
                Comparison { layout, ..Comparison::default() }
                    .accepts(answer.as_bytes(), output.as_bytes())
            };
            assert_eq!(
                [Layout::Exact, Layout::Lines, Layout::Tokens].map(accepts),
                verdicts,
                "{answer:?} {output:?}"
            );
        }
    }

    #[test]
    fn numbers_match_within_the_tolerance_and_other_tokens_as_text() {
        let comparison = Comparison {
            layout: Layout::Tokens,
            ignore_case: true,
            tolerance: Some(Tolerance(1e-3)),
        };
        for (answer, output, is_right) in [
            ("0 x", "0.0009\x0bX", true),
            ("1000", "1.0009e3", true),
            ("1000", "1001.1", false),
            ("0", "-0.0011", false),
            ("1", "nan", false),
            ("1e308", "inf", false),
            ("inf", "1e999", false),
            ("nan", "NaN", true),
            ("1", "1x", false),
            ("\u{f3}", "\u{d3}", false),
        ] {
            assert_eq!(
                comparison.accepts(answer.as_bytes(), output.as_bytes()),
                is_right,
                "{answer:?} {output:?}"
            );
        }
    }
}
