//! Seeded random walks through all that can happen to a watch.

use crate::clipboard::Clip;
use crate::commands::watch::focus::{Followed, Save};
use crate::commands::watch::state::{Action, Event, Look, MOST_REWRITTEN_RUNS, WatchState};
use crate::commands::watch::tests::{candidate, clip};
use crate::inputs::Effect;
use crate::status::{Evidence, Status};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::{Duration, SystemTime};

/// Each solver is one file of its name.
const NAMES: [&str; 3] = ["a", "b", "c"];

struct World {
    state: WatchState,
    random: u64,
    now: SystemTime,
    /// Each text is a number. Those that end in 0 fail their samples.
    texts: BTreeMap<&'static str, u64>,
    gone: BTreeSet<&'static str>,
    /// What has happened since the last look.
    saves: Vec<Save>,
    must_reload: bool,
    /// The saves that changed nothing, since the last that did.
    rewrites: u32,
    /// The solver of the last run.
    solver: String,
    /// The text that the run in hand has read.
    run: Option<u64>,
    clipboard: Option<Clip>,
}

impl World {
    fn after(seed: u64, steps: usize) -> World {
        let mut world = World {
            state: WatchState::new(true),
            random: seed,
            now: SystemTime::UNIX_EPOCH,
            texts: NAMES.map(|name| (name, 1)).into(),
            gone: BTreeSet::new(),
            saves: Vec::new(),
            must_reload: true,
            rewrites: 0,
            solver: String::new(),
            run: None,
            clipboard: None,
        };
        (0..steps).for_each(|_| world.step());
        world
    }

    fn below(&mut self, end: u64) -> u64 {
        self.random = self.random.wrapping_mul(6364136223846793005).wrapping_add(1);
        (self.random >> 33) % end
    }

    fn step(&mut self) {
        let pause = [0, 50, 1000][self.below(3) as usize];
        self.now += Duration::from_millis(pause);
        let name = NAMES[self.below(3) as usize];
        match self.below(10) {
            0 | 1 => self.edit(name),
            // Git swaps the text and swaps it back, and a run reads it in between.
            2 if self.rewrites < MOST_REWRITTEN_RUNS => {
                self.rewrites += 1;
                self.run = self.run.map(|text| if self.solver == name { 1 } else { text });
                self.note_save(name, Effect::Rewritten);
            }
            // The solver goes, or comes back.
            3 => {
                self.gone = &self.gone ^ &BTreeSet::from([name]);
                self.must_reload = true;
                self.note_save(name, Effect::Changed);
            }
            // Cargo is slow, so that a look takes in several steps.
            4 => self.must_reload = true,
            5 => self.handle(Event::Enter),
            6 | 7 => self.end_run(),
            _ => self.look(),
        }
    }

    fn edit(&mut self, name: &'static str) {
        self.texts.insert(name, self.texts[name] + 3);
        self.rewrites = 0;
        self.note_save(name, Effect::Changed);
    }

    fn note_save(&mut self, name: &str, effect: Effect) {
        self.saves.push(Save {
            path: name.into(),
            time: self.now,
            effect,
            is_gone: false,
            is_input: false,
        });
    }

    fn look(&mut self) {
        let mut saves = std::mem::take(&mut self.saves);
        saves.iter_mut().for_each(|save| save.is_input = save.path == Path::new(&self.solver));
        let follow = |name: &str| Followed {
            name: name.into(),
            places: vec![name.into()],
            is_template: false,
        };
        let present = NAMES.into_iter().filter(|name| !self.gone.contains(name));
        let (solvers, has_reloaded) = (present.map(follow).collect(), self.must_reload);
        self.must_reload = false;
        self.handle(Event::Looked(Look { saves, solvers, has_reloaded, is_broken: false }));
    }

    fn end_run(&mut self) {
        let Some(text) = self.run.take() else { return };
        let evidence =
            if text % 10 == 0 { Evidence::Failed("WA".into()) } else { Evidence::Passed };
        self.handle(Event::RunEnded(Ok(candidate(&self.solver, &text.to_string(), evidence))));
    }

    fn handle(&mut self, event: Event) {
        for action in self.state.next(event) {
            match action {
                Action::Start { solver, .. } => {
                    assert_eq!(self.run.replace(self.texts[&*solver]), None, "two runs at once");
                    self.solver = solver;
                }
                Action::Look => self.look(),
                Action::Copy(clip) => {
                    assert_eq!(clip, self.latest(&clip.solver));
                    self.clipboard = Some(clip);
                    self.handle(Event::CopyEnded { succeeded: true });
                }
                Action::Cancel | Action::Say(_) => {}
            }
        }
    }

    fn latest(&self, name: &str) -> Clip {
        clip(name, &self.texts[name].to_string())
    }
}

#[test]
fn ready_means_the_latest_text_and_the_next_save_is_tested() {
    let mut times_ready = 0;
    for (seed, steps) in (0..300).flat_map(|seed| (0..50).map(move |steps| (seed, steps))) {
        let mut world = World::after(seed, steps);
        world.look();
        if let Status::Copied { candidate, .. } = world.state.status() {
            assert!(candidate.clip.solver == world.solver && !world.gone.contains(&*world.solver));
            assert_eq!(world.clipboard, Some(world.latest(&world.solver)), "seed {seed}");
            times_ready += 1;
        }

        let Some(name) = NAMES.into_iter().rfind(|name| !world.gone.contains(name)) else {
            continue;
        };
        world.now += Duration::from_secs(1);
        world.edit(name);
        world.look();
        // The first may be a run that the save has outdated.
        world.end_run();
        world.end_run();
        world.handle(Event::Enter);
        assert_eq!(world.clipboard, Some(world.latest(name)), "seed {seed}, {steps} steps");
    }
    assert!(times_ready > 1000, "{times_ready}");
}
