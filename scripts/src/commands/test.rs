//! `judge test`: runs the compiled bundle on samples, and gives each a verdict.

use crate::check::difference;
use crate::check::verdict::{Ruling, Verdict};
use crate::commands::selection::Selection;
use crate::commands::trial::{Progress, Trial};
use crate::error::{Result, bail, shown};
use crate::runner::{Detail, Suite, Tally, show_debugged};
use crate::samples::{self, Samples};
use crate::solver::Solver;
use crate::submission::Profile;
use crate::ui::{note_once, say};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Test {
    pub samples: Option<PathBuf>,
    pub case: Option<String>,
    pub fail_fast: bool,
    pub profile: Profile,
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
        // An error in the code matters more than one in the samples.
        let (found, empty) = (self.suite(solver), Suite::empty(solver));
        let suite = found.as_ref().unwrap_or(&empty);
        let trial = Trial { solver, suite, builds: &[self.profile], fail_fast: self.fail_fast };
        let report = trial.run(&selection.options, |progress| self.show(solver, progress));
        let tally = report.map_err(|failure| failure.error)?.tally?;
        summarise(solver, &found?, &tally);
        Ok(tally.failed == 0 && tally.unanswered == 0)
    }

    pub fn suite<'a>(&self, solver: &'a Solver) -> Result<Suite<'a>> {
        match solver.settings.lack_of_interactor() {
            Some(_) => Ok(Suite::empty(solver)),
            None => Suite::new(solver, self.find_samples(solver)?),
        }
    }

    pub fn show(&self, solver: &Solver, progress: Progress) {
        let settings = &solver.settings;
        let has_referee = settings.checker.is_some() || settings.interactor.is_some();
        let detail = if self.case.is_some() { Detail::Full } else { Detail::Brief };
        match progress {
            Progress::Verdict(case, outcome) => say(outcome.render(case, detail)),
            Progress::Diagnosis(outcome, words) => {
                show_debugged(outcome, &words);
                let Ruling { verdict, reason, .. } = &outcome.ruling;
                let is_explained = words.panic.is_some() || reason.contains(difference::HINT);
                if *verdict == Verdict::WrongAnswer && !has_referee && !is_explained {
                    let remedy = settings.how_to_set(&["compare = \"any\""]);
                    note_once(format!("note: if the problem has several right answers, {remedy}"));
                }
            }
        }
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

/// Prints what follows the verdicts.
pub fn summarise(solver: &Solver, suite: &Suite, tally: &Tally) {
    if let Some(remark) = solver.settings.lack_of_interactor() {
        say(format!("{}: it compiles, but it is not tested", solver.name()));
        return note_once(format!("note: {remark}"));
    }
    for stray in &suite.strays {
        say(format!("{:<3} {stray}", Verdict::NoAnswer.label()));
    }
    say(format!("{}: {tally}", solver.name()));
}
