//! A pass that proves nothing keeps its exit status, and gets a warning that says what to do.

use crate::project::{JUDGE, Project, assert_has, run};

/// What a command that succeeds prints on standard error.
fn remarks(project: &Project, arguments: &str) -> String {
    let finished = project.judge(arguments);
    let stderr = finished.stderr.clone();
    finished.succeeds();
    stderr
}

#[test]
fn a_generator_must_print_different_inputs() {
    let project = Project::with_main("");
    let stress = |body: &str, runs| {
        project.write("app/src/bin/numbers.rs", format!("fn main() {{ {body} }}"));
        remarks(&project, &format!("stress app --generator numbers --runs {runs}"))
    };
    assert_has(&stress("println!();", 3), &["warning: the generator printed nothing"]);
    assert_has(&stress("println!(\"1\");", 3), &["warning: the generator printed the same"]);
    assert!(!stress("println!(\"1\");", 1).contains("warning"));
    assert!(!stress("println!(\"{:?}\", std::env::args().nth(1));", 3).contains("warning"));
}

#[test]
fn a_bundle_that_no_sample_has_tried_says_so() {
    let project = Project::with_main("");
    assert_has(&remarks(&project, "bundle"), &["warning: no sample ran", "samples/app"]);
    project.sample("1", "", "");
    assert_eq!(remarks(&project, "bundle"), "");
    assert_has(&remarks(&project, "bundle --no-samples"), &["leave out --no-samples"]);
    assert_has(&remarks(&project, "bundle --interactive"), &["no sample ran", "`judge run app`"]);
}

#[test]
fn a_pass_that_overflows_or_writes_to_standard_error_says_so() {
    let project = Project::with_main("dbg!(7);\ndebug_assert!(false, \"no\");");
    project.sample("1", "", "");
    let panic = "warning: app/src/main.rs:3:1: no, in the sample 1 with overflow checks";
    let noise = "warning: the sample 1 writes `[app/src/main.rs:2:1] 7 = 7` to standard error";
    assert_has(&remarks(&project, "bundle"), &[panic, noise]);
}

#[test]
fn a_tolerance_is_for_small_errors_in_fractions() {
    let project = Project::with_main(r#"print!("1000000001 0.5000001");"#);
    project.sample("1", "", "7 9");
    assert_has(&remarks(&project, "test --tolerance 1e9"), &["warning: ", "`tolerance = 1e-6`"]);
    project.sample("1", "", "1000000001 0.5");
    assert_eq!(remarks(&project, "test --tolerance 1e-6"), "");
    let finished = project.judge("test");
    assert!(!finished.stderr.contains("several right answers"), "{}", finished.stderr);
    finished.fails(&["`tolerance = 1e-6`", "answer:\n      1000000001 0.5\n    output:\n"]);
    project.sample("1", "", "1000000001 0.5000001\n".repeat(30));
    project.judge("test").fails(&["29 of 30 lines differ"]);
    project.sample("1", "", "1000000000 0.5");
    assert!(!project.judge("test").stdout.contains("tolerance"));
}

#[test]
fn a_variable_that_cargo_does_not_set_may_differ_at_the_judge() {
    let project = Project::with_main(
        r#"print!("{:?}", option_env!("LOCAL"));
        assert!(option_env!("CARGO_PKG_NAME").is_some());"#,
    );
    project.sample("1", "", r#"Some("1")"#);
    let finished = run(project.command(JUDGE).arg("bundle").env("LOCAL", "1"));
    assert_has(&finished.stderr, &["warning: app/src/main.rs:2:", "`LOCAL`"]);
    assert_eq!(finished.stderr.matches("warning").count(), 1);
    finished.succeeds();
}

#[test]
fn stress_prints_the_command_that_fails_again() {
    let project =
        Project::with_main("let _ = std::env::args().count() as u8 + 255; print!(\"A\");");
    project.write("app/src/bin/helper.rs", "fn main() { print!(\"a\") }");
    let finished =
        project.judge("stress app --generator helper --reference helper --debug --ignore-case");
    let command =
        finished.stdout.split_once("run `judge ").unwrap().1.trim_end().trim_end_matches('`');
    project.judge(command).fails(&["overflow"]);
    project.judge(&command.replace(" --debug", "")).succeeds();
    finished.fails(&["warning: this case may pass without --debug"]);
}
