//! Makes each library a module at the root of the binary, with every name meaning what it did.

mod imports;
mod paths;

use super::Program;
use super::crates::{BINARY, CrateId, STD_CRATES};
use super::items::{Id, Kind, Node};
use super::text::{Edit, insert, remove};
use super::tokens::among;
use crate::{Result, judges::Edition};
use std::collections::{BTreeMap, BTreeSet};

pub struct Linker<'a> {
    program: &'a Program,
    edition: Edition,
    /// What the libraries and their exported macros are called at the root of the bundle.
    names: BTreeMap<Id, String>,
    /// Attributes of libraries that work only at the root of the bundle.
    attributes: BTreeSet<String>,
}

impl<'a> Linker<'a> {
    pub fn new(program: &'a Program, edition: Edition) -> Self {
        let (names, attributes) = Default::default();
        let mut linker = Linker { program, edition, names, attributes };
        for krate in program.libraries() {
            let root = program.root(krate);
            let module = linker.free_name(program.crates[krate].name(), root);
            linker.names.insert(root, module.clone());
            // Definitions of one macro for different targets share their new name.
            let mut macros: BTreeMap<&str, String> = BTreeMap::new();
            for id in program.live(krate).filter(|&id| program.nodes[id].is_exported_macro()) {
                let name = &program.nodes[id].name;
                let fresh = || linker.free_name(format!("{module}_{name}"), id);
                let renamed = macros.entry(name).or_insert_with(fresh).clone();
                linker.names.insert(id, renamed);
            }
        }
        linker
    }

    /// `name`, with underscores added until the root of the bundle has it free for `id`.
    fn free_name(&self, name: String, id: Id) -> String {
        let program = self.program;
        let declares_it = |&it: &Id| {
            program.nodes[it].is_extern_crate() && program.meanings(&[it]) == [id].into()
        };
        let is_taken = among(&name, STD_CRATES)
            || self.names.values().any(|other| *other == name)
            || !program.find(program.root(BINARY), &name).bindings.iter().all(declares_it);
        if is_taken { self.free_name(name + "_", id) } else { name }
    }

    /// The line that opens the module of a library.
    pub fn opening(&self, krate: CrateId) -> String {
        let root = self.program.root(krate);
        let older =
            self.program.crates[krate].edition() < Edition::E2024 && self.edition == Edition::E2024;
        let allowed = if older { "unused, static_mut_refs" } else { "unused" };
        format!("\n{}#[allow({allowed})]\npub mod {} {{\n", self.gate(&[root]), self.names[&root])
    }

    /// The attributes and the `extern crate` items that the root needs on the libraries' behalf.
    pub fn hoisted(&self) -> (String, String) {
        let program = self.program;
        let names = |node: &Node, name: &str| {
            let long = node.mentions.paths.iter().filter(|path| path.len() > 1);
            let mut paths = long.chain(node.import().map(|it| &it.path));
            node.mentions.bare.contains(name)
                || paths.any(|path| path.iter().find(|it| *it != "::").is_some_and(|it| it == name))
        };
        // By the name that all modules know them by, which only the real root can give.
        let mut foreign =
            BTreeMap::from_iter((self.edition == Edition::E2015).then_some(("core", "core")));
        for &id in program.libraries().flat_map(|it| &program.nodes[program.root(it)].children) {
            let node = &program.nodes[id];
            if let Some(import) = node.import().filter(|it| it.is_extern_crate)
                && let [_, original] = &import.path[..]
                && among(original, STD_CRATES)
                && !among(&node.name, "std core _")
            {
                foreign.insert(&node.name, original);
            }
        }
        let mut externs = String::new();
        for (name, original) in foreign {
            let mut code = program.sources.keys().flat_map(|&krate| program.live(krate));
            if code.any(|id| names(&program.nodes[id], name))
                && program.find(program.root(BINARY), name).bindings.is_empty()
            {
                let rename = if name == original { String::new() } else { format!(" as {name}") };
                externs += &format!("extern crate {original}{rename};\n");
            }
        }
        (self.attributes.iter().cloned().collect(), externs)
    }

