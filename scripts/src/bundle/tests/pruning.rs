//! What each rule of the pruner's argument keeps, and what it lets go.

use crate::bundle::prune::Pruning;
use crate::bundle::tests::{Case, case};

// 1. Code names the item.

#[test]
fn a_path_keeps_its_item_and_the_imports_on_the_way() {
    case(
        "fn main() { kit::f() }",
        "mod a { pub fn f() {} pub fn g() {} }
        pub use a::{f, g}; pub use b::*; mod b {}",
    )
    .check(&["fn f", "pub use a::f;"], &["fn g", "b::*", "mod b"]);
}

#[test]
fn a_lone_word_keeps_a_constant_but_no_module() {
    case(
        "fn main() { kit::f(1) }",
        "const N: u8 = 1; const M: u8 = 2; mod n {}
        pub fn f(n: u8) { match n { N => {} _ => {} } }",
    )
    .check(&["const N"], &["const M", "mod n"]);
}

#[test]
fn a_name_before_a_colon_is_a_type_only_in_a_where_clause() {
    let kit = "struct mint; struct word; const len: u8 = 1;
        pub fn f<T>(len: T) where mint: Z, for<'a> &'a word: Z {}";
    case("fn main() { kit::f() }", kit).check(&["struct mint", "struct word"], &["const len"]);
}

#[test]
fn a_format_string_names_things() {
    case(
        "fn main() { kit::f() }",
        r#"const N: u8 = 1; const W: usize = 2; const M: u8 = 3;
        pub fn f() { print!("{N:0W$} M") }"#,
    )
    .check(&["const N", "const W"], &["const M"]);
}

#[test]
fn the_solver_stays_whole_and_so_does_all_without_pruning() {
    case("fn unused() {} macro_rules! m { () => { fn main() {} fn spare() {} } } m!();", "")
        .check(&["fn unused", "fn spare"], &["mod kit"]);
    Case {
        pruning: Pruning::Off,
        ..case("fn main() { kit::f() }", "pub fn f() {} fn g() {} #[cfg(test)] fn h() {}")
    }
    .check(&["fn g"], &["fn h"]);
}

#[test]
fn a_main_that_a_library_makes_stays() {
    case(
        "kit::m!(); // fn main",
        "pub fn used() {} #[macro_export]
        macro_rules! m { () => { fn main() { $crate::used() } fn spare() {} } }",
    )
    .check(&["fn used"], &["fn spare"]);
}

// 2. Code names a member, and types pick one.

#[test]
fn a_call_keeps_the_methods_of_its_name_and_count() {
    case(
        "fn main() { kit::A.f(1); kit::B.g() }",
        "pub struct A; pub struct B; pub struct C;
        impl A { fn f(self, a: u8) {} fn h(self) {} }
        impl B { fn f(self, b: u8, c: u8) {} fn g() {} }
        impl C { fn f(self, d: u8) {} }",
    )
    .check(&["a: u8"], &["fn h", "b: u8", "fn g", "d: u8"]);
    case(
        "fn main() { kit::A.f(|a, b| a) }",
        "pub struct A; impl A { fn f(self, a: F) {} } impl A { fn f() {} }",
    )
    .check(&["a: F"], &["fn f()"]);
}

#[test]
fn a_parameter_under_a_cfg_may_be_missing() {
    let kit = "pub struct A; impl A { fn f(self, #[cfg(windows)] a: u8) {} }";
    case("fn main() { kit::A.f() }", kit).check(&["fn f"], &[]);
}

#[test]
fn a_method_may_follow_the_dot_that_ends_a_number() {
    let kit = "pub struct A; impl A { fn f(self) {} }";
    case("fn main() { let pair = (kit::A, 1); pair.0.\nf() }", kit).check(&["fn f"], &[]);
}

#[test]
fn a_path_keeps_the_members_of_its_type() {
    case(
        "fn main() { kit::Same::new(); kit::B; Vec::make() }",
        "pub struct A; pub struct B; pub type Same = A;
        impl A { fn new() { 1 } } impl B { fn new() { 2 } fn make() {} }",
    )
    .check(&["{ 1 }"], &["{ 2 }", "fn make"]);
    case(
        "fn main() { kit::A::Item::new(); kit::B; std::io::Error::make() }",
        "pub struct A; pub struct B; impl B { fn new() {} fn make() {} }",
    )
    .check(&["fn new"], &["fn make"]);
    case(
        "fn main() { kit::Any::new(); kit::B }",
        "pub type Any = <u8 as T>::O; pub struct B; impl B { fn new() {} }",
    )
    .check(&["fn new"], &[]);
    case(
        "fn main() { kit::T }",
        "pub struct T([u8; Self::K]); impl T { const K: usize = 1; const L: u8 = 2; }",
    )
    .check(&["const K"], &["const L"]);
    case(
        "fn main() { kit::f() }",
        "mod f64 {} mod m {} trait Z { fn zero(); fn one(); }
        pub fn f() { f64::zero(); m::one() }",
    )
    .check(&["fn zero"], &["fn one"]);
}

