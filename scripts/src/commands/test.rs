//! `judge test`: runs the compiled bundle on samples, and gives each a verdict.

use crate::check::verdict::Verdict;
use crate::commands::selection::Selection;
use crate::error::{Result, bail, shown};
use crate::runner::{Detail, Runner, Tally, debug_again};
use crate::samples::{self, Samples};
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
        let tally = self.run_samples(solver, &mut submission, &executable)?;
        Ok(tally.failed == 0 && tally.unanswered == 0)
    }

    pub fn run_samples(
        &self,
        solver: &Solver,
        submission: &mut Submission,
        executable: &Executable,
    ) -> Result<Tally> {
        let mut tally = Tally::default();
        if let Some(remark) = solver.settings.lack_of_interactor() {
            say(format!("{}: it compiles, but it is not tested", solver.name()));
            note_once(format!("note: {remark}"));
            return Ok(tally);
        }
        let Samples { cases, strays, .. } = self.find_samples(solver)?;
        let runner = Runner::new(solver)?;

        let detail = if self.case.is_some() { Detail::Full } else { Detail::Brief };
        let mut may_debug = self.profile != Profile::Debug;
        for case in &cases {
            if self.fail_fast && tally.failed > 0 {
                tally.not_run += 1;
                continue;
            }
            let outcome = runner.run(executable, case)?;
            tally.add(outcome.ruling.verdict);
            say(outcome.render(case, detail));
            if outcome.ruling.verdict == Verdict::WrongAnswer && std::mem::take(&mut may_debug) {
                debug_again(submission, &runner, case)?.into_iter().for_each(say);
                if solver.settings.checker.is_none() && solver.settings.interactor.is_none() {
                    let remedy = solver.settings.how_to_set(&["compare = \"any\""]);
                    note_once(format!("note: if the problem has several right answers, {remedy}"));
                }
            }
        }
        for stray in &strays {
            say(format!("{:<3} {stray}", Verdict::NoAnswer.label()));
        }
        tally.failed += strays.len();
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
