//! Seeded generators of input.

use std::ops::RangeInclusive;

pub const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";
const NAME: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// A linear congruential generator, of which only the high bits are used.
pub struct Random(pub u64);

impl Random {
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        range.start() + (self.0 >> 33) as usize % (range.end() - range.start() + 1)
    }

    /// A number below 10 to the power `digits`, which is at most 18.
    pub fn number(&mut self, digits: usize) -> i64 {
        (0..digits).fold(0, |number, _| 10 * number + self.within(0..=9) as i64)
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.within(0..=99) < percent
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() - 1)]
    }

    pub fn word(&mut self, alphabet: &[u8], lengths: RangeInclusive<usize>) -> String {
        (0..self.within(lengths)).map(|_| char::from(self.pick(alphabet))).collect()
    }

    fn gap(&mut self, wide_percent: usize) -> String {
        " ".repeat(if self.chance(wide_percent) { self.within(2..=4) } else { 1 })
    }
}

/// Joins pieces until there are `size` bytes, and ends the last line.
fn fill(size: usize, mut piece: impl FnMut(&mut Random) -> String) -> String {
    let (mut random, mut text) = (Random(1), String::new());
    while text.len() < size {
        text += &piece(&mut random);
    }
    if text.ends_with('\n') { text } else { text + "\n" }
}

/// Lines of 5 to 20 items, each a word or a pair of emoticons.
pub fn chat(size: usize, pair_percent: usize, wide_percent: usize) -> String {
    let lines = fill(size, |random| {
        let mut line = String::new();
        for _ in 0..random.within(5..=20) {
            if random.chance(pair_percent) {
                for _ in 0..2 {
                    line += &(random.word(b":->", 1..=1) + &random.word(b"()[PDO_-/*", 1..=4));
                    line += &random.gap(wide_percent);
                }
            } else {
                line += &(random.word(LETTERS, 1..=9) + &random.gap(wide_percent));
            }
        }
        line + ".\n"
    });
    lines + "#\n"
}

/// One line of random words and snacks.
pub fn snacks(size: usize, snack_percent: usize) -> String {
    fill(size, |random| match random.chance(snack_percent) {
        true => random.pick(&["bauk ", "flatbaka ", "flatbakan ", "Bauk "]).into(),
        false => random.word(LETTERS, 1..=9) + " ",
    })
}

/// Pairs of a random pattern and a random word.
pub fn glossary(
    count: usize,
    alphabet: &[u8],
    lengths: RangeInclusive<usize>,
) -> Vec<(String, String)> {
    let mut random = Random(2);
    (0..count)
        .map(|_| (random.word(alphabet, lengths.clone()), random.word(LETTERS, 3..=10)))
        .collect()
}

/// Lines of random words, some of which are patterns of `pairs`.
pub fn text_with(size: usize, pairs: &[(String, String)], pattern_percent: usize) -> String {
    fill(size, |random| {
        let word = match random.chance(pattern_percent) {
            true => pairs[random.within(0..=pairs.len() - 1)].0.clone(),
            false => random.word(LETTERS, 1..=9),
        };
        word + if random.chance(8) { "\n" } else { " " }
    })
}

/// A count, and that many names.
pub fn names(count: usize, lengths: RangeInclusive<usize>, line_end: &str) -> String {
    let mut random = Random(1);
    let names = (0..count).map(|_| random.word(NAME, lengths.clone()) + line_end);
    format!("{count}{line_end}{}", names.collect::<String>())
}

/// Random choices among `pieces`.
pub fn mixture(size: usize, pieces: &[&str]) -> String {
    fill(size, |random| random.pick(pieces).into())
}

/// A count, and that many lines.
pub fn counted_lines(count: usize, line: impl Fn(&mut Random) -> String) -> String {
    let mut random = Random(1);
    let lines = (0..count).map(|_| line(&mut random) + "\n");
    format!("{count}\n{}", lines.collect::<String>())
}

/// Signed integers of 1 to 9 digits.
pub fn integers(size: usize) -> String {
    fill(size, |random| {
        let digits = random.word(b"0123456789", 1..=9);
        format!("{}{digits}{}", random.pick(&["", "-"]), random.pick(&[" ", " ", " ", "\n"]))
    })
}
