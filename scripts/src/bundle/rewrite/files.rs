//! Puts the files of modules and of `include!` in their places.

use crate::bundle::collect::node::{ModuleFile, NodeId, Position};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::bundle::rewrite::edit::{Edit, Inlined};
use crate::bundle::rewrite::roots::gate;
use crate::error::Result;
use crate::source::cfg::Cfg;
use crate::source::tokens::{FileId, Span, any_token};
use std::collections::BTreeMap;

const MODULE_OF_MACRO: &str =
    "cannot bundle a module file that a macro variable names: write `mod name;`";

pub fn edits(tree: &Tree, live: &Live) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    // A module that has a choice of files is repeated for each, all at its one `;`.
    let mut modules: BTreeMap<Span, Vec<Inlined>> = BTreeMap::new();
    // Each call of a macro makes a module of the same declaration.
    let mut instances: BTreeMap<Span, usize> = BTreeMap::new();
    for module in live.ids().filter_map(|id| tree.nodes[id].module()) {
        if let Some((_, semicolon)) = module.file.as_ref().and_then(|file| file.declaration) {
            *instances.entry(semicolon).or_default() += 1;
        }
    }
    for id in live.ids() {
        let node = &tree.nodes[id];
        if let Some(call) = node.call()
            && let Some((file, span)) = call.included
        {
            edits.extend(gates_of_included_items(tree, live, id));
            let is_code = call.position == Position::Code;
            let inlined = if is_code { Inlined::Expression(file) } else { Inlined::Items(file) };
            edits.push(Edit::Inline(span, vec![inlined]));
        } else if let Some(module) = node.module()
            && let Some(ModuleFile { file, declaration: Some((declaration, semicolon)), guard }) =
                &module.file
        {
            let code = tree.sources.code(Span { end: semicolon.start, ..*declaration });
            let macro_use = if module.leaks_macros { "#[macro_use]\n" } else { "" };
            let refusal = || tree.sources.point(*semicolon, MODULE_OF_MACRO);
            let is_repeated = guard.is_none() && instances[semicolon] > 1;
            if is_repeated || would_capture_dollar(tree, id, *file, *semicolon) {
                // The module moves out of the definition, to the end of the call.
                let call =
                    tree.outermost_call(id).filter(|_| !code.contains('$')).ok_or_else(refusal)?;
                edits.push(Edit::Remove(node.cut.ok_or_else(refusal)?.span));
                let heading = format!("\n{}{macro_use}{code}", gate(tree, &[id]));
                let moved = Inlined::Module { heading, file: *file };
                modules.entry(call.empty_at(call.end)).or_default().push(moved);
                continue;
            }
            let choices = modules.entry(*semicolon).or_default();
            let mut heading = String::new();
            match guard {
                None => {}
                Some(guard) if choices.is_empty() => {
                    edits.push(Edit::insert_before(*declaration, guard.attribute()))
                }
                Some(_) => {
                    heading = format!(
                        "\n{}{macro_use}{code}",
                        Cfg::All(node.conditions.clone()).attribute()
                    )
                }
            }
            choices.push(Inlined::Module { heading, file: *file });
        }
    }
    edits.extend(modules.into_iter().map(|(semicolon, choices)| Edit::Inline(semicolon, choices)));
    Ok(edits)
}

/// The cfgs of an `include!` apply to every item that it brings.
fn gates_of_included_items(tree: &Tree, live: &Live, call: NodeId) -> Vec<Edit> {
    let nodes = &tree.nodes;
    if nodes[call].conditions.is_empty() {
        return Vec::new();
    }
    let gate = Cfg::All(nodes[call].conditions.clone()).attribute();
    let items = nodes[call].children.iter().filter(|&&child| live.contains(child));
    items
        .filter_map(|&item| Some(Edit::insert_before(nodes[item].cut?.span, gate.clone())))
        .collect()
}

/// Whether a module is declared in a macro's definition, which would take a `$` in its file for
/// one of its own variables.
fn would_capture_dollar(tree: &Tree, module: NodeId, file: FileId, semicolon: Span) -> bool {
    let calls = tree.ancestors(module).filter_map(|above| tree.nodes[above].call());
    let mut definitions =
        calls.flat_map(|call| &call.macros).filter_map(|&of| tree.nodes[of].definition());
    definitions.any(|definition| definition.body.span.contains(semicolon))
        && any_token(tree.sources.tokens(file), &|token| token.is("$"))
}
