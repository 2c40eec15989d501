//! `Dictionary` beside aho-corasick, each built and then run once.

use crate::Contender;
use crate::inputs::{glossary, text_with};
use aho_corasick::{AhoCorasick, MatchKind};
use textcore::Dictionary;

const SIZE: usize = 1_000_000;

/// Pairs, and a text to rewrite by them.
pub struct DictionaryTask {
    /// What it is called in tables.
    pub name: String,
    /// The text.
    pub text: String,
    pairs: Vec<(String, String)>,
}

/// Random words for three sizes of dictionary, and then the worst cases.
pub fn dictionary_tasks() -> Vec<DictionaryTask> {
    let mut tasks = Vec::new();
    for count in [10, 1_000, 100_000] {
        let pairs = glossary(count, b"abcdefghijklmnopqrstuvwxyz", 3..=10);
        let text = text_with(SIZE, &pairs, 10);
        tasks.push(DictionaryTask { name: format!("{count}-words"), text, pairs });
    }
    // A large automaton that never rests misses the cache at each step.
    let pairs = glossary(100_000, b"ab", 30..=40);
    let text = text_with(SIZE, &pairs, 100).replace([' ', '\n'], "") + "\n";
    tasks.push(DictionaryTask { name: "100000-binary".into(), text, pairs });
    // A search from the left would read a hundred bytes for each that it replaces.
    let pairs = vec![("a".repeat(100) + "b", "x".into()), ("a".into(), "y".into())];
    tasks.push(DictionaryTask { name: "near-misses".into(), text: "a".repeat(SIZE) + "\n", pairs });
    tasks
}

impl DictionaryTask {
    /// The contenders, their answers checked against each other.
    pub fn contenders(&self) -> Vec<Contender<'_>> {
        let slice = || Dictionary::new(&self.pairs).rewrite(&self.text).expect("valid patterns");
        let stream = || {
            let dictionary = Dictionary::new(&self.pairs);
            textcore::run_in_memory(&self.text, |i, o| dictionary.run(i, o))
                .expect("valid patterns")
        };
        let library = || {
            let (from, to): (Vec<_>, Vec<_>) =
                self.pairs.iter().map(|(from, to)| (from, to)).unzip();
            let automaton = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(from);
            automaton.expect("valid patterns").replace_all_bytes(self.text.as_bytes(), &to)
        };
        let expected = library();
        assert!(slice() == expected && stream() == expected, "{} is wrong", self.name);
        vec![
            ("rewrite", Box::new(slice)),
            ("run", Box::new(stream)),
            ("aho-corasick", Box::new(library)),
        ]
    }
}
