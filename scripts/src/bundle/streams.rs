//! Decides how textcore may use the standard streams.
//!
//! Under cargo, textcore takes a lock in each call and keeps nothing in its buffer, since it cannot
//! know what else the program does. A bundle is the whole program, so it can allow more. It then
//! has to tell textcore of each `println!` and each `exit`.
//!
//! ```text
//! before: println!("NO");  process::exit(0);
//! after:  macro_rules! println { .. }  println!("NO");  process::exit(before_exit(0));
//! ```
//!
//! The search goes by names. A name that only looks suspicious costs speed, and nothing else.

use crate::bundle::collect::config::Allowance;
use crate::bundle::collect::node::{ImportForm, Kind, Node, NodeId};
use crate::bundle::collect::provided_macros::source_texts;
use crate::bundle::collect::tree::Tree;
use crate::bundle::prune::Live;
use crate::bundle::rewrite::edit::Edit;
use crate::bundle::rewrite::roots::Roots;
use crate::source::tokens::{CrateId, Span, Token, arguments, each_list, symbol_at};
use std::collections::BTreeSet;

/// What reaches the streams, or ends the process, in a way that a bundle does not redirect. Code
/// that uses one of these has all its words somewhere.
const BYPASSES: [&[&str]; 7] = [
    &["io", "stdout"],
    &["io", "stdin"],
    &["process", "Command"],
    &["process", "abort"],
    &["from_raw_fd"],
    &["from_raw_handle"],
    &["borrow_raw"],
];

/// The same in the text of a crate that the judge has, in which nothing can be redirected.
const BYPASSES_AT_JUDGE: [&str; 5] = ["stdout(", "stdin(", " print!", " println!", "process::exit"];

/// Each macro of std's that prints, and what it ends its text with.
const PRINTERS: [(&str, &str); 2] = [("print", ""), ("println", "\n")];

/// What the code outside textcore does that matters to the streams.
#[derive(Default)]
pub struct StreamUse {
    /// The most that this code allows.
    allowance: Allowance,
    /// textcore's functions to which the printers and the exits are sent, and their imports.
    pub helpers: Vec<NodeId>,
    printers: Vec<(&'static str, &'static str)>,
    /// The brackets of each call that may be one of `process::exit`.
    exits: Vec<Span>,
}

impl StreamUse {
    /// Returns `None` if the program does not use textcore's standard streams.
    pub fn of(tree: &Tree, live: &Live) -> Option<StreamUse> {
        let named = |name| {
            let has_name = move |node: &Node| &*node.name == name && tree.is_in_textcore(node);
            tree.nodes.iter().filter(move |(_, node)| has_name(node)).map(|(id, _)| id)
        };
        named("standard").find(|&id| live.contains(id))?;
        let others = live.ids().map(|id| &tree.nodes[id]).filter(|node| !tree.is_in_textcore(node));
        let others = Vec::from_iter(others);
        let segments = others.iter().flat_map(|node| node.paths()).flat_map(|path| &path.segments);
        let loose = others.iter().flat_map(|node| &node.mentions.loose);
        let words = BTreeSet::from_iter(segments.chain(loose).map(|word| &**word));

        let exits = if words.contains("process") { exits(tree, &others) } else { Some(Vec::new()) };
        let mut allowance = allowed_by(tree, &others, &words);
        allowance.may_buffer &= exits.is_some();
        let mut found = StreamUse { allowance, ..StreamUse::default() };
        if named("start_buffering").any(|id| live.contains(id)) {
            let is_called = |name| others.iter().any(|node| calls_std(node, name));
            found.printers = PRINTERS.into_iter().filter(|(name, _)| is_called(name)).collect();
            found.exits = exits.unwrap_or_default();
        }
        found.helpers.extend(named("print_formatted").filter(|_| !found.printers.is_empty()));
        found.helpers.extend(named("before_exit").filter(|_| !found.exits.is_empty()));
        Some(found)
    }

    /// What the program allows, together with the crates of the judge that it names.
    pub fn allowance(&self, tree: &Tree, provided: &BTreeSet<CrateId>) -> Allowance {
        let bypasses = |text: String| {
            let before_tests = text.split("#[cfg(test)]\nmod").next().unwrap_or_default();
            let mut code = before_tests.lines().filter(|line| !line.trim().starts_with("//"));
            code.any(|line| BYPASSES_AT_JUDGE.iter().any(|bypass| line.contains(bypass)))
        };
        let texts = |&id: &CrateId| source_texts(tree.sources.files, &tree.graph.crates[id]);
        Allowance {
            may_buffer: self.allowance.may_buffer && !provided.iter().flat_map(texts).any(bypasses),
            has_one_thread: self.allowance.has_one_thread && provided.is_empty(),
        }
    }