#[test]
fn a_cycle_of_aliases_ends() {
    case(
        "fn main() { kit::A::new(); kit::C }",
        "pub type A = B; type B = A; pub struct C; impl C { fn new() {} }",
    )
    .check(&["fn new"], &[]);
}

#[test]
fn a_member_stays_in_all_impls_of_its_trait_or_in_none() {
    case(
        "fn main() { use kit::T; 1.f() }",
        "pub trait T { type O; fn f(self) { 1 } fn g(self) { 2 } }
        impl T for u8 { type O = u8; fn f(self) { 3 } fn g(self) { 4 } }",
    )
    .check(&["{ 1 }", "{ 3 }", "type O;", "type O = u8"], &["fn g"]);
    case(
        "struct A; impl kit::T for A { fn f() {} } fn main() {}",
        "pub trait T { fn f(); fn g() {} }",
    )
    .check(&["fn f();"], &["fn g"]);
    case(
        "fn main() { kit::f() }",
        "pub fn f() {} #[cfg(unix)] trait T { fn a(); fn b() {} }
        impl T for u8 { fn a() {} }",
    )
    .check(&["fn a();"], &["fn b"]);
}

#[test]
fn a_trait_stays_in_scope_for_a_call_of_its_method() {
    case(
        "fn main() { kit::f() }",
        "mod a { pub trait F { fn f(self); } pub trait G { fn g(self); } }
        mod b { pub trait H { fn f(self); } } mod c { pub trait I { fn f(); } }
        use a::{F, G}; use b::*; use c::*; pub fn f() { 1.f() }",
    )
    .check(&["use a::F;", "use b::*"], &["G", "c::*"]);
    case(
        "fn main() { kit::f(); kit::quiet::g() }",
        "use std::{io::Write, mem}; use std::ops::*; enum E { V } use E::V;
        use other::Read; mod other { pub use std::io::Read; }
        pub fn f() { 1.f() } pub mod quiet { use std::fmt::Debug; pub fn g() {} }",
    )
    .check(&["Write", "ops::*", "use other::Read;"], &["mem", "E::V", "Debug"]);
    case(
        "fn main() { kit::f() }",
        "macro_rules! m { ($x:odd) => {} } mod a { pub trait T { m!(1); } }
        use a::T; pub fn f() { 1.f() }",
    )
    .check(&["use a::T"], &[]);
}

#[test]
fn formatting_calls_a_method_without_naming_it() {
    case(
        r#"fn main() { write!(kit::A, "") }"#,
        "pub struct A; impl A { fn write_fmt(self, a: F) {} }",
    )
    .check(&["fn write_fmt"], &[]);
    case(
        r#"use kit::say as tell; fn main() { tell!(kit::A, "") }"#,
        "pub use std::writeln as say; pub struct A; impl A { fn write_fmt(self, a: F) {} }",
    )
    .check(&["fn write_fmt"], &[]);
}

// 3. Code uses an impl without a word.

#[test]
fn an_impl_stays_with_its_trait_and_its_type() {
    case(
        "fn main() { kit::A }",
        "pub struct A; struct B; trait T {} impl T for A {} impl Drop for B {}
        fn hidden() { impl Drop for A { fn drop(&mut self) {} } }",
    )
    .check(&["impl Drop for A", "fn drop"], &["for B", "impl T"]);
}

#[test]
fn an_argument_may_be_inferred() {
    case(
        "fn main() { kit::Walk::default() }",
        "pub struct Walk<S>(S); struct Even; struct Odd;
        impl Default for Walk<Even> {} impl Add<Odd> for Walk<u8> {}",
    )
    .check(&["Walk<Even>", "Add<Odd>"], &[]);
}

#[test]
fn an_argument_must_be_named_where_std_has_rival_impls() {
    case(
        "fn main() { kit::A }",
        "pub struct A<T>(T); struct Dead; struct Even;
        impl From<Dead> for A<u8> {} impl Mul<Dead> for u8 {} impl From<u8> for A<Even> {}",
    )
    .check(&["A<Even>"], &["Dead"]);
}

