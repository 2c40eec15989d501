//! `scan` on random patterns, against a plain model of its rules.

mod support;

use proptest::{collection::vec, prelude::*, sample::select};
use support::{read_everywhere, seeded};
use textcore::{Input, Rest, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Integer,
    Float,
    Character,
    Text,
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Literal(char),
    Field(Kind, Option<usize>),
}

fn is_blank(character: char) -> bool {
    " \t\u{a0}".contains(character)
}

fn is_in_word(character: char) -> bool {
    character == '_' || character.is_alphanumeric()
}

/// The length of the longest start of `line` that is a number, and ends with a digit.
fn number_len(line: &str, kind: Kind) -> Option<usize> {
    let is_number = |text: &str| match kind {
        Kind::Integer => text.parse::<i128>().is_ok(),
        _ => text.parse::<f64>().is_ok() && !text.contains(".e"),
    };
    let ends = line.match_indices(|it: char| it.is_ascii_digit()).map(|(at, _)| at + 1);
    ends.rev().find(|&end| is_number(&line[..end]))
}

/// The length of a field at the start of `line`. `next` is the pattern's next part.
fn field_len(line: &str, kind: Kind, width: Option<usize>, next: Option<&Part>) -> Option<usize> {
    let characters = |count| line.char_indices().map(|it| it.0).chain([line.len()]).nth(count);
    let token = line.find(is_blank).unwrap_or(line.len());
    match (width, kind, next) {
        (Some(count), ..) => characters(count),
        (_, Kind::Integer | Kind::Float, _) => number_len(line, kind),
        (_, Kind::Rest, _) => Some(line.len()),
        (_, Kind::Character, Some(Part::Field(..))) => characters(1),
        (.., Some(Part::Field(..))) => None,
        (.., None | Some(Part::Literal(' '))) => Some(token).filter(|&len| len > 0),
        (.., Some(&Part::Literal(next))) => Some(line.find(next).unwrap_or(line.len())),
    }
}

/// The values as `Debug` shows them, and the rest of `line`.
fn model<'a>(parts: &[Part], line: &'a str) -> Option<(Vec<String>, &'a str)> {
    let (mut values, mut rest) = (Vec::new(), line.trim_start_matches(is_blank));
    rest.chars().next()?;
    for (at, &part) in parts.iter().enumerate() {
        let next = parts.get(at + 1);
        let is_before_gap = matches!(next, None | Some(Part::Literal(' ')));
        match part {
            Part::Literal(' ') => rest = rest.trim_start_matches(is_blank),
            Part::Literal(literal) => {
                rest = rest.strip_prefix(literal)?;
                if is_before_gap && is_in_word(literal) && rest.starts_with(is_in_word) {
                    return None;
                }
            }
            Part::Field(kind, width) => {
                let (text, after) = rest.split_at(field_len(rest, kind, width, next)?);
                rest = after;
                values.push(match kind {
                    Kind::Integer => format!("{:?}", text.parse::<i32>().ok()?),
                    Kind::Float => format!("{:?}", text.parse::<f64>().ok()?),
                    Kind::Character => format!("{:?}", text.parse::<char>().ok()?),
                    Kind::Text => format!("{text:?}"),
                    Kind::Rest => format!("Rest({text:?})"),
                });
                let must_end = match parts[at + 1..].iter().find(|&&it| it != Part::Literal(' ')) {
                    None => matches!(kind, Kind::Integer | Kind::Float),
                    Some(part) => is_before_gap && matches!(part, Part::Field(..)),
                };
                if must_end && rest.starts_with(|character| !is_blank(character)) {
                    return None;
                }
            }
        }
    }
    Some((values, rest))
}

type Scan = fn(&mut Input, &str) -> Result<Vec<String>>;

macro_rules! shapes {
    ($([$($kind:ident: $type:ty),+])+) => {[$(([$(Kind::$kind),+], |input, pattern| {
        let (a, b, c) = input.scan::<($($type),+)>(pattern)?;
        Ok(vec![format!("{a:?}"), format!("{b:?}"), format!("{c:?}")])
    })),+]};
}

const SHAPES: [([Kind; 3], Scan); 5] = shapes! {
    [Integer: i32, Integer: i32, Integer: i32]
    [Float: f64, Character: char, Float: f64]
    [Text: String, Text: String, Integer: i32]
    [Character: char, Integer: i32, Text: String]
    [Integer: i32, Float: f64, Rest: Rest]
};

const LITERALS: &[&str] = &["", "", " ", " ", ",", ",", ", ", " - ", ".", "e", "m ", "é", "1"];
const NOISE: &[&str] = &["", " ", "\u{a0}", "\t", "0", "-", "+", ".", "e", "é", "_", ","];

fn examples(kind: Kind) -> [&'static str; 4] {
    match kind {
        Kind::Integer => ["7", "-12", "045", "1234567890"],
        Kind::Float => ["7", "-.5", "12.50", "1e-3"],
        Kind::Character => ["x", "é", "7", "-"],
        Kind::Text | Kind::Rest => ["ab", "", "a é", "7"],
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    /// The line is made to fit the pattern, and then spoilt a little.
    #[test]
    fn agrees_with_the_model(
        (kinds, scan) in select(&SHAPES[..]),
        literals in vec(select(LITERALS), 4),
        fields in vec((0..4usize, prop::option::weighted(0.15, 1..3usize)), 3),
        noise in vec((any::<prop::sample::Index>(), select(NOISE), 0..2usize), 0..3),
    ) {
        let (mut parts, mut pattern, mut line) = (Vec::new(), String::new(), String::new());
        for (i, literal) in literals.iter().enumerate() {
            parts.extend(literal.chars().map(Part::Literal));
            pattern += literal;
            line += literal;
            if let Some(&(example, width)) = fields.get(i) {
                parts.push(Part::Field(kinds[i], width));
                pattern += &width.map_or("{}".into(), |width| format!("{{{width}}}"));
                line += examples(kinds[i])[example];
            }
        }
        let mut characters = Vec::from_iter(line.chars().chain(" z".chars()));
        for (place, inserted, removed) in noise {
            let at = place.index(characters.len());
            characters.splice(at..at + removed, inserted.chars());
        }
        let line = String::from_iter(characters);
        let outcome = read_everywhere(&line, |input| {
            let values = scan(input, &pattern).ok();
            Ok((values, String::from_utf8(input.read_while(|byte| byte != b'\n')?.into())?))
        });
        let expected = match model(&parts, &line) {
            Some((values, rest)) => (Some(values), rest.to_string()),
            None => (None, line.clone()),
        };
        assert_eq!(outcome, Ok(expected), "{pattern:?} on {line:?}");
    }
}
