//! Adds a node for each name that a `use` or an `extern crate` brings.

use crate::bundle::collect::attributes::Attributes;
use crate::bundle::collect::collector::{Collector, Origin};
use crate::bundle::collect::declare::{add_item, add_with_visibility, item_node};
use crate::bundle::collect::node::{
    Import, ImportForm, Kind, MacroUse, Node, RootReference, Visibility,
};
use crate::bundle::syntax::items::{Item, flattened};
use crate::bundle::syntax::paths::{Path, Start};
use crate::source::tokens::{Span, Token, arguments, span_of};

/// What the imports of a list have in common.
#[derive(Clone)]
struct Prefix {
    path: Path,
    colons: Option<Span>,
    head: Option<Span>,
    head_variable: Option<Span>,
    visibility: Visibility,
}

pub fn use_item(collector: &mut Collector, item: &Item, attributes: &Attributes) {
    let id = add_item(collector, item, attributes, Kind::Imports { braces: None });
    let path = Path { start: Start::Relative, segments: Vec::new() };
    let head_variable = variable_after(collector, &item.declaration[0]);
    let visibility = collector.tree.nodes[id].visibility;
    let prefix = Prefix { path, colons: None, head: None, head_variable, visibility };
    let tree = &item.declaration[1..];
    use_tree(
        &mut collector.within(id),
        tree.split(|token| token.is(";")).next().unwrap_or(tree),
        prefix,
    );
}

/// The `$name` that follows a keyword in the definition of the macro that is being expanded.
fn variable_after(collector: &Collector, keyword: &Token) -> Option<Span> {
    let Origin::Expansion { of, .. } = collector.context.origin else { return None };
    collector.tree.nodes[of].definition()?.name_variable_after(keyword.span)
}

fn use_tree(collector: &mut Collector, tree: &[Token], mut prefix: Prefix) {
    let tree = flattened(tree);
    let (path, rename) =
        tree.split_at(tree.iter().position(|token| token.is("as")).unwrap_or(tree.len()));
    let (Some(first), Some(last)) = (path.first(), path.last()) else { return };
    if first.is("::") {
        (prefix.path.start, prefix.colons) = (Start::Global, Some(first.span));
    }
    let is_own_module = last.is("self") && (path.len() > 1 || prefix.head.is_some());
    for segment in
        path[..path.len() - usize::from(is_own_module)].iter().filter(|token| token.is_name())
    {
        if segment.is("crate") {
            collector.mentions().root_references.push(RootReference::Crate(segment.span));
        }
        prefix.head.get_or_insert(segment.span);
        prefix.path.push(segment);
    }

    // In a macro, a name cannot be removed from a list, since another call may need it.
    let cut = if collector.context.origin == Origin::File { collector.cut(&tree) } else { None };
    let krate = collector.krate();
    if last.is("{") {
        let list = collector.add(Node {
            cut,
            ..Node::new(krate, Kind::Imports { braces: Some(last.span) }, first.span)
        });
        for subtree in arguments(last.inner()) {
            use_tree(&mut collector.within(list), subtree, prefix.clone());
        }
        return;
    }
    let Prefix { path, colons, head, head_variable, visibility } = prefix;
    let form = match last.symbol() {
        "*" => ImportForm::Glob,
        _ if is_own_module => ImportForm::OnlyType,
        _ => ImportForm::Name,
    };
    let name = rename.get(1).map_or(path.last().into(), |name| name.text.clone());
    let unnamed_end =
        (rename.is_empty() && form != ImportForm::Glob).then(|| last.span.empty_at(last.span.end));
    if let Some(head) = path.head() {
        collector.note_name(head);
    }
    let import =
        Import { path, form, colons, head: head.unwrap_or(first.span), head_variable, unnamed_end };
    collector.add(Node {
        name,
        visibility,
        cut,
        ..Node::new(krate, Kind::Import(import), last.span)
    });
}

pub fn extern_crate(collector: &mut Collector, item: &Item, attributes: &Attributes) {
    let (original, rename) = (&item.declaration[2], item.declaration.get(4));
    let macros = match attributes.find("macro_use").map(|attribute| attribute.arguments()) {
        None => MacroUse::None,
        Some([]) => MacroUse::All,
        Some(names) => MacroUse::Only(names.iter().map(|name| name.text.clone()).collect()),
    };
    let keywords = span_of(&item.declaration[..2]).unwrap_or(item.declaration[0].span);
    let import = Import {
        path: Path::single(original.text.clone()),
        form: ImportForm::ExternCrate { keywords, macros },
        colons: None,
        head: original.span,
        head_variable: variable_after(collector, &item.declaration[1]),
        unnamed_end: rename.is_none().then(|| original.span.empty_at(original.span.end)),
    };
    let node = item_node(collector, item, attributes, Kind::Import(import));
    let name = rename.unwrap_or(original).text.clone();
    add_with_visibility(collector, item, Node { name, ..node });
}
