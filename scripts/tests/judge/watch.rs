//! `judge watch`: from a save to the clipboard.

use crate::project::{JUDGE, PATIENCE, Project, assert_has, exit_code, verdicts, wait_until};
use std::fs::{self, File};
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

struct Watcher<'a> {
    project: &'a Project,
    child: Child,
    /// How much of its log has been looked at.
    seen: usize,
}

impl Watcher<'_> {
    fn start(project: &Project) -> Watcher<'_> {
        Watcher::by(project, project.command_with_signals(JUDGE).args(["watch", "--copy"]))
    }

    /// Runs a line of the shell in a terminal of its own.
    fn in_terminal<'a>(project: &'a Project, line: &str) -> Watcher<'a> {
        let mut script = project.command_with_signals("script");
        script.args(["--quiet", "--flush", "--command", line, "/dev/null"]);
        Watcher::by(project, script.env("JUDGE", JUDGE).env("SHELL", "sh").env("NO_COLOR", "1"))
    }

    fn by<'a>(project: &'a Project, command: &mut Command) -> Watcher<'a> {
        project.stand_in("wl-copy", "cat >pasted");
        let log = File::create(project.path("log")).unwrap();
        command.stdin(Stdio::piped()).stdout(log.try_clone().unwrap()).stderr(log);
        Watcher { project, child: command.spawn().unwrap(), seen: 0 }
    }

    /// Waits until the log has gone on to show `text`, and ends in a line that starts with `last`.
    #[track_caller]
    fn shows(&mut self, text: &str, last: &str) {
        let start = Instant::now();
        loop {
            let log = self.project.read("log");
            let new = &log[self.seen..];
            if new.contains(text) && new.lines().last().is_some_and(|line| line.starts_with(last)) {
                self.seen = log.len();
                return;
            }
            assert!(start.elapsed() < PATIENCE, "no {text:?} and then {last:?} in:\n{new}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Saves as many editors do, by renaming a new file over the old.
    fn save(&self, path: &str, text: &str) {
        self.project.write(".draft", text);
        fs::rename(self.project.path(".draft"), self.project.path(path)).unwrap();
    }

    fn append(&self, path: &str, text: &str) {
        self.save(path, &(self.project.read(path) + text));
    }

    fn press_enter(&mut self) {
        self.child.stdin.as_ref().unwrap().write_all(b"\n").unwrap();
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn prints(value: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {value}); }}\n")
}

/// A workspace of these files, where each of `solvers` has one sample whose answer is 1.
fn project(files: &str, solvers: &[&str]) -> Project {
    let project = Project::new(files);
    for solver in solvers {
        project.write(&format!("samples/{solver}/1.in"), "");
        project.write(&format!("samples/{solver}/1.ans"), "1\n");
    }
    project
}

fn with_main(source: &str) -> Project {
    project(&format!("//- app/src/main.rs\n{source}"), &["app"])
}

#[test]
fn it_follows_the_saves_and_copies_only_what_passes() {
    let files = "//- kit/src/lib.rs\npub const N: u8 = 1;\n//- app/src/main.rs\n";
    let project = project(&(files.to_string() + &prints("kit::N")), &["app"]);
    project.set_table("time-limit = 1000\njudge = 'codeforces'");
    project.stand_in("rustup", "true");
    let mut watcher = Watcher::start(&project);
    watcher.shows("1 sample passed", "READY app: submit as Rust 2021; not checked with Rust 1.89");
    let good = project.read("pasted");
    assert_eq!(good, project.read("target/submissions/app.rs"));

    watcher.save("kit/src/lib.rs", "pub const N: u8 = 2;");
    watcher.shows("actual: 2", "NOT COPIED app: 1 sample failed. Last copied: an earlier save");
    watcher.save("app/src/main.rs", "fn main() {");
    watcher.shows("unclosed delimiter", "NOT COPIED app");
    let spins = r#"fn main() { std::fs::write("spins", "").unwrap(); loop {} }"#;
    watcher.save("app/src/main.rs", spins);
    wait_until(|| project.path("spins").exists());
    watcher.save("app/src/main.rs", &prints("3"));
    watcher.shows("actual: 3", "NOT COPIED app");
    assert_eq!(project.read("pasted"), good);
    watcher.save("samples/app/1.ans", "3\n");
    watcher.shows("1 sample passed", "READY app");
    watcher.save("samples/app/largest.in", "");
    watcher.shows("1 without an answer", "READY app");
    assert!(project.read("log").matches("rustup").count() <= 1);
}

#[test]
fn the_judges_build_gives_the_verdicts_and_the_other_only_objects() {
    let overflows = prints("std::env::args().count() as u8 + 255 + 1");
    let project = with_main(&overflows);
    project.set_table("time-limit = 1000");
    let mut watcher = Watcher::start(&project);
    let warning = "COPIED app: app/src/main.rs:1:28: attempt to add with overflow, in the sample 1";
    watcher.shows("1 passed, 0 failed", warning);
    assert_has(&project.read("pasted"), &[&overflows]);

    watcher.save("app/src/main.rs", &prints("if cfg!(debug_assertions) { 2 } else { 1 }"));
    watcher.shows("", "READY app");
    watcher.save("app/src/main.rs", &prints("{ while cfg!(debug_assertions) {} 1 }"));
    watcher.shows("", "READY app: submit as Rust 2021; not checked with overflow checks");
    let only_with_checks = prints("{ let mut n = 0; debug_assert!({ n += 1; true }); n }");
    watcher.save("app/src/main.rs", &only_with_checks);
    watcher.shows("", "NOT COPIED app: 1 sample failed");
    assert_eq!(verdicts(&project.read("log")), ["AC 1", "AC 1", "AC 1", "WA 1"]);
}

#[test]
fn it_keeps_to_its_solver_through_a_sample_of_another_and_a_switch_of_branches() {
    let main = prints("1");
    let files = format!("//- a/src/main.rs\n{main}//- b/src/main.rs\n{main}");
    let project = project(&files, &["a", "b"]);
    project.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['[ab]']");
    project.write("a/src/main.rs", main + "// Last.\n");
    let mut watcher = Watcher::start(&project);
    watcher.shows("", "READY a");
    fs::rename(project.path("a"), project.path(".away")).unwrap();
    watcher.save("samples/b/1.in", "more");
    watcher.shows("", "WAITING");
    fs::rename(project.path(".away"), project.path("a")).unwrap();
    watcher.shows("1 passed", "READY a");
    watcher.save("b/src/main.rs", &project.read("b/src/main.rs"));
    watcher.shows("SWITCHED from a to b", "READY b");
}

#[test]
fn a_long_wait_for_cargo_is_explained() {
    let project = with_main(&prints("1"));
    let blocks = "echo '  Blocking waiting for file lock' >&2; until [ -e go ]; do sleep 0.1; done";
    let script = format!("[ $1 = tree ] && {{ {blocks}; }}; exec '{}' \"$@\"", env!("CARGO"));
    project.stand_in("slow", &script);
    let mut command = project.command_with_signals(JUDGE);
    let mut watcher = Watcher::by(&project, command.args(["watch", "--copy"]).env("CARGO", "slow"));
    watcher.shows("", "note: waiting for `slow tree`: Blocking waiting for file lock");
    project.write("go", "");
    watcher.shows("", "READY app");
}

#[test]
fn a_template_is_not_copied_and_takes_nothing_away() {
    let project = with_main(&prints("1"));
    project.set_table("");
    let mut watcher = Watcher::start(&project);
    watcher.shows("", "READY app");
    project.judge("new next").succeeds();
    let manifest = project.read("next/Cargo.toml");
    watcher.save("next/Cargo.toml", &manifest.replace("judge]", "judge]\ninteractive = true"));
    watcher.append("app/src/main.rs", "// Later.\n");
    wait_until(|| project.read("pasted").contains("Later"));
    assert!(!project.read("log").contains("next"), "{}", project.read("log"));
    watcher.save("next/src/main.rs", &prints("2"));
    watcher.shows("it is not tested", "COPIED next: no output was checked");
}

#[test]
fn it_stays_with_a_solver_through_saves_of_a_library_and_a_move() {
    let (main, a) = (prints("1"), prints("app::N"));
    let project = project(
        &format!("//- app/src/main.rs\n{main}//- app/src/lib.rs\npub const N: u8 = 1;"),
        &["app", "a"],
    );
    let mut watcher = Watcher::start(&project);
    watcher.shows("", "READY app");
    project.write("app/src/bin/a.rs", &a);
    watcher.shows("", "READY a:");
    watcher.save("app/src/lib.rs", "pub const N: u8 = 2;");
    watcher.shows("actual: 2", "NOT COPIED a:");

    fs::create_dir(project.path("app/src/bin/a")).unwrap();
    fs::rename(project.path("app/src/bin/a.rs"), project.path("app/src/bin/a/main.rs")).unwrap();
    watcher.shows("actual: 2", "NOT COPIED a:");
    watcher.append("app/src/main.rs", "\n");
    watcher.shows("", "READY app");
    watcher.save("app/src/bin/a/main.rs", &main);
    watcher.shows("", "READY a:");
}

#[test]
fn a_save_of_an_included_file_during_the_first_run_counts() {
    let project = with_main(
        r#"fn main() {
            std::fs::write("runs", "").unwrap();
            while !std::path::Path::new("go").exists() {}
            println!("{}", include_str!("../../number.txt"));
        }"#,
    );
    project.set_table("time-limit = 1000");
    project.write("number.txt", "1");
    let mut watcher = Watcher::start(&project);
    wait_until(|| project.path("runs").exists());
    watcher.save("number.txt", "2");
    project.write("go", "");
    watcher.shows("actual: 2", "NOT COPIED app");
    assert!(!project.path("pasted").exists());
}

