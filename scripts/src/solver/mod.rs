//! A program to submit, with its settings and its samples.

mod find;

pub use find::{find, stress_program};

use crate::cargo::metadata::{Features, Program};
use crate::cargo::{self, build};
use crate::error::{Result, shown};
use crate::inputs::Inputs;
use crate::settings::{self, Settings, Table};
use find::helper_named;
use std::path::PathBuf;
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
        let Program { workspace, package, target } = self.program;
        let has_main = target.name != package.name
            && package.programs().any(|other| other.name == package.name);
        let lacks_samples = || workspace.samples(&target.name).try_exists().is_ok_and(|it| !it);
        !self.is_named && has_main && lacks_samples()
    }
}

/// A program to submit.
pub struct Solver<'a> {
    pub program: Program<'a>,
    pub settings: Settings,
    /// The files that the work on it has read.
    pub inputs: Arc<Inputs>,
    flags: &'a Table,
}

impl<'a> Solver<'a> {
    pub fn new(choice: Choice<'a>, flags: &'a Table, inputs: Arc<Inputs>) -> Result<Solver<'a>> {
        Ok(Solver { program: choice.program, settings: choice.settings(flags)?, inputs, flags })
    }

    pub fn name(&self) -> &'a str {
        self.program.name()
    }

    pub fn samples(&self) -> PathBuf {
        self.program.workspace.samples(self.name())
    }

    /// The executable that the setting `key` names, built if it is a program of the workspace.
    pub fn helper(&self, key: &str, name: &str) -> Result<PathBuf> {
        let own = self.program;
        if let Some(program) = helper_named(own.workspace, own.package, name) {
            cargo::inputs::add_manifests(program, &self.inputs);
            let executable = build::build(program, &Features::default())?;
            cargo::inputs::add_sources_of(&executable, &self.inputs);
            return Ok(executable);
        }
        // A path in the table starts from the package, and one in a flag from the current folder.
        let folders = [own.package.folder(), &own.workspace.root];
        let paths = if self.flags.contains_key(key) {
            vec![std::path::absolute(name)?]
        } else {
            folders.map(|folder| folder.join(name)).into()
        };
        paths.iter().for_each(|path| self.inputs.add(path));
        let path = paths.iter().find(|path| path.is_file()).cloned();
        Ok(path.ok_or(format!(
            "the {key} `{name}` is no binary of the workspace, and {} is no file",
            shown(&paths[0])
        ))?)
    }
}
