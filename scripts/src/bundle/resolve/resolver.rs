//! What a path means by the table of names.

use crate::bundle::collect::node::{FOREIGN, ImportForm, Kind, Namespace, NodeId, Visibility};
use crate::bundle::collect::tree::Tree;
use crate::bundle::resolve::names::{Names, Scope};
use crate::bundle::syntax::paths::{Path, Start};
use crate::judges::Edition;
use crate::source::tokens::{CrateId, Name};

/// Answers questions about the names in a tree. It owns nothing.
#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    pub(super) tree: &'a Tree<'a>,
    names: &'a Names,
}

/// What a path may mean.
#[derive(Default)]
pub struct Found {
    pub items: Vec<NodeId>,
    /// The imports and the modules that the path may pass through on its way to the items.
    pub route: Vec<NodeId>,
    /// The crate that the path starts with, if the path names it without an import.
    pub by_prelude: Option<NodeId>,
    /// For a path such as `Ratio::new`: the types or traits whose member it names, each with the
    /// number of segments after it. A type that is not ours is `FOREIGN`.
    pub owners: Vec<(NodeId, usize)>,
}

impl Found {
    fn of(item: NodeId) -> Found {
        Found { items: vec![item], ..Found::default() }
    }

    /// Adds what another scope has under the same name.
    fn add(&mut self, other: Found) {
        self.items.extend(other.items);
        self.route.extend(other.route);
    }
}

/// What one scope has under a name.
struct InScope {
    found: Found,
    /// Whether the name surely exists in this scope, and so hides the scopes around it.
    is_certain: bool,
}

impl<'t> Resolver<'t> {
    pub fn new(tree: &'t Tree<'t>, names: &'t Names) -> Resolver<'t> {
        Resolver { tree, names }
    }

    pub fn scope(&self, id: NodeId) -> Option<&'t Scope> {
        self.names.scopes.get(&id)
    }

    /// The items that an item or an import stands for.
    pub fn meanings<'a>(&'a self, binding: &'a NodeId, namespace: Namespace) -> &'a [NodeId] {
        match self.names.targets.get(binding) {
            Some(targets) => &targets[namespace as usize],
            None if self.tree.nodes[*binding].defines(namespace) => std::slice::from_ref(binding),
            None => &[],
        }
    }

    /// The items and imports that a scope itself has under a name.
    pub fn bound(&self, scope: NodeId, name: &str) -> &[NodeId] {
        self.scope(scope).and_then(|scope| scope.bindings.get(name)).map_or(&[], Vec::as_slice)
    }

    /// Whether the code of `viewer` can see a binding.
    pub fn sees(&self, viewer: NodeId, binding: NodeId) -> bool {
        match self.tree.nodes[binding].visibility {
            Visibility::Public => true,
            Visibility::Restricted => {
                self.tree.nodes[binding].krate == self.tree.nodes[viewer].krate
            }
            Visibility::Private => self.tree.ancestors(viewer).any(|above| {
                above == self.tree.module(self.tree.holder(binding).unwrap_or(binding))
            }),
        }
    }

    /// Calls `visit` with each glob import of `scope` and the module or enum that it imports from,
    /// and then does the same in those modules. Returns the globs for which `visit` returned true,
    /// and the globs that lead to those.
    pub fn follow_globs(
        &self,
        scope: NodeId,
        mut visit: impl FnMut(NodeId, NodeId) -> bool,
    ) -> Vec<NodeId> {
        let mut globs = self.scope(scope).map(|scope| scope.globs.clone()).unwrap_or_default();
        let (mut useful, mut steps, mut next) = (Vec::new(), Vec::new(), 0);
        while let Some(&glob) = globs.get(next) {
            for &opened in self.meanings(&glob, Namespace::Type) {
                if visit(glob, opened) && !useful.contains(&glob) {
                    useful.push(glob);
                }
                let inner = self.scope(opened).into_iter().flat_map(|scope| &scope.globs);
                for &inner in inner.filter(|&&inner| self.sees(glob, inner)) {
                    steps.push((glob, inner));
                    if !globs.contains(&inner) {
                        globs.push(inner);
                    }
                }
            }
            next += 1;
        }
        with_globs_before(useful, &steps)
    }

    /// What an item or an import means.
    fn binding(&self, binding: NodeId, namespace: Namespace) -> Found {
        let items = self.meanings(&binding, namespace).to_vec();
        let is_step = !items.is_empty() && self.tree.nodes[binding].import().is_some();
        Found { items, route: Vec::from_iter(is_step.then_some(binding)), ..Found::default() }
    }

