//! textcore's tokenizer and integer parser, beside std's.

use crate::inputs::integers;
use textcore::Input;

/// Reads a text, and gives a sum that depends on every token.
pub type Tokenizer = fn(&str) -> i64;

/// The order of the two tokenizers of each task.
pub const TOKENIZERS: [&str; 2] = ["textcore", "std"];

/// A text of 10^6 bytes, and each task on it with its tokenizers, their answers checked.
pub fn tokenizer_tasks() -> (String, [(&'static str, [Tokenizer; 2]); 2]) {
    let text = integers(1_000_000);
    let tasks: [(_, [Tokenizer; 2]); 2] =
        [("tokens", [our_tokens, std_tokens]), ("integers", [our_integers, std_integers])];
    for (name, [ours, std]) in tasks {
        assert_eq!(ours(&text), std(&text), "{name}");
    }
    (text, tasks)
}

fn our_tokens(text: &str) -> i64 {
    let (mut input, mut bytes) = (Input::new(text.as_bytes()), 0);
    while let Some(token) = input.token().unwrap() {
        bytes += token.len() as i64;
    }
    bytes
}

fn std_tokens(text: &str) -> i64 {
    text.split_ascii_whitespace().map(|token| token.len() as i64).sum()
}

fn our_integers(text: &str) -> i64 {
    let (mut input, mut sum) = (Input::new(text.as_bytes()), 0);
    while !input.at_end().unwrap() {
        sum += input.read::<i64>().unwrap();
    }
    sum
}

fn std_integers(text: &str) -> i64 {
    text.split_ascii_whitespace().map(|token| token.parse::<i64>().unwrap()).sum()
}
