//! Decides every edit that makes the crates one, with each name meaning what it did.
//!
//! Each library becomes a module at the root of the program. In the examples, `kit` is the library
//! that the code is in, and `base` is one that it depends on.

pub mod edit;
pub mod roots;

mod linker;

mod blocks;

mod attributes;
mod fastout;
mod files;
mod imports;
mod macros;
mod paths;
mod prelude;
mod removals;
mod settled;
pub mod shapes;

use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::bundle::resolve::Resolver;
use crate::error::{Result, bail};
use crate::judges::Edition;
use edit::Edit;
use linker::Linker;
use roots::Roots;
use std::collections::{BTreeMap, BTreeSet};

const DEPENDS_ON_CALLER: &str = "cannot bundle a macro whose `cfg`, `env!` or `crate` \
    differs between its calls: move that into a function, or write `$crate`";

/// How the text that stays must change to be one crate.
pub struct Changes {
    pub edits: Vec<Edit>,
    /// A message for each place that may act differently, although it compiles.
    pub warnings: Vec<String>,
}

pub fn rewrite(
    tree: &Tree,
    resolver: Resolver,
    live: &Live,
    roots: &Roots,
    edition: Edition,
) -> Result<Changes> {
    let mut linker = Linker { tree, resolver, live, roots, edition, edits: Vec::new() };
    paths::rewrite(&mut linker);
    imports::rewrite(&mut linker);
    macros::rewrite(&mut linker);
    prelude::rewrite(&mut linker);
    let fastouts = fastout::rewrite(&mut linker);
    let mut edits = linker.edits;
    edits.extend(settled::edits(tree, live, edition, &fastouts));
    check_agreement(tree, &edits)?;
    let sources = &tree.sources;
    edits.retain(|edit| !matches!(edit, Edit::Replace(span, text) if sources.code(*span) == text));
    edits.sort_by(|a, b| a.span().cmp(&b.span()).then_with(|| a.cmp(b)));
    let warnings = warnings(tree, live, &edits);

    // Of several edits of one span, the first is made.
    edits.splice(..0, removals::edits(tree, live));
    edits.extend(attributes::edits(tree, live));
    edits.extend(files::edits(tree, live)?);
    Ok(Changes { edits, warnings })
}

fn warnings(tree: &Tree, live: &Live, edits: &[Edit]) -> Vec<String> {
    let collected = live.ids().flat_map(|id| tree.nodes[id].warnings.clone());
    let warnings: BTreeSet<_> = collected.chain(shapes::warnings(tree, live, edits)).collect();
    let describe = |(span, what)| Some(format!("{}: {what}", tree.sources.location(span)?));
    warnings.into_iter().filter_map(describe).collect()
}

/// One piece of a macro serves all its calls, so they must agree on it.
fn check_agreement(tree: &Tree, edits: &[Edit]) -> Result {
    let mut first_edits = BTreeMap::new();
    for edit in edits.iter().filter(|edit| !edit.span().range().is_empty()) {
        if *first_edits.entry(edit.span()).or_insert(edit) != edit {
            bail!("{}", tree.sources.point(edit.span(), DEPENDS_ON_CALLER));
        }
    }
    Ok(())
}
