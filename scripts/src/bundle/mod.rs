//! Turns a program and its libraries into one source file.
//!
//! Each stage takes references to the results above it that it needs, and returns only what it
//! adds. Only the last one runs rustc, so [`bundle`] ends before it.
//!
//! | Stage | Its result | What it changes in the text |
//! |---|---|---|
//! | `syntax`, `macros` | Pure functions on tokens | Nothing |
//! | `collect` | `Tree`: every item, with macro calls expanded, and facts about its text | Nothing |
//! | `resolve` | `Names`, by which a `Resolver` tells what each path may mean | Nothing |
//! | `streams` | `Streams`: what textcore may assume of the program. If it has assumed more, the stages above run again | Nothing yet |
//! | `prune` | `Live`: the items that stay | Nothing |
//! | `rewrite` | `Roots` and `Changes`: the names at the bundle's root, and a list of edits | Nothing yet |
//! | `emit` | A `CrateText` for each crate | It makes those edits, wraps each library in a module, and tidies white space and comments |
//! | `named_crates` | The judge's crates that those texts name | Nothing |
//! | `editions` | Warnings | It edits each text whose crate has another edition than the bundle |

mod collect;
mod editions;
mod emit;
mod macros;
mod named_crates;
mod prune;
mod resolve;
mod rewrite;
mod streams;
mod syntax;
#[cfg(test)]
mod tests;

pub use emit::name_in_header;
pub use prune::Pruning;
pub use streams::{Conduct, without_waiting};

use crate::cargo::graph::{Crate, Graph};
use crate::cargo::offers::difference;
use crate::error::Result;
use crate::judges::Edition;
use crate::rustc::Compiler;
use crate::settings::Settings;
use crate::source::files::Files;
use crate::source::text::{Text, insert};
use crate::source::tokens::{CrateId, lex};
use collect::config::Allowance;
use collect::tree::Tree;
use editions::Reconciler;
use emit::CrateText;
use prune::Live;
use resolve::{Names, Resolver};
use rewrite::Changes;
use rewrite::roots::Roots;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use streams::Streams;

/// The stack that bundling needs. It recurses for each bracket and each macro call, up to its
/// limits on both.
pub const STACK_BYTES: usize = 64 << 20;

const SQUEEZED: &str = "note: the bundle is over the judge's limit as it is, so its libraries have lost their white space";

#[derive(Clone)]
pub struct Bundle {
    pub text: Text,
    pub edition: Edition,
    /// The editions of its crates, each with the name of the first package that has it.
    pub crate_editions: BTreeMap<Edition, String>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    pub conduct: Conduct,
    /// The judge's crates that it names.
    pub provided: BTreeSet<CrateId>,
    /// The files that went into it.
    pub sources: Vec<PathBuf>,
    /// Where the bytes are and what would help, if there are more than the judge takes.
    pub excess: String,
    header_len: usize,
    /// The length of the libraries that the text ends with.
    tail_len: usize,
}

/// The crates as they will stand in the bundle, each still in its own edition.
pub struct Draft<'a> {
    pub edition: Edition,
    /// The judge's crates that it names.
    pub provided: BTreeSet<CrateId>,
    settings: &'a Settings,
    tree: Tree<'a>,
    names: Names,
    live: Live,
    roots: Roots,
    streams: Streams,
    /// The program comes first.
    parts: Vec<CrateText>,
    crate_editions: BTreeMap<Edition, String>,
    warnings: Vec<String>,
}

/// Runs every stage but the editions.
pub fn bundle<'a>(
    graph: &'a Graph,
    files: &'a dyn Files,
    settings: &'a Settings,
    pruning: Pruning,
) -> Result<Draft<'a>> {
    let collect = |allowance| -> Result<_> {
        let mut tree = Tree::new(graph, files, allowance);
        let names = resolve::resolve(&mut tree)?;
        let streams = Streams::of(&tree, Resolver::new(&tree, &names));
        Ok((tree, names, streams))
    };
    let (mut tree, mut names, mut streams) =
        collect(Allowance { may_read_ahead: true, has_one_thread: true })?;
    if streams.allowance != tree.allowance {
        (tree, names, streams) = collect(streams.allowance)?;
    }
    let resolver = Resolver::new(&tree, &names);
    let live = prune::prune(&tree, resolver, pruning, &streams.helpers)?;

    let mut crate_editions = BTreeMap::new();
    for loaded in tree.crates.values().filter(|loaded| live.contains(loaded.root)) {
        let Crate { package, target, .. } = loaded.config.krate;
        crate_editions.entry(target.edition).or_insert_with(|| package.name.clone());
    }
    let newest_edition = crate_editions.keys().copied().fold(Edition::E2015, Ord::max);
    let edition = settings.edition.unwrap_or(settings.facts().nearest_edition(newest_edition));

    let roots = Roots::new(&tree, resolver, &live, edition);
    let Changes { mut edits, warnings } =
        rewrite::rewrite(&tree, resolver, &live, &roots, edition)?;
    edits.extend(streams.edits(&tree, &roots));
    let parts = emit::emit(&tree, &roots, &edits)?;
    let provided = named_crates::of(&tree, &live, &parts)?;
    Ok(Draft {
        edition,
        provided,
        settings,
        tree,
        names,
        live,
        roots,
        streams,
        parts,
        crate_editions,
        warnings,
    })
}

