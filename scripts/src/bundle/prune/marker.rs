//! Marks what the program needs, and then what that needs, until nothing is new.

use crate::bundle::collect::node::{Access, Call, Cut, FOREIGN, Kind, Namespace, Node, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::impls::behind_aliases;
use crate::bundle::prune::tables::Tables;
use crate::bundle::prune::traits::InScope;
use crate::bundle::resolve::{Found, Resolver};
use crate::bundle::syntax::paths::Path;
use crate::ids::List;
use crate::source::tokens::{Name, PROGRAM, Span};
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

/// For each node that stays, the one that first needed it. The nodes that are wanted need
/// themselves.
pub fn mark(
    tree: &Tree,
    resolver: Resolver,
    is_wanted: impl Fn(NodeId, &Node) -> bool,
) -> List<NodeId, Option<NodeId>> {
    let mut marker = Marker {
        tree,
        resolver,
        tables: &Tables::new(tree, resolver),
        accesses: Accesses::default(),
        marks: Marks::default(),
        reason: FOREIGN,
    };
    marker.marks.kept_by = tree.nodes.values().map(|_| None).collect();
    for (id, node) in tree.nodes.iter() {
        // A list of imports stays for the sake of its names, and those may all be of proc macros.
        if is_wanted(id, node) && !matches!(node.kind, Kind::Imports { .. }) {
            marker.reason = id;
            marker.keep(id);
        }
    }
    while !marker.marks.unvisited.is_empty() {
        while let Some(id) = marker.marks.unvisited.pop_front() {
            marker.reason = id;
            marker.visit(id);
        }
        marker.pin_macros_that_would_break();
        marker.keep_what_hides_traits();
    }
    marker.marks.kept_by
}

#[derive(Default)]
struct Marks {
    kept_by: List<NodeId, Option<NodeId>>,
    /// Nodes that stay, but whose own needs have not been looked at.
    unvisited: VecDeque<NodeId>,
    live_cuts: HashSet<Cut>,
    /// The macros that must stay whole.
    pinned: HashSet<NodeId>,
    loose_words: HashSet<Name>,
}

/// The members that live code gets at.
#[derive(Default)]
pub struct Accesses {
    pub by_name: HashMap<Name, Vec<Access>>,
    /// The accesses for which the traits of a scope have been looked through.
    pub by_scope: HashSet<(NodeId, Name, Access)>,
    /// For each scope, the traits that it has not needed so far.
    pub unused_traits: HashMap<NodeId, Vec<InScope>>,
}

pub struct Marker<'a> {
    pub tree: &'a Tree<'a>,
    pub resolver: Resolver<'a>,
    pub tables: &'a Tables,
    pub accesses: Accesses,
    marks: Marks,
    /// The node whose needs are being met.
    reason: NodeId,
}

