//! What the commands that build solvers have in common.

use crate::error::{Result, bail, shown};
use crate::inputs::Inputs;
use crate::process::signals;
use crate::scaffold::open_workspace;
use crate::settings::Table;
use crate::solver::{self, Choice, Solver};
use crate::submission::Options;
use crate::ui;
use std::path::PathBuf;
use std::sync::Arc;

/// Which solvers, and how they are built.
pub struct Selection {
    pub manifest: Option<PathBuf>,
    pub names: Vec<String>,
    /// The settings that the command line gives.
    pub flags: Table,
    pub options: Options,
}

impl Selection {
    /// Does `work` for each solver, even after a failure. `only_one` names what cannot serve
    /// several.
    pub fn for_each(
        &self,
        only_one: Option<&str>,
        mut work: impl FnMut(&Solver) -> Result<bool>,
    ) -> Result<bool> {
        let workspace = open_workspace(self.manifest.as_deref())?;
        let mut choices = solver::find(&workspace, &self.names, &self.flags)?;
        if only_one.is_some() && self.names.is_empty() && solver_count(&choices) > 1 {
            let nearest = solver::in_current_package(&workspace, &self.flags);
            if solver_count(&nearest) > 0 {
                choices = nearest;
            }
        }
        for helper in choices.extract_if(.., |choice| choice.seems_to_be_helper()) {
            if only_one.is_none() {
                let reason =
                    "it has no folder of samples and looks like a helper. To run it, give its name";
                ui::note(format!("{}: skipped, because {reason}", helper.program.label()));
            }
        }
        if let Some(what) = only_one
            && choices.len() != 1
        {
            let names: Vec<_> = choices.iter().map(|choice| choice.program.label()).collect();
            bail!("{what} is for one solver, so name one of: {}", names.join(", "));
        }
        let mut all_passed = true;
        for choice in choices {
            let inputs = Arc::new(Inputs::new(&workspace.target_directory));
            let result = Solver::new(choice, &self.flags, inputs).and_then(|solver| work(&solver));
            signals::check()?;
            all_passed &= result.unwrap_or_else(|error| {
                ui::error(format!("{}: {error}", choice.program.label()));
                false
            });
        }
        Ok(all_passed)
    }

    /// The options that give another command the same build and settings, apart from `left_out`.
    pub fn arguments(&self, left_out: &[&str]) -> Vec<String> {
        let mut arguments = Vec::new();
        for (flag, path) in [("manifest-path", &self.manifest), ("rustc", &self.options.rustc)] {
            arguments.extend(path.as_deref().map(|path| format!("--{flag}={}", shown(path))));
        }
        for (key, value) in self.flags.iter().filter(|(key, _)| !left_out.contains(&key.as_str())) {
            arguments.push(format!("--{key}={}", value.as_str().unwrap_or(&value.to_string())));
        }
        arguments
    }
}

fn solver_count(choices: &[Choice]) -> usize {
    choices.iter().filter(|choice| !choice.seems_to_be_helper()).count()
}
