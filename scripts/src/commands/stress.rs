//! `judge stress`: judges a solver on generated inputs, and saves the first that it fails.

use crate::check::helper::Helper;
use crate::check::verdict::Verdict;
use crate::commands::selection::Selection;
use crate::error::{Result, at, bail, shown};
use crate::judges::Layout;
use crate::runner::{
    Detail, Folder, Runner, debug_again, is_worth_debugging, rule_on_ending, show_debugged,
};
use crate::samples::{self, Case};
use crate::scaffold;
use crate::settings::Settings;
use crate::solver::{Solver, chosen_in_table, stress_program};
use crate::submission::{Profile, Submission};
use crate::ui::{self, Part, count, excerpt, note, say};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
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
        let generator = helper(solver, "generator", &solver.settings.generator)?;
        let generator = generator.ok_or(
            "there is no generator of inputs: start one with --init, \
             or name yours with --generator",
        )?;
        let reference = match (&solver.settings.interactor, &solver.settings.reference) {
            (None, setting) => helper(solver, "reference", setting)?,
            (Some(_), None) => None,
            (Some(_), Some(_)) => bail!(
                "the interactor judges the solver, so a reference is not needed: remove `reference`"
            ),
        };
        let mut submission = Submission::new(solver, &self.selection.options)?;
        let executable = submission.compile(self.profile)?;
        let (runner, scratch) = (Runner::new(solver)?, TempDir::new()?);

        let mut variety = Variety::NoInput;
        for seed in 1..=self.runs {
            let case = generate(&generator, reference.as_ref(), &solver.settings, seed, &scratch)
                .inspect_err(|_| Progress::clear())?;
            variety = variety.after(fs::read(&case.input)?);
            let outcome = runner.run(&executable, &case)?;
            if outcome.ruling.verdict == Verdict::NoAnswer && solver.settings.checker.is_some() {
                Progress::clear();
                bail!(
                    "the checker needs an answer, \
                     so name a program that prints one with --reference"
                );
            } else if !outcome.failed() {
                Progress::show(seed, self.runs);
                continue;
            }
            Progress::clear();
            say(outcome.render(&case, Detail::Brief));
            let saved = save(solver, &case, seed)?;
            say(format!("{}: failed on seed {seed}, saved as {}", solver.name(), shown(&saved)));
            if is_worth_debugging(outcome.ruling.verdict) && self.profile != Profile::Debug {
                show_debugged(&outcome, &debug_again(&mut submission, &runner, &case)?);
            }
            if self.profile == Profile::Debug {
                ui::warn("this case may pass without --debug");
            }
            say(format!("To see it again, run `{}`", self.command_for(solver, &saved)));
            return Ok(false);
        }
        Progress::clear();
        let is_judged = reference.is_some() && solver.settings.compare() != Layout::Any
            || solver.settings.checker.is_some()
            || solver.settings.interactor.is_some();
        let remark =
            if is_judged { "" } else { ", but no output was checked, only crashes and limits" };
        say(format!("{}: {} passed{remark}", solver.name(), count(self.runs, "run")));
        if let Some(warning) = variety.warning(self.runs) {
            ui::warn(warning);
        }
        Ok(true)
    }

    /// The command that judges a saved case as this run did.
    fn command_for(&self, solver: &Solver, saved: &Path) -> String {
        let mut words =
            vec!["judge".into(), "test".into(), solver.name(), "--samples".into(), shown(saved)];
        if self.profile == Profile::Debug {
            words.push("--debug".into());
        }
        words.extend(self.selection.arguments(&["generator", "reference"]));
        let quoted =
            |word: &String| if word.contains(' ') { format!("\"{word}\"") } else { word.clone() };
        words.iter().map(quoted).collect::<Vec<_>>().join(" ")
    }
}

/// The generator or the reference. One that is named after the solver comes first, unless a flag or
/// the package's table has chosen another.
fn helper(solver: &Solver, role: &'static str, setting: &Option<String>) -> Result<Option<Helper>> {
    let (program, own) = (solver.program, stress_program(solver.program.name(), role));
    if !solver.flags.contains_key(role) && chosen_in_table(program, role).is_none() {
        if program.package.programs().any(|target| target.name == own) {
            return Helper::of(solver, role, &Some(own));
        } else if let Some(other) = program.package.table().and_then(|table| table.get(role)) {
            ui::warn(format!(
                "the {role} {other} is named after another solver. \
                 To give this one its own, run `judge stress {} --init`",
                solver.name()
            ));
        }
    }
    Helper::of(solver, role, setting)
}

/// How different the inputs have been so far.
enum Variety {
    NoInput,
    Only(Vec<u8>),
    Several,
}

impl Variety {
    fn after(self, input: Vec<u8>) -> Variety {
        match self {
            Variety::NoInput => Variety::Only(input),
            Variety::Only(first) if first == input => Variety::Only(first),
            _ => Variety::Several,
        }
    }

    fn warning(&self, runs: usize) -> Option<&'static str> {
        match self {
            Variety::Only(input) if input.trim_ascii().is_empty() => Some(
                "the generator printed nothing, so these runs prove nothing. \
                 Make it print one input on standard output",
            ),
            Variety::Only(_) if runs > 1 => Some(
                "the generator printed the same input each time, so only one case was tested. \
                 Make it use its argument as the seed of its random numbers",
            ),
            _ => None,
        }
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
fn output_of(helper: &Helper, command: Command, seed: usize) -> Result<Vec<u8>> {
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
    settings: &Settings,
    seed: usize,
    scratch: &TempDir,
) -> Result<Case> {
    let mut case =
        Case { name: format!("seed {seed}"), input: scratch.path().join("case.in"), answer: None };
    let mut command = generator.command();
    command.arg(seed.to_string()).stdin(Stdio::null());
    fs::write(&case.input, output_of(generator, command, seed)?).map_err(at(&case.input))?;
    if let Some(reference) = reference {
        let answer = case.answer.insert(case.input.with_extension("ans"));
        fs::write(&answer, answer_of(reference, settings, &case.input, seed)?)
            .map_err(at(answer))?;
    }
    Ok(case)
}

/// Where the problem names files, the reference gets those in a folder of its own, as the solver
/// does. But it may also use the standard streams.
fn answer_of(
    reference: &Helper,
    settings: &Settings,
    input: &Path,
    seed: usize,
) -> Result<Vec<u8>> {
    let mut command = reference.command();
    let folder = Folder::for_command(settings, &mut command, File::open(input)?)?;
    command.stdin(File::open(input)?);
    let printed = output_of(reference, command, seed)?;
    Ok(folder.and_then(|folder| folder.output()?.ok()).unwrap_or(printed))
}

/// Adds the case to the samples, unless the same one is there already.
fn save(solver: &Solver, case: &Case, seed: usize) -> Result<PathBuf> {
    let read = |case: &Case| {
        io::Result::Ok((fs::read(&case.input)?, case.answer.as_ref().map(fs::read).transpose()?))
    };
    let contents = read(case)?;
    let is_same = |other: &Case| read(other).is_ok_and(|other| other == contents);
    if let Some(same) = solver.samples()?.cases.into_iter().find(is_same) {
        return Ok(same.input);
    }
    let later_names = (2..).map(|copy: u32| format!("stress-{seed}-{copy}"));
    let names = [format!("stress-{seed}")].into_iter().chain(later_names);
    samples::add(&solver.program.samples(), names, &contents.0, contents.1.as_deref())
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
