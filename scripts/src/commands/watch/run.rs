//! What the watch does at a save: it gives verdicts as `test` does, on the build of `bundle`.

use crate::cargo::{self, metadata::Workspace};
use crate::commands::bundle::{self, candidate};
use crate::commands::selection::Selection;
use crate::commands::test::{Test, summarise};
use crate::commands::trial::{Failure, Report, Trial, because};
use crate::commands::watch::state::RunResult;
use crate::error::Result;
use crate::inputs::Inputs;
use crate::process::signals;
use crate::runner::{Suite, Tally};
use crate::scaffold::is_template;
use crate::solver::{self, Solver};
use crate::status::{Candidate, Evidence};
use crate::submission::Profile;
use crate::ui;
use std::sync::Arc;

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
        let solver = self.solver().map_err(because("its settings cannot be read"));
        let solver = solver.map_err(|failure| self.reported(failure))?;
        if is_template(solver.program) {
            return Err(bundle::UNEDITED.into());
        }
        self.test_and_write(&solver).map_err(|failure| self.reported(failure))
    }

    /// Even without samples the bundle is compiled, since Enter may then copy it.
    fn test_and_write(&self, solver: &Solver) -> Result<Candidate, Failure> {
        let (found, empty) = (self.test.suite(solver), Suite::empty(solver));
        let suite = found.as_ref().unwrap_or(&empty);
        let builds: &[Profile] = match self.test.profile {
            Profile::Debug => &[Profile::Debug, Profile::Exact],
            _ => &[Profile::Exact],
        };
        let trial = Trial { solver, suite, builds, fail_fast: self.test.fail_fast };
        let Report { submission, tally, panics, .. } =
            trial.run(&self.selection.options, |progress| self.test.show(solver, progress))?;
        let failure = match (&found, tally) {
            (Ok(suite), Ok(tally)) => {
                summarise(solver, suite, &tally);
                if tally.failed == 0 {
                    bundle::write(solver, &submission.bundle, &tally, None)
                        .map_err(because("its file could not be written"))?;
                }
                return Ok(candidate(solver, &submission, &tally, &panics));
            }
            (Err(error), _) => because("no sample could be run")(error.to_string().into()),
            (_, Err(error)) => because("the samples did not pass")(error),
        };
        let untested = candidate(solver, &submission, &Tally::default(), &panics);
        Ok(Candidate { evidence: Evidence::Failed(self.reported(failure)), ..untested })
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

    /// Prints an error in full, and returns its reason for the status.
    fn reported(&self, Failure { reason, error }: Failure) -> String {
        if signals::check().is_ok() {
            ui::error(format!("{}: {error}", self.solver));
        }
        reason.into()
    }
}
