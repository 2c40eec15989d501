//! `judge test`: runs the compiled bundle on samples, and gives each a verdict.

use crate::check::verdict::Verdict;
use crate::commands::selection::Selection;
use crate::error::{Result, bail, shown};
use crate::runner::{Detail, Runner, debug_again};
use crate::samples::{self, Samples};
use crate::solver::Solver;
use crate::submission::{Profile, Submission};
use crate::ui::{note, say};
use std::path::{Path, PathBuf};

pub struct Test {
    pub selection: Selection,
    pub samples: Option<PathBuf>,
    pub case: Option<String>,
    pub profile: Profile,
}

impl Test {
    pub fn run(&self) -> Result<bool> {
        let only_one =
            self.samples.as_ref().map(|_| "--samples").or(self.case.as_ref().map(|_| "--case"));
        self.selection.for_each(only_one, |solver| self.test(solver))
    }

    fn test(&self, solver: &Solver) -> Result<bool> {
        if solver.seems_to_be_helper() {
            note(format!(
                "{}: skipped, as it has no folder of samples and is not its package's main binary",
                solver.name()
            ));
            return Ok(true);
        }
        let mut submission = Submission::new(solver, &self.selection.options)?;
        let executable = submission.compile(self.profile)?;
        if let Some(remark) = solver.settings.lack_of_interactor() {
            say(format!("{}: it compiles, but {remark}", solver.name()));
            return Ok(true);
        }
        let Samples { cases, strays, .. } = self.find_samples(solver)?;
        let runner = Runner::new(solver)?;

        let detail = if self.case.is_some() { Detail::Full } else { Detail::Brief };
        let (mut passed, mut may_debug) = (0, self.profile != Profile::Debug);
        for case in &cases {
            let outcome = runner.run(&executable, case)?;
            passed += usize::from(outcome.passed());
            say(outcome.render(case, detail));
            if outcome.ruling.verdict == Verdict::WrongAnswer && std::mem::take(&mut may_debug) {
                debug_again(&mut submission, &runner, case)?.into_iter().for_each(say);
            }
        }
        for stray in &strays {
            say(format!("{:<3} {stray}", Verdict::NoAnswer.label()));
        }
        let failed = cases.len() + strays.len() - passed;
        say(format!("{}: {passed} passed, {failed} failed", solver.name()));
        Ok(failed == 0)
    }

    fn find_samples(&self, solver: &Solver) -> Result<Samples> {
        let path = self.samples.clone().unwrap_or(solver.samples());
        let samples = samples::find(&path)?;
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
                "no case is named `{wanted}`. Known: {}",
                Vec::from_iter(samples.cases.iter().map(|case| &*case.name)).join(", ")
            ),
        }
    }
}
