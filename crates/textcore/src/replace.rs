//! Replaces literal patterns and translates bytes, in one pass.

use super::*;

/// A rewriter that replaces `P` literal patterns, and translates `B` bytes outside them.
///
/// At each position, from left to right, the first listed pattern that matches there is replaced,
/// and the scan goes on after it. Where none does, one byte is copied, changed by the first pair
/// that names it. What has been written is never scanned again.
///
/// Patterns and replacements may have any length, and are fastest at up to eight bytes. The time
/// grows with `P` and `B`, so this suits a handful of each. A `const` one is the fastest.
///
/// ```
/// use textcore::Replace;
///
/// const WORDS: Replace<2, 1> = Replace::new([(b"<=", b" le "), (b"<", b" lt ")], [(b'a', b'A')]);
/// assert_eq!(textcore::run_in_memory("a<=b<c", |i, o| WORDS.run(i, o))?, b"A le b lt c\n");
/// # textcore::Result::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Replace<'a, const P: usize, const B: usize> {
	patterns: [(&'a [u8], &'a [u8]); P],
	bytes: [(u8, u8); B],
	words: [Words; P],
}

/// A pattern and its replacement in a word each. If either is longer, `from_len` is 0.
#[derive(Clone, Copy, Debug)]
struct Words {
	from: u64,
	to: u64,
	from_len: u8,
	to_len: u8,
}

impl<'a, const P: usize, const B: usize> Replace<'a, P, B> {
	/// Takes two lists of `(from, to)` pairs. With no patterns, it is a plain byte translation.
	///
	/// ```
	/// let swap = textcore::Replace::new([], [(b'A', b'T'), (b'T', b'A')]);
	/// assert_eq!(textcore::run_in_memory("GATTACA", |i, o| swap.run(i, o))?, b"GTAATCT\n");
	/// # textcore::Result::Ok(())
	/// ```
	pub const fn new(patterns: [(&'a [u8], &'a [u8]); P], bytes: [(u8, u8); B]) -> Self {
		let mut words = [Words { from: 0, to: 0, from_len: 0, to_len: 0 }; P];
		let mut k = 0;
		while k < P {
			let (from, to) = patterns[k];
			let from_len = if from.len() <= 8 && to.len() <= 8 { from.len() as u8 } else { 0 };
			words[k] = Words { from: word(from), to: word(to), from_len, to_len: to.len() as u8 };
			k += 1;
		}
		Replace { patterns, bytes, words }
	}

	/// Rewrites the rest of the input. An empty pattern is an error.
	///
	/// ```
	/// let everywhere = textcore::Replace::new([(b"", b"x")], []);
	/// assert!(textcore::run_in_memory("a", |i, o| everywhere.run(i, o)).is_err());
	/// ```
	#[inline]
	pub fn run(&self, input: &mut Input, output: &mut Output) -> Result {
		if self.patterns.iter().any(|(from, _)| from.is_empty()) {
			return Err("cannot replace an empty pattern".into());
		}
		let mut more = true;
		loop {
			let mut sink = output.sink.borrow_mut();
			while input.start < input.end {
				input.backend.run(
					self,
					#[inline(always)]
					|simd, rules| replace_blocks(simd, rules, input, &mut sink),
				)?;
				// The rule as stated, for what the blocks leave: long matches and the last bytes.
				let rest = input.unread();
				let fits = |from: &[u8]| rest.starts_with(from) || (more && from.starts_with(rest));
				let first = self.translate(&[rest[0]]);
				let matched = self.patterns.iter().find(|(from, _)| fits(from));
				let (from, to) = matched.copied().unwrap_or((&rest[..1], &first));
				if from.len() > rest.len() {
					break;
				}
				sink.append(to)?;
				input.start += from.len();
			}
			drop(sink);
			if !more {
				return Ok(());
			}
			more = input.fill()?;
		}
	}

	#[inline(always)]
	fn translate<const N: usize>(&self, text: &[u8; N]) -> [u8; N] {
		let mut result = *text;
		for &(from, to) in self.bytes.iter().rev() {
			for i in 0..N {
				result[i] = if text[i] == from { to } else { result[i] };
			}
		}
		result
	}
}

/// Rewrites up to the last word of the unread text, or to a match that does not fit a word.
#[inline(always)]
fn replace_blocks<const P: usize, const B: usize>(
	simd: Backend,
	rules: &Replace<P, B>,
	input: &mut Input,
	sink: &mut Sink,
) -> Result {
	let (text, mut at, end) = (&input.buffer[..], input.start, input.end.saturating_sub(8));
	let all_short = rules.words.iter().all(|words| words.from_len > 0);
	// Blocks are scanned and translated a batch ahead: loads stall on stores that are too fresh.
	let (mut masks, mut translated) = ([0; 16], [0; 18 * BLOCK]);
	// Where in the block the last match ended.
	let mut done = 0;
	while at < end {
		let count = ((end - at - 1) / BLOCK + 1).min(if all_short { 16 } else { 1 });
		let batch = &text[at..][..(count + 1) * BLOCK];
		for (k, mask) in masks[..count].iter_mut().enumerate() {
			let bytes: &Lookahead = window(batch, k * BLOCK);
			*mask = simd.mask(|i| {
				rules.patterns.iter().fold(false, |any, (from, _)| {
					let last = from.len().min(8) - 1;
					any | (bytes[i] == from[0]) & (bytes[i + last] == from[last])
				})
			});
			*window_mut::<BLOCK>(&mut translated, k * BLOCK) = rules.translate(window(bytes, 0));
		}
		masks[count - 1] &= below(end - at - (count - 1) * BLOCK);

		for (k, mut candidates) in masks[..count].iter().copied().enumerate() {
			let bytes: &Lookahead = window(batch, k * BLOCK);
			let plain: &[u8; 3 * BLOCK] = window(&translated, k * BLOCK);
			let (room, mut len) = (sink.room()?, 0);
			*window_mut::<BLOCK>(room, 0) = *window(plain, done);
			while candidates != 0 {
				let i = pop(&mut candidates);
				let here = u64::from_le_bytes(*window(bytes, i));
				let matches =
					|p: usize| here & below(8 * rules.patterns[p].0.len()) == rules.words[p].from;
				// No early exit: a branch on which pattern matched would often be mispredicted.
				let first = (0..P).rfold(P, |first, p| if matches(p) { p } else { first });
				if first == P || i < done {
					continue;
				}
				let words = &rules.words[first];
				len += i - done;
				if !all_short && words.from_len == 0 {
					sink.len += len;
					input.start = at + i;
					return Ok(());
				}
				*window_mut(room, len) = words.to.to_le_bytes();
				len += words.to_len as usize;
				done = i + words.from_len as usize;
				*window_mut::<BLOCK>(room, len) = *window(plain, done);
			}
			let width = BLOCK.min(end - at);
			sink.len += len + width.saturating_sub(done);
			done = done.saturating_sub(width);
			at += width;
		}
	}
	input.start = at + done;
	Ok(())
}
