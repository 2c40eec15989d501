//! Finds which of the judge's crates a bundle names, since only those need to be built.

use crate::bundle::collect::tree::Tree;
use crate::bundle::emit::CrateText;
use crate::bundle::prune::Live;
use crate::error::Result;
use crate::source::tokens::{CrateId, Name, each_list, lex};
use std::collections::BTreeSet;

pub fn of(tree: &Tree, live: &Live, parts: &[CrateText]) -> Result<BTreeSet<CrateId>> {
    let crates = &tree.graph.crates;
    let in_reach = Vec::from_iter(parts.iter().flat_map(|part| &crates[part.krate].provided));
    if in_reach.is_empty() {
        return Ok(BTreeSet::new());
    }
    // The text has every path, even one in an attribute or in a call that cannot be expanded.
    let mut names: BTreeSet<Name> = BTreeSet::new();
    for part in parts {
        each_list(&lex(&part.text)?, &mut |tokens| {
            let heads = tokens.windows(2).filter(|pair| pair[1].is("::"));
            names.extend(heads.map(|pair| pair[0].text.clone()));
        });
    }
    // An import may be of a crate alone, and a `#[macro_use]` counts even where it is not needed.
    for (id, node) in tree.nodes.iter() {
        if let Some(import) = node.import()
            && (live.contains(id) || import.is_extern_crate())
        {
            names.extend(import.path.head().cloned());
        }
    }
    let named = in_reach.iter().filter(|(name, _)| names.contains(name.as_str()));
    let named: Vec<_> = named.map(|&(_, &id)| id).collect();

    // What a proc macro makes may name a crate that the macro is tested with, as num-derive's does.
    let macros = named.iter().map(|&id| &crates[id]).filter(|it| it.target.is("proc-macro"));
    let partners: Vec<_> = macros.flat_map(|krate| &krate.package.dependencies).collect();
    let is_partner = |&id: &CrateId| partners.iter().any(|it| it.name == crates[id].package.name);
    Ok(in_reach.iter().map(|&(_, &id)| id).filter(is_partner).chain(named).collect())
}
