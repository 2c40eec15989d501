//! Loads crates, expands calls and resolves imports in turns, since each may need the others.

use crate::bundle::index::names::Names;
use crate::bundle::index::node::{Id, Kind, Module, ModuleFile, Node, Patch, Site, Visibility};
use crate::bundle::index::tree::{Index, LoadedCrate};
use crate::bundle::load::config::Config;
use crate::bundle::load::place::Place;
use crate::bundle::load::sources::Sources;
use crate::cargo::graph::{CrateId, Graph, PROGRAM};
use crate::error::Result;
use crate::source::tokens::{Span, Token, each_list, symbol_at};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// The steps that all expansions together may take. Calls beyond that stay unexpanded.
const EXPANSION_BUDGET: usize = 20_000_000;

pub struct Builder<'a> {
    pub index: Index<'a>,
    /// The calls that have been found but not looked at, in the order of the text.
    pub new_calls: Vec<Context>,
    pub expansions: usize,
    pub budget: usize,
    /// The dependencies that some code names.
    named_crates: BTreeSet<CrateId>,
}

/// Where some tokens stand.
#[derive(Clone)]
pub struct Context {
    /// The node that they belong to.
    pub node: Id,
    pub place: Rc<Place>,
    pub origin: Origin,
    /// How many macro calls they are within.
    pub depth: usize,
}

/// Where tokens were written, which decides whether the items among them can be taken out.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// Right where they stand.
    File,
    /// In the definition of this macro, or in the call that has this expansion.
    Expansion { number: usize, of: Id },
    /// In a call that is not expanded.
    Arguments,
}

impl Context {
    pub fn within(&self, node: Id) -> Context {
        Context { node, ..self.clone() }
    }
}

pub fn build<'a>(graph: &'a Graph) -> Result<Index<'a>> {
    let nodes = vec![Node::new(PROGRAM, Kind::Foreign, Span { file: 0, start: 0, end: 0 })];
    let index = Index {
        graph,
        sources: Sources::default(),
        nodes,
        crates: BTreeMap::new(),
        names: Names::default(),
    };
    let mut builder = Builder {
        index,
        new_calls: Vec::new(),
        expansions: 0,
        budget: EXPANSION_BUDGET,
        named_crates: [PROGRAM].into(),
    };
    let mut waiting = Vec::new();
    loop {
        builder.load_named_crates()?;
        builder.index.resolve_imports();
        waiting.append(&mut builder.new_calls);
        if waiting.is_empty() {
            builder.index.finish_imports();
            return Ok(builder.index);
        }
        let expansions = builder.expansions;
        waiting = builder.expand_calls(waiting)?;
        if builder.expansions == expansions {
            // Nothing more will be learnt about these, so they are std's.
            for context in std::mem::take(&mut waiting) {
                builder.foreign_call(&context)?;
            }
        }
    }
}

impl Builder<'_> {
    pub fn krate(&self, context: &Context) -> CrateId {
        self.index.nodes[context.node].krate
    }

    pub fn config(&self, context: &Context) -> &Config<'_> {
        &self.index.crates[&self.krate(context)].config
    }

    pub fn node(&mut self, context: &Context) -> &mut Node {
        &mut self.index.nodes[context.node]
    }

    pub fn patch(&mut self, context: &Context, span: Span, text: impl Into<String>) {
        self.node(context).patches.push(Patch { span, text: text.into() });
    }

    /// Adds a child to the node of `context`.
    pub fn add(&mut self, context: &Context, mut node: Node) -> Id {
        let id = self.index.nodes.len();
        node.parent = Some(context.node);
        self.node(context).children.push(id);
        self.index.nodes.push(node);
        self.index.bind(id);
        id
    }

    /// Notes a name that may be that of a dependency. Others are never read.
    pub fn note_name(&mut self, context: &Context, name: &str) {
        self.named_crates
            .extend(self.index.graph.crates[self.krate(context)].dependencies.get(name));
    }

    /// The text that holds just these tokens, if it can be taken out without harm to a macro.
    pub fn site(&self, context: &Context, tokens: &[Token]) -> Option<Site> {
        let (first, last) = (tokens.first()?, tokens.last()?);
        let span = first.span.to(last.span);
        match context.origin {
            Origin::File => Some(Site { span, in_macro: None }),
            Origin::Expansion { number, of } => {
                let definition = self.index.nodes[of].definition()?;
                let is_own = definition.body.made_by.is_none()
                    && [first, last].iter().all(|token| token.made_by == Some(number));
                (is_own && definition.has_whole_item(first.span, last.span))
                    .then_some(Site { span, in_macro: Some(of) })
            }
            Origin::Arguments => None,
        }
    }

    fn load_named_crates(&mut self) -> Result {
        while let Some(&krate) =
            self.named_crates.iter().find(|krate| !self.index.crates.contains_key(krate))
        {
            self.load_crate(krate)?;
        }
        Ok(())
    }

    fn load_crate(&mut self, id: CrateId) -> Result {
        let graph = self.index.graph;
        let (krate, root) = (&graph.crates[id], self.index.nodes.len());
        let is_proc_macro = krate.target.is("proc-macro");
        let script = if is_proc_macro { Default::default() } else { graph.build_script(id)? };
        let (file, tokens) = self.index.sources.read(&krate.target.src_path)?;

        let start = self.index.sources.whole(file).empty_at(0);
        let module = Module {
            start,
            leaks_macros: false,
            file: Some(ModuleFile { file, declaration: None, guard: None }),
        };
        self.index.nodes.push(Node {
            name: krate.target.crate_name().into(),
            ..Node::new(id, Kind::Module(module), start)
        });
        self.index.crates.insert(
            id,
            LoadedCrate { root, config: Config { krate, script }, root_attributes: Vec::new() },
        );
        self.index.names.is_stale = true;
        let place = Rc::new(Place::crate_root(&krate.target.src_path, krate.target.crate_name()));
        let context = Context { node: root, place, origin: Origin::File, depth: 0 };
        if is_proc_macro {
            self.add_proc_macros(&context, &tokens)
        } else {
            self.module_body(&context, &tokens)?
        }
        Ok(())
    }

    /// Of a proc-macro crate only the names matter, to tell whether a program uses any.
    fn add_proc_macros(&mut self, context: &Context, tokens: &[Token]) {
        each_list(tokens, &mut |list| {
            for (at, attribute) in list.iter().enumerate().filter(|(_, token)| token.is("[")) {
                let name = match symbol_at(attribute.inner(), 0) {
                    "proc_macro_derive" => {
                        attribute.inner().get(1).and_then(|list| list.inner().first())
                    }
                    "proc_macro" | "proc_macro_attribute" => {
                        list[at..].iter().skip_while(|token| !token.is("fn")).nth(1)
                    }
                    _ => None,
                };
                if let Some(name) = name {
                    let node = Node::new(self.krate(context), Kind::ProcMacro, name.span);
                    self.add(
                        context,
                        Node { name: name.text.clone(), visibility: Visibility::Public, ..node },
                    );
                }
            }
        });
    }
}
