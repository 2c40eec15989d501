//! What the tool prints. A reader that has gone away never changes an outcome.

use anstyle::{AnsiColor, Style};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The line that stays below all that is printed, if there is one.
static FOOTER: Mutex<Option<String>> = Mutex::new(None);

/// Moves a terminal's cursor to the start of its line, and erases that.
const ERASE_LINE: &str = "\r\x1b[K";

fn print_above_footer(mut stream: impl Write, line: impl Display) {
    let footer = FOOTER.lock().unwrap_or_else(PoisonError::into_inner);
    if footer.is_some() {
        show_unfinished(ERASE_LINE);
    }
    let _ = writeln!(stream, "{line}");
    if let Some(footer) = &*footer {
        show_unfinished(footer);
    }
}

fn show_unfinished(text: &str) {
    let _ = write!(io::stdout(), "{text}").and_then(|()| io::stdout().flush());
}

/// Replaces the footer. It must be short enough for one line of a terminal that has colours.
pub fn set_footer(new: Option<String>) {
    let mut footer = FOOTER.lock().unwrap_or_else(PoisonError::into_inner);
    if footer.is_some() {
        show_unfinished(ERASE_LINE);
    }
    show_unfinished(new.as_deref().unwrap_or_default());
    *footer = new;
}

pub fn say(line: impl Display) {
    print_above_footer(io::stdout(), line);
}

/// Prints a line that is no part of a command's result.
pub fn note(line: impl Display) {
    print_above_footer(io::stderr(), line);
}

/// Prints a note unless it has been printed before, as it would be at each save.
pub fn note_once(line: String) {
    static PRINTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if PRINTED.lock().is_ok_and(|mut printed| printed.insert(line.clone())) {
        note(line);
    }
}

/// A wait on another program, which is explained once it gets long.
pub struct Wait {
    next_note: Instant,
}

impl Wait {
    /// How long a wait may be without a word, and how long it then may be between two notes.
    const PATIENCE: Duration = Duration::from_secs(3);
    const PERIOD: Duration = Duration::from_secs(15);

    pub fn begin() -> Wait {
        Wait { next_note: Instant::now() + Wait::PATIENCE }
    }

    /// Says what is `awaited`, if it is time for that.
    pub fn goes_on(&mut self, awaited: impl FnOnce() -> String) {
        if Instant::now() >= self.next_note {
            note(format!("note: waiting for {}", awaited()));
            self.next_note = Instant::now() + Wait::PERIOD;
        }
    }
}

pub fn warn(message: impl Display) {
    note(format!("warning: {message}"));
}

/// The same for a warning that no save of the solver can change.
pub fn warn_once(message: impl Display) {
    note_once(format!("warning: {message}"));
}

pub fn error(message: impl Display) {
    note(format!("error: {message}"));
}

/// Whether the console itself has said that it takes colour codes, as only that of Windows must.
pub static CONSOLE_TAKES_CODES: AtomicBool = AtomicBool::new(cfg!(not(windows)));

pub fn wants_colour() -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    // A terminal such as Git Bash's is no console, and names itself in `TERM`.
    let takes_codes = CONSOLE_TAKES_CODES.load(Ordering::Relaxed) || !variable("TERM").is_empty();
    let is_capable = takes_codes && variable("TERM") != "dumb";
    io::stdout().is_terminal() && variable("NO_COLOR").is_empty() && is_capable
}

/// `text` in bold colour, where the terminal shows that.
pub fn coloured(text: impl Display, colour: AnsiColor) -> String {
    let style = if wants_colour() { colour.on_default().bold() } else { Style::new() };
    format!("{style}{text}{style:#}")
}

/// Foreign text as one line, without what could steer a terminal or turn a comment into code.
pub fn one_line(text: &str) -> String {
    let changes_direction = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || changes_direction(c), " ")
}

/// `1 sample`, `2 samples`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Which part of a program's text is shown.
#[derive(Clone, Copy)]
pub enum Part {
    Start,
    End,
    All,
}

/// How many lines an excerpt has at most, and how many characters each of them.
pub const EXCERPT_LINES: usize = 10;
pub const EXCERPT_WIDTH: usize = 200;

/// The most bytes of a text that is shown whole without being asked for.
pub const SHORT_BYTES: usize = 400;

pub fn is_short(text: &[u8]) -> bool {
    let lines = || text.trim_ascii().split(|&byte| byte == b'\n').count();
    text.len() <= SHORT_BYTES && lines() <= 2 * EXCERPT_LINES
}

/// A `title`, and below it a part of `text`.
pub fn excerpt(title: &str, text: &[u8], part: Part) -> String {
    let text = String::from_utf8_lossy(text);
    let lines: Vec<_> = text.trim_end().trim_start_matches('\n').lines().collect();
    let (limit, width) = match part {
        Part::All => (usize::MAX, usize::MAX),
        Part::Start | Part::End => (EXCERPT_LINES, EXCERPT_WIDTH),
    };
    let hidden = lines.len().saturating_sub(limit);
    let (remark, lines) = match part {
        _ if lines.is_empty() => (" (empty)".into(), &lines[..]),
        _ if hidden == 0 => (String::new(), &lines[..]),
        Part::End => (format!(" (after {})", count(hidden, "more line")), &lines[hidden..]),
        _ => (format!(" (before {})", count(hidden, "more line")), &lines[..limit]),
    };
    let mut excerpt = format!("{title}:{remark}");
    for line in lines {
        let end = line.char_indices().nth(width).map_or(line.len(), |(at, _)| at);
        let ellipsis = if end < line.len() { "..." } else { "" };
        excerpt += &format!("\n  {}{ellipsis}", one_line(&line[..end]));
    }
    excerpt
}
