//! Renames the libraries' exported macros, and lets their calls find them again.

use crate::bundle::collect::node::{Call, Namespace, Node, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::macros::{Definition, is_bare_call};
use crate::bundle::rewrite::linker::{Linker, spelled};
use crate::bundle::rewrite::roots::gate;
use crate::bundle::syntax::paths::Path;
use crate::source::tokens::{CrateId, Name, PROGRAM, Span, each_list, symbol_at};
use std::collections::BTreeSet;

/// The names by which each crate calls a macro of std.
type StdCalls<'a> = BTreeSet<(CrateId, &'a Name)>;

pub fn rewrite(linker: &mut Linker) {
    let (tree, live, std_calls) = (linker.tree, linker.live, calls_of_std(linker));
    for id in live.ids() {
        let node = &tree.nodes[id];
        if let Some(call) = node.call() {
            for name in call.path.as_name().into_iter().chain(&node.mentions.loose) {
                find_again(linker, id, call, name, &std_calls);
            }
        } else if let Some(definition) = node.definition()
            && node.krate != PROGRAM
        {
            rename(linker, id);
            move_dollar_crate(linker, id, definition);
        }
    }
}

fn calls_of_std<'a>(linker: &Linker<'a>) -> StdCalls<'a> {
    let name = |node: &'a Node| node.call().filter(|call| call.macros.is_empty())?.path.as_name();
    let nodes = linker.live.ids().map(|id| &linker.tree.nodes[id]);
    nodes.filter_map(|node| Some((node.krate, name(node)?))).collect()
}

/// An exported macro lands at the root of the bundle, so it takes its crate's name as a prefix.
///
/// ```text
/// before: #[macro_export] macro_rules! chmin { .. }
/// after:  #[macro_export] macro_rules! kit_chmin { .. }  pub use crate::kit_chmin as chmin;
/// ```
fn rename(linker: &mut Linker, id: NodeId) {
    let Linker { tree, roots, .. } = *linker;
    let (node, root) = (&tree.nodes[id], tree.root(tree.nodes[id].krate));
    let Some(new_name) = roots.names.get(&id) else { return };
    linker.replace(node.span, new_name);
    match call_that_exports(tree, id) {
        Some(call) => pass_up(linker, id, call, new_name),
        None => {
            let is_alternative = |&other: &NodeId| {
                roots.is_called(other, new_name) && call_that_exports(tree, other).is_none()
            };
            let alternatives: Vec<_> = roots.names.keys().copied().filter(is_alternative).collect();
            linker.add_import(root, "pub ", &alternatives, &node.name)
        }
    }
}

/// The call that makes an exported macro, unless that stands within a block.
fn call_that_exports(tree: &Tree, id: NodeId) -> Option<Span> {
    let mut scopes = tree.ancestors(id).filter(|&above| tree.nodes[above].is_scope());
    tree.outermost_call(id).filter(|_| scopes.all(|scope| tree.nodes[scope].module().is_some()))
}

/// No path may lead to a macro that a call exports, but after that call its name does. From there,
/// each module passes it on to the one around it.
///
/// ```text
/// before: mod x86 { make!(); }
/// after:  pub use self::x86::kit_check as check;  mod x86 { make!(); pub use kit_check; }
/// ```
fn pass_up(linker: &mut Linker, id: NodeId, call: Span, new_name: &str) {
    let tree = linker.tree;
    let import = |from: String, module: NodeId| {
        let is_root = tree.holder(module).is_none();
        let rename = if is_root { format!(" as {}", tree.nodes[id].name) } else { String::new() };
        format!("{}pub use {from}{new_name}{rename};", gate(tree, &[id]))
    };
    let mut module = tree.module(id);
    linker.replace(call.empty_at(call.end), format!("\n{}", import(String::new(), module)));
    while let Some(outer) = tree.holder(module) {
        linker.add_item(
            outer,
            &import(format!("self::{}::", spelled(&tree.nodes[module].name)), outer),
        );
        module = outer;
    }
}

/// `$crate` is now the whole bundle. With `local_inner_macros`, it is implied before each call.
///
/// ```text
/// before: () => { $crate::gcd(a, b); inner!() }
/// after:  () => { $crate::kit::gcd(a, b); $crate::kit::inner!() }
/// ```
fn move_dollar_crate(linker: &mut Linker, id: NodeId, definition: &Definition) {
    let (sources, root) = (&linker.tree.sources, linker.own_root(id));
    for (_, transcriber) in definition.sides() {
        each_list(transcriber.inner(), &mut |tokens| {
            for (at, token) in tokens.iter().enumerate() {
                if token.is("$") && symbol_at(tokens, at + 1) == "crate" {
                    linker.replace(tokens[at + 1].span, &root);
                } else if definition.calls_are_local && is_bare_call(tokens, at) {
                    linker.replace(token.span, format!("${root}::{}", sources.code(token.span)));
                }
            }
        });
    }
}

/// A renamed macro is no longer found by the order of the text, or by `#[macro_use]`. Its caller
/// imports it, or gives its whole path if the crate has another macro of that name.
///
/// ```text
/// before: chmin!(a, b)                                  vec![a]
/// after:  use crate::kit_chmin as chmin;  chmin!(a, b)  crate::kit_vec![a]
/// ```
fn find_again(linker: &mut Linker, id: NodeId, call: &Call, name: &Name, std_calls: &StdCalls) {
    let Linker { tree, resolver, live, roots, .. } = *linker;
    let mut macros = resolver.resolve_macro(id, &Path::single(name.clone())).items;
    macros.retain(|of| roots.names.contains_key(of));
    let Some(&first) = macros.first() else { return };

    let krate = tree.nodes[id].krate;
    let imported = resolver.lookup_from(id, name, Namespace::Macro).items;
    let keeps_the_name = |of: NodeId| {
        tree.nodes[of].krate == krate && live.contains(of) && !roots.names.contains_key(&of)
    };
    let name_is_shared = tree.macros_named(name).any(keeps_the_name)
        || std_calls.contains(&(krate, name))
        || imported.iter().any(|of| !macros.contains(of));
    let is_textual = resolver.textual_macros(id, name).0.contains(&first);
    let is_in_scope =
        imported.contains(&first) || tree.module(id) == tree.root(tree.nodes[first].krate);
    if is_textual && name_is_shared && call.path.as_name() == Some(name) {
        linker.replace(call.tokens[0].span, roots.path(first));
    } else if !is_in_scope {
        linker.add_import(id, "", &macros, name);
    }
}
