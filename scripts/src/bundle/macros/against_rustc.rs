//! Holds the matcher against rustc's, on seeded random rules and calls.
//!
//! `JUDGE_SEEDS=4..400 cargo test generated` tries more seeds.

use crate::bundle::macros::Definition;
use crate::ids::Id;
use crate::judges::Edition;
use crate::rustc::Diagnostic;
use crate::source::tokens::{ExpansionId, PROGRAM, Token, TokenKind, lex};
use std::process::Command;

/// Each kind of fragment, with texts that are one. Any of them may also stand for another kind.
const FRAGMENTS: [(&str, &[&str]); 15] = [
    ("tt", &["a", "<-", "..=", "(a b)", "'a", "1", "&&", "$", "~", "@"]),
    ("ident", &["a", "r#fn", "self", "fn", "_", "async", "dyn", "yield", "box", "typeof"]),
    ("lifetime", &["'a", "'static", "'_"]),
    ("literal", &["1", "-1", "\"s\"", "true", "b'a'", "1.0"]),
    ("block", &["{}", "{ a; }"]),
    ("vis", &["", "pub", "pub(crate)", "pub(in a)"]),
    (
        "expr",
        &["a + 1", "a<-1", "|a, b| a", "if a { 1 } else { 2 }", "..", "a as u8", "_", "const {}"],
    ),
    (
        "expr_2021",
        &["a.b(1)?", "&a[1]", "A { b }", "return", "'a: loop {}", "a::<u8>()", "m!()", "async {}"],
    ),
    (
        "ty",
        &["u8", "A<B<u8>, C>", "&'a mut [u8]", "fn(u8) -> u8", "dyn A + B", "<A>::B", "!", "A<-1>"],
    ),
    ("path", &["a", "a::b<u8>", "::a", "Fn(u8) -> u8", "crate::a"]),
    ("pat", &["a", "1 | 2", "| a", "A(..)", "ref a @ 1..=2", "&a", "-1", "..=2"]),
    ("pat_param", &["mut a", "(a, _)", "A { .. }", "[a]", ".."]),
    (
        "stmt",
        &["let a = 1", "let a: u8", "a = 1", "struct A;", "{}", "fn f() {}", "m!{}", "loop {}"],
    ),
    ("item", &["struct A;", "fn f() {}", "#[a] pub use a::{b};", "m!();", "const A: B = B {};"]),
    ("meta", &["a", "a = 1", "a::b(c)", "unsafe(a)", "a[b]"]),
];

const PLAIN: [&str; 9] = [",", ",", ";", ";", "=>", "a", "=", "|", ">"];

struct Generator {
    state: u64,
    variables: usize,
}

/// A piece of a rule's left side, a right side that shows what it binds, and a call that may fit.
#[derive(Default)]
struct Piece {
    left: String,
    right: String,
    call: String,
}

