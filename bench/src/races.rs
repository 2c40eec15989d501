//! Which whole processes are timed against each other, and on what.

use crate::inputs::{Random, counted_lines};
use crate::process::{Program, Source, Usage, Workshop};
use crate::programs::shapes_on_std;
use crate::shapes::{Length, SHAPES, Shape};
use crate::{Case, cases, idiomatic};
use std::rc::Rc;

const PAIRS: usize = 500_000;

/// A name, and the generator of its numbers.
type Numbers = (&'static str, fn(&mut Random) -> i64);

const INTEGER_SHAPES: [Numbers; 4] = [
    ("below-1e18", |random| random.number(18)),
    ("signed-1e9", |random| random.number(9) * if random.chance(50) { -1 } else { 1 }),
    ("any-length", |random| {
        let rest = random.within(0..=17);
        random.within(1..=9) as i64 * 10i64.pow(rest as u32) + random.number(rest)
    }),
    ("below-1e5", |random| random.number(5)),
];

/// A kind of work, which has its own contenders.
#[derive(Clone, Copy, PartialEq)]
pub enum Track {
    /// The three solvers, against a plain copy.
    Text,
    /// Sums of pairs, against code without checks.
    Integers,
    /// Each type and call of the library's page, against plain std code.
    Shapes,
}

/// Programs on one input.
pub struct Race {
    /// `PROBLEM/SHAPE`.
    pub name: String,
    /// Its kind.
    pub track: Track,
    /// Whether the chart shows it.
    pub is_headline: bool,
    /// How many rounds give a steady median.
    pub rounds: usize,
    work: Work,
    workshop: Rc<Workshop>,
}

enum Work {
    Text(Case),
    Integers(Numbers),
    Shape(Shape, Length),
}

/// Every race. The baseline for integers needs `mmap`, so those run on Unix only.
pub fn races() -> impl Iterator<Item = Race> {
    let workshop = Rc::new(Workshop::new());
    let text = cases().filter(|case| case.is_headline() || case.shape == "tenfold").map(Work::Text);
    let integers = INTEGER_SHAPES.into_iter().filter(|_| cfg!(unix)).map(Work::Integers);
    let shapes = SHAPES.map(|shape| [Length::Short, Length::Long].map(|it| Work::Shape(shape, it)));
    text.chain(integers).chain(shapes.into_iter().flatten()).map(move |work| {
        let (name, track, is_headline) = match &work {
            Work::Text(case) => (case.name(), Track::Text, case.is_headline()),
            Work::Integers((shape, _)) => (format!("sums/{shape}"), Track::Integers, true),
            Work::Shape(shape, length) => {
                (format!("shapes/{}/{}", shape.name, length.name()), Track::Shapes, false)
            }
        };
        let rounds = if track == Track::Text && is_headline { 1001 } else { 101 };
        Race { name, track, is_headline, rounds, work, workshop: workshop.clone() }
    })
}

impl Race {
    /// What each program took: first the baseline, then textcore, and last idiomatic Rust unless
    /// that is the baseline.
    pub fn run(&self, rounds: usize) -> Vec<Usage> {
        match &self.work {
            Work::Text(case) => {
                let program =
                    |name, source, answer| Program { name, source, arguments: Vec::new(), answer };
                let programs = [
                    program(
                        "floor",
                        Source::Text(include_str!("programs/floor.rs")),
                        case.input.as_bytes(),
                    ),
                    program("bundle", Source::Bundle(case.problem.name), &case.expected),
                    program("cargo", Source::Cargo(case.problem.name), &case.expected),
                    program("idiomatic", Source::Idiomatic(case.problem.name), &case.expected),
                ];
                self.workshop.measure(&programs, &case.input, rounds)
            }
            Work::Integers((_, number)) => {
                let input =
                    counted_lines(PAIRS, |random| format!("{} {}", number(random), number(random)));
                let answer = idiomatic::sums(&input);
                let sign = if input.contains('-') { "signed" } else { "unsigned" };
                let program = |name, source| Program {
                    name,
                    source,
                    arguments: vec![name, sign],
                    answer: answer.as_bytes(),
                };
                let mut programs =
                    vec![program("tuned", Source::Text(include_str!("programs/tuned.rs")))];
                programs.extend(["run", "macros"].map(|it| program(it, Source::Bundle("sums"))));
                programs.push(program("println", Source::Bundle("println_sums")));
                programs.push(program("idiomatic", Source::Idiomatic("sums")));
                self.workshop.measure(&programs, &input, rounds)
            }
            Work::Shape(shape, length) => {
                let input = shape.input(*length);
                let answer = shapes_on_std::solve(shape.name, &input);
                let contenders = [
                    ("std", Source::Text(include_str!("programs/shapes_on_std.rs"))),
                    ("textcore", Source::Bundle("shapes")),
                ];
                let programs = contenders.map(|(name, source)| Program {
                    name,
                    source,
                    arguments: vec![shape.name],
                    answer: answer.as_bytes(),
                });
                self.workshop.measure(&programs, &input, rounds)
            }
        }
    }
}
