//! Rewriters, which send the rest of the input to the output.

mod automaton;
pub mod dictionary;
mod endings;
pub mod replace;
pub mod squeeze;
mod squeeze_blocks;
pub mod suffix;

use super::{Input, Result};

/// Readies `input` for a rewriter that matches or copies line ends: each becomes one LF.
fn begin(input: &mut Input) {
    input.buffer.stop_counting_lines();
    if input.buffer.last_consumed() == b'\r' && input.buffer.unread().starts_with(b"\n") {
        input.buffer.consume(1);
    }
    input.buffer.edit_unread(unify_line_ends);
}

/// As `Input::refill`, after [`begin`].
fn refill(input: &mut Input) -> Result<bool> {
    let has_read = input.refill()?;
    input.buffer.edit_unread(unify_line_ends);
    Ok(has_read)
}

/// Turns each CRLF or lone CR into an LF, and returns the new length.
fn unify_line_ends(text: &mut [u8]) -> usize {
    // The fold has no early exit, which lets it be vectorised.
    if !text.iter().fold(false, |any, &byte| any | (byte == b'\r')) {
        return text.len();
    }
    let mut previous = 0;
    let mut len = 0;
    for at in 0..text.len() {
        let byte = text[at];
        text[len] = if byte == b'\r' { b'\n' } else { byte };
        len += usize::from((previous != b'\r') | (byte != b'\n'));
        previous = byte;
    }
    len
}
