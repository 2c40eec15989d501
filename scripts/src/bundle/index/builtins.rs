//! Calls of std's macros. Those whose value depends on the file or on cargo get that value now.

use crate::bundle::index::builder::{Builder, Context, Origin};
use crate::bundle::index::modules::refusal;
use crate::bundle::index::node::Access;
use crate::bundle::load::config::Truth;
use crate::bundle::syntax::items::{call_len, flattened};
use crate::error::{Result, bail, shown};
use crate::source::tokens::{Span, Token, arguments};
use std::path::PathBuf;
use std::rc::Rc;

impl Builder<'_> {
    /// Reads a call that names no `macro_rules!` of the program.
    pub fn foreign_call(&mut self, context: &Context) -> Result {
        let call = self.call(context);
        let (name, tokens) = (call.path.last().to_string(), call.tokens.clone());
        let first_argument = arguments(tokens[tokens.len() - 1].inner()).next().unwrap_or_default();
        let Some(span) = self.index.sources.written_span(&tokens) else {
            return self.read_arguments(context);
        };
        let value = match &*name {
            "stringify" => return Ok(()),
            "write" | "writeln" => {
                self.node(context)
                    .mentions
                    .members
                    .insert(("write_fmt".into(), Access::Method(Some(1))));
                return self.read_arguments(context);
            }
            "cfg" => self.cfg_value(context, first_argument)?,
            "env" | "option_env" => self.variable_value(context, first_argument, name == "env"),
            // In a macro's definition these would describe each caller.
            "line" | "column" | "file" | "module_path" if tokens[0].made_by.is_none() => {
                self.description(context, &name, span)
            }
            "include" | "include_str" | "include_bytes" => {
                match self.included_path(context, first_argument) {
                    Err(message) => Some(refusal(&message)),
                    Ok(path) if name == "include" => return self.include(context, path, span),
                    Ok(path) => Some(self.data(path, &name, span)?),
                }
            }
            _ => return self.read_arguments(context),
        };
        value.into_iter().for_each(|value| self.patch(context, span, value));
        Ok(())
    }

    fn cfg_value(&mut self, context: &Context, predicate: &[Token]) -> Result<Option<String>> {
        let mut settled = Vec::new();
        let truth = self.config(context).evaluate(predicate, &mut settled);
        if context.origin != Origin::File {
            let patches = self.option_patches(&settled)?;
            self.node(context).patches.extend(patches);
            return Ok(None);
        }
        Ok(Some(match truth {
            Truth::Known(holds) => holds.to_string(),
            Truth::Open(rest) => format!("cfg!({rest})"),
        }))
    }

    fn variable_value(
        &self,
        context: &Context,
        name: &[Token],
        is_required: bool,
    ) -> Option<String> {
        let name = self.constant(context, name)?;
        match (self.config(context).variable(&name), is_required) {
            (Some(value), true) => Some(format!("{value:?}")),
            (Some(value), false) => Some(format!("Some({value:?})")),
            (None, true) => {
                Some(refusal(&format!("the judge will not set `{name}`: write its value here")))
            }
            (None, false) => None,
        }
    }

    fn description(&self, context: &Context, name: &str, span: Span) -> Option<String> {
        let location = self.index.sources.location(span)?;
        Some(match name {
            "line" => format!("{}u32", location.line),
            "column" => format!("{}u32", location.column),
            "file" => format!(
                "{:?}",
                location
                    .path
                    .strip_prefix(&self.index.graph.program.workspace.root)
                    .unwrap_or(&location.path)
            ),
            _ => format!("{:?}", context.place.module),
        })
    }

    /// The value of a string literal, or of `concat!` and `env!` on such.
    fn constant(&self, context: &Context, tokens: &[Token]) -> Option<String> {
        let tokens = flattened(tokens);
        match &tokens[..] {
            [literal] => literal.string(),
            [.., name, _, list] if call_len(&tokens) == Some(tokens.len()) => {
                let mut parts = arguments(list.inner()).map(|part| self.constant(context, part));
                match name.symbol() {
                    "concat" => parts.collect(),
                    "env" => self.config(context).variable(&parts.next()??),
                    "stringify" => {
                        Some(list.inner().iter().map(|token| &*token.unwrapped().text).collect())
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn included_path(&self, context: &Context, argument: &[Token]) -> Result<PathBuf, String> {
        let name = self
            .constant(context, argument)
            .ok_or("cannot tell which file this includes: name it with a literal")?;
        let path = context.place.file.with_file_name("").join(name);
        if path.is_file() { Ok(path) } else { Err(format!("cannot read {}", shown(&path))) }
    }

    fn data(&mut self, path: PathBuf, name: &str, span: Span) -> Result<String> {
        let bytes = self.index.sources.read_data(&path)?;
        Ok(match (name, str::from_utf8(&bytes)) {
            ("include_bytes", _) => format!("b\"{}\"", bytes.escape_ascii()),
            (_, Ok(string)) => format!("{string:?}"),
            _ => bail!("{}", self.index.sources.point(span, "this file is not UTF-8")),
        })
    }

    fn include(&mut self, context: &Context, path: PathBuf, call: Span) -> Result {
        let place = context
            .place
            .enter(&path)
            .map_err(|message| self.index.sources.point(call, message))?;
        let (file, tokens) = self.index.sources.read(&path)?;
        // Items replace the attributes and the `;` as well.
        let replaced = self.node(context).site.map_or(call, |site| site.span);
        self.call(context).included = Some((file, replaced));
        let position = self.call(context).position;
        self.list(
            &Context { place: Rc::new(place), origin: Origin::File, ..context.clone() },
            &tokens,
            position,
        )
    }
}
