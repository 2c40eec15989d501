//! A program to submit, with its settings and its samples.

mod find;

pub use find::{chosen_in_table, find, helper_named, in_current_package, stress_program};

use crate::cargo::metadata::Program;
use crate::error::{Result, shown};
use crate::inputs::Inputs;
use crate::samples::{self, Samples};
use crate::settings::{self, Settings, Table};
use crate::ui;
use std::sync::Arc;

/// A program that the command line asks for. Its table is read later, so that a fault in that is
/// this solver's alone.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub program: Program<'a>,
    /// Whether it was asked for by its own name, and not as one of several.
    is_named: bool,
}

impl Choice<'_> {
    /// The workspace's table, with its package's over that, and `flags` over both.
    pub fn settings(self, flags: &Table) -> Result<Settings> {
        let mut table = settings::workspace_defaults(self.program.workspace)?;
        table.extend(settings::of_package(self.program.package)?);
        table.extend(flags.clone());
        let mut settings = Settings::from_table(&table)?;
        settings.manifest = self.program.package.manifest_path.clone();
        Ok(settings)
    }

    /// Whether it stands without samples beside the main binary of its package, as a checker or a
    /// generator does that no table names.
    pub fn seems_to_be_helper(self) -> bool {
        let Program { package, target, .. } = self.program;
        let has_main = target.name != package.name
            && package.programs().any(|other| other.name == package.name);
        let lacks_samples = || self.program.samples().try_exists().is_ok_and(|it| !it);
        !self.is_named && has_main && lacks_samples()
    }
}

/// A program to submit.
pub struct Solver<'a> {
    pub program: Program<'a>,
    pub settings: Settings,
    /// The files that the work on it has read.
    pub inputs: Arc<Inputs>,
    /// The settings that the command line gives.
    pub flags: &'a Table,
}

impl<'a> Solver<'a> {
    pub fn new(choice: Choice<'a>, flags: &'a Table, inputs: Arc<Inputs>) -> Result<Solver<'a>> {
        Ok(Solver { program: choice.program, settings: choice.settings(flags)?, inputs, flags })
    }

    pub fn name(&self) -> String {
        self.program.label()
    }

    /// The cases in its folder of samples, without those of the programs whose folders lie in that.
    pub fn samples(&self) -> Result<Samples> {
        let (program, folder) = (self.program, self.program.samples());
        let sharer = program.namesakes().find(|other| other.samples() == folder);
        if let Some(other) = sharer {
            ui::warn_once(format!(
                "{} and {} both use the samples in {}. Move those of {0} to {}",
                program.label(),
                other.label(),
                shown(&folder),
                shown(&program.workspace.samples(&program.full_name())),
            ));
        }
        let others = Program::all_in(program.workspace)
            .filter(|other| program.workspace.samples(&other.package.name) == folder);
        let inner: Vec<_> = others.map(Program::samples).filter(|it| *it != folder).collect();
        samples::find_without(&folder, &inner)
    }
}
