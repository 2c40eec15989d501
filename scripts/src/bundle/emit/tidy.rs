//! Closes the gaps that removals leave, indents modules, and strips libraries of their comments.
//! Only what lies between tokens changes, so literals are safe.

use crate::bundle::emit::gaps::{Gap, Side, gaps};
use crate::error::Result;
use crate::source::text::{Text, insert};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// As the user wrote it, comments included.
    Solver,
    /// Without docs and comments, and with a tab for each level, which saves a sixth of the bytes.
    /// The items of each module stand at the margin, as they did in their own file.
    Library,
}

/// This stands where code was removed, until `tidy` closes the gap.
pub const HOLE: &str = "/*\u{1}*/";

const SPACES_PER_LEVEL: usize = 4;

/// The contents of a file as the body of a module.
pub fn in_braces(contents: Text, style: Style) -> Result<Text> {
    let mut body = Text::from("{\n");
    body.push(contents);
    let source = body.as_str().to_string() + "\n}";
    let mut edits =
        vec![insert(body.len(), if body.as_str().ends_with('\n') { "}" } else { "\n}" })];
    // A library is indented afresh in the end.
    if style == Style::Solver {
        for Gap { range: gap, .. } in gaps(&source.as_str().into())? {
            let line_starts =
                source[gap.clone()].match_indices('\n').map(|(at, _)| gap.start + at + 1);
            let has_code =
                |&start: &usize| start < body.len() && !source[start..].starts_with('\n');
            edits.extend(
                line_starts
                    .filter(has_code)
                    .map(|start| insert(start, " ".repeat(SPACES_PER_LEVEL))),
            );
        }
    }
    Ok(body.edit(edits))
}

pub fn tidy(text: Text, style: Style) -> Result<Text> {
    let mut indenter = Indenter::default();
    let mut edits = Vec::new();
    for gap in gaps(&text)? {
        let old = &text.as_str()[gap.range.clone()];
        let mut new = match style {
            Style::Library => indenter.replacement(&gap, old),
            Style::Solver if old.contains(HOLE) => without_removals(old, gap.is_tight()),
            Style::Solver => old.into(),
        };
        if gap.before == Side::Edge && old.contains(HOLE) {
            new = new.trim_start_matches('\n').into();
        } else if gap.after == Side::Edge {
            new = new.trim_end().to_string() + "\n";
        }
        if new != old {
            edits.push((gap.range, new.into()));
        }
    }
    Ok(text.edit(edits))
}

/// A gap with its comments, but without the lines that held only removed code.
fn without_removals(gap: &str, is_tight: bool) -> String {
    let kept = |line: &str| line.replace(&format!("{HOLE} "), "").replace(HOLE, "");
    let lines: Vec<_> = gap.split('\n').collect();
    let [first, middle @ .., last] = &lines[..] else {
        let rest = kept(gap);
        return if rest.is_empty() { " ".into() } else { rest };
    };
    let (mut result, mut is_after_blank) = (kept(first).trim_end().to_string(), false);
    for line in middle {
        is_after_blank |= line.trim().is_empty();
        if !kept(line).trim().is_empty() {
            result += if std::mem::take(&mut is_after_blank) { "\n\n" } else { "\n" };
            result += &kept(line);
        }
    }
    result + if is_after_blank && !is_tight { "\n\n" } else { "\n" } + &kept(last)
}

/// Indents each line one level deeper than the line that opened its brackets, and as much deeper
/// again as its author put it beyond the first line within them.
#[derive(Default)]
struct Indenter {
    open: Vec<Brackets>,
    /// The level of the current line.
    level: usize,
}

struct Brackets {
    /// The level of the line on which they open.
    level: usize,
    /// The level of the lines within.
    inner_level: usize,
    /// The author's indentation of the first line within, in spaces.
    margin: Option<usize>,
}

impl Indenter {
    /// What replaces a gap whose text is `old`. It must be given each gap, in order.
    fn replacement(&mut self, gap: &Gap, old: &str) -> String {
        if let Side::Opening { is_module } = gap.before {
            let inner_level = self.level + usize::from(!is_module);
            self.open.push(Brackets { level: self.level, inner_level, margin: None });
        }
        let closed = if gap.after == Side::Closing { self.open.pop() } else { None };
        let Some((earlier_lines, last_line)) = old.rsplit_once('\n') else {
            return if old.is_empty() || gap.before == Side::Edge { "" } else { " " }.into();
        };
        if let (Side::Opening { .. }, Side::Closing) = (gap.before, gap.after) {
            return String::new();
        }
        let blanks = last_line.chars().take_while(|c| c.is_whitespace());
        let indentation: usize = blanks.map(|c| if c == '\t' { SPACES_PER_LEVEL } else { 1 }).sum();
        self.level = match (closed, self.open.last_mut()) {
            (Some(closed), _) => closed.level,
            (None, Some(around)) => {
                around.inner_level
                    + indentation.saturating_sub(*around.margin.get_or_insert(indentation))
                        / SPACES_PER_LEVEL
            }
            (None, None) => 0,
        };
        let has_blank_line =
            !gap.is_tight() && earlier_lines.split('\n').skip(1).any(|line| line.trim().is_empty());
        "\n".repeat(1 + usize::from(has_blank_line)) + &"\t".repeat(self.level)
    }
}
