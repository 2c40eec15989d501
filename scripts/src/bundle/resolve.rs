//! What a name may refer to. Namespaces and shadowing are ignored, so answers err on the wide side.

use super::crates::CrateId;
use super::items::{FOREIGN, GLOB, Id, Kind, Node, Visibility};
use super::{Program, tokens::among};
use crate::judges::Edition;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The names that each node binds, and what each import refers to.
#[derive(Default)]
pub struct Names {
    /// By name, then by the module or function that holds the binding.
    bindings: BTreeMap<String, BTreeMap<Id, Vec<Id>>>,
    targets: BTreeMap<Id, BTreeSet<Id>>,
}

#[derive(Default)]
pub struct Found {
    /// Items and imports that have the name.
    pub bindings: Vec<Id>,
    /// Glob imports and earlier segments that lead there, or may.
    pub route: Vec<Id>,
}

impl Program {
    /// Fills in `names`.
    pub fn bind_names(&mut self) {
        for (id, node) in
            self.nodes.iter().enumerate().filter(|(_, it)| !matches!(it.kind, Kind::Member))
        {
            let root = node.is_exported_macro().then(|| self.root(node.krate));
            let scope = self.scopes(id).next();
            for scope in scope.into_iter().chain(root) {
                let by_scope = self.names.bindings.entry(node.name.clone()).or_default();
                by_scope.entry(scope).or_default().push(id);
            }
        }
        self.names.bindings.remove("");
        for id in (0..self.nodes.len()).filter(|&id| matches!(self.nodes[id].kind, Kind::Opaque)) {
            let Some(scope) = self.scopes(id).next() else { continue };
            for name in self.defined_by(id) {
                self.names.bindings.entry(name).or_default().entry(scope).or_default().push(id);
            }
        }
        self.resolve_imports();
    }

    /// Imports build on each other in any order. Those that lead nowhere in the end are foreign.
    fn resolve_imports(&mut self) {
        let imports: Vec<Id> =
            (0..self.nodes.len()).filter(|&id| self.nodes[id].import().is_some()).collect();
        for settled in [false, true] {
            loop {
                let mut grew = false;
                for &id in &imports {
                    let mut meanings = self.meanings(&self.resolve_import(id).bindings);
                    meanings.extend((settled && meanings.is_empty()).then_some(FOREIGN));
                    let targets = self.names.targets.entry(id).or_default();
                    grew |= !meanings.is_subset(targets);
                    targets.append(&mut meanings);
                }
                if !grew {
                    break;
                }
            }
        }
    }

    /// The names that a macro call may define.
    fn defined_by(&self, id: Id) -> BTreeSet<String> {
        let parts = self.with_macros(id);
        let mut names: BTreeSet<_> =
            parts.iter().flat_map(|&it| self.nodes[it].mentions.defined.clone()).collect();
        if self.makes_imports(id) {
            names.extend(self.words(id).into_iter().map(String::from));
        } else if names.remove("$") {
            names.extend(parts.iter().flat_map(|&it| self.nodes[it].mentions.passed.clone()));
        }
        names.retain(|name| !among(name, "Self self super crate"));
        names
    }

    pub fn makes_imports(&self, id: Id) -> bool {
        self.with_macros(id).iter().any(|&it| self.nodes[it].mentions.imports)
    }

    /// A node, and the macros that it may call, directly or not.
    pub fn with_macros(&self, id: Id) -> Vec<Id> {
        let (mut all, mut next) = (vec![id], 0);
        while let Some(&id) = all.get(next) {
            for named in self.nodes[id].mentions.loose.iter().flat_map(|word| self.named(word)) {
                all.extend(
                    (self.nodes[named].is_macro() && !all.contains(&named)).then_some(named),
                );
            }
            next += 1;
        }
        all
    }

    /// The words in a macro call, and in the macros behind it.
    pub fn words(&self, id: Id) -> BTreeSet<&str> {
        self.with_macros(id)
            .into_iter()
            .flat_map(|it| &self.nodes[it].mentions.loose)
            .map(|it| &**it)
            .collect()
    }

