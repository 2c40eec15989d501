//! Decides every edit that makes the crates one, with each name meaning what it did.
//!
//! Each library becomes a module at the root of the program.

pub mod edit;
pub mod roots;

mod attributes;
mod files;
mod paths;
mod removals;
mod settled;
mod shapes;

use crate::bundle::prune::Pruned;
use crate::error::{Result, bail};
use crate::judges::Edition;
use edit::Edit;
use roots::Roots;
use std::collections::{BTreeMap, BTreeSet};

const DEPENDS_ON_CALLER: &str = "cannot bundle a macro whose `cfg`, `env!` or `crate` \
    differs between its calls: move that into a function, or write `$crate`";

/// What stays of a program, and how its text must change to be one crate.
pub struct Rewritten<'a> {
    pub pruned: Pruned<'a>,
    pub roots: Roots,
    pub edits: Vec<Edit>,
    /// A message for each place that may act differently, although it compiles.
    pub warnings: Vec<String>,
}

pub fn rewrite(pruned: Pruned<'_>, edition: Edition) -> Result<Rewritten<'_>> {
    let roots = Roots::new(&pruned, edition);
    let mut edits = paths::edits(&pruned, &roots, edition);
    edits.extend(settled::edits(&pruned, edition));
    check_agreement(&pruned, &edits)?;
    let sources = &pruned.index.sources;
    edits.retain(|edit| !matches!(edit, Edit::Replace(span, text) if sources.code(*span) == text));
    edits.sort_by(|a, b| a.span().cmp(&b.span()).then_with(|| a.cmp(b)));
    let warnings = warnings(&pruned, &edits);

    // Of several edits of one span, the first is made.
    edits.splice(..0, removals::edits(&pruned));
    edits.extend(attributes::edits(&pruned));
    edits.extend(files::edits(&pruned)?);
    Ok(Rewritten { pruned, roots, edits, warnings })
}

fn warnings(pruned: &Pruned, edits: &[Edit]) -> Vec<String> {
    let index = &pruned.index;
    let collected = pruned.live().flat_map(|id| index.nodes[id].doubts.clone());
    let doubts: BTreeSet<_> = collected.chain(shapes::doubts(pruned, edits)).collect();
    let describe = |(span, what)| Some(format!("{}: {what}", index.sources.location(span)?));
    doubts.into_iter().filter_map(describe).collect()
}

/// One piece of a macro serves all its calls, so they must agree on it.
fn check_agreement(pruned: &Pruned, edits: &[Edit]) -> Result {
    let mut first_edits = BTreeMap::new();
    for edit in edits.iter().filter(|edit| !edit.span().range().is_empty()) {
        if *first_edits.entry(edit.span()).or_insert(edit) != edit {
            bail!("{}", pruned.index.sources.point(edit.span(), DEPENDS_ON_CALLER));
        }
    }
    Ok(())
}

impl Rewritten<'_> {
    /// The libraries' attributes that work only at the root of the bundle.
    pub fn root_attributes(&self) -> String {
        let crates = &self.pruned.index.crates;
        let all: BTreeSet<_> =
            self.roots.libraries.iter().flat_map(|krate| &crates[krate].root_attributes).collect();
        all.into_iter().map(|attribute| format!("{attribute}\n")).collect()
    }
}
