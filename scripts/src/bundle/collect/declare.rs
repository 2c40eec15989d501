//! Adds the node of one item or call, without its contents.

use crate::bundle::collect::attributes::Attributes;
use crate::bundle::collect::collector::{Collector, Contents, Origin};
use crate::bundle::collect::node::{
    BodyStart, Call, Kind, Node, NodeId, Position, RootReference, Visibility,
};
use crate::bundle::syntax::items::{Form, Item, call_len, inner_attributes_len};
use crate::bundle::syntax::paths::Path;
use crate::source::tokens::{Name, Token, symbol_at};

/// The attributes by which the linker uses an item that no code names.
const LINKED: [&str; 6] =
    ["no_mangle", "export_name", "used", "link_section", "global_allocator", "panic_handler"];

pub fn add_item(
    collector: &mut Collector,
    item: &Item,
    attributes: &Attributes,
    kind: Kind,
) -> NodeId {
    let node = item_node(collector, item, attributes, kind);
    let id = add_with_visibility(collector, item, node);
    let may_have_proc_macros = !collector.config().krate.provided.is_empty();
    for attribute in &attributes.list {
        // The arguments of a proc macro may be code, as in `#[memoise(n <= MOST)]`.
        if may_have_proc_macros {
            collector.within(id).read_later(attribute.arguments(), Contents::Code);
        }
        // A value may be a call. Only the docs that stand in a file leave the bundle.
        let is_dropped = attribute.name() == "doc" && collector.context.origin == Origin::File;
        if !is_dropped && symbol_at(&attribute.meta, 1) == "=" {
            collector.within(id).read_later(&attribute.meta[2..], Contents::Code);
        }
    }
    id
}

pub fn add_with_visibility(collector: &mut Collector, item: &Item, node: Node) -> NodeId {
    for head in node.paths().filter_map(Path::head) {
        collector.note_name(head);
    }
    // A trait's methods can be called without its name. So for a trait, or an import that may be of
    // one, no name tells whether its visibility matters.
    let name = (!matches!(item.form, Form::Trait | Form::Use)).then(|| node.name.clone());
    let id = collector.add(node);
    note_visibility(&mut collector.within(id), item.visibility, name);
    id
}

pub fn item_node(collector: &Collector, item: &Item, attributes: &Attributes, kind: Kind) -> Node {
    let name = item.name_index().and_then(|at| item.declaration.get(at));
    let visibility = match (&kind, item.visibility) {
        (Kind::Macro { is_exported: true, .. }, _) | (_, [_]) => Visibility::Public,
        (_, []) => Visibility::Private,
        _ => Visibility::Restricted,
    };
    let mut node = Node {
        name: name.map_or("".into(), |name| name.text.clone()),
        visibility,
        cut: collector.cut(item.tokens),
        conditions: attributes.conditions.clone(),
        is_linked: LINKED.iter().any(|name| attributes.find(name).is_some()),
        facts: attributes.facts.clone(),
        body_start: body_start(item),
        ..collector.new_node(kind, name.unwrap_or(&item.declaration[0]).span)
    };
    node.mentions.attributes.extend(attributes.uses());
    node
}

fn body_start(item: &Item) -> Option<BodyStart> {
    let body = item.body().filter(|_| item.form == Form::Function)?;
    let last_attribute = body.inner()[..inner_attributes_len(body.inner())].last();
    let at = last_attribute.map_or(body.span.start + 1, |last| last.span.end);
    Some(BodyStart { span: body.span.empty_at(at), is_in_macro: body.made_by.is_some() })
}

/// Notes the `pub(crate)` or `pub(in path)` of the item or the field `name`.
pub fn note_visibility(collector: &mut Collector, tokens: &[Token], name: Option<Name>) {
    let Some(brackets) = tokens.get(1) else { return };
    match brackets.inner() {
        [only] if only.is("crate") => collector
            .mentions()
            .root_references
            .push(RootReference::Restriction { brackets: brackets.span, name }),
        inner => collector.read_later(inner, Contents::Code),
    }
}

/// The kind of the node for the call that `tokens` start with.
pub fn call_kind(collector: &mut Collector, tokens: &[Token], position: Position) -> Kind {
    let (path, _) = Path::parse(tokens).expect("a call");
    if let Some(head) = path.head() {
        collector.note_name(head);
    }
    let tokens = tokens[..call_len(tokens).expect("a call")].to_vec();
    Kind::Call(Call {
        path,
        position,
        tokens,
        macros: Vec::new(),
        foreign_name: None,
        is_opaque: false,
        sensitivities: Vec::new(),
        included: None,
    })
}
