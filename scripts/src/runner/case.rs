//! Gives one case its verdict.

use crate::check::compare::Comparison;
use crate::check::difference;
use crate::check::helper::Helper;
use crate::check::outside::Referee;
use crate::check::verdict::{Ruling, Verdict};
use crate::error::{Result, at, bail, shown};
use crate::process::{self, Ending, Finished, Limits, OUTPUT_LIMIT, Usage};
use crate::runner::dialogue::{Dialogue, converse};
use crate::runner::stderr;
use crate::samples::Case;
use crate::settings::{MB, Protocol, Settings};
use crate::solver::Solver;
use crate::submission::{Executable, Profile};
use std::fs::{self, File};

/// How much more time a program gets when it is built with checks.
const DEBUG_SLOWDOWN: u32 = 3;

const FLUSH_HINT: &str =
    "Both sides were waiting. Does the solver flush its output before it reads a reply?";

pub struct Runner<'a> {
    settings: &'a Settings,
    checker: Option<Referee>,
    interactor: Option<Referee>,
}

pub struct Outcome {
    pub ruling: Ruling,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// With its places in the user's own files.
    pub stderr: String,
    /// The last lines that passed between the solver and an interactor.
    pub exchanges: Option<String>,
    pub warning: Option<String>,
}

impl Outcome {
    pub fn passed(&self) -> bool {
        self.ruling.verdict == Verdict::Accepted
    }
}

impl<'a> Runner<'a> {
    /// Builds the checker and the interactor, if they are programs of the workspace.
    pub fn new(solver: &'a Solver) -> Result<Runner<'a>> {
        let (settings, protocol) = (&solver.settings, solver.settings.protocol());
        if settings.checker.is_some()
            && settings.interactor.is_some()
            && protocol == Protocol::Kattis
        {
            bail!(
                "with Kattis's protocol the interactor alone decides, so set no checker beside it"
            );
        }
        let referee = |role, name: &Option<String>| -> Result<_> {
            Ok(Helper::of(solver, role, name)?.map(|helper| Referee { helper, protocol }))
        };
        Ok(Runner {
            settings,
            checker: referee("checker", &settings.checker)?,
            interactor: referee("interactor", &settings.interactor)?,
        })
    }

    pub fn run(&self, executable: &Executable, case: &Case) -> Result<Outcome> {
        let slowdown = if executable.profile == Profile::Debug { DEBUG_SLOWDOWN } else { 1 };
        let memory_bytes = self.settings.memory_limit.map(|limit| limit.bytes);
        let limits = Limits::new(self.settings.time_limit.0.saturating_mul(slowdown), memory_bytes);
        // A file, unlike a pipe, cannot block us when the program ignores it.
        let input = File::open(&case.input).map_err(at(&case.input))?;

        let (ruling, finished, exchanges) = if let Some(interactor) = &self.interactor {
            let dialogue = converse(executable.command(), limits, interactor, case)?;
            (
                self.rule_on_dialogue(&dialogue, limits, case)?,
                dialogue.solver,
                Some(dialogue.exchanges),
            )
        } else {
            let mut command = executable.command();
            command.stdin(input);
            let finished = process::run(command, limits)?;
            let ruling = match rule_on_ending(&finished, limits) {
                Some(ruling) => ruling,
                None => self.rule_on_output(case, &finished.stdout)?,
            };
            (ruling, finished, None)
        };

        let facts = self.settings.facts();
        let warning =
            facts.output_limit.filter(|&limit| finished.stdout.len() > limit).map(|limit| {
                format!(
                    "warning: {} bytes of output, where {} allows {} MiB by default",
                    finished.stdout.len(),
                    facts.name,
                    limit >> 20
                )
            });
        let stderr = stderr::relocate_all(executable, &finished.stderr);
        Ok(Outcome {
            ruling,
            usage: finished.usage,
            stdout: finished.stdout,
            stderr,
            exchanges,
            warning,
        })
    }

    fn rule_on_output(&self, case: &Case, output: &[u8]) -> Result<Ruling> {
        if let Some(checker) = &self.checker {
            return checker.check(case, output);
        }
        let Some(path) = &case.answer else {
            return Ok(Verdict::NoAnswer.because(format!(
                "no answer file: put it in {}",
                shown(&case.input.with_extension("ans"))
            )));
        };
        let (answer, comparison) =
            (fs::read(path).map_err(at(path))?, Comparison::of(self.settings));
        Ok(match comparison.accepts(&answer, output) {
            true => Verdict::Accepted.because(""),
            false => {
                Verdict::WrongAnswer.because(difference::describe(comparison, &answer, output))
            }
        })
    }

    /// Whoever failed first is to blame, since the other then only lost its partner.
    fn rule_on_dialogue(&self, dialogue: &Dialogue, limits: Limits, case: &Case) -> Result<Ruling> {
        let interactor = dialogue.ruling.clone();
        if dialogue.interactor_ended_first && interactor.verdict != Verdict::Accepted {
            return Ok(interactor);
        }
        if let Some(mut ruling) = rule_on_ending(&dialogue.solver, limits) {
            if matches!(dialogue.solver.ending, Ending::Stalled(_))
                && !dialogue.interactor_ended_first
            {
                ruling.reason += &format!("\n{FLUSH_HINT}");
            }
            return Ok(ruling);
        }
        match &self.checker {
            Some(checker) if interactor.verdict == Verdict::Accepted => {
                checker.check(case, &dialogue.log)
            }
            _ => Ok(interactor),
        }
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
                .because(format!("asked for more than the limit of {megabytes} MB at once"))
        }
        Ending::Exit(status) => Verdict::RuntimeError.because(status.to_string()),
        Ending::CpuLimit => {
            Verdict::TimeLimit.because(format!("past the limit of {time:?} of CPU time"))
        }
        Ending::Stalled(waited) => Verdict::TimeLimit.because(format!(
            "stopped after {waited:.1?} by the clock, mostly idle, with a limit of {time:?}"
        )),
        Ending::MemoryLimit => {
            Verdict::MemoryLimit.because(format!("past the limit of {megabytes} MB"))
        }
        Ending::OutputLimit => Verdict::OutputLimit
            .because(format!("stopped at the limit of {} MiB of output", OUTPUT_LIMIT >> 20)),
    })
}

/// The size of the allocation at which a Rust program says that it gave up.
fn refused_allocation(stderr: &[u8]) -> Option<u64> {
    let text = String::from_utf8_lossy(stderr);
    text.rsplit_once("memory allocation of ")?.1.split_once(" bytes failed")?.0.parse().ok()
}
