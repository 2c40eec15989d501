//! One compiler, and its runs.

use crate::error::{Result, at, bail};
use crate::judges::{Edition, Stack};
use crate::process::{self, Ending, Finished, Limits, signals};
use crate::rustc::cache::{Record, Slot};
use crate::rustc::diagnostic::{Diagnostic, SOURCE};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub struct Compiler {
    path: OsString,
    /// What it says of its version and its system.
    description: String,
    /// Where its runs are remembered.
    cache: PathBuf,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    /// Only the messages.
    Diagnostics,
    /// A program, built with just the flags that are given.
    Executable,
    /// The same, but reusing what an edit has left unchanged.
    IncrementalExecutable,
}

pub struct Job<'a> {
    /// One run is remembered for each purpose.
    pub purpose: &'a str,
    pub text: &'a str,
    pub edition: Edition,
    pub flags: Vec<String>,
    pub product: Product,
}

pub struct Outcome {
    pub succeeded: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub stderr: String,
    /// It lasts as long as this value.
    pub executable: PathBuf,
    /// The name of the source in the program's own messages.
    pub source: PathBuf,
    _scratch: TempDir,
}

impl Compiler {
    /// The compiler at `path`, or else the one that cargo would use.
    pub fn new(path: Option<&Path>, cache: PathBuf) -> Result<Compiler> {
        let path =
            path.map_or_else(|| std::env::var_os("RUSTC").unwrap_or("rustc".into()), Into::into);
        let mut compiler = Compiler { path, description: String::new(), cache };
        let mut command = compiler.command();
        command.arg("-vV");
        compiler.description = String::from_utf8_lossy(&compiler.execute(command)?.stdout).into();
        Ok(compiler)
    }

    /// The flags that give a program this stack, where that is the linker's job.
    pub fn stack_flags(&self, stack: Stack) -> Option<String> {
        let host = self.description.lines().find_map(|line| line.strip_prefix("host: "))?;
        // The largest that each system's linker and loader accept.
        let most: u64 = if host.contains("apple") { 512 << 20 } else { 1 << 30 };
        let bytes = match stack {
            Stack::SystemDefault => return None,
            Stack::Bytes(bytes) => bytes.min(most),
            Stack::Unlimited => most,
        };
        if host.contains("apple") {
            Some(format!("-Clink-arg=-Wl,-stack_size,{bytes:#x}"))
        } else if host.ends_with("windows-msvc") {
            Some(format!("-Clink-arg=/STACK:{bytes}"))
        } else {
            host.contains("windows").then(|| format!("-Clink-arg=-Wl,--stack,{bytes}"))
        }
    }

    pub fn run(&self, job: &Job) -> Result<Outcome> {
        let scratch = TempDir::new()?;
        let executable =
            scratch.path().join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let slot = Slot::open(self.cache.join(job.purpose))?;
        // Incremental builds need the source in the same place each time.
        let source = slot.as_ref().map_or(scratch.path(), |slot| &slot.folder).join(SOURCE);
        let key = format!(
            "{}\n{source:?} {} {:?}\n{}",
            self.identity(),
            job.edition,
            job.flags,
            job.text
        );

        let record = match slot.as_ref().and_then(|slot| slot.recall(&key, &executable)) {
            Some(record) => record,
            None => {
                fs::write(&source, job.text).map_err(at(&source))?;
                let finished = self.compile(job, &source, &executable, slot.is_some())?;
                let is_built = finished.succeeded() && job.product != Product::Diagnostics;
                let product_bytes = if is_built {
                    Some(fs::metadata(&executable).map_err(at(&executable))?.len())
                } else {
                    None
                };
                let stderr = String::from_utf8_lossy(&finished.stderr).into();
                let record = Record { key, succeeded: finished.succeeded(), stderr, product_bytes };
                // A failed build may be the fault of the linker or the disk, and is always tried again.
                let is_repeatable = is_built
                    || job.product == Product::Diagnostics && !record.stderr.contains("os error");
                if let Some(slot) =
                    slot.filter(|_| is_repeatable && reads_only_its_source(scratch.path()))
                {
                    // Without a record, the next run is only slower.
                    let _ = slot.remember(&record, &executable);
                }
                record
            }
        };
        let Record { succeeded, stderr, .. } = record;
        Ok(Outcome {
            succeeded,
            diagnostics: Diagnostic::all_in(&stderr),
            stderr,
            executable,
            source,
            _scratch: scratch,
        })
    }

    fn compile(
        &self,
        job: &Job,
        source: &Path,
        executable: &Path,
        has_slot: bool,
    ) -> Result<Finished> {
        let scratch = executable.with_file_name("");
        let emit = |kind: &str, path: &Path| {
            OsString::from_iter([format!("--emit={kind}=").as_ref(), path.as_os_str()])
        };
        let mut command = self.command();
        command.arg(source).args(&job.flags).args([
            "--error-format=json",
            "--edition",
            &job.edition.to_string(),
        ]);
        command.arg("--out-dir").arg(&scratch).arg("--emit=dep-info");
        match job.product {
            Product::Diagnostics => command.arg("--emit=metadata"),
            Product::Executable | Product::IncrementalExecutable => {
                command.arg(emit("link", executable))
            }
        };
        if job.product != Product::Executable && has_slot {
            command.arg(OsString::from_iter([
                "-Cincremental=".as_ref(),
                source.with_file_name("incremental").as_os_str(),
            ]));
        }
        // What a killed linker leaves behind then goes with the scratch folder.
        command.env("TMPDIR", &scratch);
        let finished = self.execute(command)?;
        match finished.ending {
            Ending::Exit(status) if status.code().is_none() => bail!("rustc crashed: {status}"),
            _ => Ok(finished),
        }
    }

    /// A script may stand in for the compiler, and change while its version stays.
    fn identity(&self) -> String {
        let folders =
            Vec::from_iter(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()));
        let is_bare = Path::new(&self.path).components().count() == 1;
        let folders = if is_bare { folders } else { vec![PathBuf::new()] };
        let file = folders.iter().find_map(|folder| fs::metadata(folder.join(&self.path)).ok());
        format!(
            "{:?} {:?} {}",
            self.path,
            file.map(|file| (file.len(), file.modified().ok())),
            self.description
        )
    }

    fn command(&self) -> Command {
        let mut command = process::command(&self.path, Stack::SystemDefault);
        command.stdin(Stdio::null());
        command
    }

    fn execute(&self, command: Command) -> Result<Finished> {
        let finished = process::run(command, Limits::NONE);
        signals::check()?;
        Ok(finished.map_err(|error| format!("cannot run {}: {error}", self.path.display()))?)
    }
}

/// Whether rustc's list of what it read, in `folder`, has one file and no environment variable.
fn reads_only_its_source(folder: &Path) -> bool {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut lists = files.filter(|path| path.extension().is_some_and(|extension| extension == "d"));
    let Some(list) = lists.next().and_then(|path| fs::read_to_string(path).ok()) else {
        return false;
    };
    !list.contains("# env-dep:") && list.lines().filter(|line| line.ends_with(':')).count() == 1
}
