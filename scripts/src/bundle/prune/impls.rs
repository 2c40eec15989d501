//! When an impl can matter.

use crate::bundle::collect::node::{FOREIGN, Kind, Namespace, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::resolve::Resolver;
use crate::bundle::syntax::headers::ImplHeader;
use crate::bundle::syntax::paths::Path;

/// More aliases in a row than this are taken for a cycle.
const LONGEST_CHAIN: usize = 32;

/// What the header of an impl names. Each list holds the alternatives that cfgs leave.
pub struct Impl {
    pub is_inherent: bool,
    /// Its trait, if that is surely one of ours.
    pub traits: Option<Vec<NodeId>>,
    /// Its type, if that is surely one of ours.
    pub owners: Option<Vec<NodeId>>,
    /// It can matter only if one item of each of these lists stays.
    pub requirements: Vec<Vec<NodeId>>,
}

impl Impl {
    pub fn new(tree: &Tree, resolver: Resolver, id: NodeId, header: &ImplHeader) -> Impl {
        let resolve = |path: &Path| our_types(tree, resolver, id, path, 0);
        let traits = header.of_trait.as_ref().and_then(resolve);
        let owners = header.self_type.as_ref().and_then(resolve);
        let mut requirements: Vec<_> = traits.iter().chain(&owners).cloned().collect();

        // An alias may drop its arguments, and then they are no parts of the type.
        let is_alias = |path: &Path| {
            let items = resolver.resolve(id, path, Namespace::Type).items;
            items.iter().any(|&item| matches!(tree.nodes[item].kind, Kind::Alias { .. }))
        };
        if !header.parts.iter().any(is_alias) {
            let parts = parts_never_inferred(header, traits.is_some(), owners.is_some());
            requirements.extend(parts.into_iter().filter_map(resolve));
        }
        Impl { is_inherent: header.of_trait.is_none(), traits, owners, requirements }
    }
}

/// The types in a header that code must name before it can use the impl.
///
/// Mostly there are none. If `impl Default for Walk<Even>` is the only impl that fits
/// `Walk::default()`, inference picks `Even`. But it cannot pick an impl where std has others that
/// fit too, so such an impl stays only if those types do.
///
/// ```text
/// given: impl Default for Walk<Even>  impl From<Big> for Walk<u8>  impl Mul<Big> for u8
/// live:  Walk
/// stays: impl Default for Walk<Even>
/// ```
fn parts_never_inferred(header: &ImplHeader, is_our_trait: bool, is_our_type: bool) -> Vec<&Path> {
    let is_from = header.of_trait.as_ref().is_some_and(|path| path.last() == "From");
    match (is_our_trait, is_our_type) {
        (false, false) => header.parts.iter().collect(),
        // `From<T> for T` fits an argument of which nothing is known, but not a `Vec<_>`.
        (false, true) if is_from => header.trait_argument.iter().collect(),
        _ => Vec::new(),
    }
}

/// The types or traits that a path may mean, through aliases, unless it may also mean something
/// else.
fn our_types(
    tree: &Tree,
    resolver: Resolver,
    from: NodeId,
    path: &Path,
    aliases: usize,
) -> Option<Vec<NodeId>> {
    let found = resolver.resolve(from, path, Namespace::Type);
    // Where a cfg turns ours off, the name may be that of a type in std's prelude or in a glob.
    let may_be_missing = |&id: &NodeId| id != FOREIGN && tree.is_conditional(id);
    if found.items.is_empty()
        || !found.owners.is_empty()
        || found.items.iter().chain(&found.route).any(may_be_missing) && path.as_name().is_some()
    {
        return None;
    }
    let lists = found.items.iter().map(|&item| behind_aliases(tree, resolver, item, aliases));
    Some(lists.collect::<Option<Vec<_>>>()?.concat())
}

/// The types or traits of ours that an item stands for, unless it may stand for something else.
/// `Self` is the impl that it stands in.
pub fn behind_aliases(
    tree: &Tree,
    resolver: Resolver,
    item: NodeId,
    aliases: usize,
) -> Option<Vec<NodeId>> {
    match &tree.nodes[item].kind {
        Kind::Struct { .. } | Kind::Enum { .. } | Kind::Trait => Some(vec![item]),
        Kind::Alias { target: Some(path) }
        | Kind::Impl(ImplHeader { self_type: Some(path), .. })
            if aliases < LONGEST_CHAIN =>
        {
            our_types(tree, resolver, item, path, aliases + 1)
        }
        _ => None,
    }
}
