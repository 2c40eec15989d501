//! Runs cargo.

use crate::error::{Result, bail};
use crate::process::{run_attached, signals};
use std::path::Path;
use std::process::{Command, Output};

/// Runs cargo, whether or not it succeeds.
pub fn attempt(command: &str, manifest: Option<&Path>, arguments: &[&str]) -> Result<Output> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args([command, "--quiet", "--color=never"]).args(arguments);
    if let Some(manifest) = manifest {
        cargo.arg("--manifest-path").arg(manifest);
    }
    let output = run_attached(&mut cargo);
    signals::check()?;
    Ok(output.map_err(|error| format!("cannot run cargo: {error}"))?)
}

/// What cargo prints, if it succeeds.
pub fn ask(command: &str, manifest: Option<&Path>, arguments: &[&str]) -> Result<String> {
    let output = attempt(command, manifest, arguments)?;
    if !output.status.success() {
        bail!("`cargo {command}`: {}", complaint(&output));
    }
    Ok(String::from_utf8(output.stdout)?)
}

pub fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("error: ").into()
}
