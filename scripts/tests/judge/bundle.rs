//! `judge bundle`: what it chooses, checks, writes and leaves alone.

use crate::project::{JUDGE, Project, assert_has, repository, run};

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
    fails(&";".repeat(50_000), "bundle --no-samples --judge spoj", &["the judge's limit is 50000"]);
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
    let latin_1 = b"// app (Rust 2021)\n// caf\xe9\nfn main() {}";
    for contents in
        [&latin_1[..], b"\xff\xfef\0n\0", b"// My try (Rust 2021)\nfn main() {}", b"notes"]
    {
        project.write("old.rs", contents);
        project.judge("bundle -o old.rs").fails(&["was not replaced"]);
        assert_eq!(std::fs::read(project.path("old.rs")).unwrap(), contents);
    }
    // A new file, and then an earlier bundle.
    for _ in 0..2 {
        project.judge("bundle -o out/new.rs").succeeds();
    }
}

#[test]
fn a_name_is_a_binary_or_its_package_or_a_path() {
    let main = "\nfn main() {}\n";
    let project =
        Project::new(&format!("//- round/src/bin/a.rs{main}//- round/src/bin/b.rs{main}"));
    let written = |arguments| project.judge(arguments).succeeds().lines().count();
    assert_eq!([written("bundle a"), written("bundle round a"), written("bundle")], [1, 2, 2]);
    assert_eq!(
        [written("bundle round/src/bin/b.rs"), written("bundle round/src"), written("bundle .")],
        [1, 2, 2]
    );
    project.judge("bundle c").fails(&["`c`", "The programs here are: a, b"]);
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
    assert_eq!(project.judge("bundle --judge other").code, Some(2));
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
    let library = Project::with_git(
        "//- kit/Cargo.toml\nlicense = 'MIT'\nrepository = 'https://example.com/kit'\n//- kit/src/lib.rs\npub const N: u8 = 5;
        //- kit/LICENSE\nCopyright the owners of kit\nPermission is hereby granted\n",
    );
    let url = library.url();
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
    let commit = run(library.command("git").args(["rev-parse", "HEAD"])).succeeds();
    let origin = first.lines().find(|line| line.starts_with("//   From file:")).unwrap();
    assert!(origin.ends_with(&format!(", commit {}", commit.trim())), "{origin}");
    assert_has(
        &first,
        &[
            "// Includes kit 0.1.0 from https://example.com/kit, licence MIT",
            "//   Copyright the owners of kit",
        ],
    );
    assert_eq!(library.output_of(&first, &[]), "5");
}

