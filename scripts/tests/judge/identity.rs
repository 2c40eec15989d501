//! Packages of one name and version, from different places.

use crate::project::{Finished, JUDGE, Project, assert_has, run};

/// The solvers `one` and `two` each depend on one of the `entries`, and `both` on both. They print
/// the `PLACE` of each.
fn on_namesakes(entries: [String; 2]) -> Project {
    let [first, second] = entries.map(|entry| format!("{{ package = 'kit', {entry} }}"));
    let solver = |name: &str, dependencies: String, values: &str| {
        format!(
            "//- {name}/Cargo.toml\n[dependencies]\n{dependencies}
            //- {name}/src/main.rs\nfn main() {{ print!(\"{{}}\", [{values}].join(\" \")) }}\n"
        )
    };
    let project = Project::new(
        &(solver("one", format!("a = {first}"), "a::PLACE")
            + &solver("two", format!("a = {second}"), "a::PLACE")
            + &solver("both", format!("a = {first}\nb = {second}"), "a::PLACE, b::PLACE")),
    );
    for (name, answer) in [("one", "first"), ("two", "second"), ("both", "first second")] {
        project.write(&format!("samples/{name}/1.in"), "");
        project.write(&format!("samples/{name}/1.ans"), answer);
    }
    project
}

fn source(place: &str) -> String {
    format!("pub const PLACE: &str = {place:?};")
}

fn test_all(project: &Project) -> Finished {
    let mut judge = project.command(JUDGE);
    judge.env("CARGO_HOME", project.path("home")).env_remove("CARGO_NET_OFFLINE");
    run(judge.arg("test"))
}

#[track_caller]
fn assert_each_gets_its_own(project: &Project) {
    let report = test_all(project).succeeds();
    assert_has(&report, &["one: 1 passed", "two: 1 passed", "both: 1 passed"]);
}

#[test]
fn two_revisions_or_branches_are_two_packages() {
    let library = Project::with_git(&format!("//- kit/src/lib.rs\n{}", source("first")));
    let git = |arguments: &str| run(library.command("git").args(arguments.split(' '))).succeeds();
    git("branch topic/old");
    library.write("kit/src/lib.rs", source("second"));
    git("-c user.name=test -c user.email= commit --no-gpg-sign -am.");
    git("branch topic/new");
    let branches = ["topic/old", "topic/new"];
    let entry = |key, value: &str| format!("git = '{}', {key} = '{value}'", library.url());
    assert_each_gets_its_own(&on_namesakes(branches.map(|branch| entry("branch", branch))));
    let commits = branches.map(|branch| git(&format!("rev-parse {branch}")));
    assert_each_gets_its_own(&on_namesakes(commits.map(|commit| entry("rev", commit.trim()))));
}

#[test]
fn two_registries_are_two_packages() {
    let project =
        on_namesakes(["first", "second"].map(|it| format!("version = '1', registry = '{it}'")));
    let mut config = String::new();
    for place in ["first", "second"] {
        project.publish("kit", "1.0.0", "", &source(place));
        std::fs::rename(project.path("vendor"), project.path(place)).unwrap();
        let index = format!("'sparse+https://{place}.invalid/'");
        config += &format!(
            "registries.{place}.index = {index}\nsource.{place}-copy.directory = '{place}'
            source.{place} = {{ registry = {index}, replace-with = '{place}-copy' }}\n"
        );
    }
    project.write(".cargo/config.toml", config);
    // Cargo's tree names a registry only by its alias, so one program with both is refused.
    test_all(&project).fails(&[
        "one: 1 passed",
        "two: 1 passed",
        "both: cannot tell which package",
    ]);
}

/// One lock file cannot hold two paths of one version, so the two differ only in its metadata.
#[test]
fn two_paths_are_two_packages() {
    let libraries = Project::empty();
    let entries = ["first", "second"].map(|place| {
        let manifest = format!("[package]\nname = 'kit'\nversion = '1.0.0+{place}'\n");
        libraries.write(&format!("{place}/Cargo.toml"), manifest);
        libraries.write(&format!("{place}/src/lib.rs"), source(place));
        format!("path = '{}'", libraries.path(place).display())
    });
    assert_each_gets_its_own(&on_namesakes(entries));
}
