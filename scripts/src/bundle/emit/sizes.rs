//! Tells where the bytes of a bundle are, and why.

use crate::bundle::collect::node::{Kind, Node, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::{Live, Pruning};
use crate::error::shown;
use crate::source::text::Text;
use crate::source::tokens::{CrateId, PROGRAM};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

const MOST_PARTS: usize = 8;
const MOST_STEPS: usize = 4;

/// The total of each crate of a bundle that is too large, its largest parts, and what would help.
pub fn where_the_bytes_are(tree: &Tree, live: &Live, bundle: &Text) -> String {
    let crates = crate_totals(tree, bundle);
    let name = |krate: CrateId| &tree.graph.crates[krate].package.name;
    let line = |&(krate, bytes): &(CrateId, usize)| format!("{bytes:>8} bytes  {}\n", name(krate));
    let advice = match crates.first() {
        _ if live.pruning == Pruning::Off => "Leave out --no-prune, if you have given it",
        Some(&(krate, _)) if !tree.is_solver(krate) => {
            "Do without one of the calls above, or write what it does yourself. \
             If the judge has one of the crates, name it in the setting `provided`"
        }
        _ => "Take unused code, comments and large tables out of the solver, which is never pruned",
    };
    format!(
        "Its crates take:\n{}Its largest parts are:\n{}\n{advice}. If the judge takes more, set `source-limit`.",
        String::from_iter(crates.iter().map(line)),
        largest_parts(tree, live, bundle),
    )
}

/// The largest comes first. A solver's own library counts as the solver.
fn crate_totals(tree: &Tree, bundle: &Text) -> Vec<(CrateId, usize)> {
    let mut totals = BTreeMap::new();
    for (path, bytes) in bundle.bytes_by_file() {
        let has_it =
            |node: &&Node| node.file().is_some_and(|it| tree.sources.text(it).path() == Some(path));
        let library = tree.nodes.values().find(has_it).filter(|node| !tree.is_solver(node.krate));
        *totals.entry(library.map_or(PROGRAM, |node| node.krate)).or_default() += bytes;
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by_key(|&(_, bytes)| Reverse(bytes));
    totals
}

/// A line for each of the files that give most to `bundle`, with what keeps it.
fn largest_parts(tree: &Tree, live: &Live, bundle: &Text) -> String {
    let mut files = Vec::from_iter(bundle.bytes_by_file());
    files.sort_by_key(|&(_, bytes)| Reverse(bytes));
    let line = |&(path, bytes): &(&Path, usize)| {
        format!("{bytes:>8} bytes  {}{}", shown(path), reason(tree, live, path).unwrap_or_default())
    };
    files.iter().take(MOST_PARTS).map(line).collect::<Vec<_>>().join("\n")
}

/// The shortest chain of items that leads from the solver into a file.
fn reason(tree: &Tree, live: &Live, path: &Path) -> Option<String> {
    let (nodes, sources) = (&tree.nodes, &tree.sources);
    let is_item = |&id: &NodeId| {
        !nodes[id].name.is_empty() && !matches!(nodes[id].kind, Kind::Module(_) | Kind::Import(_))
    };
    let is_there = |&id: &NodeId| sources.text(nodes[id].span.file).path() == Some(path);
    let nearest =
        live.ids().filter(is_item).filter(is_there).min_by_key(|&id| live.reasons(id).count())?;
    if nodes[nearest].krate == PROGRAM {
        return Some(", the solver's own".into());
    }
    let mut chain: Vec<_> =
        live.reasons(nearest).filter(is_item).map(|id| format!("`{}`", nodes[id].name)).collect();
    chain.dedup();
    if chain.len() > MOST_STEPS {
        chain.splice(MOST_STEPS - 1..chain.len() - 1, ["...".into()]);
    }
    let start = nodes[live.reasons(nearest).last()?].span;
    let location = sources.location(start)?;
    Some(format!("\n{:16}kept for {}, from {location}", "", chain.join(" < ")))
}
