//! A working folder for a solver or a reference whose problem names its files.

use crate::error::{Result, at};
use crate::process::OUTPUT_LIMIT;
use crate::settings::Settings;
use std::fs::File;
use std::io::{self, Read};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub struct Folder<'a> {
    settings: &'a Settings,
    folder: TempDir,
}

impl<'a> Folder<'a> {
    /// Makes `command` run in a new folder if the settings name a file. An input file gets all of
    /// `input`, and then standard input is empty, as at the judge.
    pub fn for_command(
        settings: &'a Settings,
        command: &mut Command,
        mut input: impl Read,
    ) -> Result<Option<Folder<'a>>> {
        if settings.input_file.is_none() && settings.output_file.is_none() {
            return Ok(None);
        }
        let folder = TempDir::new()?;
        command.current_dir(&folder);
        if let Some(name) = &settings.input_file {
            let path = folder.path().join(&name.0);
            File::create(&path)
                .and_then(|mut file| io::copy(&mut input, &mut file))
                .map_err(at(&path))?;
            command.stdin(Stdio::null());
        }
        Ok(Some(Folder { settings, folder }))
    }

    /// What the solver wrote to its output file, if the problem has one, or why that is not known.
    pub fn output(&self) -> Option<Result<Vec<u8>, String>> {
        let name = &self.settings.output_file.as_ref()?.0;
        let mut bytes = Vec::new();
        let file = File::open(self.folder.path().join(name));
        let result =
            file.and_then(|file| file.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut bytes));
        Some(result.map(|_| bytes).map_err(|error| {
            format!("the solver must write {name}, as `output-file` says: {error}")
        }))
    }
}