    /// The path in the bundle of a crate's root or an exported macro.
    fn path(&self, id: Id) -> String {
        self.names.get(&id).map_or("crate".into(), |name| format!("crate::{name}"))
    }

    /// The `cfg` attribute under which one of `ids` exists, if one is needed.
    fn gate(&self, ids: &[Id]) -> String {
        let program = self.program;
        let conditions = |&id: &Id| {
            let node = &program.nodes[id];
            let attributes = program.ancestors(id).flat_map(|it| &program.nodes[it].attributes);
            let cfgs = attributes.filter(|it| it.0 == "cfg").map(|it| program.code(node, &it.1));
            let lists = cfgs.filter_map(|cfg| cfg.trim_end_matches(']').split_once("cfg"));
            let mut all = Vec::from_iter(lists.map(|(_, list)| format!("all{list}")));
            let targets = Vec::from_iter(program.crates[node.krate].targets.clone());
            all.extend((!targets.is_empty()).then(|| format!("any({})", targets.join(", "))));
            (!all.is_empty()).then(|| format!("all({})", all.join(", ")))
        };
        let any: Option<Vec<_>> = ids.iter().map(conditions).collect();
        any.map_or(String::new(), |any| format!("#[cfg(any({}))]\n", any.join(", ")))
    }

    pub fn edits(&mut self, krate: CrateId) -> Result<Vec<Edit>> {
        let program = self.program;
        let mut edits = self.root_attributes(krate);
        // The imports that each module needs, for crates and macros that were in scope without.
        let mut additions: BTreeMap<Id, BTreeSet<String>> = BTreeMap::new();
        for id in program.live(krate) {
            let node = &program.nodes[id];
            if let Some(import) = node.import() {
                self.redirect(id, import, &mut edits);
            } else if let (Kind::Macro { name }, Some(renamed)) = (&node.kind, self.names.get(&id))
            {
                if self.is_shadowed(id, &node.name) {
                    let message =
                        "cannot bundle an exported macro that shadows a private one: rename either";
                    bail!("{}", program.sources[&krate].text.point(name.start, message));
                }
                edits.push((name.clone(), renamed.as_str().into()));
                edits.extend(
                    node.attribute("macro_export").map(|it| (it, "#[macro_export]".into())),
                );
                let same = self.names.iter().filter(|it| it.1 == renamed).map(|it| *it.0);
                let export = self.import("pub ", &Vec::from_iter(same), &node.name);
                additions.entry(program.root(krate)).or_default().insert(export);
            } else if !node.is_macro() {
                additions.entry(program.module(id)).or_default().extend(self.implicit_imports(id));
            }
        }
        for (module, imports) in additions.into_iter().filter(|(_, imports)| !imports.is_empty()) {
            if let Kind::Module { body } = program.nodes[module].kind {
                let line_end = if body == 0 { "\n" } else { "" };
                edits.push(insert(body, String::from_iter(imports) + line_end));
            }
        }
        edits.extend(self.path_edits(krate)?);
        Ok(edits)
    }

    fn root_attributes(&mut self, krate: CrateId) -> Vec<Edit> {
        let (root, mut edits) = (&self.program.nodes[self.program.root(krate)], Vec::new());
        for (name, range) in &root.attributes {
            let code = self.program.code(root, range);
            match &**name {
                // A lint must not fail code that it was never meant for.
                "deny" | "forbid" if self.program.libraries().next().is_some() => {
                    edits.push((range.clone(), code.replacen(name, "warn", 1).into()));
                }
                "recursion_limit" | "type_length_limit" | "feature" if krate != BINARY => {
                    self.attributes.insert(format!("{code}\n"));
                    edits.push(remove(range.clone()));
                }
                "no_std" | "crate_name" | "crate_type" if krate != BINARY => {
                    edits.push(remove(range.clone()))
                }
                _ => {}
            }
        }
        edits
    }
}
