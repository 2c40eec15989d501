//! Each rewriter against a plain reference, with rules drawn at random.

mod support;

use proptest::prelude::*;
use proptest::{collection::vec, sample::select};
use std::ops::Range;
use support::{Source, replaced, seeded, sources, tokens};
use textcore::{Dictionary, Input, Keep, Output, Replace, Squeeze, run_in_memory, suffix_tokens};

const LONG: &[u8] = &[b'a'; 61];
const LETTERS: &[&[u8]] = &[b"a", b"b", b"ab", b"aaaaaaa", b"abababab", b" ", b"\n"];
const WORDS: &[&[u8]] =
    &[b" ", b" ", b" ", b"  ", b"\n", b"a", b"b", b"ab ", b"c", b" b c ", b"cccccccccccccc", LONG];

fn bytes(alphabet: &'static [u8], len: Range<usize>) -> impl Strategy<Value = Vec<u8>> {
    vec(select(alphabet), len)
}

fn rule() -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let from =
        prop_oneof![6 => bytes(b"aab\n", 1..4), 2 => bytes(b"a", 6..12), 1 => bytes(b"ab", 7..10)];
    let long = prop_oneof![bytes(b"abX", 9..12), bytes(b"Y", 250..260)];
    let to = prop_oneof![4 => bytes(b"abX", 0..9), 1 => long];
    (from, to)
}

fn copy_rest(input: &mut Input, output: &mut Output) -> textcore::Result {
    output.write("|")?;
    Replace::new([], []).run(input, output)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn replace(
        source in sources(LETTERS),
        rules in [rule(), rule(), rule()],
        pairs in proptest::array::uniform2((select(&b"ab \xe9"[..]), any::<u8>())),
    ) {
        let patterns = [0, 1, 2].map(|i| (&rules[i].0[..], &rules[i].1[..]));
        let singles = pairs.map(|(from, to)| ([from], [to]));
        let mut all = patterns.to_vec();
        all.extend(singles.iter().map(|(from, to)| (&from[..], &to[..])));
        let (both, translation) = (Replace::new(patterns, pairs), Replace::new([], pairs));
        source.check(|i, o| both.run(i, o), &replaced(&source.cleaned(), &all), Ok(()));
        source.check(|i, o| translation.run(i, o), &replaced(&source.cleaned(), &all[3..]), Ok(()));
    }

    #[test]
    fn dictionary(source in sources(LETTERS), rules in vec(rule(), 0..30), shortest in 1..6usize) {
        let mut pairs = Vec::from_iter(rules.iter().map(|(from, to)| (&from[..], &to[..])));
        pairs.retain(|(from, _)| from.len() >= shortest);
        let dictionary = Dictionary::new(&pairs);
        source.check(|i, o| dictionary.run(i, o), &replaced(&source.cleaned(), &pairs), Ok(()));
        assert!(dictionary.rewrite(&source.raw).unwrap() == replaced(&source.raw, &pairs));
    }

    #[test]
    fn suffix(
        source in prop_oneof![sources(WORDS), sources(&[b"a ", b"bcd\n", b"efghijk", b"l", LONG])],
        suffix in bytes(b", \n", 0..12),
        limit in prop_oneof![0..100u64, Just(u64::MAX)],
    ) {
        let text = source.cleaned();
        let (mut expected, mut count, mut rest) = (Vec::new(), 0, &text[..]);
        let gap_len = |text: &[u8]| match text {
            [0xc2, 0xa0, ..] => 2,
            _ => usize::from(b" \t\n".contains(&text[0])),
        };
        while count < limit && !rest.is_empty() {
            let len = (0..).find(|&at| gap_len(&rest[at..]) > 0).unwrap();
            if len > 0 {
                expected.extend([&rest[..len], &suffix].concat());
                count += 1;
            }
            rest = &rest[if len > 0 { len } else { gap_len(rest) }..];
        }
        let solve = |input: &mut Input, output: &mut Output| {
            let count = suffix_tokens(input, output, &suffix, limit)?;
            copy_rest(input, output).map(|()| count)
        };
        source.check(solve, &[&expected[..], b"|", rest].concat(), Ok(count));
    }

    #[test]
    fn squeeze(
        source in sources(WORDS),
        shortest in select(&[0, 1, 1, 2, 3, 62][..]),
        longest in select(&[0, 1, 2, 3, 15, 61, 62, usize::MAX][..]),
        keep in select(&[Keep::All, Keep::FirstOfPair, Keep::None][..]),
        pad: bool,
        last_line in select(vec![&b""[..], b"c", b"ab", b"b c", LONG, &[b'a'; 122]]),
    ) {
        let text = source.spaced();
        let (mut expected, mut rest) = (Vec::new(), &text[..]);
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            rest = &rest[line.len()..];
            let blanks = line.iter().take_while(|byte| b" \t".contains(byte)).count();
            let after = line[blanks..].strip_prefix(last_line).filter(|_| !last_line.is_empty());
            if after.map(|after| tokens(after).count()) == Some(0) {
                break;
            }
            let chosen =
                |t: &[u8]| b"ab".contains(&t[0]) && (shortest..=longest).contains(&t.len());
            let (mut kept, mut pair_open) = (Vec::new(), false);
            for token in tokens(line) {
                let second = keep == Keep::FirstOfPair && pair_open;
                let dropped = chosen(token) && (keep == Keep::None || second);
                pair_open = chosen(token) && !dropped;
                kept.extend(Some(token).filter(|_| !dropped));
            }
            if let (Some(first), Some(last)) = (kept.first(), kept.last()) {
                let edge = |token| if pad && chosen(token) { &b" "[..] } else { b"" };
                expected.extend([edge(first), &kept.join(&b' '), edge(last), b"\n"].concat());
            }
        }
        let rules = Squeeze::choosing(*b"aba", shortest..=longest).keep(keep).until_line(last_line);
        let rules = if pad { rules.pad() } else { rules };
        let solve = |i: &mut Input, o: &mut Output| rules.run(i, o).and_then(|()| copy_rest(i, o));
        source.check(solve, &[&expected[..], b"|", rest].concat(), Ok(()));
    }
}

