//! Removes a library's idle attributes, and lets no lint level fail the bundle, in which code
//! meets that of other crates.

use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::bundle::rewrite::edit::Edit;
use crate::bundle::rewrite::shapes;
use crate::bundle::syntax::items::follows_macro_name;
use crate::source::text::Text;
use crate::source::tokens::{
    Span, Token, any_token, arguments, each_list, lex, span_of, symbol_at,
};

/// Lints that cannot fire in a library's module: they are off by default, or within `unused`.
const IDLE_LINTS: [&str; 6] =
    ["clippy", "rustdoc", "unsafe_code", "missing_docs", "dead_code", "unreachable_pub"];

pub fn edits(tree: &Tree, live: &Live) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in live.ids().map(|id| &tree.nodes[id]) {
        if let Some(file) = node.file() {
            edit_attributes(tree.sources.tokens(file), tree.is_solver(node.krate), &mut edits);
        }
    }
    edits.extend(for_clippy_in_calls(tree, live).into_iter().map(Edit::Remove));
    edits
}

/// The attributes for clippy that libraries give to their macros, unless a macro would notice.
fn for_clippy_in_calls(tree: &Tree, live: &Live) -> Vec<Span> {
    let nodes = live.ids().map(|id| &tree.nodes[id]).filter(|node| !tree.is_solver(node.krate));
    let (mut spans, mut needed) = (Vec::new(), Vec::new());
    for call in nodes.filter_map(|node| node.call()) {
        let mut own = Vec::new();
        each_list(call.arguments().inner(), &mut |tokens| {
            let is_for_clippy = |meta| is_idle(meta) && any_token(meta, &|it| it.is("clippy"));
            let pairs =
                tokens.windows(2).filter(|pair| pair[0].is("#") && is_for_clippy(pair[1].inner()));
            own.extend(pairs.filter_map(|pair| tree.sources.written_span(pair)));
        });
        let removals = Vec::from_iter(own.iter().map(|&span| Edit::Replace(span, String::new())));
        let is_safe =
            !call.is_opaque && !call.macros.is_empty() && !shapes::notices(tree, call, &removals);
        if is_safe { &mut spans } else { &mut needed }.extend(own);
    }
    spans.retain(|span| !needed.contains(span));
    spans
}

/// The text of the attributes that a `cfg` or a `cfg_attr` has come to, or `None` if none is left.
pub fn settled_attributes(contents: &[String], is_inner: bool, keeps_idle: bool) -> Option<String> {
    let mut attributes = Vec::new();
    for content in contents.iter().map(|content| Text::from(&**content)) {
        let meta = lex(&content).unwrap_or_default();
        if keeps_idle || !is_idle(&meta) {
            let splices =
                softened(&meta).into_iter().map(|(token, new)| (token.span.range(), new.into()));
            let opening = if is_inner { "#![" } else { "#[" };
            attributes.push(format!("{opening}{}]", content.edit(splices.collect()).as_str()));
        }
    }
    Some(attributes.join(" ")).filter(|text| !text.is_empty())
}

fn edit_attributes(tokens: &[Token], keeps_idle: bool, edits: &mut Vec<Edit>) {
    for (at, token) in tokens.iter().enumerate() {
        let start = match &tokens[..=at] {
            [.., hash, bang, list] if hash.is("#") && bang.is("!") && list.is("[") => Some(at - 2),
            [.., hash, list] if hash.is("#") && list.is("[") => Some(at - 1),
            _ => None,
        };
        match start {
            Some(start) if !keeps_idle && is_idle(token.inner()) => {
                edits.extend(span_of(&tokens[start..=at]).map(Edit::Remove))
            }
            Some(_) => {
                let changes = softened(token.inner()).into_iter();
                edits.extend(changes.map(|(old, new)| Edit::Replace(old.span, new.into())))
            }
            // A macro may need the attributes that it is given, or match them.
            None => {
                edit_attributes(token.inner(), keeps_idle || follows_macro_name(tokens, at), edits)
            }
        }
    }
}

/// Whether an attribute does nothing once its library and the solver are one crate.
///
/// ```text
/// before: /** Docs. */ #[allow(clippy::all)] #[inline] fn f()
/// after:  #[inline] fn f()
/// ```
fn is_idle(meta: &[Token]) -> bool {
    let is_idle_lint = |lint: &[Token]| {
        let name = symbol_at(lint, 0);
        IDLE_LINTS.contains(&name) || name.starts_with("unused_") || name == "reason"
    };
    let parts = || arguments(meta.get(1).map_or(&[], Token::inner));
    match symbol_at(meta, 0) {
        _ if any_token(meta, &|token| token.is("$")) => false,
        "doc" | "must_use" | "non_exhaustive" | "rustfmt" | "clippy" => true,
        "allow" | "expect" | "warn" | "deny" | "forbid" => parts().all(is_idle_lint),
        "cfg_attr" => parts().skip(1).all(is_idle),
        _ => false,
    }
}

/// The tokens of an attribute that must change, each with its new text.
///
/// ```text
/// before: #[deny(warnings)]  #[macro_export(local_inner_macros)]
/// after:  #[warn(warnings)]  #[macro_export]
/// ```
fn softened(meta: &[Token]) -> Vec<(&Token, &'static str)> {
    let mut changes = Vec::new();
    for pair in meta.windows(2).filter(|pair| pair[1].is("(")) {
        match pair[0].symbol() {
            "deny" | "forbid" => changes.push((&pair[0], "warn")),
            "cfg_attr" => changes.extend(softened(pair[1].inner())),
            // The calls that `local_inner_macros` affects have been given their paths.
            "macro_export" => changes.push((&pair[1], "")),
            _ => {}
        }
    }
    changes
}
