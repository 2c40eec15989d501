//! Gives one case its verdict.

use crate::bundle::Conduct;
use crate::check::compare::Comparison;
use crate::check::difference;
use crate::check::helper::Helper;
use crate::check::outside::{self, Referee};
use crate::check::verdict::{Ruling, Verdict};
use crate::error::{Result, at, bail, shown};
use crate::judges::{Layout, Protocol};
use crate::process::{self, Ending, Finished, Limits, OUTPUT_LIMIT, Usage};
use crate::runner::dialogue::{Dialogue, converse};
use crate::runner::folder::Folder;
use crate::runner::{relay, stderr};
use crate::samples::Case;
use crate::samples::encoding::in_utf8;
use crate::settings::{MB, Settings, Tolerance};
use crate::solver::Solver;
use crate::submission::{Executable, Profile};
use crate::ui;
use std::fs::{self, File};
use std::path::Path;
use tempfile::TempDir;

/// How much more time a program gets when it is built with checks.
const DEBUG_SLOWDOWN: u32 = 3;

const FLUSH_HINT: &str =
    "Both sides were waiting. Does the solver flush its output before it reads a reply?";

/// Kattis allows 2 unless a problem asks for more.
const MOST_PASSES: usize = 16;

pub struct Runner<'a> {
    settings: &'a Settings,
    checker: Option<Referee<'a>>,
    interactor: Option<Referee<'a>>,
}

pub struct CaseOutcome {
    pub ruling: Ruling,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stop: Stop,
    /// With its places in the user's own files.
    pub stderr: String,
    /// The last lines that passed between the solver and an interactor.
    pub exchanges: Option<String>,
    pub warning: Option<String>,
}

/// What the end of a solver has meant for its output.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    /// It could flush its buffers.
    Orderly,
    /// It was killed, and what its buffers held is lost.
    Killed,
    /// It was killed in a build where textcore holds nothing back.
    KilledInDebug,
}

impl Stop {
    fn of(ending: &Ending, profile: Profile) -> Stop {
        match ending {
            // On Windows, a crash is a status beyond those that a program gives by itself.
            Ending::Exit(status) if matches!(status.code(), Some(0..=255)) => Stop::Orderly,
            _ if profile == Profile::Debug => Stop::KilledInDebug,
            _ => Stop::Killed,
        }
    }
}

impl CaseOutcome {
    pub fn passed(&self) -> bool {
        self.ruling.verdict == Verdict::Accepted
    }

    pub fn failed(&self) -> bool {
        !self.passed() && !self.ruling.verdict.is_open()
    }

    pub fn words(&self) -> Words {
        let start = self.stderr.find("panicked at").filter(|_| !self.passed());
        let (before, panic) = self.stderr.split_at(start.unwrap_or(self.stderr.len()));
        // The line of a panic starts with the name of its thread.
        let end = start.and_then(|_| before.rfind("thread '")).unwrap_or(before.len());
        Words { printed: before[..end].trim_end().into(), panic: start.map(|_| panic.into()) }
    }
}

/// What a solver has said on standard error.
#[derive(Clone, Default)]
pub struct Words {
    /// All before a panic.
    pub printed: String,
    /// All from the panic on, if it has failed with one.
    pub panic: Option<String>,
}

