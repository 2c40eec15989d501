//! Problems with their own files or stack, and samples as people have them.

use crate::project::{Project, assert_has, verdicts};

const ECHO: &str = "std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap();";

#[test]
fn a_solver_may_have_files_in_a_folder_of_its_own() {
    let project =
        Project::with_main(r#"std::fs::copy("a.in", "a.out").unwrap(); print!("noise");"#);
    project.set_table("input-file = 'a.in'\noutput-file = 'a.out'");
    project.sample("1", "x\n", "x\n");
    project.judge("test").succeeds();
    assert!(!project.path("a.out").exists());
    project.judge("test --output-file b.out").fails(&["WA", "must write b.out"]);
    assert_eq!(project.judge("test --input-file ../a.in").code, Some(2));
}

#[test]
fn the_stack_can_be_set_and_its_overflow_says_so() {
    let project = Project::with_main("std::hint::black_box(&mut [1u8; 20 << 20]);");
    project.sample("1", "", "");
    project.judge("test --stack 100").succeeds();
    project.judge("test --judge codeforces --stack 4").fails(&[
        "RE",
        "`stack = MB`",
        "textcore::start",
    ]);
}

#[test]
fn an_input_reaches_the_solver_as_plain_utf8() {
    let project = Project::with_main(
        r#"print!("{:?}", std::io::read_to_string(std::io::stdin()).unwrap());"#,
    );
    let answer = r#""1\r\n""#;
    project.sample("big", b"\xfe\xff\x001\0\r\0\n", answer);
    project.sample("little", b"\xff\xfe1\0\r\0\n\0", answer);
    project.sample("mark", b"\xef\xbb\xbf1\r\n", answer);
    project.judge("test").succeeds();
    project.sample("odd", b"\xff\xfe1", "");
    project.judge("test").fails(&["odd.in starts like UTF-16"]);
}

#[test]
fn other_layouts_are_cases_and_other_files_get_a_note() {
    let project = Project::with_main(ECHO);
    for (path, text) in [
        ("03", "a"),
        ("03.a", "b"),
        ("in/x.txt", "a"),
        ("out/x.txt", "a"),
        ("input/input00.txt", "a"),
        ("output/output00.txt", "a"),
        ("input1.txt", "a"),
        ("output1.txt", "b"),
        ("input2.txt", ""),
        ("testdata.yaml", ""),
        ("gen_random.py", ""),
        ("generators/make", ""),
    ] {
        project.write(&format!("samples/app/{path}"), text);
    }
    let finished = project.judge("test");
    let found = verdicts(&finished.stdout.replace('\\', "/"));
    assert_eq!(found, ["WA 03", "AC in/x", "WA input1", "AC input/input00"]);
    assert_eq!(finished.stderr.matches("of any case").count(), 1, "{}", finished.stderr);
    assert_has(&finished.stderr, &["input2.txt is not used"]);
}

#[test]
fn a_checker_must_be_compiled_first() {
    let project = Project::with_main(ECHO);
    project.sample("1", "", "");
    project.write("validator.cpp", "int main() {}");
    project.judge("test --checker validator.cpp").fails(&["compile it first"]);
}

#[test]
fn a_bundle_that_differs_from_cargos_build_is_named() {
    let project = Project::with_main(r#"print!("{}", std::any::type_name::<kit::A>());"#);
    project.write("app/Cargo.toml", project.read("app/Cargo.toml") + "kit.path = '../kit'\n");
    project.write("kit/Cargo.toml", "[package]\nname = 'kit'\nedition = '2021'\n");
    project.write("kit/src/lib.rs", "pub struct A;");
    project.sample("1", "", "kit::A");
    project.judge("bundle").fails(&["the bundle differs", "--no-prune"]);
    project.sample("1", "", "neither");
    project.judge("bundle").fails(&["with --no-samples"]);
}
