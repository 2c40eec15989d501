//! Builds a solver and judges it on its samples. `test`, `bundle` and the watch only present that.

use crate::error::{Error, Result};
use crate::process::signals;
use crate::runner::{
    CaseOutcome, Checks, Panics, Suite, Tally, Words, debug_again, is_worth_debugging,
};
use crate::samples::Case;
use crate::solver::Solver;
use crate::submission::{Executable, Options, Profile, Submission};
use std::thread;

pub struct Trial<'a> {
    pub solver: &'a Solver<'a>,
    pub suite: &'a Suite<'a>,
    /// Each build runs the samples, unless the one before has failed. If the last is the judge's
    /// own, the bundle is also held to the judge's compiler and size, and run with overflow checks.
    pub builds: &'a [Profile],
    pub fail_fast: bool,
}

/// What a trial tells while it runs.
pub enum Progress<'a> {
    Verdict(&'a Case, &'a CaseOutcome),
    /// The first wrong answer or the first crash, and what a debug build says on its case.
    Diagnosis(&'a CaseOutcome, Words),
}

pub struct Report<'a> {
    pub submission: Submission<'a>,
    /// The last build that has run.
    pub executable: Executable,
    /// Its verdicts, or why it could not get them.
    pub tally: Result<Tally>,
    pub panics: Panics,
}

/// Why there is no bundle to submit: a few words for a status, and the whole error.
pub struct Failure {
    pub reason: &'static str,
    pub error: Error,
}

pub fn because(reason: &'static str) -> impl Fn(Error) -> Failure {
    move |error| Failure { reason, error }
}

impl<'a> Trial<'a> {
    pub fn run(
        &self,
        options: &Options,
        mut show: impl FnMut(Progress),
    ) -> Result<Report<'a>, Failure> {
        let is_for_judge = self.builds.contains(&Profile::Exact);
        let check_size = |submission: &Submission| {
            let checked = if is_for_judge { submission.check_size() } else { Ok(()) };
            checked.map_err(because("it is too large for the judge"))
        };
        let submission = Submission::new(self.solver, options);
        let mut submission = submission.map_err(because("it could not be bundled"))?;
        if is_for_judge {
            submission.use_judges_compiler();
        }
        // This spares a long compilation, which in turn may change the bundle.
        if self.fail_fast {
            check_size(&submission)?;
        }
        thread::scope(|scope| {
            let checks = is_for_judge.then(|| Checks::start(scope, &submission, self.suite));
            let checks = checks.transpose().map_err(because("its crates do not build"))?;
            let builds = self.builds.iter().map(|&profile| submission.compile(profile));
            let builds = builds.collect::<Result<Vec<_>>>();
            let mut builds = builds.map_err(because("it does not compile"))?.into_iter();

            let mut executable = builds.next().expect("at least one build");
            let mut tally = self.judge(&executable, &mut submission, checks.as_ref(), &mut show);
            if let (Some(next), Ok(Tally { failed: 0, .. })) = (builds.next(), &tally) {
                executable = next;
                // Of a second build, only the failures are news.
                tally = self.judge(&executable, &mut submission, checks.as_ref(), |progress| {
                    if !matches!(progress, Progress::Verdict(_, outcome) if !outcome.failed()) {
                        show(progress);
                    }
                });
            }
            let panics = checks.map(|checks| checks.finish()).unwrap_or_default();
            signals::check().map_err(because("it was interrupted"))?;
            check_size(&submission)?;
            Ok(Report { submission, executable, tally, panics })
        })
    }

    fn judge(
        &self,
        executable: &Executable,
        submission: &mut Submission,
        checks: Option<&Checks>,
        mut show: impl FnMut(Progress),
    ) -> Result<Tally> {
        let Suite { runner, cases, strays } = self.suite;
        let (mut tally, mut diagnosed) = (Tally::default(), Vec::new());
        for case in cases {
            if self.fail_fast && tally.failed > 0 {
                tally.not_run += 1;
                continue;
            }
            let outcome = runner.run(executable, case)?;
            tally.add(case, &outcome);
            show(Progress::Verdict(case, &outcome));
            let verdict = outcome.ruling.verdict;
            if is_worth_debugging(verdict) && !diagnosed.contains(&verdict) {
                diagnosed.push(verdict);
                let words = match checks {
                    _ if executable.profile.has_checks() => Words::default(),
                    Some(checks) => checks.finish().words_in(case),
                    None => debug_again(submission, runner, case)?,
                };
                show(Progress::Diagnosis(&outcome, words));
            }
        }
        tally.failed += strays.len();
        Ok(tally)
    }
}
