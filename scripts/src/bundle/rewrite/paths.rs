//! Rewrites the paths that start at the root of a crate, and adds the imports that were implied.

use crate::bundle::collect::node::{Anchor, Call, FOREIGN, Import, Namespace, Node, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::macros::{Definition, is_bare_call};
use crate::bundle::prune::Live;
use crate::bundle::resolve::Resolver;
use crate::bundle::rewrite::edit::Edit;
use crate::bundle::rewrite::roots::{Roots, gate};
use crate::bundle::syntax::paths::{Path, Start};
use crate::judges::Edition;
use crate::source::tokens::{CrateId, Name, PROGRAM, Span, each_list, symbol_at};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// A macro that takes the name of a crate cannot be given a path in its place. So its `use` goes
/// through a module of this name, which has the crates under the names that the caller knows.
const ALIASES: &str = "extern_crates";

pub fn edits(
    tree: &Tree,
    resolver: Resolver,
    live: &Live,
    roots: &Roots,
    edition: Edition,
) -> Vec<Edit> {
    let mut linker = Linker {
        tree,
        resolver,
        live,
        roots,
        edition,
        users: users_of_names(tree, live),
        std_calls: calls_of_std(tree, live),
        aliases: BTreeMap::new(),
        edits: Vec::new(),
    };
    for id in live.ids() {
        let node = &tree.nodes[id];
        node.mentions.anchors.iter().for_each(|anchor| linker.move_anchor(id, anchor));
        if let Some(import) = node.import() {
            linker.redirect(id, import);
            continue;
        }
        node.paths()
            .filter(|path| path.segments.len() > 1)
            .filter_map(Path::head)
            .chain(&node.mentions.loose)
            .for_each(|head| linker.import_crate(id, head));
        if let Some(call) = node.call() {
            linker.import_macros(id, call);
        } else if let Some(definition) = node.definition().filter(|_| node.krate != PROGRAM) {
            linker.move_macro(id, definition);
        }
    }
    for (module, aliases) in std::mem::take(&mut linker.aliases) {
        let import = |(name, root): &(Name, NodeId)| {
            format!("{}pub use {} as {};\n", gate(tree, &[*root]), roots.path(*root), spelled(name))
        };
        let imports: String = aliases.iter().map(import).collect();
        linker.add_item(module, &format!("mod {ALIASES} {{\n{imports}}}"));
    }
    linker.edits
}

/// The names by which each crate calls a macro of std. An import of such a name would capture
/// those.
fn calls_of_std<'a>(tree: &'a Tree, live: &Live) -> BTreeSet<(CrateId, &'a Name)> {
    let name = |node: &'a Node| node.call().filter(|call| call.macros.is_empty())?.path.as_name();
    let nodes = live.ids().map(|id| &tree.nodes[id]);
    nodes.filter_map(|node| Some((node.krate, name(node)?))).collect()
}

/// The crates whose text has each word.
fn users_of_names(tree: &Tree, live: &Live) -> HashMap<Name, BTreeSet<CrateId>> {
    let mut users: HashMap<Name, BTreeSet<CrateId>> = HashMap::new();
    for node in live.ids().map(|id| &tree.nodes[id]) {
        let members = node.mentions.members.iter().map(|(name, _)| name);
        for name in
            node.paths().flat_map(|path| &path.segments).chain(members).chain(&node.mentions.fields)
        {
            users.entry(name.clone()).or_default().insert(node.krate);
        }
    }
    users
}

struct Linker<'a> {
    tree: &'a Tree<'a>,
    resolver: Resolver<'a>,
    live: &'a Live,
    roots: &'a Roots,
    edition: Edition,
    users: HashMap<Name, BTreeSet<CrateId>>,
    std_calls: BTreeSet<(CrateId, &'a Name)>,
    /// What each module needs in its [`ALIASES`]: names, each with the root of a crate.
    aliases: BTreeMap<NodeId, BTreeSet<(Name, NodeId)>>,
    edits: Vec<Edit>,
}

