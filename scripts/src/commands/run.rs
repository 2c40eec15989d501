//! `judge run`: runs the compiled bundle on a file or on standard input, with both outputs shown.

use crate::cargo::metadata::Program;
use crate::commands::selection::Selection;
use crate::error::{Result, at};
use crate::process::{Limits, Process, Watch};
use crate::runner::{Folder, Relocator, rule_on_ending};
use crate::samples::encoding::in_utf8;
use crate::scaffold::open_workspace;
use crate::solver::{self, Solver};
use crate::submission::{Executable, Profile, Submission};
use crate::ui::note;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread;
use std::time::Duration;
use tempfile::TempDir;

pub struct Run {
    pub selection: Selection,
    pub profile: Profile,
}

/// Takes the input file from the end of the command line, if one is there. If the file also tells
/// which solver is meant, as a sample does, it stays among the names too.
fn take_input(selection: &mut Selection) -> Result<Option<PathBuf>> {
    let Some(path) = selection.names.last().map(PathBuf::from) else { return Ok(None) };
    let is_source =
        path.extension().is_some_and(|last| last == "rs") || path.ends_with("Cargo.toml");
    if !path.exists() || path.is_dir() || is_source {
        return Ok(None);
    }
    let workspace = open_workspace(selection.manifest.as_deref())?;
    if Program::all_in(&workspace).any(|program| Path::new(program.name()) == path) {
        return Ok(None);
    }
    let tells_solver = solver::find(&workspace, &selection.names, &selection.flags).is_ok();
    if selection.names.len() > 1 || !tells_solver {
        selection.names.pop();
    }
    Ok(Some(path))
}

impl Run {
    pub fn run(mut self) -> Result<bool> {
        let scratch = TempDir::new()?;
        let input = take_input(&mut self.selection)?;
        let input = input.map(|path| in_utf8(&path, &scratch.path().join("input"))).transpose()?;
        self.selection
            .for_each(Some("`judge run`"), |solver| self.run_solver(solver, input.as_deref()))
    }

    fn run_solver(&self, solver: &Solver, input: Option<&Path>) -> Result<bool> {
        let executable = Submission::new(solver, &self.selection.options)?.compile(self.profile)?;
        // A person may take any time to type.
        let limits =
            Limits::new(Duration::MAX, solver.settings.memory_limit.map(|limit| limit.bytes));
        let mut command = executable.command();
        let file = input.map(|path| File::open(path).map_err(at(path))).transpose()?;
        let (stdin, reader): (Stdio, Box<dyn Read>) = match file {
            Some(file) => (file.try_clone()?.into(), Box::new(file)),
            // The program has a process group of its own, and so may not read the terminal itself.
            None if io::stdin().is_terminal() => (Stdio::piped(), Box::new(io::stdin())),
            None => (Stdio::inherit(), Box::new(io::stdin())),
        };
        command.stdin(stdin).stderr(Stdio::piped());
        let folder = Folder::for_command(&solver.settings, &mut command, reader)?;
        let mut process = Process::spawn(command)?;
        if let Some(mut stdin) = process.child.stdin.take() {
            thread::spawn(move || io::copy(&mut io::stdin(), &mut stdin));
        }
        let stderr = process.child.stderr.take().ok_or("no pipe")?;
        let finished = thread::scope(|scope| {
            scope.spawn(|| pass_on_errors(stderr, &executable));
            Watch::start(process, limits).finish()
        })?;
        let failure = rule_on_ending(&finished, limits);
        if let Some(ruling) = &failure {
            note(format!("{}: {}", ruling.verdict.label(), ruling.reason));
        }
        if failure.is_none()
            && let Some(output) = folder.and_then(|folder| folder.output())
        {
            let _ = io::stdout().write_all(&output?);
        }
        Ok(failure.is_none())
    }
}

fn pass_on_errors(stderr: impl Read, executable: &Executable) {
    const LONGEST_PIECE: u64 = 1 << 16;
    let (mut reader, mut relocator, mut line) =
        (BufReader::new(stderr), Relocator::new(executable), Vec::new());
    while let Ok(1..) = reader.by_ref().take(LONGEST_PIECE).read_until(b'\n', &mut line) {
        let shown = relocator.line(&String::from_utf8_lossy(&line)).unwrap_or_default();
        // If nobody listens, the program must still be able to go on.
        let _ = io::stderr().write_all(shown.as_bytes());
        line.clear();
    }
}
