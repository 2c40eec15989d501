//! The everyday shapes of input, on which textcore races plain std code.

use crate::idiomatic;
use crate::inputs::{LETTERS, Random, counted_lines};

pub struct Shape {
    /// The name of its function, both in `programs/shapes.rs` and in `idiomatic.rs`.
    pub name: &'static str,
    pub input: fn() -> String,
    pub answer: fn(&str) -> String,
}

pub const SHAPES: [Shape; 9] = [
    Shape {
        name: "grid",
        input: || "2000 ".to_string() + &counted_lines(2000, |it| it.word(b"#.", 2000..=2000)),
        answer: idiomatic::grid,
    },
    Shape {
        name: "queries",
        input: || {
            counted_lines(500_000, |it| format!("{} {}", it.word(b"+?", 1..=1), it.number(9)))
        },
        answer: idiomatic::queries,
    },
    Shape {
        name: "floats",
        input: || counted_lines(200_000, |it| format!("{} {}", float(it), float(it))),
        answer: idiomatic::floats,
    },
    Shape {
        name: "times",
        input: || counted_lines(300_000, time_of_day),
        answer: idiomatic::times,
    },
    Shape {
        name: "commas",
        input: || {
            counted_lines(100, |it| [(); 10_000].map(|()| it.number(6).to_string()).join(","))
        },
        answer: idiomatic::commas,
    },
    Shape {
        name: "words",
        input: || counted_lines(300_000, |it| it.word(LETTERS, 1..=12)),
        answer: idiomatic::words,
    },
    Shape {
        name: "unsigned",
        input: || counted_lines(300_000, |it| format!("{} {}", any_u64(it), any_u64(it))),
        answer: idiomatic::unsigned,
    },
    Shape {
        name: "wide",
        input: || counted_lines(200_000, |it| format!("{} {}", below_1e37(it), below_1e37(it))),
        answer: idiomatic::wide,
    },
    Shape {
        name: "list",
        input: || counted_lines(1_000_000, |it| it.within(0..=199_999).to_string()),
        answer: idiomatic::list,
    },
];

fn float(random: &mut Random) -> String {
    format!("{:.6}", (random.number(10) - 5_000_000_000) as f64 / 1e6)
}

fn time_of_day(random: &mut Random) -> String {
    [23, 59, 59].map(|most| format!("{:02}", random.within(0..=most))).join(":")
}

fn any_u64(random: &mut Random) -> u64 {
    (0..4).fold(0, |number, _| number << 16 | random.within(0..=0xffff) as u64)
}

fn below_1e37(random: &mut Random) -> i128 {
    let groups = [1, 18, 18].map(|digits| i128::from(random.number(digits)));
    groups.into_iter().fold(0, |number, group| number * 10i128.pow(18) + group)
}
