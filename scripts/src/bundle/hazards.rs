//! Finds two ways to spoil textcore's output, which show only on an input that takes their branch.

use crate::bundle::collect::node::{Kind, Node};
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::source::tokens::{Name, Span, Token, each_list, symbol_at};

const MIXED: &str = "`println!` and textcore's output come out in the wrong order, so use only one";
const UNFLUSHED: &str = "`process::exit` loses textcore's output, so call `output.flush()?` first";

/// The items of textcore by which all printing goes.
const PRINTERS: [&str; 5] = ["Printable", "write", "write_fmt", "write_int", "suffix_tokens"];

/// A message for each hazard, with its place.
pub fn find(tree: &Tree, live: &Live) -> Vec<String> {
    let package = |node: &Node| &tree.graph.crates[node.krate].package;
    let (textcore, mut own): (Vec<_>, Vec<_>) =
        live.ids().map(|id| &tree.nodes[id]).partition(|node| package(node).name == "textcore");
    own.retain(|node| !package(node).is_published());
    // Pruning goes by names, so a `writeln!` into a string keeps textcore's too.
    let may_print = textcore.iter().any(|node| is_printer(tree, node));
    let mut files = own.iter().filter_map(|node| node.file());
    if !may_print || !files.any(|file| uses_output(tree.sources.tokens(file))) {
        return Vec::new();
    }

    let is_print = |name: &Name| matches!(&**name, "print" | "println");
    let print = own.iter().find(|node| {
        node.call().is_some_and(|call| call.foreign_name.as_ref().is_some_and(is_print))
    });
    let mut methods = own.iter().flat_map(|node| &node.mentions.members);
    let exit = exit_call(tree, &own).filter(|_| !methods.any(|(name, _)| &**name == "flush"));
    let hazards = [(print.map(|node| node.span), MIXED), (exit, UNFLUSHED)];
    let describe = |(span, what): (Option<Span>, _)| {
        Some(format!("{}: {what}", tree.sources.location(span?)?))
    };
    hazards.into_iter().filter_map(describe).collect()
}

/// A rewriter prints through its method `run`. The `write` of `io::Write` stays in any case.
fn is_printer(tree: &Tree, node: &Node) -> bool {
    let is_in_trait_impl = node.parent.is_some_and(
        |parent| matches!(&tree.nodes[parent].kind, Kind::Impl(header) if header.of_trait.is_some()),
    );
    let is_rewriter = matches!(node.kind, Kind::Member(_)) && &*node.name == "run";
    is_rewriter || PRINTERS.contains(&&*node.name) && !is_in_trait_impl
}

/// Whether a file names the output, as in `out: &mut Output` or `run(|input, out| ..)`, and then
/// uses that name. A name that a `let` takes over does not count.
fn uses_output(file: &[Token]) -> bool {
    let (mut outputs, mut words, mut variables) = (Vec::new(), Vec::new(), Vec::new());
    each_list(file, &mut |tokens| {
        for (at, token) in tokens.iter().enumerate() {
            let (before, after) = (&tokens[..at], &tokens[at + 1..]);
            words.push(&token.text);
            match token.symbol() {
                "Output" => outputs.extend(name_before_type(before)),
                "run" | "run_deep" | "run_on" => outputs.extend(second_parameter(after)),
                "let" => variables.extend(after.iter().find(|it| !it.is("mut")).map(|it| &it.text)),
                _ => {}
            }
        }
    });
    let count = |names: &[&Name], name: &Name| names.iter().filter(|&&other| other == name).count();
    let is_used = |&name: &&Name| count(&words, name) > count(&outputs, name);
    outputs.iter().any(|name| &***name != "_" && is_used(name) && !variables.contains(name))
}

/// The `out` of tokens that end in `out: &mut textcore::`.
fn name_before_type(tokens: &[Token]) -> Option<&Name> {
    let colon = tokens.iter().rposition(|token| matches!(token.symbol(), ":" | "," | ";" | "{"))?;
    let is_borrowed = tokens[colon].is(":") && tokens[colon..].iter().any(|token| token.is("mut"));
    Some(&tokens[..colon].last().filter(|_| is_borrowed)?.text)
}

/// The `out` of tokens that start with `(.. |input, out| ..)`.
fn second_parameter(tokens: &[Token]) -> Option<&Name> {
    let arguments = tokens.first()?.inner();
    let parameters = arguments.split(|token| token.is("|")).nth(1)?;
    let second = parameters.split(|token| token.is(",")).nth(1)?;
    Some(&second.last().filter(|_| symbol_at(second, 1) != ":")?.text)
}

/// The first call of std's `exit`, or else its import under another name.
fn exit_call(tree: &Tree, own: &[&Node]) -> Option<Span> {
    if own.iter().any(|node| matches!(node.kind, Kind::Value) && &*node.name == "exit") {
        return None;
    }
    let is_in_process = |node: &&&Node| {
        node.paths().any(|path| path.segments.iter().any(|name| &**name == "process"))
    };
    own.iter().find(is_in_process)?;
    let callers = own.iter().filter(|node| node.paths().any(|path| path.last() == "exit"));
    let caller = callers.min_by_key(|node| node.import().is_some())?.span;
    let mut words = Vec::new();
    each_list(tree.sources.tokens(caller.file), &mut |tokens| {
        let calls = tokens.windows(2).filter(|pair| pair[0].is("exit") && pair[1].is("("));
        words.extend(calls.map(|pair| pair[0].span));
    });
    Some(words.into_iter().filter(|&span| span >= caller).min().unwrap_or(caller))
}
