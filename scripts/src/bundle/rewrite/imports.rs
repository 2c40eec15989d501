//! Points each `use` and `extern crate` at the place that its first name has in the bundle.

use crate::bundle::collect::node::{FOREIGN, Import, ImportForm, Namespace, NodeId};
use crate::bundle::rewrite::blocks;
use crate::bundle::rewrite::edit::Edit;
use crate::bundle::rewrite::linker::{Linker, spelled};
use crate::bundle::rewrite::roots::gate;
use crate::bundle::syntax::paths::{Path, Start};
use crate::judges::Edition;
use crate::source::tokens::{Name, PROGRAM, Span};
use std::collections::{BTreeMap, BTreeSet};

/// The name of the module that [`go_through_aliases`] adds.
const ALIASES: &str = "extern_crates";

/// For each module, the names that its [`ALIASES`] must give, each with the root of a crate.
type Aliases = BTreeMap<NodeId, BTreeSet<(Name, NodeId)>>;

/// What the first name of an import means.
enum Head {
    /// It is `crate`, `self`, `super` or a crate that the judge has.
    Unmoved,
    /// It is a library, and this variable of a macro stands for its name.
    LibraryByVariable(Span, NodeId),
    /// It is a library or an exported macro, which now stands at the root of the bundle.
    Moved(NodeId),
    /// It is this item or import of a block, which no import of the bundle's edition can reach.
    InBlock(NodeId),
    /// It is something else in the import's own crate.
    Own,
}

pub fn rewrite(linker: &mut Linker) {
    let (tree, live) = (linker.tree, linker.live);
    let mut aliases = Aliases::new();
    for id in live.ids() {
        let Some(import) = tree.nodes[id].import() else { continue };
        let Some(name) = import.path.head() else { continue };
        let head = classify(linker, id, import, name);
        if !matches!(head, Head::LibraryByVariable(..)) {
            linker.edits.extend(import.head_variable.map(Edit::Keep));
        }
        match head {
            // The bundle's `extern crate` gives this name already.
            Head::Unmoved if is_at_top(linker, id) && linker.roots.has_extern(name) => linker
                .edits
                .extend(import.end_of_lone_name().map(|end| Edit::Replace(end, " as _".into()))),
            Head::Unmoved => {}
            Head::LibraryByVariable(variable, root) => {
                aliases.entry(tree.module(id)).or_default().insert((name.clone(), root));
                go_through_aliases(linker, import, variable);
            }
            Head::Moved(target)
                if is_at_top(linker, id) && linker.roots.is_called(target, name) =>
            {
                import_from_beside(linker, id, import, name, target)
            }
            Head::Moved(target) => import_from_root(linker, import, name, target),
            Head::InBlock(binding) => blocks::reach(linker, import, binding),
            Head::Own => start_as_edition_needs(linker, id, import),
        }
    }
    add_alias_modules(linker, aliases);
}

fn classify(linker: &Linker, id: NodeId, import: &Import, name: &Name) -> Head {
    let resolver = linker.resolver;
    let krate = if import.is_extern_crate() {
        resolver.resolve_import(id, Namespace::Type).items.first().copied()
    } else if matches!(&**name, "crate" | "self" | "super") {
        return Head::Unmoved;
    } else {
        resolver.resolve_import(id, Namespace::Type).by_prelude
    };
    if let Some(variable) = import.head_variable
        && let Some(root) = library_named(linker, id, name)
    {
        return Head::LibraryByVariable(variable, root);
    }
    let library = krate.filter(|&root| root != FOREIGN);
    match library.or_else(|| renamed_macro(linker, id, import)) {
        Some(target) => Head::Moved(target),
        None if krate.is_some() => Head::Unmoved,
        None => blocks::unreachable_binding(linker, id, name).map_or(Head::Own, Head::InBlock),
    }
}

/// The library that `name` means where `id` stands, be it through an `extern crate` or not.
fn library_named(linker: &Linker, id: NodeId, name: &Name) -> Option<NodeId> {
    let (root, _) = linker.resolver.external(linker.tree.nodes[id].krate, name)?;
    let meanings = linker.resolver.resolve(id, &Path::single(name.clone()), Namespace::Type).items;
    (root != FOREIGN && meanings.contains(&root)).then_some(root)
}

