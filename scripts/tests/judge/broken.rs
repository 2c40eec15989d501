//! A workspace that time has broken gets advice, and no edit. `installed.sh` tries the same with a
//! tool that cargo has installed.

use crate::project::{Project, assert_has};

#[test]
fn a_missing_member_is_named_with_its_line() {
    let project = Project::with_main("");
    project.write("kits/a/Cargo.toml", "[package]\nname = 'a'\n[lib]\npath = 'lib.rs'");
    for missing in ["old", "empty/*"] {
        let members = format!("members = [\n'app', 'kits/*',\n'{missing}' # Mine.\n,\n]");
        project.write("Cargo.toml", format!("[workspace]\n{members}"));
        let before = project.snapshot();
        for command in ["test", "run app", "bundle", "stress app", "new next"] {
            let finished = project.judge(command);
            assert_eq!(finished.stderr.matches("`members`").count(), 1, "{}", finished.stderr);
            finished.fails(&[&format!("Cargo.toml:4: {missing:?} has no Cargo.toml")]);
        }
        assert_eq!(project.snapshot(), before);
    }
}

#[test]
fn a_lost_textcore_is_named_with_an_entry_that_works() {
    let project = Project::with_main("textcore::outln!(1);");
    let path = project.path("home/git/checkouts/textcore-1234/abcdef0/crates/textcore");
    let start = project.read("app/Cargo.toml");
    project.write("app/Cargo.toml", format!("{start}textcore = {{ path = {path:?} }}\n"));
    let before = project.snapshot();
    let said = project.judge("run app").stderr;
    assert_has(&said, &["app/Cargo.toml:6: this textcore is gone"]);
    assert_eq!(project.snapshot(), before);

    project.write("app/Cargo.toml", start + said.rsplit('`').nth(1).unwrap());
    assert_eq!(project.judge("run app").succeeds(), "1\n");
}
