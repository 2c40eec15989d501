//! What the watch does at a save: all that `test` does, and then all that `bundle` does.

use crate::cargo::{self, metadata::Workspace};
use crate::commands::bundle::{self, candidate};
use crate::commands::selection::Selection;
use crate::commands::test::Test;
use crate::commands::watch::state::Outcome;
use crate::error::{Error, Result};
use crate::inputs::Inputs;
use crate::process::signals;
use crate::scaffold::is_template;
use crate::solver::{self, Solver};
use crate::status::Evidence;
use crate::submission::Submission;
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
    pub fn outcome(&self) -> Outcome {
        let solver = self.solver().map_err(self.reported_as("its settings cannot be read"))?;
        if is_template(solver.program) {
            return Err(bundle::UNEDITED.into());
        }
        let submission = Submission::new(&solver, &self.selection.options);
        let mut submission = submission.map_err(self.reported_as("it could not be bundled"))?;
        let executable = submission
            .compile(self.test.profile)
            .map_err(self.reported_as("it does not compile"))?;
        let tally = self.test.run_samples(&solver, &mut submission, &executable);
        let evidence = match tally.map_err(self.reported_as("no sample could be run")) {
            Ok(tally) => tally.evidence(),
            Err(reason) => Evidence::Failed(reason),
        };
        self.finish(&solver, &mut submission, evidence)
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

    /// Checks the very file that would be submitted. That is done after a failed sample too, since
    /// Enter may then copy it.
    fn finish(&self, solver: &Solver, submission: &mut Submission, evidence: Evidence) -> Outcome {
        let executable = submission.compile_for_judge();
        let executable = executable
            .map_err(self.reported_as("it is too large or does not compile for the judge"))?;
        if let Evidence::Failed(_) = evidence {
            return Ok(candidate(solver, &submission.bundle, evidence));
        }
        // The outputs that nobody can judge have just been shown.
        let tally = bundle::check_samples(solver, executable, |_| {});
        let tally = match tally.map_err(self.reported_as("a sample failed")) {
            Ok(tally) => tally,
            Err(reason) => {
                return Ok(candidate(solver, &submission.bundle, Evidence::Failed(reason)));
            }
        };
        bundle::write(solver, &submission.bundle, &tally, None)
            .map_err(self.reported_as("its file could not be written"))?;
        Ok(candidate(solver, &submission.bundle, tally.evidence()))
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
