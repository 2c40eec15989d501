//! Expands the built-in macros whose value depends on the file that they stand in.

use super::config::{build_script_refusal, refuse};
use super::expand::{Expander, Place};
use super::text::{Edit, Text, insert};
use super::tokens::{Cursor, Token, among, arguments, lex, parse};
use crate::{Result, at, shown};
use std::ops::Range;
use syn::spanned::Spanned;

impl Expander<'_> {
    /// The edit for the call at `cursor`, if it is to such a macro.
    pub fn builtin(&mut self, text: &Text, place: &Place, cursor: Cursor) -> Result<Option<Edit>> {
        let Some((inner, range)) = cursor.call() else { return Ok(None) };
        let name = cursor.text(0);
        if !among(name, "include include_str include_bytes") {
            let file = place.file.strip_prefix(&self.krate.base).unwrap_or(&place.file);
            let value = match name {
                _ if cursor.in_definition || !inner.is_empty() => None,
                "module_path" => Some(format!("{:?}", place.module)),
                "line" => text.line(range.start).map(|line| format!("{line}u32")),
                "file" => Some(format!("{file:?}")),
                _ => None,
            };
            return Ok(value.map(|value| (range, value.into())));
        }
        let path = arguments(inner).next().and_then(constant);
        let value = match path.map(|path| place.file.with_file_name("").join(path)) {
            Some(path) if !path.is_file() => refuse(&format!("cannot read {}", shown(&path))),
            Some(path) if name == "include" => {
                let place = Place::owning(&path, place.module.clone());
                return self.include(text, &place, cursor, range).map(Some);
            }
            Some(path) => {
                let bytes = std::fs::read(self.note(&path)?).map_err(at(&path))?;
                match (name, str::from_utf8(&bytes)) {
                    ("include_bytes", _) => format!("b\"{}\"", bytes.escape_ascii()),
                    (_, Ok(string)) => format!("{string:?}"),
                    _ => bail!("{}", text.point(range.start, "this file is not UTF-8")),
                }
            }
            None if self.krate.has_build_script() => refuse(&build_script_refusal(self.krate)),
            None => refuse("cannot tell which file this includes: name it with a literal"),
        };
        Ok(Some((range, value.into())))
    }

    /// Replaces the `include!` at `cursor` by the items, or the expression, at `place`.
    fn include(
        &mut self,
        text: &Text,
        place: &Place,
        cursor: Cursor,
        call: Range<usize>,
    ) -> Result<Edit> {
        let raw = Text::read(&place.file)?;
        lex(&raw)?;
        let stands_alone =
            (cursor.text(3) == ";" || cursor.text(2) == "{") && cursor.text(-1) != "=";
        let has_items =
            parse::<syn::File>(&raw).is_ok() && (stands_alone || parse::<syn::Expr>(&raw).is_err());
        let contents = self.file(place, !has_items)?;
        let end = contents.as_str().len();
        if !has_items {
            return Ok((call, contents.edit(vec![insert(0, "("), insert(end, "\n)")])));
        }
        // The attributes of the call apply to every item that it brings.
        let attributes = &text.as_str()[cursor.item_attributes().1.min(call.start)..call.start];
        let later = parse::<syn::File>(&contents)?.items.into_iter().skip(1);
        let mut edits =
            Vec::from_iter(later.map(|it| insert(it.span().byte_range().start, attributes)));
        edits.extend((!contents.as_str().ends_with('\n')).then(|| insert(end, "\n")));
        let semicolon = cursor.get(3).filter(|it| it.text == ";");
        Ok((call.start..semicolon.map_or(call.end, |it| it.range.end), contents.edit(edits)))
    }
}

/// The value of a string literal, or of a `concat!` of them.
fn constant(tokens: &[Token]) -> Option<String> {
    match tokens {
        [literal] => literal.string(),
        [.., name, _, list] if name.text == "concat" => {
            arguments(&list.inner).map(constant).collect()
        }
        _ => None,
    }
}
