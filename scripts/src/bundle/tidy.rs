//! Closes the gaps that removals leave, and strips libraries of their docs and comments.

use super::text::{REMOVED, Text, remove};
use super::tokens::{Token, lex, walk};
use crate::Result;
use std::ops::Range;

/// Only what lies between tokens changes, so literals are safe.
pub fn tidy(mut text: Text, keep_comments: bool) -> Result<Text> {
    if !keep_comments {
        let mut docs = Vec::new();
        walk(&lex(&text)?, |cursor| {
            let is_doc = |contents: &[Token]| {
                contents.first().is_some_and(|it| it.text == "doc")
                    && contents.iter().all(|it| it.text != "$")
            };
            // A macro may need the docs that it is given.
            let is_argument = cursor.in_macro && !cursor.in_definition;
            docs.extend(
                cursor.attribute().filter(|it| is_doc(it.0) && !is_argument).map(|it| remove(it.1)),
            );
            true
        });
        text = text.edit(docs);
    }
    let source = text.as_str();
    let mut solid = Vec::new();
    solid_ranges(source, &lex(&text)?, &mut solid);
    let (mut edits, mut done) = (Vec::new(), 0);
    for range in solid.into_iter().chain(std::iter::once(source.len()..source.len())) {
        let gap = &source[done..range.start.max(done)];
        let tight = done == 0
            || source[..done].ends_with(['{', '(', '['])
            || source[range.start..].starts_with(['}', ')', ']']);
        let closed = if range.is_empty() {
            close(&format!("{gap}\n"), keep_comments, true)
        } else if done == 0 {
            close(&format!("\n{gap}"), keep_comments, true).trim_start_matches('\n').into()
        } else {
            close(gap, keep_comments, tight)
        };
        if closed != gap && (!keep_comments || gap.contains(REMOVED) || range.is_empty()) {
            edits.push((done..range.start, closed.into()));
        }
        done = range.end;
    }
    Ok(text.edit(edits))
}

/// The ranges of tokens, single brackets and doc comments, in order.
fn solid_ranges(source: &str, tokens: &[Token], ranges: &mut Vec<Range<usize>>) {
    for Token { range, inner, .. } in tokens {
        if source[range.start..].starts_with(['{', '(', '[']) {
            ranges.push(range.start..range.start + 1);
            solid_ranges(source, inner, ranges);
            ranges.push(range.end - 1..range.end);
        } else {
            ranges.push(range.clone());
        }
    }
}

/// A gap without its removals. A `tight` one is next to a bracket, where no blank line belongs.
fn close(gap: &str, keep_comments: bool, tight: bool) -> String {
    let kept = |line: &str| match keep_comments {
        true => line.replace(&format!("{REMOVED} "), "").replace(REMOVED, ""),
        false => line[..line.len() - line.trim_start().len()].to_string(),
    };
    let lines: Vec<&str> = gap.split('\n').collect();
    let [first, middle @ .., last] = &lines[..] else {
        return Some(kept(gap)).filter(|it| !it.is_empty() || gap.is_empty()).unwrap_or(" ".into());
    };
    let (mut result, mut blank) = (kept(first).trim_end().to_string(), false);
    for line in middle {
        blank |= line.trim().is_empty();
        if !kept(line).trim().is_empty() {
            result += if std::mem::take(&mut blank) { "\n\n" } else { "\n" };
            result += &kept(line);
        }
    }
    result + if blank && !tight { "\n\n" } else { "\n" } + &kept(last)
}
