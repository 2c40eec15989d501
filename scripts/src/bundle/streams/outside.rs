//! Follows a path through imports and globs to what it may mean outside the bundle.
//!
//! ```text
//! given: use std::process::{self as p};
//! path:  p::exit
//! means: std::process::exit, by way of that import
//! ```

use crate::bundle::collect::node::{FOREIGN, ImportForm, Namespace, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::resolve::{Resolver, is_std_crate};
use crate::bundle::syntax::paths::{Path, Start};
use crate::judges::Edition;
use crate::source::tokens::Name;
use std::collections::HashMap;

/// An item of std, or of a crate that the judge has. Through a glob it need not exist.
#[derive(Clone)]
pub struct Outside {
    /// From the name of the crate on.
    pub segments: Vec<Name>,
    /// The import that names the crate, unless the path itself does.
    pub import: Option<NodeId>,
}

pub struct Follower<'a> {
    tree: &'a Tree<'a>,
    resolver: Resolver<'a>,
    /// What each import has been found to mean. That is nothing while it is being followed.
    imports: HashMap<NodeId, Vec<Outside>>,
}

impl<'a> Follower<'a> {
    pub fn new(tree: &'a Tree, resolver: Resolver<'a>) -> Follower<'a> {
        Follower { tree, resolver, imports: HashMap::new() }
    }

    /// What `path` may mean where `from` stands, in these namespaces.
    pub fn path(&mut self, from: NodeId, path: &Path, spaces: &[Namespace]) -> Vec<Outside> {
        let (tree, mut meanings) = (self.tree, Vec::new());
        for (at, name) in path.segments.iter().enumerate() {
            let start = Path { start: path.start, segments: path.segments[..=at].into() };
            let is_last = at + 1 == path.segments.len();
            let spaces = if is_last { spaces } else { &[Namespace::Type] };
            let mut is_module = false;
            for &namespace in spaces {
                let found = self.resolver.resolve(from, &start, namespace);
                let is_crate =
                    at == 0 && found.items.contains(&FOREIGN) && self.is_crate(from, name);
                if is_crate {
                    meanings.push(Outside { segments: path.segments.clone(), import: None });
                }
                for &step in found.route.iter().filter(|_| !is_crate) {
                    let rest = match tree.nodes[step].import() {
                        Some(import) if import.form == ImportForm::Glob => &path.segments[at..],
                        Some(_) if tree.nodes[step].name == *name => &path.segments[at + 1..],
                        _ => continue,
                    };
                    let extended = |mut it: Outside| {
                        it.segments.extend_from_slice(rest);
                        it
                    };
                    meanings.extend(self.import(step).into_iter().map(extended));
                }
                is_module |= found.items.iter().any(|&item| tree.nodes[item].module().is_some());
            }
            if !is_module {
                break;
            }
        }
        meanings
    }

    pub fn import(&mut self, id: NodeId) -> Vec<Outside> {
        if let Some(known) = self.imports.get(&id) {
            return known.clone();
        }
        let Some(import) = self.tree.nodes[id].import() else { return Vec::new() };
        self.imports.insert(id, Vec::new());
        let mut path = import.path.clone();
        // In Rust 2015, an import starts from the root.
        if self.tree.edition(id) == Edition::E2015 && path.start == Start::Relative {
            path.start = Start::Global;
        }
        let mut meanings = self.path(id, &path, &Namespace::ALL);
        for meaning in &mut meanings {
            meaning.import.get_or_insert(id);
        }
        self.imports.insert(id, meanings.clone());
        meanings
    }

    fn is_crate(&self, from: NodeId, name: &str) -> bool {
        let krate = &self.tree.graph.crates[self.tree.nodes[from].krate];
        is_std_crate(name) || krate.provided.contains_key(name)
    }
}
