//! `judge submit`, with a script for a client. The extension's side is tested beside its code.

use crate::project::{JUDGE, Project, assert_has, exit_code, run, wait_until};
use std::process::Stdio;

/// Its client notes each call with its arguments, keeps the file, and ends with the status
/// that it reads.
fn with_client(main: &str) -> Project {
    let project = Project::with_main(main);
    project.stand_in("client", r#"echo "$*" >>calls; cp "${1#--file=}" got; read s; exit ${s:-0}"#);
    project.set_table(
        "url = 'https://open.kattis.com/problems/3d?a={file};$(b)'
        submit = ['bin/client', '--file={file}', '{url}']",
    );
    project
}

fn calls(project: &Project) -> usize {
    std::fs::read_to_string(project.path("calls")).unwrap_or_default().lines().count()
}

#[test]
fn the_client_gets_the_tested_bytes_once_and_gives_the_exit_status() {
    let project = with_client("print!(\"1\")");
    project.sample("1", "", "1");
    let finished = project.shell("cd app/src && echo 7 | \"$JUDGE\" submit");
    assert_eq!(finished.code, Some(7), "{}", finished.stderr);
    assert_has(&finished.stdout, &["1 sample passed", "app: handed to `bin/client`"]);
    assert_eq!(project.read("got"), project.read("target/submissions/app.rs"));
    assert_has(
        &project.read("calls"),
        &["/3d.rs https://open.kattis.com/problems/3d?a={file};$(b)\n"],
    );
    assert_eq!(calls(&project), 1);
}

#[test]
fn what_is_not_ready_goes_out_only_anyway() {
    let project = with_client("print!(\"{}\", std::hint::black_box(255u8) + 1)");
    let goes_only_anyway = |doubt| {
        let before = calls(&project);
        project.judge("submit").fails(&["nothing was sent", doubt, "--anyway"]);
        assert_eq!(calls(&project), before);
        assert_has(&project.judge("submit --anyway").succeeds(), &["handed to"]);
        assert_eq!(calls(&project), before + 1);
    };
    project.sample("1", "", "1");
    goes_only_anyway("1 sample failed");
    assert!(!project.path("target/submissions").exists());
    project.sample("1", "", "0");
    goes_only_anyway("attempt to add with overflow");
    std::fs::remove_dir_all(project.path("samples")).unwrap();
    goes_only_anyway("no output was checked");

    project.judge("submit --anyway --source-limit 9").fails(&["the judge's limit is 9"]);
    project.judge("new next").succeeds();
    let table = "[workspace.metadata.judge]\nsubmit = ['bin/client']\n";
    project.write("Cargo.toml", project.read("Cargo.toml") + table);
    project.judge("submit next --anyway").fails(&["it is still the template"]);
    project.judge("submit --anyway").fails(&["is for one solver"]);
    assert_eq!(calls(&project), 3);
}

#[test]
fn without_a_client_it_says_what_to_do() {
    let project = Project::with_main("");
    project.sample("1", "", "");
    let codeforces = "judge = 'codeforces'\nurl = 'https://codeforces.com/contest/0";
    // The port is taken, so no browser can get a submission from this test.
    let _port = std::net::TcpListener::bind("127.0.0.1:27121");
    for (table, words) in [
        ("judge = 'kattis'".into(), ["`submit = [", "judge bundle --copy"]),
        ("submit = ['none', '{url}']".into(), ["needs the problem's page", "`url = "]),
        ("submit = ['./none']".into(), ["cannot run", "`./none`"]),
        (format!("{codeforces}'"), ["needs the problem's own page", "`url = "]),
        (format!("{codeforces}/problem/A'"), ["port 27121", "Nothing was sent"]),
    ] {
        project.set_table(&table);
        project.judge("submit").fails(&words);
    }
}

#[test]
fn a_signal_ends_the_wait_for_the_client() {
    let project = with_client("");
    project.sample("1", "", "");
    let mut judge = project.command_with_signals(JUDGE);
    let judge = judge.arg("submit").stdin(Stdio::piped());
    let mut child = judge.stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| project.path("got").exists());
    run(project.command("kill").args(["-INT", &child.id().to_string()])).succeeds();
    assert_eq!(exit_code(&mut child), Some(130));
}
