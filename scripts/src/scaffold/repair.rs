//! Mends the two ways in which time breaks a workspace that this tool has written: cargo deletes
//! the copy of textcore that the solvers name, and the user deletes an old solver.

use crate::cargo::manifest::Manifest;
use crate::cargo::metadata::Workspace;
use crate::error::{Result, bail, shown};
use crate::scaffold::origin::{self, is_in_cargos_checkout};
use crate::{files, ui};
use std::fs;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// As `Workspace::load`, after any repairs below `root`. The caller holds the lock on that.
pub fn load(manifest: Option<&Path>, root: &Path) -> Result<Workspace> {
    let mut has_new_source = false;
    loop {
        let error = match Workspace::load(manifest) {
            Ok(workspace) if has_new_source => {
                return workspace.update_lock_file().map(|()| workspace);
            }
            Ok(workspace) => return Ok(workspace),
            Err(error) => error,
        };
        let complaint = error.to_string();
        if complaint.contains("dependency `textcore`") && replace_lost_textcore(root)? {
            has_new_source = true;
        } else if !drop_lost_member(&complaint)? {
            return Err(error);
        }
    }
}

/// Tells whether any manifest has been changed.
fn replace_lost_textcore(root: &Path) -> Result<bool> {
    let is_lost = |path: &Path| is_in_cargos_checkout(path) && !path.join("Cargo.toml").exists();
    let is_own = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target")
    };
    let entries = WalkDir::new(root).into_iter().filter_entry(is_own).flatten();
    let (source, mut count) = (origin::textcore().unwrap_or_default(), 0);
    for path in entries.map(DirEntry::into_path).filter(|path| path.ends_with("Cargo.toml")) {
        let text = fs::read_to_string(&path).unwrap_or_default();
        if let Some(mended) = Manifest::parse(&text).with_other_source("textcore", is_lost, &source)
        {
            if source.is_empty() {
                bail!(
                    "cargo has deleted the textcore that {} names. \
                     Install this tool again with `cargo install --git`, and it will mend that",
                    shown(&path)
                );
            }
            files::replace(&path, mended.as_bytes())?;
            count += 1;
        }
    }
    if count > 0 {
        let manifests = ui::count(count, "manifest");
        ui::note(format!(
            "note: cargo has deleted its copy of textcore, so {manifests} got a new source for it"
        ));
    }
    Ok(count > 0)
}

/// Tells whether cargo's complaint was about a member without a manifest, which has been dropped.
fn drop_lost_member(complaint: &str) -> Result<bool> {
    let Some((_, rest)) = complaint.split_once("for workspace member `") else { return Ok(false) };
    let member = Path::new(rest.split('`').next().unwrap_or_default());
    if member.join("Cargo.toml").exists() {
        return Ok(false);
    }
    for root in member.ancestors().skip(1) {
        let (path, entry) = (root.join("Cargo.toml"), member.strip_prefix(root)?);
        let text = fs::read_to_string(&path).unwrap_or_default();
        if let Some(mended) = Manifest::parse(&text).without_member(entry) {
            files::replace(&path, mended.as_bytes())?;
            let (entry, path) = (entry.display(), shown(&path));
            ui::note(format!("note: {entry} is gone, so it was removed from `members` in {path}"));
            return Ok(true);
        }
    }
    Ok(false)
}
