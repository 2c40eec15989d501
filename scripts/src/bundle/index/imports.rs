//! Adds a node for each name that a `use` or an `extern crate` brings.

use crate::bundle::index::attributes::Attributes;
use crate::bundle::index::builder::{Builder, Context, Origin};
use crate::bundle::index::node::{
    Anchor, Import, ImportForm, Kind, MacroUse, Node, Site, Visibility,
};
use crate::bundle::syntax::items::{Item, flattened};
use crate::bundle::syntax::paths::{Path, Start};
use crate::error::Result;
use crate::source::tokens::{Span, Token, arguments};

/// What the imports of a list have in common.
#[derive(Clone)]
struct Prefix {
    path: Path,
    colons: Option<Span>,
    head: Option<Span>,
    visibility: Visibility,
}

impl Builder<'_> {
    pub fn use_item(&mut self, context: &Context, item: &Item, attributes: &Attributes) -> Result {
        let id = self.add_item(context, item, attributes, Kind::Imports { braces: None })?;
        let path = Path { start: Start::Relative, segments: Vec::new() };
        let prefix =
            Prefix { path, colons: None, head: None, visibility: self.index.nodes[id].visibility };
        let tree = &item.declaration[1..];
        self.use_tree(
            &context.within(id),
            tree.split(|token| token.is(";")).next().unwrap_or(tree),
            prefix,
        );
        Ok(())
    }

    fn use_tree(&mut self, context: &Context, tree: &[Token], mut prefix: Prefix) {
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
                self.node(context).mentions.anchors.push(Anchor::Crate(segment.span));
            }
            prefix.head.get_or_insert(segment.span);
            prefix.path.push(segment);
        }

        // Only in plain text can a list lose one of its names.
        let site = (context.origin == Origin::File)
            .then(|| Site { span: first.span.to(tree[tree.len() - 1].span), in_macro: None });
        let krate = self.krate(context);
        if last.is("{") {
            let list = self.add(
                context,
                Node {
                    site,
                    ..Node::new(krate, Kind::Imports { braces: Some(last.span) }, first.span)
                },
            );
            for subtree in arguments(last.inner()) {
                self.use_tree(&context.within(list), subtree, prefix.clone());
            }
            return;
        }
        let Prefix { path, colons, head, visibility } = prefix;
        let form = match last.symbol() {
            "*" => ImportForm::Glob,
            _ if is_own_module => ImportForm::OnlyType,
            _ => ImportForm::Name,
        };
        let name = rename.get(1).map_or(path.last().into(), |name| name.text.clone());
        let unnamed_end = (rename.is_empty() && form != ImportForm::Glob)
            .then(|| last.span.empty_at(last.span.end));
        path.head().inspect(|head| self.note_name(context, head));
        let import = Import { path, form, colons, head: head.unwrap_or(first.span), unnamed_end };
        self.add(
            context,
            Node { name, visibility, site, ..Node::new(krate, Kind::Import(import), last.span) },
        );
    }

    pub fn extern_crate(
        &mut self,
        context: &Context,
        item: &Item,
        attributes: &Attributes,
    ) -> Result {
        let (keyword, original, rename) =
            (&item.declaration[0], &item.declaration[2], item.declaration.get(4));
        let macros = match attributes.find("macro_use").map(|attribute| attribute.arguments()) {
            None => MacroUse::None,
            Some([]) => MacroUse::All,
            Some(names) => MacroUse::Only(names.iter().map(|name| name.text.clone()).collect()),
        };
        let import = Import {
            path: Path::single(original.text.clone()),
            form: ImportForm::ExternCrate { macros },
            colons: None,
            head: keyword.span.to(original.span),
            unnamed_end: rename.is_none().then(|| original.span.empty_at(original.span.end)),
        };
        let node = self.item_node(context, item, attributes, Kind::Import(import));
        let name = rename.unwrap_or(original).text.clone();
        self.add_with_visibility(context, item, Node { name, ..node }).map(drop)
    }
}
