//! Adds a suffix to each token.

use super::*;

/// Writes each of the next `limit` tokens followed by `suffix`, without the separators between
/// them, and tells how many there were. Tokens stream through, so they may have any length.
///
/// ```
/// let printed = textcore::run_in_memory("a  b\nc", |input, output| {
///     assert_eq!(textcore::suffix_tokens(input, output, b", ", 2)?, 2);
///     textcore::suffix_tokens(input, output, b".", u64::MAX)
/// })?;
/// assert_eq!(printed, b"a, b, c.");
/// # textcore::Result::Ok(())
/// ```
#[inline]
pub fn suffix_tokens(
	input: &mut Input,
	output: &mut Output,
	suffix: &[u8],
	limit: u64,
) -> Result<u64> {
	input.backend.run(
		suffix,
		#[inline(always)]
		|simd, suffix| rewrite(simd, suffix, input, output, limit),
	)
}

#[inline(always)]
fn rewrite(
	simd: Backend,
	suffix: &[u8],
	input: &mut Input,
	output: &mut Output,
	limit: u64,
) -> Result<u64> {
	let mut left = limit;
	while left > 0 {
		let mut sink = output.sink.borrow_mut();
		// With NUL past the end, the masks find no separator there.
		input.buffer[input.end..][..BLOCK].fill(0);
		let (text, mut at, end) = (&input.buffer[..], input.start, input.end);
		let mut after_separator = u64::from(is_separator(text[at - 1]));
		while at < end {
			let bytes: &[u8; 3 * BLOCK] = window(text, at);
			let mut separators = simd.mask(|i| is_separator(bytes[i]));
			let repeated = separators & (separators << 1 | after_separator);
			after_separator = separators >> 63;
			let (len, count) = (BLOCK.min(end - at), separators.count_ones() as usize);
			if repeated == 0 && (count as u64) < left && (1..=8).contains(&suffix.len()) {
				if runs(!separators, 16) == 0 {
					widen::<16>(bytes, separators, suffix, sink.room()?);
				} else {
					widen::<BLOCK>(bytes, separators, suffix, sink.room()?);
				}
				sink.len += len + count * (suffix.len() - 1);
				left -= count as u64;
			} else {
				let mut from = 0;
				while separators != 0 {
					let to = pop(&mut separators);
					if repeated >> to & 1 == 0 {
						sink.append(&bytes[from..to])?;
						sink.append(suffix)?;
						left -= 1;
					}
					from = to + 1;
					if left == 0 {
						input.start = at + from;
						return Ok(limit);
					}
				}
				sink.append(&bytes[from..len])?;
			}
			at += BLOCK;
		}
		drop(sink);
		input.start = end;
		if !input.fill()? {
			break;
		}
	}
	Ok(limit - left)
}

/// Copies a block whose tokens fit `WIDTH`, with the short `suffix` in place of each of `ends`.
#[inline(always)]
fn widen<const WIDTH: usize>(bytes: &[u8], mut ends: u64, suffix: &[u8], room: &mut [u8]) {
	*window_mut::<WIDTH>(room, 0) = *window(bytes, 0);
	let mut shift = 0;
	while ends != 0 {
		// A fixed round spares a mispredicted branch. Its excess stores land past the block.
		let round: &mut [u8; 256] = window_mut(room, shift);
		for turn in 0..8 {
			let end = pop(&mut ends);
			let to = end + turn * (suffix.len() - 1);
			*window_mut(round, to) = word(suffix).to_le_bytes();
			*window_mut::<WIDTH>(round, to + suffix.len()) = *window(bytes, end + 1);
		}
		shift += 8 * (suffix.len() - 1);
	}
}
