//! Squeezes blanks and drops chosen tokens.

use super::squeeze_blocks::{Block, Carry, LONGEST_MEASURED, Plan, emit, seconds};
use crate::simd::{BLOCK, Cpu, LAST, Mask, is_line_end, is_separator, window};
use crate::{Input, Output, Result, output::buffer::Writer};
use std::ops::RangeInclusive;

/// Which of the tokens that a [`Squeeze`] chooses stay.
///
/// ```
/// use textcore::{Keep, Squeeze};
///
/// let first_of_pair = Squeeze::choosing(*b"+", 2..=2).keep(Keep::FirstOfPair);
/// let printed = textcore::run_in_memory("+a +b +c d +e", |i, o| first_of_pair.run(i, o))?;
/// assert_eq!(printed, b"+a +c d +e\n");
/// # textcore::Result::<()>::Ok(())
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
/// # textcore::Result::<()>::Ok(())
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
    /// # textcore::Result::<()>::Ok(())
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
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub const fn choosing(initials: [u8; N], lengths: RangeInclusive<usize>) -> Self {
        let (shortest, longest) = (*lengths.start(), *lengths.end());
        Self { initials, shortest, longest, keep: Keep::All, pad: false, last_line: b"" }
    }

    /// Says which of the chosen tokens stay.
    ///
    /// ```
    /// let no_zeros = textcore::Squeeze::choosing(*b"0", 1..=1).keep(textcore::Keep::None);
    /// assert_eq!(textcore::run_in_memory("1 0 2", |i, o| no_zeros.run(i, o))?, b"1 2\n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub const fn keep(self, keep: Keep) -> Self {
        Self { keep, ..self }
    }

    /// Gives each chosen token that stays a space on both sides, at the edges of a line too.
    ///
    /// ```
    /// let table = textcore::Squeeze::choosing(*b"|", 1..=1).pad();
    /// assert_eq!(textcore::run_in_memory("| a |", |i, o| table.run(i, o))?, b" | a | \n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub const fn pad(self) -> Self {
        Self { pad: true, ..self }
    }

    /// Stops at a line that holds just `last_line`, between any blanks. That line is consumed but
    /// not written, and what follows stays unread. `last_line` holds no LF.
    ///
    /// A line is compared from its first token on. So if `last_line` is empty or starts with a
    /// blank, no line holds it, and the rewriter goes on to the end of the input.
    ///
    /// ```
    /// let text = textcore::Squeeze::blanks().until_line(b"END");
    /// assert_eq!(textcore::run_in_memory("END a\n END\nb", |i, o| text.run(i, o))?, b"END a\n");
    /// # textcore::Result::<()>::Ok(())
    /// ```
    pub const fn until_line(self, last_line: &'a [u8]) -> Self {
        Self { last_line, ..self }
    }

    /// Rewrites the rest of the input. Lengths or a last line outside their limits are an error.
    /// It begins with a [`read_as`](Input::read_as) of the no-break space as a space.
    ///
    /// ```
    /// let too_long = textcore::Squeeze::choosing(*b"a", 1..=100);
    /// assert!(textcore::run_in_memory("a", |i, o| too_long.run(i, o)).is_err());
    /// ```
    #[inline]
    pub fn run(&self, input: &mut Input, output: &mut Output) -> Result {
        let is_measurable = self.shortest <= LONGEST_MEASURED
            && (self.longest <= LONGEST_MEASURED || self.longest == usize::MAX);
        if !is_measurable || self.last_line.iter().any(|&byte| is_line_end(byte)) {
            return Err("Squeeze takes lengths up to 62, and one last line".into());
        }
        input.read_as('\u{a0}', b' ')?;
        #[cfg(not(textcore_reads_ahead))]
        let _buffered = super::buffer(output);
        let reader = &mut *input.reader.open();
        reader.stop_counting_lines();
        let cpu = reader.cpu();
        let in_token = !is_separator(reader.last_consumed());
        let mut carry = Carry { in_token, ..Carry::default() };
        loop {
            let (text, len) = (reader.padded(), reader.unread().len());
            let done = cpu.dispatch(
                self,
                #[inline(always)]
                |cpu, rules| rules.squeeze_blocks(cpu, text, len, &mut carry, &mut output.0.open()),
            )?;
            reader.consume(done);
            // What is left is part of a token, or the last line as far as it has come.
            if let Some(end) = reader.unread().iter().position(|&byte| is_line_end(byte)) {
                reader.consume(end + 1);
                return Ok(());
            }
            // Only blanks lie further on, and they must not pile up.
            reader.edit_from(0, |text| text.len().min(BLOCK + self.last_line.len()));
            if !reader.refill()? {
                return Ok(());
            }
        }
    }

    /// Rewrites `text[..end]`, which is padded, up to what may be the last line or to a token that
    /// is not whole. Returns how much that was.
    #[inline(always)]
    fn squeeze_blocks(
        &self,
        cpu: Cpu,
        text: &[u8],
        mut end: usize,
        saved_carry: &mut Carry,
        output: &mut Writer,
    ) -> Result<usize> {
        let (mut at, mut carry) = (0, *saved_carry);
        while let Some(block) = Block::classify(window(text, at), end - at, &carry) {
            if let Some(offset) = self.find_last_line(&block, &text[at..end]) {
                end = at + offset;
                continue;
            }
            let plan = self.plan(&block, self.choose(&block), &mut carry);
            block.pass_on(&mut carry);
            output.write_with(
                #[inline(always)]
                |room| emit(cpu, &block, plan, room),
            )?;
            at += block.len;
        }
        *saved_carry = carry;
        Ok(at)
    }

    /// Where in the block the last line starts, or may start once more text has come.
    #[inline(always)]
    fn find_last_line(&self, block: &Block, text: &[u8]) -> Option<usize> {
        let initial = *self.last_line.first()?;
        let mut suspects =
            block.starts & !block.after_token & Mask::of(|i| block.bytes[i] == initial);
        while !suspects.is_empty() {
            let suspect = suspects.pop_first();
            if may_be_line(&text[suspect..], self.last_line) {
                return Some(suspect);
            }
        }
        None
    }

    /// The starts of the tokens that have the right first byte and length.
    #[inline(always)]
    fn choose(&self, block: &Block) -> Mask {
        let is_initial =
            |byte| self.initials.iter().fold(false, |any, &initial| any | (byte == initial));
        let initials = Mask::of(|i| is_initial(block.bytes[i]));
        let long_enough = block.tokens.runs_of(self.shortest);
        let too_long = block.tokens.runs_of(self.longest.min(LAST) + 1);
        block.starts & initials & long_enough & !too_long
    }

    /// Decides what stays and where the spaces go, and updates `carry` for the next block.
    #[inline(always)]
    fn plan(&self, block: &Block, chosen: Mask, carry: &mut Carry) -> Plan {
        let events = block.starts | block.line_ends;
        let after_chosen = chosen.next_among(events, &mut carry.after_chosen);
        let mut padded =
            if self.pad { chosen | block.line_ends & after_chosen } else { Mask::EMPTY };
        // Unless all chosen tokens go, the first token of a line stays.
        let mut after_kept = block.after_token;
        let dropped = match self.keep {
            Keep::All => Mask::EMPTY,
            Keep::FirstOfPair => seconds(chosen, after_chosen, events, carry),
            Keep::None => {
                let kept = block.starts & !chosen;
                after_kept = kept.next_among(events & !chosen, &mut carry.after_kept);
                padded = Mask::EMPTY;
                chosen
            }
        };
        Plan {
            keep: block.tokens & !block.whole_tokens(dropped, carry) | block.line_ends & after_kept,
            spaced: (block.starts & after_kept | padded) & !dropped,
        }
    }
}

/// Whether the first line of `text` is `line` and blanks, as far as it has come.
fn may_be_line(text: &[u8], line: &[u8]) -> bool {
    let (head, tail) = text.split_at(line.len().min(text.len()));
    let mut rest_of_line = tail.iter().take_while(|&&byte| !is_line_end(byte));
    line.starts_with(head) && rest_of_line.all(|&byte| is_separator(byte))
}
