//! Where source files come from: the disk, or in tests a map in memory.

use std::path::{Path, PathBuf};
use std::{fs, io};

pub trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The path without links, if it is that of a file.
    fn find(&self, path: &Path) -> Option<PathBuf>;

    /// The paths of what a folder holds.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
}

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }

    fn find(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok().filter(|path| path.is_file())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }
}
