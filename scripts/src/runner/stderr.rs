//! Makes a program's standard error speak of the user's own files.

use crate::submission::Executable;

/// Only so many of the last lines are relocated. Nobody reads further back in a flood.
const MOST_LINES: usize = 2_000;

/// Takes standard error line by line. Of a backtrace, only the frames in the user's files stay.
pub struct Relocator<'a> {
    executable: &'a Executable,
    /// How many frames of the current backtrace have been shown, if one is being printed.
    frames: Option<usize>,
    panic_location: String,
}

impl<'a> Relocator<'a> {
    pub fn new(executable: &'a Executable) -> Relocator<'a> {
        Relocator { executable, frames: None, panic_location: String::new() }
    }

    /// What is shown for a line, with its line end.
    pub fn line(&mut self, line: &str) -> Option<String> {
        const MOST_FRAMES: usize = 3;
        let location =
            self.executable.find_location(line).map(|(_, location, _)| location.to_string());
        if line.starts_with("stack backtrace:") {
            self.frames = Some(0);
            return None;
        } else if let Some(frames) = self.frames.as_mut().filter(|_| line.starts_with(' ')) {
            let location = location
                .filter(|location| *location != self.panic_location && *frames < MOST_FRAMES)?;
            *frames += 1;
            return Some(format!("  called from {location}\n"));
        }
        self.frames = None;
        if line.contains("panicked at") {
            self.panic_location = location.unwrap_or_default();
        }
        let is_advice = line.starts_with("note: ") && line.contains("RUST_BACKTRACE");
        (!is_advice).then(|| self.executable.relocate(line))
    }
}

pub fn relocate_all(executable: &Executable, stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let start = text.rmatch_indices('\n').nth(MOST_LINES).map_or(0, |(at, _)| at + 1);
    let mut relocator = Relocator::new(executable);
    text[..start].to_string()
        + &String::from_iter(
            text[start..].split_inclusive('\n').filter_map(|line| relocator.line(line)),
        )
}
