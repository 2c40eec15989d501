//! Holds a program's output against an answer file, and shows where they part.

use memchr::memmem;
use serde::Deserialize;

/// How many characters of a line are shown on each side of a difference.
const WINDOW: usize = 30;

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Comparison {
    #[default]
    Exact,
    Tokens,
}

/// The first difference, or `None` if `actual` is right.
pub fn difference(answer_file: &[u8], actual: &[u8], comparison: Comparison) -> Option<String> {
    let as_saved = decode(answer_file);
    let with_nbsp = replace(&replace(&as_saved, b"\r\n", b"\n"), b"\r", b"\n");
    let expected = replace(&with_nbsp, "\u{a0}".as_bytes(), b" ");
    let same = |expected: &[u8]| match comparison {
        Comparison::Exact => without_blank_end(expected) == without_blank_end(actual),
        Comparison::Tokens => tokens(expected).eq(tokens(actual)),
    };
    // A program may also mean to print what looks like a way of saving.
    if [&expected[..], &with_nbsp, &as_saved, answer_file].into_iter().any(same) {
        return None;
    }

    let (expected, actual) = (without_blank_end(&expected), without_blank_end(actual));
    let (expected_at, actual_at) = parting(expected, actual, comparison);
    let lower = |text| tokens(text).map(|it| String::from_utf8_lossy(it).to_lowercase());
    let note = if tokens(expected).eq(tokens(actual)) {
        "; only the spacing differs"
    } else if !lower(expected).eq(lower(actual)) || str::from_utf8(actual).is_err() {
        ""
    } else if comparison == Comparison::Tokens || expected.len() == actual.len() {
        "; only the letter case differs"
    } else {
        "; only the spacing and the letter case differ"
    };
    let line = 1 + memchr::memchr_iter(b'\n', &actual[..actual_at]).count();
    let column = 1 + String::from_utf8_lossy(line_before(actual, actual_at)).chars().count();
    let (above, below) = (window(expected, expected_at), window(actual, actual_at));
    let width = above.0.chars().count().max(below.0.chars().count());
    let rows = [
        format!("line {line}, column {column}{note}"),
        format!("expected: {:>width$}{}", above.0, above.1),
        format!("  actual: {:>width$}{}", below.0, below.1),
        format!("          {:width$}^", ""),
    ];
    Some(rows.join("\n"))
}

/// Where each text first departs from the other.
fn parting(expected: &[u8], actual: &[u8], comparison: Comparison) -> (usize, usize) {
    let common = |a: &[u8], b: &[u8]| a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let (expected_at, actual_at) = match comparison {
        Comparison::Exact => {
            let shared = common(expected, actual);
            (shared, shared)
        }
        Comparison::Tokens => {
            let equal = tokens(expected).zip(tokens(actual)).take_while(|(a, b)| a == b).count();
            let start = |text: &[u8]| {
                tokens(text)
                    .nth(equal)
                    .map_or(text.len(), |it| it.as_ptr().addr() - text.as_ptr().addr())
            };
            let (a, b) = (start(expected), start(actual));
            let shared = common(&expected[a..], &actual[b..]);
            (a + shared, b + shared)
        }
    };
    // Back to the start of the character, if the difference lies within one.
    let split = actual[..actual_at].utf8_chunks().last().map_or(0, |it| it.invalid().len());
    let split = if actual.get(actual_at).is_some_and(|byte| byte >> 6 == 2) {
        split.min(expected_at)
    } else {
        0
    };
    (expected_at - split, actual_at - split)
}

/// The text without a byte-order mark, in UTF-8 if it was UTF-16.
fn decode(file: &[u8]) -> Vec<u8> {
    let unit = match file {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).into(),
    };
    let (pairs, odd) = file[2..].as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
    text.ok().filter(|_| odd.is_empty()).map_or(file.into(), String::into_bytes)
}

fn replace(text: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let (mut result, mut done) = (Vec::new(), 0);
    for at in memmem::find_iter(text, from) {
        result.extend(text[done..at].iter().chain(to));
        done = at + from.len();
    }
    result.extend(&text[done..]);
    result
}

/// The text up to the end of its last line that is not blank.
fn without_blank_end(text: &[u8]) -> &[u8] {
    let last = text.trim_ascii_end().len();
    let end = memchr::memchr(b'\n', &text[last..]).map_or(text.len(), |more| last + more);
    if last == 0 { &[] } else { &text[..end] }
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn line_before(text: &[u8], at: usize) -> &[u8] {
    &text[memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1)..at]
}

/// What is shown of the line before `at`, and from it on.
fn window(text: &[u8], at: usize) -> (String, String) {
    let before = line_before(text, at);
    let before = visible(&before[before.len().saturating_sub(4 * WINDOW + 4)..]);
    let rest = &text[at..text.len().min(at + 4 * WINDOW + 4)];
    let after = visible(rest.split_inclusive(|&byte| byte == b'\n').next().unwrap_or(rest));
    let cut = before.len().saturating_sub(WINDOW);
    let end = match after.len() {
        0 => "(end of output)",
        len if len > WINDOW => "...",
        _ => "",
    };
    let start = if cut > 0 { "..." } else { "" };
    (format!("{start}{}", before[cut..].concat()), after[..after.len().min(WINDOW)].concat() + end)
}

/// Each character, in a form that can be seen.
fn visible(text: &[u8]) -> Vec<String> {
    let character = |c: char| match c {
        ' ' => "\u{b7}".into(),
        '"' | '\'' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    let chunks = text.utf8_chunks();
    chunks
        .flat_map(|it| {
            it.valid()
                .chars()
                .map(character)
                .chain(it.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
        })
        .collect()
}
