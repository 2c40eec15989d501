//! Notices saves by polling, which works on every system and with every way of saving.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use walkdir::WalkDir;

/// When a file or a folder was last changed, and its size. A missing one has none.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Which files are watched.
#[derive(Clone, Default, PartialEq)]
pub struct Scope {
    /// Single files, or folders of which only the list of entries counts.
    pub paths: Vec<PathBuf>,
    /// Folders in which Rust files and manifests count, at any depth.
    pub code: Vec<PathBuf>,
    /// Folders in which all files count, at any depth.
    pub data: Vec<PathBuf>,
    /// Files and folders within those that do not count.
    pub except: Vec<PathBuf>,
}

/// The state of some files.
pub struct Snapshot {
    pub scope: Scope,
    files: BTreeMap<PathBuf, Stamp>,
    /// A change of these only prompts a new listing, since editors put files of their own there.
    folders: Vec<(PathBuf, Stamp)>,
}

impl Snapshot {
    pub fn of(scope: Scope) -> Snapshot {
        let mut files: BTreeMap<_, _> =
            scope.paths.iter().map(|path| (path.clone(), stamp(path))).collect();
        let mut folders = Vec::new();
        let is_wanted = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let is_editors = name.starts_with(['.', '#']) || name.ends_with('~');
            !is_editors && !scope.except.iter().any(|other| other == path)
        };
        for root in scope.code.iter().chain(&scope.data) {
            folders.push((root.clone(), stamp(root)));
            let takes_all = scope.data.contains(root);
            let entries = WalkDir::new(root).min_depth(1).into_iter();
            for entry in entries.filter_entry(|entry| is_wanted(entry.path())).flatten() {
                let path = entry.path();
                let is_code = path.extension().is_some_and(|last| last == "rs")
                    || path.ends_with("Cargo.toml");
                if entry.file_type().is_dir() {
                    folders.push((path.into(), stamp(path)));
                } else if takes_all || is_code {
                    files.insert(path.into(), stamp(path));
                }
            }
        }
        Snapshot { scope, files, folders }
    }

    /// Adds files that have turned out to matter.
    pub fn include(&mut self, paths: Vec<PathBuf>) {
        for path in paths {
            if !self.files.contains_key(&path) {
                self.files.insert(path.clone(), stamp(&path));
                self.scope.paths.push(path);
            }
        }
    }

    /// Catches up, and returns whether any file has changed. While none does, this lists no folder.
    pub fn refresh(&mut self) -> bool {
        let folders = self.folders.iter().map(|(path, stamp)| (path, stamp));
        if self.files.iter().chain(folders).all(|(path, known)| stamp(path) == *known) {
            return false;
        }
        let old = std::mem::replace(self, Snapshot::of(self.scope.clone()));
        old.files != self.files
    }

    pub fn last_save(&self) -> Option<SystemTime> {
        self.files.values().flatten().map(|&(time, _)| time).max()
    }
}
