//! What the watch does at each event. With `focus`, it makes every decision. It knows no files,
//! threads or clock, so its tests need none.

use crate::clipboard::Clip;
use crate::commands::watch::focus::{Focus, Followed, Save};
use crate::inputs::Effect;
use crate::status::{Candidate, Evidence, Status};
use std::mem::{replace, take};

pub const MOST_REWRITTEN_RUNS: u32 = 3;

/// The bundle that a run has made, or a few words on why there is none.
pub type RunResult = Result<Candidate, String>;

/// What one look at the files has found.
#[derive(Clone, Debug, Default)]
pub struct Look {
    /// All since the last look, in any order.
    pub saves: Vec<Save>,
    /// The solvers, by the last answer of cargo that was no error.
    pub solvers: Vec<Followed>,
    /// Whether this look has asked cargo again.
    pub has_reloaded: bool,
    /// Whether cargo's last answer was an error.
    pub is_broken: bool,
}

#[derive(Clone, Debug)]
pub enum Event {
    Looked(Look),
    RunEnded(RunResult),
    CopyEnded {
        succeeded: bool,
    },
    /// Another run of the tool has copied this, or has failed to copy.
    CopiedElsewhere(Option<Clip>),
    Enter,
}

#[derive(Debug, PartialEq)]
pub enum Action {
    /// If the run `keeps_inputs`, those of the last run count as its own too.
    Start {
        solver: String,
        keeps_inputs: bool,
    },
    /// The run still ends with [`Event::RunEnded`], and no other starts before that.
    Cancel,
    /// It must be answered by [`Event::Looked`].
    Look,
    /// The next event must be [`Event::CopyEnded`].
    Copy(Clip),
    Say(Status),
}

#[derive(Default)]
pub struct WatchState {
    /// Whether a bundle is copied without Enter, unless a sample fails.
    copies_by_itself: bool,
    focus: Focus,
    is_broken: bool,
    phase: Phase,
    /// The solver of the run in hand, or else of the last one.
    last_run: Option<String>,
    /// Whether that run has made a bundle that counted. If not, it may have stopped before it read
    /// all that matters.
    has_all_inputs: bool,
    /// How many runs in a row have been ended by saves that changed nothing.
    rewritten_runs: u32,
    /// Whether Enter has asked for the next bundle of this solver, if that passes.
    wants_next: bool,
    last_copied: Option<Clip>,
    /// Whether the user chose to copy that in spite of a failed sample.
    was_copied_anyway: bool,
}

#[derive(Default)]
enum Phase {
    #[default]
    Idle,
    Running,
    /// A run is ending, and its result is out of date.
    Cancelling,
    /// A result is not used before a look has shown that no save has outdated it.
    Confirming {
        result: RunResult,
        /// Whether the user has seen it, and then pressed Enter.
        is_chosen: bool,
    },
    Copying {
        candidate: Candidate,
        is_repeat: bool,
    },
    Ended(RunResult),
}

impl WatchState {
    pub fn new(copies_by_itself: bool) -> WatchState {
        WatchState { copies_by_itself, ..WatchState::default() }
    }

    pub fn next(&mut self, event: Event) -> Vec<Action> {
        match event {
            Event::Looked(look) => self.on_look(look),
            Event::RunEnded(result) => self.on_end_of_run(result),
            Event::CopyEnded { succeeded } => self.on_end_of_copy(succeeded),
            Event::CopiedElsewhere(clip) => self.on_other_copy(clip),
            Event::Enter => self.on_enter(),
        }
    }

    fn on_look(&mut self, mut look: Look) -> Vec<Action> {
        let before = self.focus.present().cloned();
        if self.last_run != before {
            // Those are the inputs of a solver that the watch has left.
            look.saves.iter_mut().for_each(|save| save.is_input = false);
        }
        self.forgive_endless_rewrites(&mut look.saves);
        self.focus.solvers = look.solvers;
        let is_saved = self.focus.follow(look.saves);
        // Cargo builds nothing while the manifest of any member is broken.
        let has_broken_or_healed = replace(&mut self.is_broken, look.is_broken) != look.is_broken;
        // A run has taken its settings from the workspace as that was before.
        let has_old_settings = look.has_reloaded && self.is_at_work();

        let mut actions = Vec::new();
        let now = self.focus.present().cloned();
        if now != before {
            self.wants_next = false;
            let switch = before.zip(now).map(|(from, to)| Status::Switched { from, to });
            actions.extend(switch.map(Action::Say));
        } else if now.is_none() || !(is_saved || has_broken_or_healed || has_old_settings) {
            return self.use_confirmed_result();
        }
        actions.extend(self.start_afresh());
        actions
    }

