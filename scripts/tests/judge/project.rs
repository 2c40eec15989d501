//! Workspaces unpacked from one text, and commands run in them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use walkdir::WalkDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// How long a test waits for what must happen, before it fails and does not hang.
pub const PATIENCE: Duration = Duration::from_secs(60);

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// The exit status of `child`, which must end within [`PATIENCE`].
#[cfg(target_os = "linux")]
#[track_caller]
pub fn exit_code(child: &mut std::process::Child) -> Option<i32> {
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait().unwrap().code()
}

/// `VERDICT NAME` for each case in a report.
pub fn verdicts(report: &str) -> Vec<String> {
    let cases = report.lines().filter_map(|line| line.split_once(" ms  "));
    cases.map(|(start, name)| format!("{} {name}", start.split(' ').next().unwrap())).collect()
}

/// Whether the compiler has `cfg_select!`, which is newer than the Rust that the tool needs.
pub static HAS_CFG_SELECT: LazyLock<bool> = LazyLock::new(|| {
    let version = run(Command::new("rustc").arg("--version")).succeeds();
    version.split('.').nth(1).unwrap().parse::<u32>().unwrap() >= 95
});

/// The root of this repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub struct Project(TempDir);

impl Project {
    /// A solver with `referee` beside it as the checker `check` and the interactor `talk`, and
    /// these inputs without answers.
    pub fn with_referees(solver: &str, referee: &str, inputs: &[&str]) -> Project {
        let project = Project::new(&format!("//- app/src/main.rs\n{solver}\n"));
        project.write("app/src/bin/check.rs", referee);
        project.write("app/src/bin/talk.rs", referee);
        inputs.iter().for_each(|input| project.write(&format!("samples/app/{input}.in"), input));
        project
    }

    /// Each line `//- PATH` starts a file. After `//- PATH (encoded)`, line ends do not count and
    /// `%XX` is a byte.
    ///
    /// Each top folder with a `src/` is a package of that name. Its manifest, if any, gives only
    /// what follows the name, version and edition; `app` without one depends on all the others.
    pub fn new(text: &str) -> Project {
        let mut files = BTreeMap::new();
        for section in text.split("//- ").skip(1) {
            let (path, contents) = section.split_once('\n').unwrap();
            match path.strip_suffix(" (encoded)") {
                Some(path) => files.insert(path.to_string(), decode(contents)),
                None => files.insert(path.to_string(), contents.into()),
            };
        }
        let packages: BTreeSet<String> =
            files.keys().filter_map(|path| Some(path.split_once("/src/")?.0.into())).collect();
        for name in &packages {
            let others = packages.iter().filter(|it| name == "app" && *it != name);
            let default = others.fold("[dependencies]\n".into(), |all: String, it| {
                format!("{all}{it}.path = '../{it}'\n")
            });
            let manifest = files.entry(format!("{name}/Cargo.toml")).or_insert(default.into());
            let edition = if manifest.starts_with(b"edition") { "" } else { "edition = '2021'\n" };
            manifest.splice(
                0..0,
                format!("[package]\nname = '{name}'\nversion = '0.1.0'\n{edition}").into_bytes(),
            );
        }
        let workspace =
            format!("[workspace]\nresolver = '2'\nmembers = {:?}\n", Vec::from_iter(packages));
        files.entry("Cargo.toml".into()).or_insert(workspace.into());

        let project = Project::empty();
        files.iter().for_each(|(path, contents)| project.write(path, contents));
        project
    }

    /// A workspace whose one package, `app`, has `main` as the body of its `main`.
    pub fn with_main(main: &str) -> Project {
        Project::new(&format!("//- app/src/main.rs\nfn main() {{\n{main}\n}}\n"))
    }

    /// The same as `new`, committed to git.
    pub fn with_git(text: &str) -> Project {
        let project = Project::new(text);
        for arguments in
            ["init", "add .", "-c user.name=test -c user.email= commit --no-gpg-sign -m."]
        {
            run(project.command("git").args(arguments.split(' '))).succeeds();
        }
        project
    }

    pub fn url(&self) -> String {
        format!(
            "file:///{}",
            self.path("").display().to_string().replace('\\', "/").trim_start_matches('/')
        )
    }

    /// Gives `app` these lines as its `[package.metadata.judge]`.
    pub fn set_table(&self, table: &str) {
        let manifest = self.read("app/Cargo.toml");
        let rest = manifest.split("[package.metadata.judge]").next().unwrap();
        self.write("app/Cargo.toml", format!("{rest}[package.metadata.judge]\n{table}\n"));
    }