    /// Looks for `name` in one scope, and through its globs. A `viewer` finds only what it can
    /// see, and an import does not find itself.
    fn find_in(
        &self,
        scope: NodeId,
        name: &Name,
        namespace: Namespace,
        viewer: Option<NodeId>,
    ) -> InScope {
        let is_candidate = |binding: NodeId| {
            viewer.is_none_or(|viewer| {
                let is_itself = binding == viewer && self.tree.nodes[viewer].import().is_some();
                !is_itself && self.sees(viewer, binding)
            })
        };
        let (mut found, mut is_certain) = (Found::default(), false);
        for &binding in self.bound(scope, name).iter().filter(|&&binding| is_candidate(binding)) {
            let meant = self.binding(binding, namespace);
            // An import from std may or may not have something in this namespace.
            is_certain |= !meant.items.is_empty()
                && !meant.items.contains(&FOREIGN)
                && !self.tree.is_conditional(binding);
            found.add(meant);
        }
        if !is_certain {
            found.add(self.find_in_globs(scope, name, namespace));
        }
        InScope { found, is_certain }
    }

    /// The types that the globs of a scope bring under `name`, whether or not something hides them.
    pub fn lookup_in_globs(&self, scope: NodeId, name: &Name) -> Found {
        self.find_in_globs(scope, name, Namespace::Type)
    }

    fn find_in_globs(&self, scope: NodeId, name: &Name, namespace: Namespace) -> Found {
        let mut found = Found::default();
        let route = self.follow_globs(scope, |glob, opened| match &self.tree.nodes[opened].kind {
            Kind::Module(_) => {
                let known = found.items.len();
                for &binding in self.bound(opened, name) {
                    if self.sees(glob, binding) {
                        found.add(self.binding(binding, namespace));
                    }
                }
                found.items.len() > known || self.scope(opened).is_some_and(|scope| scope.is_open)
            }
            Kind::Enum { variants, .. } => variants.contains(name),
            _ => true,
        });
        found.route.extend(route);
        found
    }

    /// What `name` means in a module.
    pub fn lookup(&self, module: NodeId, name: &Name, namespace: Namespace) -> Found {
        self.find_in(module, name, namespace, None).found
    }

    /// What `name` means in the scopes around `from`. Crates and `macro_rules!` are not searched.
    pub fn lookup_from(&self, from: NodeId, name: &Name, namespace: Namespace) -> Found {
        let mut found = Found::default();
        for scope in self.tree.scopes(from) {
            let in_scope = self.find_in(scope, name, namespace, Some(from));
            found.add(in_scope.found);
            if in_scope.is_certain {
                break;
            }
        }
        found
    }

    /// The crate that `name` means in all modules of `krate`, and any `extern crate` that says so.
    pub fn external(&self, krate: CrateId, name: &str) -> Option<(NodeId, Option<NodeId>)> {
        let declares = |&id: &NodeId| {
            self.tree.nodes[id].import().is_some_and(|import| import.is_extern_crate())
        };
        match self.bound(self.tree.root(krate), name).iter().copied().find(declares) {
            Some(declaration) => Some((self.declared_crate(declaration), Some(declaration))),
            None => self.dependency(krate, name).map(|root| (root, None)),
        }
    }

    fn dependency(&self, krate: CrateId, name: &str) -> Option<NodeId> {
        let krate = &self.tree.graph.crates[krate];
        match krate.dependencies.get(name) {
            Some(dependency) => self.tree.crates.get(dependency).map(|loaded| loaded.root),
            None => (is_std_crate(name) || krate.provided.contains_key(name)).then_some(FOREIGN),
        }
    }

    /// The crate that an `extern crate` names.
    pub(super) fn declared_crate(&self, id: NodeId) -> NodeId {
        let node = &self.tree.nodes[id];
        match node.import().map_or("", |import| import.path.last()) {
            "self" => self.tree.root(node.krate),
            name => self.dependency(node.krate, name).unwrap_or(FOREIGN),
        }
    }

