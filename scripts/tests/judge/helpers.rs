//! Generators, references and checkers harm no file, and get what their protocol promises.

use crate::project::{Project, assert_has, verdicts};

#[test]
fn a_reference_gets_the_problems_files_in_a_folder_of_its_own() {
    let project = Project::with_main(r#"std::fs::copy("input.txt", "output.txt").unwrap();"#);
    project.set_table("input-file = 'input.txt'\noutput-file = 'output.txt'");
    project.write("input.txt", "my input");
    project.write("output.txt", "my output");
    project.stand_in("numbers", "echo $1");
    for script in ["cp input.txt output.txt; echo noise", "cat"] {
        project.stand_in("plain", script);
        project
            .judge("stress app --generator bin/numbers --reference bin/plain --runs 3")
            .succeeds();
    }
    assert_eq!(project.read("output.txt"), "my output");
}

#[test]
fn a_run_keeps_the_programs_that_it_built() {
    let printing = |word| format!("fn main() {{ println!(\"{word}\") }}");
    let project = Project::new(&format!(
        "//- a/src/main.rs\n{0}\n//- a/src/bin/brute.rs\n{0}\n//- b/src/main.rs\n{1}\n//- b/src/bin/brute.rs\n{1}",
        printing("a"),
        printing("b"),
    ));
    // In the middle of the run, the other package's `brute` is built.
    let build = format!("'{}' build --quiet --release --package b", env!("CARGO"));
    project.stand_in("numbers", &format!("[ $1 = 2 ] && {build}; echo $1"));
    project.judge("stress a --generator bin/numbers --reference brute --runs 3").succeeds();
    project.judge("stress a --generator bin/numbers --reference b/brute").fails(&["WA"]);
}

#[test]
fn each_binary_of_a_package_gets_its_own_generator_and_reference() {
    let project =
        Project::new("//- app/src/bin/a.rs\nfn main() {}\n//- app/src/bin/b.rs\nfn main() {}");
    project.judge("stress a --init").succeeds();
    project.judge("stress b").fails(&["there is no generator"]);
    // An earlier version named them in the table.
    project.set_table("generator = 'a-generator'\nreference = 'a-reference'");
    project.judge("stress b").fails(&["is named after another solver", "print the answer"]);
    project.judge("stress b --init").succeeds();
    project.write("app/examples/b-reference.rs", "fn main() {}");
    assert_has(&project.judge("stress b --runs 2").succeeds(), &["b: 2 runs passed\n"]);
    project.judge("stress a").fails(&["print the answer"]);
}

#[test]
fn a_python_file_that_cannot_start_by_itself_runs_through_python() {
    let project = Project::with_main("");
    project.stand_in("python3", r#"echo "$@" >> asked"#);
    project.write("plain.py", "print(1)");
    project.stand_in("saved-on-windows.py", "");
    project.write("bin/saved-on-windows.py", "#!/bin/sh\r\n");
    project.stand_in("own.py", "echo 1");
    for generator in ["plain.py", "bin/saved-on-windows.py", "bin/own.py"] {
        project.judge(&format!("stress app --generator {generator} --runs 1")).succeeds();
    }
    let asked = project.read("asked");
    assert_has(&asked, &["plain.py 1\n", "saved-on-windows.py 1\n"]);
    assert!(!asked.contains("own.py"), "{asked}");
}

#[test]
fn checker_args_follow_those_of_the_protocol() {
    let project = Project::with_main("");
    project.sample("1", "", "");
    project
        .stand_in("check", r#"[ $# = 5 ] && [ "$4,$5" = "-x,$(cat wanted)" ] && exit 42; exit 43"#);
    for role in ["checker", "interactor"] {
        project.set_table(&format!(
            "judge = 'kattis'\n{role} = 'bin/check'\nchecker-args = ['-x', 'a b']"
        ));
        project.write("wanted", "a b");
        project.judge("test").succeeds();
        project.write("wanted", "c");
        project.shell(r#""$JUDGE" test --checker-args "-x c""#).succeeds();
    }
}

#[test]
fn a_validators_folder_is_its_own_through_all_passes() {
    let project = Project::with_main("");
    project.sample("1", "", "");
    project.set_table("judge = 'kattis'\nchecker = 'bin/check'");
    project.stand_in(
        "check",
        r#"cd "$3"
        case $(echo $(ls) $(cat * 2>/dev/null)) in
            "") echo 1 > answer; echo 2 > output; touch nextpass.in; exit 42 ;;
            "answer output 1 2") exit 42 ;;
        esac
        exit 43"#,
    );
    assert_eq!(verdicts(&project.judge("test").stdout), ["AC 1"]);
    project.stand_in("check", r#"touch "$3/nextpass.in"; exit 43"#);
    project.judge("test").fails(&["JE", "also asked for another pass"]);
}
