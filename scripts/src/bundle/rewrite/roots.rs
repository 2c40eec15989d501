//! What stands at the root of the bundle, and by which names.

use crate::bundle::collect::node::{FOREIGN, ImportForm, MacroUse, Namespace, Node, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::bundle::resolve::{Resolver, is_std_crate};
use crate::judges::Edition;
use crate::source::cfg::Cfg;
use crate::source::tokens::{CrateId, Name, PROGRAM};
use std::collections::{BTreeMap, BTreeSet};

pub struct Roots {
    /// The libraries of which something stays.
    pub libraries: Vec<CrateId>,
    /// What their roots and their exported macros are called at the root of the bundle.
    pub names: BTreeMap<NodeId, String>,
    /// The `extern crate` items that only the real root can give to all modules, each with its text.
    externs: BTreeMap<Extern, String>,
    /// The libraries' attributes that work only at the root of the bundle.
    pub attributes: String,
    /// Whether the libraries must come first, because they would get a macro of the program's.
    pub libraries_first: bool,
}

/// An `extern crate` at the root of the bundle. They are written in the order of their names.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Extern {
    name: Name,
    gives: Gift,
}

/// What an `extern crate` gives to all modules.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Gift {
    Name,
    Macros,
}

impl Roots {
    pub fn new(tree: &Tree, resolver: Resolver, live: &Live, edition: Edition) -> Roots {
        let libraries: Vec<_> = tree
            .crates
            .keys()
            .copied()
            .filter(|&krate| krate != PROGRAM && live.contains(tree.root(krate)))
            .collect();
        let mut roots = Roots {
            attributes: attributes(tree, &libraries),
            libraries,
            names: BTreeMap::new(),
            externs: externs(tree, resolver, live, edition),
            libraries_first: program_macros_would_leak(tree, live),
        };
        let taken = names_of_program(tree, live);
        for &krate in &roots.libraries {
            let root = tree.root(krate);
            let name =
                roots.free_name(tree, resolver, &taken, tree.nodes[root].name.to_string(), root);
            roots.names.insert(root, name);
        }
        // Definitions of one macro for different targets share their new name.
        let mut renamed: BTreeMap<(CrateId, &Name), String> = BTreeMap::new();
        for id in live
            .ids()
            .filter(|&id| tree.nodes[id].is_exported_macro() && tree.nodes[id].krate != PROGRAM)
        {
            let node = &tree.nodes[id];
            // A name that was an argument of another macro may also be used as text.
            let is_argument =
                node.parent.and_then(|parent| tree.nodes[parent].call()).is_some_and(|call| {
                    call.arguments().inner().iter().any(|token| token.span == node.span)
                        && node.definition().is_some_and(|it| it.body.made_by.is_some())
                });
            let prefix = format!("{}_", tree.nodes[tree.root(node.krate)].name);
            let wish = if is_argument { node.name.to_string() } else { prefix + &node.name };
            let name = renamed
                .entry((node.krate, &node.name))
                .or_insert_with(|| roots.free_name(tree, resolver, &taken, wish, id));
            roots.names.insert(id, name.clone());
        }
        roots
    }

    /// `name`, with underscores added until it cannot be mistaken for anything that the program
    /// means.
    fn free_name(
        &self,
        tree: &Tree,
        resolver: Resolver,
        taken: &BTreeSet<&Name>,
        mut name: String,
        id: NodeId,
    ) -> String {
        let is_free = |name: &str| {
            let is_provided =
                tree.graph.crates.values().any(|krate| krate.provided.contains_key(name));
            let is_unused =
                !taken.contains(&Name::from(name)) && !is_std_crate(name) && !is_provided;
            (is_unused || already_refers_to(tree, resolver, name, id))
                && self.names.values().all(|other| other != name)
        };
        while !is_free(&name) {
            name.push('_');
        }
        name
    }

    /// Whether a crate's root or an exported macro has this name in the bundle.
    pub fn is_called(&self, id: NodeId, name: &str) -> bool {
        self.names.get(&id).is_some_and(|own| own == name)
    }

    /// Whether an `extern crate` at the root gives this name.
    pub fn has_extern(&self, name: &str) -> bool {
        self.externs.contains_key(&Extern { name: name.into(), gives: Gift::Name })
    }

    /// The `extern crate` items as text.
    pub fn extern_items(&self) -> String {
        self.externs.values().map(String::as_str).collect()
    }

    /// The path in the bundle of a crate's root or an exported macro.
    pub fn path(&self, id: NodeId) -> String {
        self.names.get(&id).map_or("crate".into(), |name| format!("crate::{name}"))
    }
}

/// Whether `name` means the crate `id` at the root of the program, and nothing else there.
///
/// That holds for `kit` in a program that says `kit::f()` or `extern crate kit`, but not if the
/// program also has a `mod kit` or a `fn kit`.
fn already_refers_to(tree: &Tree, resolver: Resolver, name: &str, id: NodeId) -> bool {
    let Some((root, declaration)) = resolver.external(PROGRAM, name) else { return false };
    // An `extern crate $name` in a macro cannot make way for the module.
    let can_go =
        |declaration: NodeId| tree.nodes[declaration].cut.is_some_and(|cut| cut.in_macro.is_none());
    let is_the_declaration = |item: NodeId| item == id && declaration.is_some_and(can_go);
    let in_namespace =
        |namespace| resolver.lookup(tree.root(PROGRAM), &name.into(), namespace).items;
    root == id && Namespace::ALL.into_iter().flat_map(in_namespace).all(is_the_declaration)
}

