//! A call that only asks, or that fails, changes nothing.

mod support;

use proptest::prelude::*;
use support::{check, message, seeded, sources};
use textcore::{Index1, Input, Line, Output, Replace, Rest, Result};

/// No text of the test has so many small numbers in a row.
type Unreadable = ([u8; 1000], Rest, Index1);

/// Each fails on all text that has no `!`, or only asks.
const HARMLESS: [fn(&mut Input); 7] = [
    |input| drop(input.at_end()),
    |input| drop(input.peek_byte()),
    |input| assert!(input.scan::<String>("{}!").is_err()),
    |input| assert!(input.scan::<(u8, u8)>("{}\n{}!").is_err()),
    |input| assert!(input.parse::<bool>().is_err()),
    |input| assert!(input.read::<(u64, char, Rest, Unreadable)>().is_err()),
    |input| assert!(input.read::<(Line, [Rest; 2], Unreadable)>().is_err()),
];

/// Each consumes something, and describes it.
const READS: [fn(&mut Input) -> String; 8] = [
    |input| format!("{:?}", input.line().map_err(message)),
    |input| format!("{:?}", input.token().map_err(message)),
    |input| format!("{:?}", input.read::<(u64, u64)>().map_err(message)),
    |input| format!("{:?}", input.read::<char>().map_err(message)),
    |input| format!("{:?}", input.read::<Rest>().map_err(message)),
    |input| format!("{:?}", input.read_separated::<String>(",").map_err(message)),
    |input| format!("{:?}", input.read_rest_of_line::<u64>(" ").map_err(message)),
    |input| format!("{:?}", input.read_bytes(2).map_err(message)),
];

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_later_call_can_tell(
        source in sources(&[b"1", b"23 ", b"a", b",", b" ", b"\n", b"\n", b"\r\n"]),
        steps in prop::collection::vec((0..HARMLESS.len(), 0..READS.len()), 0..40),
    ) {
        let solve = |input: &mut Input, output: &mut Output, asks: bool| {
            for &(harmless, read) in &steps {
                if asks {
                    HARMLESS[harmless](input);
                }
                output.println(READS[read](input))?;
            }
            Replace::new([], []).run(input, output)
        };
        let expected = textcore::run_in_memory(source.cleaned(), |i, o| solve(i, o, false));
        source.check(|i, o| solve(i, o, true), &expected.unwrap(), Ok(()));
    }
}

#[test]
fn a_loop_that_asks_gets_each_line_whole() {
    fn all<T>(input: &mut Input, read: fn(&mut Input) -> Result<T>) -> Result<Vec<T>> {
        let mut values = Vec::new();
        while !input.at_end()? {
            values.push(read(input)?);
        }
        Ok(values)
    }
    let lines = ["  a", "", " b\u{a0}c"].map(|line| Line(line.into())).to_vec();
    check("  a\n\n b\u{a0}c\n\n", |input| all(input, |it| it.read()), Ok(lines));
    let lists = vec![vec![1u8, 2], vec![], vec![3]];
    check("1 2\n\n3", |input| all(input, |it| it.read_rest_of_line(" ")), Ok(lists));
}

#[test]
fn a_missing_argument_is_not_taken_from_the_next_line() {
    let commands = [("say", ""), ("say", "a  b "), ("quit", "")];
    let expected = commands.map(|(command, rest)| (command.to_string(), Rest(rest.into())));
    check("say\nsay  a  b \nquit", |input| input.read_all(), Ok(expected.to_vec()));
}

/// If each call went through the empty lines again, this would pass over a terabyte.
#[test]
fn asking_before_each_of_millions_of_empty_lines_is_linear() -> Result {
    const LINES: usize = 2_000_000;
    let text = "\n".repeat(LINES) + "x";
    let (mut input, mut lines) = (Input::new(text.as_bytes()), 0);
    while !input.at_end()? {
        if lines % 10 == 0 {
            assert!(input.scan::<u8>("{}").is_err() && input.read::<u8>().is_err());
        }
        input.read::<Line>()?;
        lines += 1;
    }
    assert_eq!(lines, LINES + 1);
    Ok(())
}

#[test]
fn a_readable_of_ones_own_is_a_series_of_reads() -> Result {
    struct Sum(u64);
    impl textcore::Readable for Sum {
        fn read_from(input: &mut Input) -> Result<Sum> {
            (0..input.read::<u32>()?)
                .try_fold(Sum(0), |sum, _| Ok(Sum(sum.0 + input.read::<u64>()?)))
        }
    }
    let mut input = Input::new(&b"2 3 4  2 5 x  7 1 y"[..]);
    assert_eq!(input.read::<Sum>()?.0, 7);
    assert!(input.read::<Sum>().is_err());
    assert_eq!(input.read::<char>()?, 'x');
    assert!(input.read::<(u8, Sum)>().is_err());
    assert_eq!(input.read::<char>()?, 'y');
    Ok(())
}

/// If each try went to the end of the token, this would pass over a terabyte.
#[test]
fn trying_a_number_at_each_byte_of_a_long_token_is_linear() -> Result {
    const TRIES: usize = 30_000;
    for piece in ["9", "a", "1+", "þ"] {
        let text = piece.repeat(2 * TRIES) + &"x".repeat(10_000_000);
        let mut input = Input::new(text.as_bytes());
        for _ in 0..TRIES {
            assert!(input.read::<i64>().is_err() && input.read::<Index1>().is_err());
            assert!(piece == "9" || input.read::<f64>().is_err());
            input.read::<char>()?;
        }
    }
    let long = format!("{0}7 {0}8 1.{1}e-2", "0".repeat(100), "0".repeat(60));
    check(&long, |input| input.read(), Ok((7u8, Index1(7), 0.01)));
    Ok(())
}
