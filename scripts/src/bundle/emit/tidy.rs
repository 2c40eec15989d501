//! Closes the gaps that removals leave, indents modules, and strips libraries of their comments.
//! Only what lies between tokens changes, so literals are safe.

use crate::bundle::index::node::REMOVED;
use crate::error::Result;
use crate::source::text::{Edit, Text, insert};
use crate::source::tokens::{Kind, Token, any_token, arguments, lex, symbol_at};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// As the user wrote it, comments included.
    Solver,
    /// Without docs and comments, and with a tab for each level, which saves a sixth of the bytes.
    /// The items of each module stand at the margin, as they did in their own file.
    Library,
}

/// Lints that cannot fire in a library's module: they are off by default, or within `unused`.
const IDLE_LINTS: [&str; 6] =
    ["clippy", "rustdoc", "unsafe_code", "missing_docs", "dead_code", "unreachable_pub"];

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
        for gap in gaps(&source, &lex(&source.as_str().into(), 0)?) {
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
    let mut edits = Vec::new();
    edit_attributes(&lex(&text, 0)?, style, false, &mut edits);
    let text = text.edit(edits);

    let (source, tokens) = (text.as_str(), lex(&text, 0)?);
    let mut indenter = Indenter::default();
    let mut edits = Vec::new();
    for gap in gaps(source, &tokens) {
        let (before, old, after) = (&source[..gap.start], &source[gap.clone()], &source[gap.end..]);
        // Next to a bracket no blank line belongs.
        let is_tight = before.is_empty()
            || after.is_empty()
            || before.ends_with(['{', '(', '['])
            || after.starts_with(['}', ')', ']']);
        let mut new = match style {
            Style::Library => indenter.gap(before, old, after, is_tight),
            Style::Solver if old.contains(REMOVED) => without_removals(old, is_tight),
            Style::Solver => old.into(),
        };
        if before.is_empty() && old.contains(REMOVED) {
            new = new.trim_start_matches('\n').into();
        } else if after.is_empty() {
            new = new.trim_end().to_string() + "\n";
        }
        if new != old {
            edits.push((gap, new.into()));
        }
    }
    Ok(text.edit(edits))
}

/// Removes a library's idle attributes. And no lint level may fail the bundle, in which it meets other code.
fn edit_attributes(tokens: &[Token], style: Style, is_macro_argument: bool, edits: &mut Vec<Edit>) {
    for (at, token) in tokens.iter().enumerate() {
        let hash = [1, 2]
            .into_iter()
            .filter_map(|back| at.checked_sub(back))
            .find(|&hash| tokens[hash].is("#") && (hash + 1 == at || tokens[at - 1].is("!")));
        if let Some(hash) = hash.filter(|_| token.is("[")) {
            // A macro may need the attributes that it is given, or match them.
            if is_idle(token.inner()) && style != Style::Solver && !is_macro_argument {
                edits.push((tokens[hash].span.to(token.span).range(), REMOVED.into()));
            }
            soften_lints(token.inner(), edits);
        } else {
            let is_called = at >= 2 && tokens[at - 1].is("!") && tokens[at - 2].is_name();
            edit_attributes(token.inner(), style, is_macro_argument || is_called, edits);
        }
    }
}

/// Whether an attribute does nothing once its library and the solver are one crate.
fn is_idle(meta: &[Token]) -> bool {
    let is_idle_lint = |lint: &[Token]| {
        let name = symbol_at(lint, 0);
        IDLE_LINTS.contains(&name) || name.starts_with("unused_") || name == "reason"
    };
    let parts = || arguments(meta.get(1).map_or(&[], Token::inner));
    match symbol_at(meta, 0) {
        _ if any_token(meta, &|token| token.is("$")) => false,
        "doc" | "non_exhaustive" | "rustfmt" | "clippy" => true,
        "allow" | "expect" | "warn" | "deny" | "forbid" => parts().all(is_idle_lint),
        "cfg_attr" => parts().skip(1).all(is_idle),
        _ => false,
    }
}

fn soften_lints(meta: &[Token], edits: &mut Vec<Edit>) {
    for pair in meta.windows(2).filter(|pair| pair[1].is("(")) {
        match pair[0].symbol() {
            "deny" | "forbid" => edits.push((pair[0].span.range(), "warn".into())),
            "cfg_attr" => soften_lints(pair[1].inner(), edits),
            // The calls that this affects have been given their paths.
            "macro_export" => edits.push((pair[1].span.range(), "".into())),
            _ => {}
        }
    }
}

/// The ranges before, between and after the tokens and the single brackets. Some are empty.
fn gaps(source: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    fn add_solids(source: &str, tokens: &[Token], solids: &mut Vec<Range<usize>>) {
        for token in tokens {
            let range = token.span.range();
            // The tokens of a doc comment all have the comment's range.
            let is_comment =
                source[range.start..].starts_with("//") || source[range.start..].starts_with("/*");
            if solids.last().is_some_and(|last| last.end > range.start) {
                continue;
            } else if token.kind == Kind::Group && !is_comment {
                solids.push(range.start..range.start + 1);
                add_solids(source, token.inner(), solids);
                solids.push(range.end - 1..range.end);
            } else {
                solids.push(range);
            }
        }
    }
    let mut solids = vec![Range::default()];
    add_solids(source, tokens, &mut solids);
    solids.push(source.len()..source.len());
    solids.windows(2).map(|pair| pair[0].end..pair[1].start).collect()
}

/// A gap with its comments, but without the lines that held only removed code.
fn without_removals(gap: &str, is_tight: bool) -> String {
    let kept = |line: &str| line.replace(&format!("{REMOVED} "), "").replace(REMOVED, "");
    let lines = Vec::from_iter(gap.split('\n'));
    let [first, middle @ .., last] = &lines[..] else {
        return Some(kept(gap)).filter(|rest| !rest.is_empty()).unwrap_or(" ".into());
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
    /// Whether the last token was an opening bracket.
    is_after_opening: bool,
}

struct Brackets {
    /// That of the line on which they open, and that of the lines within.
    level: usize,
    inner_level: usize,
    /// The author's indentation of the first line within, in spaces.
    margin: Option<usize>,
}

impl Indenter {
    /// What replaces the gap between `before` and `after`.
    fn gap(&mut self, before: &str, gap: &str, after: &str, is_tight: bool) -> String {
        let is_first_within = self.is_after_opening;
        if is_first_within {
            let is_module =
                before.ends_with('{') && before.rsplit(char::is_whitespace).nth(2) == Some("mod");
            let inner_level = self.level + usize::from(!is_module);
            self.open.push(Brackets { level: self.level, inner_level, margin: None });
        }
        self.is_after_opening = after.starts_with(['{', '(', '[']);
        let closed = if after.starts_with(['}', ')', ']']) { self.open.pop() } else { None };
        let Some((earlier_lines, last_line)) = gap.rsplit_once('\n') else {
            return if gap.is_empty() || before.is_empty() { "" } else { " " }.into();
        };
        if is_first_within && closed.is_some() {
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
            !is_tight && earlier_lines.split('\n').skip(1).any(|line| line.trim().is_empty());
        "\n".repeat(1 + usize::from(has_blank_line)) + &"\t".repeat(self.level)
    }
}
