//! The names that the tool knows in textcore. Its module `hooks` says what each is for.

use crate::bundle::collect::node::{FOREIGN, Namespace, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::bundle::resolve::{Found, Resolver};
use crate::bundle::syntax::paths::{Path, Start};
use crate::source::tokens::CrateId;

/// The public call that starts the buffering. It alone stands outside the module.
pub const BUFFERED: &str = "buffered";

pub const MODULE: &str = "hooks";

pub const PRINT_FORMATTED: &str = "print_formatted";

/// The macros of std that the module has too.
pub const PRINTERS: [&str; 2] = ["print", "println"];

/// The functions of std that the module has too, by the same paths.
pub const EXIT: &str = "std::process::exit";
pub const STDOUT: &str = "std::io::stdout";

/// The one call in textcore that lets output wait, and what a build for debugging has in its place.
pub const WAITING: &str = "set_limit(CHUNK)";
pub const NOT_WAITING: &str = "set_limit(1)";
pub const WAITING_FILE: &str = "src/standard.rs";

const MARKER: &str = "TEXTCORE_HOOKS";

/// Something that a program may do with textcore.
#[derive(Clone, Copy)]
pub enum Sign {
    Streams,
    Printing,
    DeepStack,
}

/// The module `hooks` of one copy of textcore.
#[derive(Clone, Copy)]
pub struct Hooks<'a> {
    pub krate: CrateId,
    tree: &'a Tree<'a>,
    resolver: Resolver<'a>,
}

impl<'a> Hooks<'a> {
    /// Returns `None` if the crate is no textcore, or one that is too old.
    pub fn of(tree: &'a Tree, resolver: Resolver<'a>, krate: CrateId) -> Option<Hooks<'a>> {
        let hooks = Hooks { krate, tree, resolver };
        // A crate that only imports textcore's module is no copy.
        let markers = hooks.find(MARKER, Namespace::Value).items;
        markers
            .iter()
            .any(|&marker| tree.nodes[marker].krate == krate && marker != FOREIGN)
            .then_some(hooks)
    }

    /// Whether the code that the program has `reached` does this.
    pub fn shows(&self, sign: Sign, reached: &Live) -> bool {
        let module = match sign {
            Sign::Streams => "signs::streams",
            Sign::Printing => "signs::printing",
            Sign::DeepStack => "signs::deep_stack",
        };
        let modules = self.find(module, Namespace::Type).items;
        let scopes = modules.into_iter().filter_map(|module| self.resolver.scope(module));
        let imports = scopes.flat_map(|scope| scope.bindings.values().flatten());
        let mut items = imports.flat_map(|import| self.resolver.meanings(import, Namespace::Value));
        items.any(|&item| reached.contains(item))
    }

    /// Whether the program starts the buffering by itself.
    pub fn is_buffered_by_hand(&self, reached: &Live) -> bool {
        let function = self.find(BUFFERED, Namespace::Value).items;
        reached.ids().filter(|&id| self.tree.nodes[id].krate != self.krate).any(|id| {
            let mut paths = self.tree.nodes[id].paths().filter(|path| path.last() == BUFFERED);
            paths.any(|path| self.resolver.resolve(id, path, Namespace::Value).items == function)
        })
    }

    /// The nodes that must stay so that a bundle can name a hook. The modules that stand in for
    /// std's also need their globs, which bring all else that std has there.
    pub fn needed_for(&self, path: &str) -> Vec<NodeId> {
        let found = [Namespace::Value, Namespace::Macro].map(|space| self.find(path, space));
        let mut nodes =
            Vec::from_iter(found.into_iter().flat_map(|it| [it.items, it.route]).flatten());
        let scopes = nodes.iter().filter_map(|&id| self.resolver.scope(id));
        nodes.extend(Vec::from_iter(scopes.flat_map(|scope| &scope.globs)));
        nodes
    }

    fn find(&self, path: &str, namespace: Namespace) -> Found {
        let module = (path != BUFFERED).then_some(MODULE);
        let segments = module.into_iter().chain(path.split("::")).map(Into::into).collect();
        let path = Path { start: Start::Crate(self.krate), segments };
        self.resolver.resolve(self.tree.root(self.krate), &path, namespace)
    }
}
