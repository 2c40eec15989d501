//! The fast path of `scan`, for integers between text that is exactly as in the pattern. The
//! [`Scanner`](super::scanner::Scanner) decides all that this refuses.
//!
//! ```text
//! pattern  {}:{}, {}
//! text     ↵12:-5, 678↵
//! ends     1..11.11...1   a field ends at the first of them after its own first byte
//! ```

use super::buffer::Reader;
use super::field::Field;
use super::fields::{Cutter, Fields, Step};
use crate::simd::{BLOCK, is_separator, positions, window};

struct Short<'a> {
    /// The block of unread text, after a block of what came before it.
    text: &'a [u8; 2 * BLOCK],
    /// The positions in that block at which no digit stands.
    ends: u64,
    /// The position in that block up to which the text has been matched.
    at: usize,
    /// The part of the pattern that has not been matched.
    rest: &'a [u8],
}

#[inline(always)]
pub fn scan_short<T: Fields>(reader: &mut Reader, pattern: &str) -> Option<T> {
    let text: &[u8; 2 * BLOCK] = window(reader.surrounded(), 0);
    let block = &text[BLOCK..];
    // The text must start within three bytes, as it does after a CRLF.
    let at = block[..3].iter().position(|&byte| !is_separator(byte))?;
    let ends = positions(|i| !block[i].is_ascii_digit());
    let mut short = Short { text, ends, at, rest: pattern.as_bytes() };
    let values = T::cut_by(&mut short).ok()?;
    short.literals()?;
    // Every rule for the end of a pattern is met where a token ends.
    let (last, next) = (text[BLOCK + short.at - 1], *reader.unread().get(short.at)?);
    if !short.rest.is_empty() || is_separator(last) || !is_separator(next) {
        return None;
    }
    // rustc 1.56 would take `short.at` in the call for a borrow of `reader` that still lasts.
    let scanned = short.at;
    reader.consume(scanned);
    Some(values)
}

impl Short<'_> {
    #[inline(always)]
    fn literals(&mut self) -> Option<()> {
        while let Some((literal, rest)) = self.rest.split_first().filter(|it| *it.0 != b'{') {
            self.text.get(BLOCK + self.at).filter(|&byte| byte == literal)?;
            self.at += 1;
            self.rest = rest;
        }
        Some(())
    }

    #[inline(always)]
    fn integer<T: Field>(&mut self) -> Option<T> {
        self.literals()?;
        // A width, or a field directly after this one, is left to the slow path.
        self.rest = self.rest.strip_prefix(b"{}").filter(|rest| !rest.starts_with(b"{"))?;
        let len = 1 + self.ends.checked_shr(self.at as u32 + 1)?.trailing_zeros() as usize;
        self.at = Some(self.at + len).filter(|&end| end < BLOCK)?;
        T::from_digits(window(self.text, self.at), len)
    }
}

impl Cutter for Short<'_> {
    #[inline(always)]
    fn field<T: Field>(&mut self) -> Step<T> {
        self.integer().ok_or(None)
    }
}
