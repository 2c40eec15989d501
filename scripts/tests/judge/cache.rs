//! The cache spares work, and never gives a stale verdict.

use crate::project::{JUDGE, Project, run};
use std::process::Stdio;

const WORKSPACE: &str = r#"
//- app/src/main.rs
fn main() {
    print!("{} {} {} {:?}", kit::N, include_str!("data"), env!("CARGO_PKG_DESCRIPTION"), kit::IS_ON);
}
//- app/src/data
a
//- kit/Cargo.toml
[features]
on = []
//- kit/src/lib.rs
pub const N: u8 = 1;
pub const IS_ON: bool = cfg!(feature = "on");
"#;

#[test]
fn every_change_counts() {
    let project = Project::new(WORKSPACE);
    let change = |path, from, to, expected| {
        project.write(path, project.read(path).replace(from, to));
        assert_eq!(project.judge("run").succeeds(), expected);
    };
    change("app/src/data", "\n", "", "1 a  false");
    change("kit/src/lib.rs", "= 1", "= 2", "2 a  false");
    change("app/src/data", "a", "b", "2 b  false");
    change("app/Cargo.toml", "edition", "description = 'c'\nedition", "2 b c false");
    change("app/Cargo.toml", "kit.path", "kit.features = ['on']\nkit.path", "2 b c true");
}

#[test]
fn a_variable_that_the_compiler_reads_counts() {
    let project = Project::with_main("print!(\"{:?}\", option_env!(\"LEVEL\"));");
    for level in ["1", "2"] {
        assert_eq!(
            run(project.command(JUDGE).arg("run").env("LEVEL", level)).succeeds(),
            format!("Some({level:?})")
        );
    }
}

#[test]
#[cfg(unix)]
fn only_another_compiler_compiles_the_same_text_again() {
    let project = Project::with_main("print!(\"{}\", cfg!(other));");
    let compiler = |flag: &str| {
        project
            .write("rustc.sh", format!("#!/bin/sh\necho \"$*\" >>calls\nexec rustc {flag} \"$@\""));
        project.shell("chmod +x rustc.sh").succeeds();
    };
    let outcome = || {
        (
            project.judge("run --rustc ./rustc.sh").succeeds(),
            project.read("calls").matches("submission.rs").count(),
        )
    };
    compiler("");
    assert_eq!([outcome(), outcome()], [("false".into(), 1), ("false".into(), 1)]);
    compiler("--cfg=other");
    assert_eq!(outcome(), ("true".into(), 2));
}

#[test]
fn runs_at_once_each_get_their_own_program() {
    let project = Project::with_main("print!(\"{}\", cfg!(ONLINE_JUDGE));");
    let start = |judge| {
        project
            .command(JUDGE)
            .args(["run", "--judge", judge])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let runs = ["codeforces", "kattis", "codeforces", "kattis"].map(start);
    let outputs =
        runs.map(|run| String::from_utf8(run.wait_with_output().unwrap().stdout).unwrap());
    assert_eq!(outputs, ["true", "false", "true", "false"]);
}
