//! Adds a node for each item.

use crate::bundle::index::attributes::Attributes;
use crate::bundle::index::builder::{Builder, Context};
use crate::bundle::index::node::{Id, Kind, Node, Position, Visibility};
use crate::bundle::macros::Definition;
use crate::bundle::syntax::headers::{ImplHeader, Signature, alias_target, variants};
use crate::bundle::syntax::items::{Form, Item, flattened, inner_attributes_len};
use crate::bundle::syntax::paths::Path;
use crate::cargo::graph::PROGRAM;
use crate::error::Result;
use crate::source::tokens::{Token, arguments, symbol_at};
use std::rc::Rc;

/// The attributes by which the linker uses an item that no code names.
const LINKED: [&str; 6] =
    ["no_mangle", "export_name", "used", "link_section", "global_allocator", "panic_handler"];

impl Builder<'_> {
    /// Adds what some tokens hold, as a list of whatever stands at that position.
    pub fn list(&mut self, context: &Context, tokens: &[Token], position: Position) -> Result {
        if position == Position::Code {
            return self.statements(context, tokens);
        }
        let tokens = flattened(tokens);
        let (inner_attributes, mut rest) = tokens.split_at(inner_attributes_len(&tokens));
        let patches = self.attributes(context, inner_attributes, &[])?.patches;
        self.node(context).patches.extend(patches);
        while !rest.is_empty() {
            let len = match Item::parse(rest) {
                Some(item) => self.item(context, &item, position).map(|()| item.tokens.len())?,
                // What we cannot read stays, with all that it names.
                None => {
                    let len = rest
                        .iter()
                        .position(|token| token.is(";") || token.is("{"))
                        .map_or(rest.len(), |last| last + 1);
                    self.code(context, &rest[..len]).map(|()| len)?
                }
            };
            rest = &rest[len..];
        }
        Ok(())
    }

    pub fn item(&mut self, context: &Context, item: &Item, position: Position) -> Result {
        let dropped: &[&str] = match item.form {
            Form::Module => &["path"],
            // Each macro is imported where it is used, unless it is std's and this is the root.
            Form::ExternCrate
                if self.krate(context) != PROGRAM || self.names_dependency(context, item) =>
            {
                &["macro_use"]
            }
            _ => &[],
        };
        let attributes = self.attributes(context, item.attributes, dropped)?;
        if attributes.is_disabled {
            let node = Node::new(self.krate(context), Kind::Disabled, item.tokens[0].span);
            self.add(context, Node { site: self.site(context, item.tokens), ..node });
            // They matter if the item cannot be taken out.
            self.node(context).patches.extend(attributes.patches);
            return Ok(());
        }
        match item.form {
            Form::Module => self.module(context, item, &attributes),
            Form::Use => self.use_item(context, item, &attributes),
            Form::ExternCrate => self.extern_crate(context, item, &attributes),
            Form::MacroCall => {
                let kind = self.call_kind(context, item.declaration, position);
                let id = self.add_item(context, item, &attributes, kind)?;
                self.anchor(&context.within(id), item.declaration, false);
                self.new_calls.push(context.within(id));
                Ok(())
            }
            _ => {
                let kind = self.kind_of(context, item, &attributes, position);
                let inside = context.within(self.add_item(context, item, &attributes, kind)?);
                self.contents(&inside, item)
            }
        }
    }

    fn names_dependency(&self, context: &Context, extern_crate: &Item) -> bool {
        self.config(context).krate.dependencies.contains_key(&*extern_crate.declaration[2].text)
    }

    pub fn add_item(
        &mut self,
        context: &Context,
        item: &Item,
        attributes: &Attributes,
        kind: Kind,
    ) -> Result<Id> {
        let node = self.item_node(context, item, attributes, kind);
        self.add_with_visibility(context, item, node)
    }

    pub fn add_with_visibility(
        &mut self,
        context: &Context,
        item: &Item,
        node: Node,
    ) -> Result<Id> {
        let heads = Vec::from_iter(node.paths().filter_map(Path::head).cloned());
        heads.iter().for_each(|head| self.note_name(context, head));
        // A trait, or an import of one, shows in other crates without being named there.
        let name =
            Some(node.name.clone()).filter(|_| !matches!(item.form, Form::Trait | Form::Use));
        let id = self.add(context, node);
        self.visibility(&context.within(id), item.visibility, name)?;
        Ok(id)
    }

    pub fn item_node(
        &self,
        context: &Context,
        item: &Item,
        attributes: &Attributes,
        kind: Kind,
    ) -> Node {
        let name = item.name_index().and_then(|at| item.declaration.get(at));
        let visibility = match (&kind, item.visibility) {
            (Kind::Macro { is_exported: true, .. }, _) | (_, [_]) => Visibility::Public,
            (_, []) => Visibility::Private,
            _ => Visibility::Restricted,
        };
        let mut node = Node {
            name: name.map_or("".into(), |name| name.text.clone()),
            visibility,
            site: self.site(context, item.tokens),
            conditions: attributes.conditions.clone(),
            is_linked: LINKED.iter().any(|name| attributes.find(name).is_some()),
            patches: attributes.patches.clone(),
            ..Node::new(self.krate(context), kind, name.unwrap_or(&item.declaration[0]).span)
        };
        node.mentions.attributes.extend(attributes.paths());
        node
    }

    fn kind_of(
        &self,
        context: &Context,
        item: &Item,
        attributes: &Attributes,
        position: Position,
    ) -> Kind {
        let after_name = item.header().get(1..).unwrap_or_default();
        match (item.form, position) {
            (Form::Function, Position::Members) => Kind::Member(Signature::of_function(after_name)),
            (Form::Constant, Position::Members) => Kind::Member(Signature::Associated),
            (Form::Alias, Position::Members) => Kind::Member(Signature::Type),
            (Form::Struct, _) => Kind::Struct { is_also_value: item.body().is_none() },
            (Form::Enum, _) => {
                Kind::Enum { variants: variants(item.body().map_or(&[], Token::inner)) }
            }
            (Form::Alias, _) => Kind::Alias { target: alias_target(after_name) },
            (Form::Trait, _) => Kind::Trait,
            (Form::Impl, _) => Kind::Impl(ImplHeader::parse(item.header())),
            (Form::ExternBlock, _) => {
                let settings = attributes
                    .list
                    .iter()
                    .filter(|attribute| attribute.name() == "link")
                    .flat_map(|link| arguments(link.arguments()));
                Kind::ExternBlock {
                    library: settings
                        .filter(|setting| symbol_at(setting, 0) == "name")
                        .find_map(|setting| setting.last()?.string()),
                }
            }
            (Form::MacroRules, _) => {
                let export = attributes.find("macro_export");
                let calls_are_local = export
                    .is_some_and(|export| symbol_at(export.arguments(), 0) == "local_inner_macros");
                let (krate, edition) = (self.krate(context), self.index.edition(context.node));
                let definition = Rc::new(Definition::new(
                    item.declaration[3].clone(),
                    krate,
                    edition,
                    calls_are_local,
                ));
                Kind::Macro { definition, is_exported: export.is_some() }
            }
            _ => Kind::Value,
        }
    }

    fn contents(&mut self, context: &Context, item: &Item) -> Result {
        let after_name = &item.declaration
            [item.name_index().map_or(1, |at| at + 1).min(item.declaration.len())..];
        match (item.form, item.body()) {
            // A macro's words count where it is called.
            (Form::MacroRules, _) => Ok(()),
            (Form::ExternBlock, Some(body)) => self.list(context, body.inner(), Position::Items),
            (Form::Impl | Form::Trait, Some(body)) => {
                self.code(context, &after_name[..after_name.len() - 1])?;
                self.list(context, body.inner(), Position::Members)
            }
            _ => self.code(context, after_name),
        }
    }
}
