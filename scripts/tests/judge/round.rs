//! What a contestant needs in a round, and what keeps a workspace usable through a season.

use crate::project::{Project, assert_has, run, verdicts};
use std::process::Command;

/// The tool, with a script in place of one of the system's programs.
fn judge_with(project: &Project, program: &str, script: &str, arguments: &str) -> Command {
    project.stand_in(program, script);
    let mut command = project.command(crate::project::JUDGE);
    command.args(arguments.split(' '));
    command
}

#[test]
fn a_bundle_is_copied_only_if_it_passes() {
    let project = Project::with_main("");
    let copy = || run(&mut judge_with(&project, "wl-copy", "cat >pasted", "bundle --copy"));
    project.sample("1", "", "wrong");
    copy().fails(&["NOT COPIED app: a check failed\n"]);
    assert!(!project.path("pasted").exists());
    project.sample("1", "", "");
    assert!(copy().succeeds().ends_with("READY app: submit as Rust 2021\n"));
    assert_has(&project.read("pasted"), &["fn main"]);

    project.judge("new fresh").succeeds();
    project.judge("bundle fresh --copy").fails(&["still the template. Last copied: app"]);
    assert_has(&project.read("pasted"), &["// app"]);
}

#[test]
fn a_clipboard_program_that_hangs_or_fails_gives_way_to_the_next() {
    let project = Project::new("//- clipboard/src/main.rs\nfn main() {}");
    project.stand_in("wl-copy", "echo no focus >&2; sleep 1000");
    project.stand_in("xclip", "cat >pasted");
    assert_has(&project.judge("bundle --copy").succeeds(), &["COPIED clipboard: no output was"]);
    assert_has(&project.read("pasted"), &["fn main"]);
    assert!(project.path("target/judge-cache/clipboard/clipboard").is_dir());
    project.judge("bundle --copy --rustc absent").fails(&["an earlier save of clipboard"]);

    for program in ["xclip", "xsel", "pbcopy", "clip", "clip.exe"] {
        project.stand_in(program, "echo cannot open the display >&2; exit 1");
    }
    project.judge("bundle --copy").fails(&[
        "`wl-copy` could not copy: no focus (it did not finish",
        "`xclip` could not copy: cannot open the display",
        "NOT COPIED clipboard: the clipboard program failed\n",
    ]);
}

#[test]
fn outputs_that_nobody_can_judge_are_shown_and_stop_nothing() {
    let project = Project::with_main(
        r#"let text = std::io::read_to_string(std::io::stdin()).unwrap();
        assert!(text != "crash");
        print!("{text}");"#,
    );
    project.sample("1", "2 1", "1 2");
    project
        .judge("test")
        .fails(&["put `compare = \"any\"` under [package.metadata.judge] in app/"]);
    for command in ["test --compare any", "bundle --compare any"] {
        let report = project.judge(command).succeeds();
        assert_eq!(verdicts(&report), ["RAN 1"]);
        assert_has(&report, &["answer:\n      1 2\n    output:\n      2 1", "1 not compared"]);
    }
    project.sample("1", "1 2", "1 2");
    project.write("samples/app/largest.in", "9");
    project.judge("test").fails(&["1 passed, 0 failed, 1 without an answer"]);
    assert_has(&project.judge("bundle").succeeds(), &["output:\n      9", "1 sample passed"]);
    project.stand_in("same", r#"cmp -s "$2" "$3""#);
    assert_eq!(verdicts(&project.judge("bundle --checker bin/same").succeeds()), ["? largest"]);

    project.write("samples/app/largest.in", "crash");
    project.judge("bundle --compare any").fails(&["RE"]);
}

#[test]
fn the_end_of_a_name_will_do_and_the_first_failure_may_be_the_last() {
    let project =
        Project::new("//- cf1a/src/main.rs\nfn main() {}\n//- cf2a/src/main.rs\nfn main() {}");
    for case in ["cf1a/1", "cf1a/2", "cf2a/1"] {
        project.write(&format!("samples/{case}.in"), "");
        project.write(&format!("samples/{case}.ans"), "x");
    }
    project.judge("test a").fails(&["name one of: cf1a, cf2a"]);
    project.judge("test 1a").fails(&["cf1a: 0 passed, 2 failed"]);
    let finished = project.judge("test --fail-fast");
    assert_eq!(verdicts(&finished.stdout), ["WA 1"]);
    finished.fails(&["1 not run"]);
}

#[test]
fn warnings_and_errors_read_as_cargo_prints_them() {
    let project = Project::new(
        "//- app/src/main.rs\nfn main() { \"a\".replace('a', \"b\"); kit::f(); if cfg!(ONLINE_JUDGE) {} }
        //- kit/src/lib.rs\npub fn f() { let idle = 1; }",
    );
    project.sample("1", "", "b");
    let stderr = project.judge("test").stderr;
    assert_has(&stderr, &["unused return value", "--> app/src/main.rs:1:13"]);
    assert_eq!(stderr.matches("warning").count(), 1, "{stderr}");
    project.write("app/src/main.rs", "fn main() {\n    let x: f64 = 1;\n}");
    project.judge("test").fails(&["expected due to this", "2 |     let x: f64 = 1.0;"]);
}

#[test]
fn the_judges_older_compiler_is_used_or_missed_aloud() {
    let project = Project::with_main("");
    let bundle = |rustup| run(&mut judge_with(&project, "rustup", rustup, "bundle --judge spoj"));
    let without = bundle("echo 1.560.0-host");
    assert_has(&without.stderr, &["not checked with Rust 1.56"]);
    without.succeeds();
    project.stand_in(
        "old-rustc",
        r#"[ "$1" = -vV ] && echo rustc 1.56.1 || { echo too new >&2; exit 1; }"#,
    );
    let with = bundle(r#"[ "$1" = which ] && echo bin/old-rustc || echo 1.56.1-host"#);
    with.fails(&["with rustc 1.56.1", "too new"]);
}

#[test]
fn stress_programs_disturb_no_other_command() {
    let project = Project::new(
        "//- a/src/main.rs\nfn main() {}\n//- b/src/main.rs\nfn main() {}\n//- c/src/main.rs\nfn main() {}",
    );
    project.write("b/examples/b-reference.rs", "fn main() {}");
    for name in ["a", "b", "b"] {
        project.judge(&format!("stress {name} --init")).succeeds();
    }
    project.judge("stress a").fails(&["the reference itself failed", "print the answer"]);
    assert_has(&project.judge("stress b --runs 3").succeeds(), &["3 runs passed"]);
    run(project.command(env!("CARGO")).args(["run", "-p", "a"])).succeeds();

    // Helpers may also be binaries of the same name that no table names.
    for name in ["a", "b"] {
        project.write(&format!("{name}/src/bin/random.rs"), "fn main() {}");
    }
    for (arguments, count) in [("bundle", 3), ("bundle a/src", 1)] {
        let report = project.judge(arguments).succeeds();
        assert!(report.lines().count() == count && !report.contains("random"), "{report}");
    }
}
