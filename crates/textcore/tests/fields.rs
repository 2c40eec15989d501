//! Separated values.

mod support;

use proptest::{collection::vec, prelude::*, sample::select};
use support::{check, read_everywhere, seeded};
use textcore::{Input, Result};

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
fn a_separator_with_a_blank_leaves_text_its_own_blanks() {
    let trees = ["oak ", "elm", " ash"].map(String::from).to_vec();
    check("oak , elm,  ash", |input| input.read_separated(", "), Ok(trees));
    check("1 , 2,  3", |input| input.read_separated(", "), Ok(vec![1, 2, 3]));
}

#[test]
fn a_bad_field_is_an_error_with_its_line() {
    let second = |input: &mut Input| input.read::<u8>().and(input.read_separated::<u8>(","));
    check("1\n2, x y", second, Err(r#"expected type u8, found "x y" on line 2"#));
    check("1\n2,", second, Err(r#"expected type u8, found "" on line 2"#));
    check("1\n", second, Err("expected a line of fields, found the end of the input on line 2"));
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
        let keeps_blanks = separator.contains(' ');
        let fields = line.split(separator).map(|it| if keeps_blanks { it } else { it.trim() }.to_string());
        let fields = fields.filter(|field| separator != " " || !field.is_empty()).collect();
        assert_eq!(read_everywhere(&line, |input| input.read_separated(separator)), Ok(fields));

        let line = Vec::from_iter(numbers.iter().map(i64::to_string)).join(", ");
        assert_eq!(read_everywhere(line, |input| input.read_separated(",")), Ok(numbers));
    }
}
