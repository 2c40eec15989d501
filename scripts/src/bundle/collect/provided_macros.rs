//! The macros of the crates that the judge has.
//!
//! Those crates are not loaded, since they may be large and nothing of them is bundled. But their
//! macros may call the user's own code, so the pruner must know their words.

use crate::cargo::graph::Crate;
use crate::source::files::Files;
use crate::source::tokens::{Name, Token, each_list, lex, symbol_at};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

#[derive(Default)]
pub struct ProvidedMacros {
    /// The roots of the crates that have been added.
    added: HashSet<PathBuf>,
    /// Their files that define macros. Each is lexed only when one of those is called.
    unlexed: Vec<String>,
    bodies: HashMap<Name, Vec<Token>>,
    /// What `words_of` has returned since the last crate was added.
    known_words: HashMap<Name, Option<BTreeSet<Name>>>,
}

impl ProvidedMacros {
    pub fn add(&mut self, files: &dyn Files, krate: &Crate) {
        let root = &krate.target.src_path;
        if krate.target.is("proc-macro") || !self.added.insert(root.clone()) {
            return;
        }
        self.known_words.clear();
        let texts = source_texts(files, krate).into_iter();
        self.unlexed.extend(texts.filter(|text| text.contains("macro_rules!")));
    }

    /// The words of the macros of this name and of those that they call, if there are any such.
    pub fn words_of(&mut self, name: &Name) -> Option<BTreeSet<Name>> {
        if let Some(words) = self.known_words.get(name) {
            return words.clone();
        }
        let (mut words, mut seen) = (BTreeSet::new(), HashSet::from([name.clone()]));
        let mut pending = self.bodies_of(name);
        let is_defined = !pending.is_empty();
        while let Some(body) = pending.pop() {
            each_list(body.inner(), &mut |tokens| {
                for (at, word) in tokens.iter().enumerate().filter(|(_, token)| token.is_name()) {
                    if symbol_at(tokens, at + 1) == "!" && seen.insert(word.text.clone()) {
                        pending.extend(self.bodies_of(&word.text));
                    }
                    words.insert(word.text.clone());
                }
            });
        }
        self.known_words.entry(name.clone()).or_insert(is_defined.then_some(words)).clone()
    }

    fn bodies_of(&mut self, name: &Name) -> Vec<Token> {
        let heading = format!("macro_rules! {name}");
        for text in self.unlexed.extract_if(.., |text| text.contains(&heading)) {
            each_list(&lex(&text.into()).unwrap_or_default(), &mut |tokens| {
                for four in tokens.windows(4).filter(|four| four[0].is("macro_rules")) {
                    self.bodies.entry(four[2].text.clone()).or_default().push(four[3].clone());
                }
            });
        }
        self.bodies.get(name).cloned().unwrap_or_default()
    }
}

/// The text of each Rust file in the folder of a crate's root, at any depth.
pub fn source_texts(files: &dyn Files, krate: &Crate) -> Vec<String> {
    let mut pending = files.list(&krate.target.src_path.with_file_name(""));
    let mut texts = Vec::new();
    while let Some(path) = pending.pop() {
        match path.extension() {
            None => pending.extend(files.list(&path)),
            Some(extension) if extension == "rs" => {
                texts.extend(files.read(&path).ok().and_then(|it| String::from_utf8(it).ok()))
            }
            Some(_) => {}
        }
    }
    texts
}
