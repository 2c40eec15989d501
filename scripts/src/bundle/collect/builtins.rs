//! Calls of std's macros. Those whose value depends on the file or on cargo get that value now.

use crate::bundle::collect::attributes::option_facts;
use crate::bundle::collect::calls::keep_given_macro;
use crate::bundle::collect::collector::{Collector, Contents, Context, Origin};
use crate::bundle::collect::facts::{Meaning, Value};
use crate::bundle::collect::node::{Access, Position};
use crate::bundle::collect::select::cfg_select;
use crate::bundle::syntax::items::{call_len, flattened};
use crate::bundle::syntax::paths::Path;
use crate::error::{Result, bail, shown};
use crate::source::tokens::{Name, Span, Token, arguments, each_list};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

/// The macros of std that read a crate's files or its environment, which the judge will not have.
pub const DEPEND_ON_CRATE: [&str; 5] =
    ["env", "option_env", "include", "include_str", "include_bytes"];

/// The macros of std whose result may define other macros.
pub const BRING_CODE: [&str; 2] = ["include", "cfg_select"];

/// Collects a call of the macro `name`, which belongs to std or to a crate that the judge has.
pub fn foreign_call(collector: &mut Collector, name: Name) -> Result {
    let call = collector.call();
    call.foreign_name = Some(name.clone());
    let tokens = call.tokens.clone();
    if let Some(words) = collector.progress.provided_macros.words_of(&name) {
        provided_call(collector, words);
    }
    let first_argument = arguments(tokens[tokens.len() - 1].inner()).next().unwrap_or_default();
    match &*name {
        "stringify" => return Ok(()),
        "cfg_select" => return cfg_select(collector),
        "cfg" if collector.context.origin != Origin::File => {
            let mut settled = Vec::new();
            collector.config().evaluate(first_argument, &mut settled);
            let facts = option_facts(collector, &settled)?;
            collector.node().facts.extend(facts);
            return Ok(());
        }
        "write" | "writeln" => {
            let write_fmt = ("write_fmt".into(), Access::Method(Some(1)));
            collector.mentions().members.insert(write_fmt);
        }
        _ => {}
    }
    let Some(span) = collector.tree.sources.written_span(&tokens) else {
        if DEPEND_ON_CRATE.contains(&&*name) {
            let what = format!(
                "this `{name}!` is put together by a macro, so the tool cannot fill in its value, \
 and it may fail at the judge. Write the call outside the macro"
            );
            collector.warn(tokens[0].span, what);
        }
        collector.read_arguments();
        return Ok(());
    };
    let value = match &*name {
        "cfg" => {
            Some(Value::Predicate(collector.config().evaluate(first_argument, &mut Vec::new())))
        }
        "env" | "option_env" => variable_value(collector, first_argument, &*name == "env"),
        // In a macro's definition, these have another value for each call, so they stay there.
        "line" | "column" | "file" | "module_path" if tokens[0].made_by.is_none() => {
            description(collector, &name, span)
        }
        "include" | "include_str" | "include_bytes" => {
            match included_path(collector, first_argument) {
                Err(message) => Some(Value::Failure(message)),
                Ok(path) if &*name == "include" => return include(collector, path, span),
                Ok(path) => Some(data(collector, path, &name, span)?),
            }
        }
        _ => {
            collector.read_arguments();
            None
        }
    };
    if let Some(value) = value {
        collector.record(span, Meaning::Value(value));
    }
    Ok(())
}

/// The macro of a provided crate is not expanded. So each of the `words` of its definition, and
/// each word of the arguments, counts as a use of all items and members with that name. If the call
/// stands among items, it may also define an item of any name.
fn provided_call(collector: &mut Collector, mut words: BTreeSet<Name>) {
    let call = collector.call();
    call.is_opaque = call.position != Position::Code;
    each_list(call.arguments().clone().inner(), &mut |tokens| {
        for word in tokens.iter().filter(|token| token.is_word()) {
            keep_given_macro(collector, word);
            words.insert(word.text.clone());
        }
    });
    let mentions = collector.mentions();
    for word in words {
        mentions.members.insert((word.clone(), Access::Anyhow));
        mentions.paths.entry(Path::single(word)).or_default();
    }
}

/// Only what cargo and the build scripts set is the same for everyone. Any other variable comes
/// from a shell or from cargo's configuration, and neither of those reaches the judge.
fn variable_value(
    collector: &mut Collector,
    argument: &[Token],
    is_required: bool,
) -> Option<Value> {
    let span = argument.first()?.span;
    let Some(name) = constant(collector, argument) else {
        collector.warn(
            span,
            "the tool cannot tell which variable this reads, and the judge may not set it. \
 Name it with a string literal",
        );
        return None;
    };
    match (collector.config().variable(&name), is_required) {
        (Some(value), true) => Some(Value::Text(value)),
        (Some(value), false) => Some(Value::SomeText(value)),
        (None, true) => {
            Some(Value::Failure(format!("the judge will not set `{name}`: write its value here")))
        }
        (None, false) => {
            let what = format!(
                "`{name}` may have another value here than at the judge, \
                 which will not have your variables. \
     Make sure that the solver is right without it, or write its value here"
            );
            collector.warn(span, what);
            None
        }
    }
}

fn description(collector: &Collector, name: &str, span: Span) -> Option<Value> {
    let location = collector.tree.sources.location(span)?;
    let root = &collector.tree.graph.program.workspace.root;
    Some(match name {
        "line" => Value::Number(location.line),
        "column" => Value::Number(location.column),
        "file" => Value::Text(
            location.path.strip_prefix(root).unwrap_or(&location.path).display().to_string(),
        ),
        _ => Value::Text(collector.context.place.module.clone()),
    })
}

/// The value of a string literal, or of `concat!` and `env!` on such.
fn constant(collector: &Collector, tokens: &[Token]) -> Option<String> {
    let tokens = flattened(tokens);
    match &tokens[..] {
        [literal] => literal.string(),
        [.., name, _, list] if call_len(&tokens) == Some(tokens.len()) => {
            let mut parts = arguments(list.inner()).map(|part| constant(collector, part));
            match name.symbol() {
                "concat" => parts.collect(),
                "env" => collector.config().variable(&parts.next()??),
                "stringify" => {
                    Some(list.inner().iter().map(|token| &*token.unwrapped().text).collect())
                }
                _ => None,
            }
        }
        _ => None,
    }
}

fn included_path(collector: &Collector, argument: &[Token]) -> Result<PathBuf, String> {
    let name = constant(collector, argument)
        .ok_or("cannot tell which file this includes: name it with a literal")?;
    let path = collector.context.place.file.with_file_name("").join(name);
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

fn include(collector: &mut Collector, path: PathBuf, call: Span) -> Result {
    let place = collector
        .context
        .place
        .enter(collector.tree.sources.files, &path)
        .map_err(|message| collector.tree.sources.point(call, message))?;
    let (file, tokens) = collector.tree.sources.read(&path)?;
    // Where the file holds items, those replace the call's attributes and its `;` as well.
    let replaced = collector.node().cut.map_or(call, |cut| cut.span);
    collector.call().included = Some((file, replaced));
    let position = collector.call().position;
    let inside =
        Context { place: Rc::new(place), origin: Origin::File, ..collector.context.clone() };
    collector.at(inside).read_later(tokens, Contents::List(position));
    Ok(())
}
