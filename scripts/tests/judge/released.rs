//! What was written against a released version keeps working: its library, its flags and its table.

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

const TYPED_SOLVER: &str = r#"
use textcore::{Backend, Decimals, Error, Index1, Input, Line, Output, Printable, Readable, Replace, Result, Text};

struct Point(i32, i32);

impl Readable for Point {
    fn read_from(input: &mut Input) -> Result<Point> {
        Ok(Point(input.read()?, input.read()?))
    }
}

impl Printable for Point {
    fn print_to(&self, output: &mut Output) -> Result {
        output.print((self.0, self.1))
    }
}

fn main() {
    let error = Input::new(&b"x"[..]).read::<u8>().unwrap_err();
    assert!(matches!(error.downcast_ref(), Some(Error::BadToken { line: Some(1), cause: Some(_), .. })));
    assert_eq!(error.to_string(), "expected type u8, found \"x\" on line 1");
    assert_eq!(Input::new(&b""[..]).read_all::<Line>().unwrap(), []);
    assert!(!cfg!(target_arch = "x86_64") || Backend::available().iter().any(|it| it.name() == "sse2"));
    textcore::run_deep(|input, output| {
        let (Index1(n), word, Line(title)): (_, Vec<u8>, _) = input.read()?;
        output.println((Index1(n), Text(&word), title, Decimals(0.5, 2), true))?;
        output.println_each(input.read_vec::<Point>(n)?)?;
        output.println_joined(input.read_grid::<char>(1, 2)?, "|")?;
        input.line()?;
        Replace::from_strs([("a", "b")]).run(input, output)
    });
}
"#;

const SCANNING_SOLVER: &str = r#"
use textcore::Dictionary;

fn main() {
    textcore::run(|input, output| {
        let fields: (u32, u32, String, i32, i32) = input.scan("{}:{} {}=({},{})")?;
        output.println(fields)?;
        output.println(input.read_separated::<i64>(",")?.iter().sum::<i64>())?;
        let dictionary = Dictionary::new(&[("cat", "dog")]);
        assert_eq!(dictionary.rewrite("cats")?, b"dogs");
        dictionary.run(input, output)
    });
}
"#;

const DECLARING_SOLVER: &str = r#"
use textcore::{Field, Index1, Line, Result, read};

struct Upper(String);

impl Field for Upper {
    fn from_field(text: &[u8]) -> Result<Upper> {
        Ok(Upper(std::str::from_utf8(text)?.to_uppercase()))
    }
}

fn main() {
    textcore::run(|input, output| {
        read! { from input, n: i32, mut grid: [[u8; 2]; n - 1], (a, _): (Index1, char), list: [i8] }
        grid[0].sort();
        output.println((&grid[0], a, list))?;
        let (hours, minutes, Upper(unit)): (u8, u8, _) = input.scan("{}:{} {}")?;
        output.print_joined([hours, minutes], &unit)?;
        output.println(input.read_rest_of_line::<u8>(",")?)?;
        read!(from input, last: Line);
        output.println(last)
    });
}
"#;

/// It serves as a checker, an interactor, a generator and a reference.
const HELPER: &str = "fn main() {}";

fn on_textcore(solver: &str) -> Project {
    let project = Project::new(&format!("//- app/src/main.rs\n{solver}"));
    let dependency = format!("textcore.path = {:?}\n", repository().join("crates/textcore"));
    project.write("app/Cargo.toml", project.read("app/Cargo.toml") + &dependency);
    project
}

#[test]
fn version_4() {
    let project = on_textcore(DECLARING_SOLVER);
    project.write("samples/app/app/in/1.in", "2 9 8 1 x 1 -3\n12:30pm 4,5\na b\n");
    project.write("samples/app/app/out/1.out", "8 9 0 -3\n12PM304 5\na b\n");
    let flags =
        "--judge atcoder --provided proconio,num@0.4.3 --source-limit 99999 --checker-args=-x";
    assert_eq!(verdicts(&project.judge(&format!("test app/app {flags}")).succeeds()).len(), 1);

    project.write("app/src/main.rs", HELPER);
    for helper in ["src/bin/helper", "examples/app-generator", "examples/app-reference"] {
        project.write(&format!("app/{helper}.rs"), HELPER);
    }
    project.write("template.rs", HELPER);
    let defaults = "[workspace.metadata.judge]\ntemplate = 'template.rs'\ndependencies = {}
        judge = 'atcoder'\nsource-limit = 9999\nprovided = ['itertools', 'proconio@0.5.0']\n";
    project.write("Cargo.toml", project.read("Cargo.toml") + defaults);
    let stress = "generator = 'app-generator'\nreference = 'app-reference'";
    project.set_table(&format!("compare = 'any'\n{stress}"));
    assert_has(&project.judge("stress app --runs 2").succeeds(), &["2 runs passed"]);
    project.set_table(&format!(
        "judge = 'atcoder'\nurl = 'u'\ntitle = 'A'\nedition = '2024'\nfeatures = []\nprovided = []
        source-limit = 999\nno-default-features = true\ntime-limit = 60\nmemory-limit = 256
        stack = 64\ninput-file = 'a.in'\noutput-file = 'a.out'\ninteractive = true\ncompare = 'any'
        ignore-case = true\ntolerance = 1e-6\nchecker = 'helper'\nchecker-args = ['a b']
        interactor = 'app/helper'\nprotocol = 'testlib'\n{stress}"
    ));
    assert_has(&project.judge("bundle").succeeds(), &["of 999 bytes", "1 sample passed"]);
}

