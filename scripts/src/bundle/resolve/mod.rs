//! What a path may mean. Where cfgs or std leave that open, the answer holds every candidate.

mod names;

mod macro_names;

pub use names::{Found, Index, is_std_crate};

use crate::bundle::collect::node::FOREIGN;
use crate::bundle::collect::tree::Tree;
use crate::bundle::collect::{self, Collector, Context, Progress};
use crate::error::Result;

/// Loads crates, expands calls and resolves imports in turns, since each may need the others.
pub fn resolve(tree: Tree) -> Result<Index> {
    let mut turns = Turns { index: Index::new(tree), progress: Progress::new() };
    let mut waiting = Vec::new();
    loop {
        turns.collect(collect::load_named_crates)?;
        turns.index.resolve_imports();
        waiting.extend(turns.take_new_calls());
        if waiting.is_empty() {
            turns.index.finish_imports();
            return Ok(turns.index);
        }
        let expansions = turns.progress.expansions;
        waiting = turns.expand_calls(waiting)?;
        if turns.progress.expansions == expansions {
            // Nothing more will be learnt about these, so they are std's.
            for call in std::mem::take(&mut waiting) {
                turns.collect(|collector| collect::foreign_call(collector, &call))?;
            }
        }
    }
}

struct Turns<'a> {
    index: Index<'a>,
    progress: Progress,
}

impl Turns<'_> {
    /// Lets the collector take a step, and makes the new nodes known by their names.
    fn collect(&mut self, step: impl FnOnce(&mut Collector) -> Result) -> Result {
        let first_new = self.index.nodes.next_id();
        let mut collector = Collector { tree: &mut self.index.tree, progress: &mut self.progress };
        step(&mut collector)?;
        collect::finish_work(&mut collector)?;
        self.index.bind_nodes_from(first_new);
        Ok(())
    }

    /// The calls come in the order of the text, since one may define the macro of the next.
    fn take_new_calls(&mut self) -> Vec<Context> {
        let mut calls = std::mem::take(&mut self.progress.new_calls);
        if calls.len() > 1 {
            calls.sort_by_cached_key(|call| self.index.address(call.node));
        }
        calls
    }

    /// Expands the calls whose macros are known, and the calls that those make. Returns the others.
    fn expand_calls(&mut self, mut calls: Vec<Context>) -> Result<Vec<Context>> {
        let mut unknown = Vec::new();
        calls.reverse();
        while let Some(context) = calls.pop() {
            let Some(call) = self.index.nodes[context.node].call() else { continue };
            let mut macros = self.index.resolve_macro(context.node, &call.path).items;
            let may_be_foreign = macros.contains(&FOREIGN);
            macros.retain(|&id| self.index.nodes[id].definition().is_some());
            if macros.is_empty() {
                unknown.push(context);
                continue;
            }
            self.collect(|collector| {
                macros.iter().for_each(|&of| collect::expand(collector, &context, of));
                if may_be_foreign {
                    collector.read_arguments(&context);
                }
                Ok(())
            })?;
            self.index.open_scope_if_opaque(context.node);
            calls.extend(self.take_new_calls().into_iter().rev());
        }
        Ok(unknown)
    }
}
