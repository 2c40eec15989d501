//! Takes out the text of the nodes that do not stay.

use crate::bundle::collect::node::{Cut, Kind, NodeId};
use crate::bundle::collect::tree::Tree;
use crate::bundle::collect::words_reached;
use crate::bundle::macros::repetition_len;
use crate::bundle::prune::{Live, Pruning};
use crate::bundle::rewrite::edit::Edit;
use crate::source::tokens::{PROGRAM, Span, Token, span_of};
use std::collections::{BTreeMap, HashSet};

/// ```text
/// before: pub fn used() {}  pub fn unused() {}
/// after:  pub fn used() {}
/// ```
pub fn edits(tree: &Tree, live: &Live) -> Vec<Edit> {
    let nodes = &tree.nodes;
    let live_cuts: HashSet<Cut> = live.ids().filter_map(|id| nodes[id].cut).collect();
    let mut edits = Vec::new();
    let mut removed_from_macros: BTreeMap<NodeId, Vec<Span>> = BTreeMap::new();
    for id in live.ids() {
        if let Kind::Imports { braces: Some(braces) } = nodes[id].kind {
            let removed = dead_imports(tree, live, id, braces);
            edits.extend(removed.into_iter().map(|span| Edit::Replace(span, String::new())));
            continue;
        }
        let cuts = nodes[id].children.iter().filter_map(|&child| nodes[child].cut);
        for cut in cuts.filter(|cut| !live_cuts.contains(cut)) {
            edits.push(Edit::Remove(cut.span));
            if let Some(of) = cut.in_macro {
                removed_from_macros.entry(of).or_default().push(cut.span);
            }
        }
    }
    for (of, mut removed) in removed_from_macros {
        removed.sort();
        removed.dedup();
        for (_, transcriber) in nodes[of].definition().into_iter().flat_map(|rules| rules.sides()) {
            remove_empty_repetitions(transcriber.inner(), &removed, &mut edits);
        }
    }
    if live.pruning == Pruning::On {
        edits.extend(unmatched_rules(tree, live).into_iter().map(Edit::Remove));
    }
    edits
}

/// The rules of the libraries' macros that surely no call takes. If a call may take several, all of
/// those stay, and each macro that they may lead to stays whole. So does a macro without a call.
///
/// ```text
/// before: macro_rules! m { (a) => { 1 }; (b) => { 2 }; }  m!(b)
/// after:  macro_rules! m { (b) => { 2 }; }                m!(b)
/// ```
fn unmatched_rules(tree: &Tree, live: &Live) -> Vec<Span> {
    let nodes = || live.ids().map(|id| &tree.nodes[id]);
    let (mut matched, mut unread) = (HashSet::new(), Vec::new());
    for call in nodes().filter_map(|node| node.call()) {
        for &of in &call.macros {
            let Some(definition) = tree.nodes[of].definition() else { continue };
            let possible = definition.possible_rules(call.arguments().inner());
            matched.extend(possible.iter().filter_map(|&(rule, _)| rule));
            if call.is_opaque || possible.len() != 1 {
                unread.push(call.arguments().clone());
                unread.extend(possible.into_iter().map(|(_, transcriber)| transcriber.clone()));
            }
        }
    }
    let mut whole = words_reached(tree, unread);
    whole.extend(nodes().flat_map(|node| &node.mentions.loose).cloned());
    let definitions = nodes()
        .filter(|node| node.krate != PROGRAM && !whole.contains(&node.name))
        .filter(|node| node.cut.is_some_and(|cut| cut.in_macro.is_none()))
        .filter_map(|node| node.definition())
        .filter(|definition| definition.rule_spans().flatten().any(|rule| matched.contains(&rule)));
    let rules = definitions.flat_map(|definition| definition.rule_spans()).flatten();
    rules.filter(|rule| !matched.contains(rule)).collect()
}

/// The text that a list of imports loses: each dead name with a comma, and needless braces.
///
/// ```text
/// before: use a::{used, unused, also_used};  use b::{used, unused};
/// after:  use a::{used, also_used};          use b::used;
/// ```
fn dead_imports(tree: &Tree, live: &Live, list: NodeId, braces: Span) -> Vec<Span> {
    let nodes = &tree.nodes;
    let entry = |&child: &NodeId| Some((nodes[child].cut?.span, live.contains(child)));
    let entries: Vec<_> = nodes[list].children.iter().filter_map(entry).collect();
    let live: Vec<_> =
        entries.iter().filter(|(_, is_live)| *is_live).map(|&(span, _)| span).collect();
    match live[..] {
        _ if live.len() == entries.len() => Vec::new(),
        [only] if !tree.sources.code(only).starts_with("self") => {
            vec![Span { end: only.start, ..braces }, Span { start: only.end, ..braces }]
        }
        _ => {
            let mut dead = Vec::new();
            let mut previous_end = entries[0].0.start;
            for (at, &(span, is_live)) in entries.iter().enumerate() {
                // A name takes the comma after it, unless no live name follows.
                if !is_live && live.last().is_some_and(|last| last.start > span.start) {
                    dead.push(Span { end: entries[at + 1].0.start, ..span });
                } else if !is_live {
                    dead.push(Span { start: previous_end, ..span });
                }
                previous_end = span.end;
            }
            dead
        }
    }
}

/// A repetition with nothing in it is an error. Returns whether all of `tokens` is gone.
///
/// ```text
/// before: ($($name:ident)*) => { struct Used; $(fn $name() {})* }
/// after:  ($($name:ident)*) => { struct Used; }
/// ```
fn remove_empty_repetitions(tokens: &[Token], removed: &[Span], edits: &mut Vec<Edit>) -> bool {
    let mut is_all_gone = true;
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let len = repetition_len(&tokens[at..]);
        let is_removed = removed.iter().any(|span| span.range().contains(&token.span.start));
        match len {
            _ if is_removed => {}
            Some(len) if remove_empty_repetitions(tokens[at + 1].inner(), removed, edits) => {
                edits.extend(span_of(&tokens[at..at + len]).map(Edit::Remove))
            }
            Some(_) => is_all_gone = false,
            None => {
                remove_empty_repetitions(token.inner(), removed, edits);
                is_all_gone = false;
            }
        }
        at += len.unwrap_or(1);
    }
    is_all_gone
}
