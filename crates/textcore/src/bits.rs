//! Blocks of bytes, and masks whose bit `i` describes byte `i` of a block.

use super::*;

pub const BLOCK: usize = 64;
/// A block, and the next one for loads that reach into it.
pub type Lookahead = [u8; 2 * BLOCK];

/// Whether a byte ends a token. It has no branch, so a mask of it becomes vector instructions.
#[inline]
pub fn is_separator(byte: u8) -> bool {
	(byte == b' ') | (byte == b'\t') | (byte == b'\n')
}

/// The `N` bytes at `at`. One bounds check here spares those of the code that uses them.
#[inline]
pub fn window<const N: usize>(bytes: &[u8], at: usize) -> &[u8; N] {
	bytes[at..at + N].try_into().unwrap()
}

#[inline]
pub fn window_mut<const N: usize>(bytes: &mut [u8], at: usize) -> &mut [u8; N] {
	(&mut bytes[at..at + N]).try_into().unwrap()
}

/// Up to eight bytes as a little-endian word, padded with zeros.
#[inline]
pub const fn word(bytes: &[u8]) -> u64 {
	let (mut word, mut i) = (0, 0);
	while i < bytes.len() && i < 8 {
		word |= (bytes[i] as u64) << (8 * i);
		i += 1;
	}
	word
}

/// The mask of the first `count` bytes.
#[inline]
pub const fn below(count: usize) -> u64 {
	if count < BLOCK { (1 << count) - 1 } else { !0 }
}

/// Clears the lowest set bit and gives its position, or 64 if there is none.
#[inline]
pub fn pop(mask: &mut u64) -> usize {
	let position = mask.trailing_zeros() as usize;
	*mask &= mask.wrapping_sub(1);
	position
}

/// The positions at which `length` set bits in a row begin.
#[inline]
pub fn runs(mut mask: u64, mut length: usize) -> u64 {
	while length > 1 {
		mask &= mask >> (length / 2);
		length -= length / 2;
	}
	mask
}

/// For each of `marked`, which are among `events`, the next event. Bit 63 is kept free for a mark
/// that is still waiting for its event, which `carry` takes to the next block.
#[inline]
pub fn next_events(marked: u64, events: u64, carry: &mut u64) -> u64 {
	// The bit after a mark, added to the gap there, carries through to the next event.
	let sum = (!events & below(63)) + 2 * marked + *carry;
	*carry = sum >> 63;
	sum & events
}

/// Moves the bytes in `keep` to the front of `out`, and leaves anything in the rest.
#[inline(always)]
pub fn compress(bytes: &Lookahead, keep: u64, out: &mut Lookahead) {
	// With a cut in the middle, each run of kept bytes moves with one copy of half a block.
	let mut starts = keep & !(keep << 1) | 1 << 32;
	while starts != 0 {
		// A fixed round spares most mispredicted branches. Its excess stores land past the end.
		for _ in 0..5 {
			let to = (keep & !starts & starts.wrapping_sub(1)).count_ones() as usize;
			*window_mut::<32>(out, to) = *window(bytes, pop(&mut starts));
		}
	}
}