#[test]
fn from_may_infer_all_but_the_outermost_type_of_its_argument() {
    let kit = "pub struct A; struct Edge; struct Node; struct Dead<T>(T);
        impl From<Vec<Edge>> for A {} impl From<&Node> for A {} impl From<Dead<u8>> for A {}";
    case("fn main() { kit::A }", kit).check(&["From<Vec<Edge>>", "From<&Node>"], &["Dead"]);
}

#[test]
fn a_projection_or_a_macro_hides_no_other_type_of_its_header() {
    let kit = "pub struct A; struct Dead; struct Op; macro_rules! m { ($t:ty) => { u8 } }
        impl Add<Dead> for Vec<<Op as P>::O> {} impl Sub<Dead> for m!(Op) {}
        impl Neg for Vec<<Op as P>::O<Op>> {} impl Not for m!(Op) {}";
    case("fn main() { kit::A }", kit).check(&["impl Neg", "impl Not"], &["Dead"]);
}

#[test]
fn an_alias_or_a_projection_may_drop_what_it_names() {
    case(
        "fn main() { kit::A }",
        "pub struct A; struct Dead; type Same<T> = <u8 as P>::O;
        impl Mul<Same<Dead>> for u8 {}",
    )
    .check(&["impl Mul"], &[]);
    case("fn main() { kit::A }", "pub struct A; struct Dead; impl Neg for <Dead as P>::O {}")
        .check(&["impl Neg"], &[]);
}

#[test]
fn a_type_under_a_cfg_may_be_that_of_std() {
    case(
        "fn main() { kit::f::<u8>() }",
        "pub fn f<T: N>() {} trait N {} #[cfg(unix)] struct String; impl N for String {}
        #[cfg(unix)] mod m { pub struct B; } impl N for m::B {}",
    )
    .check(&["for String"], &["m::B"]);
}

// 4. The item hides another.

#[test]
fn an_unused_name_stays_if_it_hides_a_live_trait() {
    case(
        "fn main() { kit::c::f(); use kit::a::{T, S} }",
        "pub mod a { pub trait T {} pub struct S; trait U {} pub fn g() {} }
        mod b { pub trait T {} pub struct S; pub trait U {} }
        pub mod c { use crate::b::{T, S, U}; use crate::a::*; pub fn f() { g() } }",
    )
    .check(&["b::T;"], &["U"]);
    case(
        "fn main() { kit::c::f(); use kit::a::T }",
        "pub mod a { pub trait T {} } mod b { pub trait T {} }
        pub mod c { use crate::b::T; use crate::a::*; pub fn f() {} }",
    )
    .check(&[], &["mod b"]);
}

// 5. The linker uses the item.

#[test]
fn what_the_linker_uses_stays() {
    case("fn main() { kit::f() }", "pub fn f() {} #[no_mangle] fn g() {} fn h() {}")
        .check(&["fn g"], &["fn h"]);
}

// Macros.

#[test]
fn text_in_a_macro_goes_if_it_is_dead_in_every_call() {
    case(
        "fn main() { kit::A::f() }",
        "macro_rules! m { ($n:ident) => { pub struct $n; impl $n { fn f() {} fn g() {} } } }
        m!(A); m!(B);",
    )
    .check(&["fn f", "m!(A)"], &["fn g", "m!(B)"]);
    case(
        "fn main() { kit::a(); kit::B }",
        "fn one() {} fn two() {}
        macro_rules! m { ($f:ident $t:ident $c:ident) => { pub fn $f() { $c() } pub struct $t; } }
        m!(a A one); m!(b B two);",
    )
    .check(&["fn two"], &[]);
    case(
        "fn main() { kit::B; kit::a() }",
        "fn one() {} fn two() {} fn late() { self::C; }
        macro_rules! m { ($f:ident $t:ident $c:ident) => { pub fn $f() { $c() } pub struct $t; } }
        m!(a A late); m!(b B one); m!(c C two);",
    )
    .check(&["fn two", "fn one"], &[]);
}

#[test]
fn a_repetition_goes_with_its_last_item_or_else_stays_whole() {
    case(
        "fn main() { kit::A }",
        "macro_rules! m { ($($n:ident)*) => { pub struct A; mod inner {} $(fn $n() {})* } } m!(f);",
    )
    .check(&["=> { pub struct A; }"], &[]);
    case(
        "fn main() { kit::f() }",
        "macro_rules! m { ($($n:ident)*) => { $(pub fn f() {} fn $n() { used() })* } }
        m!(g); fn used() {}",
    )
    .check(&["fn $n", "fn used"], &[]);
}

