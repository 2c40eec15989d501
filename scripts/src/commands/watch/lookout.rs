//! Notices saves by polling, which works on every system and with every way of saving.
//!
//! The inputs of the current solver are known exactly, and are looked at often. A slower *sweep*
//! over the workspace finds the saves that turn to another solver, and the solvers that come and
//! go.

use crate::cargo::metadata::{Program, Workspace};
use crate::commands::selection::Selection;
use crate::commands::watch::focus::{Followed, Save};
use crate::commands::watch::state::Look;
use crate::error::Result;
use crate::inputs::{self, Effect, Inputs, Stamp};
use crate::process::signals;
use crate::scaffold::{is_template, open_workspace};
use crate::source::files::{Disk, Files};
use crate::{solver, ui};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub struct Lookout {
    selection: Arc<Selection>,
    /// The last one that cargo could read.
    pub workspace: Arc<Workspace>,
    is_broken: bool,
    /// Each solver with the path of its source.
    solvers: Vec<(Followed, PathBuf)>,
    /// Every file that a sweep has ever looked for, so that a solver that comes back is noticed.
    swept: Inputs,
    /// Those that the last sweep has found.
    found: BTreeSet<PathBuf>,
}

impl Lookout {
    /// To its first look, every file counts as saved.
    pub fn new(selection: Arc<Selection>) -> Result<Lookout> {
        let workspace = Arc::new(open_workspace(selection.manifest.as_deref())?);
        if !selection.names.is_empty() {
            for choice in solver::find(&workspace, &selection.names, &selection.flags)? {
                choice.settings(&selection.flags)?;
            }
        }
        let swept = Inputs::new(&workspace.target_directory);
        let (solvers, found) = Default::default();
        Ok(Lookout { selection, workspace, is_broken: false, solvers, swept, found })
    }

    /// What has happened since the last look, to the workspace and to the current `inputs`.
    pub fn look(&mut self, inputs: &Inputs) -> Look {
        let mut effects = BTreeMap::new();
        let has_reloaded = self.sweep(&mut effects);
        for (path, effect) in inputs.take_saves() {
            effects.entry(path).or_insert(effect);
        }
        for (solver, source) in self.solvers.iter_mut().filter(|it| effects.contains_key(&it.1)) {
            let mut programs = Program::all_in(&self.workspace);
            solver.is_template =
                programs.find(|it| it.target.src_path == *source).is_some_and(is_template);
        }
        let save = |(path, effect): (PathBuf, Effect)| {
            let stamp = Stamp::of(&path);
            let time = stamp.map_or_else(SystemTime::now, |stamp| stamp.modified);
            Save { time, effect, is_gone: stamp.is_none(), is_input: inputs.has(&path), path }
        };
        Look {
            saves: effects.into_iter().map(save).collect(),
            solvers: self.solvers.iter().map(|(solver, _)| solver.clone()).collect(),
            has_reloaded,
            is_broken: self.is_broken,
        }
    }

    /// Adds the files that have been saved or removed to `effects`, and tells whether it has asked
    /// cargo again. It asks until nothing has happened meanwhile, since cargo may have seen a state
    /// that is over, and its answer may lead to more files.
    fn sweep(&mut self, effects: &mut BTreeMap<PathBuf, Effect>) -> bool {
        let mut has_reloaded = false;
        loop {
            let mut saves = self.swept.take_stamped_saves();
            self.files().iter().for_each(|path| self.swept.add(path));
            let found = self.swept.existing_paths();
            let comers_and_goers = &found ^ &self.found;
            self.found = found;
            let must_reload = !comers_and_goers.is_empty()
                || saves.iter().any(|(path, _)| has_reloaded || !is_rust(path));
            saves.extend(comers_and_goers.into_iter().map(|path| (path, Effect::Changed)));
            for (path, effect) in saves {
                effects.entry(path).and_modify(|old| *old = effect.max(*old)).or_insert(effect);
            }
            if !must_reload || signals::check().is_err() {
                return has_reloaded;
            }
            self.reload();
            has_reloaded = true;
        }
    }

    /// The solvers' own files, and those from which cargo learns which solvers there are.
    fn files(&self) -> BTreeSet<PathBuf> {
        let workspace = &self.workspace;
        let mut files = BTreeSet::from([workspace.manifest()]);
        let mut code = BTreeSet::new();
        let mut parents = BTreeSet::new();
        for package in &workspace.members {
            files.extend([package.manifest_path.clone(), package.folder().join("build.rs")]);
            code.extend(["src", "examples"].map(|folder| package.folder().join(folder)));
            parents.extend(package.folder().parent().filter(|up| up.starts_with(&workspace.root)));
        }
        // A pattern in `members` may cover a new package beside the others.
        let neighbours = parents.into_iter().flat_map(|parent| Disk.list(parent));
        files.extend(neighbours.map(|folder| folder.join("Cargo.toml")));
        files.extend(self.solvers.iter().map(|(_, source)| source.clone()));

        files.extend(code.iter().flat_map(|folder| inputs::tree(folder)).filter(|it| is_rust(it)));
        // A folder of samples makes a solver of a binary that seemed to be a helper.
        files.extend(Program::all_in(workspace).map(Program::samples));
        files
    }

    fn reload(&mut self) {
        let Selection { manifest, names, flags, .. } = &*self.selection;
        let workspace = open_workspace(manifest.as_deref());
        self.is_broken = workspace.is_err();
        match workspace {
            Ok(workspace) => self.workspace = Arc::new(workspace),
            Err(_) if signals::check().is_err() => return,
            Err(error) => return ui::error(error),
        }
        let mut choices = solver::find(&self.workspace, names, flags).unwrap_or_else(|error| {
            ui::note_once(format!("note: {error}"));
            Vec::new()
        });
        choices.retain(|choice| !choice.seems_to_be_helper());
        let follow = |program: Program| {
            let (name, places, is_template) =
                (program.label(), places(program), is_template(program));
            (Followed { name, places, is_template }, program.target.src_path.clone())
        };
        self.solvers = choices.iter().map(|choice| follow(choice.program)).collect();
    }
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|last| last == "rs")
}

/// The files and folders that are this solver's alone.
fn places(program: Program) -> Vec<PathBuf> {
    let Program { workspace, package, target } = program;
    let mut places = vec![target.src_path.clone()];
    if target.name == package.name && package.manifest_path != workspace.manifest() {
        places.push(package.manifest_path.clone());
    }
    // The modules of a `main.rs` lie beside it, but so may those of a library that others share.
    let folder = target.src_path.with_file_name("");
    let shared_library = package.library().filter(|_| !program.has_own_library());
    let is_shared = shared_library.is_some_and(|library| library.src_path.starts_with(&folder));
    if target.src_path.ends_with("main.rs") && !is_shared && folder != workspace.root {
        places.push(folder);
    }
    places
}
