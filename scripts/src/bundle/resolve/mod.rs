//! What a path may mean. Where cfgs or std leave that open, the answer holds every candidate.
//!
//! ```text
//! kit:  mod math { pub struct Ratio; }  pub use math::*;
//! app:  fn main() { kit::Ratio::new(); }
//! ```
//!
//! The path `kit::Ratio::new` is followed one segment at a time:
//!
//! | Segment | Where it is looked for | What that adds to the [`Found`] |
//! |---|---|---|
//! | `kit` | In the scopes around `main`, and then among the crates | `by_prelude`: the root of `kit` |
//! | `Ratio` | Among the names of that root, and then through its globs | `route`: the root, and `use math::*` |
//! | `new` | Nowhere, since only types tell which member is meant | `route`: `Ratio`; `owners`: `Ratio`, with one segment left |
//!
//! For `kit::Ratio` alone, `items` would hold the struct. The pruner keeps the items and the route.

mod names;

mod resolver;

mod macro_names;

pub use names::Names;
pub use resolver::{Found, Resolver, is_std_crate};

use crate::bundle::collect::node::{FOREIGN, Namespace};
use crate::bundle::collect::tree::Tree;
use crate::bundle::collect::{self, BRING_CODE, Collector, Context, Progress};
use crate::error::Result;

/// Fills the tree, and returns its names. It loads crates, expands calls and resolves imports in
/// turns, since each may need the others.
pub fn resolve(tree: &mut Tree) -> Result<Names> {
    let mut turns = Turns { tree, names: Names::default(), progress: Progress::new() };
    let mut waiting = Vec::new();
    loop {
        turns.collect(collect::load_named_crates)?;
        turns.resolve_imports();
        waiting.extend(turns.take_new_calls());
        if waiting.is_empty() {
            turns.finish_imports();
            return Ok(turns.names);
        }
        let expansions = turns.progress.expansions;
        waiting = turns.expand_calls(waiting)?;
        if turns.progress.expansions == expansions {
            waiting = turns.collect_foreign_calls(waiting)?;
        }
    }
}

/// The state that loading, expanding and resolving share while they take turns.
struct Turns<'t, 'a> {
    tree: &'t mut Tree<'a>,
    names: Names,
    progress: Progress,
}

impl Turns<'_, '_> {
    fn resolver(&self) -> Resolver<'_> {
        Resolver::new(self.tree, &self.names)
    }

    /// Lets the collector take a step, and makes the new nodes known by their names.
    fn collect(&mut self, step: impl FnOnce(&mut Tree, &mut Progress) -> Result) -> Result {
        let first_new = self.tree.nodes.next_id();
        step(self.tree, &mut self.progress)?;
        collect::finish_work(self.tree, &mut self.progress)?;
        for id in self.tree.nodes.ids_from(first_new) {
            self.names.bind(self.tree, id);
        }
        Ok(())
    }

    /// The same for a step that reads one call.
    fn collect_call(
        &mut self,
        call: Context,
        step: impl FnOnce(&mut Collector) -> Result,
    ) -> Result {
        let node = call.node;
        self.collect(|tree, progress| step(&mut Collector { tree, progress, context: call }))?;
        self.names.open_scope_if_opaque(self.tree, node);
        Ok(())
    }

    /// Imports may depend on each other in any order, so this repeats until none gets a new target.
    fn resolve_imports(&mut self) {
        while std::mem::take(&mut self.names.is_stale) {
            for id in self.names.imports.clone() {
                for namespace in Namespace::ALL {
                    for item in self.resolver().resolve_import(id, namespace).items {
                        self.names.add_target(id, namespace, item);
                    }
                }
            }
        }
    }

    /// An import that still has no target must come from std or from a provided crate.
    fn finish_imports(&mut self) {
        for id in self.names.imports.clone() {
            if !self.names.targets.contains_key(&id) {
                for namespace in Namespace::ALL {
                    self.names.add_target(id, namespace, FOREIGN);
                }
            }
        }
        self.resolve_imports();
    }

    /// The calls come in the order of the text, since one may define the macro of the next.
    fn take_new_calls(&mut self) -> Vec<Context> {
        let mut calls = std::mem::take(&mut self.progress.new_calls);
        if calls.len() > 1 {
            calls.sort_by_cached_key(|call| self.tree.address(call.node));
        }
        calls
    }

    /// No macro of ours fits these calls, so theirs belong to std or to a provided crate. But an
    /// `include!` among them may yet define one. Then the others wait, and are returned.
    fn collect_foreign_calls(&mut self, calls: Vec<Context>) -> Result<Vec<Context>> {
        let named = |call: Context| (self.resolver().foreign_macro_name(call.node), call);
        let (mut now, mut later): (Vec<_>, _) =
            calls.into_iter().map(named).partition(|(name, _)| BRING_CODE.contains(&&**name));
        if now.is_empty() {
            now = std::mem::take(&mut later);
        }
        for (name, call) in now {
            self.collect_call(call, |collector| collect::foreign_call(collector, name))?;
        }
        Ok(later.into_iter().map(|(_, call)| call).collect())
    }

    /// Expands the calls whose macros are known, and the calls that those make. Returns the others.
    fn expand_calls(&mut self, mut calls: Vec<Context>) -> Result<Vec<Context>> {
        let mut unknown = Vec::new();
        calls.reverse();
        while let Some(context) = calls.pop() {
            let Some(call) = self.tree.nodes[context.node].call() else { continue };
            let mut macros = self.resolver().resolve_macro(context.node, &call.path).items;
            let may_be_foreign = macros.contains(&FOREIGN);
            macros.retain(|&id| self.tree.nodes[id].definition().is_some());
            if macros.is_empty() {
                unknown.push(context);
                continue;
            }
            self.collect_call(context, |collector| {
                for &of in &macros {
                    collect::expand(collector, of);
                }
                if may_be_foreign {
                    collector.read_arguments();
                }
                Ok(())
            })?;
            calls.extend(self.take_new_calls().into_iter().rev());
        }
        Ok(unknown)
    }
}
