//! `judge test`: runs the compiled bundle on samples, and gives each a verdict.

use crate::compiler::{Executable, compile};
use crate::process::{self, Ending, OUTPUT_LIMIT};
use crate::samples::{self, Case};
use crate::solver::{Settings, Solver};
use crate::workspace::Workspace;
use crate::{Result, at, bundle::bundle, compare, say, shown};
use anstyle::{AnsiColor, Style};
use std::io::IsTerminal;
use std::path::Path;
use std::time::Duration;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);
const STDERR_LINES: usize = 10;

pub struct Outcome {
    verdict: &'static str,
    time: Duration,
    details: String,
}

/// Whether every case passed.
pub fn test(
    workspace: &Workspace,
    solver: &Solver,
    folder: Option<&Path>,
    rustc: Option<&Path>,
) -> Result<bool> {
    let executable = compile(&bundle(workspace, solver)?, solver, rustc)?;
    let folder = folder.map_or(workspace.samples(solver.name()), Into::into);
    let cases = samples::find(&folder)?;
    if cases.is_empty() {
        bail!("no samples: put 1.in and 1.ans, and so on, in {}", shown(&folder));
    }
    let mut passed = 0;
    for case in &cases {
        let outcome = run(&executable, case, &solver.settings)?;
        passed += usize::from(outcome.passed());
        say(outcome.render(case, wants_colour()));
    }
    say(format!("{}: {passed} passed, {} failed", solver.name(), cases.len() - passed));
    Ok(passed == cases.len())
}

pub fn run(executable: &Executable, case: &Case, settings: &Settings) -> Result<Outcome> {
    let Some(answer) = &case.answer else {
        let details =
            format!("no answer file: put it in {}", shown(&case.input.with_extension("ans")));
        return Ok(Outcome { verdict: "?", time: Duration::ZERO, details });
    };
    let answer = std::fs::read(answer).map_err(at(answer))?;
    let limit = settings.time_limit.map_or(DEFAULT_TIME_LIMIT, |limit| limit.0);
    let run = process::run(executable, &case.input, limit)?;
    let (verdict, details) = match run.ending {
        Ending::TimeLimit => ("TLE", format!("stopped at the limit of {limit:?}")),
        Ending::OutputLimit => {
            ("OLE", format!("stopped at the limit of {} MiB of output", OUTPUT_LIMIT >> 20))
        }
        Ending::Exit(status) if !status.success() => {
            let stderr = String::from_utf8_lossy(&run.stderr_end);
            let lines: Vec<&str> = stderr.trim().lines().collect();
            let end = lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n");
            ("RE", format!("{status}\n{}", end.replace(|c: char| c.is_control() && c != '\n', " ")))
        }
        Ending::Exit(_) => {
            match compare::difference(&answer, &run.stdout, settings.compare.unwrap_or_default()) {
                Some(difference) => ("WA", difference),
                None => ("AC", String::new()),
            }
        }
    };
    Ok(Outcome { verdict, time: run.time, details })
}

impl Outcome {
    pub fn passed(&self) -> bool {
        self.verdict == "AC"
    }

    pub fn render(&self, case: &Case, colour: bool) -> String {
        let hue = if self.passed() { AnsiColor::Green } else { AnsiColor::Red };
        let style = if colour { hue.on_default().bold() } else { Style::new() };
        let line = format!(
            "{style}{:<3}{style:#} {:>5} ms  {}",
            self.verdict,
            self.time.as_millis(),
            case.name
        );
        self.details.lines().fold(line, |text, detail| text + "\n    " + detail)
    }
}

fn wants_colour() -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    // The old Windows console shows colour codes as text, and sets neither variable.
    let capable = variable("TERM") != "dumb"
        && !(cfg!(windows) && variable("TERM").is_empty() && variable("WT_SESSION").is_empty());
    std::io::stdout().is_terminal() && variable("NO_COLOR").is_empty() && capable
}
