//! `judge bundle`: checks a bundle, and only then writes it.

use crate::bundle::{self, name_in_header};
use crate::cargo::metadata::{Program, Workspace};
use crate::clipboard::{self, Clip};
use crate::commands::selection::Selection;
use crate::commands::trial::{Progress, Report, Trial};
use crate::credentials::without_credentials;
use crate::error::{Result, at, bail, shown};
use crate::judges::Address;
use crate::runner::{Detail, Panics, Suite, Tally, is_worth_debugging};
use crate::scaffold::{is_template, suggestion};
use crate::solver::Solver;
use crate::status::{Candidate, Status};
use crate::submission::{Profile, Submission};
use crate::ui::{count, note, note_once, one_line, say, warn};
use crate::{files, samples};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const BUNDLE_DIFFERS: &str =
    "Cargo's own build passes this sample, so the bundle differs from it. \
    To find out why:
  - Read any warnings above.
  - Run `judge test --no-prune`. If that passes, the tool has removed something that is needed.
  - Run `judge test --edition YEAR`, with the edition of your package.
  - Look for code that depends on ONLINE_JUDGE, on a Cargo profile or on rustflags.";

const TO_WRITE_ANYWAY: &str = "To write it anyway, run `judge bundle` with --no-samples.";

/// Why a template is not copied.
pub const UNEDITED: &str = "it is still the template";

pub struct Bundle {
    pub output: Option<PathBuf>,
    pub with_samples: bool,
    pub samples: Option<PathBuf>,
    pub copy: bool,
}

/// What follows when a sample fails. Nothing is written either way.
#[derive(Clone, Copy, PartialEq)]
pub enum AfterFailure {
    /// An error, with advice for which cargo may have to build the solver.
    Error,
    /// The failure is shown, and the caller gets the bundle all the same.
    Candidate,
}

impl Bundle {
    pub fn run(&self, selection: &Selection) -> Result<bool> {
        let only_one = self.output.as_ref().map(|_| "--output").or(self.copy.then_some("--copy"));
        let only_one = only_one.or(self.samples.as_ref().map(|_| "--samples"));
        let mut status = None;
        let all_written = selection.for_each(only_one, |solver| {
            let candidate = self.check_and_write(solver, selection, AfterFailure::Error);
            if self.copy { copy(solver, candidate, &mut status) } else { candidate.map(|_| true) }
        })?;
        if let Some(status) = status {
            self.report(status.line(false));
        }
        Ok(all_written)
    }

    pub fn check_and_write(
        &self,
        solver: &Solver,
        selection: &Selection,
        after_failure: AfterFailure,
    ) -> Result<Candidate> {
        let (suite, mut failure) = (&self.suite(solver)?, None);
        let trial = Trial { solver, suite, builds: &[Profile::Exact], fail_fast: true };
        let report = trial.run(&selection.options, |progress| {
            let Progress::Verdict(case, outcome) = progress else { return };
            let text = outcome.render(case, Detail::Brief);
            if outcome.failed() {
                failure = Some((case.clone(), outcome.ruling.verdict, text));
            } else if !outcome.passed() {
                self.report(text);
            } else if let Some(warning) = &outcome.warning {
                note(format!("{warning}, in the sample {}", case.name));
            }
        });
        let Report { submission, executable, tally, panics } = report.map_err(|it| it.error)?;
        let tally = tally?;
        let candidate = candidate(solver, &submission, &tally, &panics);
        if let Some((case, verdict, text)) = failure {
            if after_failure == AfterFailure::Candidate {
                self.report(text);
                return Ok(candidate);
            }
            let by_cargo = || suite.runner.run(&executable.by_cargo(solver)?, &case);
            let differs =
                is_worth_debugging(verdict) && by_cargo().is_ok_and(|outcome| outcome.passed());
            let advice = if differs { BUNDLE_DIFFERS } else { TO_WRITE_ANYWAY };
            bail!("a sample failed\n{text}\nNothing was written. {advice}");
        }
        write(solver, &submission.bundle, &tally, self.output.as_deref())?;
        if tally.is_empty() {
            warn(format!(
                "no sample ran, so the bundle is only known to compile. {}",
                self.how_to_test(solver)
            ));
        }
        candidate.warnings.iter().for_each(warn);
        if !panics.is_complete {
            note("note: not checked with overflow checks. For that, run `judge test --debug`");
        }
        Ok(candidate)
    }

    fn suite<'a>(&self, solver: &'a Solver) -> Result<Suite<'a>> {
        if !self.with_samples {
            return Ok(Suite::empty(solver));
        } else if let Some(remark) = solver.settings.lack_of_interactor() {
            note_once(format!("note: {remark}"));
            return Ok(Suite::empty(solver));
        }
        let samples = match &self.samples {
            Some(path) => samples::find(path)?,
            None => solver.samples()?,
        };
        if let (Some(path), []) = (&self.samples, &samples.cases[..]) {
            bail!("no samples: put 1.in and 1.ans, and so on, in {}", shown(path));
        }
        samples.note_unused();
        if !samples.strays.is_empty() {
            bail!(
                "{}\nNothing was written. To skip the samples, use --no-samples.",
                samples.strays.join("\n")
            );
        }
        Suite::new(solver, samples)
    }

    fn how_to_test(&self, solver: &Solver) -> String {
        if !self.with_samples {
            "To test it, leave out --no-samples".into()
        } else if solver.settings.lack_of_interactor().is_some() {
            format!("Try it by hand with `judge run {}`", solver.name())
        } else {
            format!("To test it, put 1.in and 1.ans in {}", shown(&solver.program.samples()))
        }
    }

    /// Prints to standard output, unless the bundle goes there.
    fn report(&self, text: String) {
        if self.output.as_deref() == Some(Path::new("-")) { note(text) } else { say(text) }
    }
}

