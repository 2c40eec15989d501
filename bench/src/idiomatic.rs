//! The solvers as a good contestant writes them with std. They also give the expected answers.

use std::fmt::{Debug, Write};
use std::str::{FromStr, SplitAsciiWhitespace};

#[expect(clippy::collapsible_str_replace, reason = "two searches for one character are faster")]
pub fn emoticons(text: &str) -> String {
    let text = text.replace('\u{201c}', "\"").replace('\u{201d}', "\"");
    let mut answer = String::with_capacity(text.len());
    for line in text.lines().take_while(|line| line.trim_ascii() != "#") {
        let (mut started, mut after_emoticon, mut ends_in_emoticon) = (false, false, false);
        for token in line.split_ascii_whitespace() {
            let emoticon = (2..=5).contains(&token.len()) && token.starts_with([':', '-', '>']);
            if emoticon && after_emoticon {
                after_emoticon = false;
                continue;
            }
            if started || emoticon {
                answer.push(' ');
            }
            answer.push_str(token);
            (started, after_emoticon, ends_in_emoticon) = (true, emoticon, emoticon);
        }
        if started {
            answer.push_str(if ends_in_emoticon { " \n" } else { "\n" });
        }
    }
    answer
}

pub fn sunnlenska(text: &str) -> String {
    text.replace("flatbaka", "petsa").replace("bauk", "dos").replace('k', "g").replace('y', "u")
}

pub fn sums(text: &str) -> String {
    let mut numbers = text.split_ascii_whitespace().map(|token| token.parse::<i64>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut answer = String::with_capacity(text.len());
    for _ in 0..next() {
        writeln!(answer, "{}", next() + next()).unwrap();
    }
    answer
}

pub fn bogart(text: &str) -> String {
    let mut tokens = text.split_ascii_whitespace();
    let count = tokens.next().unwrap().parse().unwrap();
    let mut answer = String::with_capacity(text.len() + 3 * count);
    for name in tokens.take(count) {
        answer.push_str(name);
        answer.push_str(": F\n");
    }
    answer
}

fn next<T: FromStr<Err: Debug>>(tokens: &mut SplitAsciiWhitespace) -> T {
    tokens.next().unwrap().parse().unwrap()
}

/// Reads a count, and lets `step` add to the answer that many times.
fn repeat(text: &str, step: impl Fn(&mut SplitAsciiWhitespace, &mut String)) -> String {
    let mut tokens = text.split_ascii_whitespace();
    let mut answer = String::with_capacity(text.len());
    for _ in 0..next::<usize>(&mut tokens) {
        step(&mut tokens, &mut answer);
    }
    answer
}

pub fn grid(text: &str) -> String {
    let rows = text.split_ascii_whitespace().skip(2);
    let grid: Vec<Vec<char>> = rows.map(|row| row.chars().collect()).collect();
    let mut answer = String::with_capacity(text.len());
    for row in grid.iter().rev() {
        answer.extend(row);
        answer.push('\n');
    }
    answer
}

pub fn queries(text: &str) -> String {
    repeat(text, |tokens, answer| {
        let (kind, number): (char, u32) = (next(tokens), next(tokens));
        answer.push_str(if (kind == '+') == (number < 500_000_000) { "YES\n" } else { "NO\n" });
    })
}

pub fn floats(text: &str) -> String {
    repeat(text, |tokens, answer| {
        writeln!(answer, "{:.9}", next::<f64>(tokens) + next::<f64>(tokens)).unwrap()
    })
}

pub fn times(text: &str) -> String {
    repeat(text, |tokens, answer| {
        let parts = tokens.next().unwrap().split(':').map(|part| part.parse::<u32>().unwrap());
        writeln!(answer, "{}", parts.fold(0, |total, part| 60 * total + part)).unwrap()
    })
}

pub fn commas(text: &str) -> String {
    repeat(text, |tokens, answer| {
        let line = tokens.next().unwrap();
        let sum: i64 = line.split(',').map(|part| part.parse::<i64>().unwrap()).sum();
        writeln!(answer, "{sum}").unwrap()
    })
}

pub fn words(text: &str) -> String {
    let mut tokens = text.split_ascii_whitespace();
    let words: Vec<String> = (0..next::<usize>(&mut tokens)).map(|_| next(&mut tokens)).collect();
    let mut answer = String::with_capacity(text.len());
    for word in words.iter().rev() {
        answer.push_str(word);
        answer.push('\n');
    }
    answer
}

pub fn unsigned(text: &str) -> String {
    repeat(text, |tokens, answer| {
        writeln!(answer, "{}", next::<u64>(tokens) ^ next::<u64>(tokens)).unwrap()
    })
}

pub fn wide(text: &str) -> String {
    repeat(text, |tokens, answer| {
        writeln!(answer, "{}", next::<i128>(tokens) + next::<i128>(tokens)).unwrap()
    })
}

pub fn list(text: &str) -> String {
    let mut tokens = text.split_ascii_whitespace();
    let numbers: Vec<u32> = (0..next::<usize>(&mut tokens)).map(|_| next(&mut tokens)).collect();
    let mut answer = String::with_capacity(text.len());
    for number in numbers.iter().rev() {
        write!(answer, "{number} ").unwrap();
    }
    answer.pop();
    answer + "\n"
}
