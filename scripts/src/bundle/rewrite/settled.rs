//! Writes out what cargo or an edition had settled: cfgs, std's macros and kinds of fragment.

use crate::bundle::collect::facts::{Content, Fact, Meaning, Value};
use crate::bundle::collect::node::Call;
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::bundle::rewrite::attributes::settled_attributes;
use crate::bundle::rewrite::edit::Edit;
use crate::bundle::rewrite::fastout;
use crate::judges::Edition;
use crate::source::cfg::Cfg;
use crate::source::tokens::{CrateId, Span};
use std::collections::BTreeSet;

/// `fastouts` are the attributes that must not come back when a `cfg_attr` is written anew.
pub fn edits(tree: &Tree, live: &Live, edition: Edition, fastouts: &BTreeSet<Span>) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in live.ids().map(|id| &tree.nodes[id]) {
        edits.extend(node.facts.iter().map(|fact| edit_for(tree, node.krate, fact, fastouts)));
        if let Some(call) = node.call() {
            edits.extend(older_fragments(tree, call, edition));
        }
    }
    edits
}

/// With the feature `on` and without `off`:
///
/// | Meaning | Before | After |
/// |---|---|---|
/// | `Disabled` | `#[cfg(feature = "off")] f(); g();` | `g();` |
/// | `Attributes` | `#[cfg(all(unix, feature = "on"))]` | `#[cfg(unix)]` |
/// | `CfgOption`, in a macro | `#[cfg(any($cfg, feature = "on"))]` | `#[cfg(any($cfg, all()))]` |
/// | `Value` | `include_str!("a.txt")` | `concat!("the text of a.txt")` |
/// | `MissingModule` | `#[cfg(windows)] mod a;` | `#[cfg(windows)] mod a { compile_error!(..); }` |
fn edit_for(tree: &Tree, krate: CrateId, fact: &Fact, fastouts: &BTreeSet<Span>) -> Edit {
    let replace = |text| Edit::Replace(fact.span, text);
    match &fact.meaning {
        Meaning::Disabled => Edit::Remove(fact.span),
        Meaning::Attributes { is_inner, contents } => {
            let written = |Content { meta, span, condition }: &Content| {
                let is_fastout = span.is_some_and(|span| fastouts.contains(&span));
                condition.applying(if is_fastout { fastout::STAND_IN } else { meta })
            };
            let contents: Vec<_> = contents.iter().map(written).collect();
            let text = settled_attributes(&contents, *is_inner, tree.is_solver(krate));
            text.map_or(Edit::Remove(fact.span), replace)
        }
        Meaning::CfgOption(true) => replace(Cfg::TRUE.to_string()),
        // A false option is false at the judge too.
        Meaning::CfgOption(false) => Edit::Keep(fact.span),
        Meaning::Value(value) => replace(expression(value)),
        Meaning::MissingModule(name) => {
            replace(format!(" {{ {}; }}", refusal(&format!("no single file for module `{name}`"))))
        }
    }
}

fn expression(value: &Value) -> String {
    match value {
        Value::Predicate(predicate) => match predicate.known() {
            Some(holds) => holds.to_string(),
            None => format!("cfg!({predicate})"),
        },
        Value::Number(number) => format!("{number}u32"),
        // A macro that takes a literal in another way than a call must still get a call.
        Value::Text(text) => format!("concat!({text:?})"),
        Value::SomeText(text) => format!("Some({text:?})"),
        Value::Bytes(bytes) => format!("b\"{}\"", bytes.escape_ascii()),
        Value::Failure(message) => refusal(message),
    }
}

/// Code that fails the bundle with `message`, but only if the judge's compiler comes to it.
fn refusal(message: &str) -> String {
    format!("compile_error!({message:?})")
}

/// Gives the variables of an older macro the kinds that still mean what they did, where that
/// matters.
///
/// ```text
/// before, in 2018: ($a:pat | $b:ident) => { .. }
/// after, in 2021:  ($a:pat_param | $b:ident) => { .. }
/// ```
fn older_fragments(tree: &Tree, call: &Call, edition: Edition) -> Vec<Edit> {
    let is_crossed =
        |since| since <= edition && call.macros.iter().any(|&of| tree.edition(of) < since);
    let crossed = call.sensitivities.iter().filter(|sensitivity| is_crossed(sensitivity.since));
    crossed
        .map(|sensitivity| {
            let kind = if sensitivity.kind.is("pat") { "pat_param" } else { "expr_2021" };
            Edit::Replace(sensitivity.kind.span, kind.into())
        })
        .collect()
}
