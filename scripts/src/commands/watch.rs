//! `judge watch`: tests a solver at each save, and bundles it when it passes.

use crate::cargo::metadata::{Package, Program, Workspace};
use crate::changes::{Scope, Snapshot};
use crate::clipboard;
use crate::commands::bundle::Bundle;
use crate::commands::selection::Selection;
use crate::commands::test::Test;
use crate::error::Result;
use crate::process::signals;
use crate::solver::{self, Solver};
use crate::submission::Submission;
use crate::ui::{self, say};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// How often the files of the current solver are looked at.
const TICK: Duration = Duration::from_millis(25);

/// Those of all the others are looked at once in this many ticks.
const TICKS_PER_SWEEP: usize = 16;

/// An editor may save in several steps, which are this far apart at most.
const SETTLING_TIME: Duration = Duration::from_millis(10);

pub struct Watch {
    pub selection: Selection,
    pub test: Test,
    pub bundle: Bundle,
}

/// What is watched, and which solver is followed.
#[derive(Default)]
struct Lookout {
    /// The manifests, and the folders in which solvers appear.
    members: Option<Snapshot>,
    /// The source and the samples of each solver.
    solvers: BTreeMap<String, Snapshot>,
    current: String,
    last_run: String,
    /// The libraries of the solver that was run last.
    libraries: Option<Snapshot>,
    ticks: usize,
    must_reload: bool,
    must_run: bool,
}

impl Watch {
    pub fn run(&self) -> Result<bool> {
        let mut workspace = Workspace::load(self.selection.manifest.as_deref())?;
        if !self.selection.names.is_empty() {
            self.solvers(&workspace)?;
        }
        say("Watching for saves. Ctrl-C ends it");
        let mut lookout = Lookout::default();
        loop {
            let solvers = self.solvers(&workspace).unwrap_or_else(|error| {
                ui::error(error);
                Vec::new()
            });
            lookout.follow(&workspace, &solvers);
            while !std::mem::take(&mut lookout.must_reload) {
                signals::check()?;
                match solvers.iter().find(|solver| solver.name() == lookout.current) {
                    Some(solver) if lookout.must_run => self.run_until_saved(solver, &mut lookout),
                    _ => {
                        thread::sleep(TICK);
                        lookout.look();
                    }
                }
            }
            drop(solvers);
            match Workspace::load(self.selection.manifest.as_deref()) {
                Ok(changed) => workspace = changed,
                Err(error) => signals::check().map(|()| ui::error(error))?,
            }
        }
    }

    fn solvers<'a>(&'a self, workspace: &'a Workspace) -> Result<Vec<Solver<'a>>> {
        let mut solvers = solver::find(workspace, &self.selection.names, &self.selection.flags)?;
        solvers.retain(|solver| !solver.seems_to_be_helper());
        Ok(solvers)
    }

    /// Tests and bundles the solver, while another thread waits for a save that would end that.
    fn run_until_saved(&self, solver: &Solver, lookout: &mut Lookout) {
        lookout.must_run = false;
        let libraries = libraries_of(solver.program);
        if lookout.libraries.as_ref().is_none_or(|known| {
            known.scope.code != libraries.code || lookout.last_run != solver.name()
        }) {
            lookout.libraries = Some(Snapshot::of(libraries));
        }
        lookout.last_run = solver.name().into();
        say(format!("\n{}: testing", solver.name()));
        let say_clipboard = |is_copied| {
            if self.bundle.copy {
                say(clipboard::status(solver.program.workspace, solver.name(), is_copied));
            }
        };
        say_clipboard(false);

        let mut sources = Vec::new();
        let (done, is_done) = mpsc::channel();
        let result = thread::scope(|scope| {
            scope.spawn(|| {
                let is_done = is_done;
                while is_done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    lookout.look();
                    signals::set_cancelled(lookout.must_run);
                }
            });
            let result = self.test_and_bundle(solver, &mut sources);
            let _ = done.send(());
            result
        });
        let was_interrupted = signals::check().is_err();
        signals::set_cancelled(false);
        if let Some(libraries) = &mut lookout.libraries {
            libraries.include(sources);
        }
        match &result {
            Err(error) if !was_interrupted => ui::error(format!("{}: {error}", solver.name())),
            _ => {}
        }
        say_clipboard(matches!(result, Ok(true)));
    }

    fn test_and_bundle(&self, solver: &Solver, sources: &mut Vec<PathBuf>) -> Result<bool> {
        let mut submission = Submission::new(solver, &self.selection.options)?;
        sources.clone_from(&submission.bundle.sources);
        let passed = self.test.test(solver, &mut submission)?;
        if passed {
            self.bundle.write(solver, &mut submission)?;
        }
        Ok(passed)
    }
}

