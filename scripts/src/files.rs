//! Writing files so that a failure loses nothing.

use crate::error::{Result, at};
use crate::process::signals;
use crate::ui::Wait;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;
use tempfile::NamedTempFile;

/// Replaces the file in one step, so that a failure leaves the old one. A link to it stays a link.
pub fn replace(path: &Path, contents: &[u8]) -> Result {
    let target = fs::canonicalize(path).unwrap_or(path.into());
    let draft = draft_beside(&target, contents).map_err(at(path))?;
    if let Ok(old) = fs::metadata(&target) {
        draft.as_file().set_permissions(old.permissions()).map_err(at(path))?;
    }
    draft.persist(&target).map_err(|failure| at(path)(failure.error))?;
    Ok(())
}

/// Creates the file in one step, and fails if the name is taken.
pub fn create(path: &Path, contents: &[u8]) -> Result {
    let draft = draft_beside(path, contents).map_err(at(path))?;
    draft.persist_noclobber(path).map_err(|failure| at(path)(failure.error))?;
    Ok(())
}

/// A hidden file that is removed unless it is given its final name.
fn draft_beside(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let folder = std::path::absolute(path)?.with_file_name("");
    fs::create_dir_all(&folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(contents)?;
    // A full disk may show only now.
    draft.as_file().sync_data()?;
    Ok(draft)
}

/// Waits until no other run holds the lock on `file`, and takes it. False if the file system has
/// no locks.
pub fn lock(file: &File) -> Result<bool> {
    let mut wait = Wait::begin();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(true),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
            Err(TryLockError::Error(_)) => return Ok(false),
        }
        signals::check()?;
        wait.goes_on(|| "another run of this tool in the same workspace".into());
    }
}

/// Gives a program a second name. On Windows its line numbers are in a `.pdb` file, which a
/// backtrace finds only beside it.
pub fn link_program(from: &Path, to: &Path) -> io::Result<()> {
    let link = |from: &Path, to: &Path| {
        // A copy over an old link would change the file that this leads to.
        let _ = fs::remove_file(to);
        fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop))
    };
    // Cargo and rustc name that file after the crate, which has `_` for each `-`.
    let lines_of = |program: &Path| {
        let stem = program.file_stem().unwrap_or_default().to_string_lossy();
        program.with_file_name(stem.replace('-', "_") + ".pdb")
    };
    let _ = link(&lines_of(from), &lines_of(to));
    link(from, to)
}

/// Whether anything has this name, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
