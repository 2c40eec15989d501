//! The lines that are printed for a case.

use crate::check::verdict::Verdict;
use crate::error::Result;
use crate::process::signals;
use crate::runner::case::{CaseOutcome, Runner, Stop, Words};
use crate::samples::Case;
use crate::samples::encoding::decode;
use crate::settings::MB;
use crate::submission::{Profile, Submission};
use crate::ui::{Part, SHORT_BYTES, coloured, excerpt, is_short, one_line, say};
use anstyle::AnsiColor;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

const LOST_OUTPUT: &str = "Any output that was still in a buffer is lost. To see it, use --debug";

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// One line, and for a failure what helps most.
    Brief,
    /// The whole of the input, the answer and both outputs.
    Full,
}

impl CaseOutcome {
    pub fn render(&self, case: &Case, detail: Detail) -> String {
        let colour = match self.ruling.verdict {
            Verdict::Accepted => AnsiColor::Green,
            verdict if verdict.is_open() => AnsiColor::Yellow,
            _ => AnsiColor::Red,
        };
        let label = coloured(format!("{:<3}", self.ruling.verdict.label()), colour);
        let name = one_line(&case.name);
        let (megabytes, milliseconds) =
            (self.usage.peak_bytes.div_ceil(MB), self.usage.cpu_time.as_millis());
        let headline = format!("{label} {megabytes:>4} MB {milliseconds:>5} ms  {name}");

        let mut sections = vec![self.ruling.reason.clone()];
        sections.extend(self.warning.clone());
        if detail == Detail::Full || !self.passed() {
            sections.extend(self.evidence(case, detail));
        }
        headline + &indented(&sections.join("\n"))
    }

    fn evidence(&self, case: &Case, detail: Detail) -> Vec<String> {
        let is_full = detail == Detail::Full;
        let (start, end) = if is_full { (Part::All, Part::All) } else { (Part::Start, Part::End) };
        let mut sections = Vec::new();
        if let Some(input) =
            if is_full { fs::read(&case.input).ok() } else { read_if_short(&case.input) }
        {
            sections.push(excerpt("input", &decode(&input), Part::All));
        }
        let is_short_and_wrong = self.ruling.verdict == Verdict::WrongAnswer
            && self.exchanges.is_none()
            && is_short(&self.stdout)
            && case.answer.as_deref().and_then(read_if_short).is_some();
        let start = if is_short_and_wrong { Part::All } else { start };
        let shows_both =
            is_full || is_short_and_wrong || self.ruling.verdict == Verdict::Uncompared;
        if shows_both
            && let Some(answer) = case.answer.as_ref().and_then(|path| fs::read(path).ok())
        {
            sections.push(excerpt("answer", &decode(&answer), start));
        }
        if let Some(exchanges) = &self.exchanges {
            sections.push(excerpt("last exchanges", exchanges.as_bytes(), end));
        } else if self.stop == Stop::KilledInDebug && !self.stdout.is_empty() {
            sections.push(excerpt("output until it stopped", &self.stdout, end));
        } else if shows_both || case.answer.is_none() {
            if self.stop == Stop::Orderly || !self.stdout.is_empty() {
                sections.push(excerpt("output", &self.stdout, start));
            }
            if self.stop == Stop::Killed {
                sections.push(LOST_OUTPUT.into());
            }
        }
        if !self.stderr.trim().is_empty() {
            sections.push(excerpt("standard error", self.stderr.as_bytes(), end));
        }
        sections
    }
}

fn read_if_short(path: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path).ok()?.take(SHORT_BYTES as u64 + 1).read_to_end(&mut start).ok()?;
    Some(start).filter(|text| is_short(text))
}

fn indented(text: &str) -> String {
    text.lines().filter(|line| !line.is_empty()).map(|line| format!("\n    {line}")).collect()
}

/// Whether another build may explain this verdict. One that met a limit would only do so again.
pub fn is_worth_debugging(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
}

/// Runs a case again with overflow checks and debug assertions.
pub fn debug_again(submission: &mut Submission, runner: &Runner, case: &Case) -> Result<Words> {
    let executable = submission.compile(Profile::Debug);
    signals::check()?;
    // Code that is only for debug builds need not compile, and the verdict stands without this.
    let Ok(executable) = executable else { return Ok(Words::default()) };
    Ok(runner.run(&executable, case)?.words())
}

/// Prints what a solver has said only with the checks, below the report on its `first` run.
pub fn show_debugged(first: &CaseOutcome, debugged: &Words) {
    let show =
        |title, text: &str, part| say(&indented(&excerpt(title, text.as_bytes(), part))[1..]);
    let known = first.words();
    if !debugged.printed.is_empty() && debugged.printed != known.printed {
        show("standard error of a debug build", &debugged.printed, Part::End);
    }
    if let Some(panic) = &debugged.panic
        && debugged.panic != known.panic
    {
        show("with overflow checks and debug assertions", panic, Part::Start);
    }
}