#[test]
fn squeeze_puts_a_space_for_each_tab_of_a_block() {
    let source = Source { raw: "ab\t".repeat(50).into(), reads: vec![usize::MAX] };
    let expected = ["ab"; 50].join(" ") + "\n";
    source.check(|i, o| Squeeze::blanks().run(i, o), expected.as_bytes(), Ok(()));
}

#[test]
fn squeeze_does_not_choose_the_rest_of_a_token() {
    let rules = Squeeze::choosing(*b"a", 1..=9).keep(Keep::None);
    let printed = run_in_memory("bab a", |i, o| i.read::<char>().and_then(|_| rules.run(i, o)));
    assert!(printed.unwrap().starts_with(b"ab"));
}

#[test]
fn pairs_of_strings_serve_both_replacers() {
    let pairs = [("a", "b"), ("b", "c")];
    assert_eq!(run_in_memory("ab", |i, o| Replace::from_strs(pairs).run(i, o)).unwrap(), b"bc\n");
    assert_eq!(Dictionary::new(pairs).rewrite("ab").unwrap(), b"bc");
}

#[test]
fn patterns_and_suffixes_may_outgrow_the_buffers() {
    let (long, longer) = ("a".repeat(70_000) + "b", "c".repeat(100_000));
    let rules = Replace::new([(long.as_bytes(), longer.as_bytes())], []);
    let printed = run_in_memory(format!("a{long}!"), |i, o| rules.run(i, o)).unwrap();
    assert!(printed == format!("a{longer}!\n").as_bytes());
    let dictionary = Dictionary::new([(&long, &longer)]);
    assert!(run_in_memory(format!("a{long}!"), |i, o| dictionary.run(i, o)).unwrap() == printed);
    let printed = run_in_memory("x y", |i, o| suffix_tokens(i, o, longer.as_bytes(), 2)).unwrap();
    assert!(printed == format!("x{longer}y{longer}").as_bytes());
}

#[test]
fn rules_outside_the_limits_are_errors() {
    let any = || Squeeze::choosing(*b"a", 1..=1);
    let long = Squeeze::choosing(*b"a", 63..=usize::MAX);
    for rules in [long, Squeeze::choosing(*b"a", 1..=63), any().until_line(b"a\nb")] {
        assert!(run_in_memory("a", |i, o| rules.run(i, o)).is_err());
    }
    let everywhere = Dictionary::new([("a", "b"), ("", "c")]);
    assert!(everywhere.rewrite("a").is_err());
    assert!(run_in_memory("a", |i, o| everywhere.run(i, o)).is_err());
    for (character, byte) in [('a', b'b'), ('\u{e9}', 0xe9), ('\u{e9}', b'\r')] {
        assert!(Input::new(&b""[..]).read_as(character, byte).is_err());
    }
}

#[test]
fn a_last_line_that_no_line_can_hold_stops_nothing() {
    for last_line in [&b""[..], b" END"] {
        let rules = Squeeze::blanks().until_line(last_line);
        assert_eq!(run_in_memory("a\n\n END\nb", |i, o| rules.run(i, o)).unwrap(), b"a\nEND\nb\n");
    }
}

/// If each position were compared with the long pattern anew, this would take 10^12 steps.
#[test]
fn a_dictionary_takes_linear_time_on_near_misses() {
    let run = "a".repeat(500_000);
    let dictionary =
        Dictionary::new([(format!("{run}b"), ""), (format!("b{run}"), ""), ("a".into(), "c")]);
    let printed = run_in_memory(run.repeat(4), |i, o| dictionary.run(i, o)).unwrap();
    assert!(printed == ("c".repeat(2_000_000) + "\n").as_bytes());
}

/// If each read went through all the text that waits, this would take 10^11 steps.
#[test]
fn a_dictionary_takes_linear_time_on_a_long_key_in_short_reads() {
    let key = "a".repeat(500_000);
    let dictionary = Dictionary::new([(&key, "b")]);
    let source = Source { raw: key.repeat(2).into(), reads: vec![1] };
    source.check(|i, o| dictionary.run(i, o), b"bb\n", Ok(()));
}

#[test]
fn a_dictionary_starts_below_a_line_that_has_only_blanks_left() {
    let solve = |input: &mut Input, output: &mut Output| {
        Dictionary::new([input.read::<(String, String)>()?]).run(input, output)
    };
    for rest in ["\n", " \n", " \t \r\n"] {
        let printed = run_in_memory(format!("cat dog{rest} category\n\n"), solve).unwrap();
        assert_eq!(printed, b" dogegory\n\n");
    }
}
