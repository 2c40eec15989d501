//! `judge new`: the solver works at once, or nothing changes.

use crate::project::{JUDGE, Project, assert_has, run};
use std::process::Stdio;

#[test]
fn a_new_solver_builds_and_bundles() {
    let project = Project::with_main("");
    let url = "https://example.com/\"a\\b\"\nfn main() {}\u{7f}\u{202e}";
    let arguments = ["new", "two-sum", "--judge", "spoj", "--url", url];
    let report = run(project.command(JUDGE).args(arguments)).succeeds();
    assert_has(&report, &["two-sum/src/main.rs", "samples/two-sum"]);
    assert!(project.path("samples/two-sum").is_dir());
    let check = run(project.command(env!("CARGO")).args(["check", "--quiet", "--locked"]));
    assert_eq!((check.code, &*check.stderr), (Some(0), ""));
    let source = project.judge("bundle two-sum -o -").succeeds();
    assert!(
        source.starts_with("// two-sum: https://example.com/\"a\\b\" fn main() {}"),
        "{source}"
    );
}

#[test]
fn a_single_package_becomes_a_workspace() {
    let project = Project::new("//- src/main.rs\nfn main() {}");
    project.write("Cargo.toml", "[package]\nname = 'first'\nedition = '2021'");
    project.judge("new second").succeeds();
    assert_has(&project.judge("bundle first second").succeeds(), &["first.rs", "second.rs"]);
}

#[test]
fn a_refusal_changes_nothing() {
    let project = Project::with_main("");
    project.write("notes/plan.txt", "");
    let before = project.snapshot();
    for (names, reason) in [
        (&["1a", "../up", "a.b", "\u{f3}"][..], "not a valid name"),
        (&["app", "APP", "notes"], "is taken"),
        (&["fn", "std", "textcore", "target", "nul", "com1"], "is reserved"),
    ] {
        names.iter().for_each(|name| project.judge(&format!("new {name}")).fails(&[reason]));
    }
    assert_eq!(project.snapshot(), before);

    // This fails at the last step, after the manifests have been written.
    project.write("samples", "a file");
    let before = project.snapshot();
    project.judge("new late").fails(&["samples/late"]);
    assert_eq!(project.snapshot(), before);
}

#[test]
fn several_names_or_a_url_in_an_empty_folder() {
    let project = Project::empty();
    project.judge("new a 1850A --judge codeforces").fails(&["Try `cf1850a`"]);
    project.judge("new a A").fails(&["named twice"]);
    assert_eq!(project.snapshot().len(), 1);
    project.judge("new a b").succeeds();
    project.judge("new --url https://open.kattis.com/problems/hello").succeeds();
    assert_eq!(members(&project), ["a", "b", "hello"]);
    assert_has(
        &project.read("hello/Cargo.toml"),
        &["judge = \"kattis\"", "compare = \"tokens\"", "ignore-case = true"],
    );
}

#[test]
fn the_file_for_a_kattis_id_with_dots_compiles_under_its_name() {
    let project = Project::empty();
    project.judge("new --url https://itu.kattis.com/problems/itu.seq.sum").succeeds();
    project.write("itu-seq-sum/src/main.rs", "fn main() {}");
    project.judge("bundle").succeeds();
    run(project.command("rustc").arg("target/submissions/itu.seq.sum.rs")).succeeds();
}

#[test]
fn a_workspace_has_its_own_template() {
    let project = Project::new(
        "//- kit/src/lib.rs\npub const N: u8 = 7;\n//- start.rs\nfn main() { print!(\"{}\", kit::N) }",
    );
    let table =
        "[workspace.metadata.judge]\ntemplate = 'start.rs'\ndependencies.kit.path = 'kit'\n";
    project.write("Cargo.toml", project.read("Cargo.toml") + table);
    project.judge("new a").succeeds();
    assert_eq!(project.judge("run a").succeeds(), "7");
    assert!(!project.read("a/Cargo.toml").contains("textcore"));
}

