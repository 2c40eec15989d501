//! Rewrites the paths in code that start at the root of a crate.

use crate::bundle::collect::node::{FOREIGN, Namespace, NodeId, RootReference};
use crate::bundle::rewrite::linker::Linker;
use crate::bundle::syntax::paths::Path;
use crate::judges::Edition;
use crate::source::tokens::{CrateId, Name, PROGRAM, Span, Token};
use std::collections::{BTreeSet, HashMap};

/// For each name, the crates whose live code has it.
type Users<'a> = HashMap<&'a Name, BTreeSet<CrateId>>;

pub fn rewrite(linker: &mut Linker) {
    let (tree, live, users) = (linker.tree, linker.live, users_of_names(linker));
    for id in live.ids() {
        let node = &tree.nodes[id];
        for reference in &node.mentions.root_references {
            match reference {
                RootReference::Crate(keyword) => move_own_root(linker, id, *keyword),
                RootReference::Restriction { brackets, name } => {
                    narrow_restriction(linker, id, *brackets, name.as_ref(), &users)
                }
                RootReference::Global { colons, name, may_continue_type } => {
                    // Only the spacing tells `<T>::name` from `impl<T> ::name`.
                    let is_apart = tree.sources.before(*colons).ends_with(char::is_whitespace);
                    if !may_continue_type || is_apart {
                        move_global_path(linker, id, *colons, name);
                    }
                }
            }
        }
        if node.import().is_none() {
            let heads = node.paths().filter(|path| path.segments.len() > 1).filter_map(Path::head);
            for name in heads.chain(&node.mentions.loose) {
                import_crate(linker, id, name);
            }
        }
    }
}

fn users_of_names<'a>(linker: &Linker<'a>) -> Users<'a> {
    let mut users = Users::new();
    for node in linker.live.ids().map(|id| &linker.tree.nodes[id]) {
        let segments = node.paths().flat_map(|path| &path.segments);
        let members = node.mentions.members.iter().map(|(name, _)| name);
        for name in segments.chain(members).chain(&node.mentions.fields) {
            users.entry(name).or_default().insert(node.krate);
        }
    }
    users
}

/// The root of a library is now a module.
///
/// ```text
/// before: crate::gcd(a, b)
/// after:  crate::kit::gcd(a, b)
/// ```
fn move_own_root(linker: &mut Linker, id: NodeId, keyword: Span) {
    linker.replace(keyword, linker.own_root(id));
}

/// What a library hid from other crates must not capture their calls. An item whose name no other
/// crate has is safe, and reads better as it was.
///
/// ```text
/// before: pub(crate) fn len(&self)
/// after:  pub(in crate::kit) fn len(&self)
/// ```
fn narrow_restriction(
    linker: &mut Linker,
    id: NodeId,
    brackets: Span,
    name: Option<&Name>,
    users: &Users,
) {
    let krate = linker.tree.nodes[id].krate;
    let has_other_users = |name| users.get(name).into_iter().flatten().any(|&user| user != krate);
    if krate != PROGRAM && name.is_none_or(has_other_users) {
        linker.replace(brackets, format!("(in {})", linker.own_root(id)));
    }
}

/// A leading `::` leads to a dependency, or in Rust 2015 to anything at the crate's own root.
///
/// ```text
/// before: ::base::gcd(a, b)         ::own_module::f()
/// after:  crate::base::gcd(a, b)    crate::kit::own_module::f()
/// ```
fn move_global_path(linker: &mut Linker, id: NodeId, colons: Span, name: &Token) {
    let Linker { tree, resolver, roots, .. } = *linker;
    let krate = tree.nodes[id].krate;
    let is_at_own_root =
        |namespace| !resolver.lookup(tree.root(krate), &name.text, namespace).items.is_empty();
    // In `return::base::f()`, the new word needs a space before it.
    let follows_word =
        tree.sources.before(colons).ends_with(|c: char| c.is_alphanumeric() || c == '_');
    let space = if follows_word { " " } else { "" };

    let dependency = resolver.external(krate, &name.text).map(|(root, _)| root);
    if let Some(root) = dependency.filter(|&root| root != FOREIGN) {
        linker.replace(colons, space);
        linker.replace(name.span, roots.path(root));
    } else if tree.edition(id) == Edition::E2015 && Namespace::ALL.into_iter().any(is_at_own_root) {
        linker.replace(colons, format!("{space}{}::", linker.own_root(id)));
    }
}

/// Every module knows the dependencies of its crate, and in the bundle it must import them.
///
/// ```text
/// before: mod m { fn f() { base::gcd(a, b) } }
/// after:  mod m { use crate::base; fn f() { base::gcd(a, b) } }
/// ```
fn import_crate(linker: &mut Linker, id: NodeId, name: &Name) {
    let module = linker.tree.module(id);
    let found = linker.resolver.resolve(module, &Path::single(name.clone()), Namespace::Type);
    let Some(root) = found.by_prelude else { return };
    let is_beside = module == linker.tree.root(PROGRAM) && linker.roots.is_called(root, name);
    if linker.live.contains(root) && !is_beside {
        linker.add_import(id, "", &[root], name);
    }
}
