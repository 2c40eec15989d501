//! What changes in the text that stays.

use crate::bundle::tests::{Case, case};

#[test]
fn a_path_from_the_root_moves_with_its_crate() {
    case(
        "fn main() { kit::f(); ::kit::f(); crate::main() }",
        "pub fn f() { crate::f(); ::base::g(); return::base::g(); <A>::base; ::std::mem::drop(1) }
        //- base.rs
        pub fn g() {} #[macro_export] macro_rules! m { () => {} }",
    )
    .check(
        &[
            "kit::f(); crate::kit::f(); crate::main()",
            "{ crate::kit::f(); crate::base::g();",
            "<A>::base; ::std",
        ],
        &["returncrate_"],
    );
    case("fn main() { kit::f() }", "extern crate self as me; pub fn f() { ::me::f() }")
        .check(&["{ crate::kit::f() }"], &[]);
}

#[test]
fn a_module_imports_the_crates_that_it_names() {
    case(
        "mod m { fn f() { kit::f() } } fn main() { kit::f() }",
        "pub fn f() { base::g() }
        //- base.rs
        pub fn g() {} #[macro_export] macro_rules! m { () => {} }",
    )
    .check(&["mod m { use crate::kit;", "use crate::base;"], &["use crate::kit; mod m"]);
}

#[test]
fn an_import_of_a_crate_is_redirected() {
    case(
        "extern crate kit; extern crate base as b; use kit::f; fn main() {}",
        "use ::base::g; use base as other; pub fn f() { g(); other::g() }
        //- base.rs
        pub fn g() {} #[macro_export] macro_rules! m { () => {} }",
    )
    .check(
        &["use crate::base as b; use kit::f;", "use crate::base::g;", "use crate::base as other;"],
        &["extern crate"],
    );
    case("use kit; use ::kit::f; use kit as k; fn main() {}", "pub fn f() {}")
        .check(&["use crate::kit_ as kit; use crate::kit_::f; use kit as k;"], &[]);
}

#[test]
fn a_library_whose_name_is_taken_gets_an_underscore() {
    case("mod kit {} mod m { use ::kit; fn f() { kit::f() } } fn main() {}", "pub fn f() {}")
        .check(&["pub mod kit_", "use crate::kit_ as kit;"], &[]);
    case("fn kit() {} fn main() { kit::f() }", "pub fn f() {}").check(&["pub mod kit_"], &[]);
}

#[test]
fn imports_start_where_their_edition_has_them() {
    Case { editions: [2015; 2], ..case("extern crate kit; mod a { use b::g; } mod b { fn g() {} } fn main() { kit::a::f() }", "pub mod a { use b::g; use std::mem; pub fn f() { g(); mem::drop(::b::g) } } mod b { pub fn g() {} }") }.check(&["mod a { use b::g; }", "use crate::kit::b::g; use std::mem;", "drop(crate::kit::b::g)"], &[]);
    Case {
        editions: [2015, 2021],
        ..case("mod a { use b::g; } mod b { fn g() {} } fn main() {}", "")
    }
    .check(&["use crate::b::g"], &[]);
    Case { editions: [2021, 2015], ..case("use a::f; mod a { pub use b::f; mod b { pub fn f() { core::mem::drop(1) } } } fn main() {}", "") }.check(&["use a::f; mod a { pub use self::b::f;", "extern crate core;"], &[]);
}

#[test]
fn only_the_root_can_declare_the_crates_of_std() {
    case(
        "fn main() { kit::f() }",
        "extern crate alloc; extern crate std as s; extern crate core;
        pub fn f() { alloc::f(); s::f(); core::f(); std::f() }",
    )
    .check(
        &["} extern crate alloc; pub extern crate std as s;"],
        &["s; extern crate core; extern", "extern crate std;"],
    );
}

#[test]
fn a_restriction_narrows_only_if_another_crate_has_the_name() {
    case(
        "fn main() { kit::f(); a.shared(); pub(crate) fn shared() {} }",
        "pub(crate) fn shared() {} pub(crate) fn own() {} pub(crate) trait T {}
        pub fn f(_: dyn T) { shared(); own() }",
    )
    .check(
        &[
            "pub(in crate::kit) fn shared",
            "pub(crate) fn own",
            "pub(in crate::kit) trait",
            "pub(crate) fn shared",
        ],
        &[],
    );
}

