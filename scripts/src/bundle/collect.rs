//! Builds the tree of items from a crate's syntax, and notes what each item mentions.

use super::crates::CrateId;
use super::items::{GLOB, Id, Import, Kind, Node, Visibility, node_at};
use super::mentions::Path;
use super::text::Text;
use super::tokens::{Cursor, Token, among, parse, walk};
use crate::Result;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree, ext::IdentExt, spanned::Spanned};

/// Adds the nodes of a crate, parents before children, and gives its root.
pub fn collect(nodes: &mut Vec<Node>, krate: CrateId, text: &Text, tokens: &[Token]) -> Result<Id> {
    let file: syn::File = parse(text)?;
    let mut collector = Collector { nodes, krate, parent: None };
    let body = file.attrs.last().map_or(0, |last| range(last).end);
    let root = collector.add(0..text.as_str().len(), "", Kind::Module { body }, &file.attrs, None);
    collector.within(root, |collector| visit::visit_file(collector, &file));

    walk(tokens, |cursor| {
        let id = node_at(nodes, root, cursor.token().range.start);
        let node = &mut nodes[id];
        let is_doc = cursor.text(0) == "["
            && cursor.token().inner.first().is_some_and(|it| it.text == "doc");
        if !matches!(node.kind, Kind::Imports | Kind::Import(_) | Kind::Module { .. }) {
            // The arguments of std's macros are plain code, unless they bring a scope of their own.
            let scoped = |it: &Token| it.inner.iter().any(|it| among(&it.text, "use mod"));
            node.mentions.add(cursor);
            if cursor.text(-1) == "!" && !cursor.in_macro && contains(cursor.token(), &scoped) {
                Cursor { in_macro: true, ..cursor }.walk_inner(&mut |cursor| {
                    node.mentions.add(cursor);
                    true
                });
            }
            if matches!(node.kind, Kind::Macro { .. } | Kind::Opaque) && !cursor.in_macro {
                node.mentions.add_definitions(&cursor.token().inner);
            } else if matches!(node.kind, Kind::Opaque) {
                node.mentions.passed.extend(cursor.name());
            }
        }
        !is_doc
    });
    Ok(root)
}

fn contains(token: &Token, test: &impl Fn(&Token) -> bool) -> bool {
    test(token) || token.inner.iter().any(|inner| contains(inner, test))
}

fn range(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

fn name(ident: &syn::Ident) -> String {
    ident.unraw().to_string()
}

fn path(path: &syn::Path) -> Path {
    let global = path.leading_colon.map(|_| "::".to_string());
    global.into_iter().chain(path.segments.iter().map(|segment| name(&segment.ident))).collect()
}

/// The path of the type that an impl is for, behind any references.
fn head(ty: &syn::Type) -> Option<Path> {
    match ty {
        syn::Type::Path(ty) if ty.qself.is_none() => Some(path(&ty.path)),
        syn::Type::Reference(ty) => head(&ty.elem),
        _ => None,
    }
}

struct Collector<'a> {
    nodes: &'a mut Vec<Node>,
    krate: CrateId,
    parent: Option<Id>,
}

impl Collector<'_> {
    fn add(
        &mut self,
        range: Range<usize>,
        name: &str,
        kind: Kind,
        attributes: &[Attribute],
        visibility: Option<&syn::Visibility>,
    ) -> Id {
        let visibility = match visibility {
            Some(syn::Visibility::Inherited) => Visibility::Private,
            Some(syn::Visibility::Restricted(_)) => Visibility::Restricted,
            _ => Visibility::Public,
        };
        let attributes =
            attributes.iter().map(|it| (path(it.path()).join("::"), self::range(it))).collect();
        let (id, krate, parent, name) = (self.nodes.len(), self.krate, self.parent, name.into());
        let bare = Node::default();
        self.nodes.push(Node { krate, parent, range, name, kind, visibility, attributes, ..bare });
        parent.inspect(|&parent| self.nodes[parent].children.push(id));
        id
    }

    fn within(&mut self, id: Id, visit: impl FnOnce(&mut Self)) {
        let outer = self.parent.replace(id);
        visit(self);
        self.parent = outer;
    }

    /// Adds the imports of `tree`, which is the end of the list item or statement at `whole`.
    fn imports(
        &mut self,
        item: &syn::ItemUse,
        tree: &UseTree,
        whole: Range<usize>,
        mut path: Path,
        head: Option<Range<usize>>,
    ) {
        let head_at = |ident: &syn::Ident| head.clone().unwrap_or(range(ident));
        let (last, rename) = match tree {
            UseTree::Path(step) => {
                path.push(name(&step.ident));
                return self.imports(item, &step.tree, whole, path, Some(head_at(&step.ident)));
            }
            UseTree::Group(group) => {
                let list = self.add(whole, "", Kind::Imports, &[], None);
                return self.within(list, |this| {
                    for tree in &group.items {
                        this.imports(item, tree, range(tree), path.clone(), head.clone());
                    }
                });
            }
            UseTree::Name(leaf) => (Some(&leaf.ident), None),
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(name(&leaf.rename))),
            UseTree::Glob(_) => (None, Some(GLOB.into())),
        };
        path.extend(last.map(name).filter(|last| last != "self" || path.is_empty()));
        let head = last.map(head_at).or(head).unwrap_or(whole.clone());
        let unnamed_end = rename.is_none().then_some(range(tree).end);
        let colons = item.leading_colon.as_ref().map(range);
        let name = rename.or(path.last().cloned()).unwrap_or_default();
        let import = Import { path, colons, head, unnamed_end, is_extern_crate: false };
        self.add(whole, &name, Kind::Import(import), &[], Some(&item.vis));
    }
}

