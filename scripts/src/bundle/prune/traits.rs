//! Which imports may bring a trait into scope. A method call needs one there, but does not name it.

use crate::bundle::collect::node::{FOREIGN, Kind, Namespace, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::resolve::{Resolver, is_std_crate};
use crate::source::tokens::PROGRAM;
use std::collections::{BTreeSet, HashSet};

pub struct Traits<'a> {
    /// The paths into std that are known not to be those of traits.
    pub other_paths: &'a HashSet<String>,
}

/// The paths that the libraries import from std, and whose names could be those of traits.
pub fn possible_std_traits(tree: &Tree) -> BTreeSet<String> {
    let in_libraries = tree.nodes.iter().filter(|(_, node)| node.krate != PROGRAM);
    in_libraries.filter_map(|(id, _)| std_path(tree, id)).collect()
}

/// A way in which a trait may be in scope.
pub struct InScope {
    /// `FOREIGN` for one that we cannot see.
    pub item: NodeId,
    /// An item or an import in the module that has it. A glob of std has none.
    pub binding: Option<NodeId>,
    /// That module, or what the glob opens.
    pub holder: NodeId,
}

impl Traits<'_> {
    /// The traits that one scope has or imports.
    pub fn in_scope(&self, tree: &Tree, resolver: Resolver, scope: NodeId) -> Vec<InScope> {
        let mut traits = self.bound_in(tree, resolver, scope, |_| true);
        resolver.follow_globs(scope, |glob, opened| {
            traits.extend(
                self.bound_in(tree, resolver, opened, |binding| resolver.sees(glob, binding)),
            );
            if opened == FOREIGN || resolver.scope(opened).is_some_and(|scope| scope.is_open) {
                traits.push(InScope { item: FOREIGN, binding: None, holder: opened });
            }
            false
        });
        traits
    }

    fn bound_in(
        &self,
        tree: &Tree,
        resolver: Resolver,
        holder: NodeId,
        is_visible: impl Fn(NodeId) -> bool,
    ) -> Vec<InScope> {
        let mut traits = Vec::new();
        for binding in
            resolver.scope(holder).into_iter().flat_map(|scope| scope.bindings.values().flatten())
        {
            for &item in resolver.meanings(binding, Namespace::Type) {
                let is_trait = if item == FOREIGN {
                    self.may_be_trait(tree, resolver, *binding)
                } else {
                    matches!(tree.nodes[item].kind, Kind::Trait)
                };
                if is_trait && is_visible(*binding) {
                    traits.push(InScope { item, binding: Some(*binding), holder });
                }
            }
        }
        // The order decides only which reason is given for a size, but that should not vary.
        traits.sort_by_key(|in_scope| in_scope.binding);
        traits
    }

    /// Whether an import of something that we cannot see may be that of a trait.
    fn may_be_trait(&self, tree: &Tree, resolver: Resolver, id: NodeId) -> bool {
        let Some(import) = tree.nodes[id].import() else { return false };
        if import.is_extern_crate() || is_from_std(tree, id) {
            return std_path(tree, id).is_some_and(|path| !self.other_paths.contains(&path));
        }
        let found = resolver.resolve_import(id, Namespace::Type);
        let is_variant = found.owners.iter().any(|&(owner, _)| owner != FOREIGN);
        // It may pass on another module's import from std, which then knows.
        let passed_on = found.route.iter().find(|&&step| {
            *tree.nodes[step].name == *import.path.last() && is_from_std(tree, step)
        });
        !is_variant && passed_on.is_none_or(|&step| self.may_be_trait(tree, resolver, step))
    }
}

fn is_from_std(tree: &Tree, id: NodeId) -> bool {
    tree.nodes[id]
        .import()
        .and_then(|import| import.path.head())
        .is_some_and(|head| is_std_crate(head))
}

/// The path of an import from std whose name could be that of a trait.
fn std_path(tree: &Tree, id: NodeId) -> Option<String> {
    let path = &tree.nodes[id].import()?.path;
    (is_from_std(tree, id) && path.last().starts_with(char::is_uppercase))
        .then(|| path.segments.join("::"))
}
