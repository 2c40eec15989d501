//! Has cargo check or build one program, and reads its report.

use crate::cargo::command::{attempt, complaint};
use crate::cargo::metadata::{Features, Program, Target};
use crate::error::{Result, bail};
use serde::Deserialize;
use std::path::PathBuf;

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
        self.level == "warning" && !(is_about_cfg && self.rendered.contains("ONLINE_JUDGE"))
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
    run("check", "--keep-going", program, features)
}

/// Builds with optimisation, and returns the executable.
pub fn build(program: Program, features: &Features) -> Result<PathBuf> {
    let report = run("build", "--release", program, features)?;
    if let Some(failure) = report.failure {
        bail!("`{}` does not build\n{failure}", program.name());
    }
    let executable = report.artifacts.into_iter().rev().find_map(|artifact| artifact.executable);
    Ok(executable.ok_or(format!("`{}` is not an executable", program.name()))?)
}

fn run(command: &str, flag: &str, program: Program, features: &Features) -> Result<Report> {
    let kind = if program.target.is("bin") { "--bin" } else { "--example" };
    let choice = program.choice(features);
    let mut arguments = vec![kind, program.name(), flag, "--message-format=json"];
    arguments.extend(choice.iter().map(String::as_str));
    let output = attempt(command, Some(&program.workspace.manifest()), &arguments)?;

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
