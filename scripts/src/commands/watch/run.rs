//! What the watch does at a save: it gives verdicts as `test` does, on the build of `bundle`.

use crate::cargo::{self, metadata::Workspace};
use crate::commands::bundle::{self, candidate};
use crate::commands::selection::Selection;
use crate::commands::test::{Test, Trial};
use crate::commands::watch::state::RunResult;
use crate::error::{Error, Result};
use crate::inputs::Inputs;
use crate::process::signals;
use crate::runner::{Checks, Panics, Suite, Tally};
use crate::scaffold::is_template;
use crate::solver::{self, Solver};
use crate::status::{Candidate, Evidence};
use crate::submission::{Executable, Profile, Submission};
use crate::ui;
use std::sync::Arc;
use std::thread;

/// What one run takes to its thread.
pub struct Run {
    pub selection: Arc<Selection>,
    pub test: Test,
    pub workspace: Arc<Workspace>,
    pub solver: String,
    pub inputs: Arc<Inputs>,
}

impl Run {
    pub fn result(&self) -> RunResult {
        let solver = self.solver().map_err(self.reported_as("its settings cannot be read"))?;
        if is_template(solver.program) {
            return Err(bundle::UNEDITED.into());
        }
        let submission = Submission::new(&solver, &self.selection.options);
        let mut submission = submission.map_err(self.reported_as("it could not be bundled"))?;
        submission.use_judges_compiler();
        // Even without samples the bundle is compiled, since Enter may then copy it.
        let (suite, suite_error) = match self.test.suite(&solver) {
            Ok(suite) => (suite, None),
            Err(error) => (Suite::empty(&solver), Some(error)),
        };
        let trial = Trial { solver: &solver, suite: &suite };
        let (tally, panics) = thread::scope(|scope| -> Result<_, String> {
            let checks = Checks::start(scope, &submission, &suite);
            let checks = checks.map_err(self.reported_as("its crates do not build"))?;
            let executable = submission.compile(Profile::Exact);
            let executable = executable.map_err(self.reported_as("it does not compile"))?;
            let tally = match suite_error {
                Some(error) => Err(self.reported_as("no sample could be run")(error)),
                None => self
                    .run_samples(trial, &mut submission, executable, &checks)
                    .map_err(self.reported_as("the samples did not pass")),
            };
            Ok((tally, checks.finish()))
        })?;
        submission.check_size().map_err(self.reported_as("it is too large for the judge"))?;
        self.finish(&solver, &submission, tally, &panics)
    }

    fn solver(&self) -> Result<Solver<'_>> {
        let Selection { names, flags, .. } = &*self.selection;
        let mut choices = solver::find(&self.workspace, names, flags)?.into_iter();
        let choice =
            choices.find(|it| it.program.label() == self.solver && !it.seems_to_be_helper());
        let choice = choice.ok_or("this solver is gone")?;
        cargo::inputs::add_manifests(choice.program, &self.inputs);
        self.inputs.add_tree(&choice.program.samples());
        Solver::new(choice, flags, self.inputs.clone())
    }

    /// The judge's build gives the verdicts. With `--debug`, it must pass after the other has.
    fn run_samples(
        &self,
        trial: Trial,
        submission: &mut Submission,
        judges_build: Executable,
        checks: &Checks,
    ) -> Result<Tally> {
        if self.test.profile != Profile::Debug {
            let panic_in = |case: &_| Ok(checks.finish().panic_in(case));
            return self.test.run_samples(trial, &judges_build, panic_in);
        }
        let debug_build = submission.compile(Profile::Debug)?;
        let tally = self.test.run_samples(trial, &debug_build, |_| Ok(None))?;
        if tally.failed > 0 {
            return Ok(tally);
        }
        // The outputs that nobody can judge have just been shown.
        bundle::check_samples(trial.solver, trial.suite, judges_build, |_| {})
    }

    /// Writes the bundle, unless a sample has failed or there is a reason why none could run.
    fn finish(
        &self,
        solver: &Solver,
        submission: &Submission,
        tally: Result<Tally, String>,
        panics: &Panics,
    ) -> RunResult {
        signals::check().map_err(|error| error.to_string())?;
        let tally = match tally {
            Ok(tally) => tally,
            Err(reason) => {
                let untested = candidate(solver, submission, &Tally::default(), panics);
                return Ok(Candidate { evidence: Evidence::Failed(reason), ..untested });
            }
        };
        if tally.failed == 0 {
            bundle::write(solver, &submission.bundle, &tally, None)
                .map_err(self.reported_as("its file could not be written"))?;
        }
        Ok(candidate(solver, submission, &tally, panics))
    }

    /// Prints an error in full, and leaves `reason` of it for the status.
    fn reported_as(&self, reason: &str) -> impl FnOnce(Error) -> String {
        move |error| {
            if signals::check().is_ok() {
                ui::error(format!("{}: {error}", self.solver));
            }
            reason.into()
        }
    }
}
