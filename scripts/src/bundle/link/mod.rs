//! Makes each library a module at the root of the program, with every name meaning what it did.

mod layout;
mod paths;

pub use layout::{Layout, gate};

use crate::bundle::index::node::Patch;
use crate::bundle::prune::Pruned;
use crate::error::{Result, bail};
use crate::judges::Edition;
use std::collections::{BTreeMap, BTreeSet};

const DEPENDS_ON_CALLER: &str = "cannot bundle a macro whose `cfg`, `env!` or `crate` \
    differs between its calls: move that into a function, or write `$crate`";

/// What stays of a program, and how its text must change to be one crate.
pub struct Linked<'a> {
    pub pruned: Pruned<'a>,
    pub layout: Layout,
    pub patches: Vec<Patch>,
}

pub fn link(pruned: Pruned<'_>, edition: Edition) -> Result<Linked<'_>> {
    let layout = Layout::new(&pruned, edition);
    let mut patches = paths::patches(&pruned, &layout, edition);
    patches.extend(pruned.live().flat_map(|id| pruned.index.nodes[id].patches.clone()));

    // One piece of a macro serves all its calls, so they must agree on it.
    let mut replacements = BTreeMap::new();
    for patch in patches.iter().filter(|patch| !patch.span.range().is_empty()) {
        if *replacements.entry(patch.span).or_insert(&patch.text) != &patch.text {
            bail!("{}", pruned.index.sources.point(patch.span, DEPENDS_ON_CALLER));
        }
    }
    patches.retain(|patch| pruned.index.sources.code(patch.span) != patch.text);
    patches.sort_by(|a, b| (a.span, &a.text).cmp(&(b.span, &b.text)));
    Ok(Linked { pruned, layout, patches })
}

impl Linked<'_> {
    /// The libraries' attributes that work only at the root of the bundle.
    pub fn root_attributes(&self) -> String {
        let crates = &self.pruned.index.crates;
        let all = BTreeSet::from_iter(
            self.layout.libraries.iter().flat_map(|krate| &crates[krate].root_attributes),
        );
        all.into_iter().map(|attribute| format!("{attribute}\n")).collect()
    }
}
