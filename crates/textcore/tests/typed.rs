//! Typed reading and printing.

mod support;

use proptest::prelude::*;
use std::fmt::Debug;
use support::manual::{MANUAL, documented_rows, example_of};
use support::{Source, message, read_everywhere, seeded, sources, tokens};
use textcore::*;

#[test]
fn each_row_of_the_table_for_reading() -> Result {
    let mut rows = documented_rows("## Reading");
    let (n, is_digit) = (2, |byte: u8| byte.is_ascii_digit());
    macro_rules! rows {
        ($input:ident, $x:ident: $($code:stmt => $expected:expr,)*) => {$(
            let example = example_of(&mut rows, stringify!($code));
            let value = read_everywhere(example, |$input| { $code Ok($x) })?;
            assert_eq!(value, $expected);
        )*};
    }
    rows! { input, x:
        let x: f64 = input.read()? => -2.5,
        let x: (usize, String) = input.read()? => (3, "Ada".into()),
        let x: [u64; 3] = input.read()? => [1, 2, 3],
        let x: Vec<(u32, u32)> = input.read_vec(n)? => [(1, 2), (3, 4)],
        let x: Vec<i32> = input.read_all()? => [1, 2, 3],
        let Index1(x) = input.read()? => 0,
        let x: char = input.read()? => '+',
        let x: Vec<u8> = input.read()? => b"ab",
        let x: Vec<char> = input.read()? => ['þ', 'ú'],
        let x: Vec<Vec<i32>> = input.read_grid(n, 3)? => [[1, 2, 3], [4, 5, 6]],
        let x: Vec<Vec<u8>> = input.read_vec(n)? => [b"#.", b".#"],
        let Line(x) = input.read()? => "a  b",
        let x: Vec<Line> = input.read_all()? => ["a", "", "  b"].map(|line| Line(line.into())),
        let x: (u32, u32, u32) = input.scan("{}:{}:{}")? => (4, 57, 18),
        let x: (String, i32, f64) = input.scan("{} = ({}, {})")? => ("p".into(), -3, 0.5),
        let x: Vec<i32> = input.read_separated(",")? => [1, -2, 3],
        let x: Vec<String> = input.read_separated(";")? => ["Ada King", "Bo"],
        let x: Vec<i32> = input.read_separated(" ")? => [1, 2],
        let x: (char, Vec<u8>) = (input.scan("{}:")?, input.read_rest_of_line(" ")?) => ('a', vec![]),
        let x: (String, Rest) = input.read()? => ("say".into(), Rest("".into())),
        let x = input.read_while(is_digit)?.to_vec() => b"12",
        let x = input.peek_byte()? => Some(b'+'),
        let x = input.read_bytes(n)?.to_vec() => b"a ",
    }
    assert_eq!(rows, []);
    Ok(())
}

#[test]
fn each_row_of_the_table_for_printing() -> Result {
    let mut rows = documented_rows("## Printing");
    let (n, list, grid, bytes) = (2, vec![1, 2], vec![vec![1, 2], vec![3, 4]], b"ab".to_vec());
    macro_rules! rows {
        ($output:ident: $($code:expr,)*) => {$(
            let printed = run_in_memory("", |_, $output| { $code; Ok(()) })?;
            assert_eq!(String::from_utf8(printed)?, example_of(&mut rows, stringify!($code)));
        )*};
    }
    rows! { output:
        output.println((n, "apples"))?,
        output.println(&list)?,
        output.println_joined(0..n, "+")?,
        output.print_joined(0..n, "+")?,
        output.println_each(&grid)?,
        output.println(Text(&bytes))?,
        output.println(Decimals(0.5, 3))?,
        output.println(Index1(n))?,
        writeln!(output, "Case #{}:", n)?,
    }
    assert_eq!(rows, []);
    Ok(())
}

#[test]
fn each_row_of_the_table_for_rewriting() -> Result {
    let mut rows = documented_rows("# Rewriting");
    let (n, pairs) = (2, vec![("cat", "dog")]);
    macro_rules! rows {
        ($input:ident, $output:ident: $($code:expr => $expected:expr,)*) => {$(
            let example = example_of(&mut rows, stringify!($code));
            let printed = run_in_memory(&example, |$input, $output| { $code; Ok(()) })?;
            assert_eq!(printed, $expected.replace('↵', "\n").as_bytes());
            assert!(MANUAL.contains(&format!("`{example}` | `{}`", $expected)));
        )*};
    }
    rows! { input, output:
        Dictionary::new(&pairs).run(input, output)? => "a dog↵",
        Replace::from_strs([("<", " lt ")]).run(input, output)? => "1 lt 2↵",
        Squeeze::blanks().run(input, output)? => "a b↵",
        suffix_tokens(input, output, b"!", n)? => "a!b!",
    }
    assert_eq!(rows, []);
    Ok(())
}

