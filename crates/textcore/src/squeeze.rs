//! Squeezes blanks and drops chosen tokens.

use super::*;

/// Which of the tokens that a [`Squeeze`] chooses stay.
///
/// ```
/// use textcore::{Keep, Squeeze};
///
/// let first_of_pair = Squeeze::choosing(*b"+", 2..=2).keep(Keep::FirstOfPair);
/// let printed = textcore::run_in_memory("+a +b +c d +e", |i, o| first_of_pair.run(i, o))?;
/// assert_eq!(printed, b"+a +c d +e\n");
/// # textcore::Result::Ok(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
	/// Every one.
	All,
	/// All but those that directly follow a chosen token that stays, on the same line.
	FirstOfPair,
	/// Not one.
	None,
}

/// A rewriter that joins the tokens of each line by one space, and can drop chosen ones. A line
/// that has no token left prints nothing. Lines and tokens stream through, at any length.
///
/// ```
/// use textcore::{Keep, Squeeze};
///
/// let without_tags = Squeeze::choosing(*b"#@", 2..=usize::MAX).keep(Keep::None);
/// let printed = textcore::run_in_memory(" hi  @you\t# 1\n#tag\n", |i, o| without_tags.run(i, o))?;
/// assert_eq!(printed, b"hi # 1\n");
/// # textcore::Result::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Squeeze<'a, const N: usize> {
	initials: [u8; N],
	shortest: usize,
	longest: usize,
	keep: Keep,
	pad: bool,
	last_line: &'a [u8],
}

impl Squeeze<'_, 0> {
	/// Squeezes blanks, and chooses no token.
	///
	/// ```
	/// let printed = textcore::run_in_memory(" a \t b\n\n", |input, output| {
	///     textcore::Squeeze::blanks().run(input, output)
	/// })?;
	/// assert_eq!(printed, b"a b\n");
	/// # textcore::Result::Ok(())
	/// ```
	pub const fn blanks() -> Self {
		Squeeze::choosing([], 1..=1)
	}
}

impl<'a, const N: usize> Squeeze<'a, N> {
	/// Chooses the tokens that start with one of `initials` and have one of `lengths`, in bytes.
	/// They stay until [`keep`](Self::keep) says otherwise.
	///
	/// Each bound is at most 62, except that an upper bound of `usize::MAX` means any length.
	///
	/// ```
	/// let no_flags = textcore::Squeeze::choosing(*b"-", 2..=2).keep(textcore::Keep::None);
	/// assert_eq!(textcore::run_in_memory("-a - -bc", |i, o| no_flags.run(i, o))?, b"- -bc\n");
	/// # textcore::Result::Ok(())
	/// ```
	pub const fn choosing(initials: [u8; N], lengths: std::ops::RangeInclusive<usize>) -> Self {
		let (shortest, longest) = (*lengths.start(), *lengths.end());
		Self { initials, shortest, longest, keep: Keep::All, pad: false, last_line: b"" }
	}

	/// Says which of the chosen tokens stay.
	///
	/// ```
	/// let no_zeros = textcore::Squeeze::choosing(*b"0", 1..=1).keep(textcore::Keep::None);
	/// assert_eq!(textcore::run_in_memory("1 0 2", |i, o| no_zeros.run(i, o))?, b"1 2\n");
	/// # textcore::Result::Ok(())
	/// ```
	pub const fn keep(self, keep: Keep) -> Self {
		Self { keep, ..self }
	}

	/// Gives each chosen token that stays a space on both sides, at the edges of a line too.
	///
	/// ```
	/// let table = textcore::Squeeze::choosing(*b"|", 1..=1).pad();
	/// assert_eq!(textcore::run_in_memory("| a |", |i, o| table.run(i, o))?, b" | a | \n");
	/// # textcore::Result::Ok(())
	/// ```
	pub const fn pad(self) -> Self {
		Self { pad: true, ..self }
	}

	/// Stops at a line that holds just `last_line`, between any blanks. That line is consumed but
	/// not written, and what follows stays unread. `last_line` holds no LF.
	///
	/// ```
	/// let text = textcore::Squeeze::blanks().until_line(b"END");
	/// assert_eq!(textcore::run_in_memory("END a\n END\nb", |i, o| text.run(i, o))?, b"END a\n");
	/// # textcore::Result::Ok(())
	/// ```
	pub const fn until_line(self, last_line: &'a [u8]) -> Self {
		Self { last_line, ..self }
	}

