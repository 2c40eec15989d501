//! Checkers and interactors: how they are called, and what their endings mean.

use crate::check::helper::Helper;
use crate::check::verdict::{Ruling, Verdict};
use crate::error::{Result, at};
use crate::judges::Protocol;
use crate::process::{Ending, Finished};
use crate::samples::Case;
use crate::settings::Settings;
use crate::ui::{Part, excerpt};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A program that decides.
pub struct Referee<'a> {
    pub helper: Helper,
    pub settings: &'a Settings,
}

/// One call of a referee.
pub struct Hearing<'a> {
    referee: &'a Referee<'a>,
    case: &'a Case,
    /// It holds the files that the referee gets, and its [`feedback`].
    folder: &'a Path,
}

/// The part of a hearing's `folder` that is the referee's own. It lasts through all passes of a
/// case.
fn feedback(folder: &Path) -> PathBuf {
    folder.join("feedback")
}

/// Where a Kattis validator leaves the input for another pass.
pub fn next_input(folder: &Path) -> PathBuf {
    feedback(folder).join("nextpass.in")
}

impl Referee<'_> {
    pub fn hear<'a>(&'a self, case: &'a Case, folder: &'a Path) -> Hearing<'a> {
        Hearing { referee: self, case, folder }
    }
}

impl Hearing<'_> {
    pub fn helper(&self) -> &Helper {
        &self.referee.helper
    }

    /// Has a checker rule on an output.
    pub fn check(&self, output: &[u8]) -> Result<Ruling> {
        let ruling = self.ask(output)?;
        if ruling.verdict == Verdict::Accepted || self.case.answer.is_some() {
            return Ok(ruling);
        }
        // If the output passes as its own answer, the checker has only missed the real one.
        let folder = tempfile::tempdir()?;
        let case = Case { answer: Some(self.output()), ..self.case.clone() };
        let second = self.referee.hear(&case, folder.path()).ask(output)?;
        Ok(if second.verdict == Verdict::Accepted { Verdict::NoAnswer.because("") } else { ruling })
    }

    fn ask(&self, output: &[u8]) -> Result<Ruling> {
        fs::write(self.output(), output).map_err(at(&self.output()))?;
        let mut command = self.command()?;
        command.stdin(match self.referee.settings.protocol() {
            Protocol::Kattis => File::open(self.output())?.into(),
            Protocol::Testlib => Stdio::null(),
        });
        Ok(self.ruling(&self.helper().run(command)?))
    }

    /// The solver's output for a checker, and where one of testlib's interactors writes its log.
    pub fn output(&self) -> PathBuf {
        self.folder.join("output")
    }

    /// The command without its streams. A case that has no answer gets an empty one.
    pub fn command(&self) -> Result<Command> {
        let (empty, feedback) = (self.folder.join("no-answer"), feedback(self.folder));
        fs::create_dir_all(&feedback).map_err(at(&feedback))?;
        fs::write(&empty, "").map_err(at(&empty))?;
        let answer: &Path = self.case.answer.as_ref().unwrap_or(&empty);
        let mut command = self.referee.helper.command();
        command.arg(&self.case.input);
        match self.referee.settings.protocol() {
            Protocol::Testlib => command.arg(self.output()).arg(answer),
            // The name of the folder must end in a separator.
            Protocol::Kattis => command.arg(answer).arg(feedback.join("")),
        };
        command.args(self.referee.settings.checker_args());
        Ok(command)
    }

    pub fn ruling(&self, finished: &Finished) -> Ruling {
        let role = self.referee.helper.role;
        let mut message = Vec::new();
        for file in ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"] {
            message.extend(fs::read(feedback(self.folder).join(file)).unwrap_or_default());
        }
        message.extend([&finished.stdout[..], &finished.stderr].concat());

        let (verdict, headline) = match self.verdict(finished.ending) {
            Ok(Verdict::Accepted) => return Verdict::Accepted.because(""),
            Ok(_) if next_input(self.folder).exists() => {
                let fault = "it rejected the output, but also asked for another pass";
                (Verdict::JudgeFailed, format!("the {role} itself failed: {fault}"))
            }
            Ok(verdict) if self.case.answer.is_none() && role == "checker" => {
                let remark = "The case has no answer, so the checker got an empty file";
                (verdict, format!("the checker rejects the output. {remark}"))
            }
            Ok(verdict) => (verdict, format!("the {role} rejects the output")),
            Err(fault) => (Verdict::JudgeFailed, format!("the {role} itself failed: {fault}")),
        };
        verdict.because(if message.trim_ascii().is_empty() {
            headline
        } else {
            excerpt(&headline, &message, Part::Start)
        })
    }

    /// The referee's decision, or else its fault.
    pub fn verdict(&self, ending: Ending) -> Result<Verdict, String> {
        let status = match ending {
            Ending::Exit(status) => status,
            Ending::CpuLimit | Ending::Stalled(_) | Ending::Dismissed => {
                return Err("it did not finish in time".into());
            }
            Ending::MemoryLimit => return Err("it took too much memory".into()),
            Ending::OutputLimit | Ending::PipeFull => return Err("it printed too much".into()),
        };
        let suggest = |protocol| {
            let remedy = self.referee.settings.how_to_set(&[&format!("protocol = \"{protocol}\"")]);
            format!("{status}. If it was written for {protocol}, {remedy}")
        };
        match (self.referee.settings.protocol(), status.code()) {
            (Protocol::Kattis, Some(42)) | (Protocol::Testlib, Some(0)) => Ok(Verdict::Accepted),
            // For testlib: wrong, badly formed, too long, worth only some points, and too short.
            (Protocol::Kattis, Some(43)) | (Protocol::Testlib, Some(1 | 2 | 4 | 7 | 8)) => {
                Ok(Verdict::WrongAnswer)
            }
            (Protocol::Kattis, Some(0..=2)) => Err(suggest("testlib")),
            (Protocol::Testlib, Some(42 | 43)) => Err(suggest("kattis")),
            _ => Err(status.to_string()),
        }
    }
}
