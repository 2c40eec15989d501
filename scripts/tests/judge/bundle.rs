//! `judge bundle`: what it chooses, checks, writes and leaves alone.

use crate::project::{JUDGE, Project, assert_has, run};

const SUBMISSION: &str = "target/submissions/app.rs";

#[test]
fn reports_the_file_its_size_and_the_page() {
    let project = Project::with_main("// The author's comment.\nprintln!(\"hi\");");
    project.set_table("judge = 'kattis'\nurl = 'https://example.com/p'");
    let report = project.judge("bundle").succeeds();
    let source = project.read(SUBMISSION);
    let header = "// app: https://example.com/p (Rust 2021)";
    assert_eq!(source, format!("{header}\n\n{}", project.read("app/src/main.rs")));
    let size = format!("{} of 131072 bytes", source.len());
    assert_has(&report, &[SUBMISSION, &size, "submit at https://example.com/p"]);
    assert_eq!(project.judge("bundle app -o -").succeeds(), source);
}

#[test]
fn a_failed_check_keeps_the_last_good_file() {
    let project = Project::with_main("println!(\"1\");");
    project.write("samples/app/1.in", "");
    project.write("samples/app/1.ans", "1\n");
    project.judge("bundle").succeeds();
    let good = project.read(SUBMISSION);
    let fails = |main: &str, arguments, fragments: &[&str]| {
        project.write("app/src/main.rs", format!("fn main() {{ {main} }}"));
        project.judge(arguments).fails(fragments);
        assert_eq!(project.read(SUBMISSION), good);
    };
    fails("absent()", "bundle --no-samples", &["does not compile", "app/src/main.rs:1:13"]);
    fails(&";".repeat(50_000), "bundle --no-samples --judge spoj", &["limit of 50000 on spoj"]);
    fails("", "bundle --rustc no-such-compiler", &["cannot run no-such-compiler"]);
    fails("println!(\"2\");", "bundle", &["WA", "--no-samples"]);
    project.judge("bundle --no-samples").succeeds();
    assert_ne!(project.read(SUBMISSION), good);
}

#[test]
fn never_overwrites_a_source() {
    let project = Project::new(
        "//- app/src/main.rs\nfn main() { include_str!(\"../../notes.txt\"); }
        //- kit/src/lib.rs\n#[cfg(test)] #[path = \"../../apart.rs\"] mod tests;
        //- notes.txt\n//- apart.rs\nfn test() {}\n//- samples/app/1.in\n//- samples/app/1.ans\n",
    );
    let sources = ["app/src/main.rs", "app/../kit/src/lib.rs", "apart.rs", "notes.txt"];
    for path in sources.into_iter().chain(["app/Cargo.toml", "samples/app/1.ans"]) {
        let before = project.read(path);
        project.judge(&format!("bundle -o {path}")).fails(&["is a source file"]);
        assert_eq!(project.read(path), before);
    }
    // A new file, and then an earlier bundle.
    for _ in 0..2 {
        project.judge("bundle -o out/new.rs").succeeds();
    }
}

#[test]
fn a_name_is_a_binary_or_its_package() {
    let main = "\nfn main() {}\n";
    let project =
        Project::new(&format!("//- round/src/bin/a.rs{main}//- round/src/bin/b.rs{main}"));
    let written = |arguments| project.judge(arguments).succeeds().lines().count();
    assert_eq!([written("bundle a"), written("bundle round a"), written("bundle")], [1, 2, 2]);
    project.judge("bundle c").fails(&["`c`", "Known: a, b"]);
    project.judge("bundle -o one.rs").fails(&["one solver", "a, b"]);
    let mut elsewhere = std::process::Command::new(JUDGE);
    elsewhere.args(["bundle", "b", "-o", "-", "--manifest-path"]).arg(project.path("Cargo.toml"));
    assert_eq!(run(&mut elsewhere).succeeds(), format!("// b (Rust 2021)\n{main}"));
}

#[test]
fn a_bad_table_is_an_error() {
    let project = Project::with_main("");
    for (table, fragment) in [
        ("judge = 'other'", "unknown judge `other`"),
        ("time-limit = -1", "positive number of seconds"),
        ("timelimit = 1", "unknown field `timelimit`"),
    ] {
        project.set_table(table);
        project.judge("bundle").fails(&["app/Cargo.toml", fragment]);
    }
}

#[test]
fn deep_nesting_is_an_error() {
    let depth = 100_000;
    for (open, close) in [("(", ")"), ("-", ""), ("|| ", ""), ("1 + ", ""), ("None::<A<", ">>")] {
        let project =
            Project::with_main(&format!("{}1{};", open.repeat(depth), close.repeat(depth)));
        project.judge("bundle").fails(&["nested too deeply", "app/src/main.rs:2"]);
    }
}

#[test]
fn credits_a_git_dependency_and_gives_the_same_bytes_anywhere() {
    let library = Project::new(
        "//- kit/Cargo.toml\nlicense = 'MIT'\n//- kit/src/lib.rs\npub const N: u8 = 5;
        //- kit/LICENSE\nCopyright the owners of kit\nPermission is hereby granted\n",
    );
    for arguments in ["init", "add .", "-c user.name=test -c user.email= commit --no-gpg-sign -m."]
    {
        run(library.command("git").args(arguments.split(' '))).succeeds();
    }
    let folder = library.path("").display().to_string().replace('\\', "/");
    let url = format!("file:///{}", folder.trim_start_matches('/'));
    let [first, second] = [(); 2].map(|()| {
        let project = Project::new(&format!(
            "//- app/Cargo.toml\n[dependencies]\nkit.git = '{url}'
            //- app/src/main.rs\nfn main() {{ print!(\"{{}}\", kit::N) }}"
        ));
        let mut judge = project.command(JUDGE);
        judge.env("CARGO_HOME", project.path("home")).env_remove("CARGO_NET_OFFLINE");
        run(judge.args(["bundle", "-o", "-"])).succeeds()
    });
    assert_eq!(first, second);
    assert_has(&first, &["// Includes kit 0.1.0, licence MIT", "//   Copyright the owners of kit"]);
    assert_eq!(library.output_of(&first, &[]), "5");
}

#[test]
fn help_version_and_usage() {
    let project = Project::new("");
    for arguments in ["--help", "bundle --help", "test --help", "new --help"] {
        assert_has(&project.judge(arguments).succeeds(), &["Usage:", "Example"]);
    }
    assert_has(&project.judge("--version").succeeds(), &[env!("CARGO_PKG_VERSION")]);
    assert_eq!(project.judge("bundle --judge other").code, Some(2));
}
