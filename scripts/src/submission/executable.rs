//! A compiled bundle, and the way back from its messages to the user's files.

use crate::bundle::{Bundle, Conduct, without_waiting};
use crate::cargo::build::{self, Built};
use crate::error::{Result, shown};
use crate::judges::Stack;
use crate::process;
use crate::rustc::{Compilation, Compiler, Job, Product};
use crate::solver::Solver;
use crate::source::text::{Columns, Location, Text};
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// The very file, with the judge's flags and no others.
    Exact,
    /// The same, compiled incrementally.
    Quick,
    /// With overflow checks, debug assertions and line numbers as well, and no output held back.
    Debug,
    /// With those checks but without optimisation, as `cargo run` builds. It is ready first.
    Checked,
}

impl Profile {
    pub fn has_checks(self) -> bool {
        matches!(self, Profile::Debug | Profile::Checked)
    }
}

/// A compiled bundle, which lasts as long as this value.
pub struct Executable {
    pub profile: Profile,
    /// Where the solver's own source is.
    pub solver_folder: PathBuf,
    pub conduct: Conduct,
    pub(super) compilation: Compilation,
    /// The program that runs in its place, if one does.
    pub(super) by_cargo: Option<Built>,
    pub(super) text: Text,
    pub(super) stack: Stack,
}

impl Executable {
    /// Compiles a bundle as it is. The result may be a failure.
    pub(super) fn new(
        solver: &Solver,
        compiler: &Compiler,
        bundle: &Bundle,
        profile: Profile,
    ) -> Result<Executable> {
        let stack = solver.settings.stack();
        let mut flags = Vec::from(solver.settings.facts().flags);
        if profile.has_checks() {
            flags.extend(["-Coverflow-checks=on", "-Cdebug-assertions=on", "-Cdebuginfo=1"]);
        }
        if profile == Profile::Checked {
            flags.retain(|&flag| flag != "-O");
            flags.extend(["-Copt-level=0", "--cap-lints=allow"]);
        }
        let purpose = match profile {
            Profile::Exact => "exact",
            Profile::Quick => "quick",
            Profile::Debug => "debug",
            Profile::Checked => "checked",
        };
        let (product, text) = match profile {
            Profile::Exact => (Product::Executable, bundle.text.clone()),
            Profile::Debug => {
                (Product::IncrementalExecutable, without_waiting(&bundle.with_steady_lines()))
            }
            _ => (Product::IncrementalExecutable, bundle.with_steady_lines()),
        };
        let compilation = compiler.run(&Job {
            crate_name: &solver.program.target.crate_name(),
            purpose,
            text: text.as_str(),
            edition: bundle.edition,
            flags: flags.into_iter().map(String::from).chain(compiler.stack_flags(stack)).collect(),
            product,
        })?;
        let solver_folder = solver.program.target.src_path.with_file_name("");
        let conduct = bundle.conduct.clone();
        Ok(Executable { profile, solver_folder, conduct, by_cargo: None, compilation, text, stack })
    }

    /// The same solver as cargo builds it, to hold the bundle against.
    pub fn by_cargo(mut self, solver: &Solver) -> Result<Executable> {
        self.by_cargo =
            Some(build::build(solver.program, &solver.settings.features(), self.stack)?);
        Ok(self)
    }

    /// The command that runs it on the judge's stack.
    pub fn command(&self) -> Command {
        let path = self.by_cargo.as_ref().map_or(&self.compilation.executable, |built| &built.path);
        let mut command = process::command(path, self.stack);
        command.env("RUST_BACKTRACE", if self.profile.has_checks() { "1" } else { "0" });
        command
    }

    /// A line of standard error, with each place in the bundle turned into one in the user's files.
    pub fn relocate(&self, line: &str, columns: Columns) -> String {
        let (mut relocated, mut rest) = (String::new(), line);
        while let Some((before, location, after)) = self.find_location(rest, columns) {
            relocated += &format!("{before}{location}");
            rest = after;
        }
        relocated + rest
    }

    /// The first `SOURCE:LINE:COLUMN` in a line, and the text around it.
    pub fn find_location<'l>(
        &self,
        line: &'l str,
        columns: Columns,
    ) -> Option<(&'l str, Location, &'l str)> {
        let number = |text: &'l str| {
            let digits = text.strip_prefix(':')?;
            let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
            Some((digits[..digits.len() - rest.len()].parse().ok()?, rest))
        };
        // A backtrace gives a path from the current folder, if it can.
        let whole = self.compilation.source.to_str()?;
        let short = Path::new(".").join(shown(&self.compilation.source));
        let (before, rest) = line.split_once(whole).or_else(|| line.split_once(short.to_str()?))?;
        let (line, rest) = number(rest)?;
        let (column, after) = number(rest).unwrap_or((1, rest));
        Some((before, self.text.location(self.text.offset(line, column, columns)?)?, after))
    }
}