#[test]
fn a_call_that_cannot_be_expanded_keeps_all_that_it_may_name() {
    case(
        "fn main() { kit::f() }",
        "macro_rules! m { ($x:odd) => { inner!(); deep::g(); x.h() } }
        macro_rules! inner { () => { fn spare() {} } } inner!();
        mod deep { pub use super::far::*; } mod far { pub fn g() {} fn other() {} }
        struct A; impl A { fn h(self) {} } pub fn f() { A; m!(1) }",
    )
    .check(&["fn spare", "far::*", "fn g", "fn h"], &["fn other"]);
    case(
        "fn main() { kit::f() }",
        "pub fn f() {} macro_rules! m { ($x:odd) => {} } macro_rules! n { ($x:odd) => { impl } }
        m!(1); fn g() { m!(2) } fn h() { n!(3) }",
    )
    .check(&["m!(1)", "n!(3)"], &["m!(2)"]);
}

#[test]
fn a_call_of_std_stays_for_its_effect() {
    case(
        "fn main() { kit::f() }",
        r#"pub fn f() {} #[cfg(unix)] compile_error!("a"); thread_local! { static A: u8 = 1; }
        macro_rules! m { () => {} } m!(); include!("empty.rs");
        //- empty.rs
        "#,
    )
    .check(&["compile_error"], &["thread_local", "m!"]);
}

#[test]
fn an_import_of_an_exported_macro_stays() {
    case(
        "fn main() { kit::b::f() }",
        "#[macro_export] macro_rules! m { () => {} }
        pub mod b { use crate::m; pub fn f() { m!() } }",
    )
    .check(&["use crate::kit::m;"], &[]);
}