#[test]
fn an_exported_macro_takes_its_crates_name() {
    case("#[macro_use] extern crate kit; fn main() { m!() }", r#"pub fn f() {} #[macro_export(local_inner_macros)] macro_rules! m { () => { $crate::f(); n!() } }
        #[macro_export] macro_rules! n { () => { print!("") } }"#).check(&["use crate::kit_m as m;", "#[macro_export] macro_rules! kit_m", "$crate::kit::f(); $crate::kit::n!()", "pub use crate::kit_n as n;", "{ print!"], &["macro_use"]);
    case(
        "fn main() { kit::a::f(); kit::g() }",
        "#[macro_export] macro_rules! m { () => {} } pub fn g() { m!() }
        pub mod a { pub fn f() { m!() } }",
    )
    .check(
        &["pub mod a { use crate::kit_m as m;", "g() { m!() }"],
        &["; use crate::kit_m as m; #"],
    );
    case(
        "fn main() { kit::f() }",
        "macro_rules! m { () => { 1 } } fn g() { m!() }
        #[macro_export] macro_rules! m { () => { 2 } } pub fn f() { g(); m!() }",
    )
    .check(&["g() { m!() }", "g(); crate::kit_m!()"], &[]);
    case(
        "fn main() { kit::a::f() }",
        "pub mod a { fn g() { vec![] }
        #[macro_export] macro_rules! vec { () => {} } pub fn f() { g(); vec![] } }",
    )
    .check(&["g() { vec![] }", "crate::kit_vec![]"], &[]);
    case("fn main() { kit::n!() }", "#[macro_export] macro_rules! m { () => {} } pub use m as n;")
        .check(&["pub use m as n;"], &[]);
    case("fn main() { kit::Yes!() }", "macro_rules! make { ($n:ident) => { #[macro_export] macro_rules! $n { () => {} } } } make!(Yes);").check(&["make!(Yes); pub use Yes as Yes;"], &["kit_Yes"]);
}

#[test]
fn libraries_come_first_if_they_would_get_a_macro_of_the_program() {
    case("macro_rules! vec { () => {} } fn main() { kit::f() }", "pub fn f() { vec![] }")
        .check(&["vec![] } } macro_rules! vec"], &[]);
    case(
        "macro_rules! m { () => {} } fn main() { m!(); vec![]; kit::f() }",
        "pub fn f() { vec![] }",
    )
    .check(&["kit::f() } #[allow(unused)] pub mod kit"], &[]);
}

#[test]
fn the_name_of_a_crate_stays_a_name_for_a_macro() {
    case(
        "fn main() { kit::g() }",
        "macro_rules! all { ($n:ident) => { pub use $n::*; } } all!(base);
        //- base.rs
        pub fn g() {} #[macro_export] macro_rules! m { () => {} }",
    )
    .check(
        &[
            "all!(base)",
            "use self::extern_crates::$n::*",
            "mod extern_crates { pub use crate::base as base; }",
        ],
        &[],
    );
    case(
        "fn main() { kit::g(); kit::h() }",
        "macro_rules! all { ($n:ident) => { pub use $n::*; } } all!(base); all!(own);
        mod own { pub fn h() {} }
        //- base.rs
        pub fn g() {} #[macro_export] macro_rules! m { () => {} }",
    )
    .is_refused("differs between its calls");
    case(
        "fn main() { kit::drop() }",
        "macro_rules! all { ($n:ident) => { pub use $n::mem::drop; } } all!(std);",
    )
    .check(&["use $n::mem"], &[]);
}

#[test]
fn a_list_of_imports_loses_its_dead_names() {
    case(
        "fn main() { kit::f() }",
        "use std::{a, b, c, d, e}; use std::io::{self, x}; use std::{p, q};
        pub fn f() { b; d; io::f(); p; q }",
    )
    .check(&["use std::{b, d};", "use std::io::{self};", "{p, q}"], &[]);
}

#[test]
fn cfgs_are_settled_as_far_as_they_are_known() {
    case("fn main() { kit::f() }", r#"#[cfg(feature = "on")] #[cfg_attr(unix, inline)] #[cfg_attr(not(test), cold)]
        pub fn f() { cfg!(all(unix, feature = "on")); cfg!(test); #[cfg(test)] { gone() } *a = 1; }"#).check(&["{ #[cfg_attr(unix, inline)] #[cold] pub fn f() { cfg!(unix); false; *a = 1; }"], &[]);
    case("fn main() { kit::f() }", "pub fn f<#[cfg(test)] T>() {}")
        .check(&["<#[cfg(any())] T>"], &[]);
    case("fn main() { kit::f() }", r#"macro_rules! m { () => { cfg!(any(feature = "on", feature = "off")) } } pub fn f() { m!() }"#).check(&[r#"any(all(), feature = "off")"#], &[]);
}

#[test]
fn macros_of_std_get_their_values() {
    case(
        "fn main() { kit::f() }",
        r#"pub fn f() { line!(); module_path!(); option_env!("CARGO_PKG_NAME"); env!("UNSET");
        include_str!("a.txt"); include_bytes!("a.txt"); include!("b.rs") }
        //- b.rs
        1 + 2//- a.txt
        ""#,
    )
    .check(
        &[
            r#"1u32; concat!("kit"); Some("kit"); compile_error!("the judge will not set `UNSET`"#,
            r#"concat!("\""); b"\""; (1 + 2)"#,
        ],
        &[],
    );
}

#[test]
fn attributes_that_are_idle_go_from_libraries() {
    case(
        "/// Stays.
#[deny(unsafe_code)] fn main() { kit::f() }",
        r#"#![no_std] #![recursion_limit = "9"] /// Goes.
        #[allow(unused_mut, reason = "a")] #[cfg_attr(unix, allow(dead_code))] #[forbid(a)]
        #[cfg_attr(unix, deny(b))] #[cfg_attr(all(), doc(hidden))]
        pub fn f() { print!(#[doc(hidden)] 1); a[doc] }"#,
    )
    .check(
        &[
            r#"#![recursion_limit = "9"] /// Stays. #[warn(unsafe_code)]"#,
            "{ #[warn(a)] #[cfg_attr(unix, warn(b))] pub fn f",
            "(#[doc(hidden)] 1); a[doc]",
        ],
        &["no_std", "Goes"],
    );
    case("fn main() { kit::f() }", r#"macro_rules! m { ($d:expr) => { #[doc = $d] #[cfg_attr(unix, deny(b))] pub fn f() {} } } m!("");
        mod a { #![doc(hidden)] #![deny(c)] #[no_mangle] fn g() {} }"#).check(&["#[doc = $d] #[cfg_attr(unix, warn(b))]", "mod a { #![warn(c)]"], &[]);
}

#[test]
fn files_take_the_places_of_their_declarations() {
    case(
        "kit::a::f()",
        "macro_rules! m { () => { pub mod a; } } #[cfg(unix)] m!(); #[cfg(windows)] m!();
        //- a.rs
        pub fn f() {}",
    )
    .check(&["#[cfg(unix)] m!(); #[cfg(unix)] pub mod a {", "#[cfg(windows)] pub mod a {"], &[]);
    case("fn main() { kit::a::f(); kit::g() }", r#"#[cfg_attr(unix, path = "b.rs")] #[macro_use] pub mod a; #[cfg(unix)] include!("c.rs");
        //- a.rs
        pub fn f() { 1 }
        //- b.rs
        pub fn f() { 2 }
        //- c.rs
        pub fn g() {} fn h() {}"#).check(&["#[cfg(unix)] pub mod a { pub fn f() { 2 } } #[cfg(all(not(any(unix))))] #[macro_use] pub mod a { pub fn f() { 1 } }", "} #[cfg(all(unix))] pub fn g() {} }"], &[]);
    case(
        "fn main() { kit::g() }",
        r#"include!("c.rs");
        //- c.rs
        pub fn g() {}"#,
    )
    .check(&["{ pub fn g() {} }"], &[]);
    case("#[cfg(windows)] mod a; fn main() {}", "")
        .check(&[r#"compile_error!("no single file for module `a`")"#], &[]);
    case(
        "fn main() { kit::a::f() }",
        "macro_rules! m { () => { pub mod a; } } m!();
        //- a.rs
        pub fn f() {} macro_rules! n { ($x:tt) => {} }",
    )
    .check(&["=> { } } m!(); pub mod a { pub fn f() {} }"], &[]);
    case(
        "fn main() { kit::a::f() }",
        "macro_rules! m { ($($t:tt)*) => { $($t)* } } m!(pub mod a;);
        //- a.rs
        pub fn f() { n!(1) } macro_rules! n { ($x:tt) => {} }",
    )
    .check(&["m!(pub mod a {"], &[]);
    case(
        "fn main() { kit::a::f(); kit::b::f() }",
        "macro_rules! m { ($n:ident) => { pub mod $n; } } m!(a); m!(b);
        //- a.rs
        pub fn f() {}
        //- b.rs
        pub fn f() {}",
    )
    .is_refused("a module file");
}

#[test]
fn an_older_macro_keeps_the_meaning_of_its_fragments() {
    Case {
        editions: [2018, 2021],
        ..case(
            "fn main() { kit::f() }",
            "macro_rules! m { ($p:pat | $q:pat) => {} } pub fn f() { m!(1 | 2) }",
        )
    }
    .check(&["$p:pat_param | $q:pat)"], &[]);
    Case {
        editions: [2018; 2],
        ..case(
            "fn main() { kit::f() }",
            "macro_rules! m { ($p:pat | $q:pat) => {} } pub fn f() { m!(1 | 2) }",
        )
    }
    .check(&[], &["pat_param"]);
    case("fn main() { kit::f() }", "macro_rules! m { ($p:pat) => {} } pub fn f() { m!(1 | 2) }")
        .check(&[], &["pat_param"]);
}

#[test]
fn an_edit_that_a_macro_may_notice_gets_a_warning() {
    case(
        "fn main() { kit::f() }",
        "macro_rules! m { ($r:tt) => { $r::N }; ($($more:tt)*) => { 2 } } const N: u8 = 1;
        pub fn f() { m!(crate) }",
    )
    .check(&["kit.rs:2:22: the bundle must rewrite"], &[]);
    case(
        "fn main() { kit::outer!() }",
        "#[macro_export] macro_rules! m { ($r:tt) => { 1 }; ($($more:tt)*) => { 2 } }
        #[macro_export] macro_rules! outer { () => { $crate::m!($crate) } }",
    )
    .check(&["kit.rs:2:"], &[]);
    case(
        "fn main() { kit::f() }",
        "macro_rules! m { ($e:expr) => { stringify!($e); $e } } pub fn f() { m!(line!()) }",
    )
    .check(&["kit.rs:1:33"], &[]);
    case(
        "fn main() { kit::f() }",
        "macro_rules! m { ($($e:expr),*) => { ($($e),*) } }
        pub fn f() { m!(crate::f, line!(), [crate::f]); stringify!(crate) }",
    )
    .check(&[], &["must rewrite"]);
}

#[test]
fn what_cannot_be_expanded_and_depends_on_its_crate_gets_a_warning() {
    case(
        "fn main() { kit::f() }",
        "macro_rules! m { ($x:odd) => { crate::N } } pub fn f() { m!(1) }",
    )
    .check(&["kit.rs:1:58: this call cannot be expanded, so its `crate`"], &[]);
    case(
        "fn main() { kit::f() }",
        "macro_rules! m { ($x:odd) => { $crate::N } } pub fn f() { m!(1) }",
    )
    .check(&[], &["cannot be expanded"]);
    case(
        "fn main() { kit::f() }",
        r#"macro_rules! m { ($n:ident) => { $n!("A") } } pub fn f() { m!(env) }"#,
    )
    .check(&["this `env!` is put together by a macro"], &[]);
}

#[test]
fn a_path_from_the_top_keeps_apart_from_what_stands_before_it() {
    let kit = "pub fn f() { let _a: &'_::base::N = &::base::N; let _b = &mut::base::N; }
        //- base.rs
        pub struct N;";
    let bundle = case("fn main() { kit::f() }", kit).bundle().unwrap();
    for text in ["&'_ crate::base::N", "= &crate::base::N", "&mut crate::base::N"] {
        assert!(bundle.contains(text), "no {text:?} in\n{bundle}");
    }
}

#[test]
fn a_path_that_continues_a_type_or_names_std_stays() {
    case(
        "fn main() { kit::f() }",
        "pub struct S; impl S { fn base() {} } mod std {}
        pub fn f() { <S>::base(); ::std::mem::drop(base::N) }
        //- base.rs
        pub struct N;",
    )
    .check(&["<S>::base()", "; ::std::mem::drop"], &["::std::crate", "kit::std"]);
}

#[test]
fn an_added_import_has_the_cfg_of_what_it_imports() {
    case(
        "#[macro_use] extern crate kit; mod inner { pub fn f() { m!() } } fn main() { inner::f() }",
        "#[cfg(unix)] #[macro_export] macro_rules! m { () => {} }",
    )
    .check(&["#[cfg(unix)] use crate::"], &["all(", "any("]);
}

#[test]
fn a_list_of_imports_that_all_stay_is_left_as_it_was() {
    case("fn main() { kit::f() }", "mod a { pub fn g() {} } use a::{g}; pub fn f() { g() }")
        .check(&["use a::{g};"], &[]);
}

#[test]
fn a_repetition_stays_while_anything_in_it_does() {
    let kit = "macro_rules! m {
            ($($t:ident)*) => { $(pub struct $t;)* $(impl $t { pub fn idle() {} })* }
        }
        m!(A B);";
    case("fn main() { kit::A; }", kit).check(&["$(pub struct $t;)*"], &["idle"]);
}

#[test]
fn a_negated_array_is_no_attribute() {
    case("fn main() { kit::f(); }", "pub fn f() -> bool { let doc = true; ![doc][0] }")
        .check(&["![doc][0]"], &[]);
}

#[test]
fn libraries_come_first_only_if_a_macro_of_the_program_would_reach_them() {
    case(
        "macro_rules! m { () => {} } fn main() { m!(); kit::f() }",
        "pub fn f() { main() } fn main() {}",
    )
    .check(&["kit::f() } #[allow(unused)] pub mod kit"], &[]);
}

#[test]
fn a_declaration_may_come_from_both_a_macro_and_its_call() {
    let kit = "macro_rules! m { ($v:vis) => { $v mod a; } } m!(pub);
        //- a.rs
        pub fn f() {}";
    case("fn main() { kit::a::f() }", kit).check(&["$v mod a { pub fn f() {} }"], &[]);
    let app =
        "macro_rules! m { ($n:ident) => { extern crate $n; } } m!(kit); fn main() { kit::f() }";
    case(app, "pub fn f() {}")
        .check(&["use self::extern_crates::$n;", "pub use crate::kit_ as kit;"], &[]);
}

#[test]
fn an_older_bundle_imports_the_newer_prelude() {
    let in_2015 = |kit| Case { editions: [2021, 2015], ..case("fn main() { kit::f() }", kit) };
    in_2015("pub fn f<T: TryFrom<u8>>() { a.try_into(); Vec::from_iter(a) }")
        .check(&["convert::TryFrom;", "convert::TryInto as _;", "iter::FromIterator as _;"], &[]);
    in_2015("use std::convert::TryInto; pub fn f<T: TryInto<u8>>() { a.try_into() }")
        .check(&[], &["TryInto; use", "as _", "TryFrom"]);
    in_2015("pub trait TryFrom {} pub fn f<T: TryFrom>() { u8::try_from(1) }")
        .check(&["convert::TryFrom as _;"], &[]);
    case("fn main() { a.try_into() }", "").check(&[], &["use std"]);
}

#[test]
fn in_2015_an_import_gets_past_the_names_of_a_block() {
    let in_2015 = |kit| Case { editions: [2021, 2015], ..case("fn main() { kit::f() }", kit) };
    in_2015("pub fn f() { use std::cmp; use cmp::Ordering; use Ordering::Less; Less }")
        .check(&["use std::cmp::Ordering; use std::cmp::Ordering::Less;"], &[]);
    in_2015("pub struct N; pub fn f() { enum E { A(crate::N) } use E::*; A }").check(
        &[
            "use super::*; pub(super) enum E { A(crate::kit::N) } }",
            "use self::e_1::E; use self::e_1::E::*;",
        ],
        &[],
    );
    in_2015("pub fn f() { enum E { A(super::N) } use E::*; A }").check(&[], &["e_1"]);
    // Outside the block, `N` would be another type.
    in_2015("pub struct N; pub fn f() { struct N; enum E { A(N) } use E::*; A }")
        .check(&[], &["e_1"]);
}
