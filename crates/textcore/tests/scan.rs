//! Patterns.

mod support;

use std::io::{Read, repeat};
use support::{check, message, read_everywhere};
use textcore::{Index1, Input, Line, Rest, Result};

/// Asserts that a pattern does not match a text, when its fields have this type.
macro_rules! refused {
    ($text:expr, $pattern:expr, $type:ty) => {
        let error = read_everywhere($text, |input| input.scan::<$type>($pattern)).unwrap_err();
        assert!(error.starts_with(&format!("expected {:?} as ", $pattern)), "{error}");
    };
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
fn a_space_matches_any_blanks_within_the_line() {
    for text in ["(1,2)", "(1, 2)", "(1, \t\u{a0}2)"] {
        check(text, |input| input.scan("({}, {})"), Ok((1, 2)));
    }
    check("1+2", |input| input.scan("{} + {}"), Ok((1, 2)));
    check("1 \n2", |input| input.scan("{}\n{}"), Ok((1, 2)));
    refused!("1\n2", "{} {}", [u8; 2]);
}

#[test]
fn between_two_fields_a_space_needs_a_blank() {
    check("12 34", |input| input.scan("{} {}"), Ok((12, 34)));
    refused!("1.5 2.5", "{} {}", (i32, f64));
    refused!("10-20 30", "{} {}", (i32, i32));
    refused!("12kg 5", "{} {}", (i32, String));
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
    for (text, found) in [
        ("1\n\n4 57 x\n", r#""4 57 x" on line 3"#),
        ("1 4:\n", r#""4:" on line 1"#),
        ("1\n", "the end of the input on line 2"),
    ] {
        check(text, time, Err(&format!(r#"expected "{{}}:{{}}" as (u8, u8), found {found}"#)));
    }
}

#[test]
fn a_pattern_needs_as_many_fields_as_its_type() {
    let error = "a pattern needs one {} for each field of its type";
    check("1:2", |input| input.scan::<u8>("{}:{}"), Err(error));
    check("1 2", |input| input.scan::<[u8; 2]>("{}"), Err(error));
}

#[test]
fn a_number_takes_all_that_it_can() {
    check("12:30pm", |input| input.scan("{}:{}{}"), Ok((12u32, 30u32, "pm".to_string())));
    check("-1.5e3kg", |input| input.scan("{}{}"), Ok((-1500.0, "kg".to_string())));
    check("3em", |input| input.scan("{}{}"), Ok((3.0, "em".to_string())));
    check("10A20B", |input| input.scan("{}{}{}{}"), Ok((10, 'A', 20, 'B')));
    check("12+34", |input| input.scan("{}{}{}"), Ok((12, '+', 34)));
    check("-inf%", |input| input.scan("{}%"), Ok(f64::NEG_INFINITY));
    refused!("10 20", "{}{}", (u8, u8));
    refused!("300pm", "{}{}", (u8, String));
    refused!("1205", "{}0{}", (u8, u8));
}

#[test]
fn a_point_belongs_to_a_float_only_before_a_digit() {
    check("Total: 12.50.", |input| input.scan("Total: {}."), Ok(12.5));
    check("Total: 12.", |input| input.scan("Total: {}."), Ok(12.0));
    check("1..2.5", |input| input.scan("{}..{}"), Ok((1.0, 2.5)));
}

#[test]
fn a_width_is_an_exact_number_of_characters() {
    check("0945", |input| input.scan("{2}{2}"), Ok((9, 45)));
    check("þú a1", |input| input.scan("{4}{1}"), Ok(("þú a".to_string(), 1)));
    refused!("094\n5", "{2}{2}", (u8, u8));
    refused!("09456", "{2}{2}", (u8, u8));
    let error = r#"expected "{}{}" as (u8, u8) (for a field of one character, write {1}), found"#;
    check("12", |it| it.scan::<(u8, u8)>("{}{}"), Err(&format!(r#"{error} "12" on line 1"#)));
}

#[test]
fn a_number_at_the_end_of_a_pattern_ends_its_token() {
    refused!("1.5", "{}", u8);
    refused!("1.5 2", "{} ", u8);

    // An endless token is not read to its end.
    let error = message(Input::new(b"1".chain(repeat(b'x'))).scan::<u8>("{}").unwrap_err());
    assert!(error.ends_with(r#"xxx"... on line 1"#), "{error}");
}

#[test]
fn a_word_does_not_match_the_start_of_a_longer_one() {
    refused!("addall", "add {}", String);
    refused!("5min", "{}m", u8);
    refused!("5mín", "{}m", u8);
    check("5m,", |input| input.scan("{}m"), Ok(5));
    check("addall", |input| input.scan("add{}"), Ok("all".to_string()));
}

#[test]
fn text_runs_up_to_the_next_character_of_the_pattern() {
    check(",a,b", |input| input.scan("{},{},{}"), Ok(["", "a", "b"].map(String::from)));
    check("Port Town,8", |input| input.scan("{},{}"), Ok(("Port Town".to_string(), 8)));
    check("a,b c", |input| input.scan("{},{}"), Ok(["a", "b"].map(String::from)));
    check("say a, b\nc", |input| input.scan("say {}"), Ok(Rest("a, b".into())));
    check("say\nquit", |input| input.scan("{} {}"), Ok(("say".to_string(), Rest("".into()))));
    refused!("a\nb,c", "{},{}", [String; 2]);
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
fn an_endless_field_is_refused() {
    let error = Input::new(repeat(b'x')).scan::<Vec<u8>>("{}").unwrap_err();
    assert_eq!(message(error), "a line or a token is longer than 64 MiB");
}

#[test]
fn after_a_mismatch_another_pattern_can_be_tried() {
    check("1/2", |input| input.scan("{}:{}").or_else(|_| input.scan("{}/{}")), Ok((1, 2)));
}
