//! Finds which nodes must stay.
//!
//! # Why it is sound
//!
//! A removal that breaks the build is caught, since every bundle is compiled, though only under
//! this machine's cfgs. The danger is one that still compiles, and then means something else. Code
//! can depend on an item in five ways.
//!
//! 1. **It names the item.** Every path in live code keeps all that it may resolve to, and the
//!    imports on the way. That goes for a lone word too, wherever it stands: *a constant in a
//!    pattern* that was lost would turn into a binding, which matches everything.
//! 2. **It names a member, and types pick one.** We know no types, so a call keeps each member of a
//!    live type or trait that has that name and takes that many arguments. rustc picks by the name
//!    alone and rejects a wrong count, so the one that it picked is among those. The traits that
//!    have such a member stay in scope. A trait's member stays in all its impls or in none: *a lost
//!    override* would fall back to the default.
//! 3. **It uses an impl without a word**, by an operator, a coercion, a bound or the end of a
//!    scope: *a lost `Drop`* always compiles. So an impl stays as soon as its trait and its type
//!    do, wherever it stands, and if the trait is std's then so do all its members. rustc never
//!    infers the type that an impl is for, so live code must name that. But *it may infer their
//!    arguments*, from the only impl that fits, so those need not be named. They must be only where
//!    std's own impls fit as well: for `From`, and if std has both the trait and the type.
//! 4. **The item hides another.** An unused import may *hide a trait* that a glob brings, and so
//!    keep that trait's methods out of scope.
//! 5. **The linker uses it**, by an attribute such as `no_mangle`.
//!
//! Macro calls are expanded, so what they make takes part like any other item. Text in a definition
//! goes only if it is dead in every call that stays. Whatever is not understood stays: a call that
//! cannot be expanded keeps its macros whole, and everything that has the name of any of their
//! words.
//!
//! Each rule has an example at its function: the code that is `given`, what is already `live`, and
//! what `stays` because of that.

mod impls;
mod marker;
mod members;
mod refusals;
mod tables;
mod traits;

use crate::bundle::collect::node::{Node, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::resolve::Resolver;
use crate::error::Result;
use crate::ids::List;
use crate::source::tokens::PROGRAM;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Pruning {
    #[default]
    On,
    Off,
}

/// The nodes that stay.
pub struct Live {
    /// For each node that stays, the one that first needed it. The program's own need themselves.
    kept_by: List<NodeId, Option<NodeId>>,
    pub pruning: Pruning,
}

/// `helpers` are the nodes that code of the bundler's own needs.
pub fn prune(
    tree: &Tree,
    resolver: Resolver,
    pruning: Pruning,
    helpers: &[NodeId],
) -> Result<Live> {
    let is_wanted = |id, node: &Node| {
        // The solver stays as it was written.
        let is_written =
            node.krate == PROGRAM && node.cut.is_some_and(|cut| cut.in_macro.is_none());
        is_written || is_entry(node) || pruning == Pruning::Off || helpers.contains(&id)
    };
    let live = Live { kept_by: marker::mark(tree, resolver, is_wanted), pruning };
    refusals::check(tree, resolver, live.ids())?;
    Ok(live)
}

/// The nodes that may run. Unlike [`prune`], this leaves out the solver's own unused code.
pub fn reached_from_main(tree: &Tree, resolver: Resolver) -> Live {
    Live { kept_by: marker::mark(tree, resolver, |_, node| is_entry(node)), pruning: Pruning::On }
}

/// Whether a node is the program's root or its `main`, which a macro may have made.
fn is_entry(node: &Node) -> bool {
    node.krate == PROGRAM && (node.parent.is_none() || &*node.name == "main")
}

impl Live {
    pub fn contains(&self, id: NodeId) -> bool {
        self.kept_by[id].is_some()
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        self.kept_by.iter().filter(|(_, reason)| reason.is_some()).map(|(id, _)| id)
    }

    /// A node that stays, the one that needed it, and so on back to the program.
    pub fn reasons(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.kept_by[id].filter(|&reason| reason != id))
    }
}
