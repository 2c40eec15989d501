//! Redirects imports, and adds those for crates and macros that were in scope without one.

use super::Linker;
use crate::bundle::crates::BINARY;
use crate::bundle::items::{FOREIGN, Id, Import};
use crate::bundle::text::{Edit, insert, remove};
use crate::judges::Edition::E2015;

impl Linker<'_> {
    /// An import of the alternative definitions `ids` as `name`, for the targets that have one.
    pub(super) fn import(&self, visibility: &str, ids: &[Id], name: &str) -> String {
        let same = self.names.get(&ids[0]).is_some_and(|own| own == name);
        let rename = if same { String::new() } else { format!(" as {}", raw(name)) };
        format!("\n{}{visibility}use {}{rename};", self.gate(ids), self.path(ids[0]))
    }

    /// Points an import at the bundle's copy of the crate or macro that it starts with.
    pub(super) fn redirect(&self, id: Id, import: &Import, edits: &mut Vec<Edit>) {
        let (program, node) = (self.program, &self.program.nodes[id]);
        let global = import.path.first().is_some_and(|head| head == "::");
        let Some((head, rest)) = import.path[usize::from(global)..].split_first() else { return };
        let at_top = program.scopes(id).next() == Some(program.root(BINARY));
        let local = if global { Vec::new() } else { program.find_from(id, head).bindings };
        let from_2015 = program.crates[node.krate].edition() == E2015 && !import.is_extern_crate;
        let mut meanings = program.meanings(&[id]).into_iter();
        let is_renamed_macro =
            |it: &Id| self.names.contains_key(it) && program.nodes[*it].is_macro();
        let target = match program.external(node.krate, head) {
            _ if import.is_extern_crate => meanings.find(|&it| it != FOREIGN),
            Some(root) if from_2015 || !program.hides_crate(&local) => Some(root),
            _ if rest.is_empty() => meanings.find(is_renamed_macro),
            _ => None,
        };
        if import.is_extern_crate && (target.is_some() || node.krate != BINARY) {
            edits.extend(node.attribute("macro_use").map(remove));
        }
        let colons = import.colons.clone().map(|colons| (colons, "".into()));
        let Some(target) = target else {
            // In 2015 an import starts from the root, and since then from where it stands.
            let root = program.root(node.krate);
            let prefix = match &**head {
                "crate" | "self" | "super" => return,
                _ if from_2015 && !program.find(root, head).bindings.is_empty() => self.path(root),
                _ if self.edition == E2015 && !at_top && !local.is_empty() => "self".into(),
                _ => return,
            };
            edits.extend(colons);
            return edits.push(insert(import.head.start, prefix + "::"));
        };
        let same_name = self.names.get(&target) == Some(head);
        if at_top && same_name && import.is_extern_crate && node.name == *head {
            edits.push(remove(node.range.clone()));
        } else if !(at_top && same_name) || global {
            let keyword = if import.is_extern_crate { "use " } else { "" };
            edits.extend(colons);
            edits.push((import.head.clone(), format!("{keyword}{}", self.path(target)).into()));
            let end = import.unnamed_end.filter(|_| rest.is_empty() && !same_name);
            edits.extend(end.map(|end| insert(end, format!(" as {}", raw(head)))));
        }
    }

    /// Imports for the crates and macros that the code of a node names without one.
    pub(super) fn implicit_imports(&self, id: Id) -> Vec<String> {
        let (program, node) = (self.program, &self.program.nodes[id]);
        let macros = program.with_macros(id);
        let bare = macros.iter().flat_map(|&it| &program.nodes[it].mentions.bare);
        let heads = node.mentions.paths.iter().filter(|path| path.len() > 1).map(|path| &path[0]);
        let crates = bare.clone().chain(heads).filter_map(|name| self.crate_import(id, name));
        crates.chain(bare.filter_map(|name| self.macro_import(id, name))).collect()
    }

    fn crate_import(&self, id: Id, name: &str) -> Option<String> {
        let (program, module) = (self.program, self.program.module(id));
        let root = program.external(program.nodes[id].krate, name)?;
        let is_beside =
            module == program.root(BINARY) && self.names.get(&root).is_some_and(|it| it == name);
        let is_hidden = program.hides_crate(&program.find(module, name).bindings);
        (program.is_live[root] && !is_hidden && !is_beside).then(|| self.import("", &[root], name))
    }

    /// An exported macro is in scope below its definition, and after `#[macro_use] extern crate`.
    fn macro_import(&self, id: Id, name: &str) -> Option<String> {
        let (program, node) = (self.program, &self.program.nodes[id]);
        let (module, root) = (program.module(id), program.root(node.krate));
        let exported = |scope| {
            let meanings = program.meanings(&program.find(scope, name).bindings).into_iter();
            Vec::from_iter(meanings.filter(|&it| program.nodes[it].is_exported_macro()))
        };
        let own = exported(root).into_iter().filter(|&it| self.reaches(it, id));
        let externs =
            program.nodes[root].children.iter().rev().filter(|&&it| self.admits(it, name));
        let theirs = externs.flat_map(|&it| program.meanings(&[it])).map(exported);
        let ids = [Vec::from_iter(own)].into_iter().chain(theirs).find(|ids| !ids.is_empty())?;

        let mut bindings = program.find(module, name).bindings;
        bindings.retain(|&it| module == root || program.nodes[it].import().is_some());
        let is_imported =
            program.meanings(&bindings).iter().any(|&it| program.nodes[it].is_macro());
        let is_missing = !is_imported && !self.is_shadowed(id, name);
        (is_missing && self.names.contains_key(&ids[0])).then(|| self.import("", &ids, name))
    }

    /// Whether a node is a `#[macro_use] extern crate` that admits the macro `name`.
    fn admits(&self, id: Id, name: &str) -> bool {
        let node = &self.program.nodes[id];
        node.attribute("macro_use").filter(|_| node.is_extern_crate()).is_some_and(|range| {
            let list = self.program.code(node, &range).split_once('(');
            list.is_none_or(|(_, list)| list.split([',', ')']).any(|listed| listed.trim() == name))
        })
    }

    /// Whether the macro `definition` is in scope at a node, by the order of the text.
    fn reaches(&self, definition: Id, id: Id) -> bool {
        let (program, node) = (self.program, &self.program.nodes[id]);
        program.nodes[definition].krate == node.krate
            && program.textual_scope(definition).is_some_and(|it| it.contains(&node.range.start))
    }

    /// Whether a macro `name` that keeps its name reaches a node.
    pub(super) fn is_shadowed(&self, id: Id, name: &str) -> bool {
        self.program.named(name).any(|it| !self.names.contains_key(&it) && self.reaches(it, id))
    }
}

/// `name` as it must be spelled in code.
fn raw(name: &str) -> String {
    if syn::parse_str::<syn::Ident>(name).is_ok() { name.into() } else { format!("r#{name}") }
}
