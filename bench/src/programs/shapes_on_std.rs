//! The solvers of `shapes.rs` as a good contestant writes them with std: with one read, and one
//! write.

use std::collections::VecDeque;
use std::fmt::{Debug, Display, Write};
use std::str::{FromStr, SplitAsciiWhitespace};

fn next<T: FromStr<Err: Debug>>(tokens: &mut SplitAsciiWhitespace) -> T {
    tokens.next().unwrap().parse().unwrap()
}

fn parsed<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

/// Reads a count, and then that many values.
fn list_of<T>(text: &str, read: impl Fn(&mut SplitAsciiWhitespace) -> T) -> Vec<T> {
    let mut tokens = text.split_ascii_whitespace();
    (0..next::<usize>(&mut tokens)).map(|_| read(&mut tokens)).collect()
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

fn each_line(text: &str, step: impl Fn(&str, &mut String)) -> String {
    let mut answer = String::with_capacity(text.len());
    text.lines().skip(1).for_each(|line| step(line, &mut answer));
    answer
}

fn total<'a>(records: impl Iterator<Item = &'a str>, measure: impl Fn(&str) -> usize) -> String {
    format!("{}\n", records.skip(1).map(measure).fold(0, usize::wrapping_add))
}

fn push_row(answer: &mut String, values: impl IntoIterator<Item = impl Display>) {
    for value in values {
        write!(answer, "{value} ").unwrap();
    }
    answer.pop();
    answer.push('\n');
}

/// The values on one line, which is about as long as `text`.
fn row(text: &str, values: impl IntoIterator<Item = impl Display>) -> String {
    let mut answer = String::with_capacity(text.len());
    push_row(&mut answer, values);
    answer
}

macro_rules! shapes {
    ($(fn $name:ident($text:ident) $body:block)*) => {
        $(fn $name($text: &str) -> String $body)*

        pub fn solve(shape: &str, text: &str) -> String {
            match shape {
                $(stringify!($name) => $name(text),)*
                _ => panic!("the argument must name a shape"),
            }
        }
    };
}

pub fn main() -> std::io::Result<()> {
    let shape = std::env::args().nth(1).unwrap_or_default();
    let answer = solve(&shape, &std::io::read_to_string(std::io::stdin())?);
    std::io::Write::write_all(&mut std::io::stdout(), answer.as_bytes())
}

