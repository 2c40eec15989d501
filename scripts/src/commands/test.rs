//! `judge test`: runs the compiled bundle on samples, and gives each a verdict.

use crate::check::difference;
use crate::check::verdict::{Ruling, Verdict};
use crate::commands::selection::Selection;
use crate::error::{Result, bail, shown};
use crate::runner::{Detail, Suite, Tally, debug_again, show_panic};
use crate::samples::{self, Case, Samples};
use crate::solver::Solver;
use crate::submission::{Executable, Profile, Submission};
use crate::ui::{note_once, say};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Test {
    pub samples: Option<PathBuf>,
    pub case: Option<String>,
    pub fail_fast: bool,
    pub profile: Profile,
}

/// A solver and the samples that it is tried on.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub solver: &'a Solver<'a>,
    pub suite: &'a Suite<'a>,
}

impl Test {
    pub fn run(&self, selection: &Selection) -> Result<bool> {
        let only_one =
            self.samples.as_ref().map(|_| "--samples").or(self.case.as_ref().map(|_| "--case"));
        let mut has_failed = false;
        selection.for_each(only_one, |solver| {
            if has_failed && self.fail_fast {
                return Ok(false);
            }
            let result = self.test(solver, selection);
            has_failed |= !matches!(result, Ok(true));
            result
        })
    }

    fn test(&self, solver: &Solver, selection: &Selection) -> Result<bool> {
        let mut submission = Submission::new(solver, &selection.options)?;
        let executable = submission.compile(self.profile)?;
        let suite = self.suite(solver)?;
        let trial = Trial { solver, suite: &suite };
        let tally = self.run_samples(trial, &executable, |case| match self.profile {
            Profile::Debug => Ok(None),
            _ => debug_again(&mut submission, &suite.runner, case),
        })?;
        Ok(tally.failed == 0 && tally.unanswered == 0)
    }

    pub fn suite<'a>(&self, solver: &'a Solver) -> Result<Suite<'a>> {
        match solver.settings.lack_of_interactor() {
            Some(_) => Ok(Suite::empty(solver)),
            None => Suite::new(solver, self.find_samples(solver)?),
        }
    }

    /// Prints the verdicts. `panic_in` tells how a case fails with overflow checks.
    pub fn run_samples(
        &self,
        Trial { solver, suite }: Trial,
        executable: &Executable,
        panic_in: impl FnOnce(&Case) -> Result<Option<String>>,
    ) -> Result<Tally> {
        let (settings, mut tally) = (&solver.settings, Tally::default());
        if let Some(remark) = settings.lack_of_interactor() {
            say(format!("{}: it compiles, but it is not tested", solver.name()));
            note_once(format!("note: {remark}"));
            return Ok(tally);
        }
        let detail = if self.case.is_some() { Detail::Full } else { Detail::Brief };
        // Only the first wrong answer is looked into.
        let mut panic_in = Some(panic_in);
        for case in &suite.cases {
            if self.fail_fast && tally.failed > 0 {
                tally.not_run += 1;
                continue;
            }
            let outcome = suite.runner.run(executable, case)?;
            let Ruling { verdict, reason } = &outcome.ruling;
            tally.add(case, &outcome);
            say(outcome.render(case, detail));
            let Some(panic_in) = panic_in.take_if(|_| *verdict == Verdict::WrongAnswer) else {
                continue;
            };
            let has_referee = settings.checker.is_some() || settings.interactor.is_some();
            if let Some(panic) = panic_in(case)? {
                show_panic(&panic);
            } else if !(has_referee || reason.contains(difference::HINT)) {
                let remedy = settings.how_to_set(&["compare = \"any\""]);
                note_once(format!("note: if the problem has several right answers, {remedy}"));
            }
        }
        for stray in &suite.strays {
            say(format!("{:<3} {stray}", Verdict::NoAnswer.label()));
        }
        tally.failed += suite.strays.len();
        say(format!("{}: {tally}", solver.name()));
        Ok(tally)
    }

    fn find_samples(&self, solver: &Solver) -> Result<Samples> {
        let (path, samples) = match &self.samples {
            Some(path) => (path.clone(), samples::find(path)?),
            None => (solver.program.samples(), solver.samples()?),
        };
        samples.note_unused();
        if samples.cases.is_empty() && samples.strays.is_empty() {
            bail!("no samples: put 1.in and 1.ans, and so on, in {}", shown(&path));
        }
        let Some(wanted) = &self.case else { return Ok(samples) };
        let stem = wanted.strip_suffix(".in").unwrap_or(wanted);
        let by_name =
            |name: &str| samples.cases.iter().find(|case| Path::new(&case.name) == Path::new(name));
        match by_name(wanted).or(by_name(stem)) {
            Some(case) => Ok(Samples { cases: vec![case.clone()], ..Samples::default() }),
            None => bail!(
                "no case is named `{wanted}`. The cases are: {}",
                samples.cases.iter().map(|case| &*case.name).collect::<Vec<_>>().join(", ")
            ),
        }
    }
}
