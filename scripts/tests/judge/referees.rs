//! Checkers and interactors, in both protocols.

use crate::project::{Project, assert_has, verdicts};

/// Speaks the protocol that its arguments show: Kattis's last one is a folder.
const REFEREE: &str = r#"
use std::io::BufRead;
fn main() {
    let arguments = Vec::from_iter(std::env::args());
    let is_kattis = std::path::Path::new(&arguments[3]).is_dir();
    let end = |is_right: bool| -> ! {
        let message = "that is not it";
        if is_kattis { std::fs::write(arguments[3].clone() + "judgemessage.txt", message).unwrap() } else { eprint!("{message}") }
        std::process::exit(if is_kattis { 43 } else { 1 } - i32::from(is_right))
    };
    let input = std::fs::read_to_string(&arguments[1]).unwrap();
    let mut lines = std::io::stdin().lock().lines().map(Result::unwrap);
    match &*input {
        "fault" => std::process::exit(3),
        _ if arguments[0].contains("talk") => println!("{input}"),
        _ if !is_kattis => end(std::fs::read_to_string(&arguments[2]).unwrap() == "right\n"),
        _ => {}
    }
    end(lines.next().is_some_and(|line| line == "right"))
}"#;

const SOLVER: &str = r#"
fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    match lines.next().as_deref() {
        Some("crash") => panic!("on purpose"),
        Some("no flush") => { print!("right"); lines.next(); }
        Some("insist") => loop { println!("wrong") },
        line => println!("{}", line.unwrap_or_default()),
    }
}"#;

fn project(inputs: &[&str]) -> Project {
    Project::with_referees(SOLVER, REFEREE, inputs)
}

#[test]
fn a_helper_gets_a_large_stack() {
    let recurses = "fn down(n: u32) -> u32 {
        let frame = std::hint::black_box([1u8; 1 << 16]);
        if n == 0 { 0 } else { down(n - 1) + u32::from(std::hint::black_box(&frame)[0]) }
    }
    fn main() { assert_eq!(down(400), 400) }";
    let project = Project::with_referees("fn main() {}", recurses, &["1"]);
    project.judge("test app --checker check").succeeds();
}

#[test]
fn a_checker_decides_unless_it_fails() {
    let project = project(&["crash", "fault", "right", "wrong"]);
    project.set_table("checker = 'check'");
    for flags in ["test", "test --protocol kattis", "test --judge kattis"] {
        let finished = project.judge(flags);
        assert_eq!(verdicts(&finished.stdout), ["RE crash", "JE fault", "AC right", "WA wrong"]);
        finished.fails(&["the checker itself failed", "that is not it"]);
    }
    let by_path = format!(
        "test app --case right --checker target/release/check{}",
        std::env::consts::EXE_SUFFIX
    );
    assert_has(&project.judge(&by_path).succeeds(), &["1 passed"]);
    project.judge("test --checker absent").fails(&["the checker `absent` is not a program"]);
}

#[test]
fn an_interactor_talks_and_decides() {
    let project = project(&["crash", "fault", "insist", "right", "wrong"]);
    for flags in ["test --interactor talk", "test --interactor talk --protocol kattis"] {
        let finished = project.judge(flags);
        assert_eq!(
            verdicts(&finished.stdout),
            ["RE crash", "JE fault", "WA insist", "AC right", "WA wrong"]
        );
        finished
            .fails(&["the interactor itself failed", "interactor: wrong\n      solver:     wrong"]);
    }
    project.write("deadlock.in", "no flush");
    project
        .judge("test app --interactor talk --samples deadlock.in --time-limit 0.1")
        .fails(&["TLE", "flush"]);
}

#[test]
fn they_are_not_solvers() {
    let project = project(&["right"]);
    project.set_table("interactor = 'talk'\ngenerator = 'check'");
    let finished = project.judge("test");
    assert_eq!((&*finished.stderr, finished.code), ("", Some(0)));
    assert_eq!(project.judge("bundle").succeeds().lines().count(), 1);
}