shapes! {
    fn cases(text) {
        repeat(text, |tokens, answer| {
            let (n, k): (usize, i64) = (next(tokens), next(tokens));
            let values: Vec<i64> = (0..n).map(|_| next(tokens)).collect();
            answer.push_str(if values.iter().any(|&value| value < k) { "YES\n" } else { "NO\n" });
        })
    }
    fn wide(text) {
        repeat(text, |it, answer| writeln!(answer, "{}", next::<i128>(it) * next::<i128>(it)).unwrap())
    }
    fn floats(text) {
        repeat(text, |it, answer| writeln!(answer, "{}", next::<f64>(it) + next::<f64>(it)).unwrap())
    }
    fn decimals(text) {
        repeat(text, |it, answer| writeln!(answer, "{:.9}", next::<f64>(it) + next::<f64>(it)).unwrap())
    }
    fn queries(text) {
        repeat(text, |tokens, answer| {
            let (kind, number): (char, u64) = (next(tokens), next(tokens));
            answer.push_str(if (kind < 'n') == (number % 2 == 0) { "true\n" } else { "false\n" });
        })
    }
    fn strings(text) {
        let mut answer = String::with_capacity(text.len());
        list_of(text, next::<String>).iter().rev().for_each(|word| answer.extend([word, "\n"]));
        answer
    }
    fn bytes(text) {
        repeat(text, |tokens, answer| answer.extend([&next::<String>(tokens)[1..], "\n"]))
    }
    fn characters(text) {
        repeat(text, |tokens, answer| {
            let word: Vec<char> = tokens.next().unwrap().chars().collect();
            answer.extend(&word[1..]);
            answer.push('\n');
        })
    }
    fn grid(text) {
        let grid: Vec<Vec<char>> = list_of(text, |it| it.next().unwrap().chars().collect());
        let mut answer = String::with_capacity(text.len());
        for row in grid[1..].iter().rev() {
            answer.extend(row);
            answer.push('\n');
        }
        answer
    }
    fn matrix(text) {
        let matrix: Vec<Vec<i64>> = list_of(text, |it| (0..4).map(|_| next(it)).collect());
        let mut answer = String::with_capacity(text.len());
        matrix.iter().rev().for_each(|row| push_row(&mut answer, row));
        answer
    }
    fn lines(text) {
        each_line(text, |line, answer| {
            let line = std::hint::black_box(line.to_string());
            writeln!(answer, "{}", line.len()).unwrap()
        })
    }
    fn commands(text) {
        each_line(text, |line, answer| {
            let (command, argument) = line.split_once(' ').unwrap();
            let (command, argument) = (command.to_string(), argument.to_string());
            answer.extend([&argument, " ", &command, "\n"]);
        })
    }
    fn edges(text) {
        let edges = list_of(text, |it| (next::<usize>(it) - 1, next::<usize>(it) - 1));
        let mut answer = String::with_capacity(text.len());
        edges.iter().rev().for_each(|(from, to)| writeln!(answer, "{} {from}", to + 1).unwrap());
        answer
    }
    fn list(text) {
        row(text, list_of(text, next::<i64>).iter().rev())
    }
    fn iterator(text) {
        row(text, list_of(text, next::<i64>).iter().map(|number| number / 2))
    }
    fn collection(text) {
        row(text, VecDeque::from(list_of(text, next::<i64>)))
    }
    fn residues(text) {
        repeat(text, |it, answer| writeln!(answer, "{}", next::<u64>(it) % 998_244_353).unwrap())
    }
    fn points(text) {
        repeat(text, |it, answer| writeln!(answer, "{1} {0}", next::<i64>(it), next::<i64>(it)).unwrap())
    }
    fn formatted(text) {
        repeat(text, |it, answer| {
            writeln!(answer, "Case #{}: {}", next::<u64>(it), next::<i64>(it)).unwrap()
        })
    }
    fn scan_integers(text) {
        repeat(text, |tokens, answer| {
            let sum: u64 = tokens.next().unwrap().split(':').map(parsed::<u64>).sum();
            writeln!(answer, "{sum}").unwrap()
        })
    }
    fn scan_floats(text) {
        total(text.lines(), |line| {
            let (x, y) = line[1..line.len() - 1].split_once(',').unwrap();
            usize::from(parsed::<f64>(x) < parsed(y))
        })
    }
    fn scan_words(text) {
        total(text.lines(), |line| {
            let (key, value) = line.split_once('=').unwrap();
            std::hint::black_box(key.to_string()).len() + parsed::<usize>(value)
        })
    }
    fn separated_numbers(text) {
        total(text.lines(), |line| line.split(',').map(parsed::<usize>).sum())
    }
    fn separated_words(text) {
        total(text.lines(), |line| Vec::from_iter(line.split(';').map(String::from))[1].len())
    }
    fn rest_of_line(text) {
        total(text.lines(), |line| {
            let (label, rest) = line.split_once(':').unwrap();
            let numbers = Vec::from_iter(rest.split_ascii_whitespace().map(parsed::<usize>));
            std::hint::black_box(label.to_string()).len() + numbers.iter().sum::<usize>()
        })
    }
    fn array(text) {
        total(text.split_ascii_whitespace(), parsed)
    }
    fn parse(text) {
        total(text.split_ascii_whitespace(), |token| parsed::<usize>(token) % 998_244_353)
    }
    fn line(text) {
        total(text.lines(), str::len)
    }
    fn token(text) {
        total(text.split_ascii_whitespace(), str::len)
    }
    fn runs(text) {
        total(text.lines(), |line| {
            let letters = line.bytes().take_while(u8::is_ascii_lowercase).count();
            letters + usize::from(line.as_bytes()[letters]) + usize::from(line.as_bytes()[letters + 1])
        })
    }
    fn read_vec(text) {
        list(text)
    }
    fn read_grid(text) {
        matrix(text)
    }
    fn read_all(text) {
        let numbers = Vec::from_iter(text.split_ascii_whitespace().map(parsed::<i64>));
        format!("{:?}\n", numbers.iter().max())
    }
}
