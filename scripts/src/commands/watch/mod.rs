//! `judge watch`: tests a solver at each save, and bundles it when it passes.
//!
//! `lookout` reports what happens to files, and `state` and `focus` decide what to do about it.
//! This file only carries the events there, and does what is decided. A `run` of a solver is done
//! as a `job`, on a thread of its own.

mod focus;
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
use state::{Action, Event, WatchState};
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
    state: WatchState,
    lookout: Lookout,
    last_look: Instant,
    job: Option<Job>,
    /// What the run in hand, or else the last one, has read.
    inputs: Arc<Inputs>,
    /// The record of the last copy, as the state knows it.
    last_copied: Option<Clip>,
}

impl Watch {
    pub fn run(&self) -> Result<bool> {
        let lookout = Lookout::new(self.selection.clone())?;
        let mut session = Session {
            watch: self,
            state: WatchState::new(self.copy),
            last_look: Instant::now(),
            job: None,
            inputs: Arc::new(Inputs::new(&lookout.workspace.target_directory)),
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
            if self.inputs.seem_saved() {
                thread::sleep(SETTLING_TIME);
                self.look()?;
            } else if self.last_look.elapsed() >= SWEEP_PERIOD {
                self.look()?;
            }
            // An Enter that came while the run was in hand must not count as one for its result.
            if terminal::take_enter() {
                self.handle(Event::Enter)?;
            }
            if let Some(job) = self.job.take_if(|job| job.has_ended()) {
                self.handle(Event::RunEnded(job.finish()))?;
            }
        }
    }

    fn look(&mut self) -> Result {
        let look = self.lookout.look(&self.inputs);
        self.last_look = Instant::now();
        let last_copied = clipboard::last_copied(&self.lookout.workspace);
        if last_copied != self.last_copied {
            self.last_copied = last_copied.clone();
            self.handle(Event::CopiedElsewhere(last_copied))?;
        }
        self.handle(Event::Looked(look))
    }

    fn handle(&mut self, event: Event) -> Result {
        signals::check()?;
        for action in self.state.next(event) {
            match action {
                Action::Start { solver, keeps_inputs } => self.start(solver, keeps_inputs)?,
                Action::Look => self.look()?,
                Action::Cancel => self.job.iter().for_each(Job::cancel),
                Action::Copy(clip) => self.copy(&clip)?,
                Action::Say(status) => show(&status),
            }
        }
        Ok(())
    }

    fn start(&mut self, solver: String, keeps_inputs: bool) -> Result {
        let workspace = self.lookout.workspace.clone();
        let inputs = Arc::new(Inputs::new(&workspace.target_directory));
        if keeps_inputs {
            self.inputs.paths().iter().for_each(|path| inputs.add(path));
        }
        self.inputs = inputs.clone();
        let (selection, test) = (self.watch.selection.clone(), self.watch.test.clone());
        let run = Run { selection, test, workspace, solver, inputs };
        self.job = Some(Job::start(move || run.result())?);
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
