//! The warnings about textcore's output.

use crate::bundle::tests::{Case, case};

const TEXTCORE: &str = "
pub struct Output;
pub trait Printable {}
impl Output {
    pub fn println(&mut self, _: impl Printable) {}
    pub fn write_fmt(&mut self, _: u8) {}
    pub fn flush(&mut self) {}
}
impl std::io::Write for Output { fn write(&mut self, _: u8) {} }
pub struct Replace;
impl Replace { pub fn run(&self, _: u8, _: &mut Output) {} }
pub fn run(_: impl Fn(u8, &mut Output)) {}
";

const MIXED: &str = "come out in the wrong order";
const UNFLUSHED: &str = "`process::exit` loses";

#[track_caller]
fn check(app: &str, warned: &[&str]) {
    let others = [MIXED, UNFLUSHED].into_iter().filter(|it| !warned.concat().contains(it));
    let on_textcore = Case { kit_package: "textcore", ..case(app, TEXTCORE) };
    on_textcore.check(warned, &Vec::from_iter(others));
}

fn in_closure(body: &str) -> String {
    format!("fn main() {{ kit::run(|input, out| {{\n{body} }}) }}")
}

fn in_function(body: &str) -> String {
    format!("fn solve(_: u8, out: &mut kit::Output) {{\n{body} }} fn main() {{ kit::run(solve) }}")
}

#[test]
fn printing_in_both_ways_is_named_with_its_line() {
    for solver in [in_closure, in_function] {
        for own in ["out.println(1)", "writeln!(out)", "kit::Replace.run(input, out)"] {
            check(&solver(&format!("{own};\nprintln!();")), &["app.rs:3:1: `println!` and", MIXED]);
            check(&solver(&format!("{own}; eprintln!();")), &[]);
        }
        check(&solver("let mut s = String::new(); writeln!(s); print!(\"{s}\");"), &[]);
        check(&solver("let mut out = String::new(); writeln!(out); print!(\"{out}\");"), &[]);
        check(&solver("fn f<T: Add<Output = T>>(s: T) { writeln!(s) } println!();"), &[]);
        check(&solver("helper(out); println!();"), &[]);
    }
}

#[test]
fn an_exit_needs_a_flush() {
    let place = "app.rs:3:15: `process::exit` loses";
    check(&in_closure("out.println(1);\nstd::process::exit(0)"), &[place]);
    check(&in_closure("out.println(1); use std::process::exit as end; end(0)"), &[UNFLUSHED]);
    check(&in_closure("out.println(1); out.flush(); std::process::exit(0)"), &[]);
    check(&in_closure("println!(); std::process::exit(0)"), &[]);
    check(&in_closure("out.println(1); let exit = 3; out.println(exit)"), &[]);
}
