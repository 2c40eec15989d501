//! Adds a suffix to each token.
//!
//! ```text
//! text        ab↵cde↵f↵gh
//! starts      ...1...1.1.       the last token is left for the next block
//! ends        ..1...1.1..
//! first copy  ab↵cde↵f↵gh       each copy has a fixed width,
//! then        ab: F↵cde↵f↵gh    and the next suffix overwrites what was too much
//! then        ab: F↵cde: F↵f↵gh
//! ```

use crate::output::buffer::{Room, Writer};
use crate::simd::{BLOCK, Lookahead, Mask, WORD, is_separator, store, window};
use crate::{Input, Output, Result};

/// The width of a copy, which a token must be shorter than to take the fast way.
const WIDTH: usize = 32;

/// Writes each of the next `limit` tokens followed by `suffix`, without the separators between
/// them, and tells how many there were. Tokens stream through, so they may have any length.
///
/// ```
/// let printed = textcore::run_in_memory("a  b\nc", |input, output| {
///     assert_eq!(textcore::suffix_tokens(input, output, b", ", 2)?, 2);
///     textcore::suffix_tokens(input, output, b".", u64::MAX)
/// })?;
/// assert_eq!(printed, b"a, b, c.");
/// # textcore::Result::<()>::Ok(())
/// ```
#[inline]
pub fn suffix_tokens(
    input: &mut Input,
    output: &mut Output,
    suffix: &[u8],
    limit: u64,
) -> Result<u64> {
    #[cfg(not(textcore_reads_ahead))]
    let _buffered = super::buffer(output);
    let reader = &mut *input.reader.open();
    reader.stop_counting_lines();
    let cpu = reader.cpu();
    let (mut left, mut in_token) = (limit, false);
    while left > 0 {
        // The first byte of a no-break space waits for the second.
        let len = reader.unread().len() - usize::from(reader.unread().ends_with(b"\xc2"));
        let text = reader.padded();
        let done = cpu.dispatch(
            suffix,
            #[inline(always)]
            |_, suffix| {
                suffix_blocks(text, len, &mut in_token, suffix, &mut left, &mut output.0.open())
            },
        )?;
        reader.consume(done);
        if left > 0 && !reader.refill()? {
            break;
        }
    }
    Ok(limit - left)
}

/// Rewrites `text[..len]`, which is padded, or stops when no tokens are `left` to do. Returns how
/// much that was.
#[inline(always)]
fn suffix_blocks(
    text: &[u8],
    len: usize,
    in_token: &mut bool,
    suffix: &[u8],
    left: &mut u64,
    output: &mut Writer,
) -> Result<usize> {
    let mut at = 0;
    while at < len && *left > 0 {
        let block: &Lookahead = window(text, at);
        let no_breaks = Mask::of(|i| (block[i] == 0xc2) & (block[i + 1] == 0xa0));
        let gaps = Mask::of(|i| is_separator(block[i])) | no_breaks | no_breaks.successors(false);
        let tokens = !gaps & Mask::before(len - at);
        let starts = tokens & !tokens.successors(true);
        let width = starts.predecessors().end();
        let ends = !tokens & tokens.successors(*in_token) & Mask::before(width);
        let count = ends.count();
        // The fast way needs the same gap after each token: one separator, or two as in CRLF.
        let gap = if ends.0 << 1 == starts.0 { 1 } else { 2 };
        let is_regular = ends.0 << gap == starts.0 && tokens.runs_of(WIDTH).is_empty();
        if is_regular
            && (1..*left).contains(&(count as u64))
            && (gap..=WORD).contains(&suffix.len())
        {
            output.write_with(
                #[inline(always)]
                |room| {
                    if gap == 1 {
                        widen::<1>(block, ends, suffix, room);
                    } else {
                        widen::<2>(block, ends, suffix, room);
                    }
                    width + count * (suffix.len() - gap)
                },
            )?;
            *left -= count as u64;
            *in_token = false;
            at += width;
        } else {
            // The plain way takes one token, or as much of it as the block holds.
            let end = (!tokens).pop_first();
            let is_ended = end < BLOCK.min(len - at);
            output.append(&block[..end])?;
            if is_ended && (*in_token || end > 0) {
                output.append(suffix)?;
                *left -= 1;
            }
            *in_token = !is_ended;
            at += end;
            if is_ended && *left > 0 {
                at += 1 + usize::from(no_breaks.has(end));
            }
        }
    }
    Ok(at)
}

/// Copies a block, with the short `suffix` in place of the `GAP` bytes at each of `ends`.
#[inline(always)]
fn widen<const GAP: usize>(block: &Lookahead, mut ends: Mask, suffix: &[u8], room: &mut Room) {
    // A fixed number of tokens in each round spares a mispredicted branch. The excess stores land
    // past the end of the output.
    const ROUND: usize = 8;
    let growth = suffix.len() - GAP;
    let mut room = &mut room[..];
    store(room, 0, &block[..WIDTH]);
    while !ends.is_empty() {
        let near = &mut room[..3 * BLOCK];
        for turn in 0..ROUND {
            let end = ends.pop_first();
            let next = store(near, end + turn * growth, suffix);
            store(near, next, window::<WIDTH>(block, end + GAP));
        }
        room = &mut room[ROUND * growth..];
    }
}
