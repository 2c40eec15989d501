//! Applies the removals and the patches to each file, and puts the files of modules in their
//! places.

use crate::bundle::emit::tidy::{Style, in_braces};
use crate::bundle::index::node::{Id, Kind, ModuleFile, Position, REMOVED, Site};
use crate::bundle::link::Linked;
use crate::bundle::macros::repetition_len;
use crate::cargo::graph::CrateId;
use crate::error::{Result, bail};
use crate::source::text::{Edit, Text, insert};
use crate::source::tokens::{FileId, Span, Token, any_token, lex};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

const MODULE_OF_MACRO: &str =
    "cannot bundle a module file that a macro variable names: write `mod name;`";

pub struct Assembler<'a> {
    linked: &'a Linked<'a>,
    edits: HashMap<FileId, Vec<Edit>>,
    /// For each file, the modules and `include!`s whose own files replace some text of it.
    inclusions: HashMap<FileId, BTreeMap<Span, Vec<Id>>>,
}

impl<'a> Assembler<'a> {
    pub fn new(linked: &'a Linked) -> Assembler<'a> {
        let mut assembler = Assembler { linked, edits: HashMap::new(), inclusions: HashMap::new() };
        let (pruned, nodes) = (&linked.pruned, &linked.pruned.index.nodes);
        linked.patches.iter().for_each(|patch| assembler.edit(patch.span, &patch.text));
        let live_sites = HashSet::<Site>::from_iter(pruned.live().filter_map(|id| nodes[id].site));
        let mut removed_from_macros: BTreeMap<Id, BTreeSet<Span>> = BTreeMap::new();
        for id in pruned.live() {
            if let Kind::Imports { braces: Some(braces) } = nodes[id].kind {
                assembler.shorten_list(id, braces);
                continue;
            }
            let sites = nodes[id].children.iter().filter_map(|&child| nodes[child].site);
            for Site { span, in_macro } in sites.filter(|site| !live_sites.contains(site)) {
                assembler.edit(span, REMOVED);
                if let Some(of) = in_macro {
                    removed_from_macros.entry(of).or_default().insert(span);
                }
            }
            let module_file =
                nodes[id].module().and_then(|module| module.file.as_ref()?.declaration);
            if let Some(span) = module_file
                .map(|(_, semicolon)| semicolon)
                .or(nodes[id].call().and_then(|call| Some(call.included?.1)))
            {
                assembler
                    .inclusions
                    .entry(span.file)
                    .or_default()
                    .entry(span)
                    .or_default()
                    .push(id);
            }
        }
        for (of, removed) in removed_from_macros {
            for (_, transcriber) in
                nodes[of].definition().into_iter().flat_map(|definition| definition.sides())
            {
                assembler.remove_empty_repetitions(transcriber.inner(), &removed);
            }
        }
        assembler
    }

    fn edit(&mut self, span: Span, text: &str) {
        self.edits.entry(span.file).or_default().push((span.range(), text.into()));
    }

    /// Takes the dead names out of a list of imports, each with a comma.
    fn shorten_list(&mut self, list: Id, braces: Span) {
        let (pruned, nodes) = (&self.linked.pruned, &self.linked.pruned.index.nodes);
        let entries = Vec::from_iter(
            nodes[list]
                .children
                .iter()
                .filter_map(|&child| Some((nodes[child].site?.span, pruned.is_live(child)))),
        );
        let live =
            Vec::from_iter(entries.iter().filter(|(_, is_live)| *is_live).map(|&(span, _)| span));
        match live[..] {
            _ if live.len() == entries.len() => {}
            // A list of one needs no braces.
            [only] if !pruned.index.sources.code(only).starts_with("self") => {
                self.edit(Span { end: only.start, ..braces }, "");
                self.edit(Span { start: only.end, ..braces }, "");
            }
            _ => {
                for (at, &(span, _)) in
                    entries.iter().enumerate().filter(|(_, (_, is_live))| !is_live)
                {
                    match live.last().is_some_and(|last| last.start > span.start) {
                        true => self.edit(Span { end: entries[at + 1].0.start, ..span }, ""),
                        false => self.edit(
                            Span { start: entries[at.max(1) - 1].0.end.min(span.start), ..span },
                            "",
                        ),
                    }
                }
            }
        }
    }

    /// A repetition with nothing in it is an error. Tells whether all of `tokens` is gone.
    fn remove_empty_repetitions(&mut self, tokens: &[Token], removed: &BTreeSet<Span>) -> bool {
        let (mut at, mut is_all_gone) = (0, true);
        while let Some(token) = tokens.get(at) {
            let len = repetition_len(&tokens[at..]);
            let is_removed = removed.iter().any(|span| span.range().contains(&token.span.start));
            match len {
                _ if is_removed => {}
                Some(len) if self.remove_empty_repetitions(tokens[at + 1].inner(), removed) => {
                    self.edit(token.span.to(tokens[at + len - 1].span), REMOVED)
                }
                Some(_) => is_all_gone = false,
                None => {
                    self.remove_empty_repetitions(token.inner(), removed);
                    is_all_gone = false;
                }
            }
            at += len.unwrap_or(1);
        }
        is_all_gone
    }

    pub fn crate_text(&mut self, krate: CrateId, style: Style) -> Result<Text> {
        let index = &self.linked.pruned.index;
        self.file_text(index.nodes[index.root(krate)].span.file, style)
    }

    fn file_text(&mut self, file: FileId, style: Style) -> Result<Text> {
        let mut edits = self.edits.remove(&file).unwrap_or_default();
        for (span, ids) in self.inclusions.remove(&file).unwrap_or_default() {
            let text = match self.linked.pruned.index.nodes[ids[0]].kind {
                Kind::Module(_) => self.module_text(span, &ids, style, &mut edits)?,
                _ => self.included_text(ids[0], style)?,
            };
            edits.push((span.range(), text));
        }
        Ok(self.linked.pruned.index.sources.text(file).edit(edits))
    }

    /// What replaces the `;` of a module. One with a choice of files is repeated for each.
    fn module_text(
        &mut self,
        semicolon: Span,
        ids: &[Id],
        style: Style,
        edits: &mut Vec<Edit>,
    ) -> Result<Text> {
        let index = &self.linked.pruned.index;
        let mut text = Text::default();
        for (number, &id) in ids.iter().enumerate() {
            let Some(module) = index.nodes[id].module() else { continue };
            let Some(ModuleFile { file, declaration: Some((declaration, _)), guard }) =
                &module.file
            else {
                continue;
            };
            let contents = self.file_text(*file, style)?;
            let is_in_definition = index
                .ancestors(id)
                .filter_map(|above| index.nodes[above].call())
                .flat_map(|call| &call.macros)
                .any(|&of| {
                    index.nodes[of].definition().is_some_and(|definition| {
                        definition.body.span.file == semicolon.file
                            && definition.body.span.range().contains(&semicolon.start)
                    })
                });
            // The macro would take the module's `$` for its own.
            if number > 0 && guard.is_none()
                || is_in_definition && any_token(&lex(&contents, 0)?, &|token| token.is("$"))
            {
                bail!("{}", index.sources.point(semicolon, MODULE_OF_MACRO));
            }
            if let Some(guard) = guard.as_ref().filter(|_| number == 0) {
                edits.push(insert(declaration.start, format!("#[cfg({guard})]\n")));
            } else if number > 0 {
                let (conditions, macro_use) = (
                    index.nodes[id].conditions.join(", "),
                    if module.leaks_macros { "#[macro_use]\n" } else { "" },
                );
                let heading = index.sources.code(Span { end: semicolon.start, ..*declaration });
                text.push(format!("\n#[cfg(all({conditions}))]\n{macro_use}{heading}"));
            }
            text.push(" ");
            text.push(in_braces(contents, style)?);
        }
        Ok(text)
    }

    /// What replaces an `include!`.
    fn included_text(&mut self, id: Id, style: Style) -> Result<Text> {
        let (pruned, nodes) = (&self.linked.pruned, &self.linked.pruned.index.nodes);
        let Some((call, (file, _))) =
            nodes[id].call().and_then(|call| Some((call, call.included?)))
        else {
            return Ok(Text::default());
        };
        // The cfgs of the call apply to every item that it brings.
        let sites = nodes[id]
            .children
            .iter()
            .filter(|&&child| pruned.is_live(child))
            .filter_map(|&child| nodes[child].site);
        for site in sites.filter(|_| !nodes[id].conditions.is_empty()) {
            self.edit(
                site.span.empty_at(site.span.start),
                &format!("#[cfg(all({}))]\n", nodes[id].conditions.join(", ")),
            );
        }
        let contents = self.file_text(file, style)?;
        let (before, after) =
            if call.position == Position::Code { ("(", "\n)") } else { ("", "\n") };
        Ok(contents.edit(vec![insert(0, before), insert(contents.len(), after)]))
    }
}