    pub fn resolve_import(&self, id: NodeId, namespace: Namespace) -> Found {
        let Some(import) = self.tree.nodes[id].import() else { return Found::default() };
        let is_from_root =
            self.tree.edition(id) == Edition::E2015 && import.path.start == Start::Relative;
        match &import.form {
            ImportForm::Name if namespace == Namespace::Macro && !is_from_root => {
                self.resolve_macro(id, &import.path)
            }
            ImportForm::Name => self.resolve_from(id, &import.path, namespace, is_from_root),
            _ if namespace != Namespace::Type => Found::default(),
            ImportForm::ExternCrate { .. } => Found::of(self.declared_crate(id)),
            ImportForm::OnlyType | ImportForm::Glob => {
                self.resolve_from(id, &import.path, namespace, is_from_root)
            }
        }
    }

    /// What a path means where `from` stands.
    pub fn resolve(&self, from: NodeId, path: &Path, namespace: Namespace) -> Found {
        self.resolve_from(from, path, namespace, false)
    }

    fn resolve_from(
        &self,
        from: NodeId,
        path: &Path,
        namespace: Namespace,
        is_from_root: bool,
    ) -> Found {
        let namespace_at =
            |following: usize| if following == 0 { namespace } else { Namespace::Type };
        let (mut found, rest) = match (path.start, &path.segments[..]) {
            (Start::Crate(krate), all) => (Found::of(self.tree.root(krate)), all),
            (_, []) => return Found::default(),
            (start, [head, rest @ ..]) => {
                let start = if is_from_root { Start::Global } else { start };
                (self.resolve_head(from, start, head, namespace_at(rest.len())), rest)
            }
        };
        for (index, segment) in rest.iter().enumerate() {
            let following = rest.len() - index - 1;
            let mut owners = std::mem::take(&mut found.items);
            if owners.is_empty() {
                found.owners.push((FOREIGN, following + 1));
                break;
            }
            owners.sort_unstable();
            owners.dedup();
            for owner in owners {
                found.route.push(owner);
                match &self.tree.nodes[owner].kind {
                    Kind::Module(_) if &**segment == "super" => found
                        .items
                        .extend(self.tree.holder(owner).map(|holder| self.tree.module(holder))),
                    Kind::Module(_) => {
                        let namespace = namespace_at(following);
                        found.add(self.find_in(owner, segment, namespace, Some(from)).found)
                    }
                    Kind::Foreign => {
                        found.owners.push((FOREIGN, following + 1));
                        found.items.push(FOREIGN);
                    }
                    _ => found.owners.push((owner, following + 1)),
                }
            }
        }
        found
    }

    fn resolve_head(&self, from: NodeId, start: Start, head: &Name, namespace: Namespace) -> Found {
        let (krate, module) = (self.tree.nodes[from].krate, self.tree.module(from));
        let mut found = match &**head {
            "crate" => return Found::of(self.tree.root(krate)),
            "self" => return Found::of(module),
            "super" => {
                return Found::of(
                    self.tree.holder(module).map_or(module, |holder| self.tree.module(holder)),
                );
            }
            "Self" => {
                let has_self = |&id: &NodeId| {
                    let kind = &self.tree.nodes[id].kind;
                    matches!(
                        kind,
                        Kind::Impl(_) | Kind::Trait | Kind::Struct { .. } | Kind::Enum { .. }
                    )
                };
                return self.tree.ancestors(from).find(has_self).map(Found::of).unwrap_or_default();
            }
            _ if start == Start::Relative => self.lookup_from(from, head, namespace),
            _ => Found::default(),
        };
        if start == Start::Global && self.tree.edition(from) == Edition::E2015 {
            found.add(self.find_in(self.tree.root(krate), head, namespace, Some(from)).found);
        }
        if namespace == Namespace::Type
            && found.items.is_empty()
            && let Some((root, declaration)) = self.external(krate, head)
        {
            found.items.push(root);
            found.route.extend(declaration);
            found.by_prelude = Some(root);
        }
        found
    }
}

/// Adds to `useful` the globs that lead to one of them. Each of `steps` leads from a glob to
/// another.
fn with_globs_before(mut useful: Vec<NodeId>, steps: &[(NodeId, NodeId)]) -> Vec<NodeId> {
    let mut next = 0;
    while let Some(&glob) = useful.get(next) {
        for &(from, to) in steps {
            if to == glob && !useful.contains(&from) {
                useful.push(from);
            }
        }
        next += 1;
    }
    useful
}

/// The crates that come with every compiler.
pub fn is_std_crate(name: &str) -> bool {
    matches!(name, "std" | "core" | "alloc")
}
