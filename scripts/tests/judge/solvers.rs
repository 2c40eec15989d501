//! The three solvers as real processes: built by cargo, and bundled and built by a bare `rustc -O`.

use crate::project::{Finished, JUDGE, PATIENCE, Project, repository, run, wait_until};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, mpsc};
use std::thread;

const SOLVERS: [&str; 3] = ["emoticons", "sunnlenska", "bogart"];
/// Valid for each of them.
const INPUT: &[u8] = b"1\nname\n";

/// The folder whose `release/` holds cargo's programs, and whose `bundled/` holds the others.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("solvers");
    for solver in SOLVERS {
        let mut cargo = Command::new(env!("CARGO"));
        run(cargo.args(["build", "--release", "-p", solver, "--target-dir"]).arg(&folder))
            .succeeds();
        let source = folder.join(solver).with_extension("rs");
        let mut judge = Command::new(JUDGE);
        run(judge.args(["bundle", solver, "--no-samples", "-o"]).arg(&source)).succeeds();
        let mut rustc = Command::new("rustc");
        run(rustc.args(["-O", "-Dwarnings", "--out-dir"]).arg(folder.join("bundled")).arg(source))
            .succeeds();
    }
    folder
});

fn programs(solver: &str) -> [Command; 2] {
    ["release", "bundled"].map(|folder| {
        let mut command = Command::new(BUILT.join(folder).join(solver));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    })
}

/// Sends a short input, and leaves the pipe open.
fn start(program: &mut Command, input: &[u8]) -> Child {
    let child = program.spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(input).unwrap();
    child
}

#[track_caller]
fn assert_ends(child: Child, code: i32, stdout: &str, stderr_start: &str) {
    let finished = Finished::from(child.wait_with_output().unwrap());
    assert_eq!((finished.code, &*finished.stdout), (Some(code), stdout), "{finished:?}");
    assert!(finished.stderr.starts_with(stderr_start), "{finished:?}");
    assert_eq!(finished.stderr.lines().count(), stderr_start.lines().count(), "{finished:?}");
}

#[test]
fn every_sample() {
    for solver in SOLVERS {
        let files = fs::read_dir(repository().join("samples").join(solver)).unwrap();
        let mut inputs: Vec<_> = files.map(|file| file.unwrap().path()).collect();
        inputs.retain(|path| path.extension().is_some_and(|it| it == "in"));
        assert!(!inputs.is_empty());
        for input in inputs {
            let answer = fs::read(input.with_extension("ans")).unwrap();
            for mut program in programs(solver) {
                let output = program.stdin(File::open(&input).unwrap()).output().unwrap();
                assert!(
                    output.status.success() && output.stdout == answer,
                    "{input:?}: {output:?}"
                );
            }
        }
    }
}

/// This takes in the solvers that `judge new` has added.
#[test]
fn every_folder_of_samples_passes_judge_test() {
    for folder in fs::read_dir(repository().join("samples")).unwrap().map(|it| it.unwrap()) {
        if fs::read_dir(folder.path()).is_ok_and(|mut files| files.next().is_some()) {
            let mut judge = Command::new(JUDGE);
            run(judge.args(["test", "--time-limit", "100"]).arg(folder.file_name())).succeeds();
        }
    }
}

#[test]
fn submissions_are_ascii_and_within_their_limits_of_size() {
    let project = Project::empty();
    project.judge("new template sums macros").succeeds();
    project.write("macros/src/main.rs", include_str!("../../../bench/src/programs/macro_sums.rs"));
    project.write("sums/src/main.rs", include_str!("../../../bench/src/programs/plain_sums.rs"));
    let bundle = |name| match SOLVERS.contains(&name) {
        true => fs::read_to_string(BUILT.join(name).with_extension("rs")).unwrap(),
        false => project.judge(&format!("bundle {name} -o -")).succeeds(),
    };
    for (name, limit) in [
        ("emoticons", 27_000),
        ("sunnlenska", 19_400),
        ("bogart", 22_900),
        ("sums", 27_800),
        ("macros", 28_000),
        ("template", 31_800),
    ] {
        let source = bundle(name);
        assert!(source.is_ascii() && source.len() <= limit, "{name}: {}", source.len());
        let has_rewriter = SOLVERS.contains(&name);
        assert_eq!(source.contains("avx2("), has_rewriter, "{name}");
        for unused in
            ["Backend", "Dictionary", "Field", "Formatted", "Mutex", "Atomic", "run_deep", "Rest"]
        {
            assert!(!source.contains(unused), "{name} has {unused}");
        }
    }
}

