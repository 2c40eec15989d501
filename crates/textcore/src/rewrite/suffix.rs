//! Adds a suffix to each token.
//!
//! ```text
//! text        ab↵cde··f↵
//! starts      1..1....1.
//! ends        ..1...1..1
//! first copy  ab↵cde··f↵        each copy has a fixed width,
//! then        ab: F↵cde··f↵     and the next suffix overwrites what was too much
//! then        ab: F↵cde: F↵f↵
//! ```

use crate::output::{Buffer, Room};
use crate::simd::{BLOCK, Lookahead, Mask, WORD, is_separator, store, window, word};
use crate::{Backend, Input, Output, Result};
use std::io;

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
    let backend = Backend::up_to(input.widest_vector);
    let mut left = limit;
    while left > 0 {
        let (text, len) = (input.buffer.padded(), input.buffer.unread().len());
        let in_token = !is_separator(input.buffer.last_consumed());
        let done = backend.dispatch(
            suffix,
            #[inline(always)]
            |simd, suffix| {
                let output = &mut output.buffer.borrow_mut();
                suffix_blocks(simd, text, len, in_token, suffix, &mut left, output)
            },
        )?;
        input.buffer.consume(done);
        if left > 0 && !input.refill()? {
            break;
        }
    }
    Ok(limit - left)
}

/// Rewrites `text[..len]`, which is padded, or stops when no tokens are `left` to do. Returns how
/// much that was.
#[inline(always)]
fn suffix_blocks(
    simd: Backend,
    text: &[u8],
    len: usize,
    mut in_token: bool,
    suffix: &[u8],
    left: &mut u64,
    output: &mut Buffer,
) -> io::Result<usize> {
    for at in (0..len).step_by(BLOCK) {
        let block: &Lookahead = window(text, at);
        let within = Mask::before(len - at);
        let tokens = !simd.mask(|i| is_separator(block[i])) & within;
        // A token that began in an earlier block starts again here, even if nothing is left of it.
        let mut starts = tokens & !tokens.successors(false) | Mask(u64::from(in_token));
        let mut ends = !tokens & tokens.successors(in_token) & within;
        in_token = tokens.has(BLOCK - 1);

        if (ends.count() as u64) < *left && suffix.len() <= WORD {
            *left -= ends.count() as u64;
            output.write_with(
                #[inline(always)]
                |room| {
                    copy_tokens(block, starts, ends, suffix, room);
                    tokens.count() + ends.count() * suffix.len()
                },
            )?;
            continue;
        }
        // This is the plain way, for long suffixes and the last token.
        while !starts.is_empty() {
            let end = ends.pop_first().min(within.end());
            output.append(&block[starts.pop_first()..end])?;
            if within.end() > end {
                output.append(suffix)?;
                *left -= 1;
                if *left == 0 {
                    return Ok(at + end + 1);
                }
            }
        }
    }
    Ok(len)
}

/// Stores each token of a block with a short `suffix`. The last token's may be one too many.
#[inline(always)]
fn copy_tokens(
    block: &Lookahead,
    mut starts: Mask,
    mut ends: Mask,
    suffix: &[u8],
    room: &mut Room,
) {
    // A fixed number of tokens in each round spares a mispredicted branch. The excess stores land
    // past the end of the output.
    const ROUND: usize = 8;
    let mut len = 0;
    while !starts.is_empty() {
        for _ in 0..ROUND {
            let start = starts.pop_first();
            store(room, len, window::<BLOCK>(block, start));
            len += ends.pop_first() - start;
            store(room, len, &word(suffix).to_le_bytes());
            len += suffix.len();
        }
    }
}
