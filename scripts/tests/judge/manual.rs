//! The programs of the tutorial, on its samples.

use crate::project::{Project, assert_has, repository};

#[test]
fn the_tutorial_works() {
    let manual = std::fs::read_to_string(repository().join("docs/tutorial.md")).unwrap();
    let mut programs =
        manual.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let project = Project::empty();
    project.judge("new ranges").succeeds();
    project.write("ranges/src/main.rs", programs.next().unwrap());
    project.write("samples/ranges/1.in", "3\n5 -2 7\n2\n1 2\n2 3\n");
    project.write("samples/ranges/1.ans", "3\n5\n");
    assert_has(&project.judge("test ranges").succeeds(), &["1 passed"]);

    project.judge("stress ranges --init").succeeds();
    let generator = "ranges/examples/ranges-generator.rs";
    let template = project.read(generator);
    let (_, after_main) = template.split_once("\n}\n").unwrap();
    project.write(generator, programs.next().unwrap().to_string() + after_main);
    project.write("ranges/examples/ranges-reference.rs", programs.next().unwrap());
    project.judge("stress ranges").fails(&["failed on seed 3", "attempt to add with overflow"]);

    let lines = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    project.write("kit/Cargo.toml", "[package]\nname = 'kit'\nedition = '2024'\n");
    project.write("kit/src/lib.rs", "pub fn one() -> u8 { 1 }");
    project.write("Cargo.toml", project.read("Cargo.toml") + lines);
    project.judge("new next").succeeds();
    project.write("next/src/main.rs", "fn main() { print!(\"{}\", kit::one()) }");
    assert_eq!(project.judge("run next").succeeds(), "1");
}
