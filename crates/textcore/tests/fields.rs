//! Patterns and separated values.

mod support;

use std::fmt::Debug;
use support::Source;
use textcore::{Index1, Input, Line, Output, Result};

/// Asserts the outcome for each kind of line end, in reads of several lengths.
fn check<T: Clone + Debug + PartialEq>(
    text: &str,
    read: impl Fn(&mut Input) -> Result<T>,
    expected: Result<T, &str>,
) {
    for line_end in ["\n", "\r\n", "\r"] {
        for reads in [1, 2, 3, 7, usize::MAX] {
            let source = Source { raw: text.replace('\n', line_end).into(), reads: vec![reads] };
            let solve = |input: &mut Input, _: &mut Output| read(input);
            source.check(solve, b"", expected.clone().map_err(String::from));
        }
    }
}

#[test]
fn a_value_ends_at_a_blank_or_at_the_next_character() {
    check("\n 04:57:18", |input| input.scan("{}:{}:{}"), Ok([4, 57, 18]));
    check("-5--7", |input| input.scan("{}-{}"), Ok((-5, -7)));
    check("a→b", |input| input.scan("{}→{}"), Ok(('a', b"b".to_vec())));
    check("€→→", |input| input.scan("{}→{}"), Ok((vec!['€'], '→')));
    check("þ10", |input| input.scan("{}{}"), Ok(('þ', Index1(9))));
    check("{7}", |input| input.scan("{{}}"), Ok(7));
}

#[test]
fn a_blank_matches_any_blanks_within_the_line() {
    for text in ["(1,2)", "(1, 2)", "(1, \t\u{a0}2)"] {
        check(text, |input| input.scan("({}, {})"), Ok((1, 2)));
    }
    let error = r#"expected "{} {}", found "1" on line 1"#;
    check("1\n2", |input| input.scan::<[u8; 2]>("{} {}"), Err(error));
    check("1 \n2", |input| input.scan("{}\n{}"), Ok((1, 2)));
}

#[test]
fn scanning_mixes_with_the_other_calls() {
    let read = |input: &mut Input| {
        input.scan::<()>("Case")?;
        let pair: (u8, u8) = (input.scan("({})")?, input.scan("({})")?);
        let Line(line) = input.read()?;
        Ok((
            pair,
            line,
            input.read::<u8>()?,
            input.scan::<u8>("{}%\n")?,
            input.line()?.map(Vec::from),
        ))
    };
    check("Case (1)(2) \n a b\n3 4%\n\nx", read, Ok(((1, 2), " a b".into(), 3, 4, Some(vec![]))));
}

#[test]
fn a_mismatch_quotes_the_pattern_and_the_input() {
    let time = |input: &mut Input| input.read::<u8>().and(input.scan::<(u8, u8)>("{}:{}"));
    let found = r#"expected "{}:{}", found"#;
    for (text, rest) in [
        ("1\n\n4 57 x\n", r#""4 57 x" on line 3"#),
        ("1 4:\n", r#""4:" on line 1"#),
        ("1\n4:5x y\n", r#""4:5x y" on line 2, where "5x" is no u8"#),
        ("1\n", "the end of the input"),
    ] {
        check(text, time, Err(&format!("{found} {rest}")));
    }
    check("1:2", |input| input.scan::<u8>("{}:{}"), Err(r#""{}:{}" has 2 of {}, but needs 1"#));
    check("1:2", |input| input.scan::<[u8; 2]>("{}"), Err(r#""{}" has 1 of {}, but needs 2"#));
}

#[test]
fn after_a_mismatch_another_pattern_can_be_tried() {
    check("1/2", |input| input.scan("{}:{}").or_else(|_| input.scan("{}/{}")), Ok((1, 2)));
}

#[test]
fn separated_values_are_trimmed() {
    let strings = |all: &[&str]| Ok(Vec::from_iter(all.iter().map(|text| text.to_string())));
    check(" 1, -2,3 \n4", |input| input.read_separated(","), Ok(vec![1, -2, 3]));
    check(
        "Ada King ;; Bo;",
        |input| input.read_separated(";"),
        strings(&["Ada King", "", "Bo", ""]),
    );
    check("a -> b->c", |input| input.read_separated("->"), strings(&["a", "b", "c"]));
    check("\ta\t\tb", |input| input.read_separated("\t"), strings(&["", "a", "", "b"]));
    check(" 1  2 \n3", |input| input.read_separated(" "), Ok(vec![1, 2]));
    check(" \n1", |input| input.read_separated::<u8>(","), Ok(vec![]));
    check("2 \n5,6", |input| input.read::<u8>().and(input.read_separated(",")), Ok(vec![5, 6]));
}

#[test]
fn a_bad_field_is_an_error_with_its_line() {
    let second = |input: &mut Input| input.read::<u8>().and(input.read_separated::<u8>(","));
    check("1\n2, x y", second, Err(r#"expected type u8, found "x y" on line 2"#));
    check("1\n2,", second, Err(r#"expected type u8, found "" on line 2"#));
    check("1\n", second, Err("expected type u8, found the end of the input"));
    check("1", |input| input.read_separated::<u8>(""), Err("the separator cannot be empty"));
}
