//! `judge bundle`: checks a bundle, and only then writes it.

use crate::bundle::{self, name_in_header};
use crate::cargo::metadata::{Program, Workspace};
use crate::check::verdict::Verdict;
use crate::commands::selection::Selection;
use crate::error::{Result, at, bail, shown};
use crate::judges::Judge;
use crate::process::signals;
use crate::runner::{Detail, Runner};
use crate::samples;
use crate::scaffold::{Address, suggestion};
use crate::solver::Solver;
use crate::submission::{Executable, Profile, Submission};
use crate::ui::{count, note, one_line, say};
use crate::{clipboard, files};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const BUNDLE_DIFFERS: &str =
    "Cargo's own build passes this sample, so the bundle differs from it. \
    To narrow that down:
  - read any warnings above;
  - try --no-prune: if that passes, the tool has removed something that is needed;
  - try --edition with that of your package;
  - look for code that depends on ONLINE_JUDGE, a profile or rustflags.";

pub struct Bundle {
    pub output: Option<PathBuf>,
    pub with_samples: bool,
    pub copy: bool,
}

impl Bundle {
    pub fn run(&self, selection: &Selection) -> Result<bool> {
        let only_one = self.output.as_ref().map(|_| "--output").or(self.copy.then_some("--copy"));
        let mut last_line = None;
        let all_written = selection.for_each(only_one, |solver| {
            let submission = Submission::new(solver, &selection.options);
            let result = submission.and_then(|mut submission| self.write(solver, &mut submission));
            let workspace = solver.program.workspace;
            last_line =
                self.copy.then(|| clipboard::status(workspace, solver.name(), result.is_ok()));
            result.map(|()| true)
        });
        match last_line {
            Some(line) if self.output.as_deref() == Some("-".as_ref()) => note(line),
            Some(line) => say(line),
            None => {}
        }
        all_written
    }

    pub fn write(&self, solver: &Solver, submission: &mut Submission) -> Result {
        submission.use_judges_compiler()?;
        // Once to spare a long compilation, and again because that may change the bundle.
        check_size(solver, &submission.bundle)?;
        let executable = submission.compile(Profile::Exact)?;
        let mut summary = check_size(solver, &submission.bundle)?;
        if self.with_samples
            && let passed @ 1.. = check_samples(solver, executable)?
        {
            summary += &format!(", {} passed", count(passed, "sample"));
        }
        if let Some(page) =
            solver.settings.url.as_deref().or(solver.settings.judge.map(|judge| judge.facts().page))
        {
            summary += &format!("\n  submit at {}", one_line(page));
        }

        let workspace = solver.program.workspace;
        let default = submissions(workspace).join(format!("{}.rs", solver.name()));
        let (path, source) =
            (self.output.as_ref().unwrap_or(&default), submission.bundle.text.as_str());
        if path == Path::new("-") {
            let written =
                io::stdout().write_all(source.as_bytes()).and_then(|()| io::stdout().flush());
            written.map_err(|error| format!("cannot write to standard output: {error}"))?;
            note(format!("{}: {summary}", solver.name()));
        } else {
            save(workspace, &submission.bundle, path)?;
            let for_kattis = kattis_id(solver).filter(|_| self.output.is_none());
            let for_kattis = for_kattis.map(|id| path.with_file_name(id + ".rs"));
            if let Some(copy) = &for_kattis {
                save(workspace, &submission.bundle, copy)?;
            }
            let path = for_kattis.as_ref().unwrap_or(path);
            say(format!("{}: {summary}", shown(path)));
        }
        if self.copy {
            signals::check()?;
            clipboard::copy(workspace, solver.name(), source)?;
        }
        Ok(())
    }
}

/// The id of a Kattis problem whose solver cannot have that name, as with `3dprinter`. Kattis's
/// client reads the problem from the name of the file.
fn kattis_id(solver: &Solver) -> Option<String> {
    let address = Address::of(solver.settings.url.as_deref()?);
    let is_plain = |id: &String| id.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    let id = address.id.filter(|id| address.judge == Some(Judge::Kattis) && is_plain(id))?;
    (id != solver.name() && suggestion(&id, address.judge) == solver.name()).then_some(id)
}

