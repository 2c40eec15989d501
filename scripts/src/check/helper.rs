//! Starts the programs that help to test a solver.

use crate::error::{Result, bail, shown};
use crate::judges::Stack;
use crate::process::{self, Finished, Limits, signals};
use crate::solver::Solver;
use std::fmt::Display;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

/// What Kattis gives a validator.
const HELPER_TIME: Duration = Duration::from_secs(60);

/// The extensions of source files that cannot be run as they are.
const COMPILED: [&str; 10] = ["c", "cc", "cpp", "cxx", "c++", "go", "java", "kt", "pas", "rs"];

pub struct Helper {
    /// `checker`, `interactor`, `generator` or `reference`.
    pub role: &'static str,
    path: PathBuf,
}

impl Helper {
    /// The program that a setting names, if it is set. One of the workspace is built first.
    pub fn of(
        solver: &Solver,
        role: &'static str,
        name: &Option<String>,
    ) -> Result<Option<Helper>> {
        let Some(name) = name else { return Ok(None) };
        let helper = Helper { role, path: solver.helper(role, name)? };
        let extension = helper.path.extension().unwrap_or_default();
        let is_script = || std::fs::read(&helper.path).is_ok_and(|text| text.starts_with(b"#!"));
        if COMPILED.iter().any(|compiled| extension.eq_ignore_ascii_case(compiled)) && !is_script()
        {
            bail!(
                "{}",
                helper.cannot_run("it is a source file, so compile it first, and name the program")
            );
        }
        Ok(Some(helper))
    }

    pub fn limits() -> Limits {
        Limits::new(HELPER_TIME, None)
    }

    /// The command without its arguments and streams.
    pub fn command(&self) -> Command {
        let mut command = process::command(&self.path, Stack::Unlimited);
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
        format!("cannot run the {} {}: {error}", self.role, shown(&self.path))
    }
}