    /// Gives `app` a sample.
    pub fn sample(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(&format!("samples/app/{name}.in"), input);
        self.write(&format!("samples/app/{name}.ans"), answer);
    }

    /// Every path, with the contents of each file.
    pub fn snapshot(&self) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        let entries = WalkDir::new(&self.0).sort_by_file_name().into_iter();
        entries
            .map(|entry| entry.unwrap().into_path())
            .map(|path| (path.clone(), fs::read(path).ok()))
            .collect()
    }

    /// Runs a line of the shell, in which `$JUDGE` is the tool.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Finished {
        run(self.command("sh").args(["-c", line]).env("JUDGE", JUDGE))
    }

    /// A folder with nothing in it.
    pub fn empty() -> Project {
        Project(tempfile::Builder::new().prefix("a project ").tempdir().unwrap())
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    /// Writes a script that commands in this project find before any program of that name.
    #[cfg(unix)]
    pub fn stand_in(&self, program: &str, script: &str) {
        use std::os::unix::fs::PermissionsExt;

        let path = format!("bin/{program}");
        self.write(&path, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(self.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env_remove("CARGO_TARGET_DIR");
        let usual = std::env::var_os("PATH").unwrap();
        // rustup's proxy would add 10 ms to each of the tests' many runs of rustc.
        let toolchain = PathBuf::from(env!("CARGO")).with_file_name("");
        let folders =
            [self.path("bin"), toolchain].into_iter().chain(std::env::split_paths(&usual));
        command.env("PATH", std::env::join_paths(folders).unwrap());
        command
    }

    /// The same as `command`, for a program that must get signals. Tests that run in the background
    /// or under `nohup` ignore some, and their children would inherit that.
    #[cfg(target_os = "linux")]
    pub fn command_with_signals(&self, program: &str) -> Command {
        let mut command = self.command("env");
        command.args(["--default-signal", program]);
        command
    }

    /// Runs the tool with the space-separated `arguments`.
    pub fn judge(&self, arguments: &str) -> Finished {
        run(self.command(JUDGE).args(arguments.split(' ')))
    }

    /// What `app` prints when cargo builds it.
    pub fn output_by_cargo(&self) -> String {
        // One fixture has it as an example of its library.
        let is_example = self.path("kit/examples").exists();
        let target = if is_example {
            ["--package=kit", "--example=app"]
        } else {
            ["--package=app", "--bin=app"]
        };
        let mut cargo = self.command(env!("CARGO"));
        run(cargo
            .args(["run", "--quiet"])
            .args(target)
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "false"))
        .succeeds()
    }

    /// What the program in `source` prints, built alone in the edition that its header names.
    pub fn output_of(&self, source: &str, flags: &[&str]) -> String {
        let edition =
            source.lines().next().unwrap().rsplit(' ').next().unwrap().trim_end_matches(')');
        self.write("alone/main.rs", source);
        let flags = [
            &["alone/main.rs", "--out-dir=alone", "-Cdebug-assertions=off", "--edition", edition],
            flags,
        ]
        .concat();
        run(self.command("rustc").args(flags)).succeeds();
        run(&mut self.command(self.path("alone/main"))).succeeds()
    }
}

fn decode(text: &str) -> Vec<u8> {
    let text = text.replace('\n', "");
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next().unwrap());
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    bytes
}

#[derive(Debug, PartialEq)]
#[must_use]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command) -> Finished {
    command.output().unwrap().into()
}

impl From<Output> for Finished {
    fn from(output: Output) -> Finished {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        // A busy machine adds these notes to any run.
        let stderr = text(&output.stderr);
        let lines = stderr.split_inclusive('\n').filter(|it| !it.starts_with("note: waiting for"));
        Finished {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: lines.collect(),
        }
    }
}

impl Finished {
    /// Asserts success, and gives the standard output.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// Asserts status 1, and that all of `fragments` were printed.
    #[track_caller]
    pub fn fails(self, fragments: &[&str]) {
        let printed = self.stdout + &self.stderr;
        assert_eq!(self.code, Some(1), "{printed}");
        assert_has(&printed, fragments);
    }
}

#[track_caller]
pub fn assert_has(text: &str, fragments: &[&str]) {
    let with_slashes = text.replace('\\', "/");
    for fragment in fragments {
        assert!(
            text.contains(fragment) || with_slashes.contains(fragment),
            "no {fragment:?} in:\n{text}"
        );
    }
}
