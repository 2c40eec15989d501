//! What a crate that the judge has may do with the streams. It cannot be edited, and it may be
//! large, so this only reads its tokens, without its tests and the code that its cfgs turn off.

use crate::bundle::collect::config::Config;
use crate::bundle::collect::provided_macros::source_texts;
use crate::bundle::collect::tree::Tree;
use crate::bundle::streams::bypass::{Reach, reach_of_word};
use crate::bundle::streams::hooks::PRINTERS;
use crate::bundle::syntax::extent::element_extent;
use crate::bundle::syntax::items::Item;
use crate::source::cfg::Cfg;
use crate::source::tokens::{CrateId, Token, lex, symbol_at};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A file without any of these, outside its line comments, is not worth lexing.
const CLUES: [&str; 10] =
    ["print", "stdin", "stdout", "exit", "Command", "_raw", "spawn", "extern", "mod ", ".rs\""];

#[derive(Default)]
pub struct Doings {
    /// The use that reaches furthest.
    pub bypass: Option<(Reach, String)>,
    pub starts_threads: bool,
}

/// What the crate and its dependencies do.
pub fn doings(tree: &Tree, krate: CrateId) -> Doings {
    let mut doings = Doings::default();
    for id in with_dependencies(tree, krate) {
        let (allowance, script) = Default::default();
        let config = Config { krate: &tree.graph.crates[id], allowance, script };
        let root = &config.krate.target.src_path;
        let mut search = Search {
            tree,
            config: &config,
            is_called_directly: id == krate,
            seen: BTreeSet::new(),
            doings: &mut doings,
        };
        search.file(root, &root.with_file_name(""));
    }
    doings
}

/// Whether an import of this name may be that of a trait, whose methods are called without a path.
pub fn may_have_trait(tree: &Tree, krate: CrateId, name: &str) -> bool {
    let crates = with_dependencies(tree, krate).into_iter().map(|id| &tree.graph.crates[id]);
    let mut texts = crates.flat_map(|krate| source_texts(tree.sources.files, krate));
    let (defined, renamed) = (format!("trait {name}"), format!(" as {name}"));
    name.starts_with(char::is_uppercase)
        && texts.any(|text| text.contains(&defined) || text.contains(&renamed))
}

/// The dependencies of a proc macro run only in the compiler, so they are left out.
fn with_dependencies(tree: &Tree, krate: CrateId) -> BTreeSet<CrateId> {
    tree.graph.reached([krate], |id| {
        let krate = &tree.graph.crates[id];
        let all = krate.dependencies.values().chain(krate.provided.values());
        all.copied().filter(|_| !krate.target.is("proc-macro"))
    })
}

struct Search<'a> {
    tree: &'a Tree<'a>,
    config: &'a Config<'a>,
    /// Only then can the program choose what its foreign functions do.
    is_called_directly: bool,
    seen: BTreeSet<PathBuf>,
    doings: &'a mut Doings,
}

impl Search<'_> {
    /// `folder` has the files of the modules that this file declares.
    fn file(&mut self, path: &Path, folder: &Path) {
        let files = self.tree.sources.files;
        if !files.find(path).is_some_and(|real| self.seen.insert(real)) {
            return;
        }
        let text = String::from_utf8_lossy(&files.read(path).unwrap_or_default()).into_owned();
        let mut code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        if code.any(|line| CLUES.iter().any(|clue| line.contains(clue))) {
            self.tokens("{", &lex(&text.into()).unwrap_or_default(), path, folder);
        }
    }

    fn tokens(&mut self, brackets: &str, tokens: &[Token], file: &Path, folder: &Path) {
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            if let Some(len) = self.unbuilt_len(brackets, tokens, at) {
                at += len;
                continue;
            }
            self.note_use(tokens, at);
            let is_module = at >= 2 && tokens[at - 2].is("mod");
            let inner = if is_module { &folder.join(&*tokens[at - 1].text) } else { folder };
            if is_module && token.is(";") {
                self.file(&inner.with_extension("rs"), inner);
                self.file(&inner.join("mod.rs"), inner);
            } else if token.text.ends_with(".rs\"") {
                // That is the file of a `path` attribute or of an `include!`.
                let path = file.with_file_name("").join(token.string().unwrap_or_default());
                self.file(&path, &path.with_file_name(""));
            }
            self.tokens(token.symbol(), token.inner(), file, inner);
            at += 1;
        }
    }

    /// The length of the test, the doc or the code that a cfg turns off, if one starts at `at`.
    fn unbuilt_len(&self, brackets: &str, tokens: &[Token], at: usize) -> Option<usize> {
        let is_inner = symbol_at(tokens, at + 1) == "!";
        let list = tokens.get(at + 1 + usize::from(is_inner)).filter(|_| tokens[at].is("#"))?;
        let is_off = match list.inner() {
            [name, ..] if name.is("doc") => return Some(2 + usize::from(is_inner)),
            [name] => name.is("test") || name.is("bench"),
            [name, predicate] if name.is("cfg") => {
                self.config.evaluate(predicate.inner(), &mut Vec::new()) == Cfg::FALSE
            }
            _ => false,
        };
        match (is_off, is_inner) {
            (false, _) => None,
            (true, true) => Some(tokens.len() - at),
            (true, false) => Item::parse(&tokens[at..])
                .map(|item| item.tokens.len())
                .or_else(|| element_extent(brackets, tokens, at)),
        }
    }

    fn note_use(&mut self, tokens: &[Token], at: usize) {
        let word = tokens[at].symbol();
        let (before, after) = (symbol_at(tokens, at.wrapping_sub(1)), symbol_at(tokens, at + 1));
        self.doings.starts_threads |= word.starts_with("spawn") && before != "fn";
        let is_in_std =
            before == "::" && matches!(symbol_at(tokens, at.wrapping_sub(2)), "io" | "process");
        let is_called = after == "(" && !matches!(before, "." | "fn");
        let is_extern_block =
            word == "extern" && (after == "{" || symbol_at(tokens, at + 2) == "{");
        let reach = match word {
            // A crash fails the case, whatever has been printed.
            "abort" => None,
            _ if is_extern_block && self.is_called_directly => Some(Reach::Anything),
            _ if after == "!" && PRINTERS.contains(&word) => Some(Reach::Output),
            "Command" if after == "::" => Some(Reach::Input),
            _ => reach_of_word(word).filter(|_| is_in_std || is_called),
        };
        if reach > self.doings.bypass.as_ref().map(|&(furthest, _)| furthest) {
            self.doings.bypass = reach.map(|reach| (reach, word.into()));
        }
    }
}
