//! Adds a node for each item.

use crate::bundle::collect::attributes::{Attributes, read_attributes};
use crate::bundle::collect::collector::{Collector, Contents};
use crate::bundle::collect::declare::{add_item, call_kind};
use crate::bundle::collect::imports::{extern_crate, use_item};
use crate::bundle::collect::modules::module;
use crate::bundle::collect::node::{Kind, Node, Position};
use crate::bundle::macros::Definition;
use crate::bundle::syntax::headers::{ImplHeader, Signature, alias_target, variants};
use crate::bundle::syntax::items::{Form, Item};
use crate::error::Result;
use crate::source::tokens::{PROGRAM, Token, arguments, symbol_at};
use std::rc::Rc;

pub fn item(collector: &mut Collector, item: &Item, position: Position) -> Result {
    let dropped: &[&str] = match item.form {
        Form::Module => &["path"],
        // The bundle imports each macro where it is used. So `#[macro_use]` stays only in the
        // program, for a crate that is not bundled.
        Form::ExternCrate if collector.krate() != PROGRAM || names_dependency(collector, item) => {
            &["macro_use"]
        }
        _ => &[],
    };
    let attributes = read_attributes(collector, item.attributes, dropped)?;
    if attributes.is_disabled {
        let node = collector.new_node(Kind::Disabled, item.tokens[0].span);
        collector.add(Node { cut: collector.cut(item.tokens), ..node });
        // If the item cannot be removed, its cfgs must still be settled.
        collector.node().facts.extend(attributes.facts);
        return Ok(());
    }
    match item.form {
        Form::Module => module(collector, item, &attributes)?,
        Form::Use => use_item(collector, item, &attributes),
        Form::ExternCrate => extern_crate(collector, item, &attributes),
        Form::MacroCall => {
            let kind = call_kind(collector, item.declaration, position);
            let id = add_item(collector, item, &attributes, kind);
            collector.within(id).note_root_reference(item.declaration, false);
            collector.within(id).expand_later();
        }
        _ => {
            let kind = kind_of(collector, item, &attributes, position);
            let id = add_item(collector, item, &attributes, kind);
            contents(&mut collector.within(id), item)
        }
    }
    Ok(())
}

fn names_dependency(collector: &Collector, item: &Item) -> bool {
    collector.config().krate.dependencies.contains_key(&*item.declaration[2].text)
}

fn kind_of(
    collector: &Collector,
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
        (Form::Enum, _) => Kind::Enum {
            keyword: item.declaration[0].span,
            variants: variants(item.body().map_or(&[], Token::inner)),
        },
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
            let (krate, edition) =
                (collector.krate(), collector.tree.edition(collector.context.node));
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

fn contents(collector: &mut Collector, item: &Item) {
    let start = item.name_index().map_or(1, |at| at + 1);
    let after_name = item.declaration.get(start..).unwrap_or_default();
    match (item.form, item.body()) {
        // The body of a macro is collected at each call, as part of the expansion.
        (Form::MacroRules, _) => {}
        (Form::ExternBlock, Some(body)) => {
            collector.read_later(body.inner(), Contents::List(Position::Items))
        }
        (Form::Impl | Form::Trait, Some(body)) => {
            let header = &after_name[..after_name.len() - 1];
            collector.read_later(header, Contents::Code);
            collector.read_later(body.inner(), Contents::List(Position::Members))
        }
        _ => collector.read_later(after_name, Contents::Code),
    }
}
