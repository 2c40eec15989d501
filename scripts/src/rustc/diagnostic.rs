//! rustc's messages.

use serde::Deserialize;
use std::ops::Range;

/// The name of the file that is compiled.
pub const SOURCE: &str = "submission.rs";

#[derive(Deserialize)]
pub struct Diagnostic {
    pub message: String,
    /// The whole message as rustc prints it.
    pub rendered: Option<String>,
    level: String,
    code: Option<Code>,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

/// A change that rustc proposes.
pub struct Suggestion<'a> {
    pub is_sure: bool,
    pub replacements: Vec<(Range<usize>, &'a str)>,
}

impl Diagnostic {
    /// The messages among the lines of standard error.
    pub fn all_in(stderr: &str) -> Vec<Diagnostic> {
        stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    pub fn is_error(&self) -> bool {
        self.level.starts_with("error") && !self.message.starts_with("aborting due to")
    }

    pub fn is_warning(&self) -> bool {
        self.level == "warning" && !self.spans.is_empty()
    }

    /// The number of an error, or the name of a lint.
    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    pub fn is_lint(&self) -> bool {
        self.code().starts_with(char::is_lowercase)
    }

    fn primary(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }

    /// Where in the file it is, or where the macro of std that it is in was called.
    pub fn offset(&self) -> Option<usize> {
        let mut calls =
            std::iter::successors(self.primary(), |span| Some(&span.expansion.as_ref()?.span));
        calls.find(|span| span.file_name.ends_with(SOURCE)).map(|span| span.byte_start)
    }

    /// How many bytes its main place has.
    pub fn len(&self) -> usize {
        self.primary().map_or(0, |span| span.byte_end - span.byte_start)
    }

    /// The first place in the file that it points at, be that the main one or not.
    pub fn first_offset(&self) -> Option<usize> {
        let spans = self.spans.iter().filter(|span| span.file_name.ends_with(SOURCE));
        spans.map(|span| span.byte_start).min()
    }

    pub fn suggestions(&self) -> impl Iterator<Item = Suggestion<'_>> {
        self.children.iter().filter_map(|child| {
            let is_sure =
                |span: &Span| span.suggestion_applicability.as_deref() == Some("MachineApplicable");
            let replacements =
                child.spans.iter().map(Span::replacement).collect::<Option<Vec<_>>>()?;
            (!replacements.is_empty())
                .then(|| Suggestion { is_sure: child.spans.iter().all(is_sure), replacements })
        })
    }
}

impl Span {
    fn replacement(&self) -> Option<(Range<usize>, &str)> {
        let replacement =
            self.suggested_replacement.as_deref().filter(|_| self.file_name.ends_with(SOURCE))?;
        Some((self.byte_start..self.byte_end, replacement))
    }
}
