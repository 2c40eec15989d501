//! Which imports may bring a trait into scope. A method call needs one there, but does not name it.

use crate::bundle::collect::node::{FOREIGN, Kind, Namespace, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::resolve::{Resolver, is_std_crate};

/// A way in which a trait may be in scope.
pub struct InScope {
    /// `FOREIGN` for one that we cannot see.
    pub item: NodeId,
    /// An item or an import in the module that has it. A glob of std has none.
    pub binding: Option<NodeId>,
    /// That module, or what the glob opens.
    pub holder: NodeId,
}

/// The traits that one scope has or imports.
pub fn in_scope(tree: &Tree, resolver: Resolver, scope: NodeId) -> Vec<InScope> {
    let mut traits = bound_in(tree, resolver, scope, |_| true);
    resolver.follow_globs(scope, |glob, opened| {
        traits.extend(bound_in(tree, resolver, opened, |binding| resolver.sees(glob, binding)));
        if opened == FOREIGN || resolver.scope(opened).is_some_and(|scope| scope.is_open) {
            traits.push(InScope { item: FOREIGN, binding: None, holder: opened });
        }
        false
    });
    traits
}

fn bound_in(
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
                may_be_trait(tree, resolver, *binding)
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
fn may_be_trait(tree: &Tree, resolver: Resolver, id: NodeId) -> bool {
    let Some(import) = tree.nodes[id].import() else { return false };
    if import.is_extern_crate() {
        return false;
    }
    if import.path.head().is_some_and(|head| is_std_crate(head)) {
        // In std, only the names of types, traits and constants start with a capital.
        return import.path.last().starts_with(char::is_uppercase);
    }
    let found = resolver.resolve_import(id, Namespace::Type);
    let is_variant = found.owners.iter().any(|&(owner, _)| owner != FOREIGN);
    !is_variant
}
