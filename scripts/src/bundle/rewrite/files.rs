//! Puts the files of modules and of `include!` in their places.

use crate::bundle::collect::node::{Declaration, NodeId, Position};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::bundle::rewrite::edit::{Edit, Inlined};
use crate::bundle::rewrite::roots::gate;
use crate::error::Result;
use crate::source::cfg::Cfg;
use crate::source::tokens::{FileId, Span, any_token};
use std::collections::BTreeMap;

const MODULE_OF_MACRO: &str = "cannot bundle a module file that a macro declares in this way: \
    write `mod name;` outside the macro";

/// A module that stays, and whose items are in a file of their own.
struct FileModule<'a> {
    id: NodeId,
    file: FileId,
    declaration: Declaration,
    guard: Option<&'a Cfg>,
    leaks_macros: bool,
}

pub fn edits(tree: &Tree, live: &Live) -> Result<Vec<Edit>> {
    let mut edits: Vec<_> = live.ids().flat_map(|id| inline_include(tree, live, id)).collect();

    // One `mod name;` makes several modules if it has a choice of paths, or is in a macro.
    let mut by_declaration: BTreeMap<Span, Vec<FileModule>> = BTreeMap::new();
    for module in live.ids().filter_map(|id| FileModule::of(tree, id)) {
        by_declaration.entry(module.declaration.semicolon).or_default().push(module);
    }
    let mut after_calls: BTreeMap<Span, Vec<Inlined>> = BTreeMap::new();
    for modules in by_declaration.values() {
        if can_stay_in_place(tree, modules) {
            edits.extend(inline_in_place(tree, modules)?);
            continue;
        }
        for module in modules {
            let (removal, end_of_call, inlined) = move_out_of_macro(tree, module)?;
            edits.push(removal);
            after_calls.entry(end_of_call).or_default().push(inlined);
        }
    }
    edits.extend(after_calls.into_iter().map(|(end, modules)| Edit::Inline(end, modules)));
    Ok(edits)
}

/// The cfgs of an `include!` apply to every item that it brings.
///
/// ```text
/// before: #[cfg(unix)] include!("two_functions.rs");
/// after:  #[cfg(all(unix))] fn a() {}  #[cfg(all(unix))] fn b() {}
/// ```
fn inline_include(tree: &Tree, live: &Live, id: NodeId) -> Vec<Edit> {
    let node = &tree.nodes[id];
    let Some(call) = node.call() else { return Vec::new() };
    let Some((file, span)) = call.included else { return Vec::new() };
    let inlined = match call.position {
        Position::Code => Inlined::Expression(file),
        Position::Items | Position::Members => Inlined::Items(file),
    };
    let gate = Cfg::All(node.conditions.clone()).attribute();
    let items = node.children.iter().filter(|&&child| live.contains(child));
    let cuts = items.filter_map(|&item| tree.nodes[item].cut);
    let gates = cuts.map(|cut| Edit::insert_before(cut.span, gate.clone()));
    gates.chain([Edit::Inline(span, vec![inlined])]).collect()
}

/// A macro's definition cannot hold a file that each call prunes in its own way, nor one with a
/// `$`, which the macro would take for one of its own variables.
fn can_stay_in_place(tree: &Tree, modules: &[FileModule]) -> bool {
    let is_repeated = modules.len() > 1 && modules[0].guard.is_none();
    let would_lose_dollar = |module: &FileModule| {
        module.is_in_definition(tree)
            && any_token(tree.sources.tokens(module.file), &|token| token.is("$"))
    };
    !is_repeated && !modules.iter().any(would_lose_dollar)
}

/// The file takes the place of the `;`. With a choice of files, the module is repeated for each.
///
/// ```text
/// before: #[cfg_attr(unix, path = "unix.rs")] mod sys;
/// after:  #[cfg(unix)] mod sys { .. }  #[cfg(all(not(any(unix))))] mod sys { .. }
/// ```
fn inline_in_place(tree: &Tree, modules: &[FileModule]) -> Result<Vec<Edit>> {
    let [first, others @ ..] = modules else { return Ok(Vec::new()) };
    let mut edits = Vec::new();
    if let Some(guard) = first.guard {
        edits.push(Edit::insert_before(first.heading_span(tree)?, guard.attribute()));
    }
    let mut bodies = vec![Inlined::Module { heading: String::new(), file: first.file }];
    for module in others {
        let gate = Cfg::All(tree.nodes[module.id].conditions.clone()).attribute();
        bodies.push(module.declared_again(tree, &gate)?);
    }
    edits.push(Edit::Inline(first.declaration.semicolon, bodies));
    Ok(edits)
}

/// Returns the edit that takes the declaration out, the place where the module goes, and the
/// module.
///
/// ```text
/// before: macro_rules! declare { () => { mod sys; } }  declare!();
/// after:  macro_rules! declare { () => { } }  declare!();  mod sys { .. }
/// ```
fn move_out_of_macro(tree: &Tree, module: &FileModule) -> Result<(Edit, Span, Inlined)> {
    let has_variable = tree.sources.code(module.heading_span(tree)?).contains('$');
    match (tree.nodes[module.id].cut, tree.outermost_call(module.id)) {
        (Some(cut), Some(call)) if !has_variable => {
            let inlined = module.declared_again(tree, &gate(tree, &[module.id]))?;
            Ok((Edit::Remove(cut.span), call.empty_at(call.end), inlined))
        }
        _ => Err(module.refusal(tree).into()),
    }
}

impl<'a> FileModule<'a> {
    fn of(tree: &'a Tree, id: NodeId) -> Option<FileModule<'a>> {
        let module = tree.nodes[id].module()?;
        let file = module.file.as_ref()?;
        Some(FileModule {
            id,
            file: file.file,
            declaration: file.declaration?,
            guard: file.guard.as_ref(),
            leaks_macros: module.leaks_macros,
        })
    }

    /// Whether it is declared in the definition of a macro, and not in the arguments of one.
    fn is_in_definition(&self, tree: &Tree) -> bool {
        let calls = tree.ancestors(self.id).filter_map(|above| tree.nodes[above].call());
        let mut definitions =
            calls.flat_map(|call| &call.macros).filter_map(|&of| tree.nodes[of].definition());
        definitions.any(|definition| definition.body.span.contains(self.declaration.semicolon))
    }

    /// The whole module, for a place where its own declaration does not stand.
    fn declared_again(&self, tree: &Tree, gate: &str) -> Result<Inlined> {
        let macro_use = if self.leaks_macros { "#[macro_use]\n" } else { "" };
        let heading = format!("\n{gate}{macro_use}{}", tree.sources.code(self.heading_span(tree)?));
        Ok(Inlined::Module { heading, file: self.file })
    }

    fn heading_span(&self, tree: &Tree) -> Result<Span, String> {
        self.declaration.heading.ok_or_else(|| self.refusal(tree))
    }

    fn refusal(&self, tree: &Tree) -> String {
        tree.sources.point(self.declaration.semicolon, MODULE_OF_MACRO)
    }
}