    /// Even a save that changes nothing ends a run, since the file may have held other text for a
    /// moment. But a build script may write its file again in every run, which would never end.
    fn forgive_endless_rewrites(&mut self, saves: &mut Vec<Save>) {
        let is_rewrite = |save: &Save| save.is_input && save.effect == Effect::Rewritten;
        if !self.is_at_work() || !saves.iter().all(is_rewrite) {
            self.rewritten_runs = 0;
        } else if self.rewritten_runs == MOST_REWRITTEN_RUNS {
            saves.clear();
        } else if !saves.is_empty() && !matches!(self.phase, Phase::Cancelling) {
            self.rewritten_runs += 1;
        }
    }

    /// Whether a run is in hand, or its result has not been shown yet.
    fn is_at_work(&self) -> bool {
        use Phase::{Cancelling, Confirming, Running};
        matches!(self.phase, Running | Cancelling | Confirming { is_chosen: false, .. })
    }

    /// Drops the last result, and runs the current solver as soon as no other run is in hand.
    fn start_afresh(&mut self) -> Vec<Action> {
        match (&self.phase, self.focus.present().cloned()) {
            (Phase::Running | Phase::Cancelling, _) => {
                self.phase = Phase::Cancelling;
                vec![Action::Cancel]
            }
            (_, Some(solver)) => {
                let is_same = self.last_run.replace(solver.clone()).as_ref() == Some(&solver);
                let keeps_inputs = !take(&mut self.has_all_inputs) && is_same;
                self.phase = Phase::Running;
                vec![self.say(), Action::Start { solver, keeps_inputs }]
            }
            (_, None) => {
                self.phase = Phase::Idle;
                vec![self.say()]
            }
        }
    }

    fn on_end_of_run(&mut self, result: RunResult) -> Vec<Action> {
        let Phase::Running = take(&mut self.phase) else { return self.start_afresh() };
        self.phase = Phase::Confirming { result, is_chosen: false };
        vec![Action::Look]
    }

    fn on_enter(&mut self) -> Vec<Action> {
        match &self.phase {
            Phase::Idle | Phase::Ended(Err(_)) => return vec![self.say()],
            Phase::Ended(result) => {
                self.phase = Phase::Confirming { result: result.clone(), is_chosen: true }
            }
            _ => {}
        }
        self.wants_next = true;
        vec![Action::Look]
    }

    fn use_confirmed_result(&mut self) -> Vec<Action> {
        let Phase::Confirming { result, is_chosen } = &self.phase else { return Vec::new() };
        let (result, is_chosen) = (result.clone(), *is_chosen);
        let copies_a_pass = take(&mut self.wants_next) || self.copies_by_itself;
        self.has_all_inputs = result.is_ok();
        self.focus.end_burst();
        match result {
            Ok(candidate) if is_chosen || copies_a_pass && !candidate.has_failed() => {
                let is_repeat = is_chosen && self.has_copied(&candidate);
                self.copy(candidate, is_repeat)
            }
            _ => {
                self.phase = Phase::Ended(result);
                vec![self.say()]
            }
        }
    }

    fn copy(&mut self, candidate: Candidate, is_repeat: bool) -> Vec<Action> {
        let clip = candidate.clip.clone();
        self.phase = Phase::Copying { candidate, is_repeat };
        vec![Action::Copy(clip)]
    }

    fn on_end_of_copy(&mut self, succeeded: bool) -> Vec<Action> {
        let Phase::Copying { candidate, is_repeat } = take(&mut self.phase) else {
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
        let Some(solver) = self.focus.present() else { return Status::Waiting };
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
