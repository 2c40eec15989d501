//! The steps of [`Squeeze`](crate::Squeeze) that are the same for all rules.
//!
//! With emoticons chosen, and the first of each pair kept:
//!
//! ```text
//! text         hi··:)·:(·ok↵
//! tokens       11..11.11.11.   classify
//! starts       1...1..1..1..
//! after_token  ....1..1..1.1   the starts and line ends that have a token before them in the line
//! chosen       ....1..1.....   choose
//! dropped      .......1.....   seconds
//! keep         11..11....111   plan: the other tokens, and the line end
//! spaced       ....1.....1..   plan: what needs a space before it
//! output       hi·:)·ok↵       emit
//! ```

use crate::output::buffer::Room;
use crate::simd::{BLOCK, Cpu, LAST, Lookahead, Mask, compress, is_separator};

/// The longest token that fits a block together with its separator, and so has a known length.
pub const LONGEST_MEASURED: usize = LAST - 1;

/// A block that lacks more spaces than this is written again byte by byte.
const MOST_INSERTIONS: usize = 3;

/// What the blocks so far tell the next one about the current line.
#[derive(Clone, Copy, Default)]
pub struct Carry {
    /// The last block ended within a token.
    pub in_token: bool,
    /// That token is being dropped.
    pub in_dropped: bool,
    /// The line has a token.
    pub after_token: bool,
    /// It has one that stays. Only `Keep::None` needs this.
    pub after_kept: bool,
    /// Its last token is chosen.
    pub after_chosen: bool,
    /// Its last token is the second of a pair.
    pub after_second: bool,
}

/// Up to `LAST` bytes that end with a separator, unless one token fills them all.
pub struct Block<'a> {
    pub bytes: &'a Lookahead,
    pub len: usize,
    pub tokens: Mask,
    pub starts: Mask,
    pub line_ends: Mask,
    /// The line ends that are CRs, and so cannot just be copied.
    lone_returns: Mask,
    pub after_token: Mask,
    ends_after_token: bool,
}

/// What a block comes to.
pub struct Plan {
    /// The bytes that are copied.
    pub keep: Mask,
    /// Those of them that get a space in front.
    pub spaced: Mask,
}

impl<'a> Block<'a> {
    /// The next block of the `available` bytes, or `None` if they are only the start of a token.
    #[inline(always)]
    pub fn classify(bytes: &'a Lookahead, available: usize, carry: &Carry) -> Option<Block<'a>> {
        let separators = Mask::of(|i| is_separator(bytes[i])) & Mask::before(available.min(LAST));
        let len = match separators.end() {
            0 if available < LAST => return None,
            0 => LAST,
            end => end,
        };
        let tokens = !separators & Mask::before(len);
        let starts = tokens & !tokens.successors(carry.in_token);
        // The CR of a CRLF counts as a blank.
        let feeds = Mask::of(|i| bytes[i] == b'\n') & separators;
        let lone_returns = Mask::of(|i| bytes[i] == b'\r') & separators & !feeds.predecessors();
        let line_ends = feeds | lone_returns;
        let mut ends_after_token = carry.after_token;
        let after_token = starts.next_among(starts | line_ends, &mut ends_after_token);
        Some(Block {
            bytes,
            len,
            tokens,
            starts,
            line_ends,
            lone_returns,
            after_token,
            ends_after_token,
        })
    }

    /// All the bytes of the tokens that start at `dropped`, or that an earlier block began to drop.
    #[inline]
    pub fn whole_tokens(&self, dropped: Mask, carry: &mut Carry) -> Mask {
        let bytes = self.tokens.runs_from(dropped | Mask(u64::from(carry.in_dropped)));
        carry.in_dropped = bytes.has(LAST - 1);
        bytes
    }

    /// Records how this block ends, once it is sure to be written as it is.
    #[inline]
    pub fn pass_on(&self, carry: &mut Carry) {
        carry.in_token = self.tokens.has(LAST - 1);
        carry.after_token = self.ends_after_token;
    }
}

/// Every second token of each series of `chosen` ones. Any other of `events` ends a series.
///
/// Counting through the whole block makes the tokens odd and even by turns. The seconds are the
/// even ones in a series that starts with an odd one, and the odd ones in any other.
///
/// ```text
/// tokens      c c c w c c    chosen, or a word
/// odd         11..1111..11
/// starts odd  111111......   all of each series whose first token is odd
/// result      ..1.......1.   the chosen at which those two rows differ
/// ```
#[inline]
pub fn seconds(chosen: Mask, after_chosen: Mask, events: Mask, carry: &mut Carry) -> Mask {
    let odd = chosen.odd_so_far();
    // A series that goes on after a whole pair is as good as one that starts with this block.
    let odd_firsts = chosen & !after_chosen & odd | Mask(u64::from(carry.after_second));
    let starts_odd = (chosen | !events).runs_from(odd_firsts);
    let is_second = Mask(odd.0 ^ starts_odd.0);
    carry.after_second = is_second.has(LAST) & carry.after_chosen;
    chosen & is_second
}

/// Stores the output of one block, and returns its length.
#[inline(always)]
pub fn emit(cpu: Cpu, block: &Block, plan: Plan, room: &mut Room) -> usize {
    if !block.lone_returns.is_empty() {
        return emit_bytewise(block.bytes, plan, room);
    }
    // Most of what needs a space has one before it already, which is simply kept.
    let spaces = plan.spaced.predecessors() & Mask::of(|i| block.bytes[i] == b' ');
    let keep = plan.keep | spaces;
    let mut missing = plan.spaced & !spaces.successors(true);
    // A space at the very start costs no branch: it is overwritten unless it is needed.
    room[0] = b' ';
    let mut added = usize::from(plan.spaced.has(0));
    compress(cpu, block.bytes, keep, &mut room[added..]);

    while !missing.is_empty() {
        if added == MOST_INSERTIONS {
            return emit_bytewise(block.bytes, plan, room);
        }
        let at = added + (keep & Mask::before(missing.pop_first())).count();
        room.copy_within(at..at + BLOCK, at + 1);
        room[at] = b' ';
        added += 1;
    }
    added + keep.count()
}

/// The plain way, which is quicker than moving the output up again and again.
fn emit_bytewise(bytes: &Lookahead, plan: Plan, room: &mut Room) -> usize {
    let (mut keep, mut len) = (plan.keep, 0);
    while !keep.is_empty() {
        let position = keep.pop_first();
        room[len] = b' ';
        len += usize::from(plan.spaced.has(position));
        room[len] = if bytes[position] == b'\r' { b'\n' } else { bytes[position] };
        len += 1;
    }
    len
}

#[cfg(test)]
mod tests {
    use super::{Carry, seconds};
    use crate::simd::sample_masks;
    use crate::simd::{LAST, Mask};

    #[test]
    fn seconds_equal_the_plain_loop_across_blocks() {
        let (mut carry, mut pair_is_open) = (Carry::default(), false);
        for (events, wishes) in sample_masks().zip(sample_masks().skip(2)) {
            let events = events & Mask::before(LAST);
            let chosen = events & wishes;
            let expected = Mask::by_loop(|i| {
                let is_second = chosen.has(i) && pair_is_open;
                if events.has(i) {
                    pair_is_open = chosen.has(i) && !is_second;
                }
                is_second
            });
            let after_chosen = chosen.next_among(events, &mut carry.after_chosen);
            assert_eq!(seconds(chosen, after_chosen, events, &mut carry), expected);
        }
    }
}
