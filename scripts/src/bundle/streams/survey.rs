//! Finds what the code outside textcore does with the standard streams, and with threads.

use crate::bundle::collect::node::{
    Call, FOREIGN, Import, ImportForm, Kind, MacroUse, Namespace, NodeId, Spelling,
};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::bundle::resolve::{Resolver, is_std_crate};
use crate::bundle::streams::bypass::{
    ASSEMBLY, BY_DESCRIPTOR, Bypass, DEVICES, IN_STD, ON_ONE_THREAD, Reach, reach_of_word,
};
use crate::bundle::streams::hooks::{EXIT, PRINTERS, STDOUT};
use crate::bundle::streams::outside::{Follower, Outside};
use crate::bundle::streams::provided;
use crate::bundle::syntax::paths::Path;
use crate::source::tokens::{CrateId, Span};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Survey {
    pub bypasses: Vec<Bypass>,
    pub redirections: Vec<Redirection>,
    pub starts_threads: bool,
}

/// A use of std's that can be sent to textcore.
pub struct Redirection {
    /// The path of the hook within its module.
    pub hook: &'static str,
    /// The text to replace, and the path within that module that takes its place.
    pub span: Span,
    pub path: String,
}

/// Looks at the code that the program has `reached`, apart from that of the crate `textcore`.
pub fn survey(tree: &Tree, resolver: Resolver, reached: &Live, textcore: CrateId) -> Survey {
    let mut surveyor = Surveyor {
        tree,
        resolver,
        follower: Follower::new(tree, resolver),
        judges_crates: BTreeMap::new(),
        survey: Survey::default(),
    };
    let (imports, code): (Vec<_>, Vec<_>) = reached
        .ids()
        .filter(|&id| tree.nodes[id].krate != textcore)
        .partition(|&id| tree.nodes[id].import().is_some());
    code.into_iter().for_each(|id| surveyor.code(id));
    imports.into_iter().for_each(|id| surveyor.import(id));
    surveyor.macro_imports(reached);
    for (krate, span) in std::mem::take(&mut surveyor.judges_crates) {
        let doings = provided::doings(tree, krate);
        surveyor.survey.starts_threads |= doings.starts_threads;
        if let Some((reach, word)) = doings.bypass {
            let name = &tree.graph.crates[krate].package.name;
            surveyor.bypass(reach, format!("`{word}` within `{name}`, which is used"), span);
        }
    }
    surveyor.survey
}

struct Surveyor<'a> {
    tree: &'a Tree<'a>,
    resolver: Resolver<'a>,
    follower: Follower<'a>,
    /// The judge's crates that are used, each with its first use.
    judges_crates: BTreeMap<CrateId, Span>,
    survey: Survey,
}