impl Marker<'_> {
    pub fn is_live(&self, id: NodeId) -> bool {
        self.marks.kept_by[id].is_some()
    }

    pub fn keep(&mut self, id: NodeId) {
        let can_stay = !matches!(self.tree.nodes[id].kind, Kind::Foreign | Kind::Disabled);
        if !self.is_live(id) && can_stay && !self.is_only_proc_macro(id) {
            self.marks.kept_by[id] = Some(self.reason);
            self.marks.unvisited.push_back(id);
        }
    }

    /// These never stay. A use of one is refused where it stands.
    fn is_only_proc_macro(&self, id: NodeId) -> bool {
        let mut meanings = Namespace::ALL
            .into_iter()
            .flat_map(|namespace| self.resolver.meanings(&id, namespace))
            .peekable();
        meanings.peek().is_some() && meanings.all(|&item| self.tree.is_in_proc_macro(item))
    }

    pub fn keep_all(&mut self, ids: impl IntoIterator<Item = NodeId>) {
        for id in ids {
            self.keep(id);
        }
    }

    fn keep_found(&mut self, found: &Found) {
        self.keep_all(found.items.iter().chain(&found.route).copied());
    }

    /// Keeps all that a live node needs, and all that its staying makes matter.
    fn visit(&mut self, id: NodeId) {
        let (node, tables) = (&self.tree.nodes[id], self.tables);
        self.keep_all(node.parent);
        self.keep_same_text(id);
        self.keep_mentioned(id);
        let dependents =
            tables.dependent_impls.get(&id).into_iter().chain(tables.unconditional.get(&id));
        for &other in dependents.flatten() {
            if tables.impls.contains_key(&other) {
                self.consider_impl(other)
            } else {
                self.keep(other)
            }
        }
        match &node.kind {
            Kind::Import(_) => {
                for namespace in Namespace::ALL {
                    self.keep_found(&self.resolver.resolve_import(id, namespace));
                }
            }
            Kind::Trait | Kind::Impl(_) => self.consider_members(&self.tree.members(id)),
            Kind::Member(_) => self.keep_counterparts(id),
            Kind::Call(call) => self.keep_macros(id, call),
            _ => {}
        }
    }

    /// A call keeps its macros. The bundle renames exported ones, and then an import is all that
    /// finds them, so such an import stays even if the order of the text made it needless.
    ///
    /// ```text
    /// live:  chmin!(a, b)
    /// stays: macro_rules! chmin { .. }  use crate::chmin;
    /// ```
    fn keep_macros(&mut self, id: NodeId, call: &Call) {
        self.keep_found(&self.resolver.resolve_macro(id, &call.path));
        if let Some(name) = call.path.as_name()
            && call.macros.iter().any(|&of| self.tree.nodes[of].is_exported_macro())
        {
            self.keep_found(&self.resolver.lookup_from(id, name, Namespace::Macro));
        }
        if call.is_opaque {
            for &of in &call.macros {
                self.pin(of);
            }
        }
    }

    /// Whatever is in text that stays must compile: children that cannot be taken out, and the
    /// items that other calls make of the same part of a macro. A call of std's that makes no item,
    /// such as `compile_error!`, stays for its effect.
    ///
    /// ```text
    /// given: ($t:ident) => { struct $t; impl $t { fn f() {} fn g() {} } }  m!(A);  m!(B);
    /// live:  A::f()  B
    /// stays: fn f of both A and B
    /// goes:  fn g
    /// ```
    fn keep_same_text(&mut self, id: NodeId) {
        let (nodes, tables) = (&self.tree.nodes, self.tables);
        for &child in &nodes[id].children {
            let node = &nodes[child];
            let stays_anyway = node
                .cut
                .is_none_or(|cut| self.marks.live_cuts.contains(&cut) || self.is_pinned(cut));
            let is_effect = node.children.is_empty()
                && node
                    .call()
                    .is_some_and(|call| call.macros.is_empty() && call.included.is_none());
            if stays_anyway || is_effect {
                self.keep(child);
            }
        }
        if let Some(cut) = nodes[id].cut
            && self.marks.live_cuts.insert(cut)
        {
            self.keep_where_called(&tables.by_cut[&cut]);
        }
    }

    fn has_live_parent(&self, id: NodeId) -> bool {
        self.tree.nodes[id].parent.is_some_and(|parent| self.is_live(parent))
    }

    fn keep_where_called(&mut self, instances: &[NodeId]) {
        for &id in instances {
            if self.has_live_parent(id) {
                self.keep(id);
            }
        }
    }

    fn is_pinned(&self, cut: Cut) -> bool {
        cut.in_macro.is_some_and(|of| {
            self.tree.nodes[of].krate == PROGRAM || self.marks.pinned.contains(&of)
        })
    }

    /// Keeps a macro whole, and so all that its live calls make.
    fn pin(&mut self, of: NodeId) {
        if self.marks.pinned.insert(of) {
            let mut instances: Vec<_> = self
                .tables
                .by_cut
                .iter()
                .filter(|(cut, _)| cut.in_macro == Some(of))
                .flat_map(|(_, ids)| ids)
                .copied()
                .collect();
            instances.sort_unstable();
            self.keep_where_called(&instances);
        }
    }

    /// A repetition needs a variable to tell it how often to repeat. If the last one would go, the
    /// macro stays whole.
    ///
    /// ```text
    /// given: ($($name:ident)*) => { $(fn used() {} fn $name() {})* }
    /// live:  used()
    /// stays: all of it
    /// ```
    fn pin_macros_that_would_break(&mut self) {
        let mut removed: BTreeMap<NodeId, Vec<Span>> = BTreeMap::new();
        for (cut, instances) in
            self.tables.by_cut.iter().filter(|(cut, _)| !self.marks.live_cuts.contains(cut))
        {
            let is_called = instances.iter().any(|&id| self.has_live_parent(id));
            if let Some(of) = cut.in_macro
                && is_called
            {
                removed.entry(of).or_default().push(cut.span);
            }
        }
        for (of, spans) in removed {
            if self.tree.nodes[of]
                .definition()
                .is_some_and(|definition| !definition.works_without(&spans))
            {
                self.reason = of;
                self.pin(of);
            }
        }
    }

    /// An unused name may hide a trait that a glob brings. Without it, that trait would be in
    /// scope.
    ///
    /// ```text
    /// given: use a::*;  use b::Digits;
    /// live:  something else of a, and elsewhere the trait a::Digits
    /// stays: both imports
    /// ```
    fn keep_what_hides_traits(&mut self) {
        let (tree, resolver) = (self.tree, self.resolver);
        for &(scope, binding) in &self.tables.beside_globs {
            if self.is_live(binding) || !self.is_live(scope) {
                continue;
            }
            let is_live_trait =
                |&item: &NodeId| self.is_live(item) && matches!(tree.nodes[item].kind, Kind::Trait);
            let hidden = resolver.lookup_in_globs(scope, &tree.nodes[binding].name);
            if hidden.items.iter().any(is_live_trait)
                && hidden.route.iter().any(|&step| self.is_live(step))
            {
                self.reason = scope;
                self.keep(binding);
            }
        }
    }

    fn keep_mentioned(&mut self, id: NodeId) {
        let mentions = &self.tree.nodes[id].mentions;
        for path in mentions.paths.keys() {
            self.keep_path(id, path);
        }
        for attribute in &mentions.attributes {
            self.keep_found(&self.resolver.resolve_attribute(id, &attribute.path));
        }
        for (name, access) in &mentions.members {
            self.access(id, name, *access);
        }
        for word in &mentions.loose {
            self.keep_everywhere(id, word);
        }
    }

    /// A path keeps all that it may mean, and the imports and modules on the way.
    ///
    /// ```text
    /// given: mod math { pub fn gcd() {} pub fn lcm() {} }  pub use math::{gcd, lcm};
    /// live:  kit::gcd()
    /// stays: mod math { pub fn gcd() {} }  pub use math::gcd;
    /// ```
    fn keep_path(&mut self, from: NodeId, path: &Path) {
        // What a module named `f64` lacks, rustc looks for in the type.
        if let [head, member, ..] = &path.segments[..]
            && is_primitive(head)
        {
            self.access(from, member, Access::ThroughTrait);
        }
        for namespace in [Namespace::Type, Namespace::Value] {
            let found = self.resolver.resolve(from, path, namespace);
            // A variable often has the name of a module, and a module alone is no use to code.
            let is_module = |&item: &NodeId| self.tree.nodes[item].module().is_some();
            let is_only_module = !found.items.is_empty() && found.items.iter().all(is_module);
            if !(is_only_module && path.as_name().is_some()) {
                self.keep_found(&found);
            }
            self.access_through_types(from, path, &found);
        }
    }

    /// The rest of a path after a type names a member of that type.
    ///
    /// ```text
    /// given: impl Graph { fn new() {} }  impl Heap { fn new() {} }
    /// live:  Graph::new()  Heap
    /// stays: impl Graph { fn new() {} }
    /// ```
    fn access_through_types(&mut self, from: NodeId, path: &Path, found: &Found) {
        for &(owner, following) in &found.owners {
            let members = &path.segments[path.segments.len() - following..];
            let accesses = match behind_aliases(self.tree, self.resolver, owner, 0) {
                Some(types) => types.into_iter().map(Access::Through).collect(),
                None if owner == FOREIGN => vec![Access::ThroughTrait],
                None => vec![Access::Anyhow],
            };
            for access in accesses {
                self.access(from, &members[0], access);
            }
            // An associated type may be any type, while a path into std stays there.
            let later =
                if found.items.contains(&FOREIGN) { Access::ThroughTrait } else { Access::Anyhow };
            for name in &members[1..] {
                self.access(from, name, later);
            }
        }
    }

    /// A word of a call that cannot be expanded keeps everything of that name.
    ///
    /// ```text
    /// live:  not_understood!(gcd)
    /// stays: mod a { fn gcd() {} }  mod b { fn gcd() {} }
    /// ```
    fn keep_everywhere(&mut self, from: NodeId, word: &Name) {
        let (tree, resolver) = (self.tree, self.resolver);
        for namespace in Namespace::ALL {
            self.keep_found(&resolver.resolve(from, &Path::single(word.clone()), namespace));
        }
        if !self.marks.loose_words.insert(word.clone()) {
            return;
        }
        for &id in self.tables.by_name.get(word).into_iter().flatten() {
            self.keep(id);
            if tree.nodes[id].definition().is_some() {
                self.pin(id);
            }
            // A path such as `$crate::word` may lead through the globs of any module.
            if let Some(scope) = resolver.scope(id) {
                self.keep_all(scope.globs.iter().copied());
            }
        }
        for loaded in tree.crates.values() {
            for namespace in Namespace::ALL {
                self.keep_found(&resolver.lookup(loaded.root, word, namespace));
            }
        }
    }
}

fn is_primitive(name: &str) -> bool {
    let width = name.strip_prefix(['i', 'u', 'f']);
    matches!(name, "bool" | "char" | "str")
        || matches!(width, Some("8" | "16" | "32" | "64" | "128" | "size"))
}
