//! Every decision of the watch. It knows no files, threads or clock, so its tests need none.

use crate::clipboard::Clip;
use crate::inputs::Effect;
use crate::status::{Candidate, Evidence, Status};
use std::path::{Path, PathBuf};

/// A solver that the watch may turn to.
#[derive(Clone, Debug, PartialEq)]
pub struct Followed {
    pub name: String,
    /// The files and folders in which a save means that the user works on this solver.
    pub places: Vec<PathBuf>,
    /// Whether its source is still just as `new` or `listen` wrote it.
    pub is_template: bool,
}

#[derive(Clone, Debug)]
pub struct Save {
    pub path: PathBuf,
    /// What it did to an input of the current solver, if the file is one.
    pub effect: Option<Effect>,
}

/// The bundle that a run has made, or a few words on why there is none.
pub type Outcome = Result<Candidate, String>;

#[derive(Clone, Debug)]
pub enum Event {
    /// The oldest save comes first.
    Saved(Vec<Save>),
    WorkspaceChanged(Vec<Followed>),
    /// Any save during the run has been reported before this.
    RunEnded(Outcome),
    CopyEnded {
        succeeded: bool,
    },
    /// Another run of the tool has copied this, or has failed to copy.
    CopiedElsewhere(Option<Clip>),
    Enter,
}

#[derive(Debug, PartialEq)]
pub enum Action {
    Start(String),
    /// The run still ends with [`Event::RunEnded`], and no other starts before that.
    Cancel,
    /// The next event must be [`Event::CopyEnded`].
    Copy(Clip),
    Say(Status),
}

#[derive(Default)]
pub struct State {
    /// Whether a bundle is copied without Enter, unless a sample fails.
    copies_by_itself: bool,
    solvers: Vec<Followed>,
    current: Option<String>,
    phase: Phase,
    last_copied: Option<Clip>,
    /// Whether the user chose to copy that in spite of a failed sample.
    was_copied_anyway: bool,
}

#[derive(Default)]
enum Phase {
    #[default]
    Idle,
    Running {
        enter_was_pressed: bool,
    },
    /// A run is ending, and its result is out of date.
    Cancelling,
    Copying {
        candidate: Candidate,
        is_repeat: bool,
    },
    Ended(Outcome),
}

impl State {
    pub fn new(copies_by_itself: bool) -> State {
        State { copies_by_itself, ..State::default() }
    }

    pub fn next(&mut self, event: Event) -> Vec<Action> {
        match event {
            Event::Saved(saves) => self.on_saves(&saves),
            Event::WorkspaceChanged(solvers) => self.on_new_solvers(solvers),
            Event::RunEnded(outcome) => self.on_end_of_run(outcome),
            Event::CopyEnded { succeeded } => self.on_end_of_copy(succeeded),
            Event::CopiedElsewhere(clip) => self.on_other_copy(clip),
            Event::Enter => self.on_enter(),
        }
    }

    fn on_saves(&mut self, saves: &[Save]) -> Vec<Action> {
        let is_running = matches!(self.phase, Phase::Running { .. });
        let (mut must_run, mut last_saved) = (false, None);
        for save in saves {
            let owner = self.owner(&save.path).filter(|owner| !owner.is_template);
            let owner = owner.map(|owner| owner.name.clone());
            match save.effect {
                // The run in hand has read just what the file holds.
                Some(Effect::Rewritten) if is_running => {}
                Some(_) if owner != self.current => must_run = true,
                _ => last_saved = owner.or(last_saved),
            }
        }
        if last_saved.is_some() {
            self.current = last_saved;
        } else if !must_run {
            return Vec::new();
        }
        self.start_afresh()
    }

    /// The solver with the nearest place around `path`, since `src/bin/a/` lies within `src/`.
    fn owner(&self, path: &Path) -> Option<&Followed> {
        let depth = |solver: &Followed| {
            let around = solver.places.iter().filter(|place| path.starts_with(place));
            around.map(|place| place.components().count()).max()
        };
        let owners = self.solvers.iter().filter(|solver| depth(solver).is_some());
        owners.max_by_key(|solver| (depth(solver), self.is_current(solver)))
    }

    fn is_current(&self, solver: &Followed) -> bool {
        self.current.as_ref() == Some(&solver.name)
    }

