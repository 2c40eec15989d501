//! Which solver the user is working on, to judge by the saves.

use crate::inputs::Effect;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// No person saves two solvers within this time, but `cargo fmt`, git and "Save all" do.
const TOGETHER: Duration = Duration::from_millis(200);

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
    pub time: SystemTime,
    pub effect: Effect,
    /// Whether the file has been deleted, which is no sign of work on its solver.
    pub is_gone: bool,
    /// Whether the run in hand, or else the last one, has read the file.
    pub is_input: bool,
}

#[derive(Default)]
pub struct Focus {
    pub solvers: Vec<Followed>,
    /// It stays while that solver is gone, since a switch of branches may bring it back.
    pub current: Option<String>,
    burst: Burst,
}

/// The last saves that came together. They may take several looks to arrive.
#[derive(Default)]
struct Burst {
    /// The solver that was current before them.
    origin: Option<String>,
    end: Option<SystemTime>,
    /// The solver of each save, oldest first. A shared input of the current solver has none.
    saves: Vec<(Option<String>, Effect)>,
}

impl Focus {
    /// The current solver, unless it is gone.
    pub fn present(&self) -> Option<&String> {
        self.current.as_ref().filter(|&name| self.solvers.iter().any(|it| it.name == *name))
    }

    /// Takes the saves of one look, and tells whether any of them concerns the solver that was
    /// current. `is_input` must be about that solver.
    pub fn follow(&mut self, mut saves: Vec<Save>) -> bool {
        saves.sort_by_key(|save| save.time);
        let (Some(first), Some(last)) = (saves.first(), saves.last()) else { return false };
        let is_near =
            |end: SystemTime| end <= first.time + TOGETHER && first.time <= end + TOGETHER;
        if !self.burst.end.is_some_and(is_near) {
            self.burst = Burst { origin: self.current.clone(), ..Burst::default() };
        }
        self.burst.end = Some(last.time);

        let mut is_concerned = false;
        for save in saves {
            let owner = self.owner(&save.path).filter(|owner| !owner.is_template);
            let owner = owner.map(|owner| owner.name.clone());
            let is_own = owner.is_some() && owner == self.current;
            is_concerned |= is_own || save.is_input;
            if save.is_input && !is_own {
                self.burst.saves.push((None, save.effect));
            } else if owner.is_some() && (is_own || !save.is_gone) {
                self.burst.saves.push((owner, save.effect));
            }
        }
        self.current = self.burst.choice();
        is_concerned
    }

    /// The user has seen a result, so the next save stands for itself, however soon it comes.
    pub fn end_burst(&mut self) {
        self.burst.end = None;
    }

    /// The solver with the nearest place around `path`, since `src/bin/a/` lies within `src/`.
    fn owner(&self, path: &Path) -> Option<&Followed> {
        let depth = |solver: &Followed| {
            let around = solver.places.iter().filter(|place| path.starts_with(place));
            around.map(|place| place.components().count()).max()
        };
        let owners = self.solvers.iter().filter(|solver| depth(solver).is_some());
        owners.max_by_key(|solver| (depth(solver), self.current.as_ref() == Some(&solver.name)))
    }
}

impl Burst {
    /// A save that changed a file wins over those that did not. If several solvers are left, the
    /// watch stays where it was.
    fn choice(&self) -> Option<String> {
        let has_change = self.saves.iter().any(|(_, effect)| *effect == Effect::Changed);
        let counted = self.saves.iter().filter(|(_, it)| *it == Effect::Changed || !has_change);
        let solvers: Vec<_> = counted.filter_map(|(solver, _)| solver.clone()).collect();
        if self.origin.is_none() || BTreeSet::from_iter(&solvers).len() == 1 {
            solvers.last().cloned()
        } else {
            self.origin.clone()
        }
    }
}
