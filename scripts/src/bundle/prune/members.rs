//! The part of the marking that needs no path: members, the traits in scope for them, and impls.

use crate::bundle::collect::node::{Access, FOREIGN, Kind, Namespace, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::impls::Impl;
use crate::bundle::prune::marker::Marker;
use crate::bundle::prune::traits::{InScope, in_scope};
use crate::bundle::syntax::headers::Signature;
use crate::source::tokens::Name;

impl Marker<'_> {
    /// Notes that the code of `from` gets at some member called `name`.
    ///
    /// ```text
    /// given: impl A { fn push(self, x: u8) {} }  impl B { fn push(self, x: u8, y: u8) {} }
    /// live:  A  B  anything.push(1)
    /// stays: impl A { fn push(self, x: u8) {} }
    /// ```
    pub fn access(&mut self, from: NodeId, name: &Name, access: Access) {
        for scope in self.tree.scopes(from) {
            if self.accesses.by_scope.insert((scope, name.clone(), access)) {
                self.keep_traits_in_scope(scope, name, access);
            }
        }
        let known = self.accesses.by_name.entry(name.clone()).or_default();
        if !known.contains(&access) {
            known.push(access);
            self.consider_members(self.tables.members_by_name.get(name).map_or(&[], Vec::as_slice));
        }
    }

    /// A method needs its trait in scope, but does not name it.
    ///
    /// ```text
    /// given: use math::{Gcd, Sqrt};
    /// live:  a.gcd(b)
    /// stays: use math::Gcd;
    /// ```
    fn keep_traits_in_scope(&mut self, scope: NodeId, name: &Name, access: Access) {
        let (tree, resolver, tables) = (self.tree, self.resolver, self.tables);
        let candidates = self
            .accesses
            .unused_traits
            .remove(&scope)
            .unwrap_or_else(|| in_scope(tree, resolver, scope));
        let has_member = |item: NodeId| {
            let is_unknown =
                |&child: &NodeId| tree.nodes[child].call().is_some_and(|call| call.is_opaque);
            let mut members = tables.members_by_name.get(name).into_iter().flatten();
            item == FOREIGN
                || tree.nodes[item].children.iter().any(is_unknown)
                || members.any(|&member| {
                    tree.container(member) == Some(item) && fits(tree, member, access, None)
                })
        };
        let (useful, others): (Vec<InScope>, _) =
            candidates.into_iter().partition(|candidate| has_member(candidate.item));
        self.accesses.unused_traits.insert(scope, others);
        for InScope { binding, holder, .. } in useful {
            self.keep_all(binding);
            if holder != scope {
                self.keep_all(resolver.follow_globs(scope, |_, opened| opened == holder));
            }
        }
    }

    fn can_matter(&self, id: NodeId) -> bool {
        self.tables.impls[&id]
            .requirements
            .iter()
            .all(|choices| choices.iter().any(|&item| self.is_live(item)))
    }

    /// An impl of a trait stays as soon as it can matter. Any other stays for the sake of a member.
    ///
    /// ```text
    /// given: impl Drop for A { .. }  impl Drop for B { .. }  impl A { fn unused() {} }
    /// live:  A
    /// stays: impl Drop for A { .. }
    /// ```
    pub fn consider_impl(&mut self, id: NodeId) {
        if !self.can_matter(id) {
            return;
        }
        if self.tables.impls[&id].is_inherent {
            self.consider_members(&self.tree.members(id));
        } else {
            self.keep(id);
        }
    }

    /// Keeps those of the members that are needed by now.
    pub fn consider_members(&mut self, members: &[NodeId]) {
        for &member in members {
            if !self.is_live(member) && self.is_needed(member) {
                self.keep(member);
            }
        }
    }

    fn is_needed(&self, id: NodeId) -> bool {
        let Some(container) = self.tree.container(id) else { return false };
        let node = &self.tree.nodes[id];
        let is_accessed = |owners| {
            self.accesses
                .by_name
                .get(&node.name)
                .is_some_and(|all| all.iter().any(|&access| fits(self.tree, id, access, owners)))
        };
        // An impl must have all the types of its trait, and a bound may name one without a path.
        let is_type = matches!(node.kind, Kind::Member(Signature::Type));
        match self.tables.impls.get(&container) {
            None => self.is_live(container) && (is_type || is_accessed(None)),
            Some(facts) if facts.is_inherent => {
                self.can_matter(container) && is_accessed(Some(facts))
            }
            Some(_) => {
                self.is_live(container)
                    && self
                        .declarations(id)
                        .is_none_or(|all| all.iter().any(|&member| self.is_live(member)))
            }
        }
    }

    /// What a member of an impl implements, if we can see that.
    fn declarations(&self, id: NodeId) -> Option<Vec<NodeId>> {
        let traits = self.tables.impls.get(&self.tree.container(id)?)?.traits.as_ref()?;
        let mut members = traits
            .iter()
            .flat_map(|&item| self.tree.members(item))
            .filter(|&member| self.tree.nodes[member].name == self.tree.nodes[id].name)
            .peekable();
        members.peek().is_some().then(|| members.collect())
    }

    /// A trait and its impls must agree on their members.
    ///
    /// ```text
    /// given: trait T { fn f() {} fn g() {} }  impl T for u8 { fn f() {} fn g() {} }
    /// live:  T::f()
    /// stays: trait T { fn f() {} }  impl T for u8 { fn f() {} }
    /// ```
    pub fn keep_counterparts(&mut self, id: NodeId) {
        let (tree, name) = (self.tree, &self.tree.nodes[id].name);
        let Some(container) = tree.container(id) else { return };
        let Kind::Impl(header) = &tree.nodes[container].kind else {
            return self.consider_members(&self.tables.members_by_name[name]);
        };
        if let Some(declarations) = self.declarations(id) {
            self.keep_all(declarations);
        } else if let Some(path) = &header.of_trait {
            // The trait may be one of ours all the same, under some cfg.
            let traits = self.resolver.resolve(container, path, Namespace::Type).items;
            let members = traits.into_iter().flat_map(|item| tree.members(item));
            self.keep_all(members.filter(|&member| tree.nodes[member].name == *name));
        }
    }
}

/// Whether an access may mean a member, which is a trait's unless it is in the `inherent` impl.
fn fits(tree: &Tree, member: NodeId, access: Access, inherent: Option<&Impl>) -> bool {
    let Kind::Member(signature) = tree.nodes[member].kind else { return false };
    match (access, signature) {
        (Access::Method(Some(given)), Signature::Method(Some(taken))) => given == taken,
        (Access::Method(_), _) => matches!(signature, Signature::Method(_)),
        (Access::Through(owner), _) => inherent
            .and_then(|facts| facts.owners.as_ref())
            .is_none_or(|owners| owners.contains(&owner)),
        (Access::ThroughTrait, _) => inherent.is_none_or(|facts| facts.owners.is_none()),
        (Access::Anyhow, _) => true,
    }
}
