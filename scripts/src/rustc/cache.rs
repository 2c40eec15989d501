//! Remembers the last run of rustc for one purpose.
//!
//! It cannot be stale. The key is all that the run depended on, whole and not hashed: the compiler,
//! its flags and the text. A run that read anything else is not remembered.

use crate::error::Result;
use crate::files;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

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
    /// Waits for any other run that uses the folder. Gives nothing if it cannot be written.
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
            link_or_copy(&saved, product).ok()?;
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
            link_or_copy(product, &saved)?;
        }
        fs::write(record_path, serde_json::to_vec(record)?)
    }
}

pub fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
}
