//! Makes line ends LF and folds chosen characters into bytes, in place.

use super::*;

/// Cleans the first `len` bytes of the padded `text`, and gives their new length.
#[inline(always)]
pub fn clean(simd: Backend, folds: &[(char, u8)], text: &mut [u8], len: usize) -> usize {
	let flag = |byte| if byte == b'\r' { 0xff } else { byte };
	let plain = |part: &&[u8]| part.iter().fold(0, |all, &byte| all | flag(byte)) < 128;
	let mut written = len.min(1024 * text[..len].chunks(1024).take_while(plain).count());
	// The rest moves up, out of reach of the stores that bring it down again.
	text.copy_within(written..len, written + 2 * BLOCK);
	// No sequence holds NUL, so none can match past the end.
	text[len + 2 * BLOCK..][..BLOCK].fill(0);
	// Two blocks wide, since the last bytes of a character may lie in the next block.
	let mut dropped = 0u128;
	for at in (written..len).step_by(BLOCK) {
		let (out, rest) = text.split_at_mut(at + 2 * BLOCK);
		let bytes: &mut Lookahead = window_mut(rest, 0);
		let crlf = simd.mask(|i| (bytes[i] == b'\r') & (bytes[i + 1] == b'\n'));
		let unusual = simd.mask(|i| flag(bytes[i]) > 127) ^ crlf;
		for &(character, folded) in folds.iter().take_while(|_| unusual != 0) {
			let mut found = unusual;
			for (k, byte) in character.encode_utf8(&mut [0; 4]).bytes().enumerate() {
				found &= simd.mask(|i| bytes[i + k % 4] == byte);
			}
			dropped |= found as u128 * ((1 << character.len_utf8()) - 2);
			while found != 0 {
				bytes[pop(&mut found)] = folded;
			}
		}
		let keep = below(len - at) & !crlf & !dropped as u64;
		compress(bytes, keep, window_mut(out, written));
		written += keep.count_ones() as usize;
		dropped >>= BLOCK;
	}
	written
}
