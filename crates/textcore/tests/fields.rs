//! Patterns and separated values.

mod support;

use proptest::{collection::vec, prelude::*, sample::select};
use std::fmt::Debug;
use std::io::{Read, repeat};
use support::{Source, read_everywhere, seeded};
use textcore::{Error, Index1, Input, Line, Output, Result};

/// Asserts the outcome for each kind of line end, in each place, and in reads of several lengths.
fn check<T: Clone + Debug + PartialEq>(
    text: &str,
    read: impl Fn(&mut Input) -> Result<T>,
    expected: Result<T, &str>,
) {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = text.replace('\n', line_end);
        assert_eq!(read_everywhere(&text, &read), expected.clone().map_err(String::from));
        for reads in [1, 2, 3, 7] {
            let source = Source { raw: text.clone().into(), reads: vec![reads] };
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
    check("a€b→c", |input| input.scan("{}→{}"), Ok(("a€b".to_string(), 'c')));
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
        ("1\n4:5x y\n", r#""4:5x y" on line 2, where "5x" is not a valid u8"#),
        ("1\n", "the end of the input"),
    ] {
        check(text, time, Err(&format!("{found} {rest}")));
    }
}

#[test]
fn a_pattern_that_can_never_match_says_so() {
    let error = r#"the pattern "{}:{}" needs one {} for each field, and the type has 1"#;
    check("1:2", |input| input.scan::<u8>("{}:{}"), Err(error));
    let error = r#"the pattern "{}" needs one {} for each field, and the type has 2"#;
    check("1:2", |input| input.scan::<[u8; 2]>("{}"), Err(error));
    let error = "a pattern cannot start with a line end, since scan skips those first";
    check("\n1", |input| input.scan::<u8>("\n{}"), Err(error));
    check("\n1", |input| input.scan::<u8>(" \n{}"), Err(error));
}

#[test]
fn a_number_takes_what_a_number_can_hold() {
    check("12:30pm", |input| input.scan("{}:{}{}"), Ok((12u32, 30u32, "pm".to_string())));
    check("12A", |input| input.scan("{}{}"), Ok((12u32, 'A')));
    check("1+2", |input| input.scan("{} + {}"), Ok((1, 2)));
    check("-1.5e3kg", |input| input.scan("{}{}"), Ok((-1500.0, "kg".to_string())));
    check("3em", |input| input.scan("{}{}"), Ok((3.0, "em".to_string())));
    check("10A20B", |input| input.scan("{}{}{}{}"), Ok((10, 'A', 20, 'B')));
    check("12+34", |input| input.scan("{}{}{}"), Ok((12, '+', 34)));
    check("12Abc", |input| input.scan("{}{}{}"), Ok((12u32, 'A', "bc".to_string())));
}

#[test]
fn a_float_ends_where_its_syntax_does() {
    let cut = |input: &mut Input| input.scan::<(f64, String)>("{}{}");
    for (number, rest) in [("-inf", "+"), ("inf", "%"), (".5", ".5"), ("1e-2", "e"), ("2.", "e+")] {
        check(&format!("{number}{rest}"), cut, Ok((number.parse().unwrap(), rest.to_string())));
    }
    check("1e5", |input| input.scan("{}e{}"), Ok((1.0, 5.0)));
    check("infx2", |input| input.scan("{}x{}"), Ok((f64::INFINITY, 2)));
    check("1205", |input| input.scan("{}0{}"), Ok((12, 5)));
}

#[test]
fn a_number_that_is_too_large_gives_no_digits_away() {
    let error = r#"expected "{}{}", found "300pm" on line 1, where "300" is not a valid u8"#;
    check("300pm", |input| input.scan::<(u8, String)>("{}{}"), Err(error));
    let error = error.replace("{}{}", "{}{}{}");
    check("300pm", |input| input.scan::<(u8, char, String)>("{}{}{}"), Err(&error));
}

#[test]
fn before_a_blank_a_number_ends_its_token_unless_a_unit_follows() {
    let error = |text: &str| {
        let (token, _) = text.split_once(' ').unwrap();
        format!(
            r#"expected "{{}} {{}}", found "{text}" on line 1, where "{token}" is not a valid i32"#
        )
    };
    check("1.5 2.5", |input| input.scan::<(i32, f64)>("{} {}"), Err(&error("1.5 2.5")));
    check("10-20 30", |input| input.scan::<(i32, i32)>("{} {}"), Err(&error("10-20 30")));
    for text in ["2020-01-05 x", "12sqm2 x"] {
        check(text, |input| input.scan::<(i32, String)>("{} {}"), Err(&error(text)));
    }
    check("12kg 5", |input| input.scan("{} {}"), Ok((12, "kg".to_string())));
    check("12 34", |input| input.scan("{} {}"), Ok((12, 34)));
}

#[test]
fn digits_side_by_side_are_still_one_field_each() {
    check("12", |input| input.scan("{}{}"), Ok((1u8, 2u8)));
    check("123", |input| input.scan("{}{}"), Ok((1u8, 23u8)));
    check("12", |input| input.scan("{}{}"), Ok((1u8, '2')));
    check("1011", |input| input.scan("{}{}"), Ok((1u8, "011".to_string())));
    check("1.5", |input| input.scan("{}.{}"), Ok((1.0, 5.0)));
    check("9876:5", |input| input.scan("{}{}{}:{}"), Ok([9u8, 8, 76, 5]));
    check("12x34y", |input| input.scan("{}{}{}{}{}{}"), Ok((1u8, 2u8, 'x', 3u8, 4u8, 'y')));
    check("123x", |input| input.scan("{}{}{}"), Ok((1u8, 23u8, 'x')));
    // The second number has taken one digit in an attempt that failed, and chooses again.
    let fields = (1u8, '2', 34u8, '-', 45u8, 'x', 6u8);
    check("1234-45x6", |input| input.scan(&"{}".repeat(7)), Ok(fields));
}

#[test]
fn a_number_at_the_end_of_a_pattern_ends_its_token() {
    let error = r#"expected "{}", found "1.5" on line 1, where "1.5" is not a valid u8"#;
    check("1.5", |input| input.scan::<u8>("{}"), Err(error));

    // An endless token is not read to its end.
    let error = Input::new(b"1".chain(repeat(b'x'))).scan::<u8>("{}").unwrap_err().to_string();
    assert!(error.ends_with("... is not a valid u8"), "{error}");
}

/// If each failure went through the rest of the token, this would pass over a terabyte.
#[test]
fn a_pattern_that_fails_looks_no_further_than_its_number() -> Result {
    let text = "12,".repeat(1_000_000);
    let mut input = Input::new(text.as_bytes());
    for _ in 0..1_000_000 {
        assert!(input.scan::<(u8, u8)>("{}-{},").is_err());
        assert_eq!(input.scan::<u8>("{},")?, 12);
    }
    Ok(())
}

#[test]
fn a_match_may_be_64_mib_long_and_no_longer() {
    const LIMIT: u64 = 64 << 20;
    let scan = |len| Input::new(repeat(b'x').take(len)).scan::<Vec<u8>>("{}").map(|it| it.len());
    assert_eq!(scan(LIMIT - 1).unwrap() as u64, LIMIT - 1);
    for len in [LIMIT + 1, u64::MAX] {
        let error = scan(len).unwrap_err();
        assert!(matches!(error.downcast_ref(), Some(Error::TooLong { .. })), "{error}");
    }
}

#[test]
fn what_the_manual_warns_of() {
    check("addall", |input| input.scan("add {}"), Ok("all".to_string()));
    check(",a,b", |input| input.scan("{},{}"), Ok([",a", "b"].map(String::from)));
}

#[test]
fn a_tab_is_a_blank_as_a_space_is() {
    check("1\t2 3", |input| input.read_separated(" "), Ok(vec![1, 2, 3]));
    check("a\tb", |input| input.read_separated(" "), Ok(vec!['a', 'b']));
    check("a,\tb", |input| input.read_separated(", "), Ok(vec!['a', 'b']));
}

#[test]
fn the_rest_of_a_line_may_be_empty() {
    let lists = |input: &mut Input| {
        let mut list = || Ok((input.scan::<char>("{}:")?, input.read_rest_of_line::<u8>(" ")?));
        [list(), list(), list(), list()].into_iter().collect::<Result<Vec<_>>>()
    };
    let expected = vec![('a', vec![]), ('b', vec![1, 2]), ('c', vec![]), ('d', vec![3])];
    check("a:\nb: 1 2\nc:  \nd:3", lists, Ok(expected));
}

#[test]
fn looking_ahead_does_not_move_the_rest_of_a_line_to_the_next() {
    let look_aheads: [fn(&mut Input) -> bool; 2] =
        [|input| input.at_end().unwrap(), |input| input.scan::<char>("{}{}!").is_ok()];
    for (text, rest, line) in
        [("1\n \t2 x", vec![], 2), ("1 \n\n 2 x", vec![], 3), ("1  2\nx", vec![2], 2)]
    {
        for look_ahead in look_aheads {
            let first = |input: &mut Input| {
                assert_eq!((input.read::<u8>()?, look_ahead(input)), (1, false));
                input.read_rest_of_line::<u8>(" ")
            };
            check(text, first, Ok(rest.clone()));
            let error = format!(r#"expected type u8, found "x" on line {line}"#);
            check(text, |input| first(input).and(input.read_all::<u8>()), Err(&error));
        }
    }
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

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_list_is_split_as_std_splits_it(
        pieces in vec(select(&["1", "23", "456789", "-", ",", ",", ", ", " ", "--"][..]), 1..90),
        numbers in vec(any::<i64>().prop_flat_map(|it| (0..64).prop_map(move |by| it >> by)), 1..20),
        separator in select(&[",", ", ", " ", "--", "1"][..]),
    ) {
        let line = format!("x{}", pieces.concat());
        let fields = line.split(separator).map(|field| field.trim().to_string());
        let fields = fields.filter(|field| separator != " " || !field.is_empty()).collect();
        assert_eq!(read_everywhere(&line, |input| input.read_separated(separator)), Ok(fields));

        let line = Vec::from_iter(numbers.iter().map(i64::to_string)).join(", ");
        assert_eq!(read_everywhere(line, |input| input.read_separated(",")), Ok(numbers));
    }
}