    fn on_new_solvers(&mut self, solvers: Vec<Followed>) -> Vec<Action> {
        self.solvers = solvers;
        if self.current.is_none() || self.solvers.iter().any(|solver| self.is_current(solver)) {
            return Vec::new();
        }
        self.current = None;
        self.start_afresh()
    }

    /// Drops the last result, and runs the current solver as soon as no other run is in hand.
    fn start_afresh(&mut self) -> Vec<Action> {
        match (&self.phase, self.current.clone()) {
            (Phase::Running { .. } | Phase::Cancelling, _) => {
                self.phase = Phase::Cancelling;
                vec![Action::Cancel]
            }
            (_, Some(solver)) => {
                self.phase = Phase::Running { enter_was_pressed: false };
                vec![self.say(), Action::Start(solver)]
            }
            (_, None) => {
                self.phase = Phase::Idle;
                vec![self.say()]
            }
        }
    }

    fn on_end_of_run(&mut self, outcome: Outcome) -> Vec<Action> {
        let Phase::Running { enter_was_pressed } = std::mem::take(&mut self.phase) else {
            return self.start_afresh();
        };
        let is_wanted = |candidate: &Candidate| {
            enter_was_pressed || self.copies_by_itself && !candidate.has_failed()
        };
        match outcome {
            Ok(candidate) if is_wanted(&candidate) => self.copy(candidate, false),
            _ => {
                self.phase = Phase::Ended(outcome);
                vec![self.say()]
            }
        }
    }

    fn on_enter(&mut self) -> Vec<Action> {
        match &mut self.phase {
            Phase::Ended(Ok(candidate)) => {
                let candidate = candidate.clone();
                let is_repeat = self.has_copied(&candidate);
                self.copy(candidate, is_repeat)
            }
            Phase::Running { enter_was_pressed } => {
                *enter_was_pressed = true;
                Vec::new()
            }
            _ => vec![self.say()],
        }
    }

    fn copy(&mut self, candidate: Candidate, is_repeat: bool) -> Vec<Action> {
        let clip = candidate.clip.clone();
        self.phase = Phase::Copying { candidate, is_repeat };
        vec![Action::Copy(clip)]
    }

    fn on_end_of_copy(&mut self, succeeded: bool) -> Vec<Action> {
        let Phase::Copying { candidate, is_repeat } = std::mem::take(&mut self.phase) else {
            unreachable!("only a copy that has begun can end")
        };
        self.phase = Phase::Ended(Ok(candidate.clone()));
        // A copy that has failed may have left anything on the clipboard.
        self.last_copied = succeeded.then(|| candidate.clip.clone());
        self.was_copied_anyway = candidate.has_failed();
        vec![Action::Say(if succeeded {
            Status::Copied { candidate, is_repeat }
        } else {
            self.failure(&candidate.clip.solver, "the clipboard program failed", false)
        })]
    }

    fn on_other_copy(&mut self, clip: Option<Clip>) -> Vec<Action> {
        let before = self.status();
        self.last_copied = clip;
        if self.status() == before { Vec::new() } else { vec![self.say()] }
    }

    fn say(&self) -> Action {
        Action::Say(self.status())
    }

    pub fn status(&self) -> Status {
        let Some(solver) = &self.current else { return Status::Waiting };
        match &self.phase {
            Phase::Ended(Err(reason)) => self.failure(solver, reason, false),
            Phase::Ended(Ok(candidate)) if self.has_copied(candidate) => {
                Status::Copied { candidate: candidate.clone(), is_repeat: false }
            }
            Phase::Ended(Ok(Candidate { evidence: Evidence::Failed(reason), .. })) => {
                self.failure(solver, reason, true)
            }
            Phase::Ended(Ok(candidate)) => {
                Status::Uncopied { candidate: candidate.clone(), last_copied: self.last_solver() }
            }
            _ => Status::Testing { solver: solver.clone() },
        }
    }

    /// A bundle that fails a sample only after it was copied does not count, since nobody chose it.
    fn has_copied(&self, candidate: &Candidate) -> bool {
        self.last_copied.as_ref() == Some(&candidate.clip)
            && (self.was_copied_anyway || !candidate.has_failed())
    }

    fn failure(&self, solver: &str, reason: &str, can_copy: bool) -> Status {
        let last_copied = self.last_solver();
        Status::Failed { solver: solver.into(), reason: reason.into(), can_copy, last_copied }
    }

    fn last_solver(&self) -> Option<String> {
        self.last_copied.as_ref().map(|clip| clip.solver.clone())
    }
}
