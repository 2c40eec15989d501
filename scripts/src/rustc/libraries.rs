//! Crates that have been built already, and that a file is compiled against.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Libraries {
    /// The crates that the file may name.
    pub files: Vec<(String, PathBuf)>,
    /// Where those find their own dependencies.
    pub folders: BTreeSet<PathBuf>,
    /// The judge's crates for which another version stands in, such as `petgraph 0.8.2`.
    pub missed: Vec<String>,
}

impl Libraries {
    pub fn flags(&self) -> impl Iterator<Item = OsString> {
        let flag = |start: String, path: &PathBuf| {
            OsString::from_iter([start.into(), OsString::from(path)])
        };
        let externs =
            self.files.iter().map(move |(name, file)| flag(format!("--extern={name}="), file));
        externs.chain(self.folders.iter().map(move |folder| flag("-Ldependency=".into(), folder)))
    }

    /// A text that changes whenever one of them is built again.
    pub fn identity(&self) -> String {
        let built = |file| fs::metadata(file).and_then(|file| file.modified()).ok();
        self.files
            .iter()
            .map(|(name, file)| format!("{name} {file:?} {:?}\n", built(file)))
            .collect()
    }
}
