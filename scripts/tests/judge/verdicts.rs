//! `judge test`: programs that are known to be right or wrong earn their verdicts.

use crate::project::{Project, assert_has, verdicts};

/// Prints its input, unless that names a way to misbehave.
const ACTOR: &str = r#"
    use std::io::Write;
    fn depth(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
    let forever = || loop { std::thread::park() };
    if std::env::args().len() > 1 { forever() }
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let megabyte = "x".repeat(1 << 20);
    match input.as_str() {
        "panic" => panic!("on purpose"),
        "abort" => std::process::abort(),
        "exit" => std::process::exit(3),
        "flood" => loop { std::io::stdout().write_all(megabyte.as_bytes()).unwrap() },
        "noise" => (0..50).for_each(|_| eprintln!("{megabyte}")),
        "nap" => std::thread::sleep(std::time::Duration::from_secs(1)),
        "hoard" => loop { std::mem::forget(std::hint::black_box(megabyte.clone())) },
        "grab" => drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 60))),
        "nine megabytes" => print!("{}", " ".repeat(9 << 20)),
        "recurse" => drop(std::hint::black_box(depth(3_000_000))),
        "hang" | "spin" | "orphan" => {
            let this = std::env::current_exe().unwrap();
            let child = std::process::Command::new(this).arg("child").spawn().unwrap();
            std::fs::write("pids.new", format!("{} {}", std::process::id(), child.id())).unwrap();
            std::fs::rename("pids.new", "pids").unwrap();
            if input == "hang" { forever() }
            while input == "spin" { std::hint::black_box(()) }
        }
        _ => print!("{input}"),
    }"#;

/// The actor, with a sample for each name, input and answer, and more time than it needs.
pub fn actor(cases: &[(&str, &str, &[u8])]) -> Project {
    let project = Project::with_main(ACTOR);
    project.set_table("time-limit = 100");
    for (name, input, answer) in cases {
        project.sample(name, input, answer);
    }
    project
}

#[test]
fn how_the_answer_was_saved_does_not_matter() {
    let project = actor(&[
        ("crlf", "a\nb\n", b"a\r\nb\r\n"),
        ("cr", "a\nb\n", b"a\rb"),
        ("bom", "a b\n", b"\xef\xbb\xbfa\xc2\xa0b\n\n\n"),
        ("utf-16le", "\u{f3}\n", b"\xff\xfe\xf3\0\r\0\n\0"),
        ("utf-16be", "\u{f3}", b"\xfe\xff\0\xf3\0\n"),
        ("noise", "noise", b""),
    ]);
    let report = project.judge("test").succeeds();
    assert_has(&report, &["app: 6 passed, 0 failed"]);
    assert!(!report.contains('\x1b'), "colour in a pipe");
}

#[test]
fn a_wrong_answer_shows_the_first_difference() {
    let long = "x".repeat(1 << 20);
    let project = actor(&[
        ("1", "ok\n\u{f3}\u{f3}\0\n", "ok\n\u{f3}\u{ed}\n".as_bytes()),
        ("2", "a \n", b"a\n"),
        ("3", "yes\n", b"YES\n"),
        ("4", "a\n", b"a\nb\n"),
        ("5", &format!("{long}a{long}"), format!("{long}b{long}").as_bytes()),
    ]);
    let finished = project.judge("test");
    assert!(finished.stdout.len() < 2000, "the long line is cut");
    finished.fails(&[
        "line 2, column 2\n    expected: \u{f3}\u{ed}",
        "  actual: \u{f3}\u{f3}\\0",
        "line 1, column 2; only the spacing differs",
        "actual: a\u{b7}",
        "only the letter case differs",
        "line 2 is missing\n    expected: b\\n\n      actual: (end of output)",
        "put `compare = \"lines\"` under [package.metadata.judge] in app/Cargo.toml",
        "put `ignore-case = true` under",
        "column 1048577",
        "0 passed, 5 failed",
    ]);
    let by_flag = verdicts(&project.judge("test --compare tokens").stdout);
    assert_eq!(by_flag, ["WA 1", "AC 2", "WA 3", "WA 4", "WA 5"]);
    project.set_table("time-limit = 100\ncompare = 'tokens'");
    assert_eq!(verdicts(&project.judge("test").stdout), by_flag);
}

