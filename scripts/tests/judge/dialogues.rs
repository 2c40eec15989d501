//! Several passes, and dialogues that go wrong.

use crate::project::{Project, assert_has, verdicts};

/// Plays the part that its input names. Kattis's last argument is a folder.
const REFEREE: &str = r#"
use std::{fs, io::BufRead, process::exit, thread::sleep, time::Duration};
fn main() {
    let arguments = Vec::from_iter(std::env::args());
    let part = fs::read_to_string(&arguments[1]).unwrap();
    let next_pass = |input: &str| fs::write(arguments[3].clone() + "nextpass.in", input).unwrap();
    let mut lines = std::io::stdin().lock().lines().map(Result::unwrap);
    if arguments[0].contains("talk") { println!("{part}") }
    match &*part {
        "first" | "endless" | "fails later" => {
            assert_eq!(lines.next().unwrap(), part);
            next_pass(match &*part { "first" => "second", "endless" => "endless", _ => "wrong" });
            exit(42)
        }
        "second" => exit(if lines.next().unwrap() == "second" { 42 } else { 43 }),
        "wrong" => exit(43),
        "log" => fs::write(&arguments[2], lines.next().unwrap()).unwrap(),
        "farewell" => { lines.next(); println!("-1"); sleep(Duration::from_millis(100)); exit(1) }
        "crash" | "guess and crash" => { lines.count(); exit(1) }
        "batch" | "flood" => lines.for_each(|line| println!("{line}")),
        _ => loop { println!("more"); sleep(Duration::from_millis(1)) },
    }
}"#;

const SOLVER: &str = r#"
fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    match &*lines.next().unwrap() {
        "farewell" => { println!("guess"); lines.next().unwrap().parse::<u8>().unwrap(); }
        "crash" => panic!("on purpose"),
        "guess and crash" => { println!("guess"); panic!("on purpose") }
        "batch" => { print!("{}", "? 1 23\n".repeat(60_000)); assert_eq!(lines.take(60_000).count(), 60_000) }
        "flood" => loop { println!("{}", "?".repeat(1000)) },
        part => println!("{part}"),
    }
}"#;

fn project(inputs: &[&str]) -> Project {
    Project::with_referees(SOLVER, REFEREE, inputs)
}

#[test]
fn a_validator_may_ask_for_more_passes() {
    let project = project(&["endless", "fails later", "first"]);
    for referee in ["--checker check", "--interactor talk"] {
        let finished = project.judge(&format!("test app --protocol kattis {referee}"));
        assert_eq!(verdicts(&finished.stdout), ["JE endless", "WA fails later", "AC first"]);
        finished.fails(&["after 16 passes", "in pass 2"]);
    }
}

#[test]
fn the_one_that_gives_up_first_is_to_blame() {
    let project = project(&["crash", "farewell", "guess and crash", "log"]);
    let report = project.judge("test app --interactor talk").stdout;
    assert_eq!(verdicts(&report), ["RE crash", "WA farewell", "RE guess and crash", "AC log"]);
    assert_has(&report, &["log that may hold wrong answers", "put `checker = "]);
}

#[test]
fn pipes_hold_much_but_not_everything() {
    let project = project(&["batch", "chatter", "flood"]);
    let report = project.judge("test app --interactor talk").stdout;
    assert_eq!(verdicts(&report), ["AC batch", "JE chatter", "OLE flood"]);
}

#[test]
fn a_transcript_is_not_judged() {
    let project = project(&["crash"]);
    project.set_table("interactive = true");
    assert_has(&project.judge("test app").succeeds(), &["not tested"]);
    let finished = project.judge("bundle app -o -");
    assert_has(&finished.stderr, &["not tested"]);
    finished.succeeds();
    project.judge("test app --interactor talk").fails(&["RE"]);
}
