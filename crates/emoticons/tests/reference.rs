//! The solver against a plain reading of its rules.

#[path = "../../textcore/tests/support/mod.rs"]
mod support;

use proptest::prelude::*;
use support::{replaced, seeded, sources, tokens};

const PIECES: &[&[u8]] = &[
    b":) ",
    b"-_- ",
    b">:-(( ",
    b"-hello ",
    b":",
    b"-",
    b">",
    b"a",
    b"word ",
    b"#",
    b" ",
    b"   ",
    b"\n",
    b"\xe2\x80\x9c",
    b"\xe2\x80\x9d",
    b"\xe2\x80\x9e",
    b"\xe2\x80",
];
const LONG_SERIES: &[&[u8]] = &[b":) ", b":) ", b":-D  ", b">< ", b"-_-\t", b"x ", &[b' '; 40]];

fn is_emoticon(token: &[u8]) -> bool {
    (2..=5).contains(&token.len()) && b":->".contains(&token[0])
}

fn reference(text: &[u8]) -> Vec<u8> {
    let text = replaced(text, &[("\u{201c}".as_bytes(), b"\""), ("\u{201d}".as_bytes(), b"\"")]);
    let mut answer = Vec::new();
    for line in text.split(|&byte| byte == b'\n').take_while(|line| !tokens(line).eq([b"#"])) {
        let (mut kept, mut rest) = (Vec::new(), tokens(line).peekable());
        while let Some(token) = rest.next() {
            kept.push(token);
            rest.next_if(|typed| is_emoticon(token) && is_emoticon(typed));
        }
        if let (Some(first), Some(last)) = (kept.first(), kept.last()) {
            let edge = |token| if is_emoticon(token) { &b" "[..] } else { b"" };
            answer.extend([edge(first), &kept.join(&b' '), edge(last), b"\n"].concat());
        }
    }
    answer
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn agrees_with_the_reference(source in prop_oneof![sources(PIECES), sources(LONG_SERIES)]) {
        source.check(emoticons::solve, &reference(&source.spaced()), Ok(()));
    }
}
