//! Has cargo check or build one program, and reads its report.

use crate::cargo::command::{attempt, cargo, cargo_beside, complaint};
use crate::cargo::metadata::{Features, Program, Target};
use crate::error::{Result, at, bail};
use crate::files;
use crate::judges::{JUDGES, Stack};
use crate::rustc::Compiler;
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
    pub target: Target,
    executable: Option<PathBuf>,
    filenames: Vec<PathBuf>,
    profile: serde_json::Value,
}

impl Artifact {
    /// The files that another crate is compiled against, if this is a library or a proc macro. An
    /// rlib may hold only a stub of its metadata, and then rustc needs the `.rmeta` too.
    pub fn library_files(&self) -> impl Iterator<Item = &Path> {
        let extensions = ["rlib", "rmeta", consts::DLL_EXTENSION].map(OsStr::new);
        let files = self.filenames.iter().map(PathBuf::as_path);
        files.filter(move |file| file.extension().is_some_and(|last| extensions.contains(&last)))
    }

    /// An id is `SOURCE#NAME@VERSION` or `SOURCE#VERSION`, and before cargo 1.77 it was
    /// `NAME VERSION (SOURCE)`.
    pub fn version(&self) -> &str {
        let old_form = self.package_id.split(' ').nth(1);
        old_form.or(self.package_id.rsplit(['#', '@']).next()).unwrap_or_default()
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
        let mut flags = JUDGES.iter().flat_map(|facts| facts.flags);
        let is_of_judge = flags.any(|cfg| self.rendered.contains(&format!("`{cfg}`")));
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
    run(cargo("check").args(keep_going(program)), program, features, None)
}

/// Builds the package of `manifest` so that `compiler` can link its dependencies with a bundle.
pub fn dependencies(manifest: &Path, compiler: &Compiler, is_offline: bool) -> Result<Report> {
    let mut command = cargo_beside(compiler.path().as_ref(), "build");
    command.arg("--release").args(is_offline.then_some("--offline"));
    // All of this overrides what the user's configuration says of how and where to build.
    command.args(compiler.host().map(|host| format!("--target={host}")));
    let folder = manifest.with_file_name("target");
    command.env("CARGO_TARGET_DIR", &folder).env("CARGO_BUILD_BUILD_DIR", &folder);
    command.env("CARGO_RESOLVER_LOCKFILE_PATH", manifest.with_extension("lock"));
    command.env("RUSTC", compiler.path()).envs([
        ("RUSTC_WRAPPER", ""),
        ("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback"),
        // These flags come after all that a profile gives.
        (
            "CARGO_ENCODED_RUSTFLAGS",
            "-Copt-level=3\x1f-Cdebug-assertions=off\x1f-Coverflow-checks=off",
        ),
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "3"),
        // With other values of these, a library can be linked only by a build that has them too.
        ("CARGO_PROFILE_RELEASE_LTO", "false"),
        ("CARGO_PROFILE_RELEASE_PANIC", "unwind"),
    ]);
    command.args(["--message-format=json", "--manifest-path"]).arg(manifest);
    report_of(&mut command, |_, _| false)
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

/// Builds with optimisation, and with this stack where that is the linker's job.
///
/// Cargo puts the programs of all packages into one folder, where the next build of a program of
/// that name replaces this one. So it is taken out, under a lock that other runs respect.
pub fn build(program: Program, features: &Features, stack: Stack) -> Result<Built> {
    let cache = program.workspace.cache();
    let lock = fs::create_dir_all(&cache).and_then(|()| File::create(cache.join(".build")));
    let lock = lock.map_err(at(&cache))?;
    files::lock(&lock)?;

    let stack_flag = Compiler::new(None, cache)?.stack_flags(stack);
    let mut command = cargo(if stack_flag.is_some() { "rustc" } else { "build" });
    let report = run(command.arg("--release"), program, features, stack_flag)?;
    if let Some(failure) = report.failure {
        bail!("`{}` does not build\n{failure}", program.label());
    }
    let executable = report.artifacts.into_iter().rev().find_map(|artifact| artifact.executable);
    let executable = executable.ok_or(format!("`{}` is not an executable", program.label()))?;
    let folder = TempDir::new()?;
    let path = folder.path().join(executable.file_name().unwrap_or_default());
    files::link_program(&executable, &path).map_err(at(&executable))?;
    Ok(Built { path, sources: sources_of(&executable), _folder: folder })
}

/// Cargo lists the sources of an executable in a file beside it, as in
/// `target/release/check: src/bin/check.rs my\ library/src/lib.rs`. It escapes only the ASCII
/// space, so any other white space is part of a path.
fn sources_of(executable: &Path) -> Vec<PathBuf> {
    let rule = fs::read_to_string(executable.with_extension("d")).unwrap_or_default();
    let rule = rule.replace("\\ ", "\0");
    rule.split_ascii_whitespace().skip(1).map(|source| source.replace('\0', " ").into()).collect()
}

fn run(
    command: &mut Command,
    program: Program,
    features: &Features,
    rustc_flag: Option<String>,
) -> Result<Report> {
    let kind = if program.target.is("bin") { "--bin" } else { "--example" };
    command.args([kind, &program.target.name]).args(program.choice(features));
    command.args(["--message-format=json", "--manifest-path"]).arg(program.workspace.manifest());
    command.args(rustc_flag.iter().flat_map(|flag| ["--", flag]));
    report_of(command, |package_id, target| {
        let is_solver = target.src_path == program.target.src_path || program.has_own_library();
        package_id == program.package.id && is_solver
    })
}

/// The report keeps the warnings about the targets for which `is_own` holds, with a package's id.
fn report_of(command: &mut Command, is_own: impl Fn(&str, &Target) -> bool) -> Result<Report> {
    let output = attempt(command)?;
    let (mut report, mut errors) = (Report::default(), String::new());
    for line in output.stdout.split(|&byte| byte == b'\n') {
        match serde_json::from_slice(line) {
            Ok(Line::CompilerArtifact(artifact)) => report.artifacts.push(artifact),
            Ok(Line::BuildScriptExecuted(script)) => report.build_scripts.push(script),
            Ok(Line::CompilerMessage { message, .. }) if message.level == "error" => {
                errors += &message.rendered
            }
            Ok(Line::CompilerMessage { package_id, target, message }) => {
                if is_own(&package_id, &target) && message.is_useful_warning() {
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

#[cfg(test)]
mod tests {
    use super::sources_of;
    use std::path::Path;

    #[test]
    fn only_a_plain_space_parts_two_sources() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.d"), "/x\u{3000}y/a: /x\u{3000}y/a.rs /b\\ c.rs\n")
            .unwrap();
        assert_eq!(
            sources_of(&folder.path().join("a")),
            ["/x\u{3000}y/a.rs", "/b c.rs"].map(Path::new)
        );
    }
}