impl Linker<'_> {
    fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.edits.push(Edit::Replace(span, text.into()));
    }

    /// The path in the bundle of the root of a node's crate.
    fn own_root(&self, id: NodeId) -> String {
        self.roots.path(self.tree.root(self.tree.nodes[id].krate))
    }

    fn move_anchor(&mut self, id: NodeId, anchor: &Anchor) {
        let (krate, root) = (self.tree.nodes[id].krate, self.own_root(id));
        match anchor {
            Anchor::Crate(keyword) => self.replace(*keyword, root),
            Anchor::Restriction { brackets, name } => {
                // What no other crate can name need not be hidden from them, and reads better as it
                // was.
                let others_may_see = |name| {
                    self.users
                        .get(name)
                        .is_some_and(|users| users.iter().any(|&user| user != krate))
                };
                if krate != PROGRAM && name.as_ref().is_none_or(others_may_see) {
                    self.replace(*brackets, format!("(in {root})"));
                }
            }
            Anchor::Global { colons, name, may_continue_type } => {
                let before = &self.tree.sources.text(colons.file).as_str()[..colons.start];
                let space = if before.ends_with(|c: char| c.is_alphanumeric() || c == '_') {
                    " "
                } else {
                    ""
                };
                let follows_type = *may_continue_type && !before.ends_with(char::is_whitespace);
                let is_at_root = || {
                    Namespace::ALL.into_iter().any(|namespace| {
                        !self
                            .resolver
                            .lookup(self.tree.root(krate), &name.text, namespace)
                            .items
                            .is_empty()
                    })
                };
                match self.resolver.external(krate, &name.text) {
                    _ if follows_type => {}
                    Some((target, _)) if target != FOREIGN => {
                        self.replace(
                            *colons,
                            format!(
                                "{space}crate{}",
                                if self.roots.names.contains_key(&target) { "::" } else { "" }
                            ),
                        );
                        self.replace(
                            name.span,
                            self.roots.names.get(&target).cloned().unwrap_or_default(),
                        );
                    }
                    _ if self.tree.edition(id) == Edition::E2015 && is_at_root() => {
                        self.replace(*colons, format!("{space}{root}::"))
                    }
                    _ => {}
                }
            }
        }
    }

    /// Points an import at the bundle's copy of the crate or macro that it starts with.
    fn redirect(&mut self, id: NodeId, import: &Import) {
        let (tree, resolver, node) = (self.tree, self.resolver, &self.tree.nodes[id]);
        let Some(head) = import.path.head().filter(|head| {
            !matches!(&***head, "crate" | "self" | "super") || import.is_extern_crate()
        }) else {
            return;
        };
        let is_at_top = tree.holder(id) == Some(tree.root(PROGRAM));
        if let Some(variable) = import.head_variable {
            let code = tree.sources.code(variable);
            let meanings = resolver.resolve(id, &Path::single(head.clone()), Namespace::Type).items;
            match resolver.external(node.krate, head) {
                Some((root, _)) if root != FOREIGN && meanings.contains(&root) => {
                    self.aliases.entry(tree.module(id)).or_default().insert((head.clone(), root));
                    return self.replace(variable, format!("self::{ALIASES}::{code}"));
                }
                // This changes nothing, so that a call that disagrees is detected.
                _ => self.replace(variable, code),
            }
        }
        let Some(target) = self.moved_head(id, import) else {
            return self.make_relative(id, import, is_at_top);
        };

        let keeps_name = self.roots.names.get(&target).is_some_and(|name| **name == **head);
        let is_all_of_it = import.path.segments.len() == 1;
        if is_at_top
            && keeps_name
            && is_all_of_it
            && node.name == *head
            && import.unnamed_end.is_some()
        {
            // The module itself stands there now.
            match node.cut.filter(|_| import.is_extern_crate()) {
                Some(cut) => self.edits.push(Edit::Remove(cut.span)),
                None => import.unnamed_end.into_iter().for_each(|end| self.replace(end, " as _")),
            }
        } else if !(is_at_top && keeps_name) || import.colons.is_some() || import.is_extern_crate()
        {
            import.colons.into_iter().for_each(|colons| self.replace(colons, ""));
            let keyword = if import.is_extern_crate() { "use " } else { "" };
            self.replace(import.head, format!("{keyword}{}", self.roots.path(target)));
            if let Some(end) = import.unnamed_end.filter(|_| is_all_of_it && !keeps_name) {
                self.replace(end, format!(" as {}", spelled(head)));
            }
        }
    }

    /// The crate or the renamed macro that an import starts with.
    fn moved_head(&self, id: NodeId, import: &Import) -> Option<NodeId> {
        let found = self.resolver.resolve_import(id, Namespace::Type);
        let krate =
            if import.is_extern_crate() { found.items.first().copied() } else { found.by_prelude };
        let renamed_macro = || {
            let name = import.path.as_name().filter(|name| {
                self.resolver.lookup_from(id, name, Namespace::Macro).items.is_empty()
            })?;
            let macros = self.resolver.resolve_macro(id, &Path::single(name.clone())).items;
            macros.into_iter().find(|of| self.roots.names.contains_key(of))
        };
        krate.filter(|&root| root != FOREIGN).or_else(renamed_macro)
    }

    /// In 2015 an import starts from the root, and since then from where it stands.
    fn make_relative(&mut self, id: NodeId, import: &Import, is_at_top: bool) {
        let is_local = Namespace::ALL
            .into_iter()
            .all(|namespace| self.resolver.resolve_import(id, namespace).by_prelude.is_none());
        let prefix = match (self.tree.edition(id), self.edition) {
            _ if import.is_extern_crate() || !is_local => return,
            (Edition::E2015, Edition::E2015) if self.tree.nodes[id].krate == PROGRAM => return,
            (Edition::E2015, _) => self.own_root(id),
            (_, Edition::E2015) if !is_at_top && import.path.start == Start::Relative => {
                "self".into()
            }
            _ => return,
        };
        import.colons.into_iter().for_each(|colons| self.replace(colons, ""));
        self.replace(import.head.empty_at(import.head.start), prefix + "::");
    }

    /// Adds to the module of a node an import of the alternatives `ids` as `name`.
    fn add_import(&mut self, id: NodeId, visibility: &str, ids: &[NodeId], name: &str) {
        let rename = if self.roots.names.get(&ids[0]).is_some_and(|own| own == name) {
            String::new()
        } else {
            format!(" as {}", spelled(name))
        };
        let import =
            format!("{}{visibility}use {}{rename};", gate(self.tree, ids), self.roots.path(ids[0]));
        self.add_item(self.tree.module(id), &import);
    }

    fn add_item(&mut self, module: NodeId, item: &str) {
        let Some(module) = self.tree.nodes[module].module() else { return };
        let is_start_of_file = module.start.start == 0;
        self.replace(
            module.start,
            if is_start_of_file { format!("{item}\n") } else { format!("\n{item}") },
        );
    }

    /// Every module knows the dependencies of its crate, and in the bundle must import them.
    fn import_crate(&mut self, id: NodeId, name: &Name) {
        let module = self.tree.module(id);
        let Some(root) =
            self.resolver.resolve(module, &Path::single(name.clone()), Namespace::Type).by_prelude
        else {
            return;
        };
        let is_beside = module == self.tree.root(PROGRAM)
            && self.roots.names.get(&root).is_some_and(|own| **own == **name);
        if self.live.contains(root) && !is_beside {
            self.add_import(id, "", &[root], name);
        }
    }

    /// A renamed macro is no longer found by the order of the text, or by `#[macro_use]`.
    fn import_macros(&mut self, id: NodeId, call: &Call) {
        for name in call.path.as_name().into_iter().chain(&self.tree.nodes[id].mentions.loose) {
            let mut macros = self.resolver.resolve_macro(id, &Path::single(name.clone())).items;
            macros.retain(|of| self.roots.names.contains_key(of));
            let imported = self.resolver.lookup_from(id, name, Namespace::Macro).items;
            let Some(&first) = macros.first() else { continue };
            // A macro that this one hid, and that keeps its name, would win over an import.
            let (here, module) = (self.tree.nodes[id].krate, self.tree.module(id));
            let is_rival = |of: NodeId| {
                self.tree.nodes[of].krate == here
                    && self.live.contains(of)
                    && !self.roots.names.contains_key(&of)
            };
            let is_textual = self.resolver.textual_macros(id, name).0.contains(&first);
            let has_rival = is_textual
                && (self.tree.macros_named(name).any(is_rival)
                    || self.std_calls.contains(&(here, name))
                    || imported.iter().any(|of| !macros.contains(of)));
            if has_rival && call.path.as_name() == Some(name) {
                self.replace(call.tokens[0].span, self.roots.path(first));
            } else if !imported.contains(&first)
                && module != self.tree.root(self.tree.nodes[first].krate)
            {
                self.add_import(id, "", &macros, name);
            }
        }
    }

    /// An exported macro lands at the root of the bundle, so it takes its crate's name as a prefix.
    fn move_macro(&mut self, id: NodeId, definition: &Definition) {
        let (tree, node) = (self.tree, &self.tree.nodes[id]);
        if let Some(renamed) = self.roots.names.get(&id) {
            self.replace(node.span, renamed);
            let same: Vec<_> = self
                .roots
                .names
                .iter()
                .filter(|(_, name)| *name == renamed)
                .map(|(&id, _)| id)
                .collect();
            let root = tree.root(node.krate);
            match tree.outermost_call(id).filter(|_| tree.holder(id) == Some(root)) {
                // No path may lead to a macro that a call exports, but after that call its name
                // does.
                Some(call) => {
                    let import =
                        format!("\n{}pub use {renamed} as {};", gate(tree, &[id]), node.name);
                    self.replace(call.empty_at(call.end), import)
                }
                None => self.add_import(root, "pub ", &same, &node.name),
            }
        }
        let root = self.own_root(id);
        for (_, transcriber) in definition.sides() {
            each_list(transcriber.inner(), &mut |tokens| {
                for (at, token) in tokens.iter().enumerate() {
                    if token.is("$") && symbol_at(tokens, at + 1) == "crate" {
                        self.replace(tokens[at + 1].span, &root);
                    } else if definition.calls_are_local && is_bare_call(tokens, at) {
                        self.replace(
                            token.span,
                            format!("${root}::{}", tree.sources.code(token.span)),
                        );
                    }
                }
            });
        }
    }
}

/// `name` as it must be written in code.
fn spelled(name: &str) -> String {
    if syn::parse_str::<syn::Ident>(name).is_ok() { name.into() } else { format!("r#{name}") }
}