#[test]
fn a_library_stands_at_the_margin_without_idle_attributes() {
    let project = Project::new(
        "//- Cargo.toml\n[workspace]\nmembers = ['app']\nexclude = ['kit']
        //- app/src/main.rs\nfn main() { kit::inner::F(); }
        //- kit/src/lib.rs
pub mod inner {
    #[allow(clippy::all, unsafe_code)]
    #[rustfmt::skip]
    #[allow(non_snake_case)]
    pub fn F() {
        print!(\"1\");
    }
}
",
    );
    let source = project.judge("bundle app -o -").succeeds();
    let library = "pub mod inner {\n#[allow(non_snake_case)]\npub fn F() {\n\tprint!(\"1\");\n}\n}";
    assert_has(&source, &["// Includes kit 0.1.0\n", library]);
}

#[test]
fn long_flat_code_is_not_deep() {
    let arms =
        String::from_iter((0..6_000).map(|n| format!("{n} | -{} => {{ -1 * -{n} }}\n", n + 1)));
    let project = Project::new(&format!(
        "//- app/src/main.rs\nfn main() {{ print!(\"{{}}\", kit::used()) }}
        //- kit/src/lib.rs\npub fn used() -> u8 {{ 1 }}\npub fn f(n: i32) -> i32 {{ match n {{ {arms} _ => 0 }} }}"
    ));
    project.judge("bundle").succeeds();
}

/// With time quadratic in the calls, this would take many minutes.
#[test]
fn thousands_of_unused_calls_go() {
    let calls = String::from_iter(
        (0..5_000).map(|n| format!("record!(Marker{n}, a, b, c, d, e, f, g, h);\n")),
    );
    let project = Project::new(&format!(
        "//- app/src/main.rs\nfn main() {{ print!(\"{{}}\", kit::Used::default().a) }}
        //- kit/src/lib.rs
        macro_rules! record {{ ($name:ident, $($field:ident),*) => {{
            #[derive(Default)] pub struct $name {{ $(pub $field: u8),* }}
            impl Drop for $name {{ fn drop(&mut self) {{}} }}
        }} }}
        record!(Used, a);\n{calls}"
    ));
    assert!(!project.judge("bundle -o -").succeeds().contains("Marker"));
}

#[test]
fn over_the_limit_it_says_what_is_large_and_why() {
    let project = Project::new(&format!(
        "//- app/src/main.rs\nfn main() {{ kit::greet() }}
        //- kit/src/lib.rs\nmod table;\npub fn greet() {{ print!(\"{{}}\", table::TEXT) }}
        //- kit/src/table.rs\npub const TEXT: &str = {:?};",
        "x".repeat(60_000)
    ));
    project.judge("bundle --judge spoj").fails(&[
        "Its crates take:",
        " bytes  kit\n",
        "largest parts",
        "name it in the setting `provided`",
        "kit/src/table.rs",
        "`TEXT` < `greet` < `main`",
    ]);
}

#[test]
fn only_a_bundle_over_the_limit_loses_the_white_space_of_its_libraries() {
    let main = "fn main() {\n    // A comment.\n    print!(\"{}\", kit::half(4));\n}\n";
    let kit = "pub fn half(n: u32) -> u32 {\n    assert!(n > 0);\n\n    10 / (n - 1) - 1\n}\n";
    let project = Project::new(&format!("//- app/src/main.rs\n{main}//- kit/src/lib.rs\n{kit}"));
    project.sample("1", "", "2");
    let roomy = project.judge("bundle -o -").succeeds();
    let within = |limit: usize| project.judge(&format!("bundle -o - --source-limit {limit}"));
    assert_eq!(within(roomy.len()).succeeds(), roomy);

    let tight = within(roomy.len() - 1);
    assert_eq!(tight.stderr.matches("white space").count(), 1, "{}", tight.stderr);
    let before_the_library = roomy.split("#[allow").next().unwrap();
    assert_has(&tight.succeeds(), &[before_the_library, main, "fn half(n:u32)->u32{"]);

    project.write("app/src/main.rs", main.replace('4', "1"));
    within(roomy.len() - 1).fails(&["divide by zero", "kit/src/lib.rs:4"]);
    project.write("kit/src/lib.rs", kit.replace("10", "no"));
    within(roomy.len() - 1).fails(&["`no`", "kit/src/lib.rs:4"]);
}

#[test]
fn the_whole_library_is_the_way_out() {
    // The pruner takes `dyn` for a keyword, and so misses this call.
    let project = Project::new(
        "//- app/src/main.rs\nfn main() { print!(\"{}\", kit::one()) }
        //- app/Cargo.toml\nedition = '2015'\n[dependencies]\nkit.path = '../kit'
        //- kit/Cargo.toml\nedition = '2015'
        //- kit/src/lib.rs\npub fn one() -> u8 { dyn() }\nfn dyn() -> u8 { 1 }\npub fn unused() {}",
    );
    let fallback = project.judge("bundle -o -");
    assert_has(&fallback.stderr, &["warning: the pruned bundle does not compile"]);
    let asked = project.judge("bundle --no-prune -o -");
    assert!(!asked.stderr.contains("does not compile"));
    assert_eq!(fallback.stdout, asked.stdout);
    assert_has(&asked.stdout, &["fn unused"]);
    assert_eq!(project.output_of(&asked.succeeds(), &[]), "1");
}

#[test]
fn what_cargo_run_does_not_need_is_not_fetched() {
    // These versions are in this repository's lock file. No system needs `r-efi`, so it is seldom
    // downloaded.
    let project = Project::new(
        "//- app/Cargo.toml\n[dependencies]\nitoa = '1'\n[target.'cfg(target_os = \"uefi\")'.dependencies]\nr-efi = '*'
        //- app/src/main.rs\nfn main() { print!(\"{}\", itoa::Buffer::new().format(5)) }",
    );
    std::fs::copy(repository().join("Cargo.lock"), project.path("Cargo.lock")).unwrap();
    let source =
        run(project.command(JUDGE).args(["bundle", "-o", "-"]).env("CARGO_NET_OFFLINE", "true"))
            .succeeds();
    assert_eq!(project.output_of(&source, &[]), "5");
}