/// The `cfg` attribute under which one of `ids` exists, if one is needed.
pub fn gate(tree: &Tree, ids: &[NodeId]) -> String {
    let condition = |&id: &NodeId| {
        let targets = &tree.graph.crates[tree.nodes[id].krate].targets;
        let target = if targets.is_empty() { Cfg::TRUE } else { Cfg::any(targets.clone()) };
        Cfg::all(tree.conditions(id).cloned().chain([target]))
    };
    Cfg::any(ids.iter().map(condition)).attribute()
}

/// Every name that the program defines or starts a path with. It may come from a glob of std.
fn names_of_program<'a>(tree: &'a Tree, live: &Live) -> BTreeSet<&'a Name> {
    let nodes = live.ids().map(|id| &tree.nodes[id]).filter(|node| node.krate == PROGRAM);
    let own = |node: &'a Node| node.parent.map(|_| &node.name);
    nodes
        .flat_map(|node| {
            node.paths().filter_map(|path| path.head()).chain(&node.mentions.loose).chain(own(node))
        })
        .collect()
}

/// ```text
/// before: #![recursion_limit = "512"] pub fn f() {}
/// after:  #![recursion_limit = "512"] mod kit { pub fn f() {} }
/// ```
fn attributes(tree: &Tree, libraries: &[CrateId]) -> String {
    let all: BTreeSet<_> =
        libraries.iter().flat_map(|krate| &tree.crates[krate].root_attributes).collect();
    all.into_iter().map(|attribute| format!("{attribute}\n")).collect()
}

/// A library's `extern crate` served all of its modules only while it stood at the root. And Rust
/// 2015 knows no crate but `std` without one.
///
/// ```text
/// before: extern crate alloc;  mod m { use alloc::vec::Vec; }
/// after:  mod kit { mod m { use alloc::vec::Vec; } }  extern crate alloc;
/// ```
fn externs(
    tree: &Tree,
    resolver: Resolver,
    live: &Live,
    edition: Edition,
) -> BTreeMap<Extern, String> {
    let mut externs = BTreeMap::new();
    for node in live.ids().map(|id| &tree.nodes[id]) {
        for name in node.paths().filter_map(|path| path.head()).chain(&node.mentions.loose) {
            let Some((FOREIGN, declaration)) = resolver.external(node.krate, name) else {
                continue;
            };
            let declared =
                declaration.and_then(|id| tree.nodes[id].import()).map(|import| import.path.last());
            let original = name_at_judge(tree, node.krate, declared.unwrap_or(name));
            let is_needed = match &**name {
                "std" => false,
                "core" => edition == Edition::E2015,
                _ => {
                    declared.is_some()
                        || **name != *original
                        || edition == Edition::E2015 && !is_std_crate(name)
                }
            };
            if is_needed && is_free_for_extern(tree, resolver, name) {
                // A library may pass its new name on, as in `pub use acl;`.
                let item = match **name == *original {
                    true => format!("extern crate {name};\n"),
                    false => format!("pub extern crate {original} as {name};\n"),
                };
                let key = Extern { name: name.clone(), gives: Gift::Name };
                externs.insert(key, item);
            }
        }
    }
    externs.extend(imports_of_macros(tree, live));
    externs
}

/// Whether the root of the program has nothing of this name, or only a `use name;`, which gives way.
fn is_free_for_extern(tree: &Tree, resolver: Resolver, name: &Name) -> bool {
    let root = tree.root(PROGRAM);
    let is_lone_use = |&id: &NodeId| {
        tree.nodes[id]
            .import()
            .is_some_and(|it| !it.is_extern_crate() && it.end_of_lone_name().is_some())
    };
    resolver.lookup(root, name, Namespace::Type).items.is_empty()
        || resolver.bound(root, name).iter().any(is_lone_use)
}

/// A manifest may give a provided crate another name than it has at the judge.
fn name_at_judge(tree: &Tree, krate: CrateId, name: &str) -> String {
    let provided = tree.graph.crates[krate].provided.get(name);
    provided.map_or(name.into(), |&id| tree.graph.crates[id].target.crate_name())
}

/// Only the root of the bundle can give a library the macros of a provided crate.
///
/// ```text
/// before: #[macro_use] extern crate maplit;
/// after:  mod kit { }  #[macro_use] extern crate maplit as _;
/// ```
fn imports_of_macros(tree: &Tree, live: &Live) -> impl Iterator<Item = (Extern, String)> {
    tree.nodes.values().filter_map(|node| {
        let import = node.import()?;
        let ImportForm::ExternCrate { macros, .. } = &import.form else { return None };
        let is_provided = tree.graph.crates[node.krate].provided.contains_key(import.path.last());
        let is_in_library = node.krate != PROGRAM && live.contains(tree.root(node.krate));
        (is_provided && is_in_library && *macros != MacroUse::None).then(|| {
            let name = name_at_judge(tree, node.krate, import.path.last());
            let text = format!("#[macro_use]\nextern crate {name} as _;\n");
            (Extern { name: name.into(), gives: Gift::Macros }, text)
        })
    })
}

/// A `macro_rules! vec` of the solver would capture each `vec![]` that comes after it.
fn program_macros_would_leak(tree: &Tree, live: &Live) -> bool {
    let nodes = || live.ids().map(|id| &tree.nodes[id]);
    let own = BTreeSet::from_iter(
        nodes()
            .filter(|node| node.krate == PROGRAM && node.definition().is_some())
            .map(|node| &node.name),
    );
    let in_libraries = nodes().filter(|node| node.krate != PROGRAM);
    in_libraries
        .flat_map(|node| node.paths().filter_map(|path| path.as_name()).chain(&node.mentions.loose))
        .any(|name| own.contains(name))
}
