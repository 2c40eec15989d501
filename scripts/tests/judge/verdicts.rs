//! `judge test`: programs that are known to be right or wrong earn their verdicts.

use crate::project::{Project, assert_has};

/// Prints its input, unless that names a way to misbehave.
const ACTOR: &str = r#"
    use std::io::Write;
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
        "hang" | "orphan" => {
            let this = std::env::current_exe().unwrap();
            let child = std::process::Command::new(this).arg("child").spawn().unwrap();
            std::fs::write("pids.new", format!("{} {}", std::process::id(), child.id())).unwrap();
            std::fs::rename("pids.new", "pids").unwrap();
            if input == "hang" { forever() }
        }
        _ => print!("{input}"),
    }"#;

/// The actor, with a sample for each name, input and answer, and more time than it needs.
fn actor(cases: &[(&str, &str, &[u8])]) -> Project {
    let project = Project::with_main(ACTOR);
    project.set_table("time-limit = 100");
    for (name, input, answer) in cases {
        project.write(&format!("samples/app/{name}.in"), input);
        project.write(&format!("samples/app/{name}.ans"), answer);
    }
    project
}

/// `VERDICT NAME` for each case in a report.
fn verdicts(report: &str) -> Vec<String> {
    let cases = report.lines().filter_map(|line| line.split_once(" ms  "));
    cases.map(|(start, name)| format!("{} {name}", start.split(' ').next().unwrap())).collect()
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
        "(end of output)",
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
fn samples_pair_up_in_natural_order() {
    let project = Project::with_main("");
    project.set_table("time-limit = 100");
    project.judge("test").fails(&["no samples", "samples/app"]);
    for path in ["10.in", "10.ans", "2.IN", "2.Out", "a b/\u{3b1}.in", "a b/\u{3b1}.out", "3.txt"] {
        project.write(&format!("data/{path}"), "");
    }
    // The program ignores this.
    project.write("data/10.in", "x".repeat(1 << 22));
    let report = project.judge("test --samples data").succeeds().replace('\\', "/");
    assert_eq!(verdicts(&report), ["AC 2", "AC 10", "AC a b/\u{3b1}"]);
    project.write("data/4.in", "");
    project.judge("test --samples data").fails(&["no answer file", "data/4.ans", "1 failed"]);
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
    let project = actor(&[("1", "hang", b"")]);
    project.judge("test --time-limit 0.1").fails(&["TLE", "limit of 100ms"]);
    project.set_table("time-limit = 0.2");
    project.judge("test").fails(&["TLE", "limit of 200ms"]);
    project.set_table("");
    project.judge("test").fails(&["TLE", "limit of 2s"]);
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_is_left_running() {
    use crate::project::{JUDGE, run};

    fn wait_until(condition: impl Fn() -> bool) {
        let pause = |_: &u32| std::thread::sleep(std::time::Duration::from_millis(20));
        assert!((0..3000).inspect(pause).any(|_| condition()));
    }
    let project = actor(&[("1", "orphan", b"")]);
    let assert_all_gone = || {
        for pid in project.read("pids").split(' ') {
            // A process that has ended has no program, even before it is reaped.
            wait_until(|| std::fs::read_link(format!("/proc/{pid}/exe")).is_err());
        }
        std::fs::remove_file(project.path("pids")).unwrap();
    };
    project.judge("test").succeeds();
    assert_all_gone();

    project.write("samples/app/1.in", "hang");
    project.judge("test --time-limit 2").fails(&["TLE"]);
    assert_all_gone();

    let mut judge = project.command(JUDGE);
    let judge = judge.arg("test").stderr(std::process::Stdio::piped()).spawn().unwrap();
    wait_until(|| project.path("pids").exists());
    run(project.command("sh").arg("-c").arg(format!("kill -INT {}", judge.id()))).succeeds();
    assert_eq!(judge.wait_with_output().unwrap().status.code(), Some(130));
    assert_all_gone();
}
