//! What the real textcore may assume of a program, and the redirections that make it true.

use super::{Case, case};

const BUFFERS: &str = "let _buffered = crate::kit::buffered();";
const WARNS: &str = "the output is not buffered";
const READS_BY_LINE: &str = "mod by_line";
const LOCKS: &str = "Mutex";

/// The solver has these `items` from its second line on. `base` is a library that it may use.
#[track_caller]
fn check(items: &str, base: &str, is_base_provided: bool, kept: &[&str], removed: &[&str]) {
    let app = format!("fn main() {{ kit::read!(n: u8); kit::outln!(n); f() }}\n{items}");
    let kit = format!("//- base.rs\n{base}");
    Case { textcores: &["kit"], is_base_provided, ..case(&app, &kit) }.check(kept, removed);
}

#[track_caller]
fn is_buffered(items: &str, base: &str, kept: &[&str]) {
    check(items, base, false, &[kept, &[BUFFERS]].concat(), &[WARNS, READS_BY_LINE, LOCKS]);
}

#[test]
fn a_plain_solver_gets_a_buffer_and_pays_for_nothing_else() {
    let unused = ["print_formatted", "mod process", "mod signs", READS_BY_LINE, LOCKS];
    check("use kit::*; fn f() { eprintln!() }", "", false, &[BUFFERS], &unused);
}

#[test]
fn a_word_is_no_use() {
    let items = r#"use std::io::{stdin, stdout}; use std::process::*; use base::*;
        enum Command { Go } fn process(_: Command) {} // "/dev/stdin"
        /// "/dev/stdout"
        fn f() { let (exit, thread) = (1, 2); process(Command::Go); maze.stdin(exit); used() }
        fn never_called() { stdin(); std::thread::spawn(f); }
        macro_rules! println { () => {} } impl Drop for Command { fn drop(&mut self) { println!() } }"#;
    is_buffered(items, "use std::io::stdout; pub fn used() {} pub fn unused() { stdout(); }", &[]);
}

#[test]
fn each_spelling_of_a_print_is_redirected() {
    let items = "use std::{*, print as say}; fn f() { println!(); say!(1); base::show!(); }";
    let base = "#[macro_export] macro_rules! show { () => { ::std::println!(2) } }";
    let calls = ["hooks::println!()", "hooks::print!(1)", "{ crate::kit::hooks::println!(2) }"];
    is_buffered(items, base, &calls);
}

#[test]
fn each_way_to_exit_or_to_flush_is_redirected_where_it_enters_std() {
    let base = "pub use std::process::*;";
    for (items, redirected) in [
        ("fn f() { ::std::process::exit(code::<u8, u8>()) }", "process::exit(code"),
        ("fn f() { Some(0).map(std::process::exit); }", "process::exit)"),
        ("use std::{io, process::exit as end}; fn f() { end(0) }", "{io, process::exit as end}"),
        ("use std::*; use process::exit; fn f() { exit(0) }", "*"),
        ("use base::*; fn f() { exit(0) }", "process::*"),
        ("use std::io; fn f() { io::stdout().lock().flush(); }", "io;"),
    ] {
        is_buffered(items, base, &[&format!("crate::kit::hooks::std::{redirected}")]);
    }
}

