//! The state of the collection, and the ways to add to it.

use crate::bundle::collect::config::Config;
use crate::bundle::collect::facts::{Fact, Meaning};
use crate::bundle::collect::node::{
    Call, Cut, Kind, Mentions, Node, NodeId, Position, RootReference,
};
use crate::bundle::collect::place::Place;
use crate::bundle::collect::provided_macros::ProvidedMacros;
use crate::bundle::collect::tree::Tree;
use crate::source::tokens::{CrateId, ExpansionId, PROGRAM, Span, Token, span_of};
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

/// The steps that all expansions together may take. Calls beyond that stay unexpanded.
const EXPANSION_BUDGET: usize = 20_000_000;

/// Adds to the tree at one place. It only borrows the tree, since the resolver reads that between
/// two steps.
pub struct Collector<'c, 'a> {
    pub tree: &'c mut Tree<'a>,
    pub progress: &'c mut Progress,
    pub context: Context,
}

pub struct Progress {
    /// The tokens whose node has been added, but which have not been read.
    pub(super) work: VecDeque<(Context, Rc<[Token]>, Contents)>,
    /// The calls whose macros the resolver has not looked for yet.
    pub new_calls: Vec<Context>,
    pub expansions: usize,
    pub(super) budget: usize,
    /// The dependencies that some code names.
    pub(super) named_crates: BTreeSet<CrateId>,
    pub(super) provided_macros: ProvidedMacros,
}

/// What a list of queued tokens holds.
#[derive(Clone, Copy)]
pub enum Contents {
    /// Inner attributes, and then items.
    Module,
    List(Position),
    /// Tokens among which no item starts, except within braces.
    Code,
}

impl Progress {
    pub fn new() -> Progress {
        Progress {
            work: VecDeque::new(),
            new_calls: Vec::new(),
            expansions: 0,
            budget: EXPANSION_BUDGET,
            named_crates: [PROGRAM].into(),
            provided_macros: ProvidedMacros::default(),
        }
    }
}

/// Where some tokens stand.
#[derive(Clone)]
pub struct Context {
    /// The node that they belong to.
    pub node: NodeId,
    pub place: Rc<Place>,
    pub origin: Origin,
    /// How many macro calls they are within.
    pub depth: usize,
}

/// Where tokens were written, which decides whether the items among them can be taken out.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// In a file, outside any macro.
    File,
    /// In the definition of the macro `of`, or in the arguments of the call that was expanded.
    Expansion { expansion: ExpansionId, of: NodeId },
    /// In the arguments of a call that is not expanded.
    Arguments,
}

impl<'a> Collector<'_, 'a> {
    pub fn at(&mut self, context: Context) -> Collector<'_, 'a> {
        Collector { tree: self.tree, progress: self.progress, context }
    }

    /// A collector for the contents of a child.
    pub fn within(&mut self, node: NodeId) -> Collector<'_, 'a> {
        self.at(Context { node, ..self.context.clone() })
    }

    pub fn mentions(&mut self) -> &mut Mentions {
        &mut self.node().mentions
    }

    /// A node of the current crate, which is not in the tree yet.
    pub fn new_node(&self, kind: Kind, span: Span) -> Node {
        Node::new(self.krate(), kind, span)
    }

    pub fn krate(&self) -> CrateId {
        self.tree.nodes[self.context.node].krate
    }

    pub fn config(&self) -> &Config<'_> {
        &self.tree.crates[&self.krate()].config
    }

    pub fn node(&mut self) -> &mut Node {
        &mut self.tree.nodes[self.context.node]
    }

    pub fn record(&mut self, span: Span, meaning: Meaning) {
        self.node().facts.push(Fact { span, meaning });
    }

    pub fn warn(&mut self, span: Span, what: impl Into<String>) {
        self.node().warnings.push((span, what.into()));
    }

    /// Adds a child to the node of `context`.
    pub fn add(&mut self, mut node: Node) -> NodeId {
        let id = self.tree.nodes.next_id();
        node.parent = Some(self.context.node);
        self.node().children.push(id);
        if node.definition().is_some() {
            self.tree.macros.entry(node.name.clone()).or_default().push(id);
        }
        self.tree.nodes.push(node)
    }

    /// Notes a name, in case it is a dependency's. Only dependencies that are named get loaded.
    pub fn note_name(&mut self, name: &str) {
        let (graph, krate) = (self.tree.graph, self.krate());
        self.progress.named_crates.extend(graph.crates[krate].dependencies.get(name));
        // The macros of a provided crate matter only for pruning, and only libraries are pruned.
        if let Some(&provided) = graph.crates[krate].provided.get(name)
            && !graph.crates[PROGRAM].dependencies.is_empty()
        {
            self.progress.provided_macros.add(self.tree.sources.files, &graph.crates[provided]);
        }
    }

    /// The text to delete in order to remove these tokens. In a macro's definition there is one
    /// only if the tokens are a whole item there.
    pub fn cut(&self, tokens: &[Token]) -> Option<Cut> {
        let (span, first, last) = (span_of(tokens)?, tokens.first()?, tokens.last()?);
        match self.context.origin {
            Origin::File => Some(Cut { span, in_macro: None }),
            Origin::Expansion { expansion, of } => {
                let definition = self.tree.nodes[of].definition()?;
                let is_own = definition.body.made_by.is_none() && first.made_by == Some(expansion);
                (is_own && definition.has_whole_item(first.span, last.span))
                    .then_some(Cut { span, in_macro: Some(of) })
            }
            Origin::Arguments => None,
        }
    }

    pub fn read_later(&mut self, tokens: impl Into<Rc<[Token]>>, contents: Contents) {
        self.progress.work.push_back((self.context.clone(), tokens.into(), contents));
    }

    /// Queues the current node, which is a call, for the resolver to find its macro.
    pub fn expand_later(&mut self) {
        self.progress.new_calls.push(self.context.clone());
    }

    /// Queues the arguments of the call as ordinary code, which is how std's macros use them.
    pub fn read_arguments(&mut self) {
        let arguments = self.call().arguments().clone();
        let inside = Context {
            origin: Origin::Arguments,
            depth: self.context.depth + 1,
            ..self.context.clone()
        };
        self.at(inside).read_later(arguments.inner(), Contents::List(Position::Code));
    }

    pub fn call(&mut self) -> &mut Call {
        match &mut self.node().kind {
            Kind::Call(call) => call,
            _ => unreachable!("only calls wait to be expanded"),
        }
    }

    /// Notes the start of a path, if its meaning depends on where the root of the crate is.
    pub fn note_root_reference(&mut self, path: &[Token], may_continue_type: bool) {
        let reference = match path {
            [keyword, ..] if keyword.is("crate") => RootReference::Crate(keyword.span),
            [colons, name, ..] if colons.is("::") => {
                RootReference::Global { colons: colons.span, name: name.clone(), may_continue_type }
            }
            _ => return,
        };
        self.node().mentions.root_references.push(reference);
    }
}