impl<'a> Runner<'a> {
    /// Builds the checker and the interactor, if they are programs of the workspace.
    pub fn new(solver: &'a Solver) -> Result<Runner<'a>> {
        let (settings, protocol) = (&solver.settings, solver.settings.protocol());
        if settings.checker.is_some()
            && settings.interactor.is_some()
            && protocol == Protocol::Kattis
        {
            bail!("with Kattis's protocol only the interactor judges the solver: remove `checker`");
        }
        if let Some(Tolerance(epsilon @ 1.0..)) = settings.tolerance {
            ui::warn_once(format!(
                "a tolerance of {epsilon} accepts nearly any number. For six correct digits, {}",
                settings.how_to_set(&["tolerance = 1e-6"])
            ));
        }
        let referee = |role, name: &Option<String>| -> Result<_> {
            Ok(Helper::of(solver, role, name)?.map(|helper| Referee { helper, settings }))
        };
        Ok(Runner {
            settings,
            checker: referee("checker", &settings.checker)?,
            interactor: referee("interactor", &settings.interactor)?,
        })
    }

    /// A runner for no cases, which so needs no helper.
    pub fn idle(solver: &'a Solver) -> Runner<'a> {
        Runner { settings: &solver.settings, checker: None, interactor: None }
    }

    /// Runs the solver on a case, and again on each input that a Kattis validator leaves for it.
    pub fn run(&self, executable: &Executable, case: &Case) -> Result<CaseOutcome> {
        let scratch = TempDir::new()?;

        let answer_path = case.input.with_extension("ans");
        let has_referee = self.checker.is_some() || self.interactor.is_some();
        let mut case = case.clone();
        case.input = in_utf8(&case.input, &scratch.path().join("input"))?;
        // Our own comparison also tries an answer just as it was saved.
        if has_referee && let Some(answer) = &mut case.answer {
            *answer = in_utf8(answer, &scratch.path().join("answer"))?;
        }
        let mut most = Usage::default();
        let mut pass = 1;
        loop {
            let mut outcome = self.run_pass(executable, &case, scratch.path())?;
            most.cpu_time = most.cpu_time.max(outcome.usage.cpu_time);
            most.peak_bytes = most.peak_bytes.max(outcome.usage.peak_bytes);
            outcome.usage = most;
            let next_input = outside::next_input(scratch.path());
            if outcome.ruling.verdict == Verdict::NoAnswer {
                outcome.ruling.reason = format!(
                    "there is no answer to compare with: put it in {}",
                    shown(&answer_path)
                );
            } else if !outcome.passed() && pass > 1 {
                outcome.ruling.reason.insert_str(0, &format!("in pass {pass}: "));
            }
            if !outcome.passed() || !next_input.exists() {
                return Ok(outcome);
            } else if pass == MOST_PASSES {
                let reason = format!("the validator still asks for more after {pass} passes");
                return Ok(CaseOutcome { ruling: Verdict::JudgeFailed.because(reason), ..outcome });
            }
            pass += 1;
            case.input = scratch.path().join("nextpass.in");
            fs::rename(&next_input, &case.input).map_err(at(&next_input))?;
        }
    }

    fn run_pass(
        &self,
        executable: &Executable,
        case: &Case,
        scratch: &Path,
    ) -> Result<CaseOutcome> {
        let slowdown = if executable.profile.has_checks() { DEBUG_SLOWDOWN } else { 1 };
        let memory_bytes = self.settings.memory_limit.map(|limit| limit.bytes);
        let limits = Limits::new(self.settings.time_limit.0.saturating_mul(slowdown), memory_bytes);
        let (mut ruling, finished, exchanges, warning);
        if let Some(interactor) = &self.interactor {
            let hearing = interactor.hear(case, scratch);
            let dialogue = converse(executable.command(), limits, &hearing)?;
            let log = fs::read(hearing.output()).unwrap_or_default();
            let is_unchecked = self.checker.is_none() && !log.trim_ascii().is_empty();
            ruling = match (rule_on_dialogue(&dialogue, limits), &self.checker) {
                (ruling, Some(checker)) if ruling.verdict == Verdict::Accepted => {
                    checker.hear(case, scratch).check(&log)?
                }
                (ruling, _) => ruling,
            };
            warning =
                (is_unchecked && ruling.verdict == Verdict::Accepted).then(|| self.log_warning());
            finished = dialogue.solver;
            exchanges = Some(dialogue.exchanges);
        } else {
            (ruling, finished) = self.run_batch(executable, limits, case, scratch)?;
            warning = self.size_warning(&finished.stdout);
            exchanges = None;
        }
        let stderr = stderr::relocate_all(executable, &finished.stderr);
        let hint = match ruling.verdict {
            Verdict::RuntimeError => stack_hint(self.settings, &executable.conduct, &stderr),
            Verdict::TimeLimit => executable.conduct.unbuffered.clone(),
            _ => None,
        };
        ruling.reason.extend(hint.map(|hint| format!("\n{hint}")));
        Ok(CaseOutcome {
            ruling,
            usage: finished.usage,
            stop: Stop::of(&finished.ending, executable.profile),
            stdout: finished.stdout,
            stderr,
            exchanges,
            warning,
        })
    }

    fn run_batch(
        &self,
        executable: &Executable,
        limits: Limits,
        case: &Case,
        scratch: &Path,
    ) -> Result<(Ruling, Finished)> {
        // A file, unlike a pipe, cannot block us when the program ignores it.
        let input = || File::open(&case.input).map_err(at(&case.input));
        let mut command = executable.command();
        command.stdin(input()?);
        let folder = Folder::for_command(self.settings, &mut command, input()?)?;
        let mut finished = process::run(command, limits)?;
        let mut missing = None;
        match folder.and_then(|folder| folder.output()) {
            Some(Ok(output)) if output.len() > OUTPUT_LIMIT => {
                finished.ending = Ending::OutputLimit
            }
            Some(Ok(output)) => finished.stdout = output,
            Some(Err(reason)) => missing = Some(Verdict::WrongAnswer.because(reason)),
            None => {}
        }
        let ruling = match (rule_on_ending(&finished, limits).or(missing), &self.checker) {
            (Some(ruling), _) => ruling,
            (None, Some(checker)) => checker.hear(case, scratch).check(&finished.stdout)?,
            (None, None) => self.compare(case, &finished.stdout)?,
        };
        Ok((ruling, finished))
    }

    fn log_warning(&self) -> String {
        let remedy = self.settings.how_to_set(&["checker = \"PROGRAM\""]);
        format!(
            "warning: the interactor has written a log that may hold wrong answers. \
             To check it, {remedy}"
        )
    }

    fn size_warning(&self, output: &[u8]) -> Option<String> {
        let facts = self.settings.facts();
        let mebibytes = facts.output_limit.filter(|&limit| output.len() > limit)? >> 20;
        Some(format!(
            "warning: {} bytes of output, where {} allows {mebibytes} MiB by default",
            output.len(),
            facts.name
        ))
    }

    fn compare(&self, case: &Case, output: &[u8]) -> Result<Ruling> {
        if self.settings.compare() == Layout::Any {
            return Ok(Verdict::Uncompared.because(""));
        }
        let Some(path) = &case.answer else {
            return Ok(Verdict::NoAnswer.because(""));
        };
        let answer = fs::read(path).map_err(at(path))?;
        Ok(if Comparison::of(self.settings).accepts(&answer, output) {
            Verdict::Accepted.because("")
        } else {
            Verdict::WrongAnswer.because(difference::describe(self.settings, &answer, output))
        })
    }
}

/// Whoever failed first is to blame, since the other then only lost its partner.
fn rule_on_dialogue(dialogue: &Dialogue, limits: Limits) -> Ruling {
    let has_rejected =
        dialogue.interactor_ended_first && dialogue.ruling.verdict != Verdict::Accepted;
    match rule_on_ending(&dialogue.solver, limits).filter(|_| !has_rejected) {
        Some(mut ruling) => {
            if matches!(dialogue.solver.ending, Ending::Stalled(_))
                && !dialogue.interactor_ended_first
            {
                ruling.reason += &format!("\n{FLUSH_HINT}");
            }
            ruling
        }
        None => dialogue.ruling.clone(),
    }
}

/// The ruling on a solver that did not end well.
pub fn rule_on_ending(finished: &Finished, limits: Limits) -> Option<Ruling> {
    let (time, megabytes) = (limits.cpu_time, limits.memory_bytes as f64 / MB as f64);
    Some(match finished.ending {
        Ending::Exit(status) if status.success() => return None,
        Ending::Dismissed => return None,
        Ending::Exit(_)
            if refused_allocation(&finished.stderr)
                .is_some_and(|bytes| bytes > limits.memory_bytes) =>
        {
            Verdict::MemoryLimit
                .because(format!("it asked for more than the limit of {megabytes} MB at once"))
        }
        Ending::PipeFull => Verdict::OutputLimit.because(format!(
            "it kept writing, with {} MiB that the interactor had not read",
            relay::CAPACITY >> 20
        )),
        Ending::Exit(status) => Verdict::RuntimeError.because(status.to_string()),
        Ending::CpuLimit => Verdict::TimeLimit
            .because(format!("it used more than the limit of {time:?} of CPU time")),
        Ending::Stalled(waited) => Verdict::TimeLimit.because(format!(
            "it was stopped after {waited:.1?}, in which it mostly waited. The limit is {time:?}"
        )),
        Ending::MemoryLimit => {
            Verdict::MemoryLimit.because(format!("it used more than the limit of {megabytes} MB"))
        }
        Ending::OutputLimit => Verdict::OutputLimit
            .because(format!("it was stopped after {} MiB of output", OUTPUT_LIMIT >> 20)),
    })
}

/// A further line for the ruling on a Rust program that says that its stack has overflowed.
fn stack_hint(settings: &Settings, conduct: &Conduct, stderr: &str) -> Option<String> {
    let or_start = if conduct.has_deep_stack { "" } else { ", or start with `textcore::start`" };
    stderr.contains("has overflowed its stack").then(|| {
        format!(
            "The stack overflowed. Recurse less{or_start}.\n\
             If the judge's stack is larger, {}",
            settings.how_to_set(&["stack = MB"])
        )
    })
}

/// The size of the allocation at which a Rust program says that it gave up.
fn refused_allocation(stderr: &[u8]) -> Option<u64> {
    let text = String::from_utf8_lossy(stderr);
    text.rsplit_once("memory allocation of ")?.1.split_once(" bytes failed")?.0.parse().ok()
}
