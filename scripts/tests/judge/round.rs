//! From a save to the clipboard, and what keeps a workspace usable through a season.

use crate::project::{JUDGE, Project, assert_has, run, verdicts, wait_until};
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command};

/// The tool, with a script in place of one of the system's programs.
fn judge_with(project: &Project, program: &str, script: &str, arguments: &str) -> Command {
    let path = format!("bin/{program}");
    project.write(&path, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(project.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
    let mut command = project.command(JUDGE);
    let folders = format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap());
    command.args(arguments.split(' ')).env("PATH", folders);
    command
}

struct Watcher<'a> {
    project: &'a Project,
    child: Child,
    /// How much of its log has been looked at.
    seen: usize,
}

impl Watcher<'_> {
    /// Waits until the log has gone on to show `text`, and ends in a line that has `last`.
    #[track_caller]
    fn shows(&mut self, text: &str, last: &str) {
        wait_until(|| {
            let log = self.project.read("log");
            let has_come =
                log[self.seen..].contains(text) && log.lines().last().unwrap().contains(last);
            if has_come {
                self.seen = log.len();
            }
            has_come
        });
    }

    /// Saves as many editors do, by renaming a new file over the old.
    fn save(&self, path: &str, text: &str) {
        self.project.write(".draft", text);
        fs::rename(self.project.path(".draft"), self.project.path(path)).unwrap();
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_watch_follows_the_saves_and_copies_only_what_passes() {
    let prints = |value: &str| format!("fn main() {{ println!(\"{{}}\", {value}); }}");
    let project = Project::new(&format!(
        "//- app/src/main.rs\n{}\n//- kit/src/lib.rs\npub const N: u8 = 1;",
        prints("kit::N")
    ));
    project.set_table("time-limit = 1000");
    project.sample("1", "", "1\n");
    let log = File::create(project.path("log")).unwrap();
    let mut command = judge_with(&project, "wl-copy", "cat >pasted", "watch --copy");
    let child = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
    let mut watcher = Watcher { project: &project, child, seen: 0 };
    watcher.shows("1 sample passed", "app, the latest save");
    let good = project.read("pasted");
    assert_eq!(good, project.read("target/submissions/app.rs"));

    watcher.save("kit/src/lib.rs", "pub const N: u8 = 2;");
    watcher.shows("1 failed", "earlier app, NOT the latest save");
    watcher.save("app/src/main.rs", "fn main() {");
    watcher.shows("unclosed delimiter", "NOT the latest save");
    watcher
        .save("app/src/main.rs", r#"fn main() { std::fs::write("spins", "").unwrap(); loop {} }"#);
    wait_until(|| project.path("spins").exists());
    watcher.save("app/src/main.rs", &prints("3"));
    watcher.shows("actual: 3", "NOT the latest save");
    assert_eq!(project.read("pasted"), good);
    watcher.save("samples/app/1.ans", "3\n");
    watcher.shows("1 sample passed", "app, the latest save");

    project.write("template.rs", prints("4"));
    project.write(
        "Cargo.toml",
        project.read("Cargo.toml") + "metadata.judge.template = 'template.rs'\n",
    );
    project.judge("new next").succeeds();
    watcher.shows("next: no samples", "still app, NOT the latest save of next");
    project.write("samples/next/1.ans", "4\n");
    project.write("samples/next/1.in", "");
    watcher.shows("next.rs", "next, the latest save");
}

#[test]
fn a_bundle_is_copied_only_if_it_passes() {
    let project = Project::with_main("");
    let copy = || run(&mut judge_with(&project, "wl-copy", "cat >pasted", "bundle --copy"));
    project.sample("1", "", "wrong");
    copy().fails(&["Clipboard: no solver yet"]);
    assert!(!project.path("pasted").exists());
    project.sample("1", "", "");
    assert!(copy().succeeds().ends_with("Clipboard: app, the latest save\n"));
    assert_has(&project.read("pasted"), &["fn main"]);
}

#[test]
fn the_end_of_a_name_will_do_and_the_first_failure_may_be_the_last() {
    let project =
        Project::new("//- cf1a/src/main.rs\nfn main() {}\n//- cf2a/src/main.rs\nfn main() {}");
    for case in ["cf1a/1", "cf1a/2", "cf2a/1"] {
        project.write(&format!("samples/{case}.in"), "");
        project.write(&format!("samples/{case}.ans"), "x");
    }
    project.judge("test a").fails(&["several names: cf1a, cf2a"]);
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
    judge_with(
        &project,
        "old-rustc",
        r#"[ "$1" = -vV ] && echo rustc 1.56.1 || { echo too new >&2; exit 1; }"#,
        "",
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

#[test]
fn a_deleted_solver_is_named_with_its_entry() {
    let project =
        Project::new("//- a/src/main.rs\nfn main() {}\n//- old/src/main.rs\nfn main() {}");
    fs::remove_dir_all(project.path("old")).unwrap();
    project.judge("test a").fails(&["remove \"old\" from `members` in Cargo.toml"]);
}
