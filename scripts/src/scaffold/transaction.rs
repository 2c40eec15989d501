//! Changes a workspace in steps that can each be undone without writing.
//!
//! Everything is first written to a hidden folder, and then renamed into place. What it replaces
//! waits in that folder, so a full disk cannot keep it from coming back.

use crate::cargo::manifest::{Manifest, pair, quoted};
use crate::cargo::metadata::Workspace;
use crate::error::{Result, at, bail, shown};
use crate::judges::Edition::{self, E2021};
use crate::judges::{Judge, UNKNOWN};
use crate::process::signals;
use crate::rustc::Compiler;
use crate::scaffold::advice::{open_workspace, root_of};
use crate::scaffold::names::{check_form, plain, rival};
use crate::scaffold::template::Template;
use crate::settings::{self, Settings, Table};
use crate::{files, samples};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use walkdir::WalkDir;

const EMPTY_WORKSPACE: &str = "[workspace]\nresolver = \"2\"\nmembers = []\n";

#[derive(Default)]
pub struct NewSolver {
    pub name: String,
    pub judge: Option<Judge>,
    pub url: Option<String>,
    /// Further keys of its table.
    pub settings: Table,
    /// Inputs and their answers.
    pub samples: Vec<(String, String)>,
}

/// A workspace that no other run of this tool changes while this value lasts.
pub struct LockedWorkspace {
    pub workspace: Workspace,
    // These two are dropped in this order, so that the lock covers the undoing.
    journal: Journal,
    _lock: Option<File>,
}

impl LockedWorkspace {
    /// The workspace of `manifest` or of the current folder. If there is none, one is begun.
    pub fn open(manifest: Option<&Path>) -> Result<LockedWorkspace> {
        let here = std::env::current_dir()?;
        let has_manifest = || {
            manifest.is_some() || here.ancestors().any(|folder| folder.join("Cargo.toml").exists())
        };
        // Another run may be halfway through a change, so cargo is asked only under the lock.
        let lock = lock(&root_of(manifest)?)?;
        let mut journal = Journal::default();
        if !has_manifest() {
            let mut below = WalkDir::new(&here).max_depth(3).into_iter().flatten();
            if let Some(other) = below.find(|entry| entry.file_name() == "Cargo.toml") {
                bail!(
                    "there is no Cargo.toml here, but there is {}: run this there, \
                     or in an empty folder",
                    shown(other.path())
                );
            }
            for (name, text) in [("Cargo.toml", EMPTY_WORKSPACE), (".gitignore", "/target\n")] {
                if !files::is_taken(&here.join(name)) {
                    files::create(&here.join(name), text.as_bytes())?;
                    journal.steps.push(Step::Created(here.join(name)));
                }
            }
        }
        Ok(LockedWorkspace { workspace: open_workspace(manifest)?, journal, _lock: lock })
    }

    /// Where a solver of this name goes: beside the other solvers, or failing that the other
    /// members.
    pub fn folder(&self, name: &str) -> PathBuf {
        let root = &self.workspace.root;
        let inner = self.workspace.members.iter().filter(|member| member.folder() != root);
        let model = inner
            .min_by_key(|member| (member.table().is_none(), member.programs().next().is_none()));
        let parent = model
            .and_then(|member| member.folder().parent())
            .filter(|parent| parent.starts_with(root));
        parent.unwrap_or(root).join(name)
    }

    /// Says what has the name already, if anything does.
    pub fn check_free(&self, name: &str) -> Result {
        if let Some(other) = rival(&self.workspace, name) {
            bail!("`{name}` is taken: the workspace has `{other}`");
        } else if files::is_taken(&self.folder(name)) {
            bail!("`{name}` is taken: {} exists", shown(&self.folder(name)));
        }
        Ok(())
    }