#[test]
fn an_error_names_the_line_of_the_solver_that_read() {
    macro_rules! each_names_its_line {
        ($input:ident: $($read:expr,)*) => {$(
            for text in [&b""[..], b"\xff"] {
                let mut $input = Input::new(text);
                let (result, line) = $read;
                let error = result.map(drop).unwrap_err();
                let place = format!(", read at {}:{line}:", file!());
                assert!(error.to_string().contains(&place), "{error}");
            }
        )*};
    }
    each_names_its_line! { input:
        (input.read::<u8>(), line!()),
        (input.read::<([f64; 2], char)>(), line!()),
        (input.read::<(Vec<u8>, Vec<u8>)>(), line!()),
        (input.read::<Vec<char>>(), line!()),
        (input.read::<Line>(), line!()),
        (input.read::<Rest>(), line!()),
        (input.read_bytes(3), line!()),
        (input.read_vec::<Index1>(1), line!()),
        (input.read_grid::<char>(1, 1), line!()),
        (input.read_all::<String>().and(input.read::<u8>()), line!()),
        (input.parse::<bool>(), line!()),
        (input.scan::<u8>("{}"), line!()),
        (input.read_separated::<u8>(","), line!()),
    }
}

#[test]
fn a_solver_mixes_all_kinds() {
    let solve = |input: &mut Input, output: &mut Output| {
        let (n, m): (usize, usize) = input.read()?;
        let weights: Vec<i64> = input.read_vec(n)?;
        let edges: Vec<(u32, u32, f64)> = input.read_vec(m)?;
        let name: String = input.read()?;
        output.println((n, &name, 'x'))?;
        output.println(&weights)?;
        output.println_each(edges)?;
        output.println((input.read::<[char; 3]>()?, input.read::<(u128, i128)>()?, n > m))
    };
    let wide = format!("{} {}", u128::MAX, i128::MIN);
    for reads in 1..9 {
        let raw = format!("2 1\r\n-5 +7 \n\n1 2 0.25\nþór\na€ 🦀 {wide}").into();
        let expected = format!("2 þór x\n-5 7\n1 2 0.25\na € 🦀 {wide} true\n");
        Source { raw, reads: vec![reads] }.check(solve, expected.as_bytes(), Ok(()));
    }
}

#[test]
fn errors_say_what_was_expected_and_where() {
    fn message<T: Readable + Debug + PartialEq>(text: &[u8]) -> String {
        read_everywhere(text, |input| input.read::<T>()).unwrap_err()
    }
    assert_eq!(message::<(u8, f64)>(b"1\r\n\r\nx\n"), "expected type f64, found \"x\" on line 3");
    assert_eq!(
        message::<[i8; 2]>(b"1\n"),
        "expected type i8, found the end of the input on line 2"
    );
    assert_eq!(message::<char>(b"\n\xc3("), "expected type char, found \"\u{fffd}\" on line 2");
    assert_eq!(message::<Line>(b"\xe9\n"), "expected type Line, found \"\u{fffd}\" on line 1");
    assert_eq!(message::<String>(b"\xe9"), "expected type String, found \"\u{fffd}\" on line 1");
    assert_eq!(message::<Index1>(b"0"), "expected type Index1, found \"0\" on line 1");
}

#[test]
fn an_error_has_no_line_after_a_rewriter() {
    let after_rewriter = run_in_memory("a\n b", |input, output| {
        textcore::suffix_tokens(input, output, b"", 1)?;
        input.at_end()?;
        input.read::<u8>()
    });
    assert_eq!(message(after_rewriter.unwrap_err()), "expected type u8, found \"b\"");
}

#[test]
fn arrays_are_read_up_to_the_end_and_empty_ones_not_at_all() {
    assert_eq!(read_everywhere("1 2 3 4", |it| it.read_all()), Ok(vec![[1u8, 2], [3, 4]]));
    assert_eq!(read_everywhere("1", |input| input.read_all::<[u8; 0]>()), Ok(vec![]));
}

#[test]
fn a_line_works_as_its_text() -> Result {
    let line = Line("a b".into());
    assert_eq!((&*line, format!("{line:>4}")), ("a b", " a b".into()));
    assert_eq!(run_in_memory("", |_, output| output.print(&line))?, b"a b");
    Ok(())
}

#[test]
fn huge_counts_are_errors() {
    let input = || Input::new(&b"1 2 3"[..]);
    let error = input().read_vec::<[u64; 1000]>(usize::MAX).unwrap_err();
    assert_eq!(message(error), "expected type u64, found the end of the input on line 2");
    for (rows, columns) in [(usize::MAX, 1), (1, usize::MAX), (usize::MAX, 0)] {
        assert!(input().read_grid::<u8>(rows, columns).is_err());
    }
    assert_eq!(input().read_grid::<u8>(2, 0).unwrap(), [[], []]);
    assert_eq!(input().read_vec::<u8>(3).unwrap().capacity(), 3);
}

