//! Which files are cases: none is skipped in silence, and no other file is run.

use crate::project::{Project, verdicts};

/// A program that prints nothing, and these empty files under `data/`.
fn with_files(paths: &[&str]) -> Project {
    let project = Project::with_main("");
    paths.iter().for_each(|path| project.write(&format!("data/{path}"), ""));
    project
}

#[test]
fn they_pair_up_in_natural_order() {
    let project = with_files(&[
        "10.in",
        "10.ans",
        "2.IN",
        "2.Out",
        "a b/\u{3b1}.in",
        "a b/\u{3b1}.out",
        "3.txt",
        "X.in",
        "x.ans",
    ]);
    project.judge("test").fails(&["no samples", "samples/app"]);
    // The program ignores this.
    project.write("data/10.in", "x".repeat(1 << 22));
    let report = project.judge("test --samples data").succeeds().replace('\\', "/");
    assert_eq!(verdicts(&report), ["AC 2", "AC 10", "AC a b/\u{3b1}", "AC X"]);
    assert_eq!(verdicts(&project.judge("test --samples data/10.in").succeeds()), ["AC 10"]);
    project.write("data/4.in", "");
    project.judge("test --samples data").fails(&[
        "there is no answer",
        "data/4.ans",
        "1 without an answer",
    ]);
}

#[test]
fn a_file_that_is_part_of_no_case_is_a_failure() {
    let project = Project::with_main("");
    project.sample("1", "", "");
    for file in ["2.in.txt", "2.ans"] {
        project.write(&format!("samples/app/{file}"), "");
    }
    for command in ["test", "bundle"] {
        project
            .judge(command)
            .fails(&["samples/app/2.in.txt is not used", "samples/app/2.ans has no input"]);
    }
}

#[test]
fn other_files_are_left_alone() {
    let project = with_files(&[
        "1.in",
        "1.ans",
        "._1.in",
        "invalid_input/1.in",
        "valid_output/1.out",
        "1.files/a.in",
        "a.out",
        "__MACOSX/1.in",
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", project.path("data/.#1.ans")).unwrap();
    assert_eq!(verdicts(&project.judge("test --samples data").succeeds()), ["AC 1"]);
}

#[test]
#[cfg(target_os = "linux")]
fn no_case_borrows_the_answer_of_another() {
    let project = with_files(&["a.in", "A.in", "A.ans"]);
    assert_eq!(verdicts(&project.judge("test --samples data").stdout), ["AC A", "? a"]);
}

#[test]
#[cfg(unix)]
fn what_cannot_be_read_is_a_failure() {
    let project = with_files(&["1.in", "1.ans"]);
    // Unlike a lack of permission, these stop the superuser too.
    project.shell("ln -s samples samples; ln -s nowhere data/2.in").succeeds();
    project.judge("bundle").fails(&["samples/app: "]);
    project.judge("test --samples data").fails(&["data/2.in: "]);
}
