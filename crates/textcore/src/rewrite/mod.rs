//! Rewriters, which send the rest of the input to the output a block at a time.

pub mod replace;
pub mod squeeze;
mod squeeze_blocks;
pub mod suffix;

use crate::{Input, Output, Result, output::Buffer};
use std::io;

/// Calls `step` until the input is used up. It gets the padded text, the length of that text, and
/// whether more may come. It returns how many bytes it has rewritten, and 0 to ask for more.
///
/// This is for rewriters that match and copy line ends, so it shows them each as one LF.
#[inline(always)]
fn rewrite_to_end(
    input: &mut Input,
    output: &mut Output,
    mut step: impl FnMut(&[u8], usize, bool, &mut Buffer) -> io::Result<usize>,
) -> Result {
    input.buffer.stop_counting_lines();
    if input.buffer.last_consumed() == b'\r' {
        input.buffer.consume(1);
    }
    input.buffer.edit_unread(remove_crs);
    let mut more_may_come = true;
    loop {
        let (text, len) = (input.buffer.padded(), input.buffer.unread().len());
        let done = step(text, len, more_may_come, &mut output.buffer.borrow_mut())?;
        if done > 0 {
            input.buffer.consume(done);
        } else if more_may_come {
            more_may_come = input.refill()?;
            input.buffer.edit_unread(remove_crs);
        } else {
            return Ok(());
        }
    }
}

/// Returns the new length. Each CR has an LF after it, so no line end is lost.
fn remove_crs(text: &mut [u8]) -> usize {
    // The fold has no early exit, which lets it be vectorised.
    if !text.iter().fold(false, |any, &byte| any | (byte == b'\r')) {
        return text.len();
    }
    let mut len = 0;
    for at in 0..text.len() {
        let byte = text[at];
        text[len] = byte;
        len += usize::from(byte != b'\r');
    }
    len
}
