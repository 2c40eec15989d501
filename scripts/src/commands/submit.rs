//! `judge submit`: does what `bundle` does, and hands the bundle to a client of the user's.

use crate::commands::bundle::{AfterFailure, Bundle, UNEDITED, plain_file_stem};
use crate::commands::selection::Selection;
use crate::companion::Destination;
use crate::error::{Result, at, bail};
use crate::process::{run_on_terminal, signals};
use crate::scaffold::is_template;
use crate::solver::Solver;
use crate::status::Candidate;
use crate::ui::{one_line, say, warn};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;
use tempfile::TempDir;

/// A client may ask a question, and wait for the verdict.
const CLIENT_TIME: Duration = Duration::from_secs(10 * 60);

pub struct Submit {
    pub anyway: bool,
}

enum Client<'a> {
    Command { program: &'a str, arguments: &'a [String] },
    Extension(Destination),
}

impl Submit {
    /// Returns the tool's exit status.
    pub fn run(&self, selection: &Selection) -> Result<u8> {
        let mut status = 1;
        selection.for_each(Some("`judge submit`"), |solver| {
            let client = Client::of(solver)?;
            let candidate = self.checked(solver, selection)?;
            signals::check()?;
            status = client.hand_over(solver, &candidate)?;
            Ok(true)
        })?;
        Ok(status)
    }

    fn checked(&self, solver: &Solver, selection: &Selection) -> Result<Candidate> {
        if is_template(solver.program) {
            bail!("nothing was sent, because {UNEDITED}");
        }
        let bundle = Bundle { output: None, with_samples: true, samples: None, copy: false };
        let candidate = bundle.check_and_write(solver, selection, AfterFailure::Candidate)?;
        let doubts = candidate.doubts().join("; ");
        if !doubts.is_empty() && !self.anyway {
            bail!("nothing was sent: {doubts}. To send it as it is, use --anyway");
        } else if !doubts.is_empty() {
            warn(format!("it goes out anyway: {doubts}"));
        }
        Ok(candidate)
    }
}

impl<'a> Client<'a> {
    fn of(solver: &'a Solver) -> Result<Client<'a>> {
        let settings = &solver.settings;
        let set_url = settings.how_to_set(&["url = \"PAGE\""]);
        if let [program, arguments @ ..] = &settings.submit[..] {
            if settings.url.is_none() && arguments.iter().any(|it| it.contains("{url}")) {
                bail!("the setting `submit` needs the problem's page: {set_url}");
            }
            return Ok(Client::Command { program, arguments });
        } else if settings.facts().extension_languages.is_empty() {
            bail!(
                "there is no client to hand it to. To name one, {}. \
                 Or run `judge bundle --copy`, and paste",
                settings.how_to_set(&["submit = [\"PROGRAM\", \"{file}\"]"])
            );
        }
        let destination = settings.url.as_deref().and_then(Destination::of).ok_or(format!(
            "cph-submit needs the problem's own page, \
             such as https://codeforces.com/contest/1850/problem/A: {set_url}"
        ))?;
        Ok(Client::Extension(destination))
    }

    fn hand_over(&self, solver: &Solver, candidate: &Candidate) -> Result<u8> {
        let source = &candidate.clip.text;
        match self {
            Client::Command { program, arguments } => {
                run_client(solver, program, arguments, source)
            }
            Client::Extension(destination) => {
                let mut languages = solver.settings.facts().extension_languages.iter();
                let (_, language) = languages
                    .find(|(edition, _)| Some(*edition) == candidate.edition)
                    .ok_or("nothing was sent, because the judge lacks the bundle's `edition`")?;
                destination.hand_over(source, *language)?;
                say(format!("{}: handed to cph-submit. The browser shows the rest", solver.name()));
                Ok(0)
            }
        }
    }
}

/// Returns the client's exit status.
fn run_client(solver: &Solver, program: &str, arguments: &[String], source: &str) -> Result<u8> {
    // A watch may replace the usual file at any time, so the client gets one of its own.
    let folder = TempDir::new()?;
    let stem = plain_file_stem(solver).unwrap_or(solver.program.name().into());
    let file = folder.path().join(stem + ".rs");
    fs::write(&file, source).map_err(at(&file))?;
    let file = file.to_str().ok_or("the path of the temporary folder is not Unicode")?;
    let url = solver.settings.url.as_deref().unwrap_or_default();
    // What has been filled in is not searched again.
    let filled = |argument: &String| {
        Vec::from_iter(argument.split("{file}").map(|part| part.replace("{url}", url))).join(file)
    };

    let root = &solver.program.workspace.root;
    let is_path = Path::new(program).components().count() > 1;
    let mut command = Command::new(if is_path { root.join(program) } else { program.into() });
    command.args(arguments.iter().map(filled)).current_dir(root);
    let program = one_line(program);
    let ending = run_on_terminal(&mut command, CLIENT_TIME)
        .map_err(|error| format!("cannot run `{program}`: {error}"))?;
    let status = ending.ok_or(format!(
        "`{program}` was stopped after {CLIENT_TIME:?}. Look at your submissions before you try again"
    ))?;
    say(format!("{}: handed to `{program}`, which ended with {status}", solver.name()));
    Ok(status.code().and_then(|code| code.try_into().ok()).unwrap_or(1))
}
