//! Adds modules, and reads their files.

use crate::bundle::index::attributes::Attributes;
use crate::bundle::index::builder::{Builder, Context, Origin};
use crate::bundle::index::node::{Kind, Module, ModuleFile, Position, REMOVED};
use crate::bundle::syntax::items::{Item, flattened, inner_attributes_len};
use crate::cargo::graph::PROGRAM;
use crate::error::{Result, bail};
use crate::source::tokens::Token;
use std::rc::Rc;

/// The attributes of a library's root that must move to the root of the bundle.
const HOISTED: [&str; 3] = ["feature", "recursion_limit", "type_length_limit"];

/// Those, and the ones that a module cannot have and a bundle does not need.
const ONLY_FOR_CRATES: [&str; 7] = [
    "feature",
    "recursion_limit",
    "type_length_limit",
    "no_std",
    "no_builtins",
    "crate_name",
    "crate_type",
];

/// Code that fails the bundle with `message`, but only if the judge's compiler comes to it.
pub fn refusal(message: &str) -> String {
    format!("compile_error!({message:?})")
}

impl Builder<'_> {
    pub fn module(&mut self, context: &Context, item: &Item, attributes: &Attributes) -> Result {
        let (name, leaks_macros) =
            (&*item.declaration[1].text, attributes.find("macro_use").is_some());
        let choices = path_choices(attributes);
        if let Some(body) = item.body() {
            let module =
                Module { start: body.span.empty_at(body.span.start + 1), leaks_macros, file: None };
            let node = self.add_item(context, item, attributes, Kind::Module(module))?;
            let place = Rc::new(context.place.inline_module(name, choices[0].1.as_deref()));
            return self.module_body(&Context { node, place, ..context.clone() }, body.inner());
        }

        let semicolon = item.tokens[item.tokens.len() - 1].span;
        let declaration = Some((item.tokens[item.attributes.len()].span.to(semicolon), semicolon));
        let point = |builder: &Self, message| {
            builder.index.sources.point(item.tokens[item.attributes.len()].span, message)
        };
        for (guard, path) in choices {
            let may_be_unused = guard.is_some()
                || !attributes.conditions.is_empty()
                || self.index.conditions(context.node).next().is_some();
            let file = match context.place.find_module(name, path.as_deref()) {
                Ok(file) => file,
                Err(_) if guard.is_some() => continue,
                Err(_) if may_be_unused || context.origin == Origin::Arguments => {
                    let node = self.add_item(
                        context,
                        item,
                        attributes,
                        Kind::Module(Module { start: semicolon, leaks_macros, file: None }),
                    )?;
                    let refusal = refusal(&format!("no single file for module `{name}`"));
                    self.patch(&context.within(node), semicolon, format!(" {{ {refusal}; }}"));
                    continue;
                }
                Err(message) => bail!("{}", point(self, message)),
            };
            let place = context
                .place
                .file_module(name, &file, path.is_some())
                .map_err(|message| point(self, message))?;
            let (file, tokens) = self.index.sources.read(&file)?;
            let start = self.index.sources.whole(file).empty_at(0);
            let module = Module {
                start,
                leaks_macros,
                file: Some(ModuleFile { file, declaration, guard: guard.clone() }),
            };
            let node = self.add_item(context, item, attributes, Kind::Module(module))?;
            self.index.nodes[node].conditions.extend(guard);
            self.module_body(
                &Context { node, place: Rc::new(place), origin: Origin::File, ..context.clone() },
                &tokens,
            )?;
        }
        Ok(())
    }

    /// Adds the inner attributes and the items of the module of `context`.
    pub fn module_body(&mut self, context: &Context, tokens: &[Token]) -> Result {
        let tokens = flattened(tokens);
        let (inner, items) = tokens.split_at(inner_attributes_len(&tokens));
        let krate = self.krate(context);
        let is_library_root = krate != PROGRAM && context.node == self.index.root(krate);
        let attributes =
            self.attributes(context, inner, if is_library_root { &ONLY_FOR_CRATES } else { &[] })?;
        if is_library_root {
            self.hoist(context, &attributes);
        }
        if let Kind::Module(module) = &mut self.node(context).kind {
            module.leaks_macros |= attributes.find("macro_use").is_some();
            module.start =
                inner.last().map_or(module.start, |last| last.span.empty_at(last.span.end));
        }
        self.node(context).patches.extend(attributes.patches);
        self.node(context).conditions.extend(attributes.conditions);
        if !attributes.is_disabled {
            return self.list(context, items, Position::Items);
        }
        if let (Some(first), Some(last), Origin::File) =
            (items.first(), items.last(), context.origin)
        {
            self.patch(context, first.span.to(last.span), REMOVED);
        }
        Ok(())
    }

    fn hoist(&mut self, context: &Context, attributes: &Attributes) {
        for attribute in
            attributes.list.iter().filter(|attribute| HOISTED.contains(&attribute.name()))
        {
            let sources = &self.index.sources;
            let meta = sources.written_span(&attribute.meta).map_or("", |span| sources.code(span));
            let text = attribute.condition.as_ref().map_or(format!("#![{meta}]"), |condition| {
                format!("#![cfg_attr({condition}, {meta})]")
            });
            let krate = self.krate(context);
            self.index.crates.get_mut(&krate).expect("loaded").root_attributes.push(text);
        }
    }
}

/// Each `#[path]` that a module may have, or none, and when. The first whose condition holds wins.
fn path_choices(attributes: &Attributes) -> Vec<(Option<String>, Option<String>)> {
    let (mut choices, mut earlier) = (Vec::new(), Vec::<&str>::new());
    let paths = attributes.list.iter().filter(|attribute| attribute.name() == "path");
    let paths =
        paths.map(|path| (path.condition.as_deref(), path.meta.last().and_then(Token::string)));
    for (condition, path) in paths.chain([(None, None)]) {
        let unless_earlier =
            (!earlier.is_empty()).then(|| format!("not(any({}))", earlier.join(", ")));
        let guard = match (condition, unless_earlier) {
            (Some(own), Some(others)) => Some(format!("all({own}, {others})")),
            (own, others) => own.map(String::from).or(others),
        };
        choices.push((guard, path));
        let Some(condition) = condition else { break };
        earlier.push(condition);
    }
    choices
}
