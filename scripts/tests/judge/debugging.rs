//! What helps to find a bug: the details of a case, `judge run` and `judge stress`.

use crate::project::{JUDGE, Project, assert_has, run, verdicts};
use std::fs::File;

/// It squares a number, in too narrow a type.
const SQUARES: &str = r#"
//- app/src/main.rs
fn main() {
    let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    eprintln!("n is {n}");
    println!("{}", kit::square(n));
}
//- kit/src/lib.rs
/// The bundle has no such comment.
pub fn square(n: i32) -> i32 {
    assert!(n >= 0);
    n * n
}
//- app/src/bin/numbers.rs
fn main() {
    println!("{}0000", std::env::args().nth(1).unwrap());
}
//- app/src/bin/wide.rs
fn main() {
    let n: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!("{}", n * n);
}
"#;

#[test]
fn a_failure_shows_its_input_its_prints_and_the_users_own_lines() {
    let project = Project::new(SQUARES);
    project.sample("1", "3", "9");
    project.sample("2", "-1", "1");
    project.sample("3", "50000", "2500000000");
    project.write("samples/app/4.in", "11");
    let finished = project.judge("test app");
    assert_eq!(verdicts(&finished.stdout), ["AC 1", "RE 2", "WA 3", "? 4"]);
    assert!(!finished.stdout.contains("n is 3") && !finished.stdout.contains("submission.rs"));
    finished.fails(&[
        "input:\n      -1",
        "n is -1",
        "panicked at kit/src/lib.rs:3:5",
        "with overflow checks and debug assertions:\n      panicked at kit/src/lib.rs:4:5:\n      attempt to multiply with overflow\n        called from app/src/main.rs:4\n",
        "output:\n      121",
    ]);
    project.judge("test app --debug --case 3").fails(&["RE", "overflow", "0 passed, 1 failed"]);
    assert_has(
        &project.judge("test app --case 1").succeeds(),
        &["input:\n      3", "answer:\n      9", "output:\n      9", "n is 3"],
    );
    project.judge("test app --case 5").fails(&["The cases are: 1, 2, 3, 4"]);
    assert_has(
        &run(project
            .command(JUDGE)
            .current_dir(project.path("app"))
            .args(["test", ".", "--case", "1"]))
        .succeeds(),
        &["1 passed"],
    );
}

#[test]
fn the_first_wrong_answer_and_the_first_crash_show_what_a_debug_build_says() {
    let project = Project::with_main(
        r#"let word = std::io::read_to_string(std::io::stdin()).unwrap();
        for step in 0..100 { #[cfg(debug_assertions)] eprintln!("step {step} of {word}"); }
        assert!(word != "crash");"#,
    );
    for (name, input) in [("1", "wrong"), ("2", "crash"), ("3", "again")] {
        project.sample(name, input, "right");
    }
    let finished = project.judge("test");
    assert!(!finished.stdout.contains("step 0 of") && !finished.stdout.contains("of again"));
    finished.fails(&[
        "standard error of a debug build: (after",
        "99 of wrong\nRE",
        "99 of crash\n",
    ]);
}

#[test]
fn a_solver_that_is_killed_is_not_said_to_have_printed_nothing() {
    let project = Project::empty();
    project.judge("new app").succeeds();
    let main = r#"use textcore::*;
        #[allow(unconditional_recursion)]
        fn dive(depth: u64) -> u64 { dive(std::hint::black_box(depth + 1)) ^ dive(depth) / 3 }
        fn main() {
            read! { word: String }
            outln!("first");
            out!("last", word);
            if word == "deep" { outln!(dive(0)) }
            loop { std::hint::spin_loop() }
        }"#;
    project.write("app/src/main.rs", main);
    project.write("samples/app/1.in", "deep");
    project.write("samples/app/2.in", "endless");
    let finished = project.judge("test --time-limit 0.1");
    assert_eq!(verdicts(&finished.stdout), ["RE 1", "TLE 2"]);
    assert_eq!(finished.stdout.matches("is lost. To see it, use --debug").count(), 2);
    assert!(!finished.stdout.contains("(empty)"), "{}", finished.stdout);

    project.write("samples/app/2.ans", "");
    let printed = ["first\n      last deep", "first\n      last endless"];
    // Only on Unix does textcore get past std's own buffer, which holds an unfinished line.
    project.judge("test --time-limit 0.1 --debug").fails(if cfg!(unix) {
        &printed
    } else {
        &["first"]
    });
}

#[test]
fn run_shows_both_outputs() {
    let project = Project::new(SQUARES);
    let with_input = |input| {
        project.write("input", input);
        run(project
            .command(JUDGE)
            .args(["run", "app"])
            .stdin(File::open(project.path("input")).unwrap()))
    };
    let finished = with_input("4");
    assert_eq!(
        (finished.code, &*finished.stdout, &*finished.stderr),
        (Some(0), "16\n", "n is 4\n")
    );
    with_input("-4").fails(&["panicked at kit/src/lib.rs:3:5", "RE: "]);
}

#[test]
fn stress_saves_the_first_failure() {
    let project = Project::new(SQUARES);
    let stress = |flags: &str| project.judge(&format!("stress app --generator numbers {flags}"));
    assert_has(&stress("--runs 10").succeeds(), &["10 runs passed, but no output was checked"]);
    assert_has(&stress("--runs 4 --reference wide").succeeds(), &["4 runs passed"]);
    project.write("samples/app/stress-5.in", "1");
    for _ in 0..2 {
        stress("--reference wide").fails(&[
            "WA",
            "seed 5",
            "samples/app/stress-5-2.in",
            "overflow",
        ]);
    }
    assert_eq!(
        ["5.in", "5-2.in", "5-2.ans"]
            .map(|file| project.read(&format!("samples/app/stress-{file}"))),
        ["1", "50000\n", "2500000000\n"]
    );
    stress("--reference numbers").fails(&["the reference itself failed on seed 1"]);
}
