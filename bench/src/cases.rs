//! What is measured: the problems, their inputs and their contenders.

use crate::inputs::{chat, mixture, names, snacks};
use crate::{idiomatic, library};
use textcore::{Backend, Input, Output};

const SIZE: usize = 1_000_000;

/// A name, and the generator of that input.
type Shape = (&'static str, fn() -> String);

/// A problem and its solutions.
pub struct Problem {
    /// The name of its package.
    pub name: &'static str,
    ours: fn(&mut Input, &mut Output) -> textcore::Result,
    idiomatic: fn(&str) -> String,
    library: fn(&str) -> Vec<u8>,
    shapes: &'static [Shape],
}

static PROBLEMS: [Problem; 3] = [
    Problem {
        name: "emoticons",
        ours: emoticons::solve,
        idiomatic: idiomatic::emoticons,
        library: library::emoticons,
        shapes: &[
            ("typical", || chat(SIZE, 10, 10)),
            ("hard", || chat(SIZE, 70, 50)),
            ("tenfold", || chat(10 * SIZE, 10, 10)),
            ("near-misses", || mixture(SIZE, &["# x\n", "##\n", "#  #\n"])),
            ("padded-lines", || mixture(SIZE, &[":)\n"])),
            ("one-token", || mixture(SIZE, &[":"])),
            ("non-ascii", || mixture(SIZE, &["\u{201c}", "\u{201d}", "\u{2014}", "\u{a1}", " "])),
        ],
    },
    Problem {
        name: "sunnlenska",
        ours: sunnlenska::solve,
        idiomatic: idiomatic::sunnlenska,
        library: library::sunnlenska,
        shapes: &[
            ("typical", || snacks(SIZE, 5)),
            ("hard", || snacks(SIZE, 90)),
            ("tenfold", || snacks(10 * SIZE, 5)),
            ("near-misses", || mixture(SIZE, &["bbkk", "bakk", "ffffaaaa", "flatbaca"])),
            ("one-token", || mixture(SIZE, &["a"])),
            ("non-ascii", || mixture(SIZE, &["\u{f3}", "\u{e0}", "\u{a1}", "\u{fe}"])),
        ],
    },
    Problem {
        name: "bogart",
        ours: bogart::solve,
        idiomatic: idiomatic::bogart,
        library: library::bogart,
        shapes: &[
            ("typical", || names(SIZE / 10, 4..=12, "\n")),
            ("hard", || names(SIZE / 10, 4..=12, "\r\n")),
            ("tenfold", || names(SIZE, 4..=12, "\n")),
            ("one-letter", || names(SIZE / 2, 1..=1, "\n")),
            ("near-misses", || names(SIZE / 10, 1..=20, "\n")),
            ("one-token", || names(1, SIZE..=SIZE, "\n")),
            ("non-ascii", || names(SIZE / 10, 2..=6, "\n").replace(char::is_alphabetic, "\u{f3}")),
        ],
    },
];

/// One input of one problem.
pub struct Case {
    /// Whose input it is.
    pub problem: &'static Problem,
    /// `typical`, `hard`, `tenfold`, or the name of a worst case.
    pub shape: &'static str,
    /// The text.
    pub input: String,
    /// Its answer.
    pub expected: Vec<u8>,
}

/// A named way to do the work, which gives its answer.
pub type Contender<'a> = (&'static str, Box<dyn Fn() -> Vec<u8> + 'a>);

/// Every case.
pub fn cases() -> impl Iterator<Item = Case> {
    PROBLEMS.iter().flat_map(|problem| {
        problem.shapes.iter().map(move |&(shape, generate)| {
            let input = generate();
            Case { problem, shape, expected: (problem.idiomatic)(&input).into_bytes(), input }
        })
    })
}

impl Case {
    /// `PROBLEM/SHAPE`.
    pub fn name(&self) -> String {
        format!("{}/{}", self.problem.name, self.shape)
    }

    /// Whether this is a typical or a hard input.
    pub fn is_headline(&self) -> bool {
        matches!(self.shape, "typical" | "hard")
    }

    /// The contenders in memory, their answers checked. Each allocates the answer that it gives.
    pub fn contenders(&self) -> Vec<Contender<'_>> {
        let mut contenders: Vec<Contender> = Vec::new();
        for backend in Backend::available() {
            let ours = move || {
                let mut answer = Vec::with_capacity(self.expected.len());
                textcore::run_on(backend, self.input.as_bytes(), &mut answer, self.problem.ours)
                    .expect("a valid input");
                answer
            };
            contenders.push((backend.name(), Box::new(ours)));
        }
        contenders.push(("idiomatic", Box::new(|| (self.problem.idiomatic)(&self.input).into())));
        contenders.push(("library", Box::new(|| (self.problem.library)(&self.input))));
        for (name, solve) in &contenders {
            assert!(solve() == self.expected, "{name} is wrong on {}", self.name());
        }
        contenders.push(("memcpy", Box::new(|| self.input.as_bytes().to_vec())));
        contenders
    }
}
