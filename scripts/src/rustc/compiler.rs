//! One compiler, and its runs.

use crate::error::{Result, at, bail};
use crate::files::link_program;
use crate::judges::{Edition, Stack};
use crate::process::{self, Ending, Finished, Limits, signals};
use crate::rustc::cache::{Record, Slot};
use crate::rustc::diagnostic::{Diagnostic, SOURCE};
use crate::rustc::libraries::Libraries;
use std::env::consts::EXE_EXTENSION;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

#[derive(Clone)]
pub struct Compiler {
    path: OsString,
    /// What it says of its version and its system.
    description: String,
    /// Where its runs are remembered.
    cache: PathBuf,
    /// What each of its runs is given.
    pub libraries: Libraries,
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
    pub crate_name: &'a str,
    pub text: &'a str,
    pub edition: Edition,
    pub flags: Vec<String>,
    pub product: Product,
}

pub struct Compilation {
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
        let mut compiler =
            Compiler { path, description: String::new(), cache, libraries: Libraries::default() };
        let mut command = compiler.command();
        command.arg("-vV");
        compiler.description = String::from_utf8_lossy(&compiler.execute(command)?.stdout).into();
        Ok(compiler)
    }

    pub fn path(&self) -> &OsStr {
        &self.path
    }

    /// Such as `rustc 1.56.0`.
    pub fn version(&self) -> &str {
        self.description.split(['(', '\n']).next().unwrap_or_default().trim()
    }

    /// The 56 of `rustc 1.56.0`.
    pub fn minor_version(&self) -> Option<u32> {
        let release = self.description.lines().find_map(|line| line.strip_prefix("release: 1."));
        release?.split('.').next()?.parse().ok()
    }

    /// The target that it builds for by default.
    pub fn host(&self) -> Option<&str> {
        self.description.lines().find_map(|line| line.strip_prefix("host: "))
    }

    pub fn knows(&self, edition: Edition) -> bool {
        self.minor_version().is_none_or(|minor| minor >= edition.first_minor())
    }

    /// The compiler of that minor version, if rustup has it. This never installs one.
    pub fn installed(&self, minor: u32) -> Option<Compiler> {
        let is_it = |name: &str| name.split(['.', '-']).take(2).eq(["1", &minor.to_string()]);
        self.toolchains(is_it).next()
    }

    /// Any compiler of rustup's that knows the edition.
    pub fn installed_for(&self, edition: Edition) -> Option<Compiler> {
        self.toolchains(|_| true).find(|compiler| compiler.knows(edition))
    }

    /// The compilers of those of rustup's toolchains whose names are `wanted`.
    fn toolchains(&self, wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = Compiler> {
        let ask = |arguments: &[&str]| {
            let mut rustup = Command::new("rustup");
            let output =
                process::run_attached(rustup.args(arguments).env("RUSTUP_TERM_COLOR", "never"))
                    .ok()?;
            String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
        };
        let list = ask(&["toolchain", "list"]).unwrap_or_default();
        let names = list.lines().filter_map(|line| line.split(' ').next());
        let names: Vec<_> = names.filter(|name| wanted(name)).map(String::from).collect();
        names.into_iter().filter_map(move |name| {
            let path = ask(&["which", "--toolchain", &name, "rustc"])?;
            Compiler::new(Some(Path::new(path.trim())), self.cache.clone()).ok()
        })
    }

    /// Passes an empty library under each of these names that no real one has. The judge passes
    /// all its crates, and their names clash with a module that a glob brings.
    pub fn add_empty_libraries(&mut self, mut names: Vec<String>) -> Result {
        /// Before this version they also clash with the bundle's own modules, as at no such judge.
        const FIRST_MINOR: u32 = 72;
        names.retain(|name| self.libraries.files.iter().all(|(real, _)| real != name));
        if names.is_empty() || self.minor_version().is_none_or(|minor| minor < FIRST_MINOR) {
            return Ok(());
        }
        let Some(slot) = Slot::open(self.cache.join(format!("empty by {}", self.version())))?
        else {
            return Ok(());
        };
        let file = slot.folder.join("libempty.rlib");
        if !file.exists() {
            let mut command = self.command();
            command.args(["-", "--crate-name=empty", "--crate-type=rlib", "-o"]).arg(&file);
            self.execute(command)?;
        }
        self.libraries.files.extend(names.into_iter().map(|name| (name, file.clone())));
        Ok(())
    }

    /// The flags that give a program this stack, where that is the linker's job.
    pub fn stack_flags(&self, stack: Stack) -> Option<String> {
        let host = self.host()?;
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

    pub fn run(&self, job: &Job) -> Result<Compilation> {
        let scratch = TempDir::new()?;
        let executable = scratch.path().join(job.crate_name).with_extension(EXE_EXTENSION);
        let slot = Slot::open(self.cache.join(job.purpose))?;
        // An incremental build is reused only if its files are in the same places each time.
        let source = slot.as_ref().map_or(scratch.path(), |slot| &slot.folder).join(SOURCE);
        let Job { crate_name, edition, flags, text, .. } = job;
        let tools = self.identity() + &self.libraries.identity();
        let key = format!("{tools}\n{source:?} {crate_name} {edition} {flags:?}\n{text}");

        let record = match slot.as_ref().and_then(|slot| slot.recall(&key, &executable)) {
            Some(record) => record,
            None => {
                let (record, is_repeatable) = self.compile(job, key, &source, &executable)?;
                if let Some(slot) = slot.filter(|_| is_repeatable) {
                    // Without a record, the next run is only slower.
                    let _ = slot.remember(&record, &executable);
                }
                record
            }
        };
        let Record { succeeded, stderr, .. } = record;
        let diagnostics = Diagnostic::all_in(&stderr);
        Ok(Compilation { succeeded, diagnostics, stderr, executable, source, _scratch: scratch })
    }

    /// Also tells whether another run with the same key would surely end in the same way.
    fn compile(
        &self,
        job: &Job,
        key: String,
        source: &Path,
        executable: &Path,
    ) -> Result<(Record, bool)> {
        let out = source.with_file_name("out");
        let _ = fs::remove_dir_all(&out);
        fs::create_dir_all(&out).map_err(at(&out))?;
        fs::write(source, job.text).map_err(at(source))?;
        let mut command = self.command();
        command
            .arg(source)
            .args(&job.flags)
            .args(self.libraries.flags())
            .arg("--out-dir")
            .arg(&out);
        command.args([
            "--error-format=json",
            "--crate-name",
            job.crate_name,
            "--edition",
            &job.edition.to_string(),
        ]);
        command.arg(if job.product == Product::Diagnostics {
            "--emit=metadata,dep-info"
        } else {
            "--emit=link,dep-info"
        });
        if job.product != Product::Executable {
            let folder = source.with_file_name("incremental");
            command.arg(OsString::from_iter(["-Cincremental=".as_ref(), folder.as_os_str()]));
        }
        // What a killed linker leaves behind then goes with the scratch folder.
        command.env("TMPDIR", executable.with_file_name(""));
        let finished = self.execute(command)?;
        match finished.ending {
            Ending::Exit(status) if status.code().is_some() => {}
            Ending::Exit(status) => bail!("rustc crashed: {status}"),
            _ => bail!("rustc did not finish within {:?}", process::BUILD_TIME),
        }

        let mut product_bytes = None;
        if finished.succeeded() && job.product != Product::Diagnostics {
            let product = out.join(job.crate_name).with_extension(EXE_EXTENSION);
            link_program(&product, executable).map_err(at(&product))?;
            product_bytes = Some(fs::metadata(executable)?.len());
        }
        let stderr = String::from_utf8_lossy(&finished.stderr).into_owned();
        // A failed build may be the fault of the linker or the disk.
        let is_sure = product_bytes.is_some()
            || job.product == Product::Diagnostics && !stderr.contains("os error");
        let is_repeatable =
            is_sure && reads_only_its_source(&out.join(job.crate_name).with_extension("d"));
        Ok((Record { key, succeeded: finished.succeeded(), stderr, product_bytes }, is_repeatable))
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
        let finished = process::run(command, Limits::new(process::BUILD_TIME, Some(u64::MAX)));
        signals::check()?;
        Ok(finished.map_err(|error| format!("cannot run {}: {error}", self.path.display()))?)
    }
}

/// Whether rustc's list of what it read has one file and no environment variable.
fn reads_only_its_source(list: &Path) -> bool {
    let Ok(list) = fs::read_to_string(list) else { return false };
    !list.contains("# env-dep:") && list.lines().filter(|line| line.ends_with(':')).count() == 1
}
