//! Makes a program's standard error speak of the user's own files.

use crate::error::shown;
use crate::source::text::Columns;
use crate::submission::Executable;

/// Only so many of the last lines are relocated. Nobody reads further back in a flood.
const MOST_LINES: usize = 2_000;

/// Takes standard error line by line. Of a backtrace, only the way back to the solver's own code
/// stays.
pub struct Relocator<'a> {
    executable: &'a Executable,
    is_in_backtrace: bool,
    /// Whether a place in the solver has been shown for the last panic.
    has_reached_solver: bool,
    last_shown: String,
}

impl<'a> Relocator<'a> {
    pub fn new(executable: &'a Executable) -> Relocator<'a> {
        Relocator {
            executable,
            is_in_backtrace: false,
            has_reached_solver: false,
            last_shown: String::new(),
        }
    }

    /// What is shown for a line, with its line end.
    pub fn line(&mut self, line: &str) -> Option<String> {
        self.is_in_backtrace =
            line.starts_with("stack backtrace:") || self.is_in_backtrace && line.starts_with(' ');
        if self.is_in_backtrace {
            return if self.has_reached_solver {
                None
            } else {
                self.note_place(line).map(|place| format!("  called from {place}\n"))
            };
        } else if line.contains("panicked at") {
            (self.has_reached_solver, self.last_shown) = (false, String::new());
            self.note_place(line);
        }
        let is_advice = line.starts_with("note: ") && line.contains("RUST_BACKTRACE");
        (!is_advice).then(|| self.executable.relocate(line, Columns::OfPanics))
    }

    /// The file and the line that a line of text names, unless they have just been shown.
    fn note_place(&mut self, line: &str) -> Option<String> {
        let (_, location, _) = self.executable.find_location(line, Columns::OfPanics)?;
        self.has_reached_solver = location.path.starts_with(&self.executable.solver_folder);
        let place = format!("{}:{}", shown(&location.path), location.line);
        (std::mem::replace(&mut self.last_shown, place.clone()) != place).then_some(place)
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