#[test]
fn a_solver_with_read_scan_and_dictionary_fits_codechef() {
    let project = Project::empty();
    project.judge("new app --judge codechef").succeeds();
    let main = r#"fn main() {
        textcore::run(|input, output| {
            textcore::read! { from input, pairs: [(String, String)] }
            output.print(input.scan::<(u8, u8)>("{}:{}")?)?;
            textcore::Dictionary::new(&pairs).run(input, output)
        });
    }"#;
    project.write("app/src/main.rs", main);
    project.sample("1", "1 cat dog\n04:57 a cat\n", "4 57 a dog\n");
    let finished = project.judge("bundle");
    assert_eq!(finished.stderr, "", "it fits with its white space, and needs no warning");
    finished.succeeds();
}

#[test]
fn the_macros_println_and_exit_work_together_in_the_oldest_and_the_newest_edition() {
    let project = Project::empty();
    project.judge("new app").succeeds();
    project.write("app/src/main.rs", include_str!("../programs/mixed.rs"));
    project.sample("1", "1 5 a 2 7 8 true\n", "4 97 7 8\n1 2 3\ntrue 127.0.0.1\nlast");
    for flags in ["--edition 2015", "--edition 2024", "--edition 2024 --no-prune"] {
        let finished = project.judge(&format!("bundle -o - {flags}"));
        assert!(!finished.stderr.contains("warning"), "{}", finished.stderr);
        assert!(finished.succeeds().contains("let _buffered = crate"));
    }
    // For a solver in a newer edition only textcore is linted, so that an edit costs no lints.
    let manifest = project.read("app/Cargo.toml").replace("\"2021\"", "\"2024\"");
    project.write("app/Cargo.toml", manifest);
    project.judge("test").succeeds();
    let linted = project.read("target/judge-cache/app/app/upgrade-2021-judge/submission.rs");
    assert!(!linted.contains("fn main"));
    assert!(!project.path("target/judge-cache/app/app/upgrade-2021-debug").exists());
    let mut cargo = project.command(env!("CARGO"));
    let input = File::open(project.path("samples/app/1.in")).unwrap();
    assert_eq!(run(cargo.arg("run").stdin(input)).succeeds(), project.read("samples/app/1.ans"));
}

#[test]
fn rustc_names_the_call_for_the_likeliest_mistakes() {
    let project = Project::empty();
    project.judge("new app").succeeds();
    let main = "fn main() {
        textcore::run(|input, output| {
            input.read::<Vec<i64>>()?;
            output.println(std::net::Ipv4Addr::LOCALHOST)
        });
    }";
    project.write("app/src/main.rs", main);
    project.sample("1", "1\n", "1\n");
    project.judge("test").fails(&["call `read_vec(n)`", "use `outln!`"]);
}

/// rustdoc accepts any error in a `compile_fail` example, so this holds each to its own words.
#[test]
fn each_example_that_must_not_compile_gets_the_error_that_it_names() {
    let project = Project::empty();
    project.judge("new app").succeeds();
    let files = walkdir::WalkDir::new(repository().join("crates/textcore/src")).into_iter();
    let sources =
        String::from_iter(files.filter_map(|it| fs::read_to_string(it.ok()?.path()).ok()));
    let examples = Vec::from_iter(sources.split("```compile_fail\n/// ").skip(1));
    assert!(!examples.is_empty());
    for example in examples {
        let (code, words) =
            example.lines().next().unwrap().split_once("// The error says: ").unwrap();
        project.write("app/src/main.rs", format!("fn main() {{ {code} }}"));
        let errors = run(project.command(env!("CARGO")).args(["check", "--quiet"])).stderr;
        assert!(errors.contains(words) && errors.contains("1 previous error"), "{errors}");
    }
}

