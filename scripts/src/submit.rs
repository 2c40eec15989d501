//! `judge bundle`: checks a bundle, and only then writes it.

use crate::bundle::{Bundle, bundle, has_header};
use crate::solver::Solver;
use crate::workspace::Workspace;
use crate::{Result, at, compiler, samples, say, shown, test};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub fn write(
    workspace: &Workspace,
    solver: &Solver,
    output: Option<&Path>,
    rustc: Option<&Path>,
    with_samples: bool,
) -> Result {
    let bundle = bundle(workspace, solver)?;
    let (source, judge) = (bundle.text.as_str(), solver.settings.judge.map(|judge| judge.0));
    let mut size = format!("{} bytes", source.len());
    if let Some(judge) = judge {
        let (name, limit) = (judge.name, judge.source_limit);
        if source.len() > limit {
            bail!("the bundle has {size}, over the limit of {limit} on {name}");
        }
        size = format!("{} of {limit} bytes", source.len());
    }
    let executable = compiler::compile(&bundle, solver, rustc)?;
    let folder = workspace.samples(solver.name());
    let cases = if with_samples { samples::find(&folder)? } else { Vec::new() };
    for case in &cases {
        let outcome = test::run(&executable, case, &solver.settings)?;
        if !outcome.passed() {
            let advice = "Nothing was written. If the output is valid as it is, use --no-samples.";
            bail!("a sample failed\n{}\n{advice}", outcome.render(case, false));
        }
    }

    let mut summary = match cases.len() {
        0 => size,
        1 => format!("{size}, 1 sample passed"),
        count => format!("{size}, {count} samples passed"),
    };
    let page = solver.settings.url.as_deref().or(judge.map(|judge| judge.page));
    summary
        .extend(page.map(|page| format!("\n  submit at {}", page.replace(char::is_control, " "))));
    if output == Some(Path::new("-")) {
        let written = io::stdout().write_all(source.as_bytes()).and_then(|()| io::stdout().flush());
        written.map_err(|error| format!("cannot write to standard output: {error}"))?;
        let _ = writeln!(io::stderr(), "{}: {summary}", solver.name());
    } else {
        let default =
            workspace.target_directory.join("submissions").join(format!("{}.rs", solver.name()));
        let path = output.unwrap_or(&default);
        save(workspace, &bundle, path).map_err(at(path))?;
        say(format!("{}: {summary}", shown(path)));
    }
    Ok(())
}

/// Replaces the file in one step, so that a failure leaves the last good one.
fn save(workspace: &Workspace, bundle: &Bundle, path: &Path) -> Result {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    if path.is_file() && is_source(workspace, bundle, &path) {
        return Err("this is a source file, and stays as it is: choose another output".into());
    } else if path.exists() && !path.is_file() {
        // A device such as /dev/null must stay one.
        return Ok(fs::write(path, bundle.text.as_str())?);
    }
    let folder = path.parent().ok_or("not a file")?;
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bundle.text.as_str().as_bytes())?;
    file.persist(&path)?;
    Ok(())
}

/// Whether a file is part of the workspace, or is Rust that this tool did not write.
fn is_source(workspace: &Workspace, bundle: &Bundle, path: &Path) -> bool {
    let mut protected: Vec<PathBuf> = bundle.sources.clone();
    protected.extend([workspace.root.join("samples"), workspace.root.join("Cargo.lock")]);
    for package in workspace.members.iter().chain(&bundle.packages) {
        for file in package.targets.iter().map(|target| &target.src_path) {
            // The folder of a target, such as src/, unless that is the whole package.
            protected
                .push(file.parent().filter(|&it| it != package.folder()).unwrap_or(file).into());
        }
    }
    let text = fs::read_to_string(path).unwrap_or_default();
    let is_rust = path.extension().is_some_and(|it| it == "rs") && text.contains(['{', ';']);
    path.ends_with("Cargo.toml")
        || is_rust && !has_header(&text) && !path.starts_with(&workspace.target_directory)
        || protected.iter().flat_map(fs::canonicalize).any(|it| path.starts_with(it))
}