#[test]
fn what_cargo_a_build_script_or_a_checker_reads_is_watched() {
    let project = project(
        r#"//- Cargo.toml
[workspace]
members = ["app", "kit"]
dependencies.kit = { path = "kit", features = [] }
//- kit/Cargo.toml
[features]
big = []
//- kit/src/lib.rs
pub const N: u8 = if cfg!(feature = "big") { 10 } else { 0 };
//- app/Cargo.toml
[dependencies]
kit.workspace = true
//- app/build.rs
fn main() {
    println!("cargo::rerun-if-changed=number.txt");
    println!("cargo::rustc-env=NUMBER={}", std::fs::read_to_string("number.txt").unwrap());
}
//- app/number.txt
1
//- app/examples/check/main.rs
mod status;
fn main() { std::process::exit(status::STATUS) }
//- app/examples/check/status.rs
pub const STATUS: i32 = 0;
//- app/src/main.rs
fn main() { println!("{}", kit::N + env!("NUMBER").parse::<u8>().unwrap()); }"#,
        &["app"],
    );
    let mut watcher = Watcher::start(&project);
    watcher.shows("", "READY app");
    watcher.save("app/number.txt", "2");
    watcher.shows("actual: 2", "NOT COPIED app");
    watcher.save("Cargo.toml", &project.read("Cargo.toml").replace("[]", "['big']"));
    watcher.shows("actual: 12", "NOT COPIED app");
    project.set_table("checker = 'check'");
    watcher.shows("", "READY app");
    watcher.save("app/examples/check/status.rs", "pub const STATUS: i32 = 1;");
    watcher.shows("the checker rejects", "NOT COPIED app");
}

