//! One run of a solver, on a thread of its own.
//!
//! The thread keeps a panic from ending the watch. It also frees, when it ends, the copy of each
//! source that proc-macro2 keeps for the thread that lexed it.

use crate::bundle::STACK_BYTES;
use crate::commands::watch::state::RunResult;
use crate::process::signals;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

pub struct Job {
    thread: JoinHandle<RunResult>,
    is_cancelled: Arc<AtomicBool>,
}

impl Job {
    pub fn start(work: impl FnOnce() -> RunResult + Send + 'static) -> io::Result<Job> {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let flag = is_cancelled.clone();
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
            signals::cancel_by(flag);
            work()
        })?;
        Ok(Job { thread, is_cancelled })
    }

    /// Makes the work fail at its next wait.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn has_ended(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the end.
    pub fn finish(self) -> RunResult {
        self.thread.join().unwrap_or(Err("the tool itself failed on it".into()))
    }
}

#[cfg(test)]
mod tests {
    use super::Job;
    use crate::process::signals;

    #[test]
    fn a_panic_is_the_failure_of_one_run() {
        let job = Job::start(|| panic!("on purpose")).unwrap();
        while !job.has_ended() {
            std::thread::yield_now();
        }
        assert_eq!(job.finish(), Err("the tool itself failed on it".into()));
    }

    #[test]
    fn cancelling_reaches_only_that_run() {
        let job = Job::start(|| {
            loop {
                signals::check().map_err(|error| error.to_string())?;
            }
        });
        let job = job.unwrap();
        job.cancel();
        assert!(signals::check().is_ok());
        assert_eq!(job.finish(), Err("interrupted".into()));
    }
}
