//! Has cargo check or build one program, and reads its report.

use crate::cargo::command::{attempt, cargo, complaint};
use crate::cargo::metadata::{Features, Program, Target};
use crate::error::{Result, at, bail};
use crate::files;
use serde::Deserialize;
use std::env::consts;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

#[derive(Default)]
pub struct Report {
    /// What went wrong, if anything did. The rest covers all that could be built.
    pub failure: Option<String>,
    /// The warnings about the program, and about a library that serves it alone.
    pub warnings: Vec<String>,
    pub artifacts: Vec<Artifact>,
    pub build_scripts: Vec<BuildScript>,
}

#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub manifest_path: PathBuf,
    executable: Option<PathBuf>,
    filenames: Vec<PathBuf>,
    profile: serde_json::Value,
}

impl Artifact {
    /// The file that another crate is compiled against, if this is a library or a proc macro.
    pub fn library(&self) -> Option<&Path> {
        let is_library = |file: &&PathBuf| {
            file.extension().is_some_and(|last| last == "rlib" || last == consts::DLL_EXTENSION)
        };
        self.filenames.iter().find(is_library).map(PathBuf::as_path)
    }

    pub fn is_optimised(&self) -> bool {
        self.profile["opt_level"] != "0"
    }
}

/// What a build script has asked for.
#[derive(Clone, Default, Deserialize)]
pub struct BuildScript {
    package_id: String,
    pub linked_libs: Vec<String>,
    /// Each is `name` or `name="value"`.
    pub cfgs: Vec<String>,
    pub env: Vec<(String, String)>,
    pub out_dir: PathBuf,
}

#[derive(Deserialize)]
struct Rendered {
    level: String,
    code: Option<serde_json::Value>,
    rendered: String,
}

impl Rendered {
    /// Cargo does not know a judge's cfgs, such as `ONLINE_JUDGE`, and warns of each.
    fn is_useful_warning(&self) -> bool {
        let is_about_cfg = self.code.as_ref().is_some_and(|code| code["code"] == "unexpected_cfgs");
        let is_of_judge =
            ["`ONLINE_JUDGE`", "`atcoder`"].iter().any(|cfg| self.rendered.contains(cfg));
        self.level == "warning" && !(is_about_cfg && is_of_judge)
    }
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Line {
    CompilerArtifact(Artifact),
    BuildScriptExecuted(BuildScript),
    CompilerMessage { package_id: String, target: Target, message: Rendered },
}

impl Report {
    pub fn build_script(&self, package_id: &str) -> Option<&BuildScript> {
        self.build_scripts.iter().rfind(|script| script.package_id == package_id)
    }
}

/// `cargo check`, which also runs the build scripts.
pub fn check(program: Program, features: &Features) -> Result<Report> {
    run(cargo("check").args(keep_going(program)), program, features)
}

/// Builds the dependencies of a program so that `rustc` can link them with a bundle. The program
/// itself need not compile.
pub fn dependencies(program: Program, features: &Features, rustc: &OsStr) -> Result<Report> {
    let mut command = cargo("build");
    command.arg("--release").args(keep_going(program)).env("RUSTC", rustc);
    // With other values of these two, a library can be linked only by a build that has them too.
    command.env("CARGO_PROFILE_RELEASE_LTO", "false").env("CARGO_PROFILE_RELEASE_PANIC", "unwind");
    run(&mut command, program, features)
}

/// The flag that builds all that can be built, which an old cargo may not have.
fn keep_going(program: Program) -> Option<&'static str> {
    (!program.package.has_old_id()).then_some("--keep-going")
}

/// A program that cargo has built. It lasts as long as this value.
pub struct Built {
    pub path: PathBuf,
    pub sources: Vec<PathBuf>,
    _folder: TempDir,
}

/// Builds with optimisation.
///
/// Cargo puts the programs of all packages into one folder, where the next build of a program of
/// that name replaces this one. So it is taken out, under a lock that other runs respect.
pub fn build(program: Program, features: &Features) -> Result<Built> {
    let cache = program.workspace.cache();
    let lock = fs::create_dir_all(&cache).and_then(|()| File::create(cache.join(".build")));
    let lock = lock.map_err(at(&cache))?;
    files::lock(&lock)?;

    let report = run(cargo("build").arg("--release"), program, features)?;
    if let Some(failure) = report.failure {
        bail!("`{}` does not build\n{failure}", program.label());
    }
    let executable = report.artifacts.into_iter().rev().find_map(|artifact| artifact.executable);
    let executable = executable.ok_or(format!("`{}` is not an executable", program.label()))?;
    let folder = TempDir::new()?;
    let path = folder.path().join(executable.file_name().unwrap_or_default());
    files::link_or_copy(&executable, &path).map_err(at(&executable))?;
    Ok(Built { path, sources: sources_of(&executable), _folder: folder })
}

/// Cargo lists the sources of an executable in a file beside it, as in
/// `target/release/check: src/bin/check.rs my\ library/src/lib.rs`.
fn sources_of(executable: &Path) -> Vec<PathBuf> {
    let rule = fs::read_to_string(executable.with_extension("d")).unwrap_or_default();
    let rule = rule.replace("\\ ", "\0");
    rule.split_whitespace().skip(1).map(|source| source.replace('\0', " ").into()).collect()
}

fn run(command: &mut Command, program: Program, features: &Features) -> Result<Report> {
    let kind = if program.target.is("bin") { "--bin" } else { "--example" };
    command
        .args([kind, &program.target.name, "--message-format=json"])
        .args(program.choice(features));
    let output = attempt(command.arg("--manifest-path").arg(program.workspace.manifest()))?;

    let (mut report, mut errors) = (Report::default(), String::new());
    for line in output.stdout.split(|&byte| byte == b'\n') {
        match serde_json::from_slice(line) {
            Ok(Line::CompilerArtifact(artifact)) => report.artifacts.push(artifact),
            Ok(Line::BuildScriptExecuted(script)) => report.build_scripts.push(script),
            Ok(Line::CompilerMessage { message, .. }) if message.level == "error" => {
                errors += &message.rendered
            }
            Ok(Line::CompilerMessage { package_id, target, message }) => {
                let is_solver =
                    target.src_path == program.target.src_path || program.has_own_library();
                if package_id == program.package.id && is_solver && message.is_useful_warning() {
                    report.warnings.push(message.rendered);
                }
            }
            Err(_) => {}
        }
    }
    if !output.status.success() {
        report.failure = Some(errors + &complaint(&output));
    }
    Ok(report)
}