/// The exported macro that an import finds only by the order of the text, as `pub use m as n` may.
fn renamed_macro(linker: &Linker, id: NodeId, import: &Import) -> Option<NodeId> {
    let name = import.path.as_name()?;
    if !linker.resolver.lookup_from(id, name, Namespace::Macro).items.is_empty() {
        return None;
    }
    let macros = linker.resolver.resolve_macro(id, &import.path).items;
    macros.into_iter().find(|of| linker.roots.names.contains_key(of))
}

/// Whether a node stands at the root of the bundle, beside the libraries.
fn is_at_top(linker: &Linker, id: NodeId) -> bool {
    linker.tree.holder(id) == Some(linker.tree.root(PROGRAM))
}

/// An import keeps the name that it gave, even if the library now has another.
///
/// ```text
/// before: use ::base::gcd;         extern crate base;
/// after:  use crate::base::gcd;    use crate::base_ as base;
/// ```
fn import_from_root(linker: &mut Linker, import: &Import, name: &Name, target: NodeId) {
    if let Some(colons) = import.colons {
        linker.replace(colons, "");
    }
    turn_into_use(linker, import);
    linker.replace(import.head, linker.roots.path(target));
    if let Some(end) = import.end_of_lone_name()
        && !linker.roots.is_called(target, name)
    {
        linker.replace(end, format!(" as {}", spelled(name)));
    }
}

/// At the top of the solver, the library's module stands under the same name. So `use kit::gcd;`
/// stays as it is, while an import of the library itself would clash with the module.
///
/// ```text
/// before: use kit::{self, gcd};         extern crate kit;
/// after:  use kit::{self as _, gcd};
/// ```
fn import_from_beside(
    linker: &mut Linker,
    id: NodeId,
    import: &Import,
    name: &Name,
    target: NodeId,
) {
    match (import.end_of_lone_name(), linker.tree.nodes[id].cut) {
        (Some(_), Some(cut)) if import.is_extern_crate() => {
            linker.edits.push(Edit::Remove(cut.span))
        }
        (Some(end), _) => linker.replace(end, " as _"),
        (None, _) if import.colons.is_some() || import.is_extern_crate() => {
            import_from_root(linker, import, name, target)
        }
        (None, _) => {}
    }
}

/// In Rust 2015 an import starts from the root of the crate, and since then from where it stands.
///
/// ```text
/// before, in 2015: use graph::Edge;                before, in 2021: use graph::Edge;
/// after:           use crate::kit::graph::Edge;    after, in 2015:  use self::graph::Edge;
/// ```
fn start_as_edition_needs(linker: &mut Linker, id: NodeId, import: &Import) {
    let is_relative = import.path.start == Start::Relative;
    let prefix = match (linker.tree.edition(id), linker.edition) {
        (Edition::E2015, Edition::E2015) if linker.tree.nodes[id].krate == PROGRAM => return,
        (Edition::E2015, _) => linker.own_root(id),
        (_, Edition::E2015) if is_relative && !is_at_top(linker, id) => "self".into(),
        _ => return,
    };
    if let Some(colons) = import.colons {
        linker.replace(colons, "");
    }
    linker.edits.push(Edit::insert_before(import.head, prefix + "::"));
}

/// A macro that takes the name of a crate cannot be given a path in its place. So its import goes
/// through a module that has the crates under the names that the caller knows.
///
/// ```text
/// before: macro_rules! m { ($name:ident) => { use $name::*; } }  m!(base);
/// after:  macro_rules! m { ($name:ident) => { use self::extern_crates::$name::*; } }  m!(base);
///         mod extern_crates { pub use crate::base as base; }
/// ```
fn go_through_aliases(linker: &mut Linker, import: &Import, variable: Span) {
    turn_into_use(linker, import);
    linker.replace(variable, format!("self::{ALIASES}::{}", linker.tree.sources.code(variable)));
}

/// A library is no longer a crate, so `extern crate` cannot bring it.
fn turn_into_use(linker: &mut Linker, import: &Import) {
    if let ImportForm::ExternCrate { keywords, .. } = import.form {
        linker.replace(keywords, "use");
    }
}

fn add_alias_modules(linker: &mut Linker, aliases: Aliases) {
    let Linker { tree, roots, .. } = *linker;
    let import = |(name, root): (Name, NodeId)| {
        format!("{}pub use {} as {};\n", gate(tree, &[root]), roots.path(root), spelled(&name))
    };
    for (module, names) in aliases {
        let imports: String = names.into_iter().map(import).collect();
        linker.add_item(module, &format!("mod {ALIASES} {{\n{imports}}}"));
    }
}