#[test]
fn what_cannot_be_redirected_is_named_and_only_a_reader_stops_the_reading_ahead() {
    for (items, what, reads) in [
        ("fn f() { std::io::stdout(); }", "`std::io::stdout` at app.rs:2:10", false),
        ("fn f() { std::process::abort() }", "`std::process::abort`", false),
        (
            "macro_rules! m { ($m:ident) => { $m!() } } fn f() { m!(println) }",
            "a `println!`",
            false,
        ),
        ("#[cfg(unix)] macro_rules! print { () => {} } fn f() { print!() }", "a `print!`", false),
        (
            "macro_rules! m { ($e:expr) => { ($e, stringify!($e)) } } fn f() { m!(print!()); }",
            "a macro that would notice",
            false,
        ),
        ("use std::io::*; fn f() { stdin(); }", "`std::io::stdin` at app.rs:2:26", true),
        ("use std::process; fn f() { process::Command::new(); }", "`std::process::Command`", true),
        (r#"fn f() { File::open("/dev/stdin"); }"#, r#""/dev/stdin""#, true),
        ("fn f() { File::from_raw_fd(1); }", "`from_raw_fd`", true),
        (r#"extern "C" { fn _exit(); } fn f() { _exit() }"#, "the foreign `_exit`", true),
        ("macro_rules! m { ($x:odd) => { stdin() } } fn f() { m!(1) }", "`stdin` in a call", true),
    ] {
        let warning = format!("{WARNS}, because of {what}");
        let (kept, removed) = [READS_BY_LINE].split_at(usize::from(reads));
        check(items, "", false, &[kept, &[&warning]].concat(), &[removed, &["hooks"]].concat());
    }
}

#[test]
fn a_program_that_does_not_print_through_textcore_gets_no_warning() {
    let app = "fn main() { kit::read!(n: u8); writeln!(std::io::stdout()); }";
    Case { textcores: &["kit"], ..case(app, "") }.check(&[], &[WARNS, READS_BY_LINE]);
}

#[test]
fn only_the_programs_own_call_of_buffered_spares_it_the_warning() {
    check("fn f() { kit::buffered(); std::io::stdout(); }", "", false, &[], &[WARNS]);
    check("fn f() { kit::suffix_tokens(); std::io::stdout(); }", "", false, &[WARNS], &[]);
}

#[test]
fn a_thread_keeps_the_lock() {
    check("use std::thread::*; fn f() { Builder::new(); }", "", false, &[BUFFERS, LOCKS], &[]);
    check("use std::thread::LocalKey; fn f(_: LocalKey<u8>) {}", "", false, &[BUFFERS], &[LOCKS]);
    check("fn f() { kit::start(|| ()) }", "", false, &[BUFFERS], &[LOCKS]);
}

#[test]
fn a_main_that_a_macro_makes_gets_the_buffer_too() {
    let app = "macro_rules! m { () => { fn main() { kit::outln!() } } } m!();";
    Case { textcores: &["kit"], ..case(app, "") }.check(&[BUFFERS], &[]);
}

#[test]
fn of_a_crate_that_the_judge_has_only_the_code_that_is_built_counts() {
    let quiet = r#"/* println!("") */ /** stdout() */ fn a() {} #[test] fn b() { println!() }
        #[cfg(feature = "off")] fn c() { stdin(); } #[cfg(test)] mod tests;
        //- tests.rs
        fn d() { println!() }"#;
    check("fn f() { base::a() }", quiet, true, &[BUFFERS], &[LOCKS]);
    check("fn f() { base::a() }", "fn a() { spawn(a); }", true, &[BUFFERS, LOCKS], &[]);

    let loud = "pub trait Show {} mod inner;\n//- inner.rs\nfn a() { io::stdin(); }";
    check("use base::{input, Chars}; fn f() {}", loud, true, &[BUFFERS], &[]);
    for items in ["use base::input; fn f() { input!() }", "use base::Show; fn f() { 1.show() }"] {
        check(items, loud, true, &["`stdin` within `base`, which is used at app.rs:2"], &[BUFFERS]);
    }
    let foreign = r#"extern "C" { pub fn _exit(); }"#;
    check("fn f() { base::_exit() }", foreign, true, &[WARNS], &[BUFFERS]);
}

#[test]
fn two_copies_of_textcore_do_not_buffer() {
    let app = "fn main() { kit::outln!(1); base::outln!(2); }";
    Case { textcores: &["kit", "base"], ..case(app, "") }.check(&[WARNS], &["_buffered"]);
}

#[test]
fn a_textcore_without_hooks_is_too_old() {
    let old =
        Case { kit_package: "textcore", ..case("fn main() { kit::run() }", "pub fn run() {}") };
    old.check(&["this textcore is too old"], &[]);
}
