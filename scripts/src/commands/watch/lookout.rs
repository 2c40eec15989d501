//! Notices saves by polling, which works on every system and with every way of saving.
//!
//! The inputs of the current solver are known exactly, and are looked at often. A slower *sweep*
//! over the workspace finds the saves that turn to another solver, and the solvers that come and
//! go.

use crate::cargo::metadata::{Program, Workspace};
use crate::commands::selection::Selection;
use crate::commands::watch::state::{Event, Followed, Save};
use crate::error::Result;
use crate::inputs::{self, Effect, Inputs, Stamp};
use crate::process::signals;
use crate::scaffold::is_template;
use crate::source::files::{Disk, Files};
use crate::{solver, ui};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Lookout {
    selection: Arc<Selection>,
    /// The last one that cargo could read.
    pub workspace: Arc<Workspace>,
    is_broken: bool,
    /// Each solver with the path of its source.
    solvers: Vec<(Followed, PathBuf)>,
    /// The files that the last sweep has found.
    stamps: BTreeMap<PathBuf, Stamp>,
}

impl Lookout {
    /// To its first look, every file counts as saved.
    pub fn new(selection: Arc<Selection>) -> Result<Lookout> {
        let workspace = Arc::new(Workspace::load(selection.manifest.as_deref())?);
        if !selection.names.is_empty() {
            for choice in solver::find(&workspace, &selection.names, &selection.flags)? {
                choice.settings(&selection.flags)?;
            }
        }
        let (solvers, stamps) = Default::default();
        Ok(Lookout { selection, workspace, is_broken: false, solvers, stamps })
    }

    /// What has happened since the last look, to the workspace and to the current `inputs`.
    pub fn look(&mut self, inputs: &Inputs) -> Vec<Event> {
        let was_broken = self.is_broken;
        let swept = self.sweep();
        let mut effects = BTreeMap::from_iter(inputs.take_saves());
        for path in swept.iter().filter(|path| is_manifest(path) && inputs.has(path)) {
            // The run took its settings from the workspace as it was loaded before this save.
            effects.insert(path.clone(), Effect::Changed);
        }
        if was_broken != self.is_broken {
            // Cargo builds nothing while the manifest of any member is broken.
            effects.insert(self.workspace.manifest(), Effect::Changed);
        }
        let others = swept.into_iter().filter(|path| !inputs.has(path));
        let mut saves: Vec<_> = others.map(|path| Save { path, effect: None }).collect();
        saves.extend(effects.into_iter().map(|(path, effect)| Save { path, effect: Some(effect) }));
        if saves.is_empty() {
            return Vec::new();
        }
        saves.sort_by_cached_key(|save| Stamp::of(&save.path).map(|stamp| stamp.modified));
        for (solver, source) in &mut self.solvers {
            if saves.iter().any(|save| save.path == *source) {
                let mut programs = Program::all_in(&self.workspace);
                solver.is_template =
                    programs.find(|it| it.target.src_path == *source).is_some_and(is_template);
            }
        }
        let solvers = self.solvers.iter().map(|(solver, _)| solver.clone());
        vec![Event::WorkspaceChanged(solvers.collect()), Event::Saved(saves)]
    }

    /// Returns the files that have been saved or removed. It asks cargo again if its answer may
    /// have changed, and then sweeps again, since the answer may lead to more files.
    fn sweep(&mut self) -> BTreeSet<PathBuf> {
        let mut saved = BTreeSet::new();
        loop {
            let stamp = |path: PathBuf| Stamp::of(&path).map(|stamp| (path, stamp));
            let stamps = self.files().into_iter().filter_map(stamp).collect();
            let old = std::mem::replace(&mut self.stamps, stamps);
            let is_saved = |path: &&PathBuf| old.get(*path) != self.stamps.get(*path);
            let changes = Vec::from_iter(old.keys().chain(self.stamps.keys()).filter(is_saved));
            let has_same_files = old.keys().eq(self.stamps.keys());
            let must_reload = !has_same_files || changes.iter().any(|path| is_manifest(path));
            saved.extend(changes.into_iter().cloned());
            if !must_reload || signals::check().is_err() {
                return saved;
            }
            self.reload();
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

        let is_rust = |path: &PathBuf| path.extension().is_some_and(|last| last == "rs");
        files.extend(code.iter().flat_map(|folder| inputs::tree(folder)).filter(is_rust));
        files.extend(inputs::tree(&workspace.samples("")).filter(|path| !path.is_dir()));
        files
    }

    fn reload(&mut self) {
        let Selection { manifest, names, flags, .. } = &*self.selection;
        let workspace = Workspace::load(manifest.as_deref());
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

fn is_manifest(path: &Path) -> bool {
    path.ends_with("Cargo.toml")
}

/// The files and folders that are this solver's alone.
fn places(program: Program) -> Vec<PathBuf> {
    let Program { workspace, package, target } = program;
    let mut places = vec![target.src_path.clone(), program.samples()];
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
