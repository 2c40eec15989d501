//! The table of names.

use crate::bundle::collect::node::{ImportForm, Kind, Namespace, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::source::tokens::Name;
use std::collections::HashMap;

/// The names that each scope of a tree has, and where its imports lead.
#[derive(Default)]
pub struct Names {
    pub(super) scopes: HashMap<NodeId, Scope>,
    pub(super) imports: Vec<NodeId>,
    /// The items that each import leads to, in each namespace.
    pub(super) targets: HashMap<NodeId, [Vec<NodeId>; 3]>,
    /// Whether names have been added since the imports were last resolved.
    pub(super) is_stale: bool,
}

#[derive(Default)]
pub struct Scope {
    /// Items and imports.
    pub bindings: HashMap<Name, Vec<NodeId>>,
    pub globs: Vec<NodeId>,
    /// Whether a call that could not be expanded may have put any name here.
    pub is_open: bool,
}

impl Names {
    /// Makes a new node known by its name.
    pub(super) fn bind(&mut self, tree: &Tree, id: NodeId) {
        let node = &tree.nodes[id];
        let holder = tree.holder(id);
        // The root of a new crate may be the target of imports that had none.
        self.is_stale |= node.parent.is_none();
        let scope = match &node.kind {
            Kind::Macro { is_exported, .. } => {
                self.is_stale = true;
                is_exported.then(|| tree.root(node.krate))
            }
            Kind::Import(_) => {
                self.imports.push(id);
                holder
            }
            _ if Namespace::ALL.into_iter().any(|namespace| node.defines(namespace)) => holder,
            _ => None,
        };
        let Some(scope) = scope else { return };
        let scope = self.scopes.entry(scope).or_default();
        match node.import() {
            Some(import) if import.form == ImportForm::Glob => scope.globs.push(id),
            _ => scope.bindings.entry(node.name.clone()).or_default().push(id),
        }
        self.is_stale = true;
    }

    pub(super) fn open_scope_if_opaque(&mut self, tree: &Tree, call: NodeId) {
        if tree.nodes[call].call().is_some_and(|call| call.is_opaque)
            && let Some(scope) = tree.holder(call)
        {
            self.scopes.entry(scope).or_default().is_open = true;
        }
    }

    pub(super) fn add_target(&mut self, import: NodeId, namespace: Namespace, item: NodeId) {
        let targets = &mut self.targets.entry(import).or_default()[namespace as usize];
        if !targets.contains(&item) {
            targets.push(item);
            self.is_stale = true;
        }
    }
}
