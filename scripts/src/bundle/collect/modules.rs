//! Adds modules, and reads their files.

use crate::bundle::collect::attributes::{Attributes, read_attributes};
use crate::bundle::collect::collector::{Collector, Contents, Context, Origin};
use crate::bundle::collect::declare::add_item;
use crate::bundle::collect::facts::Meaning;
use crate::bundle::collect::node::{Declaration, Kind, Module, ModuleFile, Position};
use crate::bundle::syntax::items::{Item, flattened, inner_attributes_len};
use crate::error::{Result, bail};
use crate::source::cfg::Cfg;
use crate::source::tokens::{PROGRAM, Span, Token, span_of};
use std::rc::Rc;

/// The attributes of a library's root that must move to the root of the bundle.
const HOISTED: [&str; 3] = ["feature", "recursion_limit", "type_length_limit"];

/// The attributes of a library's root that do nothing for a bundle, or something else on a module.
const DROPPED: [&str; 5] = ["macro_use", "no_std", "no_builtins", "crate_name", "crate_type"];

pub fn module(collector: &mut Collector, item: &Item, attributes: &Attributes) -> Result {
    let (name, leaks_macros) = (&*item.declaration[1].text, attributes.find("macro_use").is_some());
    let choices = path_choices(attributes);
    if let Some(body) = item.body() {
        let module =
            Module { start: body.span.empty_at(body.span.start + 1), leaks_macros, file: None };
        let node = add_item(collector, item, attributes, Kind::Module(module));
        let place =
            Rc::new(collector.context.place.inline_module(name, choices[0].path.as_deref()));
        let inside = Context { node, place, ..collector.context.clone() };
        collector.at(inside).read_later(body.inner(), Contents::Module);
        return Ok(());
    }

    let semicolon = item.tokens[item.tokens.len() - 1].span;
    let heading = span_of(&item.tokens[item.attributes.len()..])
        .map(|whole| Span { end: semicolon.start, ..whole });
    let declaration = Some(Declaration { heading, semicolon });
    let start_of_item = item.tokens[item.attributes.len()].span;
    let files = collector.tree.sources.files;
    for PathChoice { guard, path } in choices {
        let may_be_unused = guard.is_some()
            || !attributes.conditions.is_empty()
            || collector.tree.conditions(collector.context.node).next().is_some();
        let file = match collector.context.place.find_module(files, name, path.as_deref()) {
            Ok(file) => file,
            Err(_) if guard.is_some() => continue,
            Err(_) if may_be_unused || collector.context.origin == Origin::Arguments => {
                let node = add_item(
                    collector,
                    item,
                    attributes,
                    Kind::Module(Module { start: semicolon, leaks_macros, file: None }),
                );
                let meaning = Meaning::MissingModule(name.into());
                collector.within(node).record(semicolon, meaning);
                continue;
            }
            Err(message) => bail!("{}", collector.tree.sources.point(start_of_item, message)),
        };
        let place = collector
            .context
            .place
            .file_module(files, name, &file, path.is_some())
            .map_err(|message| collector.tree.sources.point(start_of_item, message))?;
        let (file, tokens) = collector.tree.sources.read(&file)?;
        let start = collector.tree.sources.whole(file).empty_at(0);
        let module = Module {
            start,
            leaks_macros,
            file: Some(ModuleFile { file, declaration, guard: guard.clone() }),
        };
        let node = add_item(collector, item, attributes, Kind::Module(module));
        collector.tree.nodes[node].conditions.extend(guard);
        let inside = Context {
            node,
            place: Rc::new(place),
            origin: Origin::File,
            ..collector.context.clone()
        };
        collector.at(inside).read_later(tokens, Contents::Module);
    }
    Ok(())
}

/// Adds the inner attributes and the items of the module of `context`.
pub fn module_body(collector: &mut Collector, tokens: &[Token]) -> Result {
    let tokens = flattened(tokens);
    let (inner, items) = tokens.split_at(inner_attributes_len(&tokens));
    let krate = collector.krate();
    let is_library_root = krate != PROGRAM && collector.context.node == collector.tree.root(krate);
    let dropped = if is_library_root { [&HOISTED[..], &DROPPED].concat() } else { Vec::new() };
    let attributes = read_attributes(collector, inner, &dropped)?;
    if is_library_root {
        hoist(collector, &attributes);
    }
    if let Kind::Module(module) = &mut collector.node().kind {
        module.leaks_macros |= attributes.find("macro_use").is_some();
        module.start = inner.last().map_or(module.start, |last| last.span.empty_at(last.span.end));
    }
    collector.node().facts.extend(attributes.facts);
    collector.node().conditions.extend(attributes.conditions);
    if !attributes.is_disabled {
        collector.read_later(items, Contents::List(Position::Items));
    } else if let (Some(span), Origin::File) = (span_of(items), collector.context.origin) {
        collector.record(span, Meaning::Disabled);
    }
    Ok(())
}

fn hoist(collector: &mut Collector, attributes: &Attributes) {
    for attribute in attributes.list.iter().filter(|attribute| HOISTED.contains(&attribute.name()))
    {
        let meta = collector.tree.sources.written_code(&attribute.meta);
        let text = format!("#![{}]", attribute.condition.applying(meta));
        let krate = collector.krate();
        collector.tree.crates.get_mut(&krate).expect("loaded").root_attributes.push(text);
    }
}

/// One of the places where a module's file may be.
struct PathChoice {
    /// The predicate under which this is the place, if there are several.
    guard: Option<Cfg>,
    /// The value of a `#[path]`. Without one, the module's name tells the place.
    path: Option<String>,
}

/// Of several `#[path]`s, rustc takes the first one whose condition holds.
fn path_choices(attributes: &Attributes) -> Vec<PathChoice> {
    let paths = attributes.list.iter().filter(|attribute| attribute.name() == "path");
    let paths =
        paths.map(|path| (path.condition.clone(), path.meta.last().and_then(Token::string)));
    let (mut choices, mut earlier) = (Vec::new(), Vec::new());
    for (condition, path) in paths.chain([(Cfg::TRUE, None)]) {
        let guard = Cfg::all([condition.clone(), !Cfg::Any(earlier.clone())]);
        choices.push(PathChoice { guard: (guard != Cfg::TRUE).then_some(guard), path });
        if condition == Cfg::TRUE {
            break;
        }
        earlier.push(condition);
    }
    choices
}
