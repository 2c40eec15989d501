//! `judge stress`: judges a solver on generated inputs, and saves the first that it fails.

use crate::check::helper::Helper;
use crate::check::verdict::Verdict;
use crate::commands::selection::Selection;
use crate::error::{Result, at, bail, shown};
use crate::judges::Layout;
use crate::runner::{Detail, Runner, debug_again, rule_on_ending};
use crate::samples::{self, Case};
use crate::scaffold;
use crate::solver::Solver;
use crate::submission::{Profile, Submission};
use crate::ui::{Part, count, excerpt, note, say};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::Stdio;
use tempfile::TempDir;

pub struct Stress {
    pub selection: Selection,
    pub init: bool,
    pub runs: usize,
    pub profile: Profile,
}

impl Stress {
    pub fn run(&self) -> Result<bool> {
        self.selection.for_each(Some("`judge stress`"), |solver| {
            if self.init { init(solver) } else { self.stress(solver) }
        })
    }

    fn stress(&self, solver: &Solver) -> Result<bool> {
        if let Some(remark) = solver.settings.lack_of_interactor() {
            bail!("{remark}");
        }
        let generator = Helper::of(solver, "generator", &solver.settings.generator)?;
        let generator = generator.ok_or(
            "name the program that makes the inputs, with --generator, or start one with --init",
        )?;
        let reference = Helper::of(solver, "reference", &solver.settings.reference)?;
        if reference.is_some() && solver.settings.interactor.is_some() {
            bail!("the interactor decides, so there is no use for a reference");
        }
        let mut submission = Submission::new(solver, &self.selection.options)?;
        let executable = submission.compile(self.profile)?;
        let (runner, scratch) = (Runner::new(solver)?, TempDir::new()?);

        for seed in 1..=self.runs {
            let case = generate(&generator, reference.as_ref(), seed, &scratch)
                .inspect_err(|_| Progress::clear())?;
            let outcome = runner.run(&executable, &case)?;
            if outcome.ruling.verdict == Verdict::NoAnswer && solver.settings.checker.is_some() {
                Progress::clear();
                bail!(
                    "the checker needs an answer, so name a program that prints one with --reference"
                );
            } else if outcome.passed() || outcome.ruling.verdict.is_open() {
                Progress::show(seed, self.runs);
                continue;
            }
            Progress::clear();
            say(outcome.render(&case, Detail::Brief));
            say(format!(
                "{}: failed on seed {seed}, saved as {}",
                solver.name(),
                shown(&save(solver, &case, seed)?)
            ));
            if outcome.ruling.verdict == Verdict::WrongAnswer && self.profile != Profile::Debug {
                debug_again(&mut submission, &runner, &case)?.into_iter().for_each(say);
            }
            return Ok(false);
        }
        Progress::clear();
        let is_judged = reference.is_some() && solver.settings.compare() != Layout::Any
            || solver.settings.checker.is_some()
            || solver.settings.interactor.is_some();
        let remark = if is_judged { "" } else { ", judged only for crashes and limits" };
        say(format!("{}: {} passed{remark}", solver.name(), count(self.runs, "run")));
        Ok(true)
    }
}

fn init(solver: &Solver) -> Result<bool> {
    for line in scaffold::add_stress_programs(solver)? {
        say(line);
    }
    say(format!("Then run `judge stress {}`", solver.name()));
    Ok(true)
}

/// What a generator or a reference prints. Its failure is none of the solver's.
fn output_of(helper: &Helper, seed: usize, arguments: &[String], stdin: Stdio) -> Result<Vec<u8>> {
    let mut command = helper.command();
    command.args(arguments).stdin(stdin);
    let finished = helper.run(command)?;
    if let Some(ruling) = rule_on_ending(&finished, Helper::limits()) {
        let stderr = excerpt("standard error", &finished.stderr, Part::End);
        bail!("the {} itself failed on seed {seed}: {}\n{stderr}", helper.role, ruling.reason);
    }
    Ok(finished.stdout)
}

fn generate(
    generator: &Helper,
    reference: Option<&Helper>,
    seed: usize,
    scratch: &TempDir,
) -> Result<Case> {
    let mut case =
        Case { name: format!("seed {seed}"), input: scratch.path().join("case.in"), answer: None };
    fs::write(&case.input, output_of(generator, seed, &[seed.to_string()], Stdio::null())?)
        .map_err(at(&case.input))?;
    if let Some(reference) = reference {
        let answer = case.answer.insert(case.input.with_extension("ans"));
        fs::write(&answer, output_of(reference, seed, &[], File::open(&case.input)?.into())?)
            .map_err(at(answer))?;
    }
    Ok(case)
}

/// Adds the case to the samples, unless the same one is there already.
fn save(solver: &Solver, case: &Case, seed: usize) -> Result<PathBuf> {
    let read = |case: &Case| {
        io::Result::Ok((fs::read(&case.input)?, case.answer.as_ref().map(fs::read).transpose()?))
    };
    let contents = read(case)?;
    let is_same = |other: &Case| read(other).is_ok_and(|other| other == contents);
    if let Some(same) = samples::find(&solver.samples())?.cases.into_iter().find(is_same) {
        return Ok(same.input);
    }
    let later_names = (2..).map(|copy: u32| format!("stress-{seed}-{copy}"));
    let names = [format!("stress-{seed}")].into_iter().chain(later_names);
    samples::add(&solver.samples(), names, &contents.0, contents.1.as_deref())
}

/// A counter that stays on one line at a terminal, and is a line now and then in a log.
struct Progress;

impl Progress {
    fn show(done: usize, runs: usize) {
        if io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\r{done} of {runs} passed");
        } else if done.is_multiple_of(runs.div_ceil(10)) {
            note(format!("{done} of {runs} passed"));
        }
    }

    fn clear() {
        if io::stderr().is_terminal() {
            let _ = write!(io::stderr(), "\r{:40}\r", "");
        }
    }
}