    /// Everything that binds `name`, anywhere.
    pub fn named(&self, name: &str) -> impl Iterator<Item = Id> + use<'_> {
        self.names
            .bindings
            .get(name)
            .into_iter()
            .flat_map(|by_scope| by_scope.values().flatten().copied())
    }

    pub fn all_names(&self) -> impl Iterator<Item = &str> {
        self.names.bindings.keys().map(|name| &**name)
    }

    fn bound(&self, scope: Id, name: &str) -> &[Id] {
        self.names
            .bindings
            .get(name)
            .and_then(|by_scope| by_scope.get(&scope))
            .map_or(&[], Vec::as_slice)
    }

    /// A node and those around it, from the inside out.
    pub fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self.nodes[id].parent)
    }

    /// The functions around a node, and last its module.
    pub fn scopes(&self, id: Id) -> impl Iterator<Item = Id> {
        let outer = self.ancestors(id).skip(1);
        let mut ended = false;
        let outer =
            outer.take_while(move |&it| !std::mem::replace(&mut ended, self.nodes[it].is_module()));
        outer.filter(|&it| {
            !matches!(self.nodes[it].kind, Kind::Imports | Kind::Impl { .. } | Kind::Trait)
        })
    }

    /// The module that a node is in, or itself for the root of a crate.
    pub fn module(&self, id: Id) -> Id {
        self.scopes(id).last().unwrap_or(id)
    }

    /// The text in which a `macro_rules!` is in scope without an import.
    pub fn textual_scope(&self, id: Id) -> Option<Range<usize>> {
        let leaks = |node: &Node| node.attribute("macro_use").is_some() && node.parent.is_some();
        let holder = self.ancestors(id).skip(1).find(|&it| !leaks(&self.nodes[it]))?;
        self.nodes[id].is_macro().then(|| self.nodes[id].range.end..self.nodes[holder].range.end)
    }

    /// The items that `bindings` come to, through any imports.
    pub fn meanings(&self, bindings: &[Id]) -> BTreeSet<Id> {
        let meaning = |&id: &Id| match self.nodes[id].import() {
            Some(_) => self.names.targets.get(&id).cloned().unwrap_or_default(),
            None => [id].into(),
        };
        bindings.iter().flat_map(meaning).collect()
    }

    /// The items that a path comes to, where the node `from` stands.
    pub fn path_meanings(&self, from: Id, path: &[String]) -> BTreeSet<Id> {
        self.meanings(&self.resolve(from, path).bindings)
    }

    /// The root of the crate that `name` means in all modules of `krate`.
    pub fn external(&self, krate: CrateId, name: &str) -> Option<Id> {
        let mut declared =
            self.bound(self.root(krate), name).iter().filter_map(|&it| self.nodes[it].import());
        let name = match declared.find(|import| import.is_extern_crate).map(|it| &it.path[..]) {
            Some([_, original]) => original,
            Some(_) => return Some(self.root(krate)),
            None => name,
        };
        self.sources.get(self.crates[krate].dependencies.get(name)?).map(|it| it.root)
    }

    /// Looks for `name` in one scope, and through its glob imports.
    pub fn find(&self, scope: Id, name: &str) -> Found {
        let mut found = Found { bindings: self.bound(scope, name).into(), route: Vec::new() };
        // Each step is a glob and a module that it opens. `useful` are those that lead to the name.
        let (mut steps, mut useful, mut next) = (Vec::new(), BTreeSet::new(), 0);
        let mut globs: Vec<Id> = self.bound(scope, GLOB).into();
        while let Some(&glob) = globs.get(next) {
            for target in self.meanings(&[glob]) {
                let node = &self.nodes[target];
                // Where we cannot look, any name may come from.
                if !node.is_module() || self.crates[node.krate].refusal().is_some() {
                    useful.insert(glob);
                    continue;
                }
                let visible = |name| {
                    self.bound(target, name).iter().copied().filter(|&it| self.sees(glob, it))
                };
                for binding in visible(name) {
                    found.bindings.push(binding);
                    useful.insert(glob);
                }
                for inner in visible(GLOB) {
                    steps.push((glob, inner));
                    globs.extend((!globs.contains(&inner)).then_some(inner));
                }
            }
            next += 1;
        }
        while let Some(&(glob, _)) =
            steps.iter().find(|(glob, inner)| useful.contains(inner) && !useful.contains(glob))
        {
            useful.insert(glob);
        }
        found.route.extend(useful);
        found
    }

    fn sees(&self, viewer: Id, binding: Id) -> bool {
        match self.nodes[binding].visibility {
            Visibility::Public => true,
            Visibility::Restricted => self.nodes[binding].krate == self.nodes[viewer].krate,
            Visibility::Private => self.ancestors(viewer).any(|it| it == self.module(binding)),
        }
    }

    /// What `name` is bound to where the node `from` stands, apart from by that node itself.
    pub fn find_from(&self, from: Id, name: &str) -> Found {
        let own = (!self.nodes[from].is_module()).then_some(from);
        let mut found = Found::default();
        for scope in own.into_iter().chain(self.scopes(from)) {
            let Found { bindings, route } = self.find(scope, name);
            found.bindings.extend(
                bindings.into_iter().filter(|&it| it != from || self.nodes[it].import().is_none()),
            );
            found.route.extend(route);
        }
        found
    }

    /// Whether one of `bindings` can stand before `::`, and so hides a crate of its name.
    pub fn hides_crate(&self, bindings: &[Id]) -> bool {
        let is_value =
            |node: &Node| matches!(node.kind, Kind::Value | Kind::Macro { .. } | Kind::Opaque);
        self.meanings(bindings).iter().any(|&it| !is_value(&self.nodes[it]))
    }

    pub fn resolve_import(&self, id: Id) -> Found {
        let node = &self.nodes[id];
        let Some(import) = node.import() else { return Found::default() };
        let mut path = import.path.clone();
        if self.crates[node.krate].edition() == Edition::E2015
            && !import.is_extern_crate
            && path.first().is_some_and(|head| !among(head, ":: self super crate"))
        {
            path.insert(0, "::".into());
        }
        let mut found = self.resolve(id, &path);
        if let [name] = &path[..] {
            // A macro may be in scope by the order of the text alone.
            let same_crate =
                |&it: &Id| self.nodes[it].is_macro() && self.nodes[it].krate == node.krate;
            found
                .bindings
                .extend(self.named(name).filter(same_crate).chain(self.external(node.krate, name)));
        }
        found
    }

    pub fn resolve(&self, from: Id, path: &[String]) -> Found {
        let krate = self.nodes[from].krate;
        let only = |id: Option<Id>| Found { bindings: Vec::from_iter(id), route: Vec::new() };
        let (mut found, rest) = match path {
            [] => return Found::default(),
            [head, name, rest @ ..] if head == "::" => match self.external(krate, name) {
                None if self.crates[krate].edition() == Edition::E2015 => {
                    (only(Some(self.root(krate))), &path[1..])
                }
                root => (only(root), rest),
            },
            [head, rest @ ..] if head == "crate" => (only(Some(self.root(krate))), rest),
            [head, rest @ ..] if head == "self" => (only(Some(self.module(from))), rest),
            [head, ..] if head == "super" => (only(Some(self.module(from))), path),
            [head, rest @ ..] => {
                let mut found = self.find_from(from, head);
                found.bindings.extend(self.external(krate, head).filter(|_| !rest.is_empty()));
                (found, rest)
            }
        };
        for segment in rest {
            let meanings = self.meanings(&found.bindings);
            found.route.append(&mut found.bindings);
            for module in meanings.into_iter().filter(|&it| self.nodes[it].is_module()) {
                let inner = if segment == "super" {
                    only(Some(self.module(module)))
                } else {
                    self.find(module, segment)
                };
                found.bindings.extend(inner.bindings);
                found.route.extend(inner.route);
            }
        }
        found
    }
}
