//! Cleaning, tokenizers and output.

mod support;

use proptest::prelude::*;
use std::io::{self, ErrorKind, Read, Write};
use std::{cell::RefCell, fmt::Debug, str::FromStr};
use support::{Source, message, read_everywhere, replaced, seeded, sources, tokens};
use textcore::{Backend, Input, Output, Printable, Readable, Replace, Result};
use textcore::{run_in_memory, run_on};

const TEXT: &[&[u8]] =
    &[b"a", b"word", b"!", b"\x1f", b" ", b"\n", "\u{201c}".as_bytes(), b"\xe2\x80"];
const NUMBERS: &[&[u8]] = &[b"0", b"9", b"1234567", b"9876543210", b"-", b":", b" ", b" ", b"\n"];

fn copy(input: &mut Input, output: &mut Output) -> Result {
    Replace::new([], []).run(input, output)
}

/// Asserts that `token` is read as `str::parse` reads it, and written as `to_string` writes it.
fn agrees_with_std<T>(token: &str)
where
    T: Readable + Printable + FromStr + ToString + PartialEq + Debug,
{
    let value = read_everywhere(token, |input| input.read::<T>()).ok();
    assert_eq!(value, token.parse().ok(), "{token}");
    if let Some(value) = value {
        assert_eq!(
            run_in_memory("", |_, o| o.print(&value)).unwrap(),
            value.to_string().as_bytes()
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn tokens_and_lines(source in sources(TEXT)) {
        let text = source.cleaned();
        source.check(copy, &text, Ok(()));
        let by_line = |input: &mut Input, output: &mut Output| {
            while let Some(line) = input.line()? {
                output.write([line, b"\n"].concat())?;
            }
            Ok(())
        };
        source.check(by_line, &text, Ok(()));
        let by_token = |input: &mut Input, _: &mut Output| {
            std::iter::from_fn(|| input.token().map(|it| it.map(Vec::from)).transpose()).collect()
        };
        source.check(by_token, b"", Ok(tokens(&source.spaced()).map(Vec::from).collect::<Vec<_>>()));
    }

    #[test]
    fn folds_apply_to_text_that_is_buffered_already(mut source in sources(TEXT)) {
        source.raw.splice(0..0, *b"first\n");
        let rules: [(&[u8], &[u8]); 2] =
            [("\u{201c}".as_bytes(), b"<"), ("\u{1f980}".as_bytes(), b"~")];
        let solve = |input: &mut Input, output: &mut Output| {
            input.line()?;
            input.read_as('\u{201c}', b'<')?;
            input.read_as('\u{1f980}', b'~')?;
            input.read_as('\u{201c}', b'>')?;
            copy(input, output)
        };
        source.check(solve, &replaced(&source.cleaned()[6..], &rules), Ok(()));
    }

    #[test]
    fn bytes_and_runs(source in sources(TEXT), count in 0..9usize) {
        let text = source.cleaned();
        let solve = |input: &mut Input, output: &mut Output| {
            while let Some(next) = input.peek_byte()? {
                let run = input.read_while(|byte| byte.is_ascii() == next.is_ascii())?;
                assert_eq!(run[0], next);
                output.write(run)?;
                // Near the end this fails, and the next run starts in the same place.
                output.write(input.read_bytes(count).unwrap_or_default())?;
            }
            Ok(())
        };
        source.check(solve, &text, Ok(()));
    }

    #[test]
    fn integers(token in "[-+]?0{0,3}[0-9]{0,41}|[-+0-9/:a]{1,4}") {
        agrees_with_std::<u8>(&token);
        agrees_with_std::<i32>(&token);
        agrees_with_std::<u64>(&token);
        agrees_with_std::<i128>(&token);
    }

    #[test]
    fn integers_across_reads(source in sources(NUMBERS)) {
        let text = source.spaced();
        let expected = tokens(&text).map(|it| String::from_utf8_lossy(it).parse::<i64>().ok());
        let solve = |input: &mut Input, _: &mut Output| {
            let mut values = Vec::new();
            while !input.at_end()? {
                values.push(input.read().ok());
                if values.last() == Some(&None) {
                    input.token()?;
                }
            }
            Ok(values)
        };
        source.check(solve, b"", Ok(expected.collect::<Vec<_>>()));
    }
}

#[test]
fn integers_at_the_limits() {
    for bits in [0, 7, 8, 63, 64, 127] {
        for magnitude in [(1u128 << bits) - 1, 1 << bits, (1 << bits) + 1] {
            for token in [format!("{magnitude}"), format!("-{magnitude}")] {
                agrees_with_std::<i8>(&token);
                agrees_with_std::<i64>(&token);
                agrees_with_std::<usize>(&token);
                agrees_with_std::<u128>(&token);
            }
        }
    }
}

#[test]
fn marks_and_their_near_misses() {
    let cases: [(&[u8], &[u8]); 6] = [
        (b"\xef\xbb\xbf", b""),
        (b"\xff\xfe", b"\xff\xfe\n"),
        (b"\xef\xbb", b"\xef\xbb\n"),
        (b"\xff", b"\xff\n"),
        (b"\xef\xbb\xbf\xff\xfe", b"\xff\xfe\n"),
        (b"\xfe\xfe\xff", b"\xfe\xfe\xff\n"),
    ];
    for (raw, expected) in cases {
        (1..6)
            .for_each(|n| Source { raw: raw.into(), reads: vec![n] }.check(copy, expected, Ok(())));
    }
}

#[test]
fn a_line_after_a_token_is_the_rest_or_the_next() {
    let solve = |input: &mut Input, output: &mut Output| {
        while input.token()?.is_some() {
            output.write([input.line()?.unwrap_or(b"none"), b"|"].concat())?;
        }
        Ok(())
    };
    for n in 1..9 {
        let source = Source { raw: b"1  a b \n2 \t\n c\n3\n\n4 ".to_vec(), reads: vec![n] };
        source.check(solve, b"a b | c||none|", Ok(()));
    }
}

#[test]
fn every_kind_of_line_end_is_one_after_a_token() {
    for (end, reads) in
        ["\n", "\r", "\r\n"].into_iter().flat_map(|end| (1..9).map(move |n| (end, n)))
    {
        let source = Source { raw: "1\n\n2\n\na\n".replace('\n', end).into(), reads: vec![reads] };
        let solve = |input: &mut Input, output: &mut Output| {
            let values = (input.read::<u8>()?, input.line()?.map(Vec::from), input.read::<u8>()?);
            copy(input, output).map(|()| values)
        };
        source.check(solve, b"\n\na\n", Ok((1, Some(Vec::new()), 2)));
    }
}

#[test]
fn a_token_is_held_up_to_64_mib() {
    let length = |len| Input::new(io::repeat(b'x').take(len)).token().map(|it| it.unwrap().len());
    assert_eq!(length(64 << 20).unwrap(), 64 << 20);
    for len in [65 << 20, u64::MAX] {
        assert_eq!(message(length(len).unwrap_err()), "a line or a token is longer than 64 MiB");
    }
}

#[test]
fn each_read_goes_to_the_same_memory() {
    /// It logs where its bytes go.
    struct Spy<'a>(&'a mut Vec<usize>);

    impl Read for Spy<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.push(buffer.as_ptr() as usize);
            (&b"1\n"[..]).read(buffer)
        }
    }
    let mut places = Vec::new();
    Input::new(Spy(&mut places)).read_vec::<u8>(30_000).unwrap();
    // A little consumed text may stay, which spares a move at each short read.
    assert!(places.iter().all(|place| (places[0]..places[0] + 2048).contains(place)));
}

