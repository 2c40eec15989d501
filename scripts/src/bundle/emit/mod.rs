//! Applies the edits, wraps each library in a module, and tidies white space and comments. It works
//! on the authors' own text, so names and formatting stay.

mod gaps;
mod header;
mod sizes;
mod squeeze;
mod tidy;

pub use header::{header, name_in_header};
pub use sizes::where_the_bytes_are;
pub use squeeze::squeeze;

use crate::bundle::collect::sources::Sources;
use crate::bundle::collect::tree::Tree;
use crate::bundle::rewrite::edit::{Edit, Inlined};
use crate::bundle::rewrite::roots::{Roots, gate};
use crate::error::Result;
use crate::source::text::{Text, insert};
use crate::source::tokens::{CrateId, FileId, PROGRAM, Span};
use std::collections::HashMap;
use tidy::{HOLE, Style, in_braces, tidy};

/// A crate's share of the bundle: the program's own text, or a module.
pub struct CrateText {
    pub krate: CrateId,
    pub text: Text,
}

/// The text of each crate, the program first.
pub fn emit(tree: &Tree, roots: &Roots, edits: &[Edit]) -> Result<Vec<CrateText>> {
    let mut editor = Editor { sources: &tree.sources, edits: HashMap::new() };
    for edit in edits {
        editor.edits.entry(edit.span().file).or_default().push(edit);
    }
    let root_file = |krate| tree.nodes[tree.root(krate)].span.file;
    let program = tidy(editor.edited(root_file(PROGRAM), Style::Solver)?, Style::Solver)?;
    let mut parts = vec![CrateText { krate: PROGRAM, text: program }];
    for &krate in &roots.libraries {
        let style = if tree.is_solver(krate) { Style::Solver } else { Style::Library };
        let root = tree.root(krate);
        let name = &roots.names[&root];
        let mut module =
            Text::from(format!("{}#[allow(unused)]\npub mod {name} ", gate(tree, &[root])));
        module.push(in_braces(editor.edited(root_file(krate), style)?, style)?);
        let mut text = Text::from("\n");
        text.push(tidy(module, style)?);
        parts.push(CrateText { krate, text });
    }
    Ok(parts)
}

struct Editor<'a> {
    sources: &'a Sources<'a>,
    edits: HashMap<FileId, Vec<&'a Edit>>,
}

impl Editor<'_> {
    fn edited(&self, file: FileId, style: Style) -> Result<Text> {
        self.edited_part(self.sources.whole(file), style, |_| true)
    }

    /// A part of a file, with those of the edits within it that `applies` lets pass.
    fn edited_part(
        &self,
        part: Span,
        style: Style,
        applies: impl Fn(&Edit) -> bool,
    ) -> Result<Text> {
        let mut splices = Vec::new();
        let edits = self.edits.get(&part.file).into_iter().flatten();
        for edit in edits.filter(|edit| part.contains(edit.span()) && applies(edit)) {
            let replacement = match edit {
                Edit::Keep(_) => continue,
                Edit::Remove(_) => HOLE.into(),
                Edit::Replace(_, text) | Edit::Leave(_, text) => text.as_str().into(),
                Edit::Inline(_, files) => self.inlined(files, style)?,
            };
            let Span { start, end, .. } = edit.span();
            splices.push((start - part.start..end - part.start, replacement));
        }
        let mut text = Text::default();
        text.push_part(self.sources.text(part.file), part.range());
        Ok(text.edit(splices))
    }

    fn inlined(&self, files: &[Inlined], style: Style) -> Result<Text> {
        // The line end keeps a last comment from swallowing what follows.
        let between = |before: &str, text: Text, after: &str| {
            text.edit(vec![insert(0, before), insert(text.len(), after)])
        };
        let mut text = Text::default();
        for inlined in files {
            match inlined {
                Inlined::Module { heading, file } => {
                    text.push(format!("{heading} "));
                    text.push(in_braces(self.edited(*file, style)?, style)?);
                }
                Inlined::Expression(file) => {
                    text.push(between("(", self.edited(*file, style)?, "\n)"))
                }
                Inlined::Moved { before, code, after } => {
                    let is_inside = |edit: &Edit| !matches!(edit, Edit::Leave(..));
                    text.push(between(before, self.edited_part(*code, style, is_inside)?, after))
                }
                Inlined::Items(file) => text.push(between("", self.edited(*file, style)?, "\n")),
            }
        }
        Ok(text)
    }
}
