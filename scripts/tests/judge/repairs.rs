//! What time does to a workspace. `installed.sh` tries the same with a tool that cargo has installed.

use crate::project::{Project, assert_has};
use std::fs;

#[test]
fn a_deleted_solver_is_dropped_from_the_members() {
    let project = Project::empty();
    project.judge("new a old older").succeeds();
    assert_eq!(project.read(".gitignore"), "/target\n");
    fs::remove_dir_all(project.path("old")).unwrap();
    fs::remove_dir_all(project.path("older")).unwrap();
    project.write("a/src/main.rs", "fn main() {}");
    let finished = project.judge("run a");
    assert_has(&finished.stderr, &["old is gone, so it was removed from `members` in Cargo.toml"]);
    finished.succeeds();
    assert_has(&project.read("Cargo.toml"), &["members = [\"a\"]\n"]);
}

#[test]
fn a_path_into_a_checkout_that_cargo_has_deleted_is_replaced_and_no_other() {
    let project = Project::new("//- a/src/main.rs\nfn main() {}\n//- b/src/main.rs\nfn main() {}");
    let depend_on = |path: &str| {
        for name in ["a", "b"] {
            let dependency = format!("textcore = {{ path = {:?} }} # Mine.", project.path(path));
            let package = format!("[package]\nname = '{name}'\nedition = '2021'");
            let manifest = format!("{package}\n[dependencies]\n{dependency}\n");
            project.write(&format!("{name}/Cargo.toml"), manifest);
        }
    };
    depend_on("unplugged/crates/textcore");
    let before = project.snapshot();
    project.judge("new c").fails(&["unplugged"]);
    assert_eq!(project.snapshot(), before);

    depend_on("home/git/checkouts/textcore-1234/abcdef0/crates/textcore");
    let finished = project.judge("new c");
    assert_has(&finished.stderr, &["2 manifests got a new source"]);
    finished.succeeds();
    assert_has(&project.read("b/Cargo.toml"), &["textcore\" } # Mine.\n"]);
    project.judge("run b").succeeds();
}