#[test]
fn version_3() {
    let project = on_textcore(SCANNING_SOLVER);
    project.sample("1", "04:57 p=(1,2)\n1, 2\nbig cat\n", "4 57 p 1 2\n3\nbig dog\n");
    let shared =
        "--features= --no-default-features --stack 64 --ignore-case=false --interactive=false";
    let report = project.judge(&format!("test pp --fail-fast {shared}")).succeeds();
    assert_eq!(verdicts(&report), ["AC 1"]);
    let help = project.judge(&format!("watch app --copy --fail-fast --debug {shared} --help"));
    assert_has(&help.succeeds(), &["--copy"]);
    assert_has(&project.judge("bundle --copy --help").succeeds(), &["--copy"]);

    project.write("app/src/main.rs", r#"fn main() { std::fs::copy("a.in", "a.out").unwrap(); }"#);
    project.write("app/src/bin/helper.rs", HELPER);
    project.write("app/Cargo.toml", project.read("app/Cargo.toml") + "[features]\nfast = []\n");
    // Each of that version's layouts of samples.
    for (input, answer) in [
        ("1.in", "1.ans"),
        ("in/2.txt", "out/2.txt"),
        ("input3.txt", "output3.txt"),
        ("04", "04.a"),
    ] {
        project.write(&format!("samples/app/{input}"), "a");
        project.write(&format!("samples/app/{answer}"), "a");
    }
    let report = project.judge("test app --input-file a.in --output-file a.out").succeeds();
    assert_eq!(verdicts(&report).len(), 4);
    project.judge("stress app --init").succeeds();

    project.write("app/src/main.rs", HELPER);
    project.write("template.rs", HELPER);
    let own_template = "[workspace.metadata.judge]\ntemplate = 'template.rs'\ndependencies = {}\n";
    project.write("Cargo.toml", project.read("Cargo.toml") + own_template);
    project.set_table(
        "judge = 'codeforces'\nurl = 'u'\ntitle = 'A'\nedition = 2021\nfeatures = ['fast']
        no-default-features = true\ntime-limit = 60\nmemory-limit = 256\nstack = 64
        input-file = 'a.in'\noutput-file = 'a.out'\ninteractive = true\ncompare = 'lines'
        ignore-case = true\ntolerance = 1e-6\nchecker = 'helper'\ninteractor = 'helper'
        protocol = 'testlib'\ngenerator = 'helper'\nreference = 'helper'",
    );
    assert_has(&project.judge("bundle").succeeds(), &["submissions/app.rs", "4 samples passed"]);
    project.judge("new next").succeeds();
    assert_eq!(project.read("next/src/main.rs"), HELPER);
}

#[test]
fn version_2() {
    let project = on_textcore(TYPED_SOLVER);
    project.sample("1", "2 ab\nA b\n3 4\n#.\nskipped\naa\n", "2 ab a B 0.501 true\n3 4\n# .\nbb\n");
    let shared = "--rustc rustc --manifest-path Cargo.toml --judge kattis --url u --edition 2021 \
                  --memory-limit 999 --time-limit 60 --compare tokens --ignore-case --tolerance 0.01";
    let report =
        project.judge(&format!("test app --debug --case 1 --no-prune {shared}")).succeeds();
    assert_eq!(verdicts(&report), ["AC 1"]);

    project.write("app/src/main.rs", HELPER);
    project.write("app/src/bin/helper.rs", HELPER);
    let table =
        "judge = 'codeforces'\nurl = 'u'\nedition = 2021\ntime-limit = 60\nmemory-limit = 256
        compare = 'lines'\nignore-case = true\ntolerance = 1e-6\nchecker = 'helper'
        interactor = 'helper'\nprotocol = 'testlib'\ngenerator = 'helper'\nreference = 'helper'";
    project.set_table(table);
    assert_eq!(verdicts(&project.judge("test").succeeds()), ["AC 1"]);
    project.judge("run app --debug").succeeds();
    project.judge("bundle --interactor helper --protocol testlib -o -").succeeds();
    project.set_table("");
    project
        .judge("stress app --generator helper --reference helper --checker helper --runs 2")
        .succeeds();
    assert_has(&project.judge("listen --port 0 --once --help").succeeds(), &["--once"]);
}

#[test]
fn version_1() {
    let project = on_textcore(SOLVER);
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