#[test]
fn a_broken_table_or_manifest_lasts_only_until_it_is_mended() {
    let main = prints("1");
    let project =
        project(&format!("//- a/src/main.rs\n{main}//- b/src/main.rs\n{main}"), &["a", "b"]);
    for name in ["a", "b"] {
        let path = format!("{name}/Cargo.toml");
        project.write(&path, project.read(&path) + "[package.metadata.judge]\n");
    }
    let mut watcher = Watcher::start(&project);
    watcher.shows("", "READY");
    let good = project.read("b/Cargo.toml");
    watcher.append("b/Cargo.toml", "time_limit = 3\n");
    watcher.shows("unknown field `time_limit`", "NOT COPIED b: its settings");
    watcher.append("a/src/main.rs", "\n");
    watcher.shows("", "READY a");
    watcher.append("b/Cargo.toml", "[");
    watcher.shows("b/Cargo.toml", "NOT COPIED");
    watcher.save("b/Cargo.toml", &good);
    watcher.shows("", "READY");
}

#[test]
fn enter_copies_again_or_in_spite_of_the_samples() {
    let project = with_main(&prints("2"));
    project.set_table("judge = 'kattis'");
    let mut watcher = Watcher::in_terminal(&project, "exec $JUDGE watch --copy");
    watcher.shows("", "NOT COPIED app: 1 sample failed. Enter copies it anyway");
    watcher.press_enter();
    watcher.shows("", "COPIED ANYWAY app: 1 sample failed");
    assert_has(&project.read("pasted"), &[&prints("2")]);

    watcher.save("app/src/main.rs", &(prints("2") + &"// Too long.\n".repeat(20_000)));
    watcher.shows("the judge's limit", "NOT COPIED app: it is too large for the judge. Last");
    watcher.save("app/src/main.rs", &prints("1"));
    watcher.shows("", "READY app");
    fs::remove_file(project.path("pasted")).unwrap();
    watcher.press_enter();
    watcher.shows("", "READY app: copied again");
    assert_has(&project.read("pasted"), &[&prints("1")]);
}

