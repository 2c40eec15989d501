//! The last lines that have passed between a solver and an interactor.

use crate::ui::EXCERPT_WIDTH;
use std::collections::VecDeque;

const MOST_LINES_KEPT: usize = 10_000;
/// Enough to fill a line of an excerpt, since a character has at most four bytes.
const MOST_BYTES_KEPT_OF_A_LINE: usize = 4 * EXCERPT_WIDTH;

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Solver,
    Interactor,
}

#[derive(Default)]
pub struct Transcript {
    lines: VecDeque<(Speaker, Vec<u8>)>,
    last_is_unfinished: bool,
}

impl Transcript {
    pub fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        for part in bytes.split_inclusive(|&byte| byte == b'\n') {
            match self.lines.back_mut() {
                Some((last_speaker, line))
                    if self.last_is_unfinished && *last_speaker == speaker =>
                {
                    line.extend(part)
                }
                _ => self.lines.push_back((speaker, part.into())),
            }
            self.last_is_unfinished = !part.ends_with(b"\n");
            if let Some((_, line)) = self.lines.back_mut() {
                line.truncate(MOST_BYTES_KEPT_OF_A_LINE);
            }
            if self.lines.len() > MOST_LINES_KEPT {
                self.lines.pop_front();
            }
        }
    }

    pub fn last_speaker(&self) -> Option<Speaker> {
        self.lines.back().map(|&(speaker, _)| speaker)
    }

    pub fn render(&self) -> String {
        let render = |(speaker, line): &(Speaker, Vec<u8>)| {
            let name = if *speaker == Speaker::Solver { "solver:    " } else { "interactor:" };
            format!("{name} {}\n", String::from_utf8_lossy(line).trim_end())
        };
        self.lines.iter().map(render).collect()
    }
}
