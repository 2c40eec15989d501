//! Tells where the bytes of a bundle are, and why.

use crate::bundle::collect::node::{Kind, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::error::shown;
use crate::source::text::Text;
use crate::source::tokens::PROGRAM;
use std::cmp::Reverse;
use std::path::Path;

const MOST_PARTS: usize = 8;
const MOST_STEPS: usize = 4;

/// A line for each of the files that give most to `bundle`, with what keeps it.
pub fn largest_parts(tree: &Tree, live: &Live, bundle: &Text) -> String {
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
