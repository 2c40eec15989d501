//! A solver on textcore prints the same as a bundle and from cargo, whatever else it does.
//!
//! `JUDGE_SEEDS=100..600 cargo test generated` mixes the habits by those seeds.

use crate::generated::{Random, seeds};
use crate::project::{Project, assert_has, repository, run};
use std::fs::File;

/// Items, and a statement that uses them, with which a bundle is still buffered. `#` stands for a
/// number of its own.
const HARMLESS: [(&str, &str); 13] = [
    ("", "read! { n: u32 } outln!(n, #);"),
    ("", r#"out!(#); print!(" "); println!("{}", #);"#),
    ("", "start(|| start(|| out!(#)));"),
    ("", "run(|input, output| output.println(input.read::<u32>()?));"),
    ("", "run(|input, output| suffix_tokens(input, output, b\"!\", 2).map(drop));"),
    ("", "std::thread::spawn(|| { read! { n: u32 } println!(\"{}\", n) }).join().unwrap();"),
    ("", "{ use std::io::{Write, stdin, stdout}; out!(#); stdout().flush().unwrap(); }"),
    ("mod m# { use std::*; pub fn f() { println!(\"{}\", cmp::max(#, 0)) } }", "m#::f();"),
    ("use std::println as say#;", "say#!(\"#\");"),
    ("", "kit::show!(#);"),
    ("fn unused#() { std::io::stdin(); }", "let exit = #; outln!(exit);"),
    (
        "struct Loud#; impl Drop for Loud# { fn drop(&mut self) { print!(\"#\") } }",
        "let _loud = Loud#;",
    ),
    (
        "mod c# { pub enum Command { Go } pub fn process(_: Command) {} }",
        "c#::process(c#::Command::Go);",
    ),
];

/// Statements that really use std's streams.
const BYPASSES: [&str; 4] = [
    "std::io::Write::write_all(&mut std::io::stdout(), b\"#\").unwrap();",
    "out!(std::io::stdin().lines().next().unwrap().unwrap());",
    "{ copy::read! { n: u32 } copy::out!(n); }",
    "kit::print_directly();",
];

const ENDINGS: [&str; 5] = [
    "",
    "std::process::exit(code::<u8, u8>());",
    "use std::process::exit as end; Some(0).map(end);",
    "kit::exit(0);",
    "start(|| { use std::process::*; exit(0) });",
];

/// `app` has textcore, a copy of it under another name, and a library.
fn project() -> Project {
    let textcore = repository().join("crates/textcore");
    let root = textcore.join("src/lib.rs");
    Project::new(&format!(
        r#"//- app/Cargo.toml
        [dependencies]
        textcore.path = {textcore:?}
        copy.path = "../copy"
        kit.path = "../kit"
        //- app/src/main.rs
        //- copy/Cargo.toml
        [lib]
        path = {root:?}
        //- copy/src/unused.rs
        //- kit/src/lib.rs
        pub use std::process::exit;
        #[macro_export] macro_rules! show {{ ($n:expr) => {{ std::println!("{{}}", $n) }} }}
        pub fn print_directly() {{ std::io::Write::write_all(&mut std::io::stdout(), b"kit").unwrap() }}"#
    ))
}

fn cargo_run(project: &Project, input: &str) -> String {
    project.write("input", input);
    let mut cargo = project.command(env!("CARGO"));
    cargo.args(["run", "--quiet", "--package=app"]).env("CARGO_PROFILE_DEV_DEBUG", "false");
    run(cargo.stdin(File::open(project.path("input")).unwrap())).succeeds()
}

#[test]
fn generated_habits_print_the_same_and_only_a_real_use_of_std_costs_the_buffer() {
    let (project, input) = (project(), String::from_iter((100..200).map(|n| format!("{n}\n"))));
    for seed in seeds() {
        let (mut random, has_bypass) = (Random(seed), seed % 2 == 1);
        let mut habits = Vec::from_iter((0..12).map(|_| *random.pick(&HARMLESS)));
        if has_bypass {
            habits.insert(random.below(habits.len()), ("", *random.pick(&BYPASSES)));
        }
        let (mut items, mut body) = (String::new(), String::new());
        for (number, (item, statement)) in habits.into_iter().enumerate() {
            items += &(item.replace('#', &number.to_string()) + "\n");
            body += &(statement.replace('#', &number.to_string()) + "\n");
        }
        let main = format!(
            "#![allow(unused)]\nuse textcore::*;\nfn code<A, B>() -> i32 {{ 0 }}\n{items}\
             fn main() {{\noutln!();\n{body}out!(\"end\");\n{}\n}}",
            random.pick(&ENDINGS)
        );
        project.write("app/src/main.rs", &main);
        project.sample("1", &input, cargo_run(&project, &input));
        let bundled = project.judge("bundle app -o -");
        let context = format!("seed {seed}:\n{main}\n{}", bundled.stderr);
        assert!(bundled.code == Some(0) && !bundled.stderr.contains("--no-prune"), "{context}");
        assert_eq!(bundled.stdout.contains("let _buffered = crate"), !has_bypass, "{context}");
        assert_eq!(bundled.stderr.contains("warning"), has_bypass, "{context}");
    }
}

#[test]
fn a_copy_under_another_name_is_buffered_and_flushes_at_an_exit() {
    let project = project();
    project.write("app/src/main.rs", "fn main() { copy::out!(1); std::process::exit(0) }");
    project.sample("1", "", "1");
    assert_has(&project.judge("bundle app -o -").succeeds(), &["crate::copy::buffered()"]);
}

#[test]
fn a_time_limit_names_the_use_that_costs_the_buffer_unless_the_problem_is_interactive() {
    let project = project();
    project
        .write("app/src/main.rs", "fn main() { textcore::outln!();\nstd::io::stdin(); loop {} }");
    project.sample("1", "", "");
    let warning = "the output is not buffered, because of `std::io::stdin` at app/src/main.rs:2:1";
    project.judge("test app --time-limit 0.05").fails(&["TLE", warning]);
    assert!(!project.judge("bundle app --interactive").stderr.contains("not buffered"));
}

#[test]
fn a_recursive_function_has_a_small_frame_under_cargo() {
    let project = project();
    let main = "fn descend(depth: u8) -> usize {
        textcore::read! { n: i64 }
        textcore::outln!(n);
        let here = &n as *const i64 as usize;
        if depth == 0 { here } else { here - descend(depth - 1) }
    }
    fn main() { println!(\"{}\", descend(1)) }";
    project.write("app/src/main.rs", main);
    let frame: usize = cargo_run(&project, "1 2").lines().last().unwrap().parse().unwrap();
    assert!(frame <= 2000, "{frame}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_solver_on_start_runs_in_a_small_address_space() {
    let project = project();
    let main = "fn main() { textcore::start(|| textcore::outln!(vec![vec![1u8]; 200_000].len())) }";
    project.write("app/src/main.rs", main);
    assert_eq!(cargo_run(&project, ""), "200000\n");
    for mebibytes in [64, 128, 200, 256] {
        let limited = format!("ulimit -v {} && target/debug/app", mebibytes << 10);
        assert_eq!(project.shell(&limited).succeeds(), "200000\n");
    }
}

#[test]
fn start_is_suggested_only_to_a_solver_that_lacks_it() {
    let project = project();
    project.sample("1", "", "");
    for (call, is_suggested) in [("f()", true), ("textcore::start(|| ()); f()", false)] {
        let f = "fn f() { std::hint::black_box(f as fn())(); print!(\"\") }";
        project.write("app/src/main.rs", format!("{f} fn main() {{ {call} }}"));
        let report = project.judge("test app --stack 1").stdout;
        assert!(report.contains("The stack overflowed"), "{report}");
        assert_eq!(report.contains("textcore::start"), is_suggested, "{report}");
    }
}
