//! The shapes of input and output on which textcore races plain std code.

use crate::inputs::{LETTERS, Random};

/// The size of each input, in bytes.
const SIZE: usize = 2_000_000;

/// One type or call of the library's page.
#[derive(Clone, Copy)]
pub struct Shape {
    /// The name of its function, both in `programs/shapes.rs` and in `programs/shapes_on_std.rs`.
    pub name: &'static str,
    /// One line of its input. A capital stands for a value, as in [`Length::value`].
    line: &'static str,
    /// What it uses of textcore.
    pub calls: &'static str,
}

/// How long the values of an input are.
#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    /// Numbers have up to 3 digits, and words up to 8 letters.
    Short,
    /// Numbers have up to 18 digits, and words up to 200 letters.
    Long,
}

const fn shape(name: &'static str, line: &'static str, calls: &'static str) -> Shape {
    Shape { name, line, calls }
}

/// Every shape.
pub const SHAPES: [Shape; 33] = [
    shape("cases", "3 I\nI I I", "Many cases of a few numbers, and `YES` or `NO`"),
    shape("wide", "I I", "`i128`, read and printed"),
    shape("floats", "F F", "`f64`, read and printed"),
    shape("decimals", "F F", "`Decimals`"),
    shape("queries", "C N", "`char`, `u64` and a printed `bool`"),
    shape("strings", "W", "`[String]` and `Joined`"),
    shape("bytes", "W", "`Vec<u8>` and `Text`"),
    shape("characters", "W", "`Vec<char>` and `Text`"),
    shape("grid", "R", "`[[char; m]; n]`"),
    shape("matrix", "I I I I", "`[[i64; 4]]` and `Joined`"),
    shape("lines", "W W", "`Line`"),
    shape("commands", "W W W", "`String` and `Rest`"),
    shape("edges", "N N", "`Index1`, read and printed"),
    shape("list", "I", "`[i64]`, and a printed list"),
    shape("iterator", "I", "A printed iterator"),
    shape("collection", "I", "A printed `VecDeque`"),
    shape("residues", "N", "A type with `FromStr` and `Display`"),
    shape("points", "I I", "A type with `Readable` and `Printable`"),
    shape("formatted", "N I", "`println!`"),
    shape("scan_integers", "N:N:N", "`scan` of integers"),
    shape("scan_floats", "(F,F)", "`scan` of floats"),
    shape("scan_words", "W=N", "`scan` of a word and a number"),
    shape("separated_numbers", "N,N,N,N,N,N,N,N", "`read_separated` of numbers"),
    shape("separated_words", "W;W W;W", "`read_separated` of text"),
    shape("rest_of_line", "W: N N N", "`read_rest_of_line` after a label"),
    shape("array", "N N N", "`read` of an array"),
    shape("parse", "N", "`parse`"),
    shape("line", "W", "`line`"),
    shape("token", "W", "`token`"),
    shape("runs", "W+C", "`read_while`, `peek_byte` and `read_bytes`"),
    shape("read_vec", "I", "`read_vec` and `println_joined`"),
    shape("read_grid", "I I I I", "`read_grid` and `println_each`"),
    shape("read_all", "I", "`read_all`"),
];

impl Shape {
    /// A count, and that many lines.
    pub fn input(self, length: Length) -> String {
        let (mut random, mut lines, mut count) = (Random(1), String::new(), 0);
        while lines.len() < SIZE {
            lines.extend(self.line.chars().map(|symbol| length.value(symbol, &mut random)));
            lines.push('\n');
            count += 1;
        }
        format!("{count}\n{lines}")
    }
}

impl Length {
    /// `short` or `long`.
    pub fn name(self) -> &'static str {
        if self == Length::Short { "short" } else { "long" }
    }

    /// A positive number, an integer, a float, a character, a word, or a row of a grid.
    fn value(self, symbol: char, random: &mut Random) -> String {
        let (digits, decimals, letters, width) = match self {
            Length::Short => (3, 2, 1..=8, 8),
            Length::Long => (18, 6, 20..=200, 1000),
        };
        let sign = if random.chance(50) { "-" } else { "" };
        match symbol {
            'N' => (1 + random.number(digits)).to_string(),
            'I' => format!("{sign}{}", 1 + random.number(digits)),
            'F' => format!("{sign}{}.{}", random.number(digits / 2), 1 + random.number(decimals)),
            'C' => random.word(LETTERS, 1..=1),
            'W' => random.word(LETTERS, letters),
            'R' => random.word(b"#.", width..=width),
            literal => literal.into(),
        }
    }
}
