//! The last line of `watch` and of `bundle --copy`, which tells whether to paste.

use crate::clipboard::Clip;
use crate::judges::Edition;
use crate::ui::coloured;
use anstyle::AnsiColor;

/// A bundle that compiles, and fits the judge's limit.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub clip: Clip,
    pub evidence: Evidence,
    /// Why the judge may reject it although no sample has failed, each with its place.
    pub warnings: Vec<String>,
    /// What it has not been checked with, such as `Rust 1.89`.
    pub unchecked_with: Vec<String>,
    /// The edition to pick on the judge's page, unless the judge has only one.
    pub edition: Option<Edition>,
}

impl Candidate {
    pub fn has_failed(&self) -> bool {
        matches!(self.evidence, Evidence::Failed(_))
    }

    /// All that keeps it from being called ready.
    pub fn doubts(&self) -> Vec<String> {
        let of_samples = match &self.evidence {
            Evidence::Passed => None,
            Evidence::Unchecked => Some("no output was checked".into()),
            Evidence::Failed(reason) => Some(reason.clone()),
        };
        of_samples.into_iter().chain(self.warnings.clone()).collect()
    }

    /// The remark on what it has not been checked with, if one is needed.
    fn gap(&self) -> Vec<String> {
        let remark = format!("not checked with {}", self.unchecked_with.join(" or "));
        if self.unchecked_with.is_empty() { Vec::new() } else { vec![remark] }
    }
}

/// What the samples say of a bundle.
#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    Passed,
    /// Nothing failed, but no output was held against an answer either.
    Unchecked,
    /// With a reason such as `1 sample failed`.
    Failed(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// No solver has been edited yet.
    Waiting,
    /// A save has turned the watch to another solver.
    Switched {
        from: String,
        to: String,
    },
    Testing {
        solver: String,
    },
    /// This is what the tool copied last. `is_repeat` says that Enter has copied it once more.
    Copied {
        candidate: Candidate,
        is_repeat: bool,
    },
    /// The samples have not failed, but the tool has not copied this bundle, or not last.
    Uncopied {
        candidate: Candidate,
        last_copied: Option<String>,
    },
    /// Something has failed. If it was only the samples, then Enter `can_copy` the bundle.
    Failed {
        solver: String,
        reason: String,
        can_copy: bool,
        last_copied: Option<String>,
    },
}

impl Status {
    /// The line in colour. It offers Enter only if the tool `has_keyboard`.
    pub fn line(&self, has_keyboard: bool) -> String {
        let (colour, text) = self.wording(has_keyboard);
        coloured(text, colour)
    }

    pub fn wording(&self, has_keyboard: bool) -> (AnsiColor, String) {
        let offer = |words| if has_keyboard { format!(". Enter {words}") } else { String::new() };
        match self {
            Status::Waiting => (AnsiColor::Yellow, "WAITING: edit a solver, and save it".into()),
            Status::Switched { from, to } => {
                (AnsiColor::Yellow, format!("SWITCHED from {from} to {to}, which was saved"))
            }
            Status::Testing { solver } => (AnsiColor::Yellow, format!("TESTING {solver}")),
            Status::Copied { candidate, is_repeat } => copied(candidate, *is_repeat),
            Status::Uncopied { candidate, last_copied } => {
                let solver = &candidate.clip.solver;
                let result = match candidate.evidence {
                    Evidence::Passed => "the samples passed",
                    _ => "no output was checked",
                };
                let remarks = [&[result.into()], &candidate.warnings[..], &candidate.gap()];
                let remarks = remarks.concat().join("; ");
                let rest = offer("copies it") + &reminder(solver, last_copied);
                (AnsiColor::Yellow, format!("NOT COPIED {solver}: {remarks}{rest}"))
            }
            Status::Failed { solver, reason, can_copy, last_copied } => {
                let offer = if *can_copy { offer("copies it anyway") } else { String::new() };
                let reminder = reminder(solver, last_copied);
                (AnsiColor::Red, format!("NOT COPIED {solver}: {reason}{offer}{reminder}"))
            }
        }
    }
}

/// A bundle is called ready only if its outputs were right, and nothing is known against it.
fn copied(candidate: &Candidate, is_repeat: bool) -> (AnsiColor, String) {
    let mut remarks = candidate.doubts();
    let (colour, meaning) = match candidate.has_failed() {
        true => (AnsiColor::Yellow, "COPIED ANYWAY"),
        false if remarks.is_empty() => (AnsiColor::Green, "READY"),
        false => (AnsiColor::Yellow, "COPIED"),
    };
    remarks.extend(is_repeat.then(|| "copied again".into()));
    remarks.extend(candidate.edition.map(|edition| format!("submit as Rust {edition}")));
    remarks.extend(candidate.gap());
    let colon = if remarks.is_empty() { "" } else { ": " };
    (colour, format!("{meaning} {}{colon}{}", candidate.clip.solver, remarks.join("; ")))
}

/// Says what a paste would submit in place of `solver`, if that is known.
fn reminder(solver: &str, last_copied: &Option<String>) -> String {
    match last_copied {
        Some(last) if last == solver => format!(". Last copied: an earlier save of {solver}"),
        Some(last) => format!(". Last copied: {last}"),
        None => String::new(),
    }
}
