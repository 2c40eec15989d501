//! Turns a binary and its libraries into one source file.
//!
//! Every stage edits the authors' own text, so names, literals and formatting stay as they were:
//! `expand` gives each crate one text, `prune` finds what is used, `link` makes the libraries
//! modules of the binary, `tidy` closes the gaps, and `editions` keeps the meaning across editions.

mod builtins;
mod collect;
mod config;
mod crates;
mod editions;
mod expand;
mod header;
mod impls;
mod items;
mod link;
mod mentions;
mod prune;
mod refusals;
mod resolve;
mod text;
mod tidy;
mod tokens;

use crate::Result;
use crate::judges::Edition;
use crate::solver::Solver;
use crate::workspace::{Package, Workspace};
use crates::{BINARY, Crate, CrateId};
pub use header::has_header;
use items::{Id, Node};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;
pub use text::Text;
use tokens::Token;

pub struct Bundle {
    pub text: Text,
    pub edition: Edition,
    /// That of its newest crate, which the judge may not offer.
    pub newest_edition: Edition,
    /// The files that went into it.
    pub sources: Vec<PathBuf>,
    /// The packages that it could draw on.
    pub packages: Vec<Package>,
}

/// The crates of one binary, parsed.
struct Program {
    crates: Vec<Crate>,
    /// Only of the crates that some code names.
    sources: BTreeMap<CrateId, Source>,
    nodes: Vec<Node>,
    names: resolve::Names,
    is_live: Vec<bool>,
}

struct Source {
    text: Text,
    tokens: Vec<Token>,
    root: Id,
}

/// A crate's share of the bundle.
struct Part {
    krate: CrateId,
    text: Text,
}

pub fn bundle(workspace: &Workspace, solver: &Solver) -> Result<Bundle> {
    let mut sources = Vec::new();
    let mut program = Program::load(crates::of(workspace, solver)?, &mut sources)?;
    program.bind_names();
    program.is_live = prune::live_nodes(&program);
    refusals::check(&program)?;

    let newest_edition =
        program.used().map(|it| program.crates[it].edition()).fold(Edition::E2015, Ord::max);
    let edition = solver.platform().edition(newest_edition);
    let mut linker = link::Linker::new(&program, edition);
    let mut parts = Vec::new();
    for krate in program.used() {
        let edits = [prune::removals(&program, krate), linker.edits(krate)?].concat();
        // A package with one binary is all solver. With several, its library is their toolbox.
        let package = &program.crates[krate].package;
        let is_solver =
            krate == BINARY || package.id == solver.package.id && package.binaries().count() == 1;
        let mut text = tidy::tidy(program.sources[&krate].text.edit(edits), is_solver)?;
        if krate != BINARY {
            let end = text.as_str().len();
            text =
                text.edit(vec![text::insert(0, linker.opening(krate)), text::insert(end, "}\n")]);
        }
        parts.push(Part { krate, text });
    }
    let (attributes, externs) = linker.hoisted();
    editions::reconcile(&program, &mut parts, (&attributes, &externs), edition)?;

    let mut text = Text::from(header::header(&program, solver, edition) + &attributes);
    let mut libraries = Text::from(externs);
    let binary = parts.remove(0).text;
    parts.into_iter().for_each(|part| libraries.push(part.text));
    let at = if program.binary_macros_would_leak() {
        after_inner_attributes(&binary)?
    } else {
        binary.as_str().len()
    };
    text.push(binary.edit(vec![text::insert(at, libraries)]));
    let packages = program.crates.into_iter().map(|krate| krate.package).collect();
    Ok(Bundle { text, edition, newest_edition, sources, packages })
}

fn after_inner_attributes(text: &Text) -> Result<usize> {
    let tokens = tokens::lex(text)?;
    let attributes = tokens.chunks_exact(3).take_while(|it| it[0].text == "#" && it[1].text == "!");
    Ok(attributes.last().map_or(0, |it| it[2].range.end))
}

impl Program {
    /// Parses the binary, and each library as soon as some parsed code has its name.
    fn load(crates: Vec<Crate>, read: &mut Vec<PathBuf>) -> Result<Program> {
        let foreign = Node { krate: CrateId::MAX, ..Node::default() };
        let (mut sources, mut nodes) = (BTreeMap::new(), vec![foreign]);
        let (mut words, mut next) = (BTreeSet::new(), Some(BINARY));
        while let Some(id) = next {
            let krate = &crates[id];
            let text = if krate.refusal().is_some() {
                Text::default()
            } else {
                expand::expand(krate, read)?
            };
            let tokens = tokens::lex(&text)?;
            tokens::walk(&tokens, |cursor| {
                words.extend(cursor.name());
                true
            });
            let root = collect::collect(&mut nodes, id, &text, &tokens)?;
            sources.insert(id, Source { text, tokens, root });
            let dependencies = sources.keys().flat_map(|&it| &crates[it].dependencies);
            next = dependencies
                .filter(|it| words.contains(it.0))
                .map(|it| *it.1)
                .find(|it| !sources.contains_key(it));
        }
        Ok(Program { crates, sources, nodes, names: Default::default(), is_live: Vec::new() })
    }

    fn root(&self, krate: CrateId) -> Id {
        self.sources[&krate].root
    }

    /// The text at `range` in the crate of `node`.
    fn code(&self, node: &Node, range: &Range<usize>) -> &str {
        &self.sources[&node.krate].text.as_str()[range.clone()]
    }

    /// The nodes of a crate that stay.
    fn live(&self, krate: CrateId) -> impl Iterator<Item = Id> {
        (self.root(krate)..self.nodes.len())
            .take_while(move |&id| self.nodes[id].krate == krate)
            .filter(|&id| self.is_live[id])
    }

    /// The libraries of which something stays.
    fn libraries(&self) -> impl Iterator<Item = CrateId> {
        self.sources
            .keys()
            .copied()
            .filter(|&krate| krate != BINARY && self.is_live[self.root(krate)])
    }

    /// The crates that go into the bundle, the binary first.
    fn used(&self) -> impl Iterator<Item = CrateId> {
        [BINARY].into_iter().chain(self.libraries())
    }

    /// Whether a library that came after the binary would get one of its macros by mistake.
    fn binary_macros_would_leak(&self) -> bool {
        let end = self.nodes[self.root(BINARY)].range.end;
        let leaking =
            self.live(BINARY).filter(|&id| self.textual_scope(id).is_some_and(|it| it.end == end));
        let leaking: Vec<&String> = leaking.map(|id| &self.nodes[id].name).collect();
        let mut code =
            self.libraries().flat_map(|krate| self.live(krate)).map(|id| &self.nodes[id]);
        code.any(|node| leaking.iter().any(|&name| node.mentions.bare.contains(name)))
    }
}
