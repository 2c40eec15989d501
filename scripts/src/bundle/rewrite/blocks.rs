//! In Rust 2015 an import cannot start with a name that a block has, such as a function's own enum.
//! So it gets a path that starts at a module.

use crate::bundle::collect::node::{FOREIGN, Import, Kind, Namespace, NodeId, Visibility};
use crate::bundle::collect::tree::Tree;
use crate::bundle::rewrite::edit::{Edit, Inlined};
use crate::bundle::rewrite::linker::{Linker, spelled};
use crate::bundle::rewrite::roots::gate;
use crate::bundle::syntax::paths::{Path, Start};
use crate::judges::Edition;
use crate::source::tokens::{Name, Span};

/// The item or import of a block that the first name of the import `id` means, if the bundle is
/// Rust 2015 and the import is not.
pub fn unreachable_binding(linker: &Linker, id: NodeId, name: &Name) -> Option<NodeId> {
    if linker.edition > Edition::E2015 || linker.tree.edition(id) == Edition::E2015 {
        return None;
    }
    binding_in_block(linker, id, name)
}

/// Points an import past the `binding` that it starts with. If that cannot be done, rustc says so.
pub fn reach(linker: &mut Linker, import: &Import, binding: NodeId) {
    if let Some(path) = path_from_module(linker, binding) {
        linker.replace(import.head, path);
    }
}

fn binding_in_block(linker: &Linker, from: NodeId, name: &Name) -> Option<NodeId> {
    let Linker { tree, resolver, .. } = *linker;
    let blocks = tree.scopes(from).filter(|&scope| tree.nodes[scope].module().is_none());
    let mut bindings = blocks.flat_map(|block| resolver.bound(block, name)).copied();
    bindings.find(|&id| id != from && !resolver.meanings(&id, Namespace::Type).is_empty())
}

/// A name that the block has imported stands for the path of that import.
///
/// ```text
/// before: fn f() { use std::cmp::Ordering; use Ordering::*; }
/// after:  fn f() { use std::cmp::Ordering; use std::cmp::Ordering::*; }
/// ```
fn path_from_module(linker: &mut Linker, binding: NodeId) -> Option<String> {
    let node = &linker.tree.nodes[binding];
    let path = match &node.kind {
        Kind::Enum { keyword, .. } => return move_out(linker, binding, *keyword),
        Kind::Import(import) => &import.path,
        _ => return None,
    };
    let (head, rest) = (path.head()?, &path.segments[1..]);
    let krate = linker.resolver.resolve_import(binding, Namespace::Type).by_prelude;
    let start = match (&**head, krate, binding_in_block(linker, binding, head)) {
        ("crate", ..) => linker.own_root(binding),
        ("self" | "super", ..) | (_, Some(FOREIGN), _) => head.to_string(),
        (_, Some(library), _) => linker.roots.path(library),
        (_, None, Some(earlier)) if earlier < binding => path_from_module(linker, earlier)?,
        (_, None, Some(_)) => return None,
        (_, None, None) => format!("self::{}", spelled(head)),
    };
    Some(rest.iter().fold(start, |path, segment| format!("{path}::{}", spelled(segment))))
}

/// An enum moves into a module of its own, and this returns its path there.
///
/// ```text
/// before: fn f() { enum Dir { L, R } use Dir::*; }
/// after:  mod dir_1 { use super::*; pub(super) enum Dir { L, R } }
///         fn f() { use self::dir_1::Dir; use self::dir_1::Dir::*; }
/// ```
fn move_out(linker: &mut Linker, id: NodeId, keyword: Span) -> Option<String> {
    let (tree, node) = (linker.tree, &linker.tree.nodes[id]);
    let cut = node.cut.filter(|cut| cut.in_macro.is_none())?;
    if node.paths().any(|path| depends_on_place(linker, id, path)) {
        return None;
    }
    let module = format!("{}_{}", node.name.to_lowercase(), number_among_namesakes(tree, id));
    let (gate, path) = (gate(tree, &[id]), format!("self::{module}::{}", spelled(&node.name)));
    if node.visibility == Visibility::Private {
        linker.replace(keyword, "pub(super) enum");
    }
    let before = format!("\n{gate}mod {module} {{\n#[allow(unused_imports)]\nuse super::*;\n");
    let moved = Inlined::Moved { before, code: cut.span, after: "\n}\n".into() };
    linker.edits.push(Edit::Inline(tree.nodes[tree.module(id)].module()?.start, vec![moved]));
    linker.edits.push(Edit::Leave(cut.span, format!("{gate}use {path};")));
    Some(path)
}

/// Whether a path in the enum `id` would mean something else outside its block.
fn depends_on_place(linker: &Linker, id: NodeId, path: &Path) -> bool {
    let (Start::Relative, Some(head)) = (path.start, path.head()) else { return false };
    let Kind::Enum { variants, .. } = &linker.tree.nodes[id].kind else { return true };
    let is_of_block = |namespace| {
        let in_module = linker.resolver.lookup(linker.tree.module(id), head, namespace).items;
        let here = linker.resolver.lookup_from(id, head, namespace).items;
        // An imported variant counts as foreign, since it is no item.
        let is_own = |item: &NodeId| *item == id || variants.contains(head) && *item == FOREIGN;
        here.iter().any(|item| !in_module.contains(item) && !is_own(item))
    };
    matches!(&**head, "self" | "super") || Namespace::ALL.into_iter().any(is_of_block)
}

/// Two functions may each have an enum of the same name.
fn number_among_namesakes(tree: &Tree, id: NodeId) -> usize {
    let name = &tree.nodes[id].name;
    let is_namesake = |other: NodeId| {
        let node = &tree.nodes[other];
        matches!(node.kind, Kind::Enum { .. }) && node.name.eq_ignore_ascii_case(name)
    };
    tree.nodes.iter().filter(|&(other, _)| other <= id && is_namesake(other)).count()
}