#[test]
fn crashes_and_floods() {
    let project = actor(&["abort", "exit", "flood", "panic"].map(|it| (it, it, &b""[..])));
    let finished = project.judge("test");
    assert_eq!(verdicts(&finished.stdout), ["RE abort", "RE exit", "OLE flood", "RE panic"]);
    let signal = if cfg!(unix) { "SIGABRT" } else { "exit code" };
    finished.fails(&[signal, ": 3\n", "256 MiB", "on purpose"]);
}

#[test]
fn the_judges_flags_apply() {
    let project = Project::with_main("print!(\"{}\", cfg!(ONLINE_JUDGE));");
    project.write("samples/app/1.in", "");
    project.write("samples/app/1.ans", "true");
    project.judge("test --judge codeforces --time-limit 100").succeeds();
    project.judge("test --judge kattis --time-limit 100").fails(&["WA"]);
}

#[test]
fn the_time_limit_comes_from_the_flag_the_table_or_the_default() {
    let project = actor(&[("1", "spin", b"")]);
    project.judge("test --time-limit 0.1").fails(&["TLE", "limit of 100ms"]);
    project.set_table("time-limit = 0.2");
    project.judge("bundle").fails(&["TLE", "limit of 200ms"]);
    project.set_table("");
    project.judge("test").fails(&["TLE", "limit of 2s"]);
}

#[test]
fn waiting_costs_no_cpu_time_but_has_an_end() {
    let project = actor(&[("1", "nap", b""), ("2", "hang", b"")]);
    let finished = project.judge("test --time-limit 0.3");
    assert_eq!(verdicts(&finished.stdout), ["AC 1", "TLE 2"]);
    finished.fails(&["mostly waited"]);
}

#[test]
fn memory_is_shown_and_limited() {
    let project = actor(&[("1", "a", b"a"), ("2", "hoard", b""), ("3", "grab", b"")]);
    let finished = project.judge("test --memory-limit 64");
    assert_eq!(verdicts(&finished.stdout), ["AC 1", "MLE 2", "MLE 3"]);
    let peaks = finished
        .stdout
        .lines()
        .filter_map(|line| line.split_once(" MB ")?.0.rsplit(' ').next()?.parse().ok());
    assert!(
        matches!(Vec::<u32>::from_iter(peaks)[..], [1..16, 64..1000, ..]),
        "{}",
        finished.stdout
    );
}

#[test]
fn the_judges_stack_and_output_limit_apply() {
    let project = actor(&[("1", "recurse", b""), ("2", "nine megabytes", b"")]);
    assert_has(&project.judge("test --judge kattis").succeeds(), &["where kattis allows 8 MiB"]);
    assert!(!project.judge("test --judge codeforces").succeeds().contains("warning"));
}

#[test]
fn each_way_of_comparing_is_a_flag_and_a_key() {
    let project = actor(&[
        ("1", "a \nb\n", b"a\nb\n"),
        ("2", "Yes\n", b"YES\n"),
        ("3", "0.3333333\n", b"0.333333333\n"),
    ]);
    project.judge("test").fails(&["0 passed", "put `tolerance = 1e-6` under"]);
    project
        .judge("bundle --compare lines --ignore-case --tolerance 1e-6 --edition 2018")
        .succeeds();
    assert_has(&project.read("target/submissions/app.rs"), &["(Rust 2018)"]);
    project.set_table("compare = 'lines'\nignore-case = true\ntolerance = 1e-6");
    project.judge("test").succeeds();
    assert_eq!(
        verdicts(&project.judge("test --ignore-case=false --tolerance 0").stdout),
        ["AC 1", "WA 2", "WA 3"]
    );
    for flag in [
        "--tolerance nan",
        "--tolerance=-1",
        "--memory-limit 0",
        "--compare other",
        "--protocol other",
        "--edition 2020",
    ] {
        assert_eq!(project.judge(&format!("test {flag}")).code, Some(2), "{flag}");
    }
}