impl Surveyor<'_> {
    fn bypass(&mut self, reach: Reach, what: String, span: Span) {
        self.survey.starts_threads |= reach == Reach::Anything;
        self.survey.bypasses.push(Bypass {
            reach,
            what,
            location: self.tree.sources.location(span),
        });
    }

    fn code(&mut self, id: NodeId) {
        let (tree, node) = (self.tree, &self.tree.nodes[id]);
        let own_place = [Spelling { start: node.span, whole: None }];
        for path in node.paths() {
            let spellings = node.mentions.paths.get(path).filter(|all| !all.is_empty());
            self.path(id, path, spellings.map_or(&own_place, Vec::as_slice));
        }
        if let Some(call) = node.call() {
            self.call(id, call);
        }
        if node.mentions.attributes.iter().any(|it| self.resolver.is_fastout(id, it)) {
            self.bypass(Reach::Output, "`#[fastout]`".into(), node.span);
        }
        let is_extern = |above: NodeId| matches!(tree.nodes[above].kind, Kind::ExternBlock { .. });
        if matches!(node.kind, Kind::Value) && tree.ancestors(id).any(is_extern) {
            self.bypass(Reach::Anything, format!("the foreign `{}`", node.name), node.span);
        }
        for &string in &node.mentions.strings {
            let text = tree.sources.code(string);
            if DEVICES.iter().any(|device| text.contains(&format!("\"{device}"))) {
                self.bypass(Reach::Input, text.into(), string);
            }
        }
        for word in &node.mentions.loose {
            self.survey.starts_threads |= &**word == "thread";
            self.note_crate(id, word, node.span);
            let printer = PRINTERS.contains(&&**word).then_some(Reach::Output);
            if let Some(reach) = printer.or(reach_of_word(word)) {
                self.bypass(
                    reach,
                    format!("`{word}` in a call that cannot be expanded"),
                    node.span,
                );
            }
        }
    }

    fn path(&mut self, id: NodeId, path: &Path, spellings: &[Spelling]) {
        if BY_DESCRIPTOR.contains(&path.last()) {
            return self.bypass(Reach::Input, format!("`{}`", path.last()), spellings[0].start);
        }
        // The syntax would tell the namespace, but so does the case of any name that matters here.
        let namespace = match self.tree.nodes[id].mentions.paths.contains_key(path) {
            true if path.last().starts_with(char::is_uppercase) => Namespace::Type,
            true => Namespace::Value,
            false => Namespace::Macro,
        };
        for meaning in self.follower.path(id, path, &[namespace]) {
            let [krate, rest @ ..] = &meaning.segments[..] else { continue };
            if !is_std_crate(krate) {
                self.note_crate(meaning.import.unwrap_or(id), krate, spellings[0].start);
                continue;
            }
            let item = rest[..rest.len().min(2)].join("::");
            self.survey.starts_threads |=
                item.strip_prefix("thread::").is_some_and(|name| !ON_ONE_THREAD.contains(&name));
            if let Some(&(_, reach)) = IN_STD.iter().find(|(name, _)| *name == item) {
                spellings
                    .iter()
                    .for_each(|it| self.item_of_std(&format!("std::{item}"), reach, &meaning, it));
            }
        }
    }

    /// Sends a use to textcore by the word `std` at which its path or its import starts.
    fn item_of_std(&mut self, item: &str, reach: Reach, meaning: &Outside, spelling: &Spelling) {
        let sources = &self.tree.sources;
        let is_only_flushed = |whole: Span| {
            let rest = sources.code(Span { start: whole.end, ..sources.whole(whole.file) });
            let next = || rest.chars().filter(|c| !c.is_whitespace());
            let follows = |calls: &str| next().take(calls.len()).eq(calls.chars());
            follows("().flush()") || follows("().lock().flush()")
        };
        let hook = match item {
            EXIT => Some(EXIT),
            STDOUT if spelling.whole.is_some_and(is_only_flushed) => Some(STDOUT),
            _ => None,
        };
        let span = match meaning.import.and_then(|id| self.tree.nodes[id].import()) {
            Some(import) if import.is_extern_crate() => None,
            Some(Import { colons: Some(colons), head, .. }) => {
                (colons.end == head.start).then_some(Span { end: head.end, ..*colons })
            }
            Some(import) => Some(import.head),
            None => spelling.whole,
        };
        match hook.zip(span) {
            Some((hook, span)) => {
                let path = sources.code(span).trim_start_matches("::").into();
                self.survey.redirections.push(Redirection { hook, span, path })
            }
            None => self.bypass(reach, format!("`{item}`"), spelling.start),
        }
    }

    fn call(&mut self, id: NodeId, call: &Call) {
        let span = self.tree.nodes[id].span;
        let name = call.foreign_name.as_deref().unwrap_or(call.path.last());
        if call.macros.is_empty() && ASSEMBLY.contains(&name) {
            return self.bypass(Reach::Anything, format!("`{name}!`"), span);
        }
        let Some(hook) = PRINTERS.into_iter().find(|&printer| printer == name) else { return };
        let through_bang = &call.tokens[..call.tokens.len() - 1];
        let written = self.tree.sources.written_span(through_bang);
        match written.filter(|_| call.macros.is_empty()) {
            Some(span) => {
                self.survey.redirections.push(Redirection { hook, span, path: format!("{hook}!") })
            }
            // A cfg may choose between a macro of the program's and std's.
            None if call.macros.is_empty()
                || self.resolver.resolve_macro(id, &call.path).items.contains(&FOREIGN) =>
            {
                self.bypass(Reach::Output, format!("a `{hook}!` that cannot be redirected"), span)
            }
            None => {}
        }
    }

    /// An import that no path goes through is a use only if it may bring a trait.
    fn import(&mut self, id: NodeId) {
        let node = &self.tree.nodes[id];
        let is_glob = node.import().is_some_and(|import| import.form == ImportForm::Glob);
        for Outside { segments, import } in self.follower.import(id) {
            let (from, name) = (import.unwrap_or(id), &segments[segments.len() - 1]);
            if let Some(krate) = self.provided(from, &segments[0])
                && !self.judges_crates.contains_key(&krate)
                && (is_glob || provided::may_have_trait(self.tree, krate, name))
            {
                self.judges_crates.insert(krate, node.span);
            }
        }
    }

    /// The macros that `#[macro_use]` brings are called without a path.
    fn macro_imports(&mut self, reached: &Live) {
        let tree = self.tree;
        for (id, node) in tree.nodes.iter() {
            if let Some(import) = node.import()
                && matches!(&import.form, ImportForm::ExternCrate { macros, .. } if *macros != MacroUse::None)
                && reached.contains(tree.root(node.krate))
            {
                self.note_crate(id, import.path.last(), node.span);
            }
        }
    }

    fn provided(&self, from: NodeId, name: &str) -> Option<CrateId> {
        self.tree.graph.crates[self.tree.nodes[from].krate].provided.get(name).copied()
    }

    fn note_crate(&mut self, from: NodeId, name: &str, span: Span) {
        if let Some(krate) = self.provided(from, name) {
            self.judges_crates.entry(krate).or_insert(span);
        }
    }
}
