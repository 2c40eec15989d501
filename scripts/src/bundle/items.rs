//! The items of all crates as one tree, down to single imports and methods.

use super::crates::CrateId;
use super::mentions::{Mentions, Path};
use std::ops::Range;

/// A position in the list of nodes.
pub type Id = usize;

#[derive(Default)]
pub struct Node {
    pub krate: CrateId,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    pub range: Range<usize>,
    pub name: String,
    pub kind: Kind,
    pub visibility: Visibility,
    /// Its attributes: the name and range of each.
    pub attributes: Vec<(String, Range<usize>)>,
    /// What its own tokens mention, apart from those of its children.
    pub mentions: Mentions,
}

/// The first node stands for everything outside the bundle, such as the items of std.
pub const FOREIGN: Id = 0;

#[derive(Default)]
pub enum Kind {
    #[default]
    Foreign,
    /// `body` is where an item can go first.
    Module {
        body: usize,
    },
    /// A function, constant or static.
    Value,
    /// A struct, enum or union.
    Type,
    Alias,
    Trait,
    /// `head` is the path of the type, unless it is a parameter or has none.
    Impl {
        of_trait: Option<Path>,
        head: Option<Path>,
    },
    /// An item of a trait or an impl. One without a name stays whenever they do.
    Member,
    /// A `use`, or a list in braces within one.
    Imports,
    Import(Import),
    Macro {
        name: Range<usize>,
    },
    /// A macro call or an `extern` block, whose items are known only from its tokens.
    Opaque,
}

pub struct Import {
    pub path: Path,
    /// Any `::` before the path.
    pub colons: Option<Range<usize>>,
    /// Its first segment, or all of `extern crate name`.
    pub head: Range<usize>,
    /// Where ` as name` would go, unless it has one.
    pub unnamed_end: Option<usize>,
    pub is_extern_crate: bool,
}

/// The name of an import that ends in `*`.
pub const GLOB: &str = "*";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Visibility {
    #[default]
    Private,
    Restricted,
    Public,
}

impl Node {
    pub fn attribute(&self, name: &str) -> Option<Range<usize>> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| it.1.clone())
    }

    pub fn import(&self) -> Option<&Import> {
        if let Kind::Import(import) = &self.kind { Some(import) } else { None }
    }

    pub fn is_extern_crate(&self) -> bool {
        self.import().is_some_and(|import| import.is_extern_crate)
    }

    pub fn is_module(&self) -> bool {
        matches!(self.kind, Kind::Module { .. })
    }

    pub fn is_macro(&self) -> bool {
        matches!(self.kind, Kind::Macro { .. })
    }

    pub fn is_exported_macro(&self) -> bool {
        self.is_macro() && self.attribute("macro_export").is_some()
    }
}

/// The innermost node under `root` that holds the offset.
pub fn node_at(nodes: &[Node], root: Id, offset: usize) -> Id {
    let children = &nodes[root].children;
    match children[..children.partition_point(|&child| nodes[child].range.start <= offset)] {
        [.., child] if nodes[child].range.contains(&offset) => node_at(nodes, child, offset),
        _ => root,
    }
}