	/// Rewrites the rest of the input. Lengths or a last line outside their limits are an error.
	///
	/// ```
	/// let too_long = textcore::Squeeze::choosing(*b"a", 1..=100);
	/// assert!(textcore::run_in_memory("a", |i, o| too_long.run(i, o)).is_err());
	/// ```
	#[inline]
	pub fn run(&self, input: &mut Input, output: &mut Output) -> Result {
		if self.shortest > 62
			|| (63..usize::MAX).contains(&self.longest)
			|| self.last_line.contains(&b'\n')
		{
			return Err("Squeeze takes lengths up to 62, and one last line".into());
		}
		let mut carry = Carry::default();
		loop {
			carry = input.backend.run(
				self,
				#[inline(always)]
				|simd, rules| squeeze(simd, rules, carry, input, output),
			)?;
			// What is left is part of a token, or the last line as far as it has come.
			if let Some(end) = input.unread().iter().position(|&b| b == b'\n') {
				input.start += end + 1;
				return Ok(());
			}
			// Only blanks lie further on, and they must not pile up.
			input.end = input.end.min(input.start + BLOCK + self.last_line.len());
			if !input.fill()? {
				return Ok(());
			}
		}
	}
}

/// What one block tells the next about the current line, each as 0 or 1.
#[derive(Default)]
struct Carry {
	in_dropped: u64,
	after_token: u64,
	after_kept: u64,
	after_chosen: u64,
	after_second: u64,
}

/// Rewrites the unread text up to the last line, or to a token that is not whole.
#[inline(always)]
fn squeeze<const N: usize>(
	simd: Backend,
	rules: &Squeeze<N>,
	mut carry: Carry,
	input: &mut Input,
	output: &mut Output,
) -> Result<Carry> {
	let sink = &mut *output.sink.borrow_mut();
	let (text, mut at, mut end) = (&input.buffer[..], input.start, input.end);
	let stop = *rules.last_line.first().unwrap_or(&b' ');
	'blocks: while at < end {
		let block: &Lookahead = window(text, at);
		let separators = simd.mask(|i| is_separator(block[i])) & below(63.min(end - at));
		// A block ends after its last separator, so it splits only tokens that fill it.
		let len = match separators {
			0 if end - at < 63 => break,
			0 => 63,
			_ => BLOCK - separators.leading_zeros() as usize,
		};
		let tokens = !separators & below(len);
		let starts = tokens & !(tokens << 1 | !is_separator(text[at - 1]) as u64);
		let line_ends = simd.mask(|i| block[i] == b'\n') & separators;
		let events = starts | line_ends;

		let mut after_token = carry.after_token;
		let mut after_kept = next_events(starts, events, &mut after_token);
		let mut suspects = simd.mask(|i| block[i] == stop) & starts & !after_kept;
		while suspects != 0 {
			let suspect = at + pop(&mut suspects);
			if may_be_line(&text[suspect..end], rules.last_line) {
				end = suspect;
				continue 'blocks;
			}
		}
		carry.after_token = after_token;

		let initials =
			simd.mask(|i| rules.initials.iter().fold(false, |any, &b| any | (block[i] == b)));
		let too_long = runs(tokens, rules.longest.min(63) + 1);
		let chosen = starts & initials & runs(tokens, rules.shortest) & !too_long;
		let after_chosen = next_events(chosen, events, &mut carry.after_chosen);
		let mut padded = if rules.pad { chosen | line_ends & after_chosen } else { 0 };
		let dropped = match rules.keep {
			Keep::All => 0,
			Keep::FirstOfPair => {
				// Parity picks every second chosen token. It is the wrong way round in a series
				// whose first is odd, and there a sum carries through the series and flips it.
				let odd = (0..6).fold(chosen, |odd, k| odd ^ odd << (1 << k));
				let flips = (chosen & !after_chosen & odd) + carry.after_second;
				let series = chosen | !events;
				let seconds = odd ^ series ^ series.wrapping_add(flips);
				carry.after_second = seconds >> 63 & carry.after_chosen;
				chosen & seconds
			}
			Keep::None => {
				after_kept = next_events(starts ^ chosen, events ^ chosen, &mut carry.after_kept);
				padded = 0;
				chosen
			}
		};
		// A dropped start, added to the tokens, carries through its own token and clears it.
		let kept = tokens + dropped + carry.in_dropped;
		carry.in_dropped = kept >> 63;

		// Most of what needs a space before it has one there already.
		let spaced = (starts & after_kept | padded) & !dropped;
		let spaces = spaced >> 1 & simd.mask(|i| block[i] == b' ');
		let keep = kept & tokens | spaces | line_ends & after_kept;
		let room = sink.room()?;
		room[0] = b' ';
		let (mut added, mut missing) = (spaced as usize & 1, spaced & !(spaces << 1 | 1));
		compress(block, keep, window_mut(room, added));
		while missing != 0 {
			let to = added + (keep & below(pop(&mut missing))).count_ones() as usize;
			room.copy_within(to..to + BLOCK, to + 1);
			room[to] = b' ';
			added += 1;
		}
		sink.len += added + keep.count_ones() as usize;
		at += len;
	}
	input.start = at;
	Ok(carry)
}

/// Whether the first line of `text` is `line` and blanks, as far as it has come.
fn may_be_line(text: &[u8], line: &[u8]) -> bool {
	let (head, tail) = text.split_at(line.len().min(text.len()));
	line.starts_with(head) && tail.iter().take_while(|&&b| b != b'\n').all(|&b| is_separator(b))
}