fn submissions(workspace: &Workspace) -> PathBuf {
    workspace.target_directory.join("submissions")
}

/// The size in words, if it is within the judge's limit.
fn check_size(solver: &Solver, bundle: &bundle::Bundle) -> Result<String> {
    let size = bundle.text.len();
    let Some(facts) = solver.settings.judge.map(|judge| judge.facts()) else {
        return Ok(format!("{size} bytes"));
    };
    if size > facts.source_limit {
        let (limit, name, parts) = (facts.source_limit, facts.name, &bundle.largest_parts);
        bail!(
            "the bundle has {size} bytes, over the limit of {limit} on {name}. \
             Its largest parts are:\n{parts}"
        );
    }
    Ok(format!("{size} of {} bytes", facts.source_limit))
}

/// The number of samples, if all pass.
fn check_samples(solver: &Solver, executable: Executable) -> Result<usize> {
    if let Some(remark) = solver.settings.lack_of_interactor() {
        note(format!("{}: {remark}", solver.name()));
        return Ok(0);
    }
    let samples = samples::find(&solver.samples())?;
    samples.note_unused();
    if !samples.strays.is_empty() {
        bail!(
            "{}\nNothing was written. To skip the samples, use --no-samples.",
            samples.strays.join("\n")
        );
    } else if samples.cases.is_empty() {
        return Ok(0);
    }
    let runner = Runner::new(solver)?;
    for case in &samples.cases {
        let outcome = runner.run(&executable, case)?;
        if !outcome.passed() {
            let may_be_the_bundle =
                matches!(outcome.ruling.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
            let passes_by_cargo = may_be_the_bundle
                && executable
                    .by_cargo(solver)
                    .and_then(|own| runner.run(&own, case))
                    .is_ok_and(|outcome| outcome.passed());
            let advice = if passes_by_cargo {
                BUNDLE_DIFFERS
            } else {
                "If the output is valid as it is, use --no-samples."
            };
            bail!(
                "a sample failed\n{}\nNothing was written. {advice}",
                outcome.render(case, Detail::Brief)
            );
        } else if let Some(warning) = &outcome.warning {
            note(format!("{warning}, in the sample {}", case.name));
        }
    }
    Ok(samples.cases.len())
}

fn save(workspace: &Workspace, bundle: &bundle::Bundle, path: &Path) -> Result {
    let source = bundle.text.as_str().as_bytes();
    if path.exists() && !path.is_file() {
        // A device such as /dev/null must stay one.
        return Ok(fs::write(path, source).map_err(at(path))?);
    } else if path.is_file() && !may_replace(workspace, bundle, path).map_err(at(path))? {
        bail!(
            "{}: this is a source file, or other work of yours, and stays as it is: \
             choose another output",
            shown(path)
        );
    }
    files::replace(path, source)
}

/// Only a file that is empty, or that this tool wrote, may be replaced, and never one that is in
/// use.
fn may_replace(workspace: &Workspace, bundle: &bundle::Bundle, path: &Path) -> io::Result<bool> {
    let path = fs::canonicalize(path)?;
    let is_within =
        |other: &Path| fs::canonicalize(other).is_ok_and(|other| path.starts_with(other));
    let roots = workspace
        .members
        .iter()
        .flat_map(|package| &package.targets)
        .map(|target| &target.src_path);
    if bundle.sources.iter().chain(roots).any(|source| is_within(source))
        || is_within(&workspace.samples(""))
    {
        return Ok(false);
    }
    let contents = fs::read(&path)?;
    let author = str::from_utf8(&contents).ok().and_then(name_in_header);
    let is_bundle =
        author.is_some_and(|name| Program::all_in(workspace).any(|program| program.name() == name));
    Ok(contents.is_empty() || is_bundle || is_within(&submissions(workspace)))
}
