//! What was written against version 1 keeps working: its library, its flags and its table.

use crate::project::{Project, assert_has, repository, verdicts};

const SOLVER: &str = r#"
use textcore::{Backend, Input, Integer, Keep, Output, Replace, Result, Squeeze};

const WORDS: Replace<1, 1> = Replace::new([(b"ab", b"c")], [(b'x', b'y')]);
const PAIRS: Squeeze<1> = Squeeze::choosing(*b"+", 2..=2).keep(Keep::FirstOfPair).pad().until_line(b"END");

fn first<T: Integer>(input: &mut Input) -> Result<T> {
    input.int()
}

fn solve(input: &mut Input, output: &mut Output) -> Result {
    input.read_as('\u{2212}', b'-')?;
    output.write_int(first::<i32>(input)?)?;
    writeln!(output, " {}", input.parse::<f64>()?)?;
    output.write(input.token()?.ok_or("a token")?)?;
    output.write(input.line()?.ok_or("a line")?)?;
    textcore::suffix_tokens(input, output, b"!\n", 1)?;
    PAIRS.run(input, output)?;
    WORDS.run(input, output)?;
    output.flush()?;
    assert!(input.at_end()? && Input::new(&b""[..]).at_end()?);
    Ok(())
}

fn main() {
    for backend in Backend::available().into_iter().chain([Backend::detect(), Backend::PORTABLE]) {
        let full = textcore::run_on(backend, &b"a"[..], &mut [0; 0][..], |i, o| Squeeze::blanks().run(i, o));
        assert!(full.unwrap_err().is::<std::io::Error>(), "{} {:?}", backend.name(), backend);
    }
    assert_eq!(textcore::run_in_memory("", |_, output| output.write("a")).unwrap(), b"a");
    textcore::warn("all is well");
    textcore::run(solve);
}
"#;

#[test]
fn version_1() {
    let project = Project::new(&format!("//- app/src/main.rs\n{SOLVER}"));
    let textcore = repository().join("crates/textcore");
    project.write(
        "app/Cargo.toml",
        project.read("app/Cargo.toml") + &format!("textcore.path = {textcore:?}\n"),
    );
    project.set_table("judge = 'spoj'\nurl = 'https://example.com/p'\ntime-limit = 50.5\ncompare = 'tokens'\nedition = '2021'");
    project.write("samples/app/1.in", "\u{2212}1 2.5 t l\nn\n+a +b\nEND\nabx\n");
    project.write("samples/app/1.out", "-1 2.5\r\ntln!\r\n +a \r\ncy\r\n");

    let test = "test app --samples samples/app --compare exact --time-limit 60 --judge spoj --rustc rustc --manifest-path Cargo.toml";
    assert_eq!(verdicts(&project.judge(test).succeeds()), ["AC 1"]);
    // A bundle of that version may be replaced.
    project.write("out.rs", "// app: https://example.com/p (Rust 2021)\n\nfn main() {}\n");
    assert_has(
        &project
            .judge("bundle app --output out.rs --no-samples --judge kattis --rustc rustc")
            .succeeds(),
        &["of 131072 bytes"],
    );
    project.judge("new next --judge codechef --url https://example.com/q").succeeds();
}