impl Draft<'_> {
    /// Whether any crate has another edition than the bundle, so that rustc's lints are needed.
    pub fn has_other_editions(&self) -> bool {
        self.crate_editions.keys().any(|&edition| edition != self.edition)
    }

    /// Brings each crate to the bundle's edition, with the lints of `compiler`.
    pub fn reconcile_editions(&mut self, compiler: &Compiler) -> Result {
        let reconciler = Reconciler {
            tree: &self.tree,
            resolver: Resolver::new(&self.tree, &self.names),
            live: &self.live,
            roots: &self.roots,
            textcore: self.streams.textcore,
            compiler,
            flags: self.settings.facts().flags,
            edition: self.edition,
        };
        self.warnings.splice(..0, reconciler.reconcile(&mut self.parts)?);
        Ok(())
    }

    /// Joins the crates into one text, below the header.
    pub fn finish(self) -> Result<Bundle> {
        let Draft { edition, settings, tree, live, roots, parts, .. } = self;
        let mut text =
            Text::from(emit::header(&tree, &roots.libraries, settings.url.as_deref(), edition));
        let header_len = text.len();
        // rustc would take the name of the file for that of the crate, which cannot have a dot.
        if settings.file_stem().is_some_and(|stem| stem.contains('.')) {
            text.push(format!("#![crate_name = {:?}]\n", tree.graph.program.target.crate_name()));
        }
        let fits = |body: &Text| {
            settings.source_limit().is_none_or(|limit| text.len() + body.len() <= limit)
        };
        let (mut body, mut tail_len) = join(&roots, &parts)?;
        let mut notes = Vec::new();
        if !fits(&body) && parts.iter().any(|part| !tree.is_solver(part.krate)) {
            let squeezed = emit::squeeze(parts, |krate| !tree.is_solver(krate))?;
            (body, tail_len) = join(&roots, &squeezed)?;
            notes.push(SQUEEZED.into());
        }
        let excess = (!fits(&body)).then(|| emit::where_the_bytes_are(&tree, &live, &body));
        text.push(body);

        let mut conduct = self.streams.conduct;
        // Each question of a dialogue must go out at once anyway.
        conduct.unbuffered.take_if(|_| settings.is_interactive());
        let why_inlined = |&id: &CrateId| {
            let krate = &tree.graph.crates[id];
            let name = &krate.package.name;
            Some(format!("note: `{name}` is in the bundle, because {}", difference(krate)?))
        };
        notes.extend(roots.libraries.iter().filter_map(why_inlined));
        Ok(Bundle {
            text,
            edition,
            crate_editions: self.crate_editions,
            warnings: self.warnings,
            notes,
            conduct,
            provided: self.provided,
            sources: tree.sources.paths.clone(),
            excess: excess.unwrap_or_default(),
            header_len,
            tail_len,
        })
    }
}

fn end_of_inner_attributes(text: &Text) -> Result<usize> {
    let tokens = lex(text)?;
    Ok(tokens[..syntax::items::inner_attributes_len(&tokens)]
        .last()
        .map_or(0, |last| last.span.end))
}

/// All of a bundle below its header, and the length of the libraries that this ends with. The
/// program is the first of the `parts`.
fn join(roots: &Roots, parts: &[CrateText]) -> Result<(Text, usize)> {
    let mut libraries = Text::from(roots.extern_items());
    parts[1..].iter().for_each(|part| libraries.push(part.text.clone()));
    let program = &parts[0].text;
    let (at, tail_len) = match roots.libraries_first {
        true => (end_of_inner_attributes(program)?, 0),
        false => (program.len(), libraries.len()),
    };
    let mut body = Text::from(&*roots.attributes);
    body.push(program.edit(vec![insert(at, libraries)]));
    Ok((body, tail_len))
}

impl Bundle {
    /// Allows lints in all of the bundle.
    pub fn allow(&mut self, lints: &BTreeSet<String>) {
        let lints = Vec::from_iter(lints.iter().map(String::as_str)).join(", ");
        self.text = self.text.edit(vec![insert(self.header_len, format!("#![allow({lints})]\n"))]);
    }

    /// The text, with blank lines that keep the libraries where they were when the solver grows.
    /// Their panics hold their line numbers, so otherwise each edit would compile them all again.
    pub fn with_steady_lines(&self) -> Text {
        const STEP: usize = 1_000;
        let at = self.text.len() - self.tail_len;
        let lines = self.text.as_str()[..at].matches('\n').count();
        self.text.edit(vec![insert(at, "\n".repeat(lines.next_multiple_of(STEP) - lines))])
    }
}
