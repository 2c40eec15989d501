//! Adds a suffix to each token.
//!
//! ```text
//! text        ab↵cde↵f↵
//! separators  ..1...1.1
//! first copy  ab↵cde↵f↵         each copy has a fixed width,
//! then        ab: F↵cde↵f↵      and the next suffix overwrites what was too much
//! then        ab: F↵cde: F↵f↵
//! ```

use crate::error::Result;
use crate::input::stream::Input;
use crate::output::buffer::{Buffer, Room};
use crate::output::stream::Output;
use crate::simd::backend::Backend;
use crate::simd::block::{BLOCK, WORD, is_separator, store, window, word};
use crate::simd::mask::Mask;
use std::cell::Cell;
use std::io;

/// A block, and what the wide loads after its last separator reach.
type Padded = [u8; 3 * BLOCK];

/// A copy of this width moves most names, and is cheaper than that of a block.
const NARROW: usize = 16;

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
    input.buffer.stop_counting_lines();
    let mut left = limit;
    while left > 0 {
        let (text, len) = (input.buffer.padded(), input.buffer.unread().len());
        let after_separator = is_separator(input.buffer.last_consumed());
        let done = input.backend().dispatch(
            suffix,
            #[inline(always)]
            |simd, suffix| {
                suffix_blocks(simd, text, len, after_separator, suffix, &mut left, output.buffer())
            },
        )?;
        input.buffer.consume(done);
        if left > 0 && !input.refill()? {
            break;
        }
    }
    Ok(limit - left)
}

/// Rewrites `text[..len]`, which is padded, or stops when no tokens are `left` to do. Gives how
/// much that was.
#[inline(always)]
fn suffix_blocks(
    simd: Backend,
    text: &[u8],
    len: usize,
    mut after_separator: bool,
    suffix: &[u8],
    left: &mut u64,
    output: &Buffer,
) -> io::Result<usize> {
    let mut at = 0;
    while at < len && *left > 0 {
        let block: &Padded = window(text, at);
        let width = BLOCK.min(len - at);
        let separators = simd.mask(|i| is_separator(block[i])) & Mask::before(width);
        let token_ends = separators & !separators.successors(after_separator);
        after_separator = separators.has(BLOCK - 1);

        let count = separators.count();
        if token_ends == separators && (count as u64) < *left && (1..=WORD).contains(&suffix.len())
        {
            output.write_with(
                #[inline(always)]
                |room| {
                    if (!separators).runs_of(NARROW).is_empty() {
                        widen::<NARROW>(block, separators, suffix, room);
                    } else {
                        widen::<BLOCK>(block, separators, suffix, room);
                    }
                    width + count * (suffix.len() - 1)
                },
            )?;
            *left -= count as u64;
            at += width;
        } else {
            at += one_by_one(&block[..width], separators, token_ends, suffix, left, output)?;
        }
    }
    Ok(at)
}

/// Copies a block whose tokens fit `WIDTH`, with the short `suffix` in place of each of `ends`.
#[inline(always)]
fn widen<const WIDTH: usize>(block: &Padded, mut ends: Mask, suffix: &[u8], room: &Room) {
    // A fixed number of tokens in each round spares a mispredicted branch. The excess stores land
    // past the end of the output.
    const ROUND: usize = 8;
    let growth = suffix.len() - 1;
    let suffix_width = if suffix.len() <= WORD / 2 { WORD / 2 } else { WORD };
    store(room, 0, &block[..WIDTH]);
    let mut grown = 0;
    while !ends.is_empty() {
        let room: &[Cell<u8>; 4 * BLOCK] = window(room, grown);
        for turn in 0..ROUND {
            let end = ends.pop_first();
            let at = end + turn * growth;
            store(room, at, &word(suffix).to_le_bytes()[..suffix_width]);
            store(room, at + suffix.len(), window::<_, WIDTH>(block, end + 1));
        }
        grown += ROUND * growth;
    }
}

/// The plain way, for repeated separators, long suffixes and the last token. Gives how much of
/// `block` it has rewritten.
fn one_by_one(
    block: &[u8],
    mut separators: Mask,
    token_ends: Mask,
    suffix: &[u8],
    left: &mut u64,
    output: &Buffer,
) -> io::Result<usize> {
    let mut done = 0;
    while !separators.is_empty() {
        let end = separators.pop_first();
        if token_ends.has(end) {
            output.append(&block[done..end])?;
            output.append(suffix)?;
            *left -= 1;
        }
        done = end + 1;
        if *left == 0 {
            return Ok(done);
        }
    }
    output.append(&block[done..])?;
    Ok(block.len())
}
