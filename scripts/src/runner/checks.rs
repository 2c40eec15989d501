//! Runs the samples with overflow checks and debug assertions, beside the judge's build.

use crate::check::verdict::Verdict;
use crate::error::Result;
use crate::process::{POLL, signals};
use crate::runner::case::Words;
use crate::runner::suite::Suite;
use crate::samples::Case;
use crate::submission::{Executable, Submission};
use crate::ui::one_line;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};

/// How long the checks may hold up the result while they build, and then while they run.
const BUILD_PATIENCE: Duration = Duration::from_secs(5);
const RUN_PATIENCE: Duration = Duration::from_secs(1);

/// The checks at work. They stop when this is dropped.
pub struct Checks<'scope> {
    thread: ScopedJoinHandle<'scope, ()>,
    progress: Arc<Mutex<Progress>>,
    is_cancelled: Arc<AtomicBool>,
}

#[derive(Default)]
struct Progress {
    is_built: bool,
    panics: Panics,
}

#[derive(Clone, Default)]
pub struct Panics {
    /// The name of each case that has run, with what the solver has said.
    cases: Vec<(String, Words)>,
    /// Whether every case has run to its end.
    pub is_complete: bool,
}

impl<'scope> Checks<'scope> {
    pub fn start<'a: 'scope>(
        scope: &'scope Scope<'scope, '_>,
        submission: &Submission<'a>,
        suite: &'scope Suite,
    ) -> Result<Checks<'scope>> {
        let progress = Arc::<Mutex<Progress>>::default();
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let (build, shared, flag) =
            (submission.checked_build()?, progress.clone(), is_cancelled.clone());
        let thread = scope.spawn(move || {
            signals::cancel_by(flag);
            let is_complete = suite.cases.is_empty()
                || build().is_some_and(|executable| run_all(suite, &executable, &shared));
            lock(&shared).panics.is_complete = is_complete;
        });
        Ok(Checks { thread, progress, is_cancelled })
    }

    /// Waits a little for the checks, and stops them.
    pub fn finish(&self) -> Panics {
        let mut deadline = Instant::now() + BUILD_PATIENCE;
        while !self.thread.is_finished() && Instant::now() < deadline && signals::check().is_ok() {
            if lock(&self.progress).is_built {
                deadline = deadline.min(Instant::now() + RUN_PATIENCE);
            }
            thread::sleep(POLL);
        }
        self.is_cancelled.store(true, Ordering::Relaxed);
        lock(&self.progress).panics.clone()
    }
}

impl Drop for Checks<'_> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

fn lock(progress: &Mutex<Progress>) -> MutexGuard<'_, Progress> {
    progress.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tells whether every case has run to its end or to a panic.
fn run_all(suite: &Suite, executable: &Executable, progress: &Mutex<Progress>) -> bool {
    lock(progress).is_built = true;
    let mut is_complete = true;
    for case in &suite.cases {
        let Ok(outcome) = suite.runner.run(executable, case) else { return false };
        let words = outcome.words();
        is_complete &= words.panic.is_some()
            || !outcome.failed()
            || outcome.ruling.verdict == Verdict::WrongAnswer;
        lock(progress).panics.cases.push((case.name.clone(), words));
    }
    is_complete
}

impl Panics {
    pub fn words_in(&self, case: &Case) -> Words {
        let found = self.cases.iter().find(|(name, _)| *name == case.name);
        found.map(|(_, words)| words.clone()).unwrap_or_default()
    }

    /// The first panic in one line, at the solver's own line that led to it.
    pub fn warning(&self) -> Option<String> {
        let (name, panic) =
            self.cases.iter().find_map(|(name, it)| Some((name, it.panic.as_ref()?)))?;
        let mut lines = panic.lines().map(str::trim);
        let headline = lines.next()?.trim_start_matches("panicked at ");
        // Before Rust 1.73, the headline has the message too, and does not end in a colon.
        let place = headline.strip_suffix(':');
        let message = place.and_then(|_| lines.next()).unwrap_or(headline);
        let caller = lines.filter_map(|line| line.strip_prefix("called from ")).next_back();
        let start = caller.or(place).map_or(String::new(), |place| format!("{place}: "));
        Some(one_line(&format!("{start}{message}, in the sample {name} with overflow checks")))
    }
}

#[cfg(test)]
mod tests {
    use super::{Panics, Words};

    #[test]
    fn a_warning_names_the_solvers_own_line() {
        for (panic, start) in [
            ("panicked at a.rs:1:2:\nno\n", "a.rs:1:2: no"),
            (
                "panicked at std.rs:9:9:\nno\n  called from k.rs:5\n  called from a.rs:1\n",
                "a.rs:1: no",
            ),
            ("panicked at 'no', a.rs:1:2\n", "'no', a.rs:1:2"),
        ] {
            let words = Words { printed: String::new(), panic: Some(panic.into()) };
            let panics = Panics { cases: vec![("3".into(), words)], is_complete: true };
            let expected = format!("{start}, in the sample 3 with overflow checks");
            assert_eq!(panics.warning(), Some(expected));
        }
    }
}
