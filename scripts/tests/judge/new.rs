//! `judge new`: the solver works at once, or nothing changes.

use crate::project::{JUDGE, Project, assert_has, repository, run};
use std::path::PathBuf;
use walkdir::WalkDir;

fn snapshot(project: &Project) -> Vec<(PathBuf, Option<Vec<u8>>)> {
    let paths = WalkDir::new(project.path("")).sort_by_file_name().into_iter();
    paths.map(|it| it.unwrap().into_path()).map(|it| (it.clone(), std::fs::read(it).ok())).collect()
}

#[test]
fn a_new_solver_builds_and_bundles() {
    let project = Project::with_main("");
    let url = "https://example.com/\"a\\b\"\nfn main() {}\u{7f}\u{202e}";
    let arguments = ["new", "two-sum", "--judge", "spoj", "--url", url];
    let report = run(project.command(JUDGE).args(arguments)).succeeds();
    assert_has(&report, &["two-sum/src/main.rs", "samples/two-sum"]);
    assert!(project.path("samples/two-sum").is_dir());
    let check = run(project.command(env!("CARGO")).args(["check", "--quiet", "--locked"]));
    assert_eq!((check.code, &*check.stderr), (Some(0), ""));
    let source = project.judge("bundle two-sum -o -").succeeds();
    assert!(
        source.starts_with("// two-sum: https://example.com/\"a\\b\" fn main() {}"),
        "{source}"
    );
}

#[test]
fn a_single_package_becomes_a_workspace() {
    let project = Project::new("//- src/main.rs\nfn main() {}");
    project.write("Cargo.toml", "[package]\nname = 'first'\nedition = '2021'");
    project.judge("new second").succeeds();
    assert_has(&project.judge("bundle first second").succeeds(), &["first.rs", "second.rs"]);
}

#[test]
fn a_refusal_changes_nothing() {
    let project = Project::with_main("");
    project.write("notes/plan.txt", "");
    let before = snapshot(&project);
    for (names, reason) in [
        (&["1a", "../up", "a.b", "\u{f3}"][..], "not a valid name"),
        (&["app", "APP", "notes"], "is taken"),
        (&["fn", "std", "textcore", "target", "nul", "com1"], "is reserved"),
    ] {
        names.iter().for_each(|name| project.judge(&format!("new {name}")).fails(&[reason]));
    }
    assert_eq!(snapshot(&project), before);

    // This fails at the last step, after the manifests have been written.
    project.write("samples", "a file");
    let before = snapshot(&project);
    project.judge("new late").fails(&["samples/late"]);
    assert_eq!(snapshot(&project), before);
}

#[test]
fn the_tutorial_works() {
    let manual = std::fs::read_to_string(repository().join("docs/tool.md")).unwrap();
    let manual = manual.replace("\r\n", "\n");
    let code = manual.split("```rust\n").nth(1).unwrap().split("```").next().unwrap();
    let project = Project::with_main("");
    project.judge("new sums").succeeds();
    project.write("sums/src/main.rs", code);
    project.write("samples/sums/1.in", "3\n5 -2 7\n2\n0 1\n1 2\n");
    project.write("samples/sums/1.ans", "3\n5\n");
    assert_has(&project.judge("test sums --time-limit 100").succeeds(), &["1 passed"]);
}
