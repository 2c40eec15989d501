//! Runs cargo.

use crate::credentials::without_credentials;
use crate::error::{Result, bail};
use crate::process::{run_attached, signals};
use std::env::consts::EXE_EXTENSION;
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Output};

/// The start of a command such as `cargo build`. It is not quiet, since its progress explains a
/// long wait.
pub fn cargo(subcommand: &str) -> Command {
    start(&std::env::var_os("CARGO").unwrap_or("cargo".into()), subcommand)
}

/// The same with the cargo of the toolchain of `rustc`, if that has one, since a cargo may pass
/// flags that an older rustc does not know.
pub fn cargo_beside(rustc: &Path, subcommand: &str) -> Command {
    let own = rustc.with_file_name("cargo").with_extension(EXE_EXTENSION);
    let is_there = rustc.is_absolute() && own.is_file();
    if is_there { start(own.as_ref(), subcommand) } else { cargo(subcommand) }
}

fn start(program: &OsStr, subcommand: &str) -> Command {
    let mut command = Command::new(program);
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
    let text = without_credentials(&String::from_utf8_lossy(&output.stderr));
    let start = if text.starts_with("error") { None } else { text.find("\nerror") };
    text[start.unwrap_or(0)..].trim().trim_start_matches("error: ").into()
}