/// If each error counted the buffer's lines again, this would pass over a terabyte.
#[test]
fn errors_after_a_long_token_count_no_line_twice() {
    let text = "x".repeat(60 << 20) + &"\nx".repeat(16_000);
    let mut input = Input::new(text.as_bytes());
    for line in 1..=16_001 {
        let error = message(input.read::<u8>().unwrap_err());
        assert!(error.ends_with(&format!(" on line {line}")), "{error}");
        input.token().unwrap();
    }
}

#[test]
fn integers_at_the_edges_of_each_width_are_those_of_std() -> Result {
    macro_rules! each_type {
        ($token:expr, $($type:ty),+) => {$(
            let read = read_everywhere(&$token, |input| input.read::<$type>()).ok();
            assert_eq!(read, $token.parse().ok(), "{}", $token);
            assert_eq!(read_everywhere(&$token, |input| input.scan("{}")).ok(), read, "{}", $token);
            let list = read_everywhere(&$token, |input| input.read_separated(",")).ok();
            assert_eq!(list, read.map(|number| vec![number]), "{}", $token);
            if let Some(number) = read {
                let printed = run_in_memory("", |_, output| output.print(number))?;
                assert_eq!(printed, number.to_string().as_bytes());
            }
        )+};
    }
    let edges = [0, 1 << 63, 1 << 64, 1 << 127, 10u128.pow(16), 10u128.pow(19), 2 * 10u128.pow(19)];
    for edge in edges {
        for magnitude in [edge.wrapping_sub(1), edge, edge + 1] {
            for token in ["", "-", "+", "0", "é"].map(|start| format!("{start}{magnitude}")) {
                each_type!(token, u32, i64, u64, i128, u128);
            }
        }
    }
    Ok(())
}

#[test]
fn an_index_is_a_positive_integer_less_one() {
    for token in ["1", "+1", "10", "0", "-0", "-1", "18446744073709551615", "18446744073709551617"]
    {
        let index = token.parse().ok().and_then(|it: usize| it.checked_sub(1)).map(Index1);
        assert_eq!(read_everywhere(token, |input| input.read()).ok(), index);
        assert_eq!(read_everywhere(token, |input| input.scan("{}")).ok(), index);
    }
}

#[test]
fn a_string_of_any_length_is_checked_for_utf8() {
    for len in 0..70 {
        for end in [&b"z"[..], "é".as_bytes(), b"\xe9"] {
            let token = [&b"a".repeat(len), end].concat();
            let read = read_everywhere(&token, |input| input.read::<String>());
            assert_eq!(read.ok(), String::from_utf8(token).ok());
        }
    }
}

#[test]
fn characters_print_as_their_text_across_the_steps_of_the_buffer() -> Result {
    for text in ["ab".repeat(700), "🦀".repeat(700), "a".repeat(255) + "é" + &"b".repeat(300)] {
        let characters = Vec::from_iter(text.chars());
        let printed = run_in_memory("", |_, output| output.print(Text(&characters)))?;
        assert_eq!(printed, text.as_bytes());
    }
    Ok(())
}

#[test]
fn the_output_fits_std() {
    let printed = run_in_memory("", |_, output| Ok(std::io::copy(&mut &b"text"[..], output)?));
    assert_eq!(printed.unwrap(), b"text");
}

#[test]
fn the_parts_of_a_value_have_one_space_between_them() {
    let value = (1, Vec::<u8>::new(), [[-2, 3], [4, 5]], &mut 'x', (0.5,));
    let printed = run_in_memory("", |_, o| o.println(&value).and_then(|()| o.print(&value)));
    assert_eq!(printed.unwrap(), b"1  -2 3 4 5 x 0.5\n1  -2 3 4 5 x 0.5");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_token_is_its_value_or_an_error_with_its_line(
        source in sources(&[b"0", b"19", b"1234567", b"-", b" ", b" ", b"\n"]),
    ) {
        let text = source.spaced();
        let mut expected = Vec::new();
        for (line, number) in text.split(|&byte| byte == b'\n').zip(1..) {
            let value = |token| String::from_utf8_lossy(token).parse::<i32>().map_err(|_| number);
            expected.extend(tokens(line).map(value));
        }
        let solve = |input: &mut Input, _: &mut Output| {
            let next = |_| input.read::<i32>().map_err(|error| {
                input.token().unwrap();
                message(error).rsplit(' ').next().unwrap().parse::<u64>().unwrap()
            });
            Ok(Vec::from_iter(expected.iter().map(next)))
        };
        source.check(solve, b"", Ok(expected.clone()));
    }
}