impl Generator {
    fn below(&mut self, end: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % end
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn pieces(&mut self, depth: usize) -> Piece {
        let mut all = Piece::default();
        for _ in 0..1 + self.below(3) {
            let Piece { left, right, call } = self.piece(depth);
            all.left += &(left + " ");
            all.right += &right;
            all.call += &(call + " ");
        }
        all
    }

    fn piece(&mut self, depth: usize) -> Piece {
        match self.below(if depth < 2 { 10 } else { 6 }) {
            0 => {
                let token = self.pick(&PLAIN);
                Piece { left: token.into(), right: String::new(), call: token.into() }
            }
            1..=5 => {
                let ((kind, own), (_, other)) = (self.pick(&FRAGMENTS), self.pick(&FRAGMENTS));
                let texts = if self.below(4) == 0 { other } else { own };
                // Most kinds may be followed only by a few tokens.
                let after = self.pick(&["", ",", ",", "=>"]);
                self.variables += 1;
                let name = format!("$v{}", self.variables);
                let call = format!("{} {after}", self.pick(texts));
                Piece { left: format!("{name}:{kind} {after}"), right: format!("[{name}]"), call }
            }
            6 => {
                let Piece { left, right, call } = self.pieces(depth + 1);
                Piece { left: format!("[{left}]"), right, call: format!("[{call}]") }
            }
            _ => {
                let Piece { left, right, call } = self.pieces(depth + 1);
                let (separator, times) =
                    self.pick(&[("", "*"), ("", "+"), ("", "?"), (",", "*"), (";", "+")]);
                let rounds = Vec::from_iter(
                    (0..self.below(4)).map(|_| if self.below(5) == 0 { "" } else { &call }),
                );
                Piece {
                    left: format!("$({left}){separator}{times}"),
                    right: if right.is_empty() { right } else { format!("{{$(({right}))*}}") },
                    call: rounds.join(&format!(" {separator} ")),
                }
            }
        }
    }

    /// Two rules and one that takes anything, and a call that is made for one of the two.
    fn case(&mut self) -> (String, String) {
        let pieces = [self.pieces(0), self.pieces(0)];
        let rule = |number: usize, left: &str, right: &str| {
            format!("({left}) => {{ compile_error!(stringify!(rule{number} {right})); }};")
        };
        let rules = pieces.iter().enumerate().map(|(at, it)| rule(at, &it.left, &it.right));
        let rules = String::from_iter(rules) + &rule(2, "$($any:tt)*", "");
        (rules, pieces[self.below(2)].call.clone())
    }
}

fn dense(tokens: &[Token]) -> String {
    let text = |token: &Token| match token.kind {
        TokenKind::Fragment => dense(token.inner()),
        _ => token.text.to_string() + &dense(token.inner()),
    };
    tokens.iter().map(text).collect()
}

/// What each case comes to with rustc, unless that finds fault with it.
fn by_rustc(cases: &[(String, String)], edition: Edition) -> Vec<Option<String>> {
    let lines = cases.iter().enumerate();
    let lines = Vec::from_iter(
        lines.map(|(i, (rules, call))| format!("macro_rules! m{i} {{ {rules} }} m{i}!({call});\n")),
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("submission.rs"), lines.concat()).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--error-format=json", "--crate-type=lib", "submission.rs", "--edition"]);
    let stderr = rustc.arg(edition.to_string()).current_dir(&folder).output().unwrap().stderr;
    let mut errors = Diagnostic::all_in(&String::from_utf8(stderr).unwrap());
    errors.retain(Diagnostic::is_error);
    let mut end = 0;
    let outcome = |line: &String| {
        end += line.len();
        let is_own = |error: &&Diagnostic| {
            error.offset().is_some_and(|at| (end - line.len()..end).contains(&at))
        };
        match Vec::from_iter(errors.iter().filter(is_own))[..] {
            [only] if only.message.starts_with("rule") => {
                Some(dense(&lex(&only.message.as_str().into()).ok()?))
            }
            _ => None,
        }
    };
    lines.iter().map(outcome).collect()
}

#[test]
fn generated_calls_match_as_they_do_for_rustc() {
    let seeds = std::env::var("JUDGE_SEEDS").unwrap_or("0..4".into());
    let (first, end) = seeds.split_once("..").expect("a range");
    let (mut compared, mut unsure, mut differences) = (0, 0, Vec::new());
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let edition =
            [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024][seed as usize % 4];
        let mut generator = Generator { state: seed, variables: 0 };
        let cases = Vec::from_iter((0..1000).map(|_| generator.case()));
        for ((rules, call), expected) in cases.iter().zip(by_rustc(&cases, edition)) {
            let Some(expected) = expected else { continue };
            let tokens = |text: String| lex(&text.into()).unwrap();
            let definition = Definition::new(
                tokens(format!("{{ {rules} }}")).remove(0),
                PROGRAM,
                edition,
                false,
            );
            compared += 1;
            let Some(expansion) =
                definition.expand(&tokens(call.clone()), ExpansionId::at(1), &mut 100_000)
            else {
                unsure += 1;
                continue;
            };
            // That is what stands in `compile_error!(stringify!(..))`.
            let actual = dense(expansion.tokens[2].inner()[2].inner());
            if actual != expected {
                differences.push(format!(
                    "{edition}: {rules}\n  on {call}\n  is {expected}, not {actual}"
                ));
            }
        }
    }
    differences.sort_by_key(String::len);
    assert!(
        differences.is_empty(),
        "{} differ:\n{}",
        differences.len(),
        differences[..differences.len().min(12)].join("\n")
    );
    // Being unsure is safe, and is right for the few calls on which versions of rustc differ.
    assert!(compared > 200 && unsure * 30 < compared, "unsure of {unsure} among {compared}");
}
