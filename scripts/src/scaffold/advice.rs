//! Explains a member that is missing, and a textcore that is gone. The user makes the change, since
//! only they know whether the folder will come back.

use crate::cargo::manifest::{Manifest, inline};
use crate::cargo::metadata::Workspace;
use crate::error::{Result, shown};
use crate::scaffold::origin;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// As `Workspace::load`, with a line for each thing to change after cargo's error.
pub fn open_workspace(manifest: Option<&Path>) -> Result<Workspace> {
    Workspace::load(manifest).or_else(|error| {
        let is_own = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0 || !(name.starts_with('.') || name == "target")
        };
        let entries = WalkDir::new(root_of(manifest)?).max_depth(4).sort_by_file_name().into_iter();
        let paths = entries.filter_entry(is_own).flatten().map(DirEntry::into_path);
        let complaint = error.to_string();
        let manifests = paths.filter(|path| path.ends_with("Cargo.toml"));
        let advice = String::from_iter(manifests.flat_map(|path| advice(&path, &complaint)));
        Err((complaint + &advice).into())
    })
}

fn advice(manifest: &Path, complaint: &str) -> Vec<String> {
    let text = std::fs::read_to_string(manifest).unwrap_or_default();
    let mut lines = Vec::new();
    for (line, keys, value) in Manifest::parse(&text).strings() {
        let folder = manifest.with_file_name("").join(&value);
        let remedy = match keys[..] {
            _ if folder.join("Cargo.toml").exists() => continue,
            // A pattern is no folder either, but cargo names it only if it matches nothing.
            ["workspace", "members"]
                if complaint.contains(&value) || !value.contains(['*', '?', '[']) =>
            {
                format!("{value:?} has no Cargo.toml. Bring it back, or remove it from `members`")
            }
            [.., "textcore", "path"] => {
                let source =
                    origin::textcore().map_or("{ git = \"URL\" }".into(), |it| inline(&it.into()));
                format!("this textcore is gone. Change the entry to `textcore = {source}`")
            }
            _ => continue,
        };
        lines.push(format!("\n{}:{line}: {remedy}", shown(manifest)));
    }
    lines
}

/// A folder that is the same for all manifests of a workspace: the outermost that has one.
pub fn root_of(manifest: Option<&Path>) -> Result<PathBuf> {
    let folder = std::path::absolute(manifest.unwrap_or("Cargo.toml".as_ref()))?.with_file_name("");
    let with_manifest = folder.ancestors().filter(|folder| folder.join("Cargo.toml").exists());
    Ok(with_manifest.last().unwrap_or(&folder).into())
}