    /// Adds all the solvers, and returns any advice for the user. On a failure, nothing has
    /// changed.
    pub fn add(mut self, solvers: &[NewSolver]) -> Result<Option<&'static str>> {
        for (index, solver) in solvers.iter().enumerate() {
            check_form(&solver.name)?;
            self.check_free(&solver.name)?;
            if solvers[..index].iter().any(|earlier| plain(&earlier.name) == plain(&solver.name)) {
                bail!("`{}` is named twice", solver.name);
            }
        }
        let (root, manifest_path) = (self.workspace.root.clone(), self.workspace.manifest());
        let mut manifest = fs::read_to_string(&manifest_path).map_err(at(&manifest_path))?;
        let template = Template::of(&self.workspace, &Manifest::parse(&manifest))?;
        self.journal.begin(&root, &[&manifest_path, &root.join("Cargo.lock")])?;
        if let Some(with_textcore) = &template.root_manifest {
            manifest = with_textcore.clone();
            files::replace(&manifest_path, manifest.as_bytes())?;
        }
        for solver in solvers {
            self.add_package(solver, &template)?;
        }
        self.enlist(solvers, manifest)?;
        for solver in solvers {
            self.add_samples(solver)?;
        }
        self.workspace.update_lock_file()?;
        signals::check()?;
        self.journal.steps.clear();
        Ok(template.advice)
    }

    fn add_package(&mut self, solver: &NewSolver, template: &Template) -> Result {
        let (folder, draft) =
            (self.folder(&solver.name), self.journal.waiting_room().join(&solver.name));
        let defaults = settings::workspace_defaults(&self.workspace)?;
        let judge = solver.judge.or(Settings::from_table(&defaults)?.judge);
        let edition = self.edition_for(judge)?;
        let table = table_of(solver, judge, &defaults);
        let manifest =
            template.manifest(&solver.name, edition, &table, &self.workspace.root, &folder);
        let source =
            template.source(&defaults.into_iter().chain(solver.settings.clone()).collect());
        let write = || {
            fs::create_dir_all(draft.join("src"))?;
            fs::write(draft.join("src").join("main.rs"), source)?;
            fs::write(draft.join("Cargo.toml"), manifest)?;
            fs::rename(&draft, &folder)
        };
        write().map_err(at(&folder))?;
        self.journal.steps.push(Step::Created(folder));
        Ok(())
    }

    /// Rust 2021, unless the judge takes only a newer edition and the user's compiler has that.
    fn edition_for(&self, judge: Option<Judge>) -> Result<Edition> {
        let nearest = judge.map_or(&UNKNOWN, |judge| judge.facts).nearest_edition(E2021);
        let is_better =
            nearest > E2021 && Compiler::new(None, self.workspace.cache())?.knows(nearest);
        Ok(if is_better { nearest } else { E2021 })
    }

    /// Lists as members those of the packages that no pattern of the workspace covers.
    fn enlist(&self, solvers: &[NewSolver], mut manifest: String) -> Result {
        let manifest_path = self.workspace.manifest();
        let outsiders = || -> Result<Vec<&NewSolver>> {
            let members = Workspace::load(Some(&manifest_path))?.members;
            Ok(solvers
                .iter()
                .filter(|solver| members.iter().all(|member| member.name != solver.name))
                .collect())
        };
        let missing = outsiders()?;
        for solver in &missing {
            let folder = self.folder(&solver.name);
            let member = folder
                .strip_prefix(&self.workspace.root)?
                .to_str()
                .ok_or("the path is not UTF-8")?;
            manifest = Manifest::parse(&manifest).with_member(&member.replace('\\', "/"));
        }
        if !missing.is_empty() {
            files::replace(&manifest_path, manifest.as_bytes())?;
            if let Some(solver) = outsiders()?.first() {
                bail!("cannot make `{}` a member in {}", solver.name, shown(&manifest_path));
            }
        }
        Ok(())
    }

    fn add_samples(&mut self, solver: &NewSolver) -> Result {
        let folder = self.workspace.samples(&solver.name);
        let outermost_new = folder.ancestors().take_while(|path| !files::is_taken(path)).last();
        self.journal.steps.extend(outermost_new.map(|path| Step::Created(path.into())));
        fs::create_dir_all(&folder).map_err(at(&folder))?;
        for input in samples::add_missing(&folder, &solver.samples)? {
            self.journal.steps.extend([input.with_extension("ans"), input].map(Step::Created));
        }
        Ok(())
    }
}

/// The lines of `[package.metadata.judge]`. The `judge` may be that of the workspace's `defaults`.
fn table_of(solver: &NewSolver, judge: Option<Judge>, defaults: &Table) -> String {
    let mut lines =
        Vec::from_iter(solver.judge.map(|judge| format!("judge = {}", quoted(judge.facts.name))));
    lines.extend(solver.url.as_ref().map(|url| format!("url = {}", quoted(url))));
    lines.extend(solver.settings.iter().map(|(key, value)| pair(key, value)));
    let comparison = match judge {
        Some(judge) => judge.facts.comparison,
        // Samples from a web page have lost the blanks at the ends of their lines.
        None if !solver.samples.is_empty() => UNKNOWN.comparison,
        None => &[],
    };
    let has_default = |line: &str| defaults.keys().any(|key| line.starts_with(&format!("{key} =")));
    lines.extend(comparison.iter().filter(|line| !has_default(line)).map(|line| line.to_string()));
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Waits for any other run in this folder. Some file systems have no locks, and go without.
fn lock(folder: &Path) -> Result<Option<File>> {
    // Windows cannot lock a folder, so there all workspaces share one file.
    let file = if cfg!(windows) {
        File::create(std::env::temp_dir().join("judge-new.lock"))
    } else {
        File::open(folder)
    };
    let Ok(file) = file else { return Ok(None) };
    files::lock(&file)?;
    Ok(Some(file))
}

enum Step {
    Created(PathBuf),
    MayChange { path: PathBuf, copy: PathBuf },
}

/// Undoes its steps when it is dropped.
#[derive(Default)]
struct Journal {
    steps: Vec<Step>,
    waiting_room: Option<TempDir>,
}

impl Journal {
    /// Makes the hidden folder, and copies into it the files that may change.
    fn begin(&mut self, root: &Path, files: &[&Path]) -> Result {
        self.waiting_room =
            Some(tempfile::Builder::new().prefix(".judge").tempdir_in(root).map_err(at(root))?);
        for (index, &path) in files.iter().enumerate() {
            let copy = self.waiting_room().join(format!(".{index}"));
            self.steps.push(match fs::canonicalize(path) {
                Ok(path) => {
                    fs::copy(&path, &copy).map_err(|error| {
                        format!("cannot save a copy of {}: {error}", shown(&path))
                    })?;
                    Step::MayChange { path, copy }
                }
                Err(_) => Step::Created(path.into()),
            });
        }
        Ok(())
    }

    fn waiting_room(&self) -> &Path {
        self.waiting_room.as_ref().expect("begun").path()
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // The error that led here is the one to report.
        for step in self.steps.iter().rev() {
            let _ = match step {
                Step::Created(path) => fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)),
                Step::MayChange { path, copy } if fs::read(path).ok() != fs::read(copy).ok() => {
                    fs::rename(copy, path)
                }
                Step::MayChange { .. } => Ok(()),
            };
        }
    }
}