#[test]
fn a_failed_read_is_shown_at_its_place_in_the_solver() {
    let project = Project::empty();
    project.judge("new app").succeeds();
    project.sample("1", "\nx\n", "1\n");
    project.judge("test").fails(&["found \"x\" on line 2, read at app/src/main.rs:6:5"]);
}

#[test]
fn bogart_says_what_is_wrong_with_the_count() {
    let found = "error: expected type u64, found";
    for (input, code, stdout, stderr) in [
        (" \n", 1, "", format!("{found} the end of the input")),
        ("two\na\nb\n", 1, "", format!("{found} \"two\"")),
        ("-1\n", 1, "", format!("{found} \"-1\"")),
        ("18446744073709551616\n", 1, "", format!("{found} \"18446744073709551616\"")),
        ("3\na\nb", 1, "a: F\nb: F\n", "error: expected 3 names, found 2".into()),
        ("1\na\nb\n", 0, "a: F\n", "warning: there are more names".into()),
    ] {
        for mut program in programs("bogart") {
            assert_ends(start(&mut program, input.as_bytes()), code, stdout, &stderr);
        }
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    for mut program in SOLVERS.into_iter().flat_map(programs) {
        assert_ends(start(program.stdout(io::pipe().unwrap().1), INPUT), 0, "", "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_read_or_write_is_a_failure() {
    for mut program in SOLVERS.into_iter().flat_map(programs) {
        let full_disk = File::options().write(true).open("/dev/full").unwrap();
        let child = start(program.stdout(full_disk), INPUT);
        assert_ends(child, 1, "", "error: cannot write the output: No space left");
        let child = program.stdin(File::open("/").unwrap()).spawn().unwrap();
        assert_ends(child, 1, "", "error: cannot read the input: Is a directory");
    }
}

#[test]
fn answers_come_while_the_input_is_open() {
    for (solver, answer) in SOLVERS.into_iter().zip(["1", "1", "name: F"]) {
        for mut program in programs(solver) {
            let mut child = start(&mut program, INPUT);
            let (stdout, (sender, lines)) = (child.stdout.take().unwrap(), mpsc::channel());
            thread::spawn(move || {
                BufReader::new(stdout).lines().for_each(|line| drop(sender.send(line)))
            });
            // A program that has not flushed would never answer.
            assert_eq!(lines.recv_timeout(PATIENCE).unwrap().unwrap(), answer);
            assert!(child.wait().unwrap().success());
        }
    }
    for mut program in programs("emoticons") {
        let mut child = start(&mut program, b"a\n#\n");
        let _still_open = child.stdin.take();
        wait_until(|| child.try_wait().unwrap().is_some());
        assert_ends(child, 0, "a\n", "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn one_line_of_200_mb_needs_less_than_8_mb() {
    for (solver, start_of_input, piece, printed) in [
        ("emoticons", "", "a :) ;( ", 200_000_000),
        ("emoticons", "", "::::::::", 200_000_001),
        ("emoticons", "#", "        ", 0),
        ("sunnlenska", "", "flatbaka", 125_000_001),
        ("bogart", "1 ", "aaaaaaaa", 200_000_004),
    ] {
        let mut child = start(&mut programs(solver)[1], start_of_input.as_bytes());
        let mut stdout = child.stdout.take().unwrap();
        let counter = thread::spawn(move || io::copy(&mut stdout, &mut io::sink()).unwrap());
        let megabyte = piece.repeat(125_000);
        (0..200)
            .for_each(|_| child.stdin.as_ref().unwrap().write_all(megabyte.as_bytes()).unwrap());
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap();
        assert!(peak.parse::<u64>().unwrap() * 1024 < 8_000_000, "{solver}: {peak} KiB");
        assert!(child.wait().unwrap().success());
        assert_eq!(counter.join().unwrap(), printed, "{solver}");
    }
}
