//! Applies the edits, wraps each library in a module, and tidies white space and comments. It works
//! on the authors' own text, so names and formatting stay.

mod gaps;
mod header;
mod sizes;
mod tidy;

pub use header::{header, name_in_header};
pub use sizes::largest_parts;

use crate::bundle::collect::sources::Sources;
use crate::bundle::collect::tree::Tree;
use crate::bundle::rewrite::edit::{Edit, Inlined};
use crate::bundle::rewrite::roots::{Roots, gate};
use crate::error::Result;
use crate::source::text::{Text, insert};
use crate::source::tokens::{CrateId, FileId, PROGRAM};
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
        let mut splices = Vec::new();
        for edit in self.edits.get(&file).into_iter().flatten() {
            let replacement = match edit {
                Edit::Keep(_) => continue,
                Edit::Remove(_) => HOLE.into(),
                Edit::Replace(_, text) => text.as_str().into(),
                Edit::Inline(_, files) => self.inlined(files, style)?,
            };
            splices.push((edit.span().range(), replacement));
        }
        Ok(self.sources.text(file).edit(splices))
    }

    fn inlined(&self, files: &[Inlined], style: Style) -> Result<Text> {
        // The line end keeps a last comment from swallowing what follows.
        let between = |before, text: Text, after| {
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
                Inlined::Items(file) => text.push(between("", self.edited(*file, style)?, "\n")),
            }
        }
        Ok(text)
    }
}
