//! `judge run`: runs the compiled bundle on standard input, with both outputs shown.

use crate::commands::selection::Selection;
use crate::error::Result;
use crate::process::{Limits, Process, Watch};
use crate::runner::{Folder, Relocator, rule_on_ending};
use crate::solver::Solver;
use crate::submission::{Executable, Profile, Submission};
use crate::ui::note;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

pub struct Run {
    pub selection: Selection,
    pub profile: Profile,
}

impl Run {
    pub fn run(&self) -> Result<bool> {
        self.selection.for_each(Some("`judge run`"), |solver| self.run_solver(solver))
    }

    fn run_solver(&self, solver: &Solver) -> Result<bool> {
        let executable = Submission::new(solver, &self.selection.options)?.compile(self.profile)?;
        // A person may take any time to type.
        let limits =
            Limits::new(Duration::MAX, solver.settings.memory_limit.map(|limit| limit.bytes));
        let mut command = executable.command();
        // The program has a process group of its own, and so may not read the terminal itself.
        command
            .stdin(if io::stdin().is_terminal() { Stdio::piped() } else { Stdio::inherit() })
            .stderr(Stdio::piped());
        let folder = Folder::for_command(&solver.settings, &mut command, io::stdin())?;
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
        if let Some(output) =
            folder.and_then(|folder| folder.output()).filter(|_| failure.is_none())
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
