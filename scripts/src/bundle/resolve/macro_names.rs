//! What the name of a macro means. Unlike any other, it depends on the order of the text.

use crate::bundle::collect::node::{
    AttributeUse, FOREIGN, ImportForm, Kind, MacroUse, Namespace, Node, NodeId,
};
use crate::bundle::resolve::resolver::{Found, Resolver};
use crate::bundle::syntax::paths::Path;
use crate::source::tokens::{CrateId, Name};

/// The versions of proconio-derive whose `#[fastout]` is known to do what `rewrite/fastout.rs`
/// does.
const CHECKED_FASTOUT_VERSIONS: [&str; 2] = ["0.2.0", "0.2.1"];

impl Resolver<'_> {
    /// The `macro_rules!` of this name that are defined before `from` and are visible there, the
    /// latest first. The flag says that one of them exists under every cfg.
    pub fn textual_macros(&self, from: NodeId, name: &Name) -> (Vec<NodeId>, bool) {
        let krate = self.tree.nodes[from].krate;
        let own = self.tree.macros_named(name).filter(|&id| self.tree.nodes[id].krate == krate);
        let mut before: Vec<_> = own.map(|id| self.tree.address(id)).collect();
        let here = if before.is_empty() { Vec::new() } else { self.tree.address(from) };
        before.retain(|there| *there < here);
        before.sort();
        let mut macros = Vec::new();
        for there in before.iter().rev() {
            let shared = there.iter().zip(&here).take_while(|(a, b)| a == b).count();
            let hides = |&id: &NodeId| {
                self.tree.nodes[id].is_scope()
                    && !self.tree.nodes[id].module().is_some_and(|module| module.leaks_macros)
            };
            if !there[shared..].iter().any(hides) {
                macros.extend(there.last());
                if there[shared..].iter().all(|&id| self.tree.nodes[id].conditions.is_empty()) {
                    return (macros, true);
                }
            }
        }
        (macros, false)
    }

    /// The macros that `#[macro_use] extern crate` gives all of a crate. A later one wins.
    fn prelude_macros(&self, krate: CrateId, name: &Name) -> Found {
        let bindings = self
            .scope(self.tree.root(krate))
            .into_iter()
            .flat_map(|scope| scope.bindings.values().flatten());
        let admits = |&&id: &&NodeId| match self.tree.nodes[id].import().map(|import| &import.form)
        {
            Some(ImportForm::ExternCrate { macros: MacroUse::All, .. }) => true,
            Some(ImportForm::ExternCrate { macros: MacroUse::Only(names), .. }) => {
                names.contains(name)
            }
            _ => false,
        };
        let mut declarations: Vec<_> = bindings.filter(admits).collect();
        declarations.sort();
        let mut offers = declarations
            .into_iter()
            .rev()
            .map(|&id| self.lookup(self.declared_crate(id), name, Namespace::Macro));
        offers.find(|found| !found.items.is_empty()).unwrap_or_default()
    }

    /// What the path of an attribute on `node` means. A `macro_rules!` is never one.
    pub fn resolve_attribute(&self, node: NodeId, path: &Path) -> Found {
        // The attributes of a module stand outside it.
        let from = match &self.tree.nodes[node] {
            Node { kind: Kind::Module(_), parent: Some(parent), .. } => *parent,
            _ => node,
        };
        let found = self.resolve(from, path, Namespace::Macro);
        match path.as_name() {
            Some(name) if found.items.is_empty() => {
                let prelude = self.prelude_macros(self.tree.nodes[from].krate, name);
                if prelude.items.iter().any(|&id| self.tree.is_in_proc_macro(id)) {
                    prelude
                } else {
                    found
                }
            }
            _ => found,
        }
    }

    /// Whether an attribute is proconio's `#[fastout]`, in a version and in a place for which the
    /// bundle can do the same.
    pub fn is_fastout(&self, node: NodeId, attribute: &AttributeUse) -> bool {
        let is_it = |&item: &NodeId| {
            let package = &self.tree.graph.crates[self.tree.nodes[item].krate].package;
            &*self.tree.nodes[item].name == "fastout"
                && package.name == "proconio-derive"
                && package.is_published()
                && CHECKED_FASTOUT_VERSIONS.contains(&&*package.version)
        };
        self.tree.nodes[node].body_start.is_some_and(|start| !start.is_in_macro)
            && attribute.span.is_some()
            && self.resolve_attribute(node, &attribute.path).items.iter().any(is_it)
    }

    /// The original name of a call's macro, which belongs to std or to a provided crate. It is
    /// `writeln` for `say!(..)` after `use std::writeln as say;`.
    pub fn foreign_macro_name(&self, call: NodeId) -> Name {
        let mut chain = vec![call];
        loop {
            let from = chain[chain.len() - 1];
            let path = self.tree.nodes[from].own_path().expect("a call or an import");
            let gives_the_name = |&step: &NodeId| {
                let node = &self.tree.nodes[step];
                node.import().is_some() && *node.name == *path.last() && !chain.contains(&step)
            };
            match self.resolve_macro(from, path).route.into_iter().find(gives_the_name) {
                Some(import) => chain.push(import),
                None => return path.last().into(),
            }
        }
    }

    /// What the path of a macro call means where `from` stands.
    pub fn resolve_macro(&self, from: NodeId, path: &Path) -> Found {
        let Some(name) = path.as_name() else { return self.resolve(from, path, Namespace::Macro) };
        let (textual, is_certain) = self.textual_macros(from, name);
        let mut found = if is_certain {
            Found::default()
        } else {
            self.lookup_from(from, name, Namespace::Macro)
        };
        if !is_certain && found.items.is_empty() {
            let prelude = self.prelude_macros(self.tree.nodes[from].krate, name);
            found.items = prelude.items;
            found.route.extend(prelude.route);
        }
        if !is_certain && found.items.is_empty() && !textual.is_empty() {
            // If a cfg turns our macros of this name off, the call may mean one of std.
            found.items.push(FOREIGN);
        }
        found.items.extend(textual);
        found.items.sort_unstable();
        found.items.dedup();
        found
    }
}