#[test]
fn only_the_arms_that_a_judge_may_pick_count() {
    case("fn main() { kit::f() }", r#"fn a() {} fn b() {} fn c() {} fn d() {}
        pub fn f() { cfg_select! { test => a(), unix => { b() } feature = "on" => c(), _ => d() } }"#).check(&["fn b", "fn c", "all() => c()"], &["fn a", "fn d"]);
}

// Refusals.

#[test]
fn a_proc_macro_is_refused_only_in_use() {
    case(
        "fn main() { kit::f() }",
        "use derive::{fast, make}; pub fn f() {} #[fast] fn g() {}
        //- derive.rs
        #[proc_macro_attribute] pub fn fast() {}
        #[proc_macro] pub fn make() {}",
    )
    .check(&[], &["derive"]);
    case(
        "fn main() { kit::f() }",
        "#[derive::fast] pub fn f() {}
        //- derive.rs
        #[proc_macro_attribute] pub fn fast() {}
        #[proc_macro] pub fn make() {}",
    )
    .is_refused("uses its `fast`");
    case(
        "fn main() { kit::f() }",
        "pub fn f() { derive::make!() }
        //- derive.rs
        #[proc_macro_attribute] pub fn fast() {}
        #[proc_macro] pub fn make() {}",
    )
    .is_refused("uses its `make`");
    case(
        "fn main() { kit::f() }",
        "#[derive::unseen] pub fn f() {}
        //- derive.rs
        #[proc_macro_attribute] pub fn fast() {}
        #[proc_macro] pub fn make() {}",
    )
    .is_refused("uses its `unseen`");
}

#[test]
fn a_native_library_is_refused_unless_judges_have_it() {
    case("fn main() { kit::f() }", r#"#[link(name = "gmp")] extern "C" { pub fn f(); }"#)
        .is_refused("library `gmp`");
    case("fn main() { kit::f() }", r#"#[link(name = "m")] extern "C" { pub fn f(); }"#)
        .check(&["fn f"], &[]);
    case(
        "fn main() { kit::f() }",
        r#"#[cfg(windows)] #[link(name = "gmp")] extern "C" { pub fn f(); }"#,
    )
    .check(&["fn f"], &[]);
}

#[test]
fn an_import_of_a_proc_macro_goes_even_if_a_variable_has_its_name() {
    let kit = "use derive::fast; pub fn f() { let fast = 1; drop(fast) }
        //- derive.rs
        #[proc_macro_attribute] pub fn fast() {}";
    case("fn main() { kit::f() }", kit).check(&["let fast"], &["derive", "proc_macro"]);
}

#[test]
fn a_lone_name_from_std_keeps_its_import() {
    case("fn main() { kit::f() }", "use std::mem::swap; pub fn f() { swap(&mut 1, &mut 2) }")
        .check(&["use std::mem::swap;"], &[]);
}

#[test]
fn a_module_that_goes_hides_nothing() {
    let kit = "pub mod traits { pub trait T { fn m(&self) {} } impl T for u8 {} }
        pub use traits::*;
        mod idle { use super::*; struct T; }";
    case("use kit::T; fn main() { 1u8.m() }", kit).check(&["trait T"], &["idle"]);
}

#[test]
fn a_glob_from_std_may_bring_any_trait() {
    let kit = "use std::io::prelude::*; pub fn f() { std::io::stdout().flush(); }";
    case("fn main() { kit::f() }", kit).check(&["use std::io::prelude::*;"], &[]);
}

#[test]
fn a_comma_within_a_closure_or_generics_parts_no_arguments() {
    let kit =
        "pub struct A; impl A { pub fn f(self, one: u8) {} pub fn g(self, a: u8, two: u8) {} }";
    for arguments in ["0, |a, b| a + b", "|a, b| a < b, 1,", "h::<u8, u8>(), a | b", "a < b, c > d"]
    {
        case(&format!("fn main() {{ kit::A.f({arguments}); kit::A.g({arguments}); }}"), kit)
            .check(&["two"], &["one"]);
    }
    case("fn main() { kit::A.f(#[cfg(x)] 1, 2) }", kit).check(&["one"], &[]);
}

#[test]
fn the_rules_of_a_macro_that_no_call_matches_go() {
    let kit = "#[macro_export] macro_rules! pick {
        (first) => { $crate::one() }; (second) => { $crate::two() }; ($other:tt) => { 3 }; }
        pub fn one() {} pub fn two() {}";
    case("fn main() { kit::pick!(second); }", kit)
        .check(&["(second)", "fn two"], &["first", "other"]);
}

#[test]
fn a_rule_stays_unless_a_glance_rules_it_out() {
    let kit = "#[macro_export] macro_rules! pick {
        (never $a:expr) => { 0 }; ($a:ty, early) => { 1 }; ($a:expr, $b:tt) => { 2 };
        ($($late:tt)*) => { 3 }; ($unreached:tt) => { 4 }; }";
    case("fn main() { kit::pick!(1 + 1, b); }", kit)
        .check(&["early", "$b", "$late"], &["never", "unreached"]);
}

#[test]
fn an_attribute_for_clippy_goes_from_a_call_too() {
    let kit = "macro_rules! keep { ($($item:tt)*) => { #[allow(clippy::a)] $($item)* } }
        keep! { #[allow(clippy::b)] pub fn f() {} }";
    case("fn main() { kit::f() }", kit).check(&["fn f"], &["clippy"]);
}

#[test]
fn a_macro_stays_whole_if_one_of_the_judges_may_call_it() {
    let kit = "macro_rules! inner { (a) => { one() }; ($other:tt) => { 2 }; }
        macro_rules! outer { ($x:tt) => { inner!($x) } }
        pub fn f() { outer!(b); base::apply!(outer) } fn one() {}
        //- base.rs
        #[macro_export] macro_rules! apply { ($m:ident) => { $m!(a) } }";
    Case { is_base_provided: true, ..case("fn main() { kit::f() }", kit) }
        .check(&["(a) =>", "fn one"], &[]);
}

#[test]
fn a_macro_that_another_call_brings_in_is_expanded() {
    let definition = "#[macro_export] macro_rules! late { () => { $crate::used() } }";
    let bringers = [
        format!("include!(\"late.rs\");\n//- late.rs\n{definition}"),
        format!("cfg_select! {{ _ => {{ {definition} }} }}"),
    ];
    for bringer in bringers {
        let kit = format!("pub fn used() {{}} pub fn idle() {{}} {bringer}");
        case("fn main() { kit::late!() }", &kit).check(&["fn used"], &["idle"]);
    }
}

#[test]
fn a_rule_that_another_macro_puts_together_is_expanded() {
    let kit = "macro_rules! make { ($left:tt) => {
            macro_rules! pick { $left => { idle() }; (b) => { used() }; }
        } }
        make!((a)); pub fn f() { pick!(b) } fn used() {} fn idle() {}";
    case("fn main() { kit::f() }", kit).check(&["fn used"], &["fn idle"]);
}
