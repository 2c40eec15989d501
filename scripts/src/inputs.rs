//! The files that a run has read, each with what it held at that time.
//!
//! A result counts only while all of them still hold the same. A file that was looked for and not
//! found is an input too, since creating it may change the result.

use crate::source::files::{Disk, Files};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;
use std::{fs, io};
use walkdir::WalkDir;

/// A larger file is told apart by its stamp alone, so that huge samples cost no memory.
const LARGEST_KEPT_BYTES: u64 = 1 << 20;

/// What shows a save without reading the file.
#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
pub struct Stamp {
    pub modified: SystemTime,
    bytes: u64,
}

impl Stamp {
    /// Returns `None` if nothing is at `path`.
    pub fn of(path: &Path) -> Option<Stamp> {
        let metadata = fs::metadata(path).ok()?;
        Some(Stamp { modified: metadata.modified().ok()?, bytes: metadata.len() })
    }
}

/// Whether a file is hidden, or is a backup or a lock that an editor keeps beside the real one.
pub fn belongs_to_editor(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}

#[derive(PartialEq)]
enum Contents {
    Missing,
    Bytes(Vec<u8>),
    /// A large file, or one that cannot be read.
    Unread(Stamp),
    Folder(Vec<PathBuf>),
    /// Another program has read the file, and we cannot tell what it held then.
    Unknown,
}

struct Reading {
    stamp: Option<Stamp>,
    contents: Contents,
}

impl Reading {
    fn of(path: &Path) -> Reading {
        let stamp = Stamp::of(path);
        let contents = match stamp {
            None => Contents::Missing,
            Some(_) if path.is_dir() => {
                let mut entries = Disk.list(path);
                entries.retain(|entry| !belongs_to_editor(entry));
                entries.sort();
                Contents::Folder(entries)
            }
            Some(stamp) if path.is_file() && stamp.bytes <= LARGEST_KEPT_BYTES => {
                fs::read(path).map_or(Contents::Unread(stamp), Contents::Bytes)
            }
            Some(stamp) => Contents::Unread(stamp),
        };
        Reading { stamp, contents }
    }
}

/// What a save has done to an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// The file was written again with the same contents. It may have held others in between.
    Rewritten,
    Changed,
}

/// A run adds to these while the watch looks at them from another thread.
pub struct Inputs {
    started: SystemTime,
    /// What builds write there follows from the other inputs, so it is left out.
    target_directory: PathBuf,
    readings: Mutex<BTreeMap<PathBuf, Reading>>,
}

impl Inputs {
    pub fn new(target_directory: &Path) -> Inputs {
        Inputs {
            started: SystemTime::now(),
            target_directory: target_directory.into(),
            readings: Mutex::default(),
        }
    }

