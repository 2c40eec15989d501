//! Remembers the last run of rustc for one purpose.
//!
//! It cannot be stale. The key is all that the run depended on, whole and not hashed: the compiler,
//! its flags and the text. A run that read anything else is not remembered.

use crate::error::Result;
use crate::files::{self, link_program};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// A folder that only this process uses, for as long as this value lasts.
pub struct Slot {
    pub folder: PathBuf,
    _lock: File,
}

#[derive(Deserialize, Serialize)]
pub struct Record {
    pub key: String,
    pub succeeded: bool,
    pub stderr: String,
    /// The size of the executable, if there is one.
    pub product_bytes: Option<u64>,
}

impl Slot {
    /// Waits for any other run that uses the folder. Returns `None` if it cannot be written.
    pub fn open(folder: PathBuf) -> Result<Option<Slot>> {
        let Ok(lock) = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")))
        else {
            return Ok(None);
        };
        Ok(files::lock(&lock)?.then_some(Slot { folder, _lock: lock }))
    }

    /// The record for `key`, with any executable put at `product`.
    pub fn recall(&self, key: &str, product: &Path) -> Option<Record> {
        let record: Record =
            serde_json::from_slice(&fs::read(self.folder.join("record")).ok()?).ok()?;
        if record.key != key {
            return None;
        }
        if let Some(bytes) = record.product_bytes {
            let saved = self.folder.join("product");
            (fs::metadata(&saved).ok()?.len() == bytes).then_some(())?;
            link_program(&saved, product).ok()?;
        }
        Some(record)
    }

    /// The record goes first and comes last, so that it never describes another executable.
    pub fn remember(&self, record: &Record, product: &Path) -> io::Result<()> {
        let (record_path, saved) = (self.folder.join("record"), self.folder.join("product"));
        for old in [&record_path, &saved].into_iter().filter(|path| path.exists()) {
            fs::remove_file(old)?;
        }
        if record.product_bytes.is_some() {
            link_program(product, &saved)?;
        }
        fs::write(record_path, serde_json::to_vec(record)?)
    }
}

/// Marks the folder of one solver as used, and drops those of the solvers that were used longest
/// ago, until the others in `cache` have at most `most_bytes`. A failure only leaves more behind.
pub fn make_room(cache: &Path, used: &Path, most_bytes: u64) {
    const MARK: &str = "used";
    let _ = fs::create_dir_all(used).and_then(|()| fs::write(used.join(MARK), "."));
    let entries = |folder: &Path, depth| {
        WalkDir::new(folder).min_depth(depth).max_depth(depth).into_iter().flatten()
    };
    let mut others: Vec<_> =
        entries(cache, 2).map(DirEntry::into_path).filter(|folder| folder != used).collect();
    others.sort_by_cached_key(|folder| {
        Reverse(fs::metadata(folder.join(MARK)).and_then(|mark| mark.modified()).ok())
    });
    let mut total = 0;
    for folder in others {
        let files =
            WalkDir::new(&folder).into_iter().flatten().filter_map(|entry| entry.metadata().ok());
        total += files.map(|file| file.len()).sum::<u64>();
        let locks =
            || entries(&folder, 1).filter_map(|slot| File::open(slot.path().join("lock")).ok());
        if total > most_bytes
            && locks().all(|lock| !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
        {
            let _ = fs::remove_dir_all(&folder);
            let _ = folder.parent().map(fs::remove_dir);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Record, Slot, make_room};
    use std::fs::{self, File};
    use std::time::{Duration, SystemTime};

    #[test]
    fn a_program_comes_back_with_its_line_numbers() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("a-b.exe"), "code").unwrap();
        fs::write(path("a_b.pdb"), "lines").unwrap();
        let slot = Slot::open(path("slot")).unwrap().unwrap();
        let (key, stderr) = Default::default();
        let record = Record { key, succeeded: true, stderr, product_bytes: Some(4) };
        slot.remember(&record, &path("a-b.exe")).unwrap();
        slot.recall("", &path("c-d.exe")).unwrap();
        assert_eq!(fs::read(path("c_d.pdb")).unwrap(), b"lines");
    }

    #[test]
    fn what_was_used_longest_ago_goes_unless_it_is_in_use() {
        let cache = tempfile::tempdir().unwrap();
        let folder = |name| cache.path().join(name).join(name);
        let names = ["busy", "old", "recent", "current"];
        for (age, name) in names.into_iter().rev().enumerate() {
            make_room(cache.path(), &folder(name), u64::MAX);
            fs::write(folder(name).join("product"), [0; 100_000]).unwrap();
            let mark = File::options().write(true).open(folder(name).join("used")).unwrap();
            mark.set_modified(SystemTime::now() - Duration::from_secs(60 * age as u64)).unwrap();
        }
        let _in_use = Slot::open(folder("busy").join("quick")).unwrap();
        make_room(cache.path(), &folder("current"), 150_000);
        assert_eq!(names.map(|name| folder(name).exists()), [true, false, true, true]);
    }
}
