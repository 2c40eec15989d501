//! Expands macro calls into nodes.

use crate::bundle::collect::builtins::DEPEND_ON_CRATE;
use crate::bundle::collect::collector::{Collector, Contents, Context, Origin};
use crate::bundle::collect::node::{Access, NodeId, Position};
use crate::bundle::collect::tree::Tree;
use crate::ids::Id;
use crate::source::tokens::{ExpansionId, Name, PROGRAM, Token, each_list, symbol_at};
use std::collections::{BTreeSet, HashSet};

/// Four times what rustc allows unless a crate asks for more.
const DEEPEST: usize = 512;

/// Expands the call by the macro `of`, and queues the result to be collected as its children.
pub fn expand(collector: &mut Collector, of: NodeId) {
    collector.progress.expansions += 1;
    let id = ExpansionId::at(collector.progress.expansions);
    collector.call().macros.push(of);
    let arguments = collector.call().arguments().clone();
    if collector.context.depth >= DEEPEST {
        return keep_whole(collector, of);
    }
    let definition = collector.tree.nodes[of].definition();
    let budget = &mut collector.progress.budget;
    let Some(expansion) = definition.and_then(|rules| rules.expand(arguments.inner(), id, budget))
    else {
        return keep_whole(collector, of);
    };
    collector.call().sensitivities.extend(expansion.sensitivities);
    let position = collector.call().position;
    let origin = Origin::Expansion { expansion: id, of };
    let inside =
        Context { origin, depth: collector.context.depth + 1, ..collector.context.clone() };
    collector.at(inside).read_later(expansion.tokens, Contents::List(position));
}

/// Handles a call that cannot be expanded. Each word of its arguments, and of every macro that it
/// may reach, then counts as a use of all items with that name.
fn keep_whole(collector: &mut Collector, of: NodeId) {
    collector.call().is_opaque = true;
    let mut texts = vec![collector.call().arguments().clone()];
    texts.extend(collector.tree.nodes[of].definition().map(|definition| definition.body.clone()));
    let words = words_reached(collector.tree, texts);
    warn_if_crate_matters(collector, of, &words);
    use_in_any_way(collector, words);
    // At the limit of depth the arguments stay unread, since their calls would be deeper still.
    if collector.context.depth < DEEPEST && collector.call().position != Position::Members {
        collector.read_arguments();
    }
}

/// A macro that the judge has may call one of ours that it is given, in a way that we cannot see.
pub fn keep_given_macro(collector: &mut Collector, word: &Token) {
    if collector.tree.macros_named(&word.text).next().is_some() {
        use_in_any_way(collector, words_reached(collector.tree, vec![word.clone()]));
    }
}

/// The words in these tokens, in the macros that those words name, and so on.
pub fn words_reached(tree: &Tree, mut unread: Vec<Token>) -> HashSet<Name> {
    let mut words = HashSet::new();
    while let Some(token) = unread.pop() {
        each_list(&[token], &mut |tokens| {
            for word in tokens.iter().filter(|it| it.is_word() && words.insert(it.text.clone())) {
                let macros = tree.macros_named(&word.text);
                let definitions = macros.filter_map(|id| tree.nodes[id].definition());
                unread.extend(definitions.map(|definition| definition.body.clone()));
            }
        });
    }
    words
}

fn use_in_any_way(collector: &mut Collector, words: HashSet<Name>) {
    for word in words {
        collector.note_name(&word);
        collector.mentions().members.insert((word.clone(), Access::Anyhow));
        collector.mentions().loose.insert(word);
    }
}

/// Without an expansion, the tool cannot rewrite `crate`, a cfg or `env!` in the macros that the
/// call reaches. This warns if they hold one of those.
fn warn_if_crate_matters(collector: &mut Collector, of: NodeId, words: &HashSet<Name>) {
    let span = collector.node().span;
    let tree = &collector.tree;
    let macros = words.iter().flat_map(|word| tree.macros_named(word)).chain([of]);
    // A library becomes a module, so there `crate` means something else in the bundle.
    let is_moved = collector.krate() != PROGRAM;
    let mut found = BTreeSet::new();
    for definition in macros.filter_map(|id| tree.nodes[id].definition()) {
        each_list(definition.body.inner(), &mut |tokens| {
            for (at, token) in tokens.iter().enumerate() {
                let is_variable = at > 0 && tokens[at - 1].is("$");
                let matters = match (token.symbol(), symbol_at(tokens, at + 1)) {
                    ("crate", _) => is_moved,
                    ("cfg" | "cfg_attr", "(") | ("cfg" | "cfg_select", "!") => true,
                    (name, next) => next == "!" && DEPEND_ON_CRATE.contains(&name),
                };
                if matters && !is_variable {
                    found.insert(token.text.clone());
                }
            }
        });
    }
    // A macro can build a cfg from its arguments in any way, but the word `feature` shows that.
    found.extend(words.get("feature").cloned());
    if let Some(word) = found.first() {
        let what = format!(
            "this call cannot be expanded, so its `{word}` may mean something else in the bundle. \
 Test the code that uses it"
        );
        collector.warn(span, what);
    }
}
