//! What textcore may assume of a program, and the redirections that make it true.

use super::{Case, case};

const TEXTCORE: &str = "
mod standard {
    #[cfg(textcore_buffered)] pub fn start_buffering() {}
    #[cfg(not(textcore_one_thread))] pub fn lock() {}
    pub fn print_formatted() {}
    pub fn before_exit() {}
}
pub mod hidden { pub use crate::standard::{before_exit, print_formatted}; }
pub fn start() {
    #[cfg(textcore_buffered)] standard::start_buffering();
    #[cfg(not(textcore_one_thread))] standard::lock();
}";

#[track_caller]
fn check(code: &str, kept: &[&str], removed: &[&str]) {
    let app = format!("fn main() {{ kit::start(); {code} }}");
    Case { kit_package: "textcore", ..case(&app, TEXTCORE) }.check(kept, removed);
}

#[test]
fn a_plain_solver_gets_a_buffer_and_pays_for_nothing_else() {
    let unused = ["lock", "print_formatted", "before_exit", "macro_rules"];
    check("eprintln!(); let exit = 1; maze.exit(exit);", &["fn start_buffering"], &unused);
}

#[test]
fn println_and_exit_are_redirected() {
    check(
        "println!();",
        &["macro_rules! println", "fn print_formatted"],
        &["macro_rules! print {"],
    );
    for exit in
        ["std::process::exit(3)", "use std::process::exit; exit(3)", "use std::process::*; exit(3)"]
    {
        check(exit, &["exit(crate::kit::hidden::before_exit(3))", "fn start_buffering"], &[]);
    }
}

#[test]
fn what_cannot_be_redirected_turns_the_buffer_off() {
    for code in [
        "std::io::stdout();",
        "use std::io::*; stdin();",
        "std::println!();",
        "use std::println as say; say!();",
        "macro_rules! println { () => {} } println!();",
        "use std::process::exit as end; end(0);",
        "Some(0).map(std::process::exit);",
        "std::process::abort();",
        r#"std::fs::write("/dev/stdout", "");"#,
        r#"extern "C" { fn puts(); } puts();"#,
    ] {
        check(code, &[], &["start_buffering", "print_formatted", "before_exit"]);
    }
}

#[test]
fn a_thread_keeps_the_lock() {
    check("std::thread::spawn(main);", &["fn lock", "fn start_buffering"], &[]);
}
