//! Expands macro calls into nodes.

use crate::bundle::collect::collector::{Collector, Contents, Context, Origin};
use crate::bundle::collect::node::{Access, Id, Position};
use crate::source::tokens::{Name, each_list};
use std::collections::HashSet;

/// Four times what rustc allows unless a crate asks for more.
const DEEPEST: usize = 512;

/// Leaves what a call comes to by the macro `of` to be read as its children.
pub fn expand(collector: &mut Collector, context: &Context, of: Id) {
    collector.progress.expansions += 1;
    let number = collector.progress.expansions;
    collector.call(context).macros.push(of);
    let arguments = collector.call(context).arguments().clone();
    let definition = collector.tree.nodes[of].definition().filter(|_| context.depth < DEEPEST);
    let budget = &mut collector.progress.budget;
    let Some(expansion) =
        definition.and_then(|rules| rules.expand(arguments.inner(), number, budget))
    else {
        return keep_whole(collector, context, of);
    };
    collector.call(context).sensitivities.extend(expansion.sensitivities);
    let position = collector.call(context).position;
    let origin = Origin::Expansion { number, of };
    let inside = Context { origin, depth: context.depth + 1, ..context.clone() };
    collector.read_later(inside, expansion.tokens, Contents::List(position));
}

/// A call that cannot be expanded may do anything with any word of its own or of its macros.
fn keep_whole(collector: &mut Collector, context: &Context, of: Id) {
    collector.call(context).is_opaque = true;
    let mut words: HashSet<Name> = HashSet::new();
    let mut unread = vec![collector.call(context).arguments().clone()];
    unread.extend(collector.tree.nodes[of].definition().map(|definition| definition.body.clone()));
    while let Some(group) = unread.pop() {
        each_list(group.inner(), &mut |tokens| {
            for word in
                tokens.iter().filter(|token| token.is_word() && words.insert(token.text.clone()))
            {
                let macros = collector
                    .tree
                    .macros_named(&word.text)
                    .filter_map(|id| collector.tree.nodes[id].definition());
                unread.extend(macros.map(|definition| definition.body.clone()));
            }
        });
    }
    for word in words {
        collector.note_name(context, &word);
        collector.node(context).mentions.members.insert((word.clone(), Access::Anyhow));
        collector.node(context).mentions.loose.insert(word);
    }
    // Past the limit, the calls among the arguments would only lead further down.
    if context.depth < DEEPEST && collector.call(context).position != Position::Members {
        collector.read_arguments(context);
    }
}