/// Copies the bundle if there is one. In any case it sets `status`, which is printed after any
/// error.
fn copy(
    solver: &Solver,
    candidate: Result<Candidate>,
    status: &mut Option<Status>,
) -> Result<bool> {
    let workspace = solver.program.workspace;
    let (reason, result) = match candidate {
        Err(error) => ("a check failed", Err(error)),
        Ok(_) if is_template(solver.program) => (UNEDITED, Ok(false)),
        Ok(candidate) => match clipboard::copy(workspace, &candidate.clip) {
            Err(error) => ("the clipboard program failed", Err(error)),
            Ok(()) => {
                *status = Some(Status::Copied { candidate, is_repeat: false });
                return Ok(true);
            }
        },
    };
    *status = Some(Status::Failed {
        solver: solver.name(),
        reason: reason.into(),
        can_copy: false,
        last_copied: clipboard::last_copied(workspace).map(|clip| clip.solver),
    });
    result
}

pub fn candidate(
    solver: &Solver,
    submission: &Submission,
    tally: &Tally,
    panics: &Panics,
) -> Candidate {
    let bundle = &submission.bundle;
    let clip = Clip { solver: solver.name(), text: bundle.text.as_str().into() };
    let edition = (!solver.settings.facts().offers_only(bundle.edition)).then_some(bundle.edition);
    let warnings = [panics.warning(), tally.warning.clone(), bundle.conduct.unbuffered.clone()];
    let warnings = warnings.into_iter().flatten().collect();
    let mut unchecked_with =
        Vec::from_iter((!panics.is_complete).then(|| "overflow checks".into()));
    unchecked_with.extend(submission.unchecked_with());
    Candidate { clip, evidence: tally.evidence(), warnings, unchecked_with, edition }
}

/// Writes a bundle to `output`, or else to its usual place, and says where to submit it.
pub fn write(
    solver: &Solver,
    bundle: &bundle::Bundle,
    tally: &Tally,
    output: Option<&Path>,
) -> Result {
    let summary = summary(solver, bundle, tally);
    if output == Some(Path::new("-")) {
        let source = bundle.text.as_str().as_bytes();
        let written = io::stdout().write_all(source).and_then(|()| io::stdout().flush());
        written.map_err(|error| format!("cannot write to standard output: {error}"))?;
        note(format!("{}: {summary}", solver.name()));
        return Ok(());
    }
    let workspace = solver.program.workspace;
    let file = |name: &str| submissions(workspace).join(format!("{name}.rs"));
    let paths = match (output, problem_id(solver)) {
        (Some(path), _) => vec![path.into()],
        (None, Some(id)) => vec![file(solver.program.name()), file(&id)],
        (None, None) => vec![file(&solver.name())],
    };
    for path in &paths {
        save(workspace, bundle, path)?;
    }
    say(format!("{}: {summary}", shown(&paths[paths.len() - 1])));
    Ok(())
}

fn summary(solver: &Solver, bundle: &bundle::Bundle, tally: &Tally) -> String {
    let (settings, size) = (&solver.settings, bundle.text.len());
    let mut summary = match settings.source_limit() {
        Some(limit) => format!("{size} of {limit} bytes"),
        None => format!("{size} bytes"),
    };
    if tally.passed > 0 {
        summary += &format!(", {} passed", count(tally.passed, "sample"));
    }
    summary += &tally.remarks();
    if let Some(page) = settings.url.as_deref().or(settings.judge.map(|judge| judge.facts.page)) {
        summary += &format!("\n  submit at {}", one_line(&without_credentials(page)));
    }
    summary
}

/// The name that the judge needs for the file, if the solver could not have it, as with `3dprinter`.
fn problem_id(solver: &Solver) -> Option<String> {
    let id = plain_file_stem(solver)?;
    let judge = Address::of(solver.settings.url.as_deref()?).judge;
    (id != solver.name() && suggestion(&id, judge) == solver.name()).then_some(id)
}

/// The name that the judge needs for the file, if it is safe as one.
pub fn plain_file_stem(solver: &Solver) -> Option<String> {
    let is_plain = |id: &String| id.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    solver.settings.file_stem().filter(is_plain)
}

fn submissions(workspace: &Workspace) -> PathBuf {
    workspace.target_directory.join("submissions")
}

fn save(workspace: &Workspace, bundle: &bundle::Bundle, path: &Path) -> Result {
    let source = bundle.text.as_str().as_bytes();
    if path.exists() && !path.is_file() {
        // A device such as /dev/null must stay one.
        return Ok(fs::write(path, source).map_err(at(path))?);
    } else if path.is_file() && !may_replace(workspace, bundle, path).map_err(at(path))? {
        bail!(
            "{} is a source file or other work of yours, so it was not replaced: \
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
    let is_author =
        |program: Program| author == Some(program.name()) || author == Some(&program.full_name());
    let is_bundle = Program::all_in(workspace).any(is_author);
    Ok(contents.is_empty() || is_bundle || is_within(&submissions(workspace)))
}