    /// A run that has panicked leaves the map whole, so the lock is still good.
    fn readings(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Reading>> {
        self.readings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add_with(&self, path: &Path, read: impl FnOnce() -> Reading) {
        if !path.starts_with(&self.target_directory) {
            self.readings().entry(path.into()).or_insert_with(read);
        }
    }

    /// Adds a file that is about to be read. Only its first reading counts.
    pub fn add(&self, path: &Path) {
        self.add_with(path, || Reading::of(path));
    }

    /// Adds a file, or a folder with all that it holds, that is about to be read.
    pub fn add_tree(&self, root: &Path) {
        tree(root).for_each(|path| self.add(&path));
    }

    /// Adds a file or a folder that another program has already read. If it was saved during this
    /// run, that program may have seen the old contents, so it counts as changed.
    pub fn add_afterwards(&self, root: &Path) {
        for path in tree(root) {
            self.add_with(&path, || {
                let reading = Reading::of(&path);
                let this_run = self.started..=SystemTime::now();
                if reading.stamp.is_some_and(|stamp| this_run.contains(&stamp.modified)) {
                    Reading { stamp: None, contents: Contents::Unknown }
                } else {
                    reading
                }
            });
        }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.readings().keys().cloned().collect()
    }

    /// Those that were there at their last reading.
    pub fn existing_paths(&self) -> BTreeSet<PathBuf> {
        let readings = self.readings();
        readings.iter().filter(|(_, it)| it.stamp.is_some()).map(|(path, _)| path.clone()).collect()
    }

    pub fn has(&self, path: &Path) -> bool {
        self.readings().contains_key(path)
    }

    /// Whether any stamp has changed. This reads no file, so it may be asked often.
    pub fn seem_saved(&self) -> bool {
        self.readings().iter().any(|(path, reading)| Stamp::of(path) != reading.stamp)
    }

    /// Reads all inputs again, and returns those that have been saved since their last reading.
    pub fn take_saves(&self) -> Vec<(PathBuf, Effect)> {
        self.take_saves_among(|_, _| true)
    }

    /// The same, but it reads only those whose stamps have changed.
    pub fn take_stamped_saves(&self) -> Vec<(PathBuf, Effect)> {
        self.take_saves_among(|path, old| Stamp::of(path) != old.stamp)
    }

    fn take_saves_among(&self, test: impl Fn(&Path, &Reading) -> bool) -> Vec<(PathBuf, Effect)> {
        let mut saves = Vec::new();
        for (path, old) in self.readings().iter_mut().filter(|(path, old)| test(path, old)) {
            let new = Reading::of(path);
            if new.contents != old.contents {
                saves.push((path.clone(), Effect::Changed));
            } else if new.stamp != old.stamp && !matches!(new.contents, Contents::Folder(_)) {
                saves.push((path.clone(), Effect::Rewritten));
            }
            *old = new;
        }
        saves
    }
}

/// `root` itself, even if it is missing, and then all that is below it.
pub fn tree(root: &Path) -> impl Iterator<Item = PathBuf> {
    let below = WalkDir::new(root).follow_links(true).min_depth(1).into_iter();
    let below = below.filter_entry(|entry| !belongs_to_editor(entry.path())).flatten();
    [root.to_path_buf()].into_iter().chain(below.map(walkdir::DirEntry::into_path))
}

/// The disk, with each file that the bundler asks for added to the inputs.
impl Files for Inputs {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.add(path);
        // The run gets the very bytes of the record. The file may have been swapped since, and may
        // be swapped back before anybody looks.
        match self.readings().get(path) {
            Some(Reading { contents: Contents::Bytes(bytes), .. }) => Ok(bytes.clone()),
            _ => Disk.read(path),
        }
    }

    fn find(&self, path: &Path) -> Option<PathBuf> {
        self.add(path);
        Disk.find(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        Disk.list(folder)
    }
}

#[cfg(test)]
mod tests {
    use super::{Effect, Files, Inputs};
    use std::fs::{self, File};
    use std::path::Path;
    use std::time::{Duration, SystemTime};

    fn save(path: &Path, text: &str, time: SystemTime) {
        fs::write(path, text).unwrap();
        File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
    }

    #[test]
    fn a_save_is_judged_by_the_contents_and_reported_once() {
        let folder = tempfile::tempdir().unwrap();
        let (path, time) = (folder.path().join("a"), SystemTime::now());
        let inputs = Inputs::new("target".as_ref());
        inputs.add(&path);
        for (text, seconds, effect) in
            [("1", 0, Effect::Changed), ("2", 0, Effect::Changed), ("2", 5, Effect::Rewritten)]
        {
            save(&path, text, time + Duration::from_secs(seconds));
            assert_eq!(inputs.take_saves(), [(path.clone(), effect)]);
            assert!(!inputs.seem_saved() && inputs.take_saves().is_empty());
        }
    }

    #[test]
    fn a_run_reads_what_the_record_holds() {
        let folder = tempfile::tempdir().unwrap();
        let (path, inputs) = (folder.path().join("a"), Inputs::new("target".as_ref()));
        fs::write(&path, "saved").unwrap();
        inputs.add(&path);
        fs::write(&path, "committed").unwrap();
        assert_eq!(inputs.read(&path).unwrap(), b"saved");
    }

    #[test]
    fn a_folder_changes_with_a_new_file_unless_that_is_an_editors() {
        let folder = tempfile::tempdir().unwrap();
        let inputs = Inputs::new("target".as_ref());
        inputs.add_tree(folder.path());
        fs::write(folder.path().join(".1.in.swp"), "").unwrap();
        assert_eq!(inputs.take_saves(), []);
        fs::write(folder.path().join("1.in"), "").unwrap();
        assert_eq!(inputs.take_saves(), [(folder.path().into(), Effect::Changed)]);
    }

    #[test]
    fn what_another_program_read_is_stale_if_it_was_saved_during_the_run() {
        let folder = tempfile::tempdir().unwrap();
        let (now, minute) = (SystemTime::now(), Duration::from_secs(60));
        let inputs = Inputs { started: now - 2 * minute, ..Inputs::new("target".as_ref()) };
        let times = [now - 3 * minute, now - minute, now + 9 * minute];
        for (name, time) in ["before", "during", "by a wrong clock"].into_iter().zip(times) {
            save(&folder.path().join(name), "", time);
            inputs.add_afterwards(&folder.path().join(name));
        }
        assert_eq!(inputs.take_saves(), [(folder.path().join("during"), Effect::Changed)]);
    }
}
