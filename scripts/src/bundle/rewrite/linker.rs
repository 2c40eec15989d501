//! What the edits of paths, imports and macros have in common.

use crate::bundle::collect::node::NodeId;
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::bundle::resolve::Resolver;
use crate::bundle::rewrite::edit::Edit;
use crate::bundle::rewrite::roots::{Roots, gate};
use crate::judges::Edition;
use crate::source::tokens::Span;

/// Gathers the edits by which each name still finds its item once the crates are one.
pub struct Linker<'a> {
    pub tree: &'a Tree<'a>,
    pub resolver: Resolver<'a>,
    pub live: &'a Live,
    pub roots: &'a Roots,
    /// That of the bundle.
    pub edition: Edition,
    pub edits: Vec<Edit>,
}

impl Linker<'_> {
    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.edits.push(Edit::Replace(span, text.into()));
    }

    /// The path in the bundle of the root of a node's crate.
    pub fn own_root(&self, id: NodeId) -> String {
        self.roots.path(self.tree.root(self.tree.nodes[id].krate))
    }

    /// Adds to the module of a node an import of the alternatives `ids` as `name`.
    pub fn add_import(&mut self, id: NodeId, visibility: &str, ids: &[NodeId], name: &str) {
        let rename = if self.roots.is_called(ids[0], name) {
            String::new()
        } else {
            format!(" as {}", spelled(name))
        };
        let (gate, path) = (gate(self.tree, ids), self.roots.path(ids[0]));
        self.add_item(self.tree.module(id), &format!("{gate}{visibility}use {path}{rename};"));
    }

    /// Adds an item at the top of a module.
    pub fn add_item(&mut self, module: NodeId, item: &str) {
        let Some(module) = self.tree.nodes[module].module() else { return };
        let is_start_of_file = module.start.start == 0;
        let text = if is_start_of_file { format!("{item}\n") } else { format!("\n{item}") };
        self.replace(module.start, text);
    }
}

/// `name` as it must be written in code.
pub fn spelled(name: &str) -> String {
    if syn::parse_str::<syn::Ident>(name).is_ok() { name.into() } else { format!("r#{name}") }
}
