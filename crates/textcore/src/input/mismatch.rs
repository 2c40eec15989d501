//! The message for text that is not what the solver asked for.

use super::buffer::Reader;
use crate::Error;
use std::{ops::Range, panic::Location};

/// The place in the solver's source that asked for a value.
pub type Caller = &'static Location<'static>;

/// The most bytes of the input that a message shows.
pub const LONGEST_QUOTE: usize = 48;

impl Reader<'_> {
    /// The error for text that is no value of the type of this `name`.
    pub fn not_a(&mut self, name: &str, place: Range<usize>, caller: Caller) -> Error {
        self.mismatch(&format!("type {}", name), place, caller)
    }

    /// The error for the text at these offsets.
    #[cold]
    pub fn mismatch(&mut self, expected: &str, place: Range<usize>, caller: Caller) -> Error {
        let found = match place.start < self.unread().len() {
            true => quote(&self.unread()[place.clone()]),
            false => "the end of the input".into(),
        };
        self.error_at(place.start, format!("expected {}, found {}", expected, found), caller)
    }

    /// Adds to `message` the line of an offset, and the solver's line.
    pub fn error_at(&mut self, offset: usize, mut message: String, caller: Caller) -> Error {
        if let Some(line) = self.line_at(self.start + offset) {
            message += &format!(" on line {}", line);
        }
        format!("{}, read at {}", message, caller).into()
    }
}

/// The start of `text` in quotes, on one line.
pub fn quote(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST_QUOTE)]);
    format!("{:?}{}", start, if text.len() > LONGEST_QUOTE { "..." } else { "" })
}
