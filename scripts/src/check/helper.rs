//! Finds and starts the programs that help to test a solver.

use crate::cargo::build::{self, Built};
use crate::cargo::{self, metadata::Features};
use crate::error::{Result, bail, shown};
use crate::files;
use crate::judges::Stack;
use crate::process::{self, Finished, Limits, signals};
use crate::solver::{Solver, helper_named};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

/// What a problem package usually gives its validator.
const HELPER_TIME: Duration = Duration::from_secs(60);

/// The extensions of source files that cannot be run as they are.
const COMPILED: [&str; 10] = ["c", "cc", "cpp", "cxx", "c++", "go", "java", "kt", "pas", "rs"];

pub struct Helper {
    /// `checker`, `interactor`, `generator` or `reference`.
    pub role: &'static str,
    source: Source,
}

enum Source {
    Workspace(Built),
    Executable(PathBuf),
    Python(PathBuf),
}

impl Helper {
    /// The program that a setting names, if it is set. One of the workspace is built first.
    pub fn of(
        solver: &Solver,
        role: &'static str,
        name: &Option<String>,
    ) -> Result<Option<Helper>> {
        let Some(name) = name else { return Ok(None) };
        if let Some(program) = helper_named(solver.program.workspace, solver.program.package, name)
        {
            cargo::inputs::add_manifests(program, &solver.inputs);
            let built = build::build(program, &Features::default(), Stack::Unlimited)?;
            built.sources.iter().for_each(|source| solver.inputs.add_afterwards(source));
            return Ok(Some(Helper { role, source: Source::Workspace(built) }));
        }
        let path = find_file(solver, role, name)?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let source = match extension.to_str().unwrap_or_default() {
            "py" if !runs_by_itself(&path) => Source::Python(path),
            extension if COMPILED.contains(&extension) && !runs_by_itself(&path) => bail!(
                "the {role} {} is a source file: compile it first, and name the program",
                shown(&path)
            ),
            _ => Source::Executable(path),
        };
        Ok(Some(Helper { role, source }))
    }

    pub fn limits() -> Limits {
        Limits::new(HELPER_TIME, None)
    }

    /// The command without its arguments and streams.
    pub fn command(&self) -> Command {
        let start = |program: &Path| process::command(program, Stack::Unlimited);
        let mut command = match &self.source {
            Source::Workspace(Built { path, .. }) | Source::Executable(path) => start(path),
            Source::Python(script) => {
                let mut command = start(python()[0].as_ref());
                command.args(&python()[1..]).arg(script);
                command
            }
        };
        command.env("RUST_BACKTRACE", "0");
        command
    }

    /// Runs a [`command`](Self::command) of this helper to its end.
    pub fn run(&self, command: Command) -> Result<Finished> {
        let finished = process::run(command, Helper::limits());
        signals::check()?;
        Ok(finished.map_err(|error| self.cannot_run(error))?)
    }

    pub fn cannot_run(&self, error: impl Display) -> String {
        let program = match &self.source {
            Source::Workspace(Built { path, .. }) | Source::Executable(path) => shown(path),
            Source::Python(script) => format!("{} with `{}`", shown(script), python().join(" ")),
        };
        format!("cannot run the {} {program}: {error}", self.role)
    }
}

/// The program and its first arguments.
fn python() -> &'static [&'static str] {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    if cfg!(windows) {
        python_on_windows(std::env::split_paths(&folders).collect())
    } else {
        &["python3"]
    }
}

/// Python's installer puts only `py` on the path by default, and the `python` in `WindowsApps` may
/// only open the Store. Any other `python` is the user's choice, such as a virtual environment's.
fn python_on_windows(folders: Vec<PathBuf>) -> &'static [&'static str] {
    let folder_of = |name| folders.iter().find(|folder| files::is_taken(&folder.join(name)));
    let is_real = folder_of("python.exe").is_some_and(|folder| !folder.ends_with("WindowsApps"));
    // Without a version, `py` obeys the script's `#!` line, which may lead to the Store again.
    if is_real || folder_of("py.exe").is_none() { &["python"] } else { &["py", "-3"] }
}

/// A path in a table starts from the package or the workspace, and one in a flag from the current
/// folder.
fn find_file(solver: &Solver, role: &str, name: &str) -> Result<PathBuf> {
    let folders = [solver.program.package.folder(), &solver.program.workspace.root];
    let paths = match solver.flags.contains_key(role) {
        true => vec![std::path::absolute(name)?],
        false => folders.map(|folder| folder.join(name)).into(),
    };
    paths.iter().for_each(|path| solver.inputs.add(path));
    let path = paths.iter().find(|path| path.is_file()).cloned();
    Ok(path.ok_or(format!(
        "the {role} `{name}` is not a program of the workspace, and there is no file {}",
        shown(&paths[0])
    ))?)
}

/// Whether the system can start a script: it is executable, and its first line names an
/// interpreter. A CR at the end of that line would be taken for a part of the name.
#[cfg(unix)]
fn runs_by_itself(script: &Path) -> bool {
    use std::{fs, os::unix::fs::PermissionsExt};

    let text = fs::read(script).unwrap_or_default();
    let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_executable = fs::metadata(script).is_ok_and(|it| it.permissions().mode() & 0o111 != 0);
    is_executable && first_line.starts_with(b"#!") && !first_line.ends_with(b"\r")
}

#[cfg(windows)]
fn runs_by_itself(_script: &Path) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::python_on_windows;

    #[test]
    fn the_launcher_serves_unless_a_real_python_is_on_the_path() {
        for (programs, expected) in [
            (&["WindowsApps/python.exe", "Windows/py.exe"][..], "py -3"),
            (&["Windows/py.exe"], "py -3"),
            (&["Windows/py.exe", "venv/python.exe"], "python"),
            (&["WindowsApps/python.exe"], "python"),
        ] {
            let root = tempfile::tempdir().unwrap();
            let paths = Vec::from_iter(programs.iter().map(|program| root.path().join(program)));
            paths.iter().for_each(|path| crate::files::create(path, b"").unwrap());
            let folders = paths.iter().map(|path| path.with_file_name("")).collect();
            assert_eq!(python_on_windows(folders).join(" "), expected, "{programs:?}");
        }
    }
}