impl Lookout {
    /// Takes up a new state of the workspace. A solver that is new counts as saved.
    fn follow(&mut self, workspace: &Workspace, solvers: &[Solver]) {
        self.members = Some(Snapshot::of(members_of(workspace)));
        self.solvers.retain(|name, _| solvers.iter().any(|solver| solver.name() == name));
        let mut new = Vec::new();
        for solver in solvers {
            if !self.solvers.contains_key(solver.name()) {
                let snapshot = Snapshot::of(files_of(solver));
                new.push((snapshot.last_save(), solver.name().to_string()));
                self.solvers.insert(solver.name().into(), snapshot);
            }
        }
        if let Some((_, name)) = new.into_iter().max() {
            self.current = name;
            self.must_run = true;
        }
    }

    /// Notes what has been saved since the last look.
    fn look(&mut self) {
        self.ticks += 1;
        let is_sweep = self.ticks.is_multiple_of(TICKS_PER_SWEEP);
        let due = self.solvers.iter_mut().filter(|(name, _)| is_sweep || **name == self.current);
        let saved = due
            .filter_map(|(name, files)| files.refresh().then(|| (files.last_save(), name.clone())));
        let last_saved = saved.max().map(|(_, name)| name);
        let has_new_library = self.libraries.as_mut().is_some_and(Snapshot::refresh);
        let is_saved = has_new_library || last_saved.is_some();
        if let Some(name) = last_saved {
            self.current = name;
        }
        if is_saved {
            thread::sleep(SETTLING_TIME);
            self.solvers.get_mut(&self.current).map(Snapshot::refresh);
            self.libraries.as_mut().map(Snapshot::refresh);
            self.must_run = true;
        }
        if is_saved || is_sweep {
            self.must_reload |= self.members.as_mut().is_some_and(Snapshot::refresh);
        }
    }
}

/// What tells cargo which solvers there are.
fn members_of(workspace: &Workspace) -> Scope {
    let mut paths = vec![workspace.manifest()];
    for package in &workspace.members {
        paths.push(package.manifest_path.clone());
        paths.extend(
            package
                .folder()
                .parent()
                .filter(|parent| parent.starts_with(&workspace.root))
                .map(PathBuf::from),
        );
        paths.extend(["src/bin", "examples"].map(|folder| package.folder().join(folder)));
    }
    Scope { paths, ..Scope::default() }
}

/// The files that are the solver's alone. A `main.rs` owns the folder that it is in.
fn files_of(solver: &Solver) -> Scope {
    let Program { package, target, .. } = solver.program;
    let folder = target.src_path.parent().filter(|_| target.src_path.ends_with("main.rs"));
    let mut paths = vec![target.src_path.clone()];
    paths.extend(Some(package.manifest_path.clone()).filter(|_| target.name == package.name));
    Scope {
        paths,
        code: folder.map(PathBuf::from).into_iter().collect(),
        data: vec![solver.samples()],
        except: sources_of_programs(package).collect(),
    }
}

/// The solver's own package, and the packages that it reaches by paths, without their programs.
fn libraries_of(program: Program) -> Scope {
    let members = &program.workspace.members;
    let mut scope = Scope { code: vec![program.package.folder().into()], ..Scope::default() };
    let mut next = 0;
    while let Some(folder) = scope.code.get(next).cloned() {
        let package = members.iter().find(|member| member.folder() == folder);
        for path in package
            .iter()
            .flat_map(|package| &package.dependencies)
            .filter_map(|entry| entry.path.as_ref())
        {
            if !scope.code.contains(path) {
                scope.code.push(path.clone());
            }
        }
        scope.except.extend(package.into_iter().flat_map(sources_of_programs));
        scope.except.push(folder.join("target"));
        next += 1;
    }
    // A package at the root has the other members below it.
    let others = members.iter().map(Package::folder).map(Path::to_path_buf);
    scope.except.extend(others.chain([program.workspace.target_directory.clone()]));
    scope
}

fn sources_of_programs(package: &Package) -> impl Iterator<Item = PathBuf> {
    package.programs().map(|target| target.src_path.clone())
}
