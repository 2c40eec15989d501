//! The fast path of `scan`, for text that is in the buffer, and that has just the pattern's blanks.
//! The [`Scanner`](super::scanner::Scanner) decides all that this refuses.
//!
//! ```text
//! pattern  {}:{}, {}
//! text     ↵12:-5, 678↵
//! ends     1..11.11...1   a number ends at the first of them after its own first byte
//! ```

use super::buffer::{NO_BREAK_SPACE, Reader};
use super::field::{Field, Syntax};
use super::fields::{Cutter, Fields, Step};
use crate::simd::{BLOCK, find, is_line_end, is_separator, positions, window};

struct Short<'a> {
    /// The unread text, after a block of what came before it. All positions count from its start.
    text: &'a [u8],
    end: usize,
    /// The position up to which the text has been matched.
    at: usize,
    /// Bit `i` says that no digit stands at position `scanned + i`.
    ends: u64,
    scanned: usize,
    /// The part of the pattern that has not been matched.
    rest: &'a [u8],
}

#[inline(always)]
pub fn scan_short<T: Fields>(reader: &mut Reader, pattern: &str) -> Option<T> {
    let (text, end) = (reader.surrounded(), BLOCK + reader.unread().len());
    // The text must start within three bytes, as it does after a CRLF.
    let at = BLOCK + text[BLOCK..][..3].iter().position(|&byte| !is_separator(byte))?;
    let mut short = Short { text, end, at, ends: 0, scanned: at, rest: pattern.as_bytes() };
    let values = T::cut_by(&mut short).ok()?;
    short.literals()?;
    // Every rule for the end of a pattern is met where a token ends.
    let at = short.at;
    if !short.rest.is_empty() || at >= end || is_separator(text[at - 1]) || !is_separator(text[at])
    {
        return None;
    }
    reader.consume(at - BLOCK);
    Some(values)
}

impl Short<'_> {
    #[inline(always)]
    fn literals(&mut self) -> Option<()> {
        while let Some((literal, rest)) = self.rest.split_first().filter(|it| *it.0 != b'{') {
            self.text.get(self.at).filter(|&byte| byte == literal)?;
            self.at += 1;
            self.rest = rest;
        }
        Some(())
    }

    #[inline(always)]
    fn value<T: Field>(&mut self) -> Option<T> {
        self.literals()?;
        let start = Some(self.at).filter(|&start| start < self.end)?;
        let (end, rest) = match (self.rest, T::SYNTAX) {
            ([_, width @ b'1'..=b'9', b'}', rest @ ..], Syntax::Integer) => {
                (start + usize::from(width - b'0'), rest)
            }
            ([_, b'}', rest @ ..], syntax) => (self.field_end(syntax, rest.first())?, rest),
            _ => return None,
        };
        self.at = Some(end).filter(|&end| end < self.end)?;
        self.rest = rest;
        let value = T::from_tail(window(self.text, end - BLOCK), end - start);
        match T::SYNTAX {
            Syntax::Integer | Syntax::Float => value,
            _ => value.or_else(|| T::from_field(&self.text[start..end]).ok()),
        }
    }

    /// The end of a field without a width. `next` is the pattern's byte after it.
    #[inline(always)]
    fn field_end(&mut self, syntax: Syntax, next: Option<&u8>) -> Option<usize> {
        let (first, unread) = (self.text[self.at], self.at..self.end);
        match (syntax, next) {
            (Syntax::Character, Some(b'{')) if first.is_ascii_graphic() => Some(self.at + 1),
            (_, Some(b'{')) => None,
            (Syntax::Integer, _) => self.digits_end(self.at),
            (Syntax::Float, _) => {
                let mut end = self.digits_end(self.at)?;
                if self.text[end] == b'.' {
                    end = self.digits_end(end)?;
                }
                // An exponent, or a point without digits, has rules of its own.
                Some(end).filter(|_| {
                    self.text[end - 1].is_ascii_digit() && !self.text[end].is_ascii_alphabetic()
                })
            }
            // A blank here might belong to one in the pattern.
            _ if [b' ', b'\t', NO_BREAK_SPACE[0]].contains(&first) => None,
            (Syntax::RestOfLine, _) => find(self.text, unread, is_line_end),
            (_, None | Some(b' ' | b'\t')) if !is_line_end(first) => {
                find(self.text, unread, |byte| is_separator(byte) | (byte == NO_BREAK_SPACE[0]))
            }
            (_, Some(&next)) if next.is_ascii_graphic() => {
                find(self.text, unread, |byte| is_line_end(byte) | (byte == next))
            }
            _ => None,
        }
    }

    /// The end of the digits after the byte at `start`. One mask serves all the numbers of a block.
    #[inline(always)]
    fn digits_end(&mut self, start: usize) -> Option<usize> {
        let mut ends = self.ends.checked_shr((start - self.scanned) as u32).unwrap_or(0) >> 1;
        if ends == 0 {
            let block: &[u8; BLOCK] = window(self.text, start);
            self.ends = positions(|i| !block[i].is_ascii_digit());
            self.scanned = start;
            ends = self.ends >> 1;
        }
        Some(start + 1 + ends.trailing_zeros() as usize).filter(|&end| ends != 0 && end < self.end)
    }
}

impl Cutter for Short<'_> {
    #[inline(always)]
    fn field<T: Field>(&mut self) -> Step<T> {
        self.value().ok_or(None)
    }
}
