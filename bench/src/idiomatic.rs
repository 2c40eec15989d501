//! The solvers as a good contestant writes them with std. They also give the expected answers.

use std::fmt::Write;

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
