//! Workspaces as contestants have them.

use crate::project::{Finished, JUDGE, Project, assert_has, run, verdicts};

/// One package for each contest. Each solver prints its own name, and then its input.
fn contests() -> Project {
    let solver = |path: &str| {
        format!(
            "//- {}.rs\nfn main() {{ print!(\"{path}{{}}\", std::io::read_to_string(std::io::stdin()).unwrap()) }}\n",
            path.replace('/', "/src/bin/")
        )
    };
    Project::new(&["one/a", "one/b", "two/a"].map(solver).concat())
}

fn add_case(project: &Project, folder: &str, answer: &str) {
    project.write(&format!("samples/{folder}/1.in"), "");
    project.write(&format!("samples/{folder}/1.ans"), answer);
}

fn judge_in(project: &Project, folder: &str, arguments: &str) -> Finished {
    run(project.command(JUDGE).current_dir(project.path(folder)).args(arguments.split(' ')))
}

#[test]
fn solvers_of_one_name_have_their_own_samples_and_bundles() {
    let project = contests();
    project.judge("test one/a").fails(&["samples/one/a"]);
    for (folder, answer) in [("one/a", "one/a"), ("two/a", "two/a"), ("b", "one/b")] {
        add_case(&project, folder, answer);
    }
    let report = project.judge("test").succeeds();
    assert_has(&report, &["one/a: 1 passed", "\nb: 1 passed", "two/a: 1 passed"]);
    project.judge("test a").fails(&["one/a, two/a"]);
    assert_has(&project.judge("test samples/two/a/1.in one/b").succeeds(), &["two/a: ", "\nb: "]);
    assert_has(&judge_in(&project, "two/src", "test a").succeeds(), &["two/a: 1 passed"]);

    project.judge("bundle").succeeds();
    for name in ["one/a", "two/a"] {
        assert_has(
            &project.read(&format!("target/submissions/{name}.rs")),
            &[&format!("\"{name}")],
        );
    }
    for _ in 0..2 {
        project.judge("bundle one/a -o out.rs").succeeds();
    }
}

#[test]
fn a_folder_of_samples_that_two_solvers_share_works_with_a_warning() {
    let project = contests();
    add_case(&project, "a", "one/a");
    let finished = project.judge("bundle one/src/bin/a.rs");
    assert_has(&finished.stderr, &["one/a and two/a both use", "samples/one/a"]);
    finished.succeeds();
    assert_has(&project.read("target/submissions/one/a.rs"), &["\"one/a"]);
    assert!(!project.path("target/submissions/a.rs").exists());

    add_case(&project, "two/a", "two/a");
    assert_eq!(project.judge("test one/a two/a").stderr, "");

    // A solver keeps its own folder when its namesake goes.
    std::fs::remove_file(project.path("one/src/bin/a.rs")).unwrap();
    assert_has(&project.judge("test a").succeeds(), &["a: 1 passed"]);
}

#[test]
fn a_main_binary_does_not_get_the_cases_of_the_other_binaries() {
    let project = contests();
    project.write("two/src/main.rs", "fn main() {}");
    for (folder, answer) in [("two", ""), ("two/more", ""), ("two/a", "two/a")] {
        add_case(&project, folder, answer);
    }
    let report = project.judge("test two").succeeds().replace('\\', "/");
    assert_eq!(verdicts(&report), ["AC 1", "AC more/1"]);
    assert_eq!(verdicts(&project.judge("test samples/two/a").succeeds()), ["AC 1"]);
}

#[test]
fn run_reads_a_file_and_needs_no_name_within_a_package() {
    let project = contests();
    project.write("big.in", "\u{feff} big");
    project.write("two/own.txt", " own");
    project.write("samples/b/1.in", " sample");
    for (folder, arguments, printed) in [
        ("", "run one/a big.in", "one/a big"),
        ("", "run b samples/b/1.in", "one/b sample"),
        ("", "run samples/b/1.in", "one/b sample"),
        ("", "run one/src/bin/b.rs", "one/b"),
        ("two", "run", "two/a"),
        ("two", "run own.txt", "two/a own"),
        ("two", "run ../big.in", "two/a big"),
    ] {
        assert_eq!(judge_in(&project, folder, arguments).succeeds(), printed, "{arguments}");
    }
    judge_in(&project, "one", "run").fails(&["one/a, b"]);
    project.judge("run b absent.in").fails(&["or file is named `absent.in`"]);
}

#[test]
fn inputs_and_answers_may_have_a_folder_each() {
    let project = Project::with_main("print!(\"a\");");
    for (path, text) in [("in/1.in", ""), ("out/1.out", "a"), ("in/2.in", ""), ("out/2.out", "b")] {
        project.write(&format!("samples/app/{path}"), text);
    }
    let cases = |arguments| verdicts(&project.judge(arguments).stdout.replace('\\', "/"));
    assert_eq!(cases("test"), ["AC in/1", "WA in/2"]);
    assert_eq!(cases("test --samples samples/app/in/1.in"), ["AC 1"]);
    project.write("samples/app/out/3.out", "");
    project.judge("test").fails(&["create samples/app/in/3.in"]);
}

#[cfg(unix)]
#[test]
fn a_compiler_that_is_too_old_is_named_with_the_way_out() {
    let project = Project::with_main("");
    let script =
        r#"[ "$*" = -vV ] && rustc -vV | sed 's/1\.[0-9]*\.[0-9]/1.42.0/' || exec rustc "$@""#;
    project.stand_in("old", script);
    project.shell(r#"RUSTC="$PWD/bin/old" "$JUDGE" test"#).fails(&[
        "rustc 1.42.0",
        "1.56",
        "--rustc",
    ]);
}

#[cfg(unix)]
#[test]
fn a_pinned_compiler_without_the_judges_edition_gives_way_to_another() {
    // The keyword of Rust 2024 must be rewritten, which takes the lints of the newer compiler.
    let project = Project::with_main("let gen = 1; print!(\"{gen}\");");
    project.sample("1", "", "1");
    let script = r#"case "$*" in
        -vV) rustc -vV | sed 's/1\.[0-9]*\.[0-9]/1.70.0/' ;;
        *"--edition 2024"*) exit 1 ;;
        *) exec rustc "$@" ;;
    esac"#;
    project.stand_in("old", script);
    let pinned =
        |arguments| project.shell(&format!(r#"RUSTC="$PWD/bin/old" "$JUDGE" {arguments}"#));
    let advice = ["rustc 1.70.0", "`rustup toolchain install 1.89`"];
    project.stand_in("rustup", "[ $1 = which ] && echo bin/old || echo 1.70.0-host");
    pinned("test --judge atcoder").fails(&advice);
    assert_has(&pinned("bundle --judge atcoder --rustc rustc -o -").succeeds(), &["r#gen"]);
    project.stand_in("rustup", "[ $RUSTUP_TERM_COLOR = never ] && { [ $1 = which ] && echo rustc || echo 'stable-host (default)'; }");
    assert_has(&pinned("bundle --judge atcoder -o -").succeeds(), &["r#gen"]);
    pinned("new next --judge atcoder").succeeds();
    assert_has(&project.read("next/Cargo.toml"), &["edition = \"2021\""]);
}
