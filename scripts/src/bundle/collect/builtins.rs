//! Calls of std's macros. Those whose value depends on the file or on cargo get that value now.

use crate::bundle::collect::attributes::option_facts;
use crate::bundle::collect::collector::{Collector, Contents, Context, Origin};
use crate::bundle::collect::facts::{Meaning, Value};
use crate::bundle::collect::node::Access;
use crate::bundle::syntax::items::{call_len, flattened};
use crate::error::{Result, bail, shown};
use crate::source::tokens::{Span, Token, arguments};
use std::path::PathBuf;
use std::rc::Rc;

/// Reads a call that names no `macro_rules!` of the program.
pub fn foreign_call(collector: &mut Collector, context: &Context) -> Result {
    let call = collector.call(context);
    let (name, tokens) = (call.path.last().to_string(), call.tokens.clone());
    let first_argument = arguments(tokens[tokens.len() - 1].inner()).next().unwrap_or_default();
    let Some(span) = collector.tree.sources.written_span(&tokens) else {
        collector.read_arguments(context);
        return Ok(());
    };
    let value = match &*name {
        "stringify" => return Ok(()),
        "write" | "writeln" => {
            collector
                .node(context)
                .mentions
                .members
                .insert(("write_fmt".into(), Access::Method(Some(1))));
            collector.read_arguments(context);
            return Ok(());
        }
        "cfg" => cfg_value(collector, context, first_argument)?,
        "env" | "option_env" => variable_value(collector, context, first_argument, name == "env"),
        // In a macro's definition these would describe each caller.
        "line" | "column" | "file" | "module_path" if tokens[0].made_by.is_none() => {
            description(collector, context, &name, span)
        }
        "include" | "include_str" | "include_bytes" => {
            match included_path(collector, context, first_argument) {
                Err(message) => Some(Value::Failure(message)),
                Ok(path) if name == "include" => return include(collector, context, path, span),
                Ok(path) => Some(data(collector, path, &name, span)?),
            }
        }
        _ => {
            collector.read_arguments(context);
            None
        }
    };
    if let Some(value) = value {
        collector.record(context, span, Meaning::Value(value));
    }
    Ok(())
}

fn cfg_value(
    collector: &mut Collector,
    context: &Context,
    predicate: &[Token],
) -> Result<Option<Value>> {
    let mut settled = Vec::new();
    let truth = collector.config(context).evaluate(predicate, &mut settled);
    if context.origin != Origin::File {
        let facts = option_facts(collector, &settled)?;
        collector.node(context).facts.extend(facts);
        return Ok(None);
    }
    Ok(Some(Value::Truth(truth)))
}

fn variable_value(
    collector: &Collector,
    context: &Context,
    name: &[Token],
    is_required: bool,
) -> Option<Value> {
    let name = constant(collector, context, name)?;
    match (collector.config(context).variable(&name), is_required) {
        (Some(value), true) => Some(Value::Text(value)),
        (Some(value), false) => Some(Value::SomeText(value)),
        (None, true) => {
            Some(Value::Failure(format!("the judge will not set `{name}`: write its value here")))
        }
        (None, false) => None,
    }
}

fn description(collector: &Collector, context: &Context, name: &str, span: Span) -> Option<Value> {
    let location = collector.tree.sources.location(span)?;
    let root = &collector.tree.graph.program.workspace.root;
    Some(match name {
        "line" => Value::Number(location.line),
        "column" => Value::Number(location.column),
        "file" => Value::Text(
            location.path.strip_prefix(root).unwrap_or(&location.path).display().to_string(),
        ),
        _ => Value::Text(context.place.module.clone()),
    })
}

/// The value of a string literal, or of `concat!` and `env!` on such.
fn constant(collector: &Collector, context: &Context, tokens: &[Token]) -> Option<String> {
    let tokens = flattened(tokens);
    match &tokens[..] {
        [literal] => literal.string(),
        [.., name, _, list] if call_len(&tokens) == Some(tokens.len()) => {
            let mut parts = arguments(list.inner()).map(|part| constant(collector, context, part));
            match name.symbol() {
                "concat" => parts.collect(),
                "env" => collector.config(context).variable(&parts.next()??),
                "stringify" => {
                    Some(list.inner().iter().map(|token| &*token.unwrapped().text).collect())
                }
                _ => None,
            }
        }
        _ => None,
    }
}

fn included_path(
    collector: &Collector,
    context: &Context,
    argument: &[Token],
) -> Result<PathBuf, String> {
    let name = constant(collector, context, argument)
        .ok_or("cannot tell which file this includes: name it with a literal")?;
    let path = context.place.file.with_file_name("").join(name);
    if collector.tree.sources.files.find(&path).is_some() {
        Ok(path)
    } else {
        Err(format!("cannot read {}", shown(&path)))
    }
}

fn data(collector: &mut Collector, path: PathBuf, name: &str, span: Span) -> Result<Value> {
    let bytes = collector.tree.sources.read_data(&path)?;
    Ok(match (name, str::from_utf8(&bytes)) {
        ("include_bytes", _) => Value::Bytes(bytes),
        (_, Ok(string)) => Value::Text(string.into()),
        _ => bail!("{}", collector.tree.sources.point(span, "this file is not UTF-8")),
    })
}

fn include(collector: &mut Collector, context: &Context, path: PathBuf, call: Span) -> Result {
    let place = context
        .place
        .enter(collector.tree.sources.files, &path)
        .map_err(|message| collector.tree.sources.point(call, message))?;
    let (file, tokens) = collector.tree.sources.read(&path)?;
    // Items replace the attributes and the `;` as well.
    let replaced = collector.node(context).cut.map_or(call, |cut| cut.span);
    collector.call(context).included = Some((file, replaced));
    let position = collector.call(context).position;
    let inside = Context { place: Rc::new(place), origin: Origin::File, ..context.clone() };
    collector.read_later(inside, tokens, Contents::List(position));
    Ok(())
}
