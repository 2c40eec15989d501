//! Runs rustc on a bundle, and points its messages into the user's own files.

use crate::Result;
use crate::bundle::{Bundle, Text};
use crate::judges::Edition;
use crate::solver::Solver;
use serde::Deserialize;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

const MOST_ERRORS: usize = 5;

/// A compiled bundle, which lasts as long as this value.
pub struct Executable {
    pub path: PathBuf,
    pub stack_bytes: Option<u64>,
    _folder: TempDir,
}

#[derive(Deserialize)]
pub struct Diagnostic {
    message: String,
    level: String,
    code: Option<Code>,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
    label: Option<String>,
    suggested_replacement: Option<String>,
    suggestion_applicability: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

/// Compiles the bundle alone, as the judge would.
pub fn compile(bundle: &Bundle, solver: &Solver, rustc: Option<&Path>) -> Result<Executable> {
    let platform = solver.platform();
    let (folder, stack_bytes) = (TempDir::new()?, platform.stack_bytes());
    let crate_name = solver.name().replace('-', "_");
    let mut flags: Vec<String> = platform.flags().iter().map(|flag| flag.to_string()).collect();
    flags.push(format!("--crate-name={crate_name}"));
    // Elsewhere, the stack is set when the program starts.
    flags.extend(
        stack_bytes
            .filter(|_| cfg!(target_env = "msvc"))
            .map(|it| format!("-Clink-arg=/STACK:{it}")),
    );
    let path = folder.path().join(crate_name).with_extension(std::env::consts::EXE_EXTENSION);
    let output = run(rustc, &bundle.text, bundle.edition, &flags, &path)?;
    if output.status.success() {
        return Ok(Executable { path, stack_bytes, _folder: folder });
    }
    let errors = diagnostics(&output)
        .filter(|it| it.is_error() && !it.message.starts_with("aborting due to"));
    let mut errors: Vec<_> = errors.take(MOST_ERRORS).map(|it| it.render(&bundle.text)).collect();
    if errors.is_empty() {
        errors.push(format!(
            "rustc: {}\n{}",
            output.status,
            String::from_utf8_lossy(&output.stderr).trim()
        ));
    }
    let edition = bundle.edition;
    let mut message =
        format!("the bundle does not compile as Rust {edition}\n\n{}", errors.join("\n\n"));
    if edition < bundle.newest_edition {
        let (newest, table) = (bundle.newest_edition, "[package.metadata.judge]");
        message += &format!("\n\nThe code is Rust {newest}. ");
        message += &format!("If the judge takes that, set `edition` under {table}.");
    }
    Err(message.into())
}

/// What the named lints, and no others, find in `text`. Errors are reported too.
pub fn lint(text: &Text, edition: Edition, lints: &[&str]) -> Result<Vec<Diagnostic>> {
    let folder = TempDir::new()?;
    let fixed = ["--crate-type=lib", "--emit=metadata", "--cap-lints=allow"].map(String::from);
    let flags: Vec<_> =
        lints.iter().map(|lint| format!("--force-warn={lint}")).chain(fixed).collect();
    Ok(diagnostics(&run(None, text, edition, &flags, &folder.path().join("metadata"))?).collect())
}

const SOURCE: &str = "submission.rs";

fn run(
    rustc: Option<&Path>,
    text: &Text,
    edition: Edition,
    flags: &[String],
    output: &Path,
) -> Result<Output> {
    let source = output.with_file_name(SOURCE);
    std::fs::write(&source, text.as_str()).map_err(crate::at(&source))?;
    let rustc =
        rustc.map_or_else(|| std::env::var_os("RUSTC").unwrap_or("rustc".into()), Into::into);
    let mut command = Command::new(&rustc);
    command.args(flags).args(["--error-format=json", "--edition", &edition.to_string(), "-o"]);
    Ok(command
        .arg(output)
        .arg(source)
        .output()
        .map_err(|error| format!("cannot run {}: {error}", rustc.display()))?)
}

fn diagnostics(output: &Output) -> impl Iterator<Item = Diagnostic> {
    output.stderr.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok())
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.level.starts_with("error")
    }

    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |it| &it.code)
    }

    fn primary(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }

    /// Where in the bundle it is, or where the macro of std that it is in was called.
    pub fn offset(&self) -> Option<usize> {
        let mut calls =
            std::iter::successors(self.primary(), |it| it.expansion.as_ref().map(|it| &it.span));
        calls.find(|span| span.file_name.ends_with(SOURCE)).map(|span| span.byte_start)
    }

    /// The first set of replacements that rustc is sure of.
    pub fn fixes(&self) -> Vec<(Range<usize>, &str)> {
        let sure =
            |span: &Span| span.suggestion_applicability.as_deref() == Some("MachineApplicable");
        let spans = self.children.iter().map(|it| &it.spans).find(|spans| spans.iter().any(sure));
        let spans = spans.into_iter().flatten();
        spans
            .filter_map(|it| {
                Some((it.byte_start..it.byte_end, it.suggested_replacement.as_deref()?))
            })
            .collect()
    }

    pub fn render(&self, text: &Text) -> String {
        let code =
            if self.code().is_empty() { String::new() } else { format!("[{}]", self.code()) };
        let mut rendered = format!("{}{code}: {}", self.level, self.message);
        if let Some(offset) = self.offset() {
            rendered = text.point(offset, rendered);
            rendered
                .extend(self.primary().and_then(|it| it.label.as_ref()).map(|it| format!(" {it}")));
        }
        for child in &self.children {
            rendered += &format!("\n   = {}: {}", child.level, child.message);
            let suggestion = child.spans.iter().find_map(|it| it.suggested_replacement.as_deref());
            rendered.extend(
                suggestion.map(str::trim).filter(|it| !it.is_empty()).map(|it| format!(": `{it}`")),
            );
        }
        rendered
    }
}
