//! Makes line ends LF, and reads chosen characters as single bytes, in place.
//!
//! ```text
//! text     a \r \n b c2 a0 c \r d
//! crlf     . 1  .  . .  .  . .  .    the CR of a CRLF goes
//! found    . .  .  . 1  .  . 1  .    an alias: its first byte is overwritten,
//! dropped  . .  .  . .  1  . .  .    and the others go
//! result   a    \n b ' '   c \n d
//! ```

use crate::simd::backend::Backend;
use crate::simd::block::{BLOCK, Lookahead, window};
use crate::simd::mask::Mask;
use std::cell::Cell;
use std::convert::TryInto;

/// Text is searched for work in spans of this many bytes, which is quicker than by masks.
const SPAN: usize = 16 * BLOCK;

/// A character that is read as one byte.
#[derive(Clone, Copy)]
pub struct Alias {
    pub character: char,
    pub byte: u8,
}

/// Cleans `text[..len]`, which has padding after it, and gives its new length.
#[inline(always)]
pub fn clean(simd: Backend, aliases: &[Alias], text: &mut [u8], len: usize) -> usize {
    // No character holds a NUL, so none is found across the end.
    text[len..len + BLOCK].fill(0);
    let mut start = 0;
    while start < len && !may_need_cleaning(&text[start..], SPAN.min(len - start), aliases) {
        start += SPAN;
    }
    if start >= len {
        return len;
    }
    start + clean_blocks(simd, aliases, &mut text[start..], len - start)
}

/// Whether `text[..len]` holds a CR, or the first and last byte of an alias in their places.
#[inline(always)]
fn may_need_cleaning(text: &[u8], len: usize, aliases: &[Alias]) -> bool {
    // These loops have no early exit, which lets them be vectorised.
    let mut all_bits = 0;
    for &byte in &text[..len] {
        all_bits |= if byte == b'\r' { 0xff } else { byte };
    }
    if all_bits.is_ascii() {
        return false;
    }
    let mut found = 0;
    for alias in aliases {
        let mut utf8 = [0; 4];
        let last = alias.character.encode_utf8(&mut utf8).len() - 1;
        for (&first_byte, &last_byte) in text[..len].iter().zip(&text[last..last + len]) {
            found |= u8::from((first_byte == utf8[0]) & (last_byte == utf8[last]));
        }
    }
    found != 0
}

#[inline(always)]
fn clean_blocks(simd: Backend, aliases: &[Alias], text: &mut [u8], len: usize) -> usize {
    // The text moves up, out of reach of the wide stores that bring it down again.
    let gap = 2 * BLOCK;
    text.copy_within(..len + BLOCK, gap);
    let mut written = 0;
    // Two blocks wide, since the last bytes of a character may lie in the next block.
    let mut dropped = 0u128;
    for at in (0..len).step_by(BLOCK) {
        let (front, rest) = text.split_at_mut(gap + at);
        let block: &mut Lookahead = (&mut rest[..2 * BLOCK]).try_into().unwrap();
        let crlf = simd.mask(|i| (block[i] == b'\r') & (block[i + 1] == b'\n'));
        let unusual = simd.mask(|i| (block[i] == b'\r') | !block[i].is_ascii()) & !crlf;
        if !unusual.is_empty() {
            for &alias in aliases {
                dropped |= apply(simd, alias, block, unusual);
            }
        }
        let keep = Mask::before(len - at) & !crlf & !Mask(dropped as u64);
        simd.compress(block, keep, window(Cell::from_mut(front).as_slice_of_cells(), written));
        written += keep.count();
        dropped >>= BLOCK;
    }
    written
}

/// Overwrites the first byte of each `alias` among `candidates`, and gives its other bytes.
#[inline(always)]
fn apply(simd: Backend, alias: Alias, block: &mut Lookahead, candidates: Mask) -> u128 {
    let mut found = candidates;
    let mut utf8 = [0; 4];
    let utf8 = alias.character.encode_utf8(&mut utf8).as_bytes();
    for (offset, &byte) in utf8.iter().enumerate() {
        let shifted: &[u8; BLOCK] = window(block, offset);
        found = found & simd.mask(|i| shifted[i] == byte);
    }
    let others = (1..utf8.len()).fold(0, |others, offset| others | u128::from(found.0) << offset);
    while !found.is_empty() {
        block[found.pop_first()] = alias.byte;
    }
    others
}
