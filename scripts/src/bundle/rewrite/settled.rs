//! Writes out what cargo or an edition had settled: cfgs, std's macros and kinds of fragment.

use crate::bundle::collect::facts::{Fact, Meaning, Value};
use crate::bundle::collect::node::Call;
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::bundle::rewrite::attributes::settled_attributes;
use crate::bundle::rewrite::edit::Edit;
use crate::judges::Edition;
use crate::source::cfg::Cfg;
use crate::source::tokens::CrateId;

pub fn edits(tree: &Tree, live: &Live, edition: Edition) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in live.ids().map(|id| &tree.nodes[id]) {
        edits.extend(node.facts.iter().map(|fact| edit_for(tree, node.krate, fact)));
        if let Some(call) = node.call() {
            edits.extend(older_fragments(tree, call, edition));
        }
    }
    edits
}

fn edit_for(tree: &Tree, krate: CrateId, fact: &Fact) -> Edit {
    let text = match &fact.meaning {
        Meaning::Disabled => None,
        Meaning::Attributes { is_inner, contents } => {
            settled_attributes(contents, *is_inner, tree.is_solver(krate))
        }
        Meaning::CfgOption(true) => Some(Cfg::TRUE.to_string()),
        // A false option is false at the judge too. It gets an edit that changes nothing, so that
        // callers that disagree are detected.
        Meaning::CfgOption(false) => Some(tree.sources.code(fact.span).into()),
        Meaning::Value(value) => Some(expression(value)),
        Meaning::MissingModule(name) => {
            Some(format!(" {{ {}; }}", refusal(&format!("no single file for module `{name}`"))))
        }
    };
    text.map_or(Edit::Remove(fact.span), |text| Edit::Replace(fact.span, text))
}

fn expression(value: &Value) -> String {
    match value {
        Value::Predicate(predicate) => match predicate.known() {
            Some(holds) => holds.to_string(),
            None => format!("cfg!({predicate})"),
        },
        Value::Number(number) => format!("{number}u32"),
        Value::Text(text) => format!("{text:?}"),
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
