//! `judge watch`: tests a solver at each save, and bundles it when it passes.
//!
//! `lookout` turns what happens to files into events, and `state` decides what to do about each.
//! This file only carries the events there, and does what is decided. A `run` of a solver is done
//! as a `job`, on a thread of its own.

mod job;
mod lookout;
mod run;
mod state;
#[cfg(test)]
mod tests;

use crate::clipboard::{self, Clip};
use crate::commands::selection::Selection;
use crate::commands::test::Test;
use crate::error::Result;
use crate::inputs::Inputs;
use crate::process::{signals, terminal};
use crate::status::Status;
use crate::ui;
use job::Job;
use lookout::Lookout;
use run::Run;
use state::{Action, Event, State};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

/// How often the inputs of the current solver are looked at.
const TICK: Duration = Duration::from_millis(20);

/// How often the rest of the workspace is.
const SWEEP_PERIOD: Duration = Duration::from_millis(400);

/// An editor may save in several steps, which are this far apart at most.
const SETTLING_TIME: Duration = Duration::from_millis(10);

pub struct Watch {
    pub selection: Arc<Selection>,
    pub test: Test,
    pub copy: bool,
}

/// A watch at work.
struct Session<'a> {
    watch: &'a Watch,
    state: State,
    lookout: Lookout,
    last_look: Instant,
    job: Option<Job>,
    /// What the run in hand, or else the last one, has read.
    inputs: Arc<Inputs>,
    /// The solver of that run, unless the run made a bundle that counted. It may then have stopped
    /// before it read all that matters, so the next run of that solver starts with its inputs.
    unfinished: Option<String>,
    /// The record of the last copy, as the state knows it.
    last_copied: Option<Clip>,
}

impl Watch {
    pub fn run(&self) -> Result<bool> {
        let lookout = Lookout::new(self.selection.clone())?;
        let mut session = Session {
            watch: self,
            state: State::new(self.copy),
            last_look: Instant::now(),
            job: None,
            inputs: Arc::new(Inputs::new(&lookout.workspace.target_directory)),
            unfinished: None,
            last_copied: clipboard::last_copied(&lookout.workspace),
            lookout,
        };
        ui::say("Watching for saves. Press Ctrl-C to stop.");
        let result = session.run();
        if let Some(job) = session.job {
            job.cancel();
            drop(job.finish());
        }
        ui::set_footer(None);
        result.map(|()| true)
    }
}

impl Session<'_> {
    /// Goes on until a signal comes.
    fn run(&mut self) -> Result {
        self.look()?;
        if self.job.is_none() {
            show(&self.state.status());
        }
        loop {
            thread::sleep(TICK);
            signals::check()?;
            let ended_job = self.job.take_if(|job| job.has_ended());
            let enter = terminal::take_enter();
            if self.inputs.seem_saved() {
                thread::sleep(SETTLING_TIME);
            } else if ended_job.is_none() && !enter && self.last_look.elapsed() < SWEEP_PERIOD {
                continue;
            }
            // The look comes first, so that nothing is copied after a save has outdated it.
            self.look()?;
            if let Some(outcome) = ended_job.map(Job::finish) {
                let has_bundled = outcome.is_ok();
                self.handle(Event::RunEnded(outcome))?;
                if has_bundled && self.job.is_none() {
                    self.unfinished = None;
                }
            }
            if enter {
                self.handle(Event::Enter)?;
            }
        }
    }

    fn look(&mut self) -> Result {
        let mut events = self.lookout.look(&self.inputs);
        let last_copied = clipboard::last_copied(&self.lookout.workspace);
        if last_copied != self.last_copied {
            self.last_copied = last_copied.clone();
            events.push(Event::CopiedElsewhere(last_copied));
        }
        self.last_look = Instant::now();
        events.into_iter().try_for_each(|event| self.handle(event))
    }

    fn handle(&mut self, event: Event) -> Result {
        signals::check()?;
        for action in self.state.next(event) {
            match action {
                Action::Start(solver) => self.start(solver)?,
                Action::Cancel => self.job.iter().for_each(Job::cancel),
                Action::Copy(clip) => self.copy(&clip)?,
                Action::Say(status) => show(&status),
            }
        }
        Ok(())
    }

    fn start(&mut self, solver: String) -> Result {
        let workspace = self.lookout.workspace.clone();
        let inputs = Arc::new(Inputs::new(&workspace.target_directory));
        if self.unfinished.as_ref() == Some(&solver) {
            self.inputs.paths().iter().for_each(|path| inputs.add(path));
        }
        self.inputs = inputs.clone();
        self.unfinished = Some(solver.clone());
        let (selection, test) = (self.watch.selection.clone(), self.watch.test.clone());
        let run = Run { selection, test, workspace, solver, inputs };
        self.job = Some(Job::start(move || run.outcome())?);
        Ok(())
    }

    fn copy(&mut self, clip: &Clip) -> Result {
        let result = clipboard::copy(&self.lookout.workspace, clip);
        signals::check()?;
        self.last_copied = clipboard::last_copied(&self.lookout.workspace);
        let succeeded = result.inspect_err(|error| ui::error(error)).is_ok();
        self.handle(Event::CopyEnded { succeeded })
    }
}

/// While a run prints, its status stays below the rest, if the terminal allows that.
fn show(status: &Status) {
    let has_keyboard = terminal::has_keyboard();
    let line = status.line(has_keyboard);
    ui::set_footer(None);
    match status {
        Status::Testing { .. } if has_keyboard && ui::wants_colour() => {
            ui::say("");
            ui::set_footer(Some(line));
        }
        Status::Testing { .. } => ui::say(format!("\n{line}")),
        _ => ui::say(line),
    }
}
