//! The solvers on the best libraries for the job, which a judge would not offer.

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use std::sync::LazyLock;

fn automaton(patterns: [&str; 2]) -> AhoCorasick {
    let mut builder = AhoCorasick::builder();
    builder.match_kind(MatchKind::LeftmostFirst).kind(Some(AhoCorasickKind::DFA));
    builder.build(patterns).expect("two short patterns")
}

pub fn emoticons(text: &str) -> Vec<u8> {
    static QUOTES: LazyLock<AhoCorasick> = LazyLock::new(|| automaton(["\u{201c}", "\u{201d}"]));
    let text = QUOTES.replace_all_bytes(text.as_bytes(), &["\"", "\""]);
    let mut answer = Vec::with_capacity(text.len());
    let (mut start, mut line_start) = (0, 0);
    let (mut pair_open, mut padded) = (false, false);
    for end in memchr::memchr3_iter(b' ', b'\t', b'\n', &text) {
        let token = &text[std::mem::replace(&mut start, end + 1)..end];
        if !token.is_empty() {
            let emoticon = (2..=5).contains(&token.len()) && b":->".contains(&token[0]);
            if !(emoticon && pair_open) {
                answer.extend((emoticon || answer.len() > line_start).then_some(b' '));
                answer.extend_from_slice(token);
            }
            (pair_open, padded) = (emoticon && !pair_open, emoticon);
        }
        if text[end] == b'\n' && answer.len() > line_start {
            if answer[line_start..] == *b"#" {
                answer.pop();
                break;
            }
            answer.extend_from_slice(if padded { b" \n" } else { b"\n" });
            (line_start, pair_open) = (answer.len(), false);
        }
    }
    answer
}

pub fn sunnlenska(text: &str) -> Vec<u8> {
    static WORDS: LazyLock<AhoCorasick> = LazyLock::new(|| automaton(["flatbaka", "bauk"]));
    let mut answer = WORDS.replace_all_bytes(text.as_bytes(), &["petsa", "dos"]);
    for byte in &mut answer {
        *byte = if *byte == b'k' { b'g' } else { *byte };
        *byte = if *byte == b'y' { b'u' } else { *byte };
    }
    answer
}

pub fn bogart(text: &str) -> Vec<u8> {
    let (count, names) = text.split_once('\n').unwrap();
    let (count, names) = (count.trim().parse().unwrap(), names.as_bytes());
    let mut answer = Vec::with_capacity(names.len() + 3 * count);
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', names).take(count) {
        answer.extend_from_slice(names[start..end].trim_ascii_end());
        answer.extend_from_slice(b": F\n");
        start = end + 1;
    }
    answer
}