#[test]
fn in_the_background_it_leaves_the_terminal_alone() {
    let project = with_main(&prints("2"));
    let line = "set -m; $JUDGE watch --copy & trap 'kill -9 $!' HUP; wait";
    let mut watcher = Watcher::in_terminal(&project, line);
    watcher.press_enter();
    watcher.shows("failed\r\n", "NOT COPIED app: 1 sample failed");
    watcher.save("app/src/main.rs", &prints("1"));
    watcher.shows("", "READY app");
    assert!(!project.read("log").contains("Enter"));
}

#[test]
fn ctrl_c_ends_it_quietly_even_while_the_clipboard_hangs() {
    let project = with_main(&prints("1"));
    let mut watcher = Watcher::start(&project);
    watcher.shows("", "READY app");
    project.stand_in("wl-copy", "touch hangs; sleep 1000");
    watcher.append("app/src/main.rs", "\n");
    wait_until(|| project.path("hangs").exists());
    project.shell(&format!("kill -INT {}", watcher.child.id())).succeeds();
    assert_eq!(exit_code(&mut watcher.child), Some(130));
    assert!(!project.read("log").contains("error"), "{}", project.read("log"));
}

#[test]
fn it_keeps_no_old_sources_in_memory() {
    let padding = format!("//{}\n", "x".repeat(4 << 20));
    let project = with_main(&(prints("1") + &padding));
    let mut watcher = Watcher::start(&project);
    watcher.shows("", "READY app");
    let mut megabytes_after = |saves| {
        for _ in 0..saves {
            watcher.append("app/src/main.rs", "\n");
            watcher.shows("", "READY app");
        }
        let status = fs::read_to_string(format!("/proc/{}/status", watcher.child.id())).unwrap();
        let resident = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
        resident.unwrap().parse::<usize>().unwrap() >> 10
    };
    let (early, late) = (megabytes_after(2), megabytes_after(10));
    assert!(late < early + 40, "from {early} to {late} MB");
}

#[test]
fn a_failure_shows_what_a_debug_build_says() {
    let main = "fn main() { #[cfg(debug_assertions)] eprintln!(\"so far, so good\"); }";
    let project = project(&format!("//- app/src/main.rs\n{main}"), &["app"]);
    Watcher::start(&project).shows("debug build:\n      so far, so good", "NOT COPIED app");
}