/// Both ends of a dialogue: it logs what is written, and says one reply for each read.
#[derive(Default)]
struct Partner {
    replies: RefCell<Vec<io::Result<&'static str>>>,
    log: RefCell<String>,
}

impl Read for &Partner {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let reply = self.replies.borrow_mut().remove(0)?;
        self.log.borrow_mut().push_str(reply);
        reply.as_bytes().read(buffer)
    }
}

impl Write for &Partner {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.log.borrow_mut().push_str(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_dialogue_flushes_first_and_never_reads_ahead() {
    let replies = vec![Ok("1\r"), Err(ErrorKind::Interrupted.into()), Ok("\n2\u{a0}"), Ok("3\n")];
    let partner = Partner { replies: replies.into(), ..Partner::default() };
    let solve = |input: &mut Input, output: &mut Output| {
        (0..3).try_for_each(|_| writeln!(output, "<{}>", input.read::<u8>()?))
    };
    run_on(Backend::detect(), &partner, &partner, solve).unwrap();
    assert_eq!(partner.log.take(), "1\r<1>\n\n2\u{a0}<2>\n3\n<3>\n");
}

#[test]
fn patterns_and_dictionaries_answer_each_line_before_the_next() {
    let replies = vec![Ok("(1)\n"), Ok("a cat\n"), Ok("ca"), Ok("t\n"), Ok("")];
    let partner = Partner { replies: replies.into(), ..Partner::default() };
    let solve = |input: &mut Input, output: &mut Output| {
        output.println(input.scan::<u8>("({})")?)?;
        textcore::Dictionary::new([("cat", "dog")]).run(input, output)
    };
    run_on(Backend::detect(), &partner, &partner, solve).unwrap();
    assert_eq!(partner.log.take(), "(1)\n1\na cat\na dog\ncat\ndog\n");
}

#[test]
fn suffixes_wait_for_no_token_beyond_their_limit() {
    let partner = Partner { replies: vec![Ok("a\n")].into(), ..Partner::default() };
    let solve = |i: &mut Input, o: &mut Output| textcore::suffix_tokens(i, o, b"!", 1);
    assert_eq!(run_on(Backend::detect(), &partner, &partner, solve).unwrap(), 1);
}

#[test]
fn a_dictionary_that_spans_lines_holds_back_only_its_longest_pattern() {
    let replies = vec![Ok("1234567"), Ok("8a\n"), Ok("b"), Ok("")];
    let partner = Partner { replies: replies.into(), ..Partner::default() };
    let dictionary = textcore::Dictionary::new([("a\nb", "c")]);
    run_on(Backend::detect(), &partner, &partner, |i, o| dictionary.run(i, o)).unwrap();
    assert_eq!(partner.log.take(), ["1234567", "1234", "8a\n", "567", "b", "8c\n"].concat());
}

#[test]
fn a_flush_through_stds_trait_reaches_the_sink() {
    let solve = |_: &mut Input, output: &mut Output| {
        output.write("a")?;
        Ok(Write::flush(output).is_err())
    };
    assert!(run_on(Backend::detect(), io::empty(), &mut [0; 0][..], solve).unwrap());
}

#[test]
fn a_failed_formatted_write_keeps_its_cause() {
    let solve = |_: &mut Input, output: &mut Output| write!(output, "{0:60000}{0:60000}", 1);
    let error = run_on(Backend::detect(), io::empty(), &mut [0; 9][..], solve).unwrap_err();
    assert_eq!(error.downcast_ref().map(io::Error::kind), Some(ErrorKind::WriteZero));
}

#[test]
fn a_failed_read_names_its_cause() {
    let reads: [fn(&mut Input) -> Result; 2] =
        [|input| input.token().map(drop), |input| input.scan::<f64>("{}").map(drop)];
    for read in reads {
        // Another read after the failure would find no reply, and panic.
        let replies = vec![Ok("1"), Err(ErrorKind::TimedOut.into())];
        let partner = Partner { replies: replies.into(), ..Partner::default() };
        let error = read(&mut Input::new(&partner)).unwrap_err();
        assert_eq!(error.to_string(), "cannot read the input: timed out");
    }
}

#[test]
fn what_was_written_before_a_panic_goes_out() {
    let mut printed = Vec::new();
    let solve = |_: &mut Input, output: &mut Output| -> Result {
        output.write("so far\n")?;
        panic!("on purpose")
    };
    let run = std::panic::AssertUnwindSafe(|| {
        run_on(Backend::detect(), io::empty(), &mut printed, solve)
    });
    assert!(std::panic::catch_unwind(run).is_err());
    assert_eq!(printed, b"so far\n");
}

#[test]
fn the_solvers_error_comes_before_that_of_the_last_flush() {
    let solve = |_: &mut Input, output: &mut Output| -> Result {
        output.write("lost")?;
        Err("the solver's".into())
    };
    let error = run_on(Backend::detect(), io::empty(), &mut [0; 0][..], solve).unwrap_err();
    assert_eq!(error.to_string(), "the solver's");
}

/// If each call cleaned the buffer again under one more rule, this would run for hours.
#[test]
fn a_repeated_rule_changes_nothing() {
    let text = "caf\u{e9}\n".repeat(100_000);
    let mut input = Input::new(text.as_bytes());
    for _ in 0..100_000 {
        input.read_as('\u{e9}', b'e').unwrap();
        assert_eq!(input.line().unwrap(), Some(&b"cafe"[..]));
    }
}

#[test]
fn every_length_of_write_and_of_integer() {
    let text: Vec<u8> = (1..=70).collect();
    let printed =
        run_in_memory("", |_, output| (0..70).try_for_each(|len| output.write(&text[..len])));
    assert_eq!(printed.unwrap(), Vec::from_iter((0..70).flat_map(|len| &text[..len]).copied()));
    for power in (0..20).map(|exponent| 10i128.pow(exponent)) {
        for number in [power - 1, power, -power, 1 - power] {
            agrees_with_std::<i64>(&number.to_string());
            agrees_with_std::<u64>(&number.to_string());
        }
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn detection_agrees_with_std() {
    use std::is_x86_feature_detected as has;

    let all = ["avx2", "sse2"];
    let has_avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
    let expected = if has_avx2 { &all[..] } else { &all[1..] };
    assert_eq!(Vec::from_iter(Backend::available().into_iter().map(Backend::name)), expected);
    assert_eq!(Backend::detect().name(), expected[0]);
}
