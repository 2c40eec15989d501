//! Crates that the judge has, `#[fastout]`, and a workspace's defaults. The published crates here
//! are small stand-ins in a vendored registry. `published.sh` tries the real ones.

use crate::project::{JUDGE, Project, assert_has, run, verdicts};

const PROC_MACRO: &str = "[lib]\nproc-macro = true\n";

const ITERTOOLS: &str = "
pub trait Measure { fn size(&self) -> u8; fn twice(&self) -> u8 { 2 * self.size() } }
#[macro_export] macro_rules! call { ($value:expr) => { $crate::inner!($value) } }
#[macro_export] macro_rules! inner { ($value:expr) => { $value.unnamed() } }
#[macro_export] macro_rules! constant { ($name:ident) => { pub const $name: u8 = 5; } }
";

/// It changes nothing, so only the bundle's own code can buffer the output.
const ATTRIBUTE: &str = "
use proc_macro::TokenStream;
#[proc_macro_attribute] pub fn NAME(_: TokenStream, item: TokenStream) -> TokenStream { item }
";

impl Project {
    pub fn publish(&self, name: &str, version: &str, manifest: &str, source: &str) {
        let config = "source.crates-io.replace-with = 'own'\nsource.own.directory = 'vendor'\n";
        self.write(".cargo/config.toml", config);
        let file = |path| format!("vendor/{name}-{version}/{path}");
        let package =
            format!("[package]\nname = '{name}'\nversion = '{version}'\nedition = '2021'");
        self.write(&file("Cargo.toml"), format!("{package}\n{manifest}"));
        self.write(&file(".cargo-checksum.json"), r#"{"files": {}}"#);
        self.write(&file("src/lib.rs"), source);
    }
}

fn on_itertools(version: &str, table: &str) -> Project {
    let project = Project::new(&format!(
        "//- app/Cargo.toml
[dependencies]
kit.path = '../kit'
tools = {{ package = 'itertools', version = '{version}' }}
//- app/src/main.rs
use tools::Measure;
pub use tools;
pub mod again {{ pub use tools; }}
fn main() {{ println!(\"{{}} {{}} {{}}\", kit::Own.twice(), tools::call!(kit::Own), kit::five()); }}
//- kit/Cargo.toml
[dependencies]
itertools = '{version}'
//- kit/src/lib.rs
#[macro_use] extern crate itertools;
pub struct Own;
impl itertools::Measure for Own {{ fn size(&self) -> u8 {{ 3 }} }}
impl Own {{ pub fn unnamed(&self) -> u8 {{ 4 }} pub fn marker(&self) {{}} }}
mod made {{ constant!(FIVE); }}
use made::*;
pub fn five() -> u8 {{ FIVE }}
"
    ));
    project.publish("itertools", version, "", ITERTOOLS);
    project.publish("itertools", "0.14.0", "", ITERTOOLS);
    project.set_table(table);
    project.sample("1", "", "6 4 5\n");
    project
}

/// The bundle of `app`, which must not have needed its whole libraries, and what the tool said.
fn bundle(project: &Project, flags: &str) -> (String, String) {
    let finished = project.judge(format!("bundle app -o - {flags}").trim_end());
    let said = finished.stderr.clone();
    assert!(!said.contains("warning") && said.contains("1 sample passed"), "{said}");
    (finished.succeeds(), said)
}

#[test]
fn a_provided_crate_stays_out_and_may_call_the_users_library() {
    let project = on_itertools("0.14.3", "judge = 'atcoder'");
    // Neither of these may keep the crate's build from being linked.
    let manifest = project.read("Cargo.toml") + "[profile.release]\nlto = true\npanic = 'abort'\n";
    project.write("Cargo.toml", manifest);
    let (source, said) = bundle(&project, "");
    assert_has(&source, &["(Rust 2024)", "extern crate itertools as tools;", "fn unnamed"]);
    assert!(!source.contains("marker") && !source.contains("trait Measure"), "{source}");
    assert_has(&said, &["of 524288 bytes"]);

    for flags in ["--provided itertools --judge codeforces", "--provided a,itertools --judge spoj"]
    {
        assert!(!bundle(&project, flags).0.contains("trait Measure"), "{flags}");
    }
    for flags in ["--provided=", "--judge codeforces"] {
        assert_has(&bundle(&project, flags).0, &["trait Measure"]);
    }
}

/// `app` prints `value`, and depends on the `version` of `petgraph`, of which AtCoder has 0.8.2.
fn on_petgraph(version: &str, value: &str) -> Project {
    let project = Project::new(&format!(
        "//- app/Cargo.toml\nedition = '2024'\n[dependencies]\npetgraph = '={version}'
//- app/src/main.rs\nfn main() {{ print!(\"{{}}\", {value}) }}"
    ));
    project.set_table("judge = 'atcoder'");
    project.sample("1", "", "false");
    project
}

const FEATURE: &str = "[features]\nbig = []\n";
const PETGRAPH: &str = "pub const CHECKS: bool = cfg!(any(debug_assertions, feature = \"big\"));";

#[test]
fn a_bundle_is_linked_with_the_judges_version_or_else_says_so() {
    let project = on_petgraph("0.8.3", "petgraph::NEW");
    project.publish("petgraph", "0.8.3", "", "pub const NEW: bool = false;");
    assert_has(&bundle(&project, "").1, &["not checked with petgraph 0.8.2", "cargo says"]);

    project.publish("petgraph", "0.8.2", "", "");
    std::fs::remove_dir_all(project.path("target")).unwrap();
    project.judge("test").fails(&["`NEW`", "the judge has 0.8.2 and yours is version 0.8.3"]);
}

#[test]
fn only_the_named_crates_are_built_with_the_users_features_and_no_profile() {
    let project = on_petgraph("0.8.2", "petgraph::CHECKS");
    project.publish("petgraph", "0.8.2", FEATURE, PETGRAPH);
    project.publish("regex", "1.11.2", "", "compile_error!(\"it is not named\");");
    let change = |path, from, to| project.write(path, project.read(path).replacen(from, to, 1));
    change("app/Cargo.toml", "petgraph", "regex = '1'\npetgraph");
    change("Cargo.toml", "[workspace]", "profile.release.debug-assertions = true\n[workspace]");
    change(".cargo/config.toml", "", "profile.release.package.'*'.debug-assertions = true\n");
    bundle(&project, "--samples samples/app/1.in");

    change("app/Cargo.toml", "'=0.8.2'", "{ version = '=0.8.2', features = ['big'] }");
    project.judge("test").fails(&["actual: true"]);
}

#[test]
fn a_provided_crate_comes_from_the_users_registry() {
    let project = on_petgraph("0.8.2", "petgraph::IS_PUBLIC");
    project.publish("petgraph", "0.8.2", "", "pub const IS_PUBLIC: bool = false;");
    std::fs::rename(project.path("vendor"), project.path("private")).unwrap();
    project.publish("petgraph", "0.8.2", "", "pub const IS_PUBLIC: bool = true;");
    let index = "'sparse+https://registry.invalid/'";
    let private = format!(
        "registries.mine.index = {index}\nsource.copy.directory = 'private'
        source.mine = {{ registry = {index}, replace-with = 'copy' }}\n"
    );
    project.write(".cargo/config.toml", project.read(".cargo/config.toml") + &private);
    let entry = "{ version = '0.8.2', registry = 'mine' }";
    project.write("app/Cargo.toml", project.read("app/Cargo.toml").replace("'=0.8.2'", entry));
    for provided in ["petgraph", "petgraph@0.8.2"] {
        assert!(!bundle(&project, &format!("--provided {provided}")).0.contains("const IS_PUBLIC"));
    }
}

/// The `petgraph` of `app` passes on what its own dependency says, which is `false` when published.
fn on_an_indirect_crate() -> Project {
    let project = on_petgraph("0.8.2", "petgraph::IS_PATCHED");
    project.publish("petgraph", "0.8.2", "[dependencies]\ninner = '1'", "pub use inner::*;");
    project.publish("inner", "1.0.0", "", "pub const IS_PATCHED: bool = false;");
    project
}

#[test]
fn a_patch_holds_below_a_provided_crate() {
    for file in ["Cargo.toml", ".cargo/config.toml"] {
        let project = on_an_indirect_crate();
        bundle(&project, "");
        project.write("fork/Cargo.toml", "[package]\nname = 'inner'\nversion = '1.0.0'\n");
        project.write("fork/src/lib.rs", "pub const IS_PATCHED: bool = true;");
        project.write(file, project.read(file) + "[patch.crates-io]\ninner.path = 'fork'");
        project.judge("test app").fails(&["actual: true"]);
        project.write("fork/src/lib.rs", "pub const IS_PATCHED: u8 = 7;");
        project.judge("test app").fails(&["actual: 7"]);
    }
}

#[test]
fn the_users_target_and_places_do_not_reach_the_judges_crates() {
    let project = on_an_indirect_crate();
    let places = "build.target = 'wasm32-wasip2'\nbuild.build-dir = 'mine/build'
        resolver.lockfile-path = 'mine/Cargo.lock'\nunstable.lockfile-path = true\n";
    project.write(".cargo/config.toml", project.read(".cargo/config.toml") + places);
    // Before Rust 1.97, only a nightly cargo moves the lock file.
    run(project.command(JUDGE).arg("test").env("RUSTC_BOOTSTRAP", "1")).succeeds();
    let lock = ["mine/Cargo.lock", "Cargo.lock"].into_iter().find(|it| project.path(it).exists());
    assert_has(&project.read(lock.unwrap()), &["name = \"app\""]);
    assert!(!project.path("mine/build/release").exists());
}

#[test]
fn a_damaged_library_is_built_again() {
    let project = on_an_indirect_crate();
    bundle(&project, "");
    for name in ["libinner", "libpetgraph"] {
        let files =
            walkdir::WalkDir::new(project.path("target/judge-crates")).into_iter().flatten();
        for file in files.filter(|file| file.file_name().to_string_lossy().starts_with(name)) {
            std::fs::write(file.path(), "damaged").unwrap();
        }
        project.write("app/src/main.rs", project.read("app/src/main.rs") + "\n");
        bundle(&project, "");
    }
}

#[test]
fn a_module_from_a_glob_clashes_with_a_crate_of_the_judge() {
    let project = Project::new(
        "//- app/src/main.rs\nuse kit::*;\nuse num::gcd;\nfn main() { gcd() }
        //- kit/src/lib.rs\npub mod num { pub fn gcd() {} }",
    );
    project.sample("1", "", "");
    project.judge("test --judge atcoder").fails(&["E0659", "write `self::num`"]);
    project.write("app/src/main.rs", "use kit::*;\nuse self::num::gcd;\nfn main() { gcd() }");
    bundle(&project, "--judge atcoder");
}

#[test]
fn another_version_or_a_fork_is_inlined_with_a_note() {
    let (source, said) = bundle(&on_itertools("0.11.0", "judge = 'atcoder'"), "");
    assert_has(&source, &["trait Measure"]);
    assert_has(&said, &["the judge has 0.14.0 and yours is version 0.11.0"]);

    let project = on_itertools("0.14.0", "judge = 'atcoder'");
    let patch = "[patch.crates-io]\nitertools.path = 'vendor/itertools-0.14.0'\n";
    project.write("Cargo.toml", project.read("Cargo.toml") + patch);
    let (source, said) = bundle(&project, "");
    assert_has(&source, &["trait Measure"]);
    assert_has(&said, &["yours comes from a path or a repository"]);

    // A bare name vouches for the fork, whose changes must then be noticed.
    bundle(&project, "--provided itertools");
    project.write("vendor/itertools-0.14.0/src/lib.rs", ITERTOOLS.replace("2 *", "3 *"));
    project.judge("test app --provided itertools").fails(&["actual: 9"]);
}

#[test]
fn a_provided_proc_macro_stays_as_written() {
    let project = Project::new(
        "//- app/src/main.rs
fn main() { println!(\"{}\", kit::f(1)); }
//- kit/Cargo.toml
[dependencies]
memoise = '0.3'
//- kit/src/lib.rs
const MOST: u8 = 9;
#[memoise::memoise(n <= MOST)] pub fn f(n: u8) -> u8 { n }
",
    );
    project.publish("memoise", "0.3.2", PROC_MACRO, &ATTRIBUTE.replace("NAME", "memoise"));
    project.sample("1", "", "1\n");
    project.judge("test app").fails(&["`memoise` is a proc macro", "`provided`"]);
    let advice = ["the judge has 0.4.0 and yours is version 0.3.2", "`--provided memoise`"];
    project.judge("test app --provided memoise@0.4.0").fails(&advice);
    let (source, _) = bundle(&project, "--judge atcoder");
    assert_has(&source, &["#[memoise::memoise(n <= MOST)]", "const MOST"]);
}

#[cfg(unix)]
#[test]
fn a_save_does_not_ask_cargo_to_build() {
    let project = on_itertools("0.14.0", "judge = 'atcoder'");
    project.stand_in("spy", &format!("echo $1 >> asked; exec '{}' \"$@\"", env!("CARGO")));
    let asked_by_test = || {
        project.write("asked", "");
        project.shell("CARGO=spy \"$JUDGE\" test app").succeeds();
        project.read("asked")
    };
    assert_has(&asked_by_test(), &["build"]);
    project.write("app/src/main.rs", project.read("app/src/main.rs") + "// A change.\n");
    assert!(!asked_by_test().contains("build"));
    std::fs::remove_dir_all(project.path("target/judge-crates")).unwrap();
    assert_has(&asked_by_test(), &["build"]);
}

#[cfg(unix)]
#[test]
fn a_dependency_that_does_not_build_is_reported_in_cargos_words() {
    let project = on_petgraph("0.8.2", "1");
    project.publish("petgraph", "0.8.2", "", "compile_error!(\"it is broken\");");
    // Where cargo cannot list the packages without a download, the tool learns them from a build.
    let script =
        format!("case $* in metadata*--offline*) exit 1; esac; exec '{}' \"$@\"", env!("CARGO"));
    project.stand_in("spy", &script);
    project.shell("CARGO=spy \"$JUDGE\" test").fails(&["app: error: it is broken"]);
}

fn with_fastout(version: &str, main: &str) -> Project {
    let project = Project::new(&format!(
        "//- app/Cargo.toml\n[dependencies]\nproconio-derive = '={version}'\n//- app/src/main.rs\n{main}"
    ));
    project.publish("proconio-derive", version, PROC_MACRO, &ATTRIBUTE.replace("NAME", "fastout"));
    project
}

#[test]
fn fastout_buffers_its_own_body_under_any_name() {
    let project = with_fastout(
        "0.2.1",
        r#"use proconio_derive::fastout as quick;
fn direct() { println!("direct") }
#[quick]
fn value(n: u8) -> u8 {
    #![allow(unused_variables)]
    print!("a{n}");
    if n > 0 { println!(); return n; }
    println!("{}", std::cell::RefCell::new(n).borrow());
    0
}
#[cfg_attr(not(ONLINE_JUDGE), inline, proconio_derive::fastout)]
fn main() { println!("first"); direct(); println!("{}", value(0) + value(7)) }
"#,
    );
    let source = project.judge("bundle app -o -").succeeds();
    assert_eq!(project.output_of(&source, &["-Dwarnings"]), "direct\na00\na7\nfirst\n7\n");
    assert_eq!(project.output_of(&source, &["--cfg=ONLINE_JUDGE"]), "first\ndirect\na00\na7\n7\n");
}

#[test]
fn fastout_that_has_not_been_checked_is_refused() {
    let main = "#[proconio_derive::fastout] fn main() {}";
    with_fastout("0.2.9", main).judge("bundle app").fails(&["is a proc macro", "BufWriter"]);
    let in_macro = format!("macro_rules! m {{ () => {{ {main} }} }} m!();");
    with_fastout("0.2.1", &in_macro).judge("bundle app").fails(&["is a proc macro"]);
}

#[test]
fn the_workspace_gives_defaults_that_a_solver_and_a_flag_override() {
    let project = Project::with_main(r#"println!("1  2");"#);
    let members = project.read("Cargo.toml");
    let set_defaults = |lines: &str| {
        project.write("Cargo.toml", format!("{members}[workspace.metadata.judge]\n{lines}\n"))
    };
    set_defaults("stack = 256\ncompare = 'tokens'\nsource-limit = 10\ndependencies = {}");
    project.sample("1", "", "1 2\n");
    assert_eq!(verdicts(&project.judge("test app").succeeds()), ["AC 1"]);
    project.judge("bundle app").fails(&["the judge's limit is 10", "app/src/main.rs"]);
    assert_has(&project.judge("bundle app --source-limit 999").succeeds(), &["of 999 bytes"]);
    project.set_table("compare = 'exact'");
    project.judge("test app").fails(&["WA"]);

    project.judge("new next --judge kattis").succeeds();
    let manifest = project.read("next/Cargo.toml");
    assert!(manifest.contains("ignore-case") && !manifest.contains("compare"), "{manifest}");

    set_defaults("stak = 256");
    project.judge("test app").fails(&["[workspace.metadata.judge]: unknown field `stak`"]);
}

#[test]
fn a_page_of_atcoder_sets_the_judge_which_compares_tokens() {
    let project = Project::empty();
    project.judge("new --url https://atcoder.jp/contests/abc300/tasks/abc300_f").succeeds();
    assert_has(
        &project.read("abc300_f/Cargo.toml"),
        &["judge = \"atcoder\"", "edition = \"2024\""],
    );
    project.write("abc300_f/src/main.rs", "fn main() { print!(\"{}  1\", cfg!(atcoder)) }");
    project.write("samples/abc300_f/1.in", "");
    project.write("samples/abc300_f/1.ans", "true\n1\n");
    let finished = project.judge("test");
    assert!(!finished.stderr.contains("warning"), "{}", finished.stderr);
    assert_eq!(verdicts(&finished.succeeds()), ["AC 1"]);
}
