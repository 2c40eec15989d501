//! Counts the verdicts of a solver's cases.

use crate::check::verdict::Verdict;
use crate::runner::case::CaseOutcome;
use crate::samples::Case;
use crate::status::Evidence;
use crate::ui::{count, one_line};
use std::fmt::{self, Display};

/// This is enough for the place that `dbg!` prints first.
const QUOTED_CHARACTERS: usize = 60;

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    /// The cases whose outputs `compare = "any"` has let through.
    pub uncompared: usize,
    /// The inputs that have no answer.
    pub unanswered: usize,
    pub not_run: usize,
    /// It is about the first case that wrote to standard error.
    pub warning: Option<String>,
}

impl Tally {
    pub fn add(&mut self, case: &Case, outcome: &CaseOutcome) {
        if let (None, Some(line)) = (&self.warning, outcome.stderr.trim().lines().next()) {
            let start: String = one_line(line).chars().take(QUOTED_CHARACTERS).collect();
            self.warning = Some(format!(
                "the sample {} writes `{start}` to standard error, which costs time at the judge",
                one_line(&case.name)
            ));
        }
        match outcome.ruling.verdict {
            Verdict::Accepted => self.passed += 1,
            Verdict::Uncompared => self.uncompared += 1,
            Verdict::NoAnswer => self.unanswered += 1,
            _ => self.failed += 1,
        }
    }

    /// Whether no case has run.
    pub fn is_empty(&self) -> bool {
        self.passed + self.failed + self.uncompared + self.unanswered == 0
    }

    pub fn evidence(&self) -> Evidence {
        match (self.failed, self.passed) {
            (0, 0) => Evidence::Unchecked,
            (0, _) => Evidence::Passed,
            _ => Evidence::Failed(format!("{} failed", count(self.failed, "sample"))),
        }
    }

    /// The counts that are neither passes nor failures, each after a comma.
    pub fn remarks(&self) -> String {
        let counts = [
            (self.uncompared, "not compared"),
            (self.unanswered, "without an answer"),
            (self.not_run, "not run"),
        ];
        let shown = counts.into_iter().filter(|&(number, _)| number > 0);
        shown.map(|(number, words)| format!(", {number} {words}")).collect()
    }
}

impl Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} passed, {} failed{}", self.passed, self.failed, self.remarks())
    }
}
