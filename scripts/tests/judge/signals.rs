//! Whatever happens to the tool, nothing of it is left running or lying about.

use crate::project::{JUDGE, Project, exit_code, wait_until};
use crate::verdicts::actor;
use std::fs;
use std::process::{Child, Stdio};

/// The state of the solver and of its child, as a letter each. One that has ended has none.
fn states(project: &Project) -> String {
    let state = |pid| {
        fs::read_to_string(format!("/proc/{pid}/stat")).ok()?.rsplit_once(") ")?.1.chars().next()
    };
    project.read("pids").split(' ').filter_map(state).filter(|&state| state != 'Z').collect()
}

/// Starts `judge test` behind the words of `prefix`, and waits for `file` to appear.
fn start(project: &Project, prefix: &str, file: &str) -> Child {
    let _ = fs::remove_file(project.path(file));
    fs::create_dir_all(project.path("tmp")).unwrap();
    let mut command = project.command_with_signals("sh");
    command
        .args(["-c", &format!("exec {prefix} \"$0\" test"), JUDGE])
        .env("TMPDIR", project.path("tmp"));
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| project.path(file).exists());
    child
}

fn send(project: &Project, signal: &str, judge: &Child) {
    project.shell(&format!("kill -{signal} {}", judge.id())).succeeds();
}

#[test]
fn a_solver_takes_its_children_with_it() {
    let project = actor(&[("1", "orphan", b"")]);
    project.judge("test").succeeds();
    wait_until(|| states(&project).is_empty());
    project.write("samples/app/1.in", "spin");
    project.judge("test --time-limit 0.2").fails(&["TLE"]);
    wait_until(|| states(&project).is_empty());
}

#[test]
fn the_solver_shares_the_fate_of_the_tool() {
    let project = actor(&[("1", "spin", b"")]);
    let mut judge = start(&project, "nohup", "pids");
    send(&project, "HUP", &judge);
    send(&project, "STOP", &judge);
    wait_until(|| states(&project) == "TT");
    send(&project, "CONT", &judge);
    wait_until(|| states(&project) == "RS");
    send(&project, "TERM", &judge);
    assert_eq!(exit_code(&mut judge), Some(143));
    wait_until(|| states(&project).is_empty());

    let mut judge = start(&project, "", "pids");
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_until(|| states(&project).is_empty());
}

#[test]
fn an_interrupted_compiler_leaves_no_folder() {
    let project = Project::with_main("");
    project.write("rustc.sh", "#!/bin/sh\ncase \"$*\" in *--out-dir*) mktemp -d; touch compiling; sleep 100;; esac\nexec rustc \"$@\"");
    project.shell("chmod +x rustc.sh").succeeds();
    let mut judge = start(&project, "env RUSTC=\"$PWD/rustc.sh\"", "compiling");
    send(&project, "INT", &judge);
    assert_eq!(exit_code(&mut judge), Some(130));
    assert_eq!(fs::read_dir(project.path("tmp")).unwrap().count(), 0);
}

#[test]
fn it_starts_with_little_address_space() {
    let project = Project::empty();
    project.shell("ulimit -v 900000; $JUDGE --version && $JUDGE new a").succeeds();
}
