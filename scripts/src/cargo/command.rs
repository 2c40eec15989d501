//! Runs cargo.

use crate::error::{Result, bail};
use crate::process::{run_attached, signals};
use std::path::Path;
use std::process::{Command, Output};

/// The start of a command such as `cargo build`. It is not quiet, since its progress explains a
/// long wait.
pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args([subcommand, "--color=never"]);
    command
}

/// Runs cargo, whether or not it succeeds.
pub fn attempt(command: &mut Command) -> Result<Output> {
    let output = run_attached(command);
    signals::check()?;
    Ok(output.map_err(|error| format!("cannot run cargo: {error}"))?)
}

/// What cargo prints, if it succeeds.
pub fn ask(subcommand: &str, manifest: Option<&Path>, arguments: &[&str]) -> Result<String> {
    let mut command = cargo(subcommand);
    if let Some(manifest) = manifest {
        command.arg("--manifest-path").arg(manifest);
    }
    let output = attempt(command.args(arguments))?;
    if !output.status.success() {
        bail!("`cargo {subcommand}`: {}", complaint(&output));
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Standard error from the first error on, without the progress before that.
pub fn complaint(output: &Output) -> String {
    let text = String::from_utf8_lossy(&output.stderr);
    let start = if text.starts_with("error") { None } else { text.find("\nerror") };
    text[start.unwrap_or(0)..].trim().trim_start_matches("error: ").into()
}
