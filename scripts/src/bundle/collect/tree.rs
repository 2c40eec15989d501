//! The tree of all items, and ways to move in it.

use crate::bundle::collect::config::{Allowance, Config};
use crate::bundle::collect::node::{Kind, Node, NodeId};
use crate::bundle::collect::sources::Sources;
use crate::cargo::graph::Graph;
use crate::ids::List;
use crate::judges::Edition;
use crate::source::cfg::Cfg;
use crate::source::files::Files;
use crate::source::tokens::{CrateId, FileId, Name, PROGRAM, Span};
use std::collections::{BTreeMap, HashMap};

/// Every item of a program and of the crates that it names, with all macro calls expanded.
pub struct Tree<'a> {
    pub graph: &'a Graph<'a>,
    pub allowance: Allowance,
    pub sources: Sources<'a>,
    pub nodes: List<NodeId, Node>,
    pub crates: BTreeMap<CrateId, LoadedCrate<'a>>,
    /// For each name, every `macro_rules!` that has it.
    pub(super) macros: HashMap<Name, Vec<NodeId>>,
}

pub struct LoadedCrate<'a> {
    pub root: NodeId,
    pub config: Config<'a>,
    /// Its attributes that work only at the root of the bundle.
    pub root_attributes: Vec<String>,
}

impl<'a> Tree<'a> {
    /// A tree that holds only the node for all that is foreign.
    pub fn new(graph: &'a Graph, files: &'a dyn Files, allowance: Allowance) -> Tree<'a> {
        Tree {
            graph,
            allowance,
            sources: Sources::new(files),
            nodes: List::from_iter([Node::new(PROGRAM, Kind::Foreign, Span::NONE)]),
            crates: BTreeMap::new(),
            macros: HashMap::new(),
        }
    }

    /// Every `macro_rules!` of this name in the crates that have been loaded.
    pub fn macros_named(&self, name: &Name) -> impl Iterator<Item = NodeId> {
        self.macros.get(name).into_iter().flatten().copied()
    }

    /// The nodes from the root down to this one. Addresses sort in the order of the text.
    pub fn address(&self, id: NodeId) -> Vec<NodeId> {
        let mut address: Vec<_> = self.ancestors(id).collect();
        address.reverse();
        address
    }

    pub fn root(&self, krate: CrateId) -> NodeId {
        self.crates[&krate].root
    }

    pub fn edition(&self, id: NodeId) -> Edition {
        self.graph.crates[self.nodes[id].krate].target.edition
    }

    pub fn crate_of_file(&self, file: FileId) -> Option<CrateId> {
        self.nodes.values().find(|node| node.file() == Some(file)).map(|node| node.krate)
    }

    /// Whether a crate is the user's work on this problem, and so keeps its docs and comments.
    pub fn is_solver(&self, krate: CrateId) -> bool {
        let program = self.graph.program;
        krate == PROGRAM
            || self.graph.crates[krate].package.id == program.package.id
                && program.has_own_library()
    }

    pub fn is_in_proc_macro(&self, id: NodeId) -> bool {
        self.graph.crates[self.nodes[id].krate].target.is("proc-macro")
    }

    /// A node and those around it, from the inside out.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.nodes[id].parent)
    }

    /// The scopes in which the code of a node looks for names: blocks, and last one module.
    pub fn scopes(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut has_ended = false;
        let scopes = self.ancestors(id).filter(|&id| self.nodes[id].is_scope());
        scopes.take_while(move |&id| {
            !std::mem::replace(&mut has_ended, self.nodes[id].module().is_some())
        })
    }

    /// The module in which the code of a node stands. For a module that is itself.
    pub fn module(&self, id: NodeId) -> NodeId {
        self.scopes(id).last().unwrap_or(id)
    }

    /// The module or the block in which a node is declared.
    pub fn holder(&self, id: NodeId) -> Option<NodeId> {
        self.scopes(self.nodes[id].parent?).next()
    }

    /// If a macro has made the node: the text of the call in a file that led to that.
    pub fn outermost_call(&self, id: NodeId) -> Option<Span> {
        let above = self.ancestors(id).skip(1).map(|above| &self.nodes[above]);
        let calls =
            above.take_while(|node| node.call().is_some_and(|call| !call.macros.is_empty()));
        calls.last()?.cut.filter(|cut| cut.in_macro.is_none()).map(|cut| cut.span)
    }

    /// The impl or trait that some code is in.
    pub fn container(&self, id: NodeId) -> Option<NodeId> {
        self.ancestors(id).find(|&id| matches!(self.nodes[id].kind, Kind::Impl(_) | Kind::Trait))
    }

    /// The members of an impl or a trait, those that macros make included.
    pub fn members(&self, container: NodeId) -> Vec<NodeId> {
        let mut members = Vec::new();
        for &child in &self.nodes[container].children {
            match self.nodes[child].kind {
                Kind::Member(_) => members.push(child),
                Kind::Call(_) | Kind::Arm => members.extend(self.members(child)),
                _ => {}
            }
        }
        members
    }

    /// The cfg predicates under which a node exists within its crate.
    pub fn conditions(&self, id: NodeId) -> impl Iterator<Item = &Cfg> {
        self.ancestors(id).flat_map(|id| &self.nodes[id].conditions)
    }

    /// Whether a node may be missing from its scope on some judge.
    pub fn is_conditional(&self, id: NodeId) -> bool {
        let holder = if self.nodes[id].is_exported_macro() { None } else { self.holder(id) };
        let has_alternatives = |node: &Node| node.call().is_some_and(|call| call.macros.len() > 1);
        let mut own = self
            .ancestors(id)
            .take_while(|&above| Some(above) != holder)
            .map(|above| &self.nodes[above]);
        own.any(|node| !node.conditions.is_empty() || has_alternatives(node))
    }
}
