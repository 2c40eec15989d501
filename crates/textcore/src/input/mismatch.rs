//! The message for text that is not what the solver asked for.

use super::buffer::Reader;
use std::{ops::Range, panic::Location};

/// The most bytes of the input that a message shows.
pub const LONGEST_QUOTE: usize = 48;

impl Reader<'_> {
    /// The error for the text at these offsets.
    #[track_caller]
    pub fn mismatch(&mut self, expected: &str, place: Range<usize>) -> crate::Error {
        let text = &self.unread()[place.start..place.end.min(place.start + LONGEST_QUOTE)];
        let more = if place.len() > LONGEST_QUOTE { "..." } else { "" };
        let found = match place.start < self.unread().len() {
            true => format!("{:?}{}", String::from_utf8_lossy(text), more),
            false => "the end of the input".into(),
        };
        let line = self.line_of(place.start);
        let line = line.map_or(String::new(), |line| format!(" on line {}", line));
        format!("expected {}, found {}{}, read at {}", expected, found, line, Location::caller())
            .into()
    }

    /// The error for an input that has ended too soon.
    #[track_caller]
    pub fn mismatch_at_end(&mut self, expected: &str) -> crate::Error {
        self.mismatch(expected, self.unread().len()..self.unread().len())
    }
}
