//! The programs of the tutorial, on its samples.

use crate::project::{Project, assert_has, repository};

#[test]
fn the_tutorial_works() {
    let manual = std::fs::read_to_string(repository().join("docs/tutorial.md")).unwrap();
    let mut programs =
        manual.split("```rust\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let project = Project::empty();
    project.judge("new sums").succeeds();
    for path in ["main.rs", "bin/random.rs", "bin/slow.rs"] {
        project.write(&format!("sums/src/{path}"), programs.next().unwrap());
    }
    project.write("samples/sums/1.in", "3\n5 -2 7\n2\n1 2\n2 3\n");
    project.write("samples/sums/1.ans", "3\n5\n");
    assert_has(&project.judge("test sums").succeeds(), &["1 passed"]);
    project
        .judge("stress sums --generator random --reference slow")
        .fails(&["WA", "attempt to add with overflow"]);
}