impl<'ast> Visit<'ast> for Collector<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        let (ident, kind, attributes, visibility) = match item {
            Item::Const(it) => (Some(&it.ident), Kind::Value, &it.attrs, Some(&it.vis)),
            Item::Static(it) => (Some(&it.ident), Kind::Value, &it.attrs, Some(&it.vis)),
            Item::Fn(it) => (Some(&it.sig.ident), Kind::Value, &it.attrs, Some(&it.vis)),
            Item::Struct(it) => (Some(&it.ident), Kind::Type, &it.attrs, Some(&it.vis)),
            Item::Enum(it) => (Some(&it.ident), Kind::Type, &it.attrs, Some(&it.vis)),
            Item::Union(it) => (Some(&it.ident), Kind::Type, &it.attrs, Some(&it.vis)),
            Item::Type(it) => (Some(&it.ident), Kind::Alias, &it.attrs, Some(&it.vis)),
            Item::Trait(it) => (Some(&it.ident), Kind::Trait, &it.attrs, Some(&it.vis)),
            Item::Use(it) => (None, Kind::Imports, &it.attrs, None),
            Item::ForeignMod(it) => (None, Kind::Opaque, &it.attrs, None),
            Item::Macro(it) => {
                let kind = it
                    .ident
                    .as_ref()
                    .map_or(Kind::Opaque, |name| Kind::Macro { name: range(name) });
                (it.ident.as_ref(), kind, &it.attrs, None)
            }
            Item::Mod(it) => {
                let open =
                    it.content.as_ref().map_or(0, |(brace, _)| brace.span.open().byte_range().end);
                let body = it.attrs.iter().map(|it| range(it).end).fold(open, usize::max);
                (Some(&it.ident), Kind::Module { body }, &it.attrs, Some(&it.vis))
            }
            Item::Impl(it) => {
                let is_parameter =
                    |path: &Path| it.generics.type_params().any(|it| name(&it.ident) == path[0]);
                let head = head(&it.self_ty).filter(|head| !is_parameter(head));
                let of_trait = it.trait_.as_ref().map(|it| path(&it.1));
                (None, Kind::Impl { of_trait, head }, &it.attrs, None)
            }
            Item::ExternCrate(it) => {
                let path = if it.ident == "self" {
                    vec!["crate".into()]
                } else {
                    vec!["::".into(), name(&it.ident)]
                };
                let head = range(&it.extern_token).start..range(&it.ident).end;
                let unnamed_end = it.rename.is_none().then_some(head.end);
                let import =
                    Import { path, colons: None, head, unnamed_end, is_extern_crate: true };
                let ident = it.rename.as_ref().map_or(&it.ident, |it| &it.1);
                (Some(ident), Kind::Import(import), &it.attrs, Some(&it.vis))
            }
            _ => (None, Kind::Opaque, &Vec::new(), None),
        };
        let name = ident.map(name).unwrap_or_default();
        let id = self.add(range(item), &name, kind, attributes, visibility);
        self.within(id, |this| match item {
            Item::Use(it) => {
                let global = it.leading_colon.map(|_| "::".into());
                this.imports(it, &it.tree, range(&it.tree), Vec::from_iter(global), None);
            }
            _ => visit::visit_item(this, item),
        });
    }

    fn visit_impl_item(&mut self, item: &'ast syn::ImplItem) {
        let name = match item {
            syn::ImplItem::Fn(it) => name(&it.sig.ident),
            syn::ImplItem::Const(it) => name(&it.ident),
            _ => String::new(),
        };
        let id = self.add(range(item), &name, Kind::Member, &[], None);
        self.within(id, |this| visit::visit_impl_item(this, item));
    }

    fn visit_trait_item(&mut self, item: &'ast syn::TraitItem) {
        let name = match item {
            syn::TraitItem::Fn(it) => name(&it.sig.ident),
            syn::TraitItem::Const(it) => name(&it.ident),
            _ => String::new(),
        };
        let id = self.add(range(item), &name, Kind::Member, &[], None);
        self.within(id, |this| visit::visit_trait_item(this, item));
    }
}
