//! Lists that lead from a node, a name or a piece of text to the nodes that it may make matter.

use crate::bundle::collect::node::{Cut, FOREIGN, Kind, Namespace, NodeId, Position};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::impls::Impl;
use crate::bundle::resolve::Resolver;
use crate::source::tokens::Name;
use std::collections::HashMap;

/// What is known before anything is marked.
#[derive(Default)]
pub struct Tables {
    pub impls: HashMap<NodeId, Impl>,
    /// The impls whose requirements an item is among.
    pub dependent_impls: HashMap<NodeId, Vec<NodeId>>,
    /// Items and imports of any kind but members.
    pub by_name: HashMap<Name, Vec<NodeId>>,
    pub members_by_name: HashMap<Name, Vec<NodeId>>,
    /// The nodes that one piece of text makes.
    pub by_cut: HashMap<Cut, Vec<NodeId>>,
    /// The items and imports of the scopes that have globs, each after its scope.
    pub beside_globs: Vec<(NodeId, NodeId)>,
    /// For each root of a crate, what stays if any of the crate does.
    ///
    /// ```text
    /// given: pub fn f() {}  #[no_mangle] fn g() {}  fn h() {}
    /// live:  kit::f()
    /// stays: pub fn f() {}  #[no_mangle] fn g() {}
    /// ```
    pub unconditional: HashMap<NodeId, Vec<NodeId>>,
}

impl Tables {
    pub fn new(tree: &Tree, resolver: Resolver) -> Tables {
        let mut tables = Tables::default();
        for (id, node) in tree.nodes.iter().filter(|&(id, _)| id != FOREIGN) {
            let names = if matches!(node.kind, Kind::Member(_)) {
                &mut tables.members_by_name
            } else {
                &mut tables.by_name
            };
            names.entry(node.name.clone()).or_default().push(id);
            if let Some(cut) = node.cut {
                tables.by_cut.entry(cut).or_default().push(id);
            }
            if let Some(scope) = tree.holder(id)
                && resolver.scope(scope).is_some_and(|scope| !scope.globs.is_empty())
                && !resolver.meanings(&id, Namespace::Type).is_empty()
            {
                tables.beside_globs.push((scope, id));
            }
            let mut is_unconditional = node.is_linked;
            if let Kind::Impl(header) = &node.kind {
                let facts = Impl::new(tree, resolver, id, header);
                is_unconditional |= facts.requirements.is_empty();
                for &item in facts.requirements.iter().flatten() {
                    tables.dependent_impls.entry(item).or_default().push(id);
                }
                tables.impls.insert(id, facts);
            }
            // A call that cannot be expanded may make any item, and an impl even within a function.
            is_unconditional |= node.call().is_some_and(|call| {
                call.is_opaque
                    && (call.position != Position::Code || node.mentions.loose.contains("impl"))
            });
            if is_unconditional {
                tables.unconditional.entry(tree.root(node.krate)).or_default().push(id);
            }
        }
        tables
    }
}
