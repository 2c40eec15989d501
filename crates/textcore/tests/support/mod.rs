//! What the property tests of textcore and of the solvers share.

#![allow(dead_code, reason = "each test file uses a part")]

pub mod manual;

use proptest::prelude::*;
use proptest::{collection::vec, sample::select, test_runner::RngSeed};
use std::io::{self, Read};
use textcore::{Backend, Input, Output, Result};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// What the cleaning acts on, and its near misses.
const UNTIDY: &[&[u8]] = &[
    b"\r",
    b"\r\n",
    b"\n",
    b"\t",
    b"\0",
    b"\x0c",
    b"\xc2\xa0",
    b"\xc2",
    b"\xa0",
    b"\xc2\xa1",
    b"\xef\xbb\xbf",
    b"\xef\xbb",
    b"\xe9",
    b"\xf0\x9f\xa6\x80",
];

/// Raw input, and the lengths of the reads that deliver it.
#[derive(Clone, Debug)]
pub struct Source {
    pub raw: Vec<u8>,
    pub reads: Vec<usize>,
}

/// Mixtures of `pieces`, slid to any offset in a block. Some are untidy, and some outgrow the
/// buffers.
pub fn sources(pieces: &'static [&'static [u8]]) -> impl Strategy<Value = Source> {
    let untidy = prop_oneof![5 => select(pieces), 1 => select(UNTIDY)];
    let text = prop_oneof![vec(select(pieces), 0..200), vec(untidy, 0..200)];
    let slide = (select(&b"x "[..]), prop_oneof![0..1usize, 0..130usize]);
    let size = prop_oneof![30 => 0..1usize, 1 => 60_000..140_000usize];
    let reads = prop_oneof![Just(vec![usize::MAX]), vec(1..5usize, 1..4), vec(1..300usize, 1..4)];
    (text, slide, size, reads).prop_map(|(text, (filler, slide), size, reads)| {
        let text = text.concat();
        let repeated = text.iter().cycle().take(size.max(text.len()));
        Source { raw: [filler].repeat(slide).iter().chain(repeated).copied().collect(), reads }
    })
}

impl Source {
    /// The plain reference for the cleaning.
    pub fn cleaned(&self) -> Vec<u8> {
        let raw = self.raw.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&self.raw);
        let mut text = replaced(raw, &[(b"\r\n", b"\n"), (b"\r", b"\n")]);
        if !matches!(text.last(), None | Some(b'\n')) {
            text.push(b'\n');
        }
        text
    }

    /// The same, with a space for each no-break space.
    pub fn spaced(&self) -> Vec<u8> {
        replaced(&self.cleaned(), &[(b"\xc2\xa0", b" ")])
    }

    /// Asserts that on each back end `solve` prints `printed`, and gives that value or message.
    pub fn check<T: PartialEq + std::fmt::Debug>(
        &self,
        solve: impl Fn(&mut Input, &mut Output) -> Result<T>,
        printed: &[u8],
        outcome: std::result::Result<T, String>,
    ) {
        for backend in Backend::available() {
            let reader = Choppy { rest: &self.raw, reads: self.reads.iter().copied().cycle() };
            let mut actual = Vec::new();
            let result = textcore::run_on(backend, reader, &mut actual, &solve);
            assert_eq!(result.map_err(message), outcome, "{backend:?}");
            #[allow(clippy::incompatible_msrv, reason = "tests use current Rust")]
            let shown = |bytes: &[u8]| bytes.escape_ascii().to_string();
            assert!(actual == printed, "{backend:?}:\n{}\n{}", shown(&actual), shown(printed));
        }
    }
}

/// What `read` gives for `text`, or its message. That must be the same at the start of the input,
/// in the middle of a read, which alone takes the fast paths, and across a refill.
pub fn read_everywhere<T: PartialEq + std::fmt::Debug>(
    text: impl AsRef<[u8]>,
    read: impl Fn(&mut Input) -> Result<T>,
) -> Result<T, String> {
    const FIRST_LINE: &[u8] = b"98765432109876543210987654321098765432109876543210\n";
    let text = text.as_ref();
    let at_start = read(&mut Input::new(text)).map_err(message);
    // A token is on the fast path only if its separator is in the buffer too.
    let is_complete = matches!(text.last(), None | Some(b'\r' | b'\n'));
    let whole = [FIRST_LINE, text, if is_complete { b"" } else { b"\n" }].concat();
    for cut in [1, text.len() / 2, text.len(), usize::MAX] {
        let (first, second) = whole.split_at(whole.len().min(FIRST_LINE.len().saturating_add(cut)));
        let mut input = Input::new(first.chain(second));
        input.line().unwrap();
        let later = read(&mut input).map_err(|error| one_line_earlier(&message(error)));
        assert_eq!(later, at_start, "{:?}, cut after {cut}", String::from_utf8_lossy(text));
    }
    at_start
}

/// Asserts the outcome for each kind of line end, in each place, and in reads of several lengths.
pub fn check<T: Clone + std::fmt::Debug + PartialEq>(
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

/// The text of an error, without the place in the solver.
pub fn message(error: Box<dyn std::error::Error + Send + Sync>) -> String {
    error.to_string().split(", read at ").next().unwrap().into()
}

fn one_line_earlier(message: &str) -> String {
    let Some((start, rest)) = message.split_once(" on line ") else { return message.into() };
    let (line, end) = rest.split_at(rest.find(',').unwrap_or(rest.len()));
    format!("{start} on line {}{end}", line.parse::<u64>().unwrap() - 1)
}

struct Choppy<'a, I> {
    rest: &'a [u8],
    reads: I,
}

impl<I: Iterator<Item = usize>> Read for Choppy<'_, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.rest).take(self.reads.next().unwrap() as u64).read(buffer)
    }
}

/// The plain reference for replacement: leftmost first, then first listed.
pub fn replaced(mut text: &[u8], rules: &[(&[u8], &[u8])]) -> Vec<u8> {
    let mut result = Vec::new();
    while !text.is_empty() {
        let same = (&text[..1], &text[..1]);
        let &(from, to) = rules.iter().find(|(from, _)| text.starts_with(from)).unwrap_or(&same);
        result.extend(to);
        text = &text[from.len()..];
    }
    result
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b" \t\n".contains(byte)).filter(|token| !token.is_empty())
}
