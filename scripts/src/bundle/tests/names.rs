//! What a name means, as far as that shows in what stays.

use crate::bundle::tests::{Case, case};

#[test]
fn a_glob_brings_only_what_its_module_can_see() {
    let kit = "mod a { fn g() { 1 } } mod b { pub(crate) fn g() { 2 } }
        use a::*; use b::*; pub fn f() { g() }";
    case("fn main() { kit::f() }", kit).check(&["{ 2 }"], &["{ 1 }"]);
    case("use kit::*; fn main() { g() }", "pub(crate) fn g() {}").check(&[], &["fn g"]);
}

#[test]
fn a_nearer_name_hides_others_unless_a_cfg_may_turn_it_off() {
    let kit = |cfg| {
        format!("mod a {{ pub fn g() {{ 1 }} }} use a::*; {cfg} fn g() {{}} pub fn f() {{ g() }}")
    };
    case("fn main() { kit::f() }", &kit("")).check(&[], &["{ 1 }"]);
    case("fn main() { kit::f() }", &kit("#[cfg(unix)]")).check(&["{ 1 }"], &[]);
    let kit = "mod a { pub fn g() { 1 } } use a::*; cfg_select! { unix => { fn g() {} } _ => {} }
        pub fn f() { g() }";
    case("fn main() { kit::f() }", kit).check(&["{ 1 }"], &[]);
}

#[test]
fn self_in_a_list_imports_no_function() {
    let kit = "pub mod a { pub fn g() {} } pub fn a() { 1 }";
    case("use kit::a::{self}; fn main() { a::g() }", kit).check(&["fn g"], &["{ 1 }"]);
}

#[test]
fn an_import_finds_a_macro_by_the_order_of_the_text() {
    let kit = "fn g() {} macro_rules! m { () => { crate::g() } } pub(crate) use m as n;
        pub fn f() { self::n!() }";
    case("fn main() { kit::f() }", kit).check(&["macro_rules! m", "fn g"], &[]);
}

#[test]
fn a_member_that_a_macro_makes_belongs_to_its_impl() {
    let kit = "macro_rules! m { () => { fn drop(&mut self) {} } } pub struct A; impl Drop for A { m!(); }";
    case("fn main() { kit::A }", kit).check(&["fn drop", "m!()"], &[]);
}

#[test]
fn generic_arguments_name_types_and_do_not_hide_a_call() {
    let kit =
        "pub struct A; struct B; struct C; impl A { fn g<T>(self, x: u8) {} fn g<T>(self) { 1 } }
        pub fn f() { A.g::<B>(1); Vec::<C>::new() }";
    case("fn main() { kit::f() }", kit).check(&["x: u8", "struct B", "struct C"], &["{ 1 }"]);
}

#[test]
fn code_knows_its_module_and_its_file() {
    let kit = r#"pub mod a { pub fn f() { module_path!(); include!("in/b.rs") } }
        //- in/b.rs
        include_str!("c.txt")//- in/c.txt
        c"#;
    case("fn main() { kit::a::f() }", kit).check(&[r#"concat!("kit::a"); (concat!("c"))"#], &[]);
}

#[test]
fn a_proc_macro_is_known_through_a_glob() {
    let derive = "//- derive.rs\n#[proc_macro_derive(Make)] pub fn make() {}";
    case("use derive::*; #[derive(Make)] struct A;", derive).is_refused("uses its `Make`");
}

#[test]
fn a_glob_of_a_module_that_may_hold_anything_may_bring_a_trait() {
    let kit = "macro_rules! m { ($x:odd) => {} } mod a { m!(1); } use a::*; pub fn f() { 1.g() }";
    case("fn main() { kit::f() }", kit).check(&["use a::*"], &[]);
}

#[test]
fn a_provided_macro_keeps_what_its_words_may_name() {
    let kit = "#[macro_use] extern crate base; pub struct A;
        impl A { fn given(self) {} fn implied(self) {} fn idle(self) {} } pub fn f() { outer!(A, given) }
        //- base.rs
        macro_rules! outer { ($a:expr, $m:ident) => { $a.$m(); inner!($a); other } }
        macro_rules! inner { ($a:expr) => { $a.implied() } }
        macro_rules! other { () => { idle } }";
    Case { is_base_provided: true, ..case("fn main() { kit::f() }", kit) }.check(
        &["fn given", "fn implied", "#[macro_use] extern crate base as _;"],
        &["fn idle", "mod base"],
    );
    Case { is_base_provided: true, ..case("#[macro_use] extern crate base; fn main() {}", kit) }
        .check(&["#[macro_use] extern crate base;"], &["as _"]);
}

#[test]
fn a_glob_of_an_enum_stays_only_for_its_variants() {
    let kit = "enum A { X } enum B { Y } use A::*; use B::*; pub fn f() { X }";
    case("fn main() { kit::f() }", kit).check(&["use A::*"], &["B"]);
}

#[test]
fn a_path_goes_on_after_its_generic_arguments() {
    let kit = "pub struct A<T>(T); struct B; impl<T> A<T> { fn new() {} } impl B { fn new() { 1 } }
        pub fn f() { A::<B>::new() }";
    case("fn main() { kit::f() }", kit).check(&["fn new() {}", "struct B"], &["{ 1 }"]);
}

#[test]
fn an_item_is_known_behind_its_visibility_and_qualifiers() {
    let kit = r#"pub fn f() {} pub(in crate) fn a() {} const unsafe extern "C" fn b() {}"#;
    case("fn main() { kit::f() }", kit).check(&["{ pub fn f() {} }"], &[]);
}

#[test]
fn a_last_comma_is_no_parameter() {
    let kit = "pub struct A; impl A { fn f(self, a: u8,) {} }";
    case("fn main() { kit::A.f(1) }", kit).check(&["fn f"], &[]);
}