    /// The path in the bundle of the module that has the helpers.
    fn module(&self, tree: &Tree, roots: &Roots) -> String {
        roots.path(tree.root(tree.nodes[self.helpers[0]].krate)) + "::hidden"
    }

    /// The macros that take the place of std's. They work in all the code that follows them.
    pub fn macros(&self, tree: &Tree, roots: &Roots) -> String {
        let definition = |&(name, end): &(&str, &str)| {
            let print = self.module(tree, roots) + "::print_formatted";
            format!(
                "\n// This goes through textcore's buffer, so that all output stays in order.\n\
                 #[allow(unused_macros)]\nmacro_rules! {name} {{\n    \
                 () => {{ {name}!(\"\") }};\n    \
                 ($($text:tt)*) => {{{{ {print}(format_args!($($text)*), {end:?}); }}}};\n}}\n"
            )
        };
        self.printers.iter().map(definition).collect()
    }

    /// The edits that flush before each exit.
    pub fn edits(&self, tree: &Tree, roots: &Roots) -> Vec<Edit> {
        let wrap = |&brackets: &Span| {
            let call = format!("({}::before_exit", self.module(tree, roots));
            let closing = Span { start: brackets.end - 1, ..brackets };
            [Edit::insert_before(brackets, call), Edit::Replace(closing, "))".into())]
        };
        self.exits.iter().flat_map(wrap).collect()
    }
}

/// What these nodes allow, apart from their exits. `words` are all the names that they mention.
fn allowed_by(tree: &Tree, nodes: &[&Node], words: &BTreeSet<&str>) -> Allowance {
    let has_foreign_code = words.contains("asm")
        || nodes.iter().any(|node| matches!(node.kind, Kind::ExternBlock { .. }));
    let is_bypassed = has_foreign_code
        || BYPASSES.iter().any(|bypass| bypass.iter().all(|word| words.contains(word)))
        || nodes.iter().any(|node| bypasses_redirection(tree, node));
    Allowance {
        may_buffer: !is_bypassed,
        has_one_thread: !has_foreign_code && !words.contains("thread"),
    }
}

/// Whether a node calls std's macro by that very name, and not by a path or another name.
fn calls_std(node: &Node, name: &str) -> bool {
    node.call().is_some_and(|call| {
        call.macros.is_empty() && call.path.as_name().is_some_and(|own| **own == *name)
    })
}

/// Whether a node may print past a macro of ours, as `std::println!` and `/dev/stdout` do, or has a
/// macro that ours would hide.
fn bypasses_redirection(tree: &Tree, node: &Node) -> bool {
    let concerns = |name: &str| {
        let is_defined = node.definition().is_some() && &*node.name == name;
        let is_called = node.call().is_some_and(|it| it.foreign_name.as_deref() == Some(name));
        is_defined || is_called && !calls_std(node, name) || node.mentions.loose.contains(name)
    };
    PRINTERS.iter().any(|(name, _)| concerns(name))
        || node.file().is_some_and(|file| tree.sources.text(file).as_str().contains("\"/dev/std"))
}

/// The brackets of each call that may be one of `process::exit`. Returns `None` if that function
/// may be reached in another way, as under another name.
fn exits(tree: &Tree, nodes: &[&Node]) -> Option<Vec<Span>> {
    let may_import_exit = |node: &&Node| {
        node.import().is_some_and(|it| it.path.last() == "exit" || it.form == ImportForm::Glob)
    };
    let imports = Vec::from_iter(nodes.iter().copied().filter(may_import_exit));
    // A glob's path ends with its module, so this finds `process::exit` and `process::*`.
    let mut paths = imports.iter().filter_map(|node| node.import()).map(|import| &import.path);
    let is_imported = paths.any(|path| matches!(path.last(), "exit" | "process"));
    let is_plain_import =
        |word: &Token| imports.iter().any(|it| it.span == word.span && it.name == word.text);
    let (mut calls, mut is_complete) = (Vec::new(), true);
    for file in nodes.iter().filter_map(|node| node.file()) {
        each_list(tree.sources.tokens(file), &mut |tokens| {
            for (at, word) in tokens.iter().enumerate().filter(|(_, token)| token.is("exit")) {
                let before = symbol_at(tokens, at.wrapping_sub(1));
                // Without a path, it can be the function only after an import.
                if before != "::" && (!is_imported || matches!(before, "." | "fn")) {
                    continue;
                }
                match tokens.get(at + 1).filter(|next| next.is("(")) {
                    Some(list) if arguments(list.inner()).count() == 1 => calls.push(list.span),
                    Some(_) => {}
                    None => is_complete &= is_plain_import(word),
                }
            }
        });
    }
    is_complete.then_some(calls)
}
