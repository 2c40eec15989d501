//! The white space of a bundle.

use crate::bundle::tests::case;

#[test]
fn the_solver_loses_only_the_lines_of_what_is_removed() {
    let app = "#[cfg(test)]\nfn first() {}\n\n// Stays.\nfn main() {\n    #[cfg(test)]\n    a();\n    b(); \
               #[cfg(test)] c(); // Here.\n\n    #[cfg(test)]\n    d();\n\n    e();\n\n    #[cfg(test)]\n    f();\n}\n";
    let bundle = case(app, "").bundle().unwrap();
    assert_eq!(bundle, "// Stays.\nfn main() {\n    b(); // Here.\n\n    e();\n}\n");
}

#[test]
fn a_module_of_the_solver_is_indented_but_its_strings_are_not() {
    let kit = "//- a.rs\nfn f() {\n    \"x\ny\"\n}\n\nfn g() {}";
    let bundle = case("mod a;\n", kit).bundle().unwrap();
    assert_eq!(bundle, "mod a {\n    fn f() {\n        \"x\ny\"\n    }\n\n    fn g() {}\n}\n");
}

#[test]
fn a_library_gets_tabs_and_its_modules_stand_at_the_margin() {
    let kit = "pub mod a {
    /// Goes.
    pub fn f() {

        one() // Goes.
            .two(
                3,
            );


        four(
        )
    }
}";
    let bundle = case("fn main() { kit::a::f() }", kit).bundle().unwrap();
    let library =
        "pub mod a {\npub fn f() {\n\tone()\n\t\t.two(\n\t\t\t3,\n\t\t);\n\n\tfour()\n}\n}\n}\n";
    assert!(bundle.ends_with(&format!("pub mod kit {{\n{library}")), "{bundle:?}");
}