#[test]
fn the_rest_of_the_root_manifest_stays() {
    for (before, after) in [
        (
            "\u{feff}[ workspace ] # mine\r\nmembers = ['app']\r\n",
            "\u{feff}[ workspace ] # mine\r\nmembers = ['app', \"b\"]\r\n",
        ),
        (
            "workspace.members = ['app']\nworkspace.exclude = ['b']",
            "workspace.members = ['app', \"b\"]\nworkspace.exclude = ['b']",
        ),
        ("[workspace]\nmembers = ['[ab]*']", "[workspace]\nmembers = ['[ab]*']"),
    ] {
        let project = Project::with_main("");
        project.write("Cargo.toml", before);
        project.judge("new b").succeeds();
        assert_eq!(project.read("Cargo.toml"), after);
        assert_eq!(members(&project), ["app", "b"]);
    }
}

#[test]
fn runs_at_once_take_turns() {
    let project = Project::empty();
    let start = |name| {
        project
            .command(JUDGE)
            .args(["new", name])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let runs = ["a", "b", "c", "a"].map(start);
    assert_eq!(
        runs.map(|mut run| run.wait().unwrap().success())
            .into_iter()
            .filter(|&succeeded| succeeded)
            .count(),
        3
    );
    assert_eq!(members(&project), ["a", "b", "c"]);
}

#[test]
#[cfg(unix)]
fn a_failed_write_or_an_interruption_changes_nothing() {
    let project = Project::new("//- src/main.rs\nfn main() {}");
    project.write("Cargo.toml", "[package]\nname = 'first'\nedition = '2021'");
    // This cargo asks the tool to stop at the last step, when all else has been written.
    project.write(
        "cargo.sh",
        format!("#!/bin/sh\n[ $1 = update ] && kill -TERM $PPID\nexec '{}' \"$@\"", env!("CARGO")),
    );
    project.shell("chmod +x cargo.sh").succeeds();
    let before = project.snapshot();
    project.shell("ulimit -f 0; $JUDGE new second").fails(&["File too large"]);
    assert_eq!(project.snapshot(), before);
    assert_eq!(project.shell("CARGO=./cargo.sh $JUDGE new second").code, Some(143));
    assert_eq!(project.snapshot(), before);
}

#[test]
fn no_credential_reaches_a_file_a_bundle_or_a_message() {
    let textcore = Project::with_git("//- textcore/src/lib.rs\npub fn start() {}");
    let url = "https://me:TOKEN@git.invalid/textcore";
    let project = Project::new(&format!(
        "//- app/Cargo.toml\n[dependencies]\ntextcore.git = '{url}'
        //- app/src/main.rs\nfn main() {{ textcore::start() }}"
    ));
    // Git takes both forms of the address for the folder, so nothing goes to the network.
    let rule = |from| format!("insteadOf = {from}\n");
    let rules = rule(url) + &rule("https://git.invalid/textcore");
    project.write("gitconfig", format!("[url {:?}]\n{rules}", textcore.url()));
    let judge = |arguments: &str| {
        let mut judge = project.command(JUDGE);
        judge.env("CARGO_HOME", project.path("home")).env_remove("CARGO_NET_OFFLINE");
        judge.env("GIT_CONFIG_GLOBAL", project.path("gitconfig")).env("CARGO_NET_RETRY", "0");
        let finished =
            run(judge.env("CARGO_NET_GIT_FETCH_WITH_CLI", "true").args(arguments.split(' ')));
        let printed = finished.stdout + &finished.stderr;
        assert!(!printed.contains("TOKEN"), "{printed}");
        printed
    };
    judge("new next --url https://TOKEN@judge.invalid/a");
    let manifests = project.read("Cargo.toml") + &project.read("next/Cargo.toml");
    assert_has(&manifests, &["https://git.invalid/textcore", "https://judge.invalid/a"]);
    let bundle = judge(&format!("bundle app -o - --url {url}"));
    assert_has(&bundle, &["From https://git.invalid/textcore, commit "]);

    project.write("app/Cargo.toml", project.read("app/Cargo.toml") + "textcore.branch = 'none'");
    assert_has(&judge("bundle app"), &["error", "https://git.invalid/textcore"]);
}

/// The names of the packages, as cargo sees them.
fn members(project: &Project) -> Vec<String> {
    let json =
        run(project.command(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]))
            .succeeds();
    let metadata: serde_json::Value = serde_json::from_str(&json).unwrap();
    let mut names: Vec<_> = metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|package| package["name"].as_str().unwrap().to_string())
        .collect();
    names.sort();
    names
}
